#include "core/tune/kiln-ranking.h"

#include "core/tune/kiln-times.h"

/* A variant gets into the final if it takes at most so many times as long as the fastest. */
#define FINAL_REACH 1.25

/* Short times scatter widely and cost little, so they get in with so many seconds more. */
#define QUICK_REACH 1e-5

/* The untuned run gets in more easily, since the gain is measured against it. */
#define UNTUNED_REACH 2.0
#define QUICK_SECONDS 0.01

static KilnVariant *
get (const KilnRanking *self, guint index)
{
  return self->variants->pdata[index];
}

static int
compare_variants (gconstpointer a, gconstpointer b)
{
  const KilnVariant *one = *(KilnVariant *const *) a, *other = *(KilnVariant *const *) b;

  if (one->verdict != other->verdict)
    return (int) one->verdict - (int) other->verdict;
  if (one->seconds != other->seconds)
    return one->seconds < other->seconds ? -1 : 1;
  return (one->point > other->point) - (one->point < other->point);
}

static gboolean
is_disputed (const KilnRanking *self)
{
  guint n_wrong = 0;

  for (guint i = 0; i < self->variants->len; i++)
    n_wrong += get (self, i)->verdict == KILN_VARIANT_WRONG && *get (self, i)->yardstick != '\0';
  return n_wrong > 0 && n_wrong >= self->n_ok;
}

static gboolean
took_part (const KilnVariant *variant, guint final)
{
  return variant->is_finalist && variant->final == final;
}

/* Moves the winners of the last final to the front, unless a variant has come since. */
static void
find_winners (KilnRanking *self)
{
  const KilnVariant *best = NULL;
  double fastest_outsider = G_MAXDOUBLE;
  guint last = 0, n_finalists = 0;

  for (guint i = 0; i < self->n_ok; i++)
    last = MAX (last, get (self, i)->final);

  for (guint i = 0; i < self->n_ok; i++)
    {
      KilnVariant *variant = get (self, i);

      if (!took_part (variant, last))
        {
          fastest_outsider = MIN (fastest_outsider, variant->seconds);
          continue;
        }
      n_finalists++;
      best = best != NULL ? best : variant;
      if (!kiln_times_are_longer (variant->times, best->times))
        g_ptr_array_insert (self->variants, (int) self->n_winners++,
                            g_ptr_array_steal_index (self->variants, i));
    }

  self->is_final = best != NULL;
  self->is_contested =
      best != NULL &&
      fastest_outsider <
          best->seconds * (n_finalists < KILN_MAX_FINALISTS ? 1 + KILN_TIE_MARGIN : 1);
  self->n_winners = MAX (self->n_winners, 1);
}

KilnRanking *
kiln_ranking_new (KilnMacroSpace *space, GPtrArray *variants)
{
  KilnRanking *self = g_atomic_rc_box_new0 (KilnRanking);

  self->space = kiln_macro_space_ref (space);
  self->variants = kiln_variant_array_new ();
  self->notes = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < variants->len; i++)
    {
      KilnVariant *variant = kiln_variant_ref (variants->pdata[i]);

      if (variant->point == KILN_UNTUNED)
        {
          self->untuned = variant;
          continue;
        }
      g_ptr_array_add (self->variants, variant);
      self->n_ok += variant->verdict == KILN_VARIANT_OK;
    }

  g_ptr_array_sort (self->variants, compare_variants);
  self->is_disputed = is_disputed (self);
  if (self->n_ok > 0 && !self->is_disputed)
    find_winners (self);
  return self;
}

KilnRanking *
kiln_ranking_ref (KilnRanking *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  KilnRanking *self = data;

  kiln_macro_space_unref (self->space);
  g_ptr_array_unref (self->variants);
  g_clear_pointer (&self->untuned, kiln_variant_unref);
  g_free (self->basis);
  g_ptr_array_unref (self->notes);
}

void
kiln_ranking_unref (KilnRanking *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

const KilnVariant *
kiln_ranking_get_best (const KilnRanking *self)
{
  return self->n_winners > 0 ? get (self, 0) : NULL;
}

gboolean
kiln_ranking_is_complete (const KilnRanking *self)
{
  return self->n_wanted > 0 && self->variants->len == self->n_wanted &&
         (self->is_final || self->n_winners == 0);
}

GPtrArray *
kiln_ranking_choose_finalists (const KilnRanking *self)
{
  const KilnVariant *best = kiln_ranking_get_best (self);
  GPtrArray *finalists = g_ptr_array_new ();

  if (best == NULL)
    return finalists;

  for (guint i = 1; i < self->n_ok; i++)
    if (get (self, i)->seconds <= best->seconds * FINAL_REACH + QUICK_REACH)
      g_ptr_array_add (finalists, get (self, i));
  g_ptr_array_sort (finalists, compare_variants);
  g_ptr_array_insert (finalists, 0, (gpointer) best);
  g_ptr_array_set_size (finalists, (int) MIN (finalists->len, KILN_MAX_FINALISTS));

  if (self->untuned != NULL && self->untuned->verdict == KILN_VARIANT_OK &&
      self->untuned->seconds <= MAX (best->seconds * UNTUNED_REACH, QUICK_SECONDS))
    g_ptr_array_add (finalists, self->untuned);
  return finalists;
}

double
kiln_ranking_get_gain (const KilnRanking *self)
{
  const KilnVariant *best = kiln_ranking_get_best (self), *untuned = self->untuned;

  if (best == NULL || untuned == NULL || untuned->verdict != KILN_VARIANT_OK)
    return 0;
  if (self->is_final && took_part (untuned, best->final) &&
      !kiln_times_are_longer (untuned->times, best->times) &&
      !kiln_times_are_longer (best->times, untuned->times))
    return 1;
  return untuned->seconds / best->seconds;
}

static gboolean
has_figure (const KilnRanking *self, glong offset)
{
  for (guint i = 0; i < self->variants->len; i++)
    if (G_STRUCT_MEMBER (gint64, get (self, i), offset) >= 0)
      return TRUE;
  return FALSE;
}

gboolean
kiln_ranking_has_registers (const KilnRanking *self)
{
  return has_figure (self, G_STRUCT_OFFSET (KilnVariant, registers));
}

gboolean
kiln_ranking_has_spills (const KilnRanking *self)
{
  return has_figure (self, G_STRUCT_OFFSET (KilnVariant, spills));
}

int *
kiln_ranking_map (const KilnRanking *self, guint across, guint down)
{
  const KilnMacroSpace *space = self->space;
  gsize width = space->axes[across].n_values;
  gsize count = width * (down != across ? space->axes[down].n_values : 1);
  int *cells = g_new (int, count);

  for (gsize i = 0; i < count; i++)
    cells[i] = -1;
  for (guint i = self->variants->len; i-- > 0;)
    {
      guint64 point = get (self, i)->point;
      gsize row = down != across ? kiln_macro_space_get_place (space, point, down) : 0;

      cells[row * width + kiln_macro_space_get_place (space, point, across)] = (int) i;
    }
  return cells;
}
