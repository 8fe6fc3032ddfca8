#pragma once

#include "cli/commands/kiln-batch.h"

G_BEGIN_DECLS

/* A KilnColumn is the builds of one input, on all its devices. */
typedef struct
{
  const KilnInput *input;
  GError *error; /* This says why nothing was built, and the fields below are then NULL. */
  KilnDeviceChoice *choice;
  GPtrArray *results;
} KilnColumn;

void kiln_column_free (KilnColumn *self);

/* KilnLanes build many inputs side by side, each in the first lane that is free, and give their
 * columns back in order. They borrow the batch and the inputs. */
typedef struct _KilnLanes KilnLanes;

KilnLanes *kiln_lanes_new (KilnBatch *batch, GPtrArray *inputs);
void kiln_lanes_free (KilnLanes *self);

/* Waits for the column of the next input, of which there must be one. */
KilnColumn *kiln_lanes_await_next (KilnLanes *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnColumn, kiln_column_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnLanes, kiln_lanes_free)

G_END_DECLS
