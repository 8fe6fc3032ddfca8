#pragma once

#include "cli/commands/kiln-batch.h"
#include "engine/triage/kiln-repetition.h"

G_BEGIN_DECLS

/* The builds of one program on several devices, side by side and as often as --repeat asks. Once
 * the command has taken a while, a terminal shows what it waits for, until the round is freed. */
typedef struct _KilnRound KilnRound;

/* Starts on each of the KilnDevices. */
KilnRound *
kiln_round_new (KilnBatch *batch, const KilnInput *input, KilnCooked *cooked, GPtrArray *devices);

/* Only once it has been awaited. */
void kiln_round_free (KilnRound *self);

/* A KilnBuild for each device, in their order; of repeated builds, the worst. Call it once. */
GPtrArray *kiln_round_await (KilnRound *self);

/* NULL without --repeat. */
KilnRepetition *kiln_round_get_repetition (KilnRound *self, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnRound, kiln_round_free)

G_END_DECLS
