#pragma once

#include "engine/processes/kiln-pool.h"
#include "engine/run/kiln-runner.h"

G_BEGIN_DECLS

/* A KilnRunProgram is a program in a worker that may run it. Its calls block. */
typedef struct
{
  const KilnRunTarget *target;
  gboolean is_check;
  GCancellable *cancellable;

  KilnLease *lease;
  KilnWorker *worker;
  KilnBuild *build;
  gboolean finds_unwritten; /* The check has Kiln's plug-in. */
  GPtrArray *signatures;
  GBytes *text; /* Kernels are launched from @text, which may have probes at its end. */
} KilnRunProgram;

/* Leases a worker and builds. @self has its first three fields, and zeros. If the build fails, it
 * returns FALSE without an error, and @build is the verdict of a worker that has run nothing. */
gboolean kiln_run_program_open (KilnRunProgram *self, KilnPool *pool, GError **error);
void kiln_run_program_clear (KilnRunProgram *self);

/* Makes @text the worker's program, unless it is already. Returns FALSE without an error if the
 * text does not build. */
gboolean kiln_run_program_load (KilnRunProgram *self, GBytes *text, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KilnRunProgram, kiln_run_program_clear)

G_END_DECLS
