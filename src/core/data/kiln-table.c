#include "config.h"

#include "core/data/kiln-table.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/data/kiln-scalar.h"

#define SEPARATORS ";\t|, "

void
kiln_table_clear (KilnTable *self)
{
  g_clear_pointer (&self->text, g_free);
  g_clear_pointer (&self->cells, g_array_unref);
  g_clear_pointer (&self->empty_quotes, g_array_unref);
}

gboolean
kiln_cell_blame (const KilnCell *self, GError **error)
{
  g_prefix_error (error, _ ("row %u, column %u: "), self->row, (guint) self->column);
  return FALSE;
}

gboolean
kiln_cell_refuse (const KilnCell *self, const char *reason, GError **error)
{
  g_set_error_literal (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SYNTAX, reason);
  return kiln_cell_blame (self, error);
}

gboolean
kiln_cell_starts_like_number (const char *text)
{
  return g_ascii_isdigit (text[strspn (text, "+-.,")]) || g_str_has_prefix (text, "−");
}

static gboolean
is_comment (const char *line)
{
  return g_str_has_prefix (line, "# ");
}

/* Returns the separator that the first line declares, by Excel's convention. */
static char
find_declared_separator (const char *text)
{
  text += *text == '"';
  if (g_ascii_strncasecmp (text, "sep=", 4) != 0 || text[4] == '\n' || g_ascii_isalnum (text[4]))
    return '\0';
  return (guchar) text[4] < 0x80 ? text[4] : '\0';
}

/* Only the numbers show the separator, since a title or a comment may hold any character. */
static char
find_separator (const char *text)
{
  const char *const candidates = SEPARATORS;
  gsize best = strlen (candidates) - 1;
  gboolean quoted = FALSE;
  const char *line = text;

  while (line != NULL && !kiln_cell_starts_like_number (line + strspn (line, "\n\"" SEPARATORS)))
    line = *line != '\0' ? strchr (line + 1, '\n') : NULL;

  for (const char *c = line != NULL ? line : text; *c != '\0'; c++)
    {
      const char *candidate = strchr (candidates, *c);
      gboolean is_padding = *c == '\t' && (strchr ("\n", c[1]) || (c > text && c[-1] == ','));

      if (is_comment (c) && !quoted)
        c += strcspn (c, "\n") - 1;
      else if (*c == '"')
        quoted = !quoted;
      else if (candidate != NULL && !quoted && !is_padding)
        best = MIN (best, (gsize) (candidate - candidates));
    }
  return candidates[best];
}

/* Unquotes and ends the cell at @cursor, and moves past it. Returns the character that ended it, or
 * a quote if a quote is never closed. */
static char
cut_cell (char **cursor, char separator)
{
  char *read = *cursor + strspn (*cursor, separator == ' ' ? " \t" : " ");
  char *write = *cursor;
  gboolean quoted = *read == '"';
  char end;

  for (read += quoted; *read != '\0'; read++)
    {
      if (!quoted && (*read == separator || *read == '\n'))
        break;
      if (quoted && *read == '"' && read[1] != '"')
        quoted = FALSE;
      else
        *write++ = *(read += quoted && *read == '"');
    }

  end = quoted ? '"' : *read;
  *cursor = read + (*read != '\0');
  *write = '\0';
  return end;
}

gboolean
kiln_table_split (KilnTable *self, const char *text, char separator, GError **error)
{
  char declared = find_declared_separator (text);
  KilnCell cell = { .row = 1, .column = 1 };

  if (separator == '\0')
    separator = declared != '\0' ? declared : find_separator (text);

  kiln_table_clear (self);
  *self = (KilnTable){
    .text = g_strdup (text),
    .cells = g_array_new (FALSE, FALSE, sizeof (KilnCell)),
    .empty_quotes = g_array_new (FALSE, FALSE, sizeof (KilnCell)),
    .separator = separator,
    .is_declared = declared != '\0',
  };

  for (char *cursor = self->text; *cursor != '\0';)
    {
      char end;

      if (cell.column == 1 && (is_comment (cursor) || (cell.row == 1 && self->is_declared)))
        cursor += strcspn (cursor, "\n");

      cell.text = cursor;
      cell.is_padded = *cursor == ' ';
      cell.is_quoted = cursor[strspn (cursor, " ")] == '"';
      end = cut_cell (&cursor, separator);
      if (end == '"')
        return kiln_cell_refuse (&cell, _ ("the quotation mark is never closed"), error);

      if (*g_strstrip (cell.text) != '\0')
        g_array_append_val (self->cells, cell);
      else if (cell.is_quoted && cell.column == 1 && end != separator)
        g_array_append_val (self->empty_quotes, cell);
      cell.row += end == '\n';
      cell.column = end == '\n' ? 1 : cell.column + 1;
    }
  return TRUE;
}

void
kiln_table_get_columns (const KilnTable *self, guint *first, guint *last)
{
  *first = *last = self->cells->len > 0 ? kiln_table_get_cell (self, 0)->column : 1;
  for (guint i = 0; i < self->cells->len; i++)
    {
      guint column = kiln_table_get_cell (self, i)->column;

      *first = MIN (*first, column);
      *last = MAX (*last, column);
    }
}

/* In a single column, pandas writes an empty cell as "" to tell it from an empty row. */
static gboolean
check_single_column (const KilnTable *self, GError **error)
{
  for (guint i = 0; i < self->empty_quotes->len; i++)
    {
      const KilnCell *empty = &g_array_index (self->empty_quotes, KilnCell, i);

      if (empty->row > self->last_heading.row)
        return kiln_cell_refuse (empty, _ ("the cell is empty, but other rows have a value there"),
                                 error);
    }
  return TRUE;
}

gboolean
kiln_table_check_gaps (const KilnTable *self, GError **error)
{
  guint n_cells = self->cells->len;
  guint first, last, n_columns;
  gboolean may_end_short;

  kiln_table_get_columns (self, &first, &last);
  n_columns = last - first + 1;
  if (n_columns == 1)
    return n_cells == 0 || check_single_column (self, error);

  /* Values may be wrapped into rows, but not under a heading for each column. */
  may_end_short = self->last_heading.column < last && !self->has_row_numbers;
  for (guint i = 0; i < n_cells || (i % n_columns != 0 && !may_end_short); i++)
    {
      KilnCell wanted = { NULL, kiln_table_get_cell (self, i - i % n_columns)->row,
                          first + i % n_columns };

      if (i == n_cells || kiln_table_get_cell (self, i)->row != wanted.row ||
          kiln_table_get_cell (self, i)->column != wanted.column)
        return kiln_cell_refuse (&wanted,
                                 _ ("the cell is empty, but other rows have a value there"), error);
    }
  return TRUE;
}
