#pragma once

#include "helpers/layer/kiln-lines.h"
#include "helpers/layer/kiln-objects.h"

/* A KilnSnapshot has the contents of a launch's memories before and after it. They are read by
 * commands in the launch's own queue. The layer waits for those where that is safe, and otherwise
 * stores them once they have ended. */
typedef struct KilnSnapshot KilnSnapshot;

/* Returns how much of the budget these memories take at most. */
uint64_t kiln_snapshot_measure (const KilnObject *memories, size_t n_memories);

/* Sets that much of the budget aside, or returns NULL if less is left. */
KilnSnapshot *kiln_snapshot_new (uint64_t launch,
                                 cl_command_queue queue,
                                 const KilnObject *memories,
                                 size_t n_memories);

/* Call these just before the launch is enqueued, and just after if the driver has taken it. If the
 * application has the event of the launch too, that is @shared. */
void kiln_snapshot_read_before (KilnSnapshot *self, cl_uint n_awaited, const cl_event *awaited);
void kiln_snapshot_read_after (KilnSnapshot *self, cl_event launch, bool shared);

/* Call this only once the launch has ended. */
void kiln_snapshot_wait (KilnSnapshot *self);

/* Writes the contents that have arrived to the journal, and returns whether that was all. */
bool kiln_snapshot_store (KilnSnapshot *self);

/* Gives back the part of the budget that was not needed. */
void kiln_snapshot_free (KilnSnapshot *self);
