#pragma once

#include "engine/kiln-engine.h"

G_BEGIN_DECLS

/* A KilnArguments is the command line of the window program. */
typedef struct
{
  GPtrArray *files; /* @files ends in NULL. */
  KilnOptions *options;
  GPtrArray *devices; /* @devices ends in NULL. */
  GStrv hosts;
  char *profile;
  char *program;
  double timeout; /* @timeout is 0 if it was not given. */
  KilnBuildFlags flags;
  gboolean trust;
} KilnArguments;

/* @words leaves out the program's name. */
KilnArguments *kiln_arguments_parse (const char *const *words, GError **error);
void kiln_arguments_free (KilnArguments *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnArguments, kiln_arguments_free)

G_END_DECLS
