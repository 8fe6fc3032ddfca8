#pragma once

#include "engine/kiln-engine.h"
#include "engine/run/kiln-run.h"
#include "protocol/kiln-message.h"

G_BEGIN_DECLS

/* These are the engine's calls that run kernels. They use workers of their own, which give no build
 * verdicts and stay warm. To replace an outdated call, cancel it and start another. */

/* A KilnRunSource is a program that a step names. */
typedef struct
{
  char *name; /* @name is spelt as in the step. */
  KilnCooked *cooked;
  KilnOptions *options;
} KilnRunSource;

/* A KilnRunLook says what the caller wants to see of a run. All zeros ask for the least. */
typedef struct
{
  /* Of a buffer that nothing is expected of, only the first MiB is fetched. The exceptions are the
   * buffers that @whole names, and those of up to @whole_size bytes. */
  char **whole;
  guint64 whole_size;

  /* If it @stops, the run ends at that @moment, and is neither judged nor timed. */
  gboolean stops;
  KilnMoment moment;

  /* This buffer is fetched before the first round and after each one. If the frames would be too
   * many or too large, evenly spaced rounds are chosen. */
  char *film;

  /* The first pass is the only one, so the run has a cold time and tries no other margins. */
  gboolean is_untimed;

  /* Under KILN_REPEAT_WHILE_ALIKE, a pass that differs is judged too. That takes no reference. */
  KilnRepeat repeat;

  /* A first pass of more seconds than this is the only one too, unless this is 0. */
  double patience;

  /* Unless this is NULL, the run joins the history of its set-up under the profile of this interned
   * name, which is empty if there is none. */
  const char *history;

  /* The run is made several times, to find its variation. A recorded launch that is timed and gives
   * a wrong result is doubted anyway. */
  gboolean doubts;

  /* Only the reference is launched, and the run has its buffers. It can serve as a model. */
  gboolean is_for_model;
} KilnRunLook;

typedef struct
{
  KilnDevice *device;
  KilnCooked *cooked; /* This is the program of each step that names none of the @others. */
  const KilnOptions *options;
  double timeout; /* @timeout holds for the build, and for each launch. */

  const KilnRunSource *others;
  guint n_others;
  KilnCooked *reference; /* This is the set-up's reference, cooked with @options, or NULL. */
  KilnRun *model;        /* What this run of a reference has written is expected. It may be NULL. */
  KilnRunLook look;

  /* If this is not NULL, the run counts up there atomically, to an odd number while a launch is
   * under way. The count stands still for as long as a launch shows no progress. */
  int *pulse;

  guint trial_worker; /* A reduction numbers its own workers from 1. Other runs have 0. */
  KilnRigour rigour;  /* A worker keeps the @rigour of its first check. */

  guint testbed;           /* A sweep numbers its workers from 1 too: see kiln-testbed.h. */
  const KilnRun *previous; /* This is the testbed's last run that was ok, or NULL. */

  /* No other launch runs beside this run's, nor any compiler if the device is the processor. */
  gboolean wants_quiet;

  const KilnTraceRequest *trace; /* This is for kiln_engine_trace_async(), and for costs. */

  /* This Oclgrind models the costs that a set-up limits. If it is NULL, the engine finds one. */
  KilnDevice *checker;
} KilnRunTarget;

typedef enum
{
  KILN_RUN_FLAGS_NONE = 0,
  KILN_RUN_FLAGS_CHECK = 1 << 0, /* Look for races too. The device must be the checker. */

  /* Only model the costs, on Oclgrind. A request for a trace may choose the launch or the group. */
  KILN_RUN_FLAGS_COSTS = 1 << 1,

  KILN_RUN_FLAGS_RATES = 1 << 2,       /* Afterwards, hold the times against the device's peaks. */
  KILN_RUN_FLAGS_FRESH_PEAKS = 1 << 3, /* Measure those even if the cache has them. */
} KilnRunFlags;

/* A KilnRunProgressFunc tells, in the caller's main context, how much of a sequence, or of a launch
 * on Oclgrind, is done: 0 to 1. It is never called once the run has been cancelled or
 * has ended. */
typedef void (*KilnRunProgressFunc) (double fraction, gpointer user_data);

/* Fetches the KilnSignatures of a program, sorted by name. It builds, but runs nothing. A run that
 * follows on the same device needs no second build. */
void kiln_engine_fetch_signatures_async (KilnEngine *self,
                                         const KilnRunTarget *target,
                                         GCancellable *cancellable,
                                         GAsyncReadyCallback callback,
                                         gpointer user_data);
GPtrArray *
kiln_engine_fetch_signatures_finish (KilnEngine *self, GAsyncResult *result, GError **error);

/* Builds, reads the inputs, launches, compares with what is expected, and times. It copies @target
 * and @setup. @progress may be NULL, and gets @user_data too. */
void kiln_engine_run_async (KilnEngine *self,
                            const KilnRunTarget *target,
                            const KilnSetup *setup,
                            KilnRunFlags flags,
                            KilnRunProgressFunc progress,
                            GCancellable *cancellable,
                            GAsyncReadyCallback callback,
                            gpointer user_data);

/* This never returns NULL, since every way that a run can end is a result. */
KilnRun *kiln_engine_run_finish (KilnEngine *self, GAsyncResult *result);

gboolean kiln_device_is_oclgrind (KilnDevice *device);

/* Returns Oclgrind from among the devices discovered so far. The error says how to get it. */
KilnDevice *kiln_engine_find_checker (KilnEngine *self, GError **error);

G_END_DECLS
