#include "core/tune/kiln-search.h"

/* So many points are tried at random before any neighbour, and then one in so many still is. */
#define N_EXPLORED 16
#define EXPLORING_PERIOD 4

#define N_LEADERS 4
#define N_SHUFFLES 4
#define MAX_TESTS_AT_ONCE 10000

typedef struct
{
  guint64 point;
  double seconds;
} Leader;

struct _KilnSearch
{
  KilnMacroSpace *space;
  GRand *random;
  GHashTable *seen;
  GArray *leaders; /* These Leaders are the fastest points so far, in order. */
  guint n_timed;
  guint n_found;

  /* The numbers of so many bits are shuffled, so that no list of the points is needed. */
  guint n_bits;
  guint64 keys[N_SHUFFLES];
  guint64 n_drawn;
};

KilnSearch *
kiln_search_new (KilnMacroSpace *space, guint32 seed)
{
  KilnSearch *self = g_new0 (KilnSearch, 1);

  self->space = kiln_macro_space_ref (space);
  self->random = g_rand_new_with_seed (seed);
  self->seen = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  self->leaders = g_array_new (FALSE, FALSE, sizeof (Leader));
  while (((guint64) 1 << self->n_bits) < space->size)
    self->n_bits++;
  for (guint i = 0; i < N_SHUFFLES; i++)
    {
      self->keys[i] = (guint64) g_rand_int (self->random) << 32;
      self->keys[i] |= g_rand_int (self->random);
    }
  return self;
}

void
kiln_search_free (KilnSearch *self)
{
  kiln_macro_space_unref (self->space);
  g_rand_free (self->random);
  g_hash_table_unref (self->seen);
  g_array_unref (self->leaders);
  g_free (self);
}

/* Each step can be undone, so no two numbers give the same result. */
static guint64
shuffle (const KilnSearch *self, guint64 number)
{
  guint64 mask = ((guint64) 1 << self->n_bits) - 1;

  for (guint i = 0; i < N_SHUFFLES; i++)
    {
      number = (number * (self->keys[i] | 1) + (self->keys[i] >> 7)) & mask;
      number ^= number >> (self->n_bits / 2 + 1);
    }
  return number;
}

static void
mark_seen (KilnSearch *self, guint64 point)
{
  g_hash_table_add (self->seen, g_memdup2 (&point, sizeof point));
}

static gboolean
is_new_and_wanted (KilnSearch *self, guint64 point, GError **error)
{
  gboolean is_wanted;

  return !g_hash_table_contains (self->seen, &point) &&
         kiln_macro_space_test (self->space, point, &is_wanted, error) && is_wanted;
}

static gboolean
find_neighbour (KilnSearch *self, guint64 centre, guint64 *point, GError **error)
{
  const KilnMacroSpace *space = self->space;
  guint first_axis = g_rand_int_range (self->random, 0, (int) space->n_axes);

  for (guint i = 0; i < space->n_axes; i++)
    {
      guint axis = (first_axis + i) % space->n_axes, n_values = space->axes[axis].n_values;
      guint first_place = g_rand_int_range (self->random, 0, (int) n_values);

      for (guint j = 0; j < n_values && *error == NULL; j++)
        {
          *point = kiln_macro_space_move (space, centre, axis, (first_place + j) % n_values);
          if (is_new_and_wanted (self, *point, error))
            return TRUE;
        }
    }
  return FALSE;
}

static KilnSearchStep
find (KilnSearch *self, guint64 *point, GError **error)
{
  if (self->n_timed >= N_EXPLORED && self->n_found % EXPLORING_PERIOD != 0)
    for (guint i = 0; i < self->leaders->len; i++)
      if (find_neighbour (self, g_array_index (self->leaders, Leader, i).point, point, error))
        return KILN_SEARCH_FOUND;

  for (guint i = 0; i < MAX_TESTS_AT_ONCE; i++)
    {
      if (*error != NULL || self->n_drawn >> self->n_bits != 0)
        return KILN_SEARCH_ENDED;
      *point = shuffle (self, self->n_drawn++);
      if (*point < self->space->size && is_new_and_wanted (self, *point, error))
        return KILN_SEARCH_FOUND;
    }
  return *error != NULL ? KILN_SEARCH_ENDED : KILN_SEARCH_GOES_ON;
}

KilnSearchStep
kiln_search_next (KilnSearch *self, guint64 *point, GError **error)
{
  GError *cause = NULL;
  KilnSearchStep step = find (self, point, &cause);

  if (cause != NULL)
    g_propagate_error (error, cause);
  if (step == KILN_SEARCH_FOUND)
    {
      mark_seen (self, *point);
      self->n_found++;
    }
  return step;
}

void
kiln_search_hear (KilnSearch *self, guint64 point, double seconds)
{
  const Leader leader = { point, seconds };
  guint rank = 0;

  mark_seen (self, point);
  if (seconds <= 0)
    return;

  self->n_timed++;
  while (rank < self->leaders->len &&
         g_array_index (self->leaders, Leader, rank).seconds <= seconds)
    rank++;
  g_array_insert_val (self->leaders, rank, leader);
  g_array_set_size (self->leaders, MIN (self->leaders->len, N_LEADERS));
}
