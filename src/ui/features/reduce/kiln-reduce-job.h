#pragma once

#include "engine/reduce/kiln-reducer.h"
#include "ui/documents/kiln-opener.h"
#include "workbench/runs/kiln-launcher.h"

G_BEGIN_DECLS

/* KilnReduceModels are the models that a reduction works with. They are borrowed. */
typedef struct
{
  KilnEngine *engine;
  KilnProgramList *programs;
  KilnScheduler *scheduler;
  KilnOpener *opener;
  KilnDeviceSelection *devices;
  KilnLauncher *launcher;
} KilnReduceModels;

/* A KilnReduceJob reduces the active program as it is now, and opens the result in a new tab. It
 * keeps itself alive until it has ended, but not the models.
 *
 * ::ended once it has a result or an error */
#define KILN_TYPE_REDUCE_JOB (kiln_reduce_job_get_type ())
G_DECLARE_FINAL_TYPE (KilnReduceJob, kiln_reduce_job, KILN, REDUCE_JOB, GObject)

/* A KilnReduceGoal says what must remain. With a @rival it is the difference of the chosen set-up's
 * results, and otherwise the failure of the build. */
typedef struct
{
  KilnResult *result; /* @result is that of the device to reduce on. */
  KilnDevice *witness;
  const char *match; /* @match may be empty. */
  KilnDevice *rival;
} KilnReduceGoal;

/* A question about outside files appears over @parent. */
KilnReduceJob *kiln_reduce_job_start (GtkWidget *parent,
                                      const KilnReduceModels *models,
                                      const KilnReduceGoal *goal);

/* The best program so far still opens, if a failure has been confirmed. */
void kiln_reduce_job_stop (KilnReduceJob *self);

/* Each is NULL until there is one. */
KilnReducer *kiln_reduce_job_get_reducer (KilnReduceJob *self);
const KilnReduction *kiln_reduce_job_get_reduction (KilnReduceJob *self);
const GError *kiln_reduce_job_get_error (KilnReduceJob *self);

/* Returns the device whose failure @program was reduced to, or NULL if it is no job's result. */
KilnDevice *kiln_program_get_reduced_on (KilnProgram *program);

G_END_DECLS
