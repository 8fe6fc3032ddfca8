#pragma once

#include "core/tune/kiln-ranking.h"
#include "workbench/runs/kiln-launcher.h"

G_BEGIN_DECLS

/* A KilnTuning holds the sweep of the chosen set-up for the window. It reads earlier results by
 * itself, but only kiln_tuning_start() runs anything. Its properties cannot be set.
 *
 * :ranking (KilnRanking *) and :device (KilnDevice) may be NULL
 * :activity and :failure (char *) are translated text, or NULL
 * :busy (gboolean) while a sweep runs
 * :stale (gboolean) if what gave the ranking has changed since */
#define KILN_TYPE_TUNING (kiln_tuning_get_type ())
G_DECLARE_FINAL_TYPE (KilnTuning, kiln_tuning, KILN, TUNING, GObject)

KilnTuning *
kiln_tuning_new (KilnLauncher *launcher, KilnScheduler *scheduler, KilnDeviceSelection *devices);

KilnSetupForm *kiln_tuning_get_form (KilnTuning *self);
KilnDeviceSelection *kiln_tuning_get_devices (KilnTuning *self);

/* The device is one of the chosen ones, and at first the first of them. */
KilnDevice *kiln_tuning_get_device (KilnTuning *self);
void kiln_tuning_set_device (KilnTuning *self, KilnDevice *device);

/* Replaces the chosen set-up with a copy that differs only in its sweep. */
gboolean kiln_tuning_edit_sweep (KilnTuning *self, const KilnSetup *setup, GError **error);

void kiln_tuning_start (KilnTuning *self, gboolean afresh);
void kiln_tuning_stop (KilnTuning *self);

KilnRanking *kiln_tuning_get_ranking (KilnTuning *self);
const char *kiln_tuning_get_activity (KilnTuning *self);
const char *kiln_tuning_get_failure (KilnTuning *self);
gboolean kiln_tuning_is_busy (KilnTuning *self);
gboolean kiln_tuning_is_stale (KilnTuning *self);

/* Returns whether a final has given a winner that still holds. */
gboolean kiln_tuning_has_winner (KilnTuning *self);

/* Keeps that winner, and sets @profile to the name that it got. That is NULL for a lone source
 * file, which takes the values into its options. */
gboolean kiln_tuning_keep_winner (KilnTuning *self, char **profile, GError **error);

G_END_DECLS
