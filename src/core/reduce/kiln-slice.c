#include "kiln-slice.h"

#include "kiln-cuts.h"

struct _KilnSlice
{
  const KilnListing *listing;
  guint8 *has; /* by head */
};

KilnSlice *
kiln_slice_new (const KilnListing *listing)
{
  KilnSlice *self = g_new (KilnSlice, 1);

  *self = (KilnSlice){ listing, g_malloc0 (listing->length + 1) };
  return self;
}

KilnSlice *
kiln_slice_copy (const KilnSlice *self)
{
  KilnSlice *copy = g_new (KilnSlice, 1);

  *copy = (KilnSlice){ self->listing, g_memdup2 (self->has, self->listing->length + 1) };
  return copy;
}

void
kiln_slice_free (KilnSlice *self)
{
  g_free (self->has);
  g_free (self);
}

static void
require (KilnSlice *self, GArray *pending, guint head)
{
  if (head != 0 && !self->has[head])
    {
      self->has[head] = TRUE;
      g_array_append_val (pending, head);
    }
}

void
kiln_slice_add (KilnSlice *self, guint head)
{
  const KilnLexeme *at = self->listing->at;
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (guint));

  require (self, pending, head);
  for (guint n = 0; n < pending->len; n++)
    for (guint i = g_array_index (pending, guint, n); i != 0; i = at[i].next_in_part)
      {
        require (self, pending, at[i].parent);
        require (self, pending, at[i].conditional);
        if (!at[i].declares)
          for (guint name = kiln_listing_look_up (self->listing, i); name != 0;
               name = at[name].redeclares)
            require (self, pending, at[name].part);
      }
}

gboolean
kiln_slice_has (const KilnSlice *self, guint head)
{
  return self->has[head];
}

char *
kiln_slice_dup_text (const KilnSlice *self)
{
  const KilnListing *listing = self->listing;
  g_autoptr (KilnCuts) cuts = kiln_cuts_new (listing);
  guint first = 1;

  kiln_cuts_begin (cuts);
  for (guint i = 1; i <= listing->length; i++)
    if (self->has[listing->at[i].part])
      {
        kiln_cuts_remove (cuts, first, i - 1);
        first = i + 1;
      }
  kiln_cuts_remove (cuts, first, listing->length);
  return kiln_cuts_apply (cuts, 0, 1);
}
