#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A KilnRepro holds what a program needs to repeat a build without Kiln. The strings may hold any
 * bytes. */
typedef struct
{
  const char *platform;
  const char *device;
  const char *library;
  const char *const *environment; /* Each item is NAME=VALUE. */
  const char *options;
  const char *source;
  double timeout;
} KilnRepro;

/* Returns the text of repro.c, which is plain ASCII. */
char *kiln_repro_to_c (const KilnRepro *self);

G_END_DECLS
