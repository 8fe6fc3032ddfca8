#pragma once

#include "engine/run/kiln-consensus.h"
#include "workbench/runs/kiln-run-sources.h"

G_BEGIN_DECLS

/* A *series* runs one set-up on several devices, and compares their results. The devices take
 * turns, since those that share a processor would spoil each other's times. */
typedef struct
{
  GPtrArray *devices; /* @devices holds KilnDevices. */
  KilnRunSources *sources;
  double timeout;
  const KilnSetup *setup;
  KilnRunFlags flags;
  KilnRunLook look; /* With several devices, all buffers are fetched whole, to be compared. */
} KilnSeries;

/* @hint is a translated sentence for as long as the launch lasts, and then NULL. */
typedef void (*KilnLingerFunc) (const char *hint, gpointer user_data);

/* A KilnSeriesObserver tells how far a series has got. Any of these may be NULL, and none is called
 * once the series has been cancelled. */
typedef struct
{
  void (*started) (KilnDevice *device, gpointer user_data);
  KilnRunProgressFunc progressed;
  void (*ran) (KilnRun *run, gpointer user_data);

  /* A program with a loop has been in one launch for some seconds, or no longer is. */
  KilnLingerFunc lingers;
} KilnSeriesObserver;

/* Copies @series. The @observer may be NULL, and its functions get @user_data too. */
void kiln_series_run_async (const KilnSeries *series,
                            KilnEngine *engine,
                            const KilnSeriesObserver *observer,
                            GCancellable *cancellable,
                            GAsyncReadyCallback callback,
                            gpointer user_data);

/* Fails only if the series was cancelled: every way that a run can end is a result. */
KilnConsensus *kiln_series_run_finish (GAsyncResult *result, GError **error);

/* Returns the history field of the KilnRunLook for an ordinary run of @program. */
const char *kiln_program_name_history (KilnProgram *program);

G_END_DECLS
