#pragma once

#include "engine/devices/kiln-device.h"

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

/* Returns the text of repro.sh, which has an offline @device's compiler build the file @source. */
char *kiln_repro_to_script (KilnDevice *device, const char *options, const char *source);

G_END_DECLS
