#pragma once

#include "kiln-batch.h"
#include "kiln-outcome.h"

G_BEGIN_DECLS

/* The builds of one program under one profile, and their place in the whole command. */
typedef struct
{
  KilnBatch *batch;
  const KilnInput *input;
  guint number; /* from 1 */
  guint n_rounds;
  gint64 start; /* of the first round, in monotonic time */
} KilnRound;

/* Builds on the chosen devices side by side, as often as --repeat asks, and gives their
 * KilnOutcomes. Once the command has taken a while, a terminal shows what it waits for. */
GPtrArray *
kiln_round_build (const KilnRound *self, KilnCooked *cooked, const KilnDeviceChoice *choice);

/* Awaits a fetch of the engine's, and tells of any damage that it found in the cache. */
GAsyncResult *kiln_round_await_fetch (const KilnRound *self, GAsyncResult **slot);

G_END_DECLS
