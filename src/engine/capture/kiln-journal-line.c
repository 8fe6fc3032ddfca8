#include "engine/capture/kiln-journal-line.h"

#include <string.h>

#include "protocol/kiln-journal-format.h"

void
kiln_journal_line_split (KilnJournalLine *self, char *text)
{
  self->word = strsep (&text, " ");
  for (self->n_fields = 0; text != NULL && self->n_fields < KILN_MAX_JOURNAL_FIELDS;)
    {
      char *field = strsep (&text, " ");

      self->keys[self->n_fields] = strsep (&field, "=");
      self->values[self->n_fields] = field;
      self->n_fields += field != NULL;
    }
}

static const char *
find (const KilnJournalLine *self, const char *key)
{
  for (guint i = 0; i < self->n_fields; i++)
    if (g_str_equal (self->keys[i], key))
      return self->values[i];
  return "";
}

gboolean
kiln_journal_line_is (const KilnJournalLine *self, const char *key, const char *value)
{
  return g_str_equal (find (self, key), value);
}

static gint64
read_number (const char *text, gint64 least, gint64 most)
{
  gint64 number;

  return g_ascii_string_to_signed (text, 10, least, most, &number, NULL) ? number : 0;
}

guint64
kiln_journal_line_get_size (const KilnJournalLine *self, const char *key)
{
  return read_number (find (self, key), 0, G_MAXINT64);
}

int
kiln_journal_line_get_int (const KilnJournalLine *self, const char *key)
{
  return (int) read_number (find (self, key), G_MININT, G_MAXINT);
}

guint
kiln_journal_line_get_number (const KilnJournalLine *self, const char *key)
{
  return read_number (find (self, key), 0, G_MAXINT);
}

const char *
kiln_journal_line_get_text (const KilnJournalLine *self, const char *key)
{
  g_autofree char *text = g_uri_unescape_string (find (self, key), NULL);

  return text != NULL && *text != '\0' ? g_string_chunk_insert_const (self->strings, text) : NULL;
}

const char *
kiln_journal_line_get_path (const KilnJournalLine *self, const char *key)
{
  const char *path = kiln_journal_line_get_text (self, key);

  return path != NULL && g_path_is_absolute (path) ? path : NULL;
}

static const char *
get_made_of (const KilnJournalLine *self, const char *key, const char *characters)
{
  const char *text = kiln_journal_line_get_text (self, key);

  return text != NULL && text[strspn (text, characters)] == '\0' ? text : NULL;
}

const char *
kiln_journal_line_get_identifier (const KilnJournalLine *self, const char *key)
{
  const char *text = kiln_journal_line_get_text (self, key);

  if (text == NULL || g_ascii_isdigit (*text) || !g_utf8_validate (text, -1, NULL))
    return NULL;
  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    if (!g_unichar_isalnum (g_utf8_get_char (p)) && *p != '_' && *p != '$')
      return NULL;
  return text;
}

const char *
kiln_journal_line_get_hex (const KilnJournalLine *self, const char *key)
{
  const char *text = get_made_of (self, key, G_CSET_DIGITS "abcdef");

  return text != NULL && strlen (text) % 2 == 0 ? text : NULL;
}

const char *
kiln_journal_line_get_blob (const KilnJournalLine *self, const char *key)
{
  const char *text = kiln_journal_line_get_hex (self, key);

  return text != NULL && strlen (text) == KILN_BLOB_NAME_LENGTH ? text : NULL;
}

const char *
kiln_journal_line_get_list (const KilnJournalLine *self, const char *key)
{
  return get_made_of (self, key, G_CSET_DIGITS ",");
}

GArray *
kiln_journal_line_dup_sizes (const KilnJournalLine *self, const char *key)
{
  const char *list = kiln_journal_line_get_list (self, key);
  g_auto (GStrv) items = g_strsplit (list != NULL ? list : "", ",", -1);
  GArray *sizes = g_array_new (FALSE, FALSE, sizeof (guint64));

  for (char **item = items; *item != NULL; item++)
    {
      guint64 size = read_number (*item, 0, G_MAXINT64);

      g_array_append_val (sizes, size);
    }
  return sizes;
}
