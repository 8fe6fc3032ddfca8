#pragma once

#include "helpers/oclgrind/kiln-shadow.h"

G_BEGIN_DECLS

/* These functions work out how taints pass from an instruction's operands to its result. A part of
 * an operand that cannot change the result passes none, so code that fills a vector or a word piece
 * by piece is clean. */
typedef struct
{
  const KilnItem *item;
  const KilnInstruction *instruction;

  /* Each item has an operand's taints, or is NULL if it has none. */
  const KilnTaint *const *operands;
} KilnFlow;

/* Fills in @taints, which start as NULL, for the instruction's result. */
void kiln_flow_compute (const KilnFlow *self, KilnTaint *taints);

/* Does the same lane by lane, for any @result. An operand of another width affects every lane. */
void kiln_flow_compute_lanes (const KilnFlow *self, const KilnRegister *result, KilnTaint *taints);

G_END_DECLS
