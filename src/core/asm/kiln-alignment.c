/* This is Myers's search for the shortest edit. It gives up after so many edits, keeps the path
 * that has got furthest, and starts again from its end. */

#include "core/asm/kiln-alignment.h"

#define MAX_EDITS 256
#define UNREACHED (-1)

typedef struct
{
  const guint *a;
  const guint *b;
  int n_a;
  int n_b;

  /* For each number of edits, and each diagonal x − y, this has the furthest x that they reach. */
  int reach[MAX_EDITS + 1][2 * MAX_EDITS + 1];
} Search;

static int
get_reach (const Search *self, int n_edits, int diagonal)
{
  return ABS (diagonal) <= n_edits ? self->reach[n_edits][diagonal + MAX_EDITS] : UNREACHED;
}

/* Returns the x at which the last of @n_edits lands on @diagonal, and sets where it came @from. */
static int
find_landing (const Search *self, int n_edits, int diagonal, int *from)
{
  int down = n_edits > 0 ? get_reach (self, n_edits - 1, diagonal + 1) : 0;
  int right = n_edits > 0 ? get_reach (self, n_edits - 1, diagonal - 1) : UNREACHED;

  if (down - diagonal > self->n_b)
    down = UNREACHED;
  right = right == UNREACHED || right == self->n_a ? UNREACHED : right + 1;
  *from = down >= right ? diagonal + 1 : diagonal - 1;
  return MAX (down, right);
}

/* Returns the number of edits on the best path, and sets its last diagonal. */
static int
search (Search *self, int *best)
{
  for (int n_edits = 0;; n_edits++)
    {
      int furthest = UNREACHED;

      for (int diagonal = -n_edits; diagonal <= n_edits; diagonal += 2)
        {
          int from, x = find_landing (self, n_edits, diagonal, &from);

          while (x != UNREACHED && x < self->n_a && x - diagonal < self->n_b &&
                 self->a[x] == self->b[x - diagonal])
            x++;
          self->reach[n_edits][diagonal + MAX_EDITS] = x;
          if (x != UNREACHED && 2 * x - diagonal > furthest)
            {
              furthest = 2 * x - diagonal;
              *best = diagonal;
            }
        }
      if (furthest == self->n_a + self->n_b || n_edits == MAX_EDITS)
        return n_edits;
    }
}

/* Appends the pairings along a path, whose indices count from @origin. */
static void
follow (const Search *self, int n_edits, int diagonal, KilnPairing origin, GArray *pairings)
{
  int from, x = find_landing (self, n_edits, diagonal, &from);

  if (n_edits > 0)
    follow (self, n_edits - 1, from, origin, pairings);
  for (; x < get_reach (self, n_edits, diagonal); x++)
    g_array_append_vals (pairings, &(KilnPairing){ origin.first + x, origin.second + x - diagonal },
                         1);
}

GArray *
kiln_align (const GArray *first, const GArray *second)
{
  GArray *pairings = g_array_new (FALSE, FALSE, sizeof (KilnPairing));
  g_autofree Search *self = g_new (Search, 1);
  KilnPairing origin = { 0, 0 };

  while (origin.first < first->len && origin.second < second->len)
    {
      int diagonal = 0, n_edits;

      self->a = &g_array_index (first, guint, origin.first);
      self->b = &g_array_index (second, guint, origin.second);
      self->n_a = (int) (first->len - origin.first);
      self->n_b = (int) (second->len - origin.second);

      n_edits = search (self, &diagonal);
      follow (self, n_edits, diagonal, origin, pairings);
      origin.first += get_reach (self, n_edits, diagonal);
      origin.second += get_reach (self, n_edits, diagonal) - diagonal;
    }
  return pairings;
}
