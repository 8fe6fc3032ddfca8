#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A *tool* is a program that a helper starts: a compiler or a disassembler. It dies with the
 * helper. */
typedef struct
{
  char *out;
  char *err;
  int wait_status;
} KilnToolRun;

/* Runs @argv to its end, in @folder or else in the working one, and returns whether it succeeded.
 * @run is filled in either way. */
gboolean kiln_tool_run (const char *const *argv, const char *folder, KilnToolRun *run);
void kiln_tool_run_clear (KilnToolRun *self);

/* Returns what the first group of @pattern matches in what @argv prints, or NULL. */
char *kiln_tool_ask (const char *const *argv, const char *pattern);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KilnToolRun, kiln_tool_run_clear)

G_END_DECLS
