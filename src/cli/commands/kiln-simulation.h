#pragma once

#include "cli/commands/kiln-one-launch.h"
#include "engine/run/kiln-tracing.h"

G_BEGIN_DECLS

/* A KilnSimulation is the one launch of a command that records it on Oclgrind. */
typedef struct
{
  KilnBatch *batch;
  KilnOneLaunch *launch; /* @launch is NULL if it could not be loaded. */
  KilnRunTarget target;
  KilnTraceRequest request; /* At first @request is that of the flags. */
  GPtrArray *diagnostics;   /* These are the KilnDiagnostics that the command is to tell. */
} KilnSimulation;

/* Loads the launch and finds Oclgrind, or else complains. @self has to be cleared in either case.
 */
gboolean kiln_simulation_init (KilnSimulation *self, KilnBatch *batch);
void kiln_simulation_clear (KilnSimulation *self);

/* These wait for a run, and show its progress. */
KilnRun *kiln_simulation_run (KilnSimulation *self, KilnRunFlags flags);
KilnRun *kiln_simulation_trace (KilnSimulation *self);

/* Takes on the exit status and the diagnostics of @run, and its build's if it recorded nothing. */
void kiln_simulation_take_verdict (KilnSimulation *self, const KilnRun *run);

void kiln_simulation_print_diagnostics (const KilnSimulation *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KilnSimulation, kiln_simulation_clear)

G_END_DECLS
