#pragma once

#include "engine/run/kiln-runner.h"
#include "workbench/problems/kiln-problem-list.h"
#include "workbench/runs/kiln-exam.h"
#include "workbench/runs/kiln-preparation.h"
#include "workbench/runs/kiln-run-list.h"
#include "workbench/runs/kiln-setup-form.h"

G_BEGIN_DECLS

/* A KilnLauncher decides when the chosen set-up runs. Only kiln_launcher_run() and
 * kiln_launcher_check() start that; afterwards it may follow the edits to that same set-up of that
 * same program.
 *
 * :follows and :watched (gboolean) can be set, and the other properties cannot
 * :busy, :renewing, :outdated and :has-old-runs (gboolean)
 * :obstacle and :reason (char *)
 * :verdict (KilnVerdict, as a guint)
 * :activity (char *) is "Running on PoCL…", or NULL
 * :hint (char *) says that a kernel is still running after some seconds, or is NULL
 * :progress (double) is how much of that is done, or -1 if the device does not tell
 * ::asked when the user asks for a run or a check
 * ::touched (gboolean is_data) when a text, an option, the set-up or a device may have changed, or
 *   a data file has
 * ::finished when all that was due has ended, so that there is a new verdict */
#define KILN_TYPE_LAUNCHER (kiln_launcher_get_type ())
G_DECLARE_FINAL_TYPE (KilnLauncher, kiln_launcher, KILN, LAUNCHER, GObject)

/* It runs the program of @scheduler, and adds the bugs that it finds to @problems. */
KilnLauncher *kiln_launcher_new (KilnScheduler *scheduler,
                                 KilnDeviceSelection *selection,
                                 KilnProblemList *problems);

KilnSetupForm *kiln_launcher_get_form (KilnLauncher *self);
KilnRunList *kiln_launcher_get_runs (KilnLauncher *self);

/* Keeps the form's signatures up with the text even while nothing runs, at the cost of a build. */
gboolean kiln_launcher_get_watched (KilnLauncher *self);
void kiln_launcher_set_watched (KilnLauncher *self, gboolean watched);

/* Sets whether a run is repeated after each edit, and a check for as long as it has findings. */
void kiln_launcher_set_follows (KilnLauncher *self, gboolean follows);

/* With an @exam, which may be NULL, a result is right only if the code passes that too. */
void kiln_launcher_set_exam (KilnLauncher *self, KilnExam *exam);

/* Looks for changes to the set-up's data files that the system has not announced. */
void kiln_launcher_look_at_files (KilnLauncher *self);

/* A run takes each chosen device in turn, and a check takes Oclgrind. */
void kiln_launcher_run (KilnLauncher *self);
void kiln_launcher_check (KilnLauncher *self);

/* Runs @kernel, by kiln_setup_form_choose_kernel(), once the text has been built. */
void kiln_launcher_run_kernel (KilnLauncher *self, const char *kernel);

/* Gives the chosen set-up as a run would take it, and launches nothing. It fails with the obstacle,
 * and kiln_launcher_cancel() cancels it. The @callback must not make the launcher run or stop. */
void kiln_launcher_prepare_async (KilnLauncher *self,
                                  GCancellable *cancellable,
                                  GAsyncReadyCallback callback,
                                  gpointer user_data);
KilnPreparation *kiln_launcher_prepare_finish (GAsyncResult *result, GError **error);

/* Ends the work under way, and also stops following, until the next run or check. */
void kiln_launcher_cancel (KilnLauncher *self);

gboolean kiln_launcher_is_busy (KilnLauncher *self);

/* Of a buffer that is larger than this, a run fetches only the head. */
#define KILN_LARGE_BUFFER_SIZE (G_GUINT64_CONSTANT (64) << 20)

/* A *replay* repeats a listed run to see more of it. It compares nothing, and changes no verdict.
 * It is possible while nothing runs, and all that gave the runs is as it was. End it with
 * kiln_engine_run_finish(). */
gboolean kiln_launcher_can_replay (KilnLauncher *self);
void kiln_launcher_replay_async (KilnLauncher *self,
                                 KilnDevice *device,
                                 const KilnRunLook *look,
                                 GCancellable *cancellable,
                                 GAsyncReadyCallback callback,
                                 gpointer user_data);

/* Returns why the text as it is cannot run, or NULL. The runs are then those of an earlier text. */
const char *kiln_launcher_get_obstacle (KilnLauncher *self);

/* The verdict stays while runs are under way, unless it says that a program which builds does
 * not. */
KilnVerdict kiln_launcher_get_verdict (KilnLauncher *self);

/* Returns the cause of a verdict that the runs do not explain, or NULL. */
const char *kiln_launcher_get_reason (KilnLauncher *self);

/* Returns whether anything that gave the verdict has changed since: the text, the options, the
 * set-up, one of its data files, or the devices. */
gboolean kiln_launcher_is_outdated (KilnLauncher *self);

/* Returns the same for the runs, which also outlast a broken build. */
gboolean kiln_launcher_has_old_runs (KilnLauncher *self);

/* Returns whether a new verdict is on its way, or will be once the user stops typing. */
gboolean kiln_launcher_is_renewing (KilnLauncher *self);

G_END_DECLS
