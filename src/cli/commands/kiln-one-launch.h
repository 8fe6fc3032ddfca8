#pragma once

#include "cli/commands/kiln-batch.h"
#include "workbench/runs/kiln-run-sources.h"

G_BEGIN_DECLS

/* A KilnOneLaunch is the single set-up of a command that takes a launch as "run" does. */
typedef struct
{
  GPtrArray *suites; /* @suites owns the inputs and the set-up. */
  GPtrArray *inputs; /* @inputs holds @input alone. */
  const KilnInput *input;
  KilnSetup *setup; /* @setup is under the flags, and each of its steps names its program. */
  KilnRunSources *sources;
} KilnOneLaunch;

/* Reads the command's file and flags, and cooks. It starts no driver. It complains and returns NULL
 * unless they mean exactly one set-up. */
KilnOneLaunch *kiln_one_launch_load (KilnBatch *batch);
void kiln_one_launch_free (KilnOneLaunch *self);

/* Returns the first few of the @names as a list for a message. */
char *kiln_setup_names_join (const char *const *names);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnOneLaunch, kiln_one_launch_free)

G_END_DECLS
