#include "core/tune/kiln-times.h"

#include <math.h>

/* A normal variable lies so many standard deviations above its mean in 1% of all cases. */
#define CRITICAL_SCORE 2.33

GArray *
kiln_times_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (double));
}

static double
get (const GArray *self, guint index)
{
  return g_array_index (self, double, index);
}

static int
compare_seconds (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static GArray *
dup_sorted (const GArray *self)
{
  GArray *sorted = g_array_copy ((GArray *) self);

  g_array_sort (sorted, compare_seconds);
  return sorted;
}

double
kiln_times_get_median (const GArray *self)
{
  g_autoptr (GArray) sorted = dup_sorted (self);

  return (get (sorted, (self->len - 1) / 2) + get (sorted, self->len / 2)) / 2;
}

double
kiln_times_get_spread (const GArray *self)
{
  g_autoptr (GArray) sorted = dup_sorted (self);
  double width = get (sorted, self->len - 1 - self->len / 4) - get (sorted, self->len / 4);

  return width > 0 ? width / kiln_times_get_median (self) : 0;
}

gboolean
kiln_times_are_longer (const GArray *self, const GArray *other)
{
  double n_pairs = (double) self->len * other->len, n_longer = 0;

  for (guint i = 0; i < self->len; i++)
    for (guint j = 0; j < other->len; j++)
      n_longer += get (self, i) > get (other, j) ? 1 : get (self, i) == get (other, j) ? 0.5 : 0;

  return kiln_times_get_median (self) > kiln_times_get_median (other) * (1 + KILN_TIE_MARGIN) &&
         n_longer - n_pairs / 2 >
             CRITICAL_SCORE * sqrt (n_pairs * (self->len + other->len + 1) / 12);
}
