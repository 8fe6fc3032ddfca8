#include "core/reduce/kiln-cuts.h"

#include <string.h>

typedef struct
{
  guint start, end; /* These count bytes. */
  const char *text;
} Change;

struct _KilnCuts
{
  const KilnListing *listing;
  GArray *changes;
  GArray *starts; /* @starts has the first change of each cut. */
  GStringChunk *strings;
};

KilnCuts *
kiln_cuts_new (const KilnListing *listing)
{
  KilnCuts *self = g_new (KilnCuts, 1);

  *self = (KilnCuts){ listing, g_array_new (FALSE, FALSE, sizeof (Change)),
                      g_array_new (FALSE, FALSE, sizeof (guint)), g_string_chunk_new (256) };
  return self;
}

void
kiln_cuts_free (KilnCuts *self)
{
  g_array_unref (self->changes);
  g_array_unref (self->starts);
  g_string_chunk_free (self->strings);
  g_free (self);
}

void
kiln_cuts_begin (KilnCuts *self)
{
  g_array_append_val (self->starts, self->changes->len);
}

void
kiln_cuts_abandon (KilnCuts *self)
{
  g_array_set_size (self->changes, g_array_index (self->starts, guint, self->starts->len - 1));
  g_array_set_size (self->starts, self->starts->len - 1);
}

static void
add_change (KilnCuts *self, guint start, guint end, const char *text)
{
  Change change = { start, end, g_string_chunk_insert_const (self->strings, text) };

  g_array_append_val (self->changes, change);
}

void
kiln_cuts_replace (KilnCuts *self, guint first, guint last, const char *text)
{
  if (first <= last)
    add_change (self, self->listing->at[first].start, self->listing->at[last].end, text);
}

void
kiln_cuts_replace_gap (KilnCuts *self, guint index, const char *text)
{
  add_change (self, self->listing->at[index - 1].end, self->listing->at[index].start, text);
}

void
kiln_cuts_remove (KilnCuts *self, guint first, guint last)
{
  kiln_cuts_replace (self, first, last, "");
}

void
kiln_cuts_add_removal (KilnCuts *self, guint first, guint last)
{
  kiln_cuts_begin (self);
  kiln_cuts_remove (self, first, last);
}

void
kiln_cuts_add_hoist (KilnCuts *self, guint first, guint last, guint from, guint to)
{
  kiln_cuts_add_removal (self, first, from - 1);
  kiln_cuts_remove (self, to + 1, last);
}

guint
kiln_cuts_get_length (const KilnCuts *self)
{
  return self->starts->len;
}

static guint
find_start (const KilnCuts *self, guint cut)
{
  return cut < self->starts->len ? g_array_index (self->starts, guint, cut) : self->changes->len;
}

static int
compare_changes (gconstpointer a, gconstpointer b)
{
  const Change *first = a, *second = b;

  if (first->start != second->start)
    return first->start < second->start ? -1 : 1;
  return (first->end < second->end) - (first->end > second->end);
}

static gboolean
would_merge (char a, char b)
{
  static const char signs[] = "+-*/%&|^<>=!#.:?";

  return (kiln_lexer_is_word_char (a) && kiln_lexer_is_word_char (b)) ||
         (strchr (signs, a) != NULL && strchr (signs, b) != NULL);
}

static void
append_apart (GString *text, const char *more, gsize length)
{
  if (text->len > 0 && length > 0 && would_merge (text->str[text->len - 1], *more))
    g_string_append_c (text, ' ');
  g_string_append_len (text, more, length);
}

char *
kiln_cuts_apply (const KilnCuts *self, guint first, guint count)
{
  const char *source = self->listing->text;
  g_autoptr (GArray) changes = g_array_new (FALSE, FALSE, sizeof (Change));
  GString *text = g_string_new (NULL);
  guint done = 0;

  for (guint i = find_start (self, first); i < find_start (self, first + count); i++)
    g_array_append_val (changes, g_array_index (self->changes, Change, i));
  g_array_sort (changes, compare_changes);

  for (guint i = 0; i < changes->len; i++)
    {
      const Change *change = &g_array_index (changes, Change, i);

      if (change->start < done)
        continue;
      append_apart (text, source + done, change->start - done);
      append_apart (text, change->text, strlen (change->text));
      done = change->end;
    }
  append_apart (text, source + done, strlen (source + done));
  return g_string_free (text, FALSE);
}
