#include "core/cost/kiln-request.h"

#include <stdlib.h>

/* No instruction moves more bytes for one lane. */
#define WIDEST_PIECE 16

static int
compare_spans (const void *a, const void *b)
{
  const KilnByteSpan *one = a, *other = b;

  return (one->start > other->start) - (one->start < other->start);
}

guint
kiln_byte_spans_join (KilnByteSpan *spans, guint count)
{
  guint last = 0;

  if (count == 0)
    return 0;

  qsort (spans, count, sizeof *spans, compare_spans);
  for (guint i = 1; i < count; i++)
    if (spans[i].start <= spans[last].end)
      spans[last].end = MAX (spans[last].end, spans[i].end);
    else
      spans[++last] = spans[i];
  return last + 1;
}

guint
kiln_request_list_spans (const KilnRequest *self, KilnByteSpan spans[KILN_N_LANES])
{
  guint count = 0;

  for (guint lane = 0; lane < KILN_N_LANES; lane++)
    if (kiln_request_has_lane (self, lane))
      spans[count++] = (KilnByteSpan){ self->targets[lane], self->targets[lane] + self->size };
  return kiln_byte_spans_join (spans, count);
}

KilnCharge
kiln_request_count_sectors (const KilnRequest *self)
{
  KilnByteSpan spans[KILN_N_LANES];
  guint count = kiln_request_list_spans (self, spans);
  guint64 n_bytes = 0, n_sectors = 0, next = 0;

  for (guint i = 0; i < count; i++)
    {
      guint64 first = MAX (spans[i].start / KILN_SECTOR_SIZE, next);

      next = (spans[i].end + KILN_SECTOR_SIZE - 1) / KILN_SECTOR_SIZE;
      n_sectors += next - first;
      n_bytes += spans[i].end - spans[i].start;
    }
  return (KilnCharge){ n_sectors, (n_bytes + KILN_SECTOR_SIZE - 1) / KILN_SECTOR_SIZE };
}

/* An access moves in the widest pieces that its size and its addresses allow. */
static guint
measure_piece (const KilnRequest *self)
{
  guint64 bits = self->size | WIDEST_PIECE;

  for (guint lane = 0; lane < KILN_N_LANES; lane++)
    if (kiln_request_has_lane (self, lane))
      bits |= self->targets[lane];
  return bits & -bits;
}

/* Returns the most words that so many lanes want of one bank, for the piece at @shift. Lanes share
 * a word, unless each has to update it. Aligned pieces meet in all their banks or in none, so the
 * first word of each tells. */
static guint
count_ways (const KilnRequest *self, guint first, guint n_lanes, guint shift)
{
  guint64 words[KILN_N_LANES];
  guint8 depths[KILN_N_BANKS] = { 0 };
  guint n_words = 0, most = 0;

  for (guint lane = first; lane < first + n_lanes; lane++)
    {
      guint64 word = (self->targets[lane] + shift) / KILN_BANK_WIDTH;
      guint known = 0;

      if (!kiln_request_has_lane (self, lane))
        continue;
      while (known < n_words && (self->is_atomic || words[known] != word))
        known++;
      if (known < n_words)
        continue;

      words[n_words++] = word;
      depths[word % KILN_N_BANKS]++;
      most = MAX (most, depths[word % KILN_N_BANKS]);
    }
  return most;
}

/* The banks are as wide as 32 words together, so wider pieces go for fewer lanes at a time. */
static guint
count_companions (guint piece)
{
  return KILN_N_BANKS * KILN_BANK_WIDTH / MAX (piece, KILN_BANK_WIDTH);
}

KilnRequest
kiln_request_dup_companions (const KilnRequest *self, guint lane)
{
  guint count = count_companions (measure_piece (self));
  KilnRequest part = *self;

  part.active &= G_MAXUINT32 >> (KILN_N_LANES - count) << (lane - lane % count);
  return part;
}

KilnCharge
kiln_request_count_passes (const KilnRequest *self)
{
  guint piece = measure_piece (self);
  guint n_together = count_companions (piece);
  KilnCharge charge = { 0 };

  for (guint shift = 0; shift < self->size; shift += piece)
    for (guint first = 0; first < KILN_N_LANES; first += n_together)
      {
        guint ways = count_ways (self, first, n_together, shift);

        charge.taken += ways;
        charge.ideal += ways > 0;
      }
  return charge;
}

guint
kiln_request_count_changes (const KilnRequest *self)
{
  const guint64 *last = NULL;
  guint count = 0;

  for (guint lane = 0; lane < KILN_N_LANES; lane++)
    if (kiln_request_has_lane (self, lane))
      {
        count += last != NULL && *last != self->targets[lane];
        last = &self->targets[lane];
      }
  return count;
}
