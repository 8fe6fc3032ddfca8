#include "config.h"

#include "core/cost/kiln-cost-words.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/run/kiln-arithmetic.h"

/* An access is costly from this ratio on, unless it is by a single sector, and a branch from this
 * share. */
#define COSTLY_RATIO 1.75
#define COSTLY_SHARE 0.25

/* Returns a figure with at most two decimals, such as "4" or "4.25". */
static char *
format_figure (double value)
{
  double hundredths = round (value * 100);

  return g_strdup_printf ("%.*f",
                          fmod (hundredths, 100) == 0  ? 0
                          : fmod (hundredths, 10) == 0 ? 1
                                                       : 2,
                          value);
}

char *
kiln_cost_spot_dup_title (const KilnCostSpot *self)
{
  if (self->kind == KILN_COST_DIVERGENCE)
    return g_strdup (_ ("the branch"));
  /* Translators: %s is the name of a buffer or an array, here and in the next two */
  return g_strdup_printf (self->example.is_atomic ? _ ("updating %s")
                          : self->is_store        ? _ ("writing %s")
                                                  : _ ("reading %s"),
                          self->memory);
}

static char *
format_mean (const KilnCostSpot *spot, guint64 sum)
{
  return format_figure ((double) sum / (double) spot->n_requests);
}

/* A share is never rounded to all or nothing. */
static char *
format_share (KilnCharge charge)
{
  double percent = kiln_charge_get_ratio (charge) * 100;

  return g_strdup_printf (_ ("%.0f%%"),
                          charge.taken % charge.ideal == 0 ? percent : CLAMP (percent, 1, 99));
}

char *
kiln_cost_spot_describe (const KilnCostSpot *self)
{
  g_autofree char *taken = NULL;
  g_autofree char *ideal = NULL;

  switch (self->kind)
    {
    case KILN_COST_SECTORS:
      taken = format_mean (self, self->sum.taken);
      ideal = format_mean (self, self->sum.ideal);
      return self->pattern == KILN_PATTERN_IDEAL
                 ? g_strdup_printf (_ ("no more sectors than needed (%s for each request)"), taken)
                 : g_strdup_printf (_ ("%s sectors for each request, where %s would do"), taken,
                                    ideal);
    case KILN_COST_BANKS:
      taken = format_figure (kiln_charge_get_ratio (self->sum));
      return self->pattern == KILN_PATTERN_IDEAL
                 ? g_strdup (_ ("no bank conflict"))
                 : g_strdup_printf (_ ("a bank conflict of %s ways"), taken);
    default:
      taken = format_share (self->sum);
      return self->pattern == KILN_PATTERN_IDEAL
                 ? g_strdup (_ ("the work-items always agree"))
                 /* Translators: %s is a percentage */
                 : g_strdup_printf (_ ("the work-items disagree %s of the time"), taken);
    }
}

char *
kiln_line_cost_format (const KilnLineCost *self, KilnCostKind kind)
{
  const KilnCostSpot *spot = self->worst[kind];
  g_autofree char *taken = NULL;
  g_autofree char *ideal = NULL;

  if (spot == NULL)
    return NULL;
  if (kind == KILN_COST_DIVERGENCE)
    return format_share (self->branches);
  if (kind == KILN_COST_BANKS)
    /* Translators: the degree of a bank conflict, as in “2-way”; keep it short */
    return g_strdup_printf (_ ("%s-way"),
                            taken = format_figure (kiln_charge_get_ratio (spot->sum)));
  return g_strconcat (taken = format_mean (spot, spot->sum.taken), "/",
                      ideal = format_mean (spot, spot->sum.ideal), NULL);
}

char *
kiln_group_cost_describe (const KilnGroupCost *self)
{
  const KilnGroupFacts *facts = &self->facts;
  g_autofree char *group = kiln_sizes_to_string (facts->group, facts->n_dimensions, ",");
  g_autofree char *n_groups = kiln_sizes_to_string (facts->n_groups, facts->n_dimensions, "×");
  g_autofree char *size = kiln_sizes_to_string (facts->size, facts->n_dimensions, "×");

  /* Translators: a kernel or a step, an ID such as “0,3”, and two sizes such as “8×8” */
  return g_strdup_printf (_ ("%s, work-group %s of %s, local size %s"),
                          self->where != NULL ? self->where : self->kernel, group, n_groups, size);
}

const char *
kiln_cost_describe_model (void)
{
  return _ (
      "These figures come from a model, not from a device. It is of a GPU without caches that "
      "runs 32 work-items in lockstep, fetches global memory in sectors of 32 bytes, and has "
      "32 banks of local memory.");
}

const char *
kiln_pattern_to_string (KilnPattern pattern)
{
  static const char *const names[] = {
    [KILN_PATTERN_IDEAL] = "ideal",
    [KILN_PATTERN_OTHER] = "other",
    [KILN_PATTERN_MISALIGNED] = "misaligned",
    [KILN_PATTERN_NARROW_GROUP] = "narrow-group",
    [KILN_PATTERN_GAPS] = "gaps",
    [KILN_PATTERN_ONE_PER_ROW] = "one-per-row",
    [KILN_PATTERN_FIELD] = "field",
    [KILN_PATTERN_OWN_RUNS] = "own-runs",
    [KILN_PATTERN_STRIDE] = "stride",
    [KILN_PATTERN_SCATTERED] = "scattered",
    [KILN_PATTERN_COLUMN] = "column",
    [KILN_PATTERN_CONTENTION] = "contention",
    [KILN_PATTERN_BOUNDARY] = "boundary",
    [KILN_PATTERN_ALTERNATION] = "alternation",
    [KILN_PATTERN_TRIP_COUNTS] = "trip-counts",
  };

  return names[pattern];
}

GPtrArray *
kiln_line_cost_list_spots (const KilnLineCost *self, gboolean all)
{
  g_autoptr (GHashTable) told = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *spots = g_ptr_array_new ();

  for (guint i = 0; i < self->spots->len; i++)
    {
      KilnCostSpot *spot = self->spots->pdata[i];
      g_autofree char *title = kiln_cost_spot_dup_title (spot);
      g_autofree char *cost = kiln_cost_spot_describe (spot);

      if ((all || spot->pattern != KILN_PATTERN_IDEAL) &&
          g_hash_table_add (told, g_strconcat (title, cost, spot->advice, NULL)))
        g_ptr_array_add (spots, spot);
    }
  return spots;
}

KilnGrade
kiln_cost_spot_grade (const KilnCostSpot *self)
{
  double costly = self->kind == KILN_COST_DIVERGENCE ? COSTLY_SHARE : COSTLY_RATIO;

  if (self->pattern == KILN_PATTERN_IDEAL)
    return KILN_GRADE_IDEAL;
  if (self->kind == KILN_COST_SECTORS && self->sum.taken - self->sum.ideal <= self->n_requests)
    return KILN_GRADE_MILD;
  return kiln_charge_get_ratio (self->sum) < costly || self->pattern == KILN_PATTERN_BOUNDARY ||
                 self->pattern == KILN_PATTERN_MISALIGNED
             ? KILN_GRADE_MILD
             : KILN_GRADE_COSTLY;
}

static guint64
count_waste (const KilnCostSpot *spot)
{
  return spot->sum.taken - (spot->kind != KILN_COST_DIVERGENCE ? spot->sum.ideal : 0);
}

static int
compare_costs (const KilnCostSpot *one, const KilnCostSpot *other)
{
  int order = (int) kiln_cost_spot_grade (other) - (int) kiln_cost_spot_grade (one);

  if (order == 0)
    order = (count_waste (one) < count_waste (other)) - (count_waste (one) > count_waste (other));
  return order != 0 ? order : (int) one->kind - (int) other->kind;
}

const KilnCostSpot *
kiln_line_cost_find_costliest (const KilnLineCost *self)
{
  const KilnCostSpot *worst = NULL;

  for (guint i = 0; i < self->spots->len; i++)
    if (worst == NULL || compare_costs (self->spots->pdata[i], worst) < 0)
      worst = self->spots->pdata[i];
  return worst;
}

static int
compare_lines (gconstpointer a, gconstpointer b)
{
  return compare_costs (kiln_line_cost_find_costliest (*(KilnLineCost *const *) a),
                        kiln_line_cost_find_costliest (*(KilnLineCost *const *) b));
}

GPtrArray *
kiln_group_cost_rank_lines (const KilnGroupCost *self)
{
  GPtrArray *lines = g_ptr_array_new ();

  for (guint i = 0; i < self->lines->len; i++)
    if (((const KilnLineCost *) self->lines->pdata[i])->spots->len > 0)
      g_ptr_array_add (lines, self->lines->pdata[i]);
  g_ptr_array_sort (lines, compare_lines);
  return lines;
}

/* Returns how many different @keys of active lanes lie below that of @lane, and equal it modulo
 * @period. Each counts as often as it is there if the lanes cannot share it. */
static guint
rank (const KilnRequest *request, const guint64 *keys, guint lane, guint period, gboolean shares)
{
  guint count = 0;

  for (guint other = 0; other < KILN_N_LANES; other++)
    {
      gboolean is_new =
          kiln_request_has_lane (request, other) && (keys[other] - keys[lane]) % period == 0;

      for (guint earlier = 0; shares && earlier < other; earlier++)
        is_new &= !kiln_request_has_lane (request, earlier) || keys[earlier] != keys[other];
      count += is_new &&
               (keys[other] < keys[lane] || (!shares && keys[other] == keys[lane] && other < lane));
    }
  return count;
}

static guint
count_used_bytes (const KilnRequest *request, guint64 sector)
{
  const guint64 start = sector * KILN_SECTOR_SIZE, end = start + KILN_SECTOR_SIZE;
  KilnByteSpan spans[KILN_N_LANES];
  guint count = 0;

  for (guint i = kiln_request_list_spans (request, spans); i-- > 0;)
    count += CLAMP (spans[i].end, start, end) - CLAMP (spans[i].start, start, end);
  return count;
}

/* Returns the first lane that goes the same way as @lane. */
static guint
find_leader (const KilnRequest *request, guint lane)
{
  guint leader = 0;

  while (leader < lane && (!kiln_request_has_lane (request, leader) ||
                           request->targets[leader] != request->targets[lane]))
    leader++;
  return leader;
}

KilnCostPicture
kiln_cost_spot_draw (const KilnCostSpot *self)
{
  const KilnRequest *request = &self->example;
  gboolean has_banks = self->kind == KILN_COST_BANKS;
  KilnCostPicture picture = { has_banks ? KILN_N_BANKS : 0 };
  guint64 keys[KILN_N_LANES];

  for (guint lane = 0; lane < KILN_N_LANES; lane++)
    keys[lane] = self->kind == KILN_COST_DIVERGENCE
                     ? find_leader (request, lane)
                     : request->targets[lane] / (has_banks ? KILN_BANK_WIDTH : KILN_SECTOR_SIZE);

  for (guint lane = 0; lane < KILN_N_LANES; lane++)
    if (!kiln_request_has_lane (request, lane))
      picture.bins[lane] = -1;
    else if (has_banks)
      {
        KilnRequest together = kiln_request_dup_companions (request, lane);
        guint depth;

        picture.bins[lane] = (int) (keys[lane] % KILN_N_BANKS);
        depth = rank (&together, keys, lane, KILN_N_BANKS, !request->is_atomic) + 1;
        picture.loads[picture.bins[lane]] = MAX (picture.loads[picture.bins[lane]], depth);
      }
    else
      {
        picture.bins[lane] = (int) rank (request, keys, lane, 1, TRUE);
        picture.n_bins = MAX (picture.n_bins, (guint) picture.bins[lane] + 1);
        if (self->kind == KILN_COST_SECTORS)
          picture.loads[picture.bins[lane]] = count_used_bytes (request, keys[lane]);
      }
  return picture;
}

char *
kiln_cost_spot_dup_caption (const KilnCostSpot *self, const KilnGroupCost *group)
{
  guint first = self->example.first_item;
  guint last = MIN (first + KILN_N_LANES, group->n_items) - 1;

  return g_strdup_printf (self->kind == KILN_COST_SECTORS ? _ ("Sectors of the work-items %u to %u")
                          : self->kind == KILN_COST_BANKS ? _ ("Banks of the work-items %u to %u")
                                                          : _ ("Ways of the work-items %u to %u"),
                          first, last);
}
