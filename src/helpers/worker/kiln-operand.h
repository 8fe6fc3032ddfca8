#pragma once

#include "helpers/worker/kiln-stock.h"
#include "helpers/worker/kiln-storage.h"

G_BEGIN_DECLS

/* A KilnOperand is one memory of a run: its storage, what it holds at the start, and its margins.
 */
typedef struct
{
  KilnStorage storage;
  guint index;
  gboolean is_writable;
  gboolean is_fresh;
  guint pattern; /* The margins hold this pattern. */

  KilnGenerator generator;
  size_t n_uploaded;
  guint8 *uploaded; /* Only a writable operand keeps what was uploaded. */

  /* A large operand that recurs borrows these from the stock. Either may be NULL. */
  const guint8 *generated;
  guint8 *chunk;

  gboolean was_given;    /* A kernel has had the operand since it was filled. */
  gboolean ever_changed; /* A look at the operand has shown other content than at the start. */

  /* A writable operand has a checksum for each chunk, as it is filled and after a pass. */
  guint64 *input_sums;
  guint64 *result_sums;
} KilnOperand;

/* Makes what @wire describes, and fills it if it has a generator. @self has its index and its
 * storage's context and queue, and is otherwise zeros. It must be cleared even if this fails. */
gboolean
kiln_operand_create (KilnOperand *self, GVariant *wire, KilnStock *stock, KilnRefusal *failure);
void kiln_operand_clear (KilnOperand *self);

/* Returns how many bytes have yet to be uploaded. */
size_t kiln_operand_count_missing (const KilnOperand *self);
gboolean
kiln_operand_upload (KilnOperand *self, const guint8 *bytes, size_t size, KilnRefusal *failure);

/* Call this before each launch that gets the operand. */
gboolean kiln_operand_offer (KilnOperand *self, KilnRefusal *failure);

/* Undoes what a pass has written, and puts another @pattern into the margins. */
gboolean kiln_operand_reset (KilnOperand *self, guint pattern, KilnRefusal *failure);

/* Returns whether the margins were written, and then the @offset of the nearest such byte. */
gboolean kiln_operand_find_stray (KilnOperand *self, gint64 *offset, KilnRefusal *failure);

/* Notes the present content as the result that later passes must give. */
gboolean kiln_operand_note_result (KilnOperand *self, KilnRefusal *failure);

/* Returns a checksum of that result, or 0 if the operand is not writable. */
guint64 kiln_operand_sum_result (const KilnOperand *self);

/* Sets @offset to the start of the first chunk that is not as that result, or to -1. */
gboolean kiln_operand_find_change (KilnOperand *self, gssize *offset, KilnRefusal *failure);

G_END_DECLS
