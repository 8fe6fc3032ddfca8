#include "core/reduce/kiln-slice.h"

#include "core/reduce/kiln-cuts.h"

struct _KilnSlice
{
  const KilnListing *listing;
  guint8 *has; /* @has is indexed by the head of a part. */
  gboolean takes_bodies;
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

/* A conditional, or a declaration for the whole file, matters only if something uses it. */
static gboolean
is_only_for_use (const KilnListing *listing, guint head)
{
  for (guint i = head; i != 0; i = listing->at[i].next_in_part)
    if (listing->at[i].declares && listing->at[i].scope == 0)
      return TRUE;
  return kiln_lexeme_starts_directive (&listing->at[head], "if ifdef ifndef");
}

static void
require_body (KilnSlice *self, GArray *pending, guint head)
{
  const KilnLexeme *at = self->listing->at;

  if (at[head].parent == 0 && !at[head].in_directive)
    for (guint i = head; i <= at[head].last; i++)
      if (at[i].part == i && !is_only_for_use (self->listing, i))
        require (self, pending, i);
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
        if (self->takes_bodies && at[i].part == i)
          require_body (self, pending, i);
        require (self, pending, at[i].parent);
        require (self, pending, at[i].conditional);
        if (!at[i].declares)
          for (guint name = kiln_listing_look_up (self->listing, i); name != 0;
               name = at[name].redeclares)
            require (self, pending, at[name].part);
      }
}

static gboolean
says_kernel (const KilnListing *listing, guint head)
{
  for (guint i = head; i != 0; i = listing->at[i].next_in_part)
    if (kiln_lexeme_is (&listing->at[i], "kernel __kernel"))
      return TRUE;
  return FALSE;
}

/* A kernel may get its keyword from a macro that comes first. */
static gboolean
is_kernel (const KilnListing *listing, guint head)
{
  const KilnLexeme *at = listing->at;

  for (guint name = kiln_listing_look_up (listing, head); name != 0; name = at[name].redeclares)
    if (says_kernel (listing, at[name].part))
      return TRUE;
  return says_kernel (listing, head);
}

KilnSlice *
kiln_slice_new_used (const KilnListing *listing, KilnRoots roots)
{
  KilnSlice *self = kiln_slice_new (listing);

  self->takes_bodies = TRUE;
  for (guint i = 1; i <= listing->length; i++)
    if (listing->at[i].part == i && listing->at[i].parent == 0 &&
        (!is_only_for_use (listing, i) ||
         (kiln_listing_find_function (listing, i) != 0 &&
          (roots == KILN_ROOTS_FUNCTIONS || is_kernel (listing, i)))))
      kiln_slice_add (self, i);
  return self;
}

gboolean
kiln_slice_has (const KilnSlice *self, guint head)
{
  return self->has[head];
}

static void
mend_return (const KilnSlice *self, KilnCuts *cuts, guint head)
{
  const KilnListing *listing = self->listing;
  const KilnLexeme *at = listing->at;
  guint name = kiln_listing_find_function (listing, head);
  guint last = name != 0 ? kiln_listing_find_last_result (listing, head) : 0;
  g_autofree char *ending = NULL;

  if (last == 0 || (self->has[last] && at[last].part == last && at[last].parent == head))
    return;

  /* A type that the program names may be a struct. */
  ending = kiln_listing_look_up (listing, name - 1) != 0
               ? g_strdup_printf ("return (%s%s){0}; }",
                                  kiln_lexeme_is (&at[name - 2], "struct") ? "struct " : "",
                                  at[name - 1].text)
               : g_strdup ("return 0; }");
  kiln_cuts_replace (cuts, at[head].last, at[head].last, ending);
}

char *
kiln_slice_dup_text (const KilnSlice *self, gboolean keeps_returns)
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
        if (keeps_returns && listing->at[i].part == i)
          mend_return (self, cuts, i);
      }
  kiln_cuts_remove (cuts, first, listing->length);
  return kiln_cuts_apply (cuts, 0, 1);
}
