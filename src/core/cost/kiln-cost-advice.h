#pragma once

#include "core/cost/kiln-group-cost.h"

G_BEGIN_DECLS

/* A KilnHabits is what all the requests of a spot show, and no single one does. */
typedef struct
{
  guint width;                   /* A row of the work-group has so many work-items. */
  const KilnTraceRegion *region; /* This is NULL for a branch. */

  guint last_item; /* These are the first work-item and address of the latest request. */
  guint64 last_target;
  guint64 n_walks; /* So many requests start one element after the one before. */
  gint64 stride;
  gboolean stride_varies;
  gboolean leaves_loop; /* In the example, some lanes leave a loop and others stay. */
} KilnHabits;

void kiln_habits_observe (KilnHabits *self, const KilnRequest *request);

/* Finds the pattern of a spot that has all its requests, and words the advice. */
void kiln_cost_spot_advise (KilnCostSpot *self, const KilnHabits *habits);

G_END_DECLS
