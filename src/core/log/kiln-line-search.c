#include "core/log/kiln-line-search.h"

#include <string.h>

#include "core/log/kiln-quote.h"

/* Each quote that was cut costs a search in every line, and a short one proves nothing. */
#define MAX_CUT_QUOTES 64
#define MIN_CUT_QUOTE_LENGTH 12

/* Each table maps what is wanted to its KilnLineHits. */
struct _KilnLineSearch
{
  GHashTable *whole_lines;
  GHashTable *uncommented_lines;
  GHashTable *parts;
  GHashTable *words;
  GHashTable *words_at_columns;
  GString *key;
};

void
kiln_line_hits_add (KilnLineHits *self, const KilnCodeLine *line)
{
  if (line == self->last)
    return;
  if (self->count < KILN_MAX_CANDIDATES)
    self->lines[self->count] = line;
  self->count++;
  self->last = line;
}

static GHashTable *
table_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

KilnLineSearch *
kiln_line_search_new (void)
{
  KilnLineSearch *self = g_new (KilnLineSearch, 1);

  *self = (KilnLineSearch){ table_new (), table_new (), table_new (),
                            table_new (), table_new (), g_string_new (NULL) };
  return self;
}

void
kiln_line_search_free (KilnLineSearch *self)
{
  g_hash_table_unref (self->whole_lines);
  g_hash_table_unref (self->uncommented_lines);
  g_hash_table_unref (self->parts);
  g_hash_table_unref (self->words);
  g_hash_table_unref (self->words_at_columns);
  g_string_free (self->key, TRUE);
  g_free (self);
}

static void
want (GHashTable *table, const char *key)
{
  g_hash_table_replace (table, g_strdup (key), g_new0 (KilnLineHits, 1));
}

static const KilnLineHits *
get (GHashTable *table, const char *key)
{
  static const KilnLineHits none;
  const KilnLineHits *hits = g_hash_table_lookup (table, key);

  return hits != NULL ? hits : &none;
}

static gboolean
note (GHashTable *table, const char *key, const KilnCodeLine *line)
{
  KilnLineHits *hits = g_hash_table_lookup (table, key);

  if (hits != NULL)
    kiln_line_hits_add (hits, line);
  return hits != NULL;
}

void
kiln_line_search_want_quote (KilnLineSearch *self, const char *quote)
{
  gboolean is_cut;
  g_autofree char *gist = kiln_quote_dup_gist (quote, &is_cut);

  if (!is_cut)
    {
      want (self->whole_lines, gist);
      want (self->uncommented_lines, gist);
    }
  else if (strlen (gist) >= MIN_CUT_QUOTE_LENGTH &&
           g_hash_table_size (self->parts) < MAX_CUT_QUOTES)
    {
      want (self->parts, gist);
    }
}

void
kiln_line_search_want_word (KilnLineSearch *self, const char *word, guint column)
{
  want (self->words, word);
  g_string_printf (self->key, "%s %u", word, column);
  want (self->words_at_columns, self->key->str);
}

static void
scan_words (KilnLineSearch *self, const KilnCodeLine *line)
{
  for (guint start = 0, end; start < line->length; start = end + 1)
    {
      for (end = start; end < line->length && kiln_lexer_is_word_char (line->code[end]);)
        end++;
      if (end == start)
        continue;

      g_string_append_len (g_string_truncate (self->key, 0), line->code + start, end - start);
      if (!note (self->words, self->key->str, line))
        continue;
      g_string_append_printf (self->key, " %u", start + 1);
      note (self->words_at_columns, self->key->str, line);
    }
}

static void
scan_line (KilnLineSearch *self, const KilnCodeLine *line)
{
  GHashTableIter iter;
  gpointer part, hits;

  kiln_gist_set (self->key, line->code, line->length);
  if (self->key->len == 0)
    return;
  note (self->uncommented_lines, self->key->str, line);

  if (memcmp (line->text, line->code, line->length) != 0)
    kiln_gist_set (self->key, line->text, line->length);
  note (self->whole_lines, self->key->str, line);
  for (g_hash_table_iter_init (&iter, self->parts); g_hash_table_iter_next (&iter, &part, &hits);)
    if (strstr (self->key->str, part) != NULL)
      kiln_line_hits_add (hits, line);

  if (g_hash_table_size (self->words) > 0)
    scan_words (self, line);
}

void
kiln_line_search_scan (KilnLineSearch *self, const KilnCodeText *text)
{
  for (guint i = 0; i < text->lines->len; i++)
    scan_line (self, &g_array_index (text->lines, KilnCodeLine, i));
}

const KilnLineHits *
kiln_line_search_get_quote (KilnLineSearch *self, const char *quote)
{
  gboolean is_cut;
  g_autofree char *gist = kiln_quote_dup_gist (quote, &is_cut);
  const KilnLineHits *whole = get (is_cut ? self->parts : self->whole_lines, gist);
  const KilnLineHits *uncommented = get (self->uncommented_lines, gist);

  if (is_cut || uncommented->count == 0)
    return whole;

  /* A host program that strips the margins of its source strips the comments too. */
  return whole->count == 0 ||
                 (!g_ascii_isspace (*quote) && g_ascii_isspace (*whole->lines[0]->text))
             ? uncommented
             : whole;
}

const KilnLineHits *
kiln_line_search_get_word (KilnLineSearch *self, const char *word, guint column)
{
  if (column == 0)
    return get (self->words, word);
  g_string_printf (self->key, "%s %u", word, column);
  return get (self->words_at_columns, self->key->str);
}
