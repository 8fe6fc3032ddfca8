#pragma once

#include "core/trace/kiln-trace-group.h"
#include "engine/run/kiln-runner.h"

G_BEGIN_DECLS

#define KILN_DEFAULT_TRACE_LIMIT ((guint64) 64 << 20)
#define KILN_MAX_TRACE_LIMIT ((guint64) 512 << 20)

/* A KilnTraceRequest says which work-group to record. All zeros ask for the first work-item of the
 * first launch. */
struct _KilnTraceRequest
{
  /* The launch is that of the step with this number, when so many rounds have ended. A step of 0 is
   * the first one, or the loop's first after round 0. */
  KilnMoment launch;

  guint64 item[3];
  guint n_coordinates; /* So many of the @item's global IDs are given. */

  /* In place of those, this asks for the last writer of a cell such as "out[12]", "out[3].y" or
   * "picture[4,7]". It is the cell at the run's end, unless the target's look stops earlier. */
  char *cell;

  /* Or this asks for the moment of a finding, from kiln_run_find_sighting(). */
  gboolean has_sighting;
  KilnSighting sighting;

  /* The groups before the recorded one run too. A cell or a sighting may cause that by itself. */
  gboolean runs_earlier_groups;

  guint64 limit; /* The record has at most about so many bytes, or the default for 0. */
};

/* A KilnTracing is the answer to a request. */
struct _KilnTracing
{
  /* @trace is NULL only if nothing writes the cell, which the @writer then says. */
  KilnTrace *trace;

  /* @item is the work-item that was asked for, and @focus the step to show first. If the record
   * ends before the write or the finding, @focus is its last step and @is_exact is not set. It is
   * NULL if the work-item has no steps. */
  guint item;
  const KilnTraceStep *focus;
  gboolean is_exact;

  /* For a cell, this note says who writes it last, and lies on the line that does. */
  KilnDiagnostic *writer;

  /* These translated sentences are the trace's caveats, and all else that limits the answer. */
  GPtrArray *caveats;
};

/* This is kiln_engine_find_checker() with a message about recording. */
KilnDevice *kiln_engine_find_recorder (KilnEngine *self, GError **error);

/* Records a work-group on Oclgrind, after running the launches before it. Finish it with
 * kiln_engine_run_finish(). The run has a @tracing if its status is fine or faulty, and no buffers.
 */
void kiln_engine_trace_async (KilnEngine *self,
                              const KilnRunTarget *target,
                              const KilnSetup *setup,
                              const KilnTraceRequest *request,
                              KilnRunProgressFunc progress,
                              GCancellable *cancellable,
                              GAsyncReadyCallback callback,
                              gpointer user_data);

void kiln_tracing_free (KilnTracing *self);

G_END_DECLS
