#include "core/cook/kiln-cook-writer.h"

#include <string.h>

#include "core/kiln-memory.h"
#include "core/source/kiln-text.h"

struct _KilnCookWriter
{
  KilnLineMap *map;
  GPtrArray *texts; /* @texts has one for each span. */
  GStringChunk *generated;
  gsize length;

  GString *assumptions;
  GString *definitions;
  GHashTable *said;
};

KilnCookWriter *
kiln_cook_writer_new (void)
{
  KilnCookWriter *self = g_new0 (KilnCookWriter, 1);

  self->map = kiln_line_map_new ();
  self->texts = g_ptr_array_new ();
  self->generated = g_string_chunk_new (4096);
  self->assumptions = g_string_new (NULL);
  self->definitions = g_string_new (NULL);
  self->said = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
kiln_cook_writer_free (KilnCookWriter *self)
{
  g_clear_pointer (&self->map, kiln_line_map_free);
  g_ptr_array_unref (self->texts);
  g_string_chunk_free (self->generated);
  g_string_free (self->assumptions, TRUE);
  g_string_free (self->definitions, TRUE);
  g_hash_table_unref (self->said);
  g_free (self);
}

KilnLineMap *
kiln_cook_writer_get_map (KilnCookWriter *self)
{
  return self->map;
}

gsize
kiln_cook_writer_get_length (KilnCookWriter *self)
{
  return self->length + self->assumptions->len + self->definitions->len;
}

void
kiln_cook_writer_add (KilnCookWriter *self, const KilnSpan *span, const char *text)
{
  if (span->kind != KILN_SPAN_COPIED)
    text = g_string_chunk_insert_len (self->generated, text, span->length);
  g_ptr_array_add (self->texts, (gpointer) text);
  kiln_line_map_add_span (self->map, span);
  self->length += span->length;
}

static gboolean
is_new (KilnCookWriter *self, const char *text)
{
  return !g_hash_table_contains (self->said, text) &&
         g_hash_table_add (self->said, g_strdup (text));
}

void
kiln_cook_writer_assume (KilnCookWriter *self, const char *assumption)
{
  if (self->assumptions->len == 0)
    g_string_append (self->assumptions, "// Kiln cooked this source on these assumptions:\n");

  /* The full stop keeps a final backslash from continuing the comment. */
  if (is_new (self, assumption))
    g_string_append_printf (self->assumptions, "//   - %s.\n", assumption);
}

void
kiln_cook_writer_define (KilnCookWriter *self, const char *definition)
{
  if (is_new (self, definition))
    g_string_append_printf (self->definitions, "#define %s\n", definition);
}

void
kiln_cook_writer_prepend (KilnCookWriter *self, const char *directive)
{
  if (is_new (self, directive))
    g_string_append_printf (self->definitions, "%s\n", directive);
}

GBytes *
kiln_cook_writer_finish (KilnCookWriter *self, KilnLineMap **map)
{
  gsize length = kiln_cook_writer_get_length (self);
  char *text = kiln_malloc_to_fill (length + 1);
  char *end = g_stpcpy (g_stpcpy (text, self->assumptions->str), self->definitions->str);
  guint n_spans;
  const KilnSpan *spans = kiln_line_map_get_spans (self->map, &n_spans);

  kiln_line_map_shift (self->map, kiln_text_count_lines (text, end - text));
  for (guint i = 0; i < n_spans; i++)
    end = mempcpy (end, g_ptr_array_index (self->texts, i), spans[i].length);
  *end = '\0';

  *map = g_steal_pointer (&self->map);
  return g_bytes_new_take (text, length);
}
