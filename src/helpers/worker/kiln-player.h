#pragma once

#include "helpers/worker/kiln-compiler.h"
#include "helpers/worker/kiln-operand.h"
#include "helpers/worker/kiln-pins.h"

G_BEGIN_DECLS

/* A KilnPlayer holds a KILN_WIRE_PLAN on the device, and launches its beats. */
typedef struct
{
  cl_context context;
  cl_command_queue queue;
  gboolean is_simulated;
  KilnPins *pins; /* These are lifted if the times are of no interest. */

  KilnOperand *operands;
  guint n_operands;
  guint *holders; /* This has the operand that holds each memory's place after the swaps so far. */
  GVariant *swaps;

  GPtrArray *calls;
  GHashTable *kernels;
  GHashTable *samplers;

  /* The driver has shown that it has real profiling, so launches need not be waited for singly. */
  gboolean has_profiling;
  gboolean by_clock;
  guint n_steps;
  guint64 *nanoseconds; /* This has the time of each step in the last beats. */
} KilnPlayer;

/* @self is zeros, and must be cleared even if this fails. */
gboolean
kiln_player_load (KilnPlayer *self, KilnCompiler *compiler, GVariant *plan, KilnRefusal *failure);
void kiln_player_clear (KilnPlayer *self);

/* Launches the @beats, and waits for their end. */
gboolean
kiln_player_play (KilnPlayer *self, const guint32 *beats, gsize n_beats, KilnRefusal *failure);

/* Returns the floating KILN_WIRE_TIME of the last beats. */
GVariant *kiln_player_describe_time (const KilnPlayer *self);

/* Takes the swaps back, for a new pass. */
void kiln_player_rewind (KilnPlayer *self);

G_END_DECLS
