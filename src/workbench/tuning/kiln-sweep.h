#pragma once

#include "core/tune/kiln-ranking.h"
#include "engine/kiln-engine.h"
#include "workbench/projects/kiln-program.h"

G_BEGIN_DECLS

typedef struct
{
  KilnProgram *program; /* This is any program of the project. Its current options count. */
  KilnUnsavedTexts *texts;
  const KilnSetup *setup; /* The set-up says what to try, and for how long. */
  KilnDevice *device;
  double timeout;
  guint n_workers; /* This is 0 for one for each core. */
  guint32 seed;
  gboolean starts_afresh; /* The results of earlier sweeps are thrown away. */
  gboolean only_recalls;  /* Those results are only read, and no driver is started. */
} KilnSweepRequest;

#define KILN_DEFAULT_SEED 1

/* A KilnSweep tries the variants of one set-up on one device, and finds the fastest that is right.
 * It goes on from where an earlier sweep of the same work has stopped. It runs once.
 *
 * :ranking (KilnRanking *) is the state so far, or NULL
 * :activity (char *) is translated text such as "Trying variants: 12 of 60", or NULL */
#define KILN_TYPE_SWEEP (kiln_sweep_get_type ())
G_DECLARE_FINAL_TYPE (KilnSweep, kiln_sweep, KILN, SWEEP, GObject)

/* Takes the texts and the options as they are now. */
KilnSweep *kiln_sweep_new (const KilnSweepRequest *request, KilnEngine *engine);

void kiln_sweep_run_async (KilnSweep *self, GAsyncReadyCallback callback, gpointer user_data);

/* It fails if the sweep cannot start or go on, but not for a variant that fails, or after a stop.
 * There may be a ranking in any case. */
gboolean kiln_sweep_run_finish (KilnSweep *self, GAsyncResult *result, GError **error);

/* Ends the sweep soon. The variants that have their verdicts stay. */
void kiln_sweep_stop (KilnSweep *self);

KilnRanking *kiln_sweep_get_ranking (KilnSweep *self);
const char *kiln_sweep_get_activity (KilnSweep *self);

G_END_DECLS
