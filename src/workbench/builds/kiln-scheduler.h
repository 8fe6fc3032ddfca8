#pragma once

#include "workbench/builds/kiln-result.h"
#include "workbench/devices/kiln-device-selection.h"
#include "workbench/projects/kiln-program.h"

G_BEGIN_DECLS

#define KILN_TYPING_DELAY_MS 300

/* A KilnScheduler decides when to cook a program and build it on the chosen devices.
 *
 * :program (KilnProgram)
 * :busy, :cooking, :waiting, :outdated, :has-build (gboolean) as their getters below
 * :all-building (gboolean) while no chosen device has ended its newest build
 * ::started when a cook starts
 * ::cooked when there is a new cook, or no longer one
 * ::results-changed when the diagnostics may have changed */
#define KILN_TYPE_SCHEDULER (kiln_scheduler_get_type ())
G_DECLARE_FINAL_TYPE (KilnScheduler, kiln_scheduler, KILN, SCHEDULER, GObject)

KilnScheduler *
kiln_scheduler_new (KilnEngine *engine, KilnUnsavedTexts *texts, KilnDeviceSelection *devices);

KilnEngine *kiln_scheduler_get_engine (KilnScheduler *self);
KilnUnsavedTexts *kiln_scheduler_get_texts (KilnScheduler *self);
KilnProgram *kiln_scheduler_get_program (KilnScheduler *self);

/* Builds @program, which may be NULL, now and whenever it changes. */
void kiln_scheduler_set_program (KilnScheduler *self, KilnProgram *program);
void kiln_scheduler_set_build_while_typing (KilnScheduler *self, gboolean enabled);
gboolean kiln_scheduler_builds_while_typing (KilnScheduler *self);
void kiln_scheduler_set_default_timeout (KilnScheduler *self, double timeout);

/* A @timeout of 0 stands for the default one. */
void kiln_scheduler_set_limits (KilnScheduler *self, double timeout, KilnBuildFlags flags);

/* Returns the time limit that holds for a build, and sets @flags to those that every build gets.
 * @flags may be NULL. */
double kiln_scheduler_get_limits (KilnScheduler *self, KilnBuildFlags *flags);

void kiln_scheduler_build (KilnScheduler *self, KilnBuildFlags flags);
void kiln_scheduler_cancel (KilnScheduler *self);

/* A file of the program has changed on the disk, which counts as an edit. */
void kiln_scheduler_note_file_changed (KilnScheduler *self);

/* This only cooks the program, of which there must be one. End it with
 * kiln_cooker_cook_finish(). */
void kiln_scheduler_cook_async (KilnScheduler *self,
                                GCancellable *cancellable,
                                GAsyncReadyCallback callback,
                                gpointer user_data);

/* These return whether a cook or a build is under way, and whether one is about to start. */
gboolean kiln_scheduler_is_busy (KilnScheduler *self);
gboolean kiln_scheduler_is_cooking (KilnScheduler *self);
gboolean kiln_scheduler_is_waiting (KilnScheduler *self);

/* Returns whether the text or the options have changed since the last cook. */
gboolean kiln_scheduler_is_outdated (KilnScheduler *self);

/* Returns whether any chosen device has ended a build of the program. */
gboolean kiln_scheduler_has_build (KilnScheduler *self);

/* Returns a KilnResult for each chosen device. */
GListModel *kiln_scheduler_get_results (KilnScheduler *self);

/* These return the text that the devices were last given, or NULL, and its revision in the edit
 * log. */
KilnCooked *kiln_scheduler_get_cooked (KilnScheduler *self);
guint64 kiln_scheduler_get_revision (KilnScheduler *self);

/* Returns that text with its options and its time limit. */
const KilnJob *kiln_scheduler_get_job (KilnScheduler *self);

/* Returns the KilnDiagnostics that stopped the last cook, or NULL. */
GPtrArray *kiln_scheduler_get_faults (KilnScheduler *self);

/* Gives the text to export: that which was last built, or is about to be. It fails if the cook
 * has faults. */
void
kiln_scheduler_export_async (KilnScheduler *self, GAsyncReadyCallback callback, gpointer user_data);
KilnCooked *
kiln_scheduler_export_finish (KilnScheduler *self, GAsyncResult *result, GError **error);

G_END_DECLS
