#pragma once

#include "core/cost/kiln-rates.h"
#include "workbench/runs/kiln-launcher.h"

G_BEGIN_DECLS

/* A KilnCosting holds the modelled costs of the chosen set-up, from when the user asks for them
 * until they are closed. It knows when they have gone stale.
 *
 * :activity tells how far the work has come.
 * ::changed when the costs, their staleness or the failure have changed, or work starts or ends
 * ::selected when another line is selected */
#define KILN_TYPE_COSTING (kiln_costing_get_type ())
G_DECLARE_FINAL_TYPE (KilnCosting, kiln_costing, KILN, COSTING, GObject)

KilnCosting *
kiln_costing_new (KilnLauncher *launcher, KilnScheduler *scheduler, KilnDeviceSelection *devices);

/* Models the set-up anew. The old costs stay until the new ones come. */
void kiln_costing_start (KilnCosting *self);

/* Times the modelled set-up on each chosen device, for its rates. The costs must be fresh. */
void kiln_costing_measure (KilnCosting *self);

void kiln_costing_cancel (KilnCosting *self);
void kiln_costing_close (KilnCosting *self);

gboolean kiln_costing_is_open (KilnCosting *self);
gboolean kiln_costing_is_stale (KilnCosting *self);

/* These return translated text, or NULL if nothing is under way, or has gone wrong. */
const char *kiln_costing_get_activity (KilnCosting *self);
const char *kiln_costing_get_failure (KilnCosting *self);

/* Returns the run that has the costs, or NULL. */
const KilnRun *kiln_costing_get_run (KilnCosting *self);

/* Returns the KilnRuns that were timed since then, or NULL. */
const GPtrArray *kiln_costing_get_timed_runs (KilnCosting *self);

/* The KilnGroupCosts are those of all steps. One of them is shown, unless there are none. */
const GPtrArray *kiln_costing_get_groups (KilnCosting *self);
const KilnGroupCost *kiln_costing_get_group (KilnCosting *self);
void kiln_costing_show_group (KilnCosting *self, guint index);

/* At first the shown group's costliest line is selected. It is NULL if no line has a spot. */
const KilnLineCost *kiln_costing_get_selected (KilnCosting *self);
void kiln_costing_select (KilnCosting *self, const KilnLineCost *line);

/* Returns where a @line is after the edits since. */
KilnPosition kiln_costing_locate (KilnCosting *self, const KilnLineCost *line);

/* Returns the shown group's costs for what is now the line with that @number, or NULL. */
const KilnLineCost *kiln_costing_find_line (KilnCosting *self, const char *path, guint number);

G_END_DECLS
