/* This file reads and writes tables that have a row for each struct. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/data/kiln-array-formats-private.h"
#include "core/data/kiln-csv-private.h"
#include "core/data/kiln-field-match.h"
#include "core/data/kiln-record-part.h"
#include "core/data/kiln-record-text.h"
#include "core/source/kiln-text.h"

static gboolean
names_a_field (const KilnRecord *record, const char *text)
{
  KilnPart whole = kiln_record_get_whole (record), part;

  return kiln_part_find (&whole, text, &part);
}

static gboolean
mostly_names_fields (const KilnRecord *record, const char *line)
{
  g_auto (GStrv) words = g_strsplit_set (line, ",;|\t \"", -1);
  int balance = 0;

  for (char **word = words; *word != NULL; word++)
    if (**word != '\0')
      balance += names_a_field (record, *word) ? 1 : -1;
  return balance > 0;
}

/* NumPy's savetxt() writes the headings as the last comment above the numbers. */
static void
uncomment_headings (char *text, const KilnRecord *record)
{
  char *last = NULL;
  g_autofree char *line = NULL;

  for (; *text == '#' || *text == '\n'; text += strcspn (text, "\n"), text += *text != '\0')
    if (*text == '#')
      last = text;

  line = last != NULL ? g_strndup (last + 1, strcspn (last + 1, "\n")) : NULL;
  if (line != NULL && kiln_cell_starts_like_number (text + strspn (text, " \t\",")) &&
      mostly_names_fields (record, line))
    *last = ' ';
}

static void
clear_cell (gpointer data)
{
  g_free (((KilnCell *) data)->text);
}

/* Returns copies of the KilnCells in the row above the numbers that names the most fields. A name
 * such as “na” would not pass for a heading, so the table gets a plain word in each one's place. */
static GArray *
take_headings (KilnTable *table, const KilnRecord *record)
{
  static char plain_word[] = "heading";
  GArray *headings = g_array_new (FALSE, FALSE, sizeof (KilnCell));
  guint best_row = 0, most = 0, count = 0, end = 0;

  g_array_set_clear_func (headings, clear_cell);
  for (guint row = 0; end < table->cells->len &&
                      !kiln_cell_starts_like_number (kiln_table_get_cell (table, end)->text);
       end++)
    {
      const KilnCell *cell = kiln_table_get_cell (table, end);

      count = (cell->row == row ? count : 0) + names_a_field (record, cell->text);
      row = cell->row;
      if (count > most)
        {
          most = count;
          best_row = row;
        }
    }

  for (guint i = 0; i < end; i++)
    if (kiln_table_get_cell (table, i)->row == best_row)
      {
        KilnCell copy = *kiln_table_get_cell (table, i);

        copy.text = g_strdup (copy.text);
        g_array_append_val (headings, copy);
        kiln_table_get_cell (table, i)->text = plain_word;
      }
  return headings;
}

static gboolean
match_headings (KilnFieldMatch *match, const KilnTable *table, GArray *headings, GError **error)
{
  const KilnCell *heading = (KilnCell *) headings->data;
  guint first, last;

  /* R leaves out the heading of its row numbers, and does not keep its place. */
  guint shift = table->has_row_numbers && heading->column == 1;

  kiln_table_get_columns (table, &first, &last);
  for (guint i = 0; i < MAX (headings->len, last - first + 1); i++)
    {
      KilnCell place = { NULL, heading->row, first + i };

      if (i < headings->len && !kiln_field_match_add (match, heading[i].text, 1, error))
        return kiln_cell_blame (&heading[i], error);
      if (i == headings->len || (place.column <= last && heading[i].column + shift > place.column))
        return kiln_cell_refuse (&place, _ ("the column has no heading, so it suits no field"),
                                 error);
      if (place.column > last || heading[i].column + shift < place.column)
        return kiln_cell_refuse (&heading[i], _ ("there are no numbers under this heading"), error);
    }
  return kiln_field_match_check_complete (match, error);
}

/* pandas and spreadsheets write a bool as a word. */
static gboolean
parse_cell (const KilnCell *cell, KilnScalar scalar, gpointer value, GError **error)
{
  gboolean is_true = g_ascii_strcasecmp (cell->text, "true") == 0;

  if (kiln_scalar_is_float (scalar) || (!is_true && g_ascii_strcasecmp (cell->text, "false") != 0))
    return kiln_csv_parse_cell (cell, scalar, value, error);
  kiln_scalar_from_double (scalar, is_true, value);
  return TRUE;
}

/* @targets says which value each column is for. If it is NULL, they come in order. */
static KilnArray *
read_rows (const KilnTable *table, KilnRecord *record, GArray *targets, GError **error)
{
  guint n_columns = targets != NULL ? targets->len : record->n_values;
  guint n_cells = table->cells->len;
  g_autoptr (KilnArray) array = NULL;
  guint8 *data;

  if (!kiln_table_check_gaps (table, error))
    return NULL;
  if (n_cells % n_columns != 0)
    {
      kiln_cell_refuse (kiln_table_get_cell (table, n_cells - 1), _ ("the last row is too short"),
                        error);
      return NULL;
    }

  array = kiln_array_new_zeroed_records (record, KILN_SHAPE (n_cells / n_columns, 1, 1),
                                         (gpointer *) &data, error);
  for (guint i = 0; array != NULL && i < n_cells; i++)
    {
      guint target =
          targets != NULL ? g_array_index (targets, guint, i % n_columns) : i % n_columns;

      if (target != KILN_NO_VALUE &&
          !parse_cell (kiln_table_get_cell (table, i), record->slots[target].scalar,
                       data + i / n_columns * record->size + record->slots[target].offset, error))
        return NULL;
    }
  return g_steal_pointer (&array);
}

/* A table without headings has a column for each value, or else holds the structs' bytes. */
static KilnArray *
read_unnamed (const KilnTable *table, GBytes *file, KilnRecord *record, GError **error)
{
  g_autofree char *fields = kiln_record_list_fields (record);
  g_autoptr (KilnArray) bytes = NULL;
  guint first, last;

  kiln_table_get_columns (table, &first, &last);
  if (table->last_heading.row == 0 && last - first + 1 == record->n_values)
    return read_rows (table, record, NULL, error);

  if (table->last_heading.row == 0)
    bytes = kiln_csv_decode (file, KILN_ELEMENT_TYPE (UCHAR, 1), NULL);
  if (bytes != NULL && bytes->length % record->size == 0)
    return kiln_array_new_records (record, bytes->bytes);

  g_set_error (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SHAPE,
               /* Translators: a struct, and a list of its fields */
               _ ("its columns need headings that name the fields of %s: %s"), record->name,
               fields);
  return NULL;
}

KilnArray *
kiln_csv_decode_records (GBytes *file, KilnRecord *record, GError **error)
{
  KilnElementType row = { record->has_floats ? KILN_SCALAR_DOUBLE : KILN_SCALAR_LONG,
                          record->n_values };
  g_autofree char *text = kiln_text_decode (file, NULL, error);
  g_auto (KilnFieldMatch) match = kiln_field_match_new (record);
  g_autoptr (GArray) headings = NULL;
  g_auto (KilnTable) table = { 0 };

  if (text == NULL)
    return NULL;

  uncomment_headings (text, record);
  if (!kiln_table_split (&table, text, '\0', error))
    return NULL;

  headings = take_headings (&table, record);
  if (!kiln_table_drop_labels (&table, error) || !kiln_csv_settle_marks (&table, text, row, error))
    return NULL;
  if (table.cells->len == 0)
    return kiln_array_new_zeroed_records (record, KILN_SHAPE (0, 1, 1), NULL, error);
  if (headings->len == 0)
    return read_unnamed (&table, file, record, error);
  return match_headings (&match, &table, headings, error)
             ? read_rows (&table, record, match.targets, error)
             : NULL;
}

GBytes *
kiln_csv_encode_records (KilnArray *array, GError **error)
{
  guint width = array->record->n_values;
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < width; i++)
    {
      g_autofree char *name = kiln_record_dup_value_name (array->record, i);

      g_string_append_c (g_string_append (text, name), i + 1 == width ? '\n' : ',');
    }

  for (gsize row = 0; row < array->length; row++)
    for (guint i = 0; i < width; i++)
      {
        char value[KILN_SCALAR_TEXT_SIZE];

        g_string_append (text, kiln_array_format_value (array, row * width + i, value));
        g_string_append_c (text, i + 1 == width ? '\n' : ',');
      }
  return g_string_free_to_bytes (text);
}
