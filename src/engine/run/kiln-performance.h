#pragma once

#include "core/run/kiln-findings.h"
#include "core/run/kiln-outputs.h"
#include "engine/run/kiln-run-program.h"

G_BEGIN_DECLS

/* So many rounds average out their own noise, and are too many to wait for one by one. */
#define KILN_MANY_ROUNDS 32

typedef struct _KilnTracer KilnTracer;

/* A KilnPerformance is a plan as it is carried out in a session's worker. This header joins the
 * files that do so. Their functions block, and put all that they find into @run. Those that return
 * FALSE have set its status. */
typedef struct
{
  KilnRunSession *session;
  KilnRun *run;
  KilnRunProgram **programs; /* There is one for each step. */
  KilnPlan *plan;
  guint8 *uses; /* This has the KilnMemoryUse flags of each memory. */
  KilnRunLook look;
  KilnRunProgressFunc progress;
  gpointer user_data;

  gboolean models_costs;

  guint64 position; /* So many beats have gone by. */
  guint64 end;      /* The first pass stops after so many. */
  KilnOutputs *outputs;
  KilnTracer *tracer; /* While there is a @tracer, it is told of each launch. */

  /* The first pass fills in the rest. */
  double *seconds; /* This has the time of each step. */
  double elapsed;  /* The pass has taken this long by the clock, with its inputs. */
  gboolean by_clock;
  gboolean has_launched;
  gboolean has_strayed; /* A kernel has written the margins, and perhaps beyond them. */
  gboolean *changed;    /* This says of each memory whether it has changed. */
  guint64 *checksums;   /* This has that of each memory, or 0 if no kernel may write it. */
} KilnPerformance;

void kiln_performance_clear (KilnPerformance *self);

/* These are in kiln-run-job.c. They build and plan, but launch nothing. They return FALSE without
 * an error if a program does not build. */
gboolean kiln_performance_plan (KilnPerformance *self, const KilnSetup *setup, GError **error);
gboolean
kiln_performance_plan_reference (KilnPerformance *self, const KilnPerformance *own, GError **error);

/* This is there too. It frees the run's memory, on which a warm worker should not sit. */
void kiln_performance_let_go (KilnPerformance *self);

/* These are in kiln-run-transfer.c. */

/* Fails if this machine lacks the memory for the run. */
gboolean kiln_performance_check_room (const KilnPerformance *self, GError **error);

/* Puts the plan and its inputs on the device. */
gboolean kiln_performance_prepare (KilnPerformance *self, GError **error);

/* Adds a frame of the film, with the buffer as it is now. */
gboolean kiln_performance_fetch_frame (KilnPerformance *self, GError **error);

/* Reads from the worker's @answer which memories have changed, and their checksums. */
gboolean kiln_performance_read_contents (KilnPerformance *self, GVariant *answer, GError **error);

/* Sets the run's buffers to what they are now. */
gboolean kiln_performance_fetch_buffers (KilnPerformance *self, GError **error);

/* This is in kiln-run-launch.c. It makes the first pass, and fetches the results. */
gboolean kiln_performance_play (KilnPerformance *self);

/* This is in kiln-run-timing.c. It makes more passes, with other margins and to time them. It
 * returns whether the buffers are still to be judged. */
gboolean kiln_performance_repeat (KilnPerformance *self);

/* These are in kiln-run-trace.c. The first carries out the target's KilnTraceRequest. */
void kiln_performance_trace (KilnPerformance *performance);
gboolean kiln_tracer_start_launch (KilnTracer *self, GError **error);
gboolean kiln_tracer_end_launch (KilnTracer *self, GError **error);

/* These are in kiln-run-failure.c. */

/* Says in the user's terms what the worker's @error means for the @n_beats from the present
 * position on. There are none if no launch is to blame. Returns FALSE. */
gboolean kiln_performance_fail (KilnPerformance *self, guint64 n_beats, const GError *error);

/* Reports a write at @offset of a @memory, by the beats from @first to @last. */
void kiln_performance_report_stray (KilnPerformance *self,
                                    KilnBeat first,
                                    KilnBeat last,
                                    guint memory,
                                    gint64 offset);

/* Reports the stray access in a KILN_WIRE_REPETITION, and returns whether there is one. */
gboolean kiln_performance_read_strays (KilnPerformance *self, GVariant *repetition);

/* Sets an error for an answer that makes no sense, and returns FALSE. */
gboolean kiln_refuse_answer (GError **error);

/* This is in kiln-run-judge.c. It compares the buffers with what is expected of them, or else with
 * those of the @reference run, which may be NULL. */
void kiln_performance_judge (KilnPerformance *self, const KilnRun *reference);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KilnPerformance, kiln_performance_clear)

G_END_DECLS
