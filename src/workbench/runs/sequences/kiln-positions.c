#include "config.h"

#include "workbench/runs/sequences/kiln-positions.h"

#include <glib/gi18n.h>

KilnItinerary
kiln_run_get_itinerary (const KilnRun *run)
{
  KilnItinerary itinerary = { .n_rounds = run->n_rounds };

  for (guint i = 0; i < run->steps->len; i++)
    if (((const KilnRunStep *) run->steps->pdata[i])->is_looped)
      itinerary.n_looped++;
    else if (itinerary.n_looped == 0)
      itinerary.n_before++;
    else
      itinerary.n_after++;
  return itinerary;
}

guint64
kiln_itinerary_locate_round (KilnItinerary self, guint rounds)
{
  return self.n_before + (guint64) self.n_looped * MIN (rounds, self.n_rounds);
}

static guint64
get_loop_end (KilnItinerary self)
{
  return kiln_itinerary_locate_round (self, self.n_rounds);
}

guint64
kiln_itinerary_get_end (KilnItinerary self)
{
  return get_loop_end (self) + self.n_after;
}

static gboolean
is_in_loop (KilnItinerary self, guint64 position)
{
  return position > self.n_before && position <= get_loop_end (self);
}

guint
kiln_itinerary_count_rounds (KilnItinerary self, guint64 position)
{
  if (is_in_loop (self, position))
    return (position - self.n_before) / self.n_looped;
  return position <= self.n_before ? 0 : self.n_rounds;
}

guint
kiln_itinerary_get_step (KilnItinerary self, guint64 position)
{
  if (is_in_loop (self, position))
    return self.n_before + (position - self.n_before - 1) % self.n_looped;
  return position <= self.n_before
             ? position - 1
             : self.n_before + self.n_looped + (position - get_loop_end (self) - 1);
}

guint64
kiln_itinerary_locate_step (KilnItinerary self, guint index, guint64 near)
{
  if (index < self.n_before)
    return index + 1;
  if (index >= self.n_before + self.n_looped)
    return get_loop_end (self) + (index - self.n_before - self.n_looped) + 1;
  if (self.n_rounds == 0)
    return self.n_before;

  near = CLAMP (near, (guint64) self.n_before + 1, get_loop_end (self));
  return near - kiln_itinerary_get_step (self, near) + index;
}

static gboolean
ends_round (KilnItinerary self, guint64 position)
{
  return is_in_loop (self, position) && (position - self.n_before) % self.n_looped == 0;
}

static guint
get_step_number (const KilnRun *run, guint64 position)
{
  const KilnRunStep *step =
      run->steps->pdata[kiln_itinerary_get_step (kiln_run_get_itinerary (run), position)];

  return step->setup->number;
}

KilnMoment
kiln_run_get_moment (const KilnRun *run, guint64 position)
{
  KilnItinerary itinerary = kiln_run_get_itinerary (run);

  return (KilnMoment){ kiln_itinerary_count_rounds (itinerary, position),
                       ends_round (itinerary, position) ? 0 : get_step_number (run, position) };
}

char *
kiln_run_describe_position (const KilnRun *run, guint64 position)
{
  KilnItinerary itinerary = kiln_run_get_itinerary (run);
  guint rounds = kiln_itinerary_count_rounds (itinerary, position);

  if (position == 0)
    return g_strdup (_ ("At the start"));
  if (itinerary.n_rounds <= 1 || !is_in_loop (itinerary, position))
    return g_strdup_printf (_ ("After step %u"), get_step_number (run, position));
  if (ends_round (itinerary, position))
    return g_strdup_printf (_ ("After %u of %u rounds"), rounds, itinerary.n_rounds);
  return g_strdup_printf (_ ("Round %u, after step %u"), rounds, get_step_number (run, position));
}
