#include "helpers/worker/kiln-operand.h"

#include <string.h>
#include <xxhash.h>

/* As numbers, the patterns are ordinary, very negative, very large and zero, so that no clamp
 * leaves them all alone. They differ between buffers, so that copying one margin to another shows.
 */
static guint8
get_pattern (const KilnOperand *self)
{
  static const guint8 patterns[KILN_WIRE_N_PATTERNS] = { 0x3f, 0xf7, 0x6f, 0 };

  return patterns[self->pattern] != 0 ? patterns[self->pattern] - self->index % 11 : 0;
}

static gboolean
fill_margins (KilnOperand *self, KilnRefusal *failure)
{
  KilnStorage *storage = &self->storage;
  g_autofree guint8 *margin = NULL;

  if (storage->margin == 0)
    return TRUE;

  margin = memset (g_malloc (storage->margin), get_pattern (self), storage->margin);
  return kiln_storage_write (storage, -(gint64) storage->margin, storage->margin, margin,
                             failure) &&
         kiln_storage_write (storage, storage->size, storage->margin, margin, failure);
}

static size_t
count_chunks (const KilnOperand *self)
{
  return (self->storage.size + KILN_CHUNK_SIZE - 1) / KILN_CHUNK_SIZE;
}

static size_t
measure_chunk (const KilnOperand *self, size_t index)
{
  return MIN (self->storage.size - index * KILN_CHUNK_SIZE, KILN_CHUNK_SIZE);
}

/* @sums, which may be NULL, gets the checksum of each chunk. */
static gboolean
fill (KilnOperand *self, guint64 *sums, KilnRefusal *failure)
{
  const guint8 *content = self->uploaded != NULL ? self->uploaded : self->generated;
  g_autofree guint8 *made = g_malloc (content == NULL ? measure_chunk (self, 0) : 0);
  gboolean is_cleared = self->generator.kind == KILN_GENERATOR_ZEROS && count_chunks (self) > 1 &&
                        kiln_storage_try_zeroing (&self->storage);

  for (size_t i = 0; i < count_chunks (self) && (sums != NULL || !is_cleared); i++)
    {
      size_t offset = i * KILN_CHUNK_SIZE, size = measure_chunk (self, i);
      const guint8 *chunk = content != NULL ? content + offset : made;
      gboolean is_as_before =
          i > 0 && self->generator.kind == KILN_GENERATOR_ZEROS && size == KILN_CHUNK_SIZE;

      if (content == NULL && !is_as_before)
        kiln_generator_make (&self->generator, offset, made, size);
      if (sums != NULL)
        sums[i] = is_as_before ? sums[i - 1] : XXH3_64bits (chunk, size);
      if (!is_cleared && !kiln_storage_write (&self->storage, offset, size, chunk, failure))
        return FALSE;
    }
  self->was_given = FALSE;
  return TRUE;
}

static void
read_generator (KilnGenerator *generator, GVariant *wire)
{
  g_autoptr (GVariant) pattern = NULL;

  if (g_variant_lookup (wire, "generator", KILN_WIRE_GENERATOR, &generator->kind,
                        &generator->type.scalar, &generator->type.width, &generator->seed,
                        &pattern))
    generator->pattern = g_variant_get_data_as_bytes (pattern);
}

static void
borrow (KilnOperand *self, KilnStock *stock)
{
  const KilnStorage *storage = &self->storage;

  if (self->is_writable)
    self->chunk = kiln_stock_get_chunk (stock, storage->queue);
  if (self->generator.kind != KILN_GENERATOR_NONE && self->generator.kind != KILN_GENERATOR_ZEROS)
    self->generated = kiln_stock_get_input (stock, storage->queue, &self->generator, storage->size);
}

gboolean
kiln_operand_create (KilnOperand *self, GVariant *wire, KilnStock *stock, KilnRefusal *failure)
{
  gboolean recurs = FALSE;

  g_variant_lookup (wire, "recurs", "b", &recurs);
  g_variant_lookup (wire, "writable", "b", &self->is_writable);
  g_variant_lookup (wire, "fresh", "b", &self->is_fresh);
  read_generator (&self->generator, wire);
  if (!kiln_storage_create (&self->storage, wire, failure) || !fill_margins (self, failure))
    return FALSE;

  if (recurs && self->storage.size >= KILN_CHUNK_SIZE)
    borrow (self, stock);
  if (self->is_writable)
    {
      self->input_sums = g_new0 (guint64, count_chunks (self));
      self->result_sums = g_new0 (guint64, count_chunks (self));
    }
  if (self->generator.kind != KILN_GENERATOR_NONE)
    return fill (self, self->input_sums, failure);
  return !self->is_writable || (self->uploaded = g_try_malloc (self->storage.size)) != NULL ||
         kiln_refusal_check (failure, "malloc", CL_OUT_OF_HOST_MEMORY);
}

void
kiln_operand_clear (KilnOperand *self)
{
  kiln_storage_clear (&self->storage);
  g_clear_pointer (&self->generator.pattern, g_bytes_unref);
  g_clear_pointer (&self->uploaded, g_free);
  g_clear_pointer (&self->input_sums, g_free);
  g_clear_pointer (&self->result_sums, g_free);
}

size_t
kiln_operand_count_missing (const KilnOperand *self)
{
  return self->generator.kind == KILN_GENERATOR_NONE ? self->storage.size - self->n_uploaded : 0;
}

gboolean
kiln_operand_upload (KilnOperand *self, const guint8 *bytes, size_t size, KilnRefusal *failure)
{
  size_t offset = self->n_uploaded;

  self->n_uploaded += size;
  if (self->uploaded == NULL)
    return kiln_storage_write (&self->storage, offset, size, bytes, failure);

  memcpy (self->uploaded + offset, bytes, size);
  return self->n_uploaded < self->storage.size || fill (self, self->input_sums, failure);
}

gboolean
kiln_operand_offer (KilnOperand *self, KilnRefusal *failure)
{
  if (self->is_fresh && self->was_given && !fill (self, NULL, failure))
    return FALSE;
  self->was_given = self->is_writable;
  return TRUE;
}

gboolean
kiln_operand_reset (KilnOperand *self, guint pattern, KilnRefusal *failure)
{
  gboolean has_pattern = self->pattern == pattern;

  /* Many kernels do not mark their inputs const, and making a large one again takes long. */
  if (count_chunks (self) > 1 && !self->ever_changed)
    self->was_given = FALSE;

  self->pattern = pattern;
  return (!self->was_given || fill (self, NULL, failure)) &&
         (has_pattern || fill_margins (self, failure));
}

static gboolean
holds_only (const guint8 *bytes, size_t size, guint8 value)
{
  return bytes[0] == value && memcmp (bytes, bytes + 1, size - 1) == 0;
}

gboolean
kiln_operand_find_stray (KilnOperand *self, gint64 *offset, KilnRefusal *failure)
{
  KilnStorage *storage = &self->storage;
  gint64 margin = storage->margin, size = storage->size;
  g_autofree guint8 *before = g_malloc (margin);
  g_autofree guint8 *after = g_malloc (margin);
  guint8 pattern = get_pattern (self);
  gint64 i = 0;

  if (margin == 0 || !kiln_storage_read (storage, -margin, margin, before, failure) ||
      !kiln_storage_read (storage, size, margin, after, failure) ||
      (holds_only (before, margin, pattern) && holds_only (after, margin, pattern)))
    return FALSE;

  while (after[i] == pattern && before[margin - 1 - i] == pattern)
    i++;
  *offset = after[i] != pattern ? size + i : -1 - i;
  return TRUE;
}

static gboolean
sum_content (KilnOperand *self, guint64 *sums, KilnRefusal *failure)
{
  g_autofree guint8 *own = g_malloc (self->chunk == NULL ? measure_chunk (self, 0) : 0);
  guint8 *chunk = self->chunk != NULL ? self->chunk : own;

  for (size_t i = 0; i < count_chunks (self); i++)
    {
      size_t size = measure_chunk (self, i);

      if (!kiln_storage_read (&self->storage, i * KILN_CHUNK_SIZE, size, chunk, failure))
        return FALSE;
      sums[i] = XXH3_64bits (chunk, size);
      self->ever_changed |= sums[i] != self->input_sums[i];
    }
  return TRUE;
}

gboolean
kiln_operand_note_result (KilnOperand *self, KilnRefusal *failure)
{
  return !self->is_writable || sum_content (self, self->result_sums, failure);
}

guint64
kiln_operand_sum_result (const KilnOperand *self)
{
  return self->is_writable
             ? XXH3_64bits (self->result_sums, count_chunks (self) * sizeof *self->result_sums)
             : 0;
}

gboolean
kiln_operand_find_change (KilnOperand *self, gssize *offset, KilnRefusal *failure)
{
  g_autofree guint64 *sums = g_new0 (guint64, count_chunks (self));

  *offset = -1;
  if (!self->is_writable)
    return TRUE;
  if (!sum_content (self, sums, failure))
    return FALSE;

  for (size_t i = count_chunks (self); i-- > 0;)
    if (sums[i] != self->result_sums[i])
      *offset = i * KILN_CHUNK_SIZE;
  return TRUE;
}
