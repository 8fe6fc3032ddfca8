#pragma once

#include "core/trace/kiln-trace-wire.h"
#include "engine/pool/kiln-pool.h"
#include "engine/run/kiln-runner.h"

G_BEGIN_DECLS

/* A KilnRunSession is a worker that may run kernels, with the programs that a run needs. Its calls
 * block. It starts with its first four fields, and zeros. */
typedef struct
{
  const KilnRunTarget *target;
  KilnPool *pool;
  gboolean is_check;
  GCancellable *cancellable;

  const KilnSetup *setup; /* This is what the programs are built for, or NULL if that is open. */
  KilnLease *lease;
  KilnWorker *worker;
  gboolean has_plugin; /* The check has Kiln's plug-in. */
  GPtrArray *programs;
} KilnRunSession;

typedef struct
{
  KilnRunSession *session;
  guint number; /* The worker keeps the program under @number. */
  KilnCooked *cooked;
  const KilnOptions *options;

  /* If the build fails, there are no @signatures, and @build is the verdict of a worker that has
   * run nothing. */
  KilnBuild *build;
  GPtrArray *signatures;
  KilnOptions *scope; /* @scope has the source's own macros as well. */
  GBytes *text;       /* Kernels are launched from @text, which may have probes at its end. */
} KilnRunProgram;

/* Builds @cooked, unless the session has it already. The result belongs to the session. */
KilnRunProgram *kiln_run_session_open (KilnRunSession *self,
                                       KilnCooked *cooked,
                                       const KilnOptions *options,
                                       GError **error);
void kiln_run_session_clear (KilnRunSession *self);

/* Sends a request, whose time limit is the target's and @more_seconds. */
GVariant *kiln_run_session_call (KilnRunSession *self,
                                 KilnMessageKind kind,
                                 GVariant *body,
                                 double more_seconds,
                                 GError **error);

/* Gives Kiln's plug-in an order, and fails if the worker has no plug-in. */
gboolean kiln_run_session_order (KilnRunSession *self, const KilnTaskOrder *order, GError **error);

/* Has the worker keep @text as this program, unless it does already. Returns FALSE without an error
 * if the text does not build. */
gboolean kiln_run_program_load (KilnRunProgram *self, GBytes *text, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KilnRunSession, kiln_run_session_clear)

G_END_DECLS
