/* This file names the pattern behind a cost, and says what to change. */

#include "config.h"

#include "core/cost/kiln-cost-advice.h"

#include <glib/gi18n-lib.h>

#define NO_STRIDE G_MININT64

/* A flat array that is walked with a steady stride of so many elements is taken for a tile. */
#define NARROWEST_TILE 8

/* In narrower groups, a split in each row is an alternation. */
#define NARROWEST_SPLIT_ROW 4

static gboolean
share_a_row (const KilnRequest *request, guint width, guint lane, guint other)
{
  return width == 1 ||
         (request->first_item + lane) / width == (request->first_item + other) / width;
}

/* Returns the bytes from each work-item to the next in its row, if those are all the same. */
static gint64
find_stride (const KilnRequest *request, guint width)
{
  gint64 stride = NO_STRIDE;
  guint last = KILN_N_LANES;

  for (guint lane = 0; lane < KILN_N_LANES; lane++)
    {
      if (!kiln_request_has_lane (request, lane))
        continue;
      if (last < lane && share_a_row (request, width, last, lane))
        {
          gint64 distance = (gint64) (request->targets[lane] - request->targets[last]);

          if (stride == NO_STRIDE)
            stride = distance / (lane - last);
          if (distance != stride * (lane - last))
            return NO_STRIDE;
        }
      last = lane;
    }
  return stride != NO_STRIDE ? ABS (stride) : stride;
}

void
kiln_habits_observe (KilnHabits *self, const KilnRequest *request)
{
  guint64 target = request->targets[g_bit_nth_lsf (request->active, -1)];
  gint64 stride = find_stride (request, self->width);

  self->n_walks +=
      request->first_item == self->last_item && target == self->last_target + request->size;
  self->last_item = request->first_item;
  self->last_target = target;
  if (stride == NO_STRIDE)
    return;
  self->stride_varies |= self->stride != 0 && stride != self->stride;
  self->stride = stride;
}

static gboolean
has_gaps (const KilnRequest *request)
{
  guint32 run = request->active >> g_bit_nth_lsf (request->active, -1);

  return (run & (run + 1)) != 0;
}

/* Returns whether the lanes take a part of each struct in an array of them. */
static gboolean
takes_field (const KilnCostSpot *spot, const KilnHabits *habits, gint64 stride)
{
  const KilnTraceType *type = habits->region != NULL ? habits->region->type : NULL;

  while (type != NULL && type->form == KILN_FORM_ARRAY)
    type = type->element;
  return type != NULL && type->form == KILN_FORM_STRUCT && stride == (gint64) type->size &&
         spot->example.size < type->size;
}

/* Returns whether most neighbours in a row lie further apart than their elements are wide. */
static gboolean
is_scattered (const KilnRequest *request, guint width)
{
  int lead = 0;

  for (guint lane = 1; lane < KILN_N_LANES; lane++)
    if (kiln_request_has_lane (request, lane) && kiln_request_has_lane (request, lane - 1) &&
        share_a_row (request, width, lane - 1, lane))
      lead += ABS ((gint64) (request->targets[lane] - request->targets[lane - 1])) > request->size
                  ? 1
                  : -1;
  return lead > 0;
}

static KilnPattern
classify_sectors (const KilnCostSpot *spot, const KilnHabits *habits, gint64 stride)
{
  const KilnRequest *request = &spot->example;
  KilnByteSpan spans[KILN_N_LANES];
  guint n_spans = kiln_request_list_spans (request, spans);

  if (n_spans == 1)
    return KILN_PATTERN_MISALIGNED;
  if (stride == NO_STRIDE)
    return is_scattered (request, habits->width) ? KILN_PATTERN_SCATTERED : KILN_PATTERN_OTHER;
  if (stride == 0)
    return KILN_PATTERN_ONE_PER_ROW;
  if (stride == request->size && has_gaps (request))
    return KILN_PATTERN_GAPS;
  if (stride == request->size)
    return (guint64) habits->width * request->size < KILN_SECTOR_SIZE ? KILN_PATTERN_NARROW_GROUP
                                                                      : KILN_PATTERN_MISALIGNED;
  if (stride < request->size)
    return KILN_PATTERN_OTHER;
  if (takes_field (spot, habits, stride))
    return KILN_PATTERN_FIELD;
  if (habits->width == 1)
    return KILN_PATTERN_NARROW_GROUP;
  return habits->n_walks * 2 >= spot->n_requests ? KILN_PATTERN_OWN_RUNS : KILN_PATTERN_STRIDE;
}

/* Returns whether one more element in each row of @stride bytes would lessen the conflict. */
static gboolean
padding_helps (const KilnRequest *request, guint64 stride)
{
  KilnRequest padded = *request;

  for (guint lane = 0; lane < KILN_N_LANES; lane++)
    {
      guint64 offset = padded.targets[lane] % ((guint64) 1 << KILN_OFFSET_BITS);

      padded.targets[lane] += offset / stride * request->size;
    }
  return kiln_request_count_passes (&padded).taken < kiln_request_count_passes (request).taken;
}

static gboolean
shares_a_word (const KilnRequest *request)
{
  for (guint lane = 0; lane < KILN_N_LANES; lane++)
    for (guint other = 0; other < lane; other++)
      if (kiln_request_has_lane (request, lane) && kiln_request_has_lane (request, other) &&
          request->targets[lane] == request->targets[other])
        return TRUE;
  return FALSE;
}

static KilnPattern
classify_banks (const KilnCostSpot *spot, const KilnHabits *habits, gint64 stride)
{
  const KilnRequest *request = &spot->example;
  const KilnTraceType *row = habits->region != NULL ? habits->region->type->element : NULL;
  gboolean has_rows = row != NULL && row->form == KILN_FORM_ARRAY;

  if (request->is_atomic && shares_a_word (request))
    return KILN_PATTERN_CONTENTION;
  if (stride <= request->size)
    return KILN_PATTERN_OTHER;
  if (takes_field (spot, habits, stride))
    return KILN_PATTERN_FIELD;
  if (!habits->stride_varies && padding_helps (request, stride) &&
      (has_rows ? stride == (gint64) row->size : stride >= NARROWEST_TILE * (gint64) request->size))
    return KILN_PATTERN_COLUMN;
  return KILN_PATTERN_STRIDE;
}

static gboolean
splits_each_row_once (const KilnRequest *request, guint width)
{
  guint last = KILN_N_LANES, n_in_row = 0, n_in_all = 0;

  for (guint lane = 0; lane < KILN_N_LANES && n_in_row < 2; lane++)
    {
      if (!kiln_request_has_lane (request, lane))
        continue;
      if (last > lane || !share_a_row (request, width, last, lane))
        n_in_row = 0;
      else if (request->targets[lane] != request->targets[last])
        {
          n_in_row++;
          n_in_all++;
        }
      last = lane;
    }
  return width >= NARROWEST_SPLIT_ROW && n_in_row < 2 && n_in_all > 0;
}

static gboolean
repeats_after (const KilnRequest *request, guint period)
{
  guint n_pairs = 0;

  for (guint lane = period; lane < KILN_N_LANES; lane++)
    if (kiln_request_has_lane (request, lane) && kiln_request_has_lane (request, lane - period))
      {
        if (request->targets[lane] != request->targets[lane - period])
          return FALSE;
        n_pairs++;
      }
  return n_pairs >= period;
}

static KilnPattern
classify_branch (const KilnCostSpot *spot, const KilnHabits *habits)
{
  const KilnRequest *request = &spot->example;
  guint n_changes = kiln_request_count_changes (request);

  if (habits->leaves_loop)
    return KILN_PATTERN_TRIP_COUNTS;
  if (n_changes == 1 || splits_each_row_once (request, habits->width))
    return KILN_PATTERN_BOUNDARY;
  for (guint period = 2; period <= KILN_N_LANES / 2; period++)
    if (repeats_after (request, period))
      return KILN_PATTERN_ALTERNATION;
  return n_changes == 2 ? KILN_PATTERN_BOUNDARY : KILN_PATTERN_SCATTERED;
}

static char *
advise_on_sectors (const KilnCostSpot *spot, guint stride)
{
  switch (spot->pattern)
    {
    case KILN_PATTERN_MISALIGNED:
      return g_strdup (_ ("The elements are neighbours, but they do not start where a sector "
                          "starts. That costs little. To avoid it, make offsets and the lengths of "
                          "rows multiples of 32 bytes."));
    case KILN_PATTERN_NARROW_GROUP:
      return g_strdup (_ ("A row of the work-group is too short to fill a sector. Make the local "
                          "size larger in dimension 0, and let that dimension run along the "
                          "memory."));
    case KILN_PATTERN_GAPS:
      return g_strdup (_ (
          "Idle work-items leave gaps in the sectors. Give the work to consecutive work-items, and let those use neighbouring elements."));
    case KILN_PATTERN_ONE_PER_ROW:
      return g_strdup (_ (
          "Each row of the work-group takes a whole sector for one element. If it needs the next elements later, let the row load them together into local memory."));
    case KILN_PATTERN_FIELD:
      return g_strdup_printf (
          _ ("Each work-item takes one field of a struct of %u bytes, and the "
             "other fields come along. Keep each field in an array of its own."),
          stride);
    case KILN_PATTERN_OWN_RUNS:
      return g_strdup_printf (
          _ ("Each work-item walks along its own part, %u bytes from its neighbour’s. Let "
             "neighbouring work-items take neighbouring elements in each iteration, or store the "
             "data transposed."),
          stride);
    case KILN_PATTERN_STRIDE:
      return g_strdup_printf (
          _ ("Neighbouring work-items are %u bytes apart. Let get_global_id(0) pick neighbouring "
             "elements. If the order has to change, as in a transpose, change it in local memory."),
          stride);
    case KILN_PATTERN_SCATTERED:
      return g_strdup (_ ("The addresses are scattered. If you can, order the data or the indices "
                          "so that neighbouring work-items use nearby elements."));
    default:
      return g_strdup (_ (
          "The work-items use only a part of these sectors. Let neighbouring work-items use neighbouring elements, from the start of a sector."));
    }
}

static char *
advise_on_banks (const KilnCostSpot *spot, guint stride)
{
  switch (spot->pattern)
    {
    case KILN_PATTERN_CONTENTION:
      return g_strdup (_ ("Several work-items update the same word, one after another. Give them "
                          "separate copies, and combine those at the end."));
    case KILN_PATTERN_FIELD:
      return g_strdup_printf (_ ("The same field of structs of %u bytes falls into only a few "
                                 "banks. Keep each field in an array of its own."),
                              stride);
    case KILN_PATTERN_COLUMN:
      return g_strdup_printf (
          /* Translators: the name of an array, and two lengths such as 33 and 32 */
          _ ("The work-items go down a column of %s, whose elements share banks. Make each row one "
             "element longer: %u in place of %u."),
          spot->memory, stride / spot->example.size + 1, stride / spot->example.size);
    case KILN_PATTERN_STRIDE:
      return g_strdup_printf (_ ("Neighbouring work-items are %u bytes apart, so they meet in the "
                                 "same banks. Let them use neighbouring elements."),
                              stride);
    default:
      return g_strdup (_ (
          "Words that are a multiple of 128 bytes apart share a bank. Change the index or the length of the rows, so that one request has no two such words."));
    }
}

static const char *
advise_on_branch (KilnPattern pattern)
{
  switch (pattern)
    {
    case KILN_PATTERN_TRIP_COUNTS:
      return _ ("Some work-items leave the loop early, and wait for the last one. Give "
                "neighbouring work-items about the same number of iterations.");
    case KILN_PATTERN_BOUNDARY:
      return _ ("The work-items part at a boundary, as at a check of bounds. That costs little "
                "unless both ways are long.");
    case KILN_PATTERN_ALTERNATION:
      return _ ("The work-items take the ways in turn, as with id % 2, so each way runs with idle "
                "work-items. Give the same work to consecutive work-items.");
    default:
      return _ ("The work-items go their ways in no order, so each way runs with idle work-items. "
                "If the ways are long, sort the data so that neighbours agree.");
    }
}

void
kiln_cost_spot_advise (KilnCostSpot *self, const KilnHabits *habits)
{
  gint64 stride;

  if (self->kind == KILN_COST_DIVERGENCE)
    {
      if (self->sum.taken == 0)
        return;
      self->pattern = classify_branch (self, habits);
      self->advice = g_strdup (advise_on_branch (self->pattern));
      return;
    }
  if (self->sum.taken == self->sum.ideal)
    return;

  stride = find_stride (&self->example, habits->width);
  if (stride > G_MAXINT)
    self->pattern = KILN_PATTERN_OTHER;
  else if (self->kind == KILN_COST_SECTORS)
    self->pattern = classify_sectors (self, habits, stride);
  else
    self->pattern = classify_banks (self, habits, stride);
  self->advice = (self->kind == KILN_COST_SECTORS ? advise_on_sectors
                                                  : advise_on_banks) (self, MAX (stride, 0));
}
