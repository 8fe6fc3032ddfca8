#pragma once

#include "workbench/runs/kiln-launcher.h"

G_BEGIN_DECLS

/* A KilnPreparationWatch tells whether the set-up, the data, the texts and the options of a
 * KilnPreparation are still the user's. A build, a save or the undoing of text leaves them so.
 *
 * ::updated when one of them has been edited, and when the texts have been compared */
#define KILN_TYPE_PREPARATION_WATCH (kiln_preparation_watch_get_type ())
G_DECLARE_FINAL_TYPE (KilnPreparationWatch,
                      kiln_preparation_watch,
                      KILN,
                      PREPARATION_WATCH,
                      GObject)

KilnPreparationWatch *kiln_preparation_watch_new (KilnLauncher *launcher, KilnScheduler *scheduler);

/* Notes the edits to the set-up of @next while its results are being made, for when it is followed.
 * It borrows @next, which may be NULL, until the next call. */
void kiln_preparation_watch_expect (KilnPreparationWatch *self, const KilnPreparation *next);

/* Borrows the expected @preparation until the next call. NULL stops the watch. */
void kiln_preparation_watch_follow (KilnPreparationWatch *self, KilnPreparation *preparation);

gboolean kiln_preparation_watch_sees_difference (KilnPreparationWatch *self);
gboolean kiln_preparation_watch_has_file (KilnPreparationWatch *self, const char *path);

G_END_DECLS
