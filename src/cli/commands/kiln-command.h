#pragma once

#include "cli/base/kiln-exit.h"
#include "core/options/kiln-cli-arguments.h"

G_BEGIN_DECLS

/* A KilnCommand describes one command of clkiln. Pass @operands, @summary and @details through
 * gettext(). */
typedef struct
{
  const char *name;
  const char *operands;
  const char *summary;
  const char *details;
  KilnFlagSet flags;
  guint min_operands;
  guint max_operands;
  gboolean is_unlisted;

  /* This says whether its text is translated. Any message of a command that cooks may end up in a
   * diagnostic or a file, and those are the same in every locale. */
  gboolean follows_locale;

  /* This returns what is wrong with the flags as a whole, or NULL. It is optional, and runs in the
   * user's locale. */
  char *(*describe_misuse) (const KilnCliArguments *arguments);
  KilnExit (*run) (const KilnCliArguments *arguments);
} KilnCommand;

extern const KilnCommand kiln_command_asm;
extern const KilnCommand kiln_command_build;
extern const KilnCommand kiln_command_cache;
extern const KilnCommand kiln_command_capture;
extern const KilnCommand kiln_command_cook;
extern const KilnCommand kiln_command_cost;
extern const KilnCommand kiln_command_devices;
extern const KilnCommand kiln_command_explain;
extern const KilnCommand kiln_command_export;
extern const KilnCommand kiln_command_lesson;
extern const KilnCommand kiln_command_mark;
extern const KilnCommand kiln_command_reduce;
extern const KilnCommand kiln_command_references;
extern const KilnCommand kiln_command_rename;
extern const KilnCommand kiln_command_report;
extern const KilnCommand kiln_command_run;
extern const KilnCommand kiln_command_search;
extern const KilnCommand kiln_command_trace;
extern const KilnCommand kiln_command_tune;
extern const KilnCommand kiln_command_window;
extern const KilnCommand kiln_command_worker;

G_END_DECLS
