#pragma once

#include "cli/commands/kiln-batch.h"
#include "workbench/builds/kiln-result.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_ROUND_BUILDS_ONLY,
  KILN_ROUND_WITH_KERNELS, /* Under --verbose, their details are fetched too. */
} KilnRoundScope;

/* Builds one column of the matrix: @input on each of the KilnDevices, side by side and as often as
 * --repeat asks. Returns their KilnResults once all have ended. When the command has taken a while,
 * a terminal shows what it waits for. */
GPtrArray *kiln_round_await (KilnBatch *batch,
                             const KilnInput *input,
                             KilnCooked *cooked,
                             GPtrArray *devices,
                             KilnRoundScope scope);

/* These are its two halves. Rounds in different lanes run side by side. While the second half
 * waits, it calls @meanwhile, which may be NULL, whenever something may have ended. */
typedef void (*KilnRoundFunc) (gpointer data);

GPtrArray *kiln_round_start (KilnBatch *batch,
                             const KilnInput *input,
                             KilnCooked *cooked,
                             GPtrArray *devices,
                             KilnRoundScope scope,
                             guint lane);
gboolean kiln_round_is_busy (GPtrArray *results);
void kiln_round_finish (KilnBatch *batch,
                        const KilnInput *input,
                        GPtrArray *results,
                        KilnRoundFunc meanwhile,
                        gpointer data);

G_END_DECLS
