#pragma once

#include "workbench/projects/kiln-program.h"
#include "workbench/runs/kiln-replay-outcome.h"

G_BEGIN_DECLS

/* A *replay* runs the launches of a capture on one device, each on its recorded inputs, and holds
 * their outputs against the recorded ones. */

typedef struct
{
  char *setup;
  char *kernel; /* @kernel is NULL if the set-up names none. */
  guint number; /* @number is that of the recorded launch, or 0 for a set-up of the user's own. */
  KilnReplayOutcome outcome;
  char *message; /* This translated text says where or why. It is NULL if the launch is the same. */
  double seconds; /* @seconds is the kernel's time on this device, or 0. */
} KilnReplayedLaunch;

/* A KilnReplay is the result of a replay. It is reference counted and read-only. */
typedef struct
{
  KilnDevice *device;
  GPtrArray *launches; /* @launches holds KilnReplayedLaunches, in order. */
  guint counts[KILN_N_REPLAY_OUTCOMES];

  /* This is the first launch that is KILN_REPLAY_DIFFERS, and its run. Both are NULL if none is. */
  const KilnReplayedLaunch *first_difference;
  KilnRun *first_run;
} KilnReplay;

typedef struct
{
  KilnProgram *program; /* This is any program of the capture. Its current options count. */
  KilnUnsavedTexts *texts;
  KilnDevice *device;
  double timeout;
  GPtrArray *setups; /* These are the KilnSetups to run, or NULL for all of the project's. */

  /* Not all drivers have been asked for their devices, so the recorded one may yet be found. */
  gboolean may_discover;
} KilnReplayRequest;

/* A KilnReplayFunc tells of the launch at @index, out of @total, in the caller's main context. @run
 * is NULL if the launch was not tried. It is never called once the replay has been cancelled. */
typedef void (*KilnReplayFunc) (const KilnReplayedLaunch *launch,
                                KilnRun *run,
                                guint index,
                                guint total,
                                gpointer user_data);

/* Copies @request. @replayed may be NULL, and gets @user_data too. */
void kiln_replay_async (const KilnReplayRequest *request,
                        KilnEngine *engine,
                        KilnReplayFunc replayed,
                        GCancellable *cancellable,
                        GAsyncReadyCallback callback,
                        gpointer user_data);

/* Fails if the replay was cancelled, or if the project has a set-up that cannot be read. */
KilnReplay *kiln_replay_finish (GAsyncResult *result, GError **error);

KilnReplay *kiln_replay_ref (KilnReplay *self);
void kiln_replay_unref (KilnReplay *self);

/* Returns whether every launch was run and compared, and is the same. */
gboolean kiln_replay_has_passed (const KilnReplay *self);

/* Returns a translated sentence that names the first launch that differs, or says what is known
 * instead. */
char *kiln_replay_describe (const KilnReplay *self);

/* Returns translated text such as "40 launches · 37 as recorded · 1 differs · 2 cannot run". */
char *kiln_replay_describe_counts (const KilnReplay *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnReplay, kiln_replay_unref)

/* Returns whether @project is a capture that has recorded @launch on a device such as @device. */
gboolean
kiln_launch_was_recorded_on (KilnProject *project, const KilnSetup *launch, KilnDevice *device);

G_END_DECLS
