/* This file reads tables of numbers, as spreadsheets and scripts save them. What could be read in
 * two ways is refused rather than guessed. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/data/kiln-array-formats-private.h"
#include "core/data/kiln-csv-private.h"
#include "core/source/kiln-text.h"

#define MINUS_SIGN "\xe2\x88\x92"

static const char *
skip_sign (const char *text)
{
  return text + (g_str_has_prefix (text, MINUS_SIGN) ? strlen (MINUS_SIGN) : strspn (text, "+-"));
}

static gboolean
is_whole (const char *text)
{
  text = skip_sign (text);
  return text[strspn (text, G_CSET_DIGITS)] == '\0';
}

/* Returns whether @text could follow a decimal comma, as “25” or “25E-03” could. */
static gboolean
may_be_decimals (const char *text)
{
  const char *rest = text + strspn (text, G_CSET_DIGITS);

  return rest > text && (*rest == '\0' || (g_ascii_tolower (*rest) == 'e' && is_whole (rest + 1)));
}

static gboolean
read_table (KilnTable *self, const char *text, char separator, GError **error)
{
  return kiln_table_split (self, text, separator, error) && kiln_table_drop_labels (self, error);
}

/* Where commas are decimal, a sheet of one column is saved as “1,5”, with no semicolon to tell it
 * from two columns. This splits such a table again. */
static gboolean
join_decimals (KilnTable *self, const char *text, KilnElementType type, GError **error)
{
  gboolean is_float = kiln_scalar_is_float (type.scalar);
  gboolean has_heading = self->last_heading.row > 0;
  gboolean is_one_column = FALSE;
  guint first, last;

  /* “Weight, kg” is one heading. */
  kiln_table_get_columns (self, &first, &last);
  if (self->separator != ',' || self->is_declared || first != 1 || last != 2 ||
      (self->last_heading.column > 1 && !self->last_heading.is_padded))
    return TRUE;

  for (guint i = 0; i < self->cells->len; i++)
    {
      const KilnCell *cell = kiln_table_get_cell (self, i);

      if (cell->is_quoted || (cell->column == 1 ? !is_whole (cell->text)
                                                : cell->is_padded || !may_be_decimals (cell->text)))
        return TRUE;
      if (cell->column == 2 ? cell->text[0] == '0' && g_ascii_isdigit (cell->text[1])
                            : i > 0 && kiln_table_get_cell (self, i - 1)->column == 1)
        is_one_column = TRUE;
    }

  if (is_one_column && (is_float || has_heading))
    return read_table (self, text, ';', error);
  if (!has_heading && (!is_float || type.width == 2))
    return TRUE;
  return kiln_cell_refuse (
      kiln_table_get_cell (self, 0),
      _ ("the comma may separate two numbers or be a decimal comma; start the file "
         "with the line “sep=,” for two numbers, or “sep=;” for one"),
      error);
}

/* Moves past the digits before the first thousands separator. Returns NULL if they cannot be such a
 * group. */
static const char *
skip_first_group (const char *text)
{
  const char *digits = skip_sign (text);
  gsize length = strspn (digits, G_CSET_DIGITS);

  return length >= 1 && length <= 3 && *digits != '0' ? digits + length : NULL;
}

/* Returns whether @mark may separate thousands in @text, as in 1,234 or 1.234. */
static gboolean
may_group_thousands (const char *text, char mark)
{
  const char *rest = skip_first_group (text);

  return rest != NULL && *rest == mark && strspn (rest + 1, G_CSET_DIGITS) == 3 && rest[4] == '\0';
}

/* A single column of numbers such as “12 500” looks like two. Rows such as “255 128 100” are too
 * common to doubt, unless a heading says that they are one column. */
static gboolean
check_spaces (const KilnTable *self, KilnElementType type, GError **error)
{
  gboolean is_doubtful = self->last_heading.row > 0;
  const KilnCell *grouped = NULL;
  guint first, last;

  kiln_table_get_columns (self, &first, &last);
  if (self->separator != ' ' || self->is_declared || self->last_heading.column >= last ||
      self->has_row_numbers || (type.width == last && !is_doubtful))
    return TRUE;

  for (guint i = 0; i < self->cells->len; i++)
    {
      const KilnCell *cell = kiln_table_get_cell (self, i);
      const KilnCell *before;

      if (cell->column == 1)
        continue;

      before = kiln_table_get_cell (self, i - (i > 0));
      if (cell->is_padded || cell->is_quoted || strspn (cell->text, G_CSET_DIGITS) != 3 ||
          !is_whole (before->text) || (cell->column == 2 && !skip_first_group (before->text)))
        return TRUE;
      grouped = grouped != NULL ? grouped : before;
      is_doubtful = is_doubtful || strlen (skip_sign (before->text)) < 3 || *cell->text == '0';
    }

  return grouped == NULL || !is_doubtful ||
         kiln_cell_refuse (
             grouped,
             _ ("the space may separate two numbers or be a thousands separator; save the "
                "numbers without thousands separators, or with commas between them"),
             error);
}

/* Semicolons separate cells where the comma is decimal, and there a point groups thousands. */
static gboolean
check_decimal_marks (const KilnTable *self,
                     gboolean has_semicolons,
                     KilnElementType type,
                     GError **error)
{
  const KilnCell *comma = NULL, *point = NULL;
  gboolean is_comma_decimal = has_semicolons;
  gboolean is_point_decimal = FALSE;
  gboolean may_have_groups = has_semicolons;

  for (guint i = 0; i < self->cells->len; i++)
    {
      const KilnCell *cell = kiln_table_get_cell (self, i);

      if (!kiln_cell_starts_like_number (cell->text))
        continue;
      if (strchr (cell->text, '.') != NULL)
        {
          point = point != NULL ? point : cell;
          is_point_decimal = is_point_decimal || !may_group_thousands (cell->text, '.');
        }
      else if (!kiln_scalar_is_float (type.scalar))
        {
          /* Whoever writes 1 as “1.000” does not write “999”. */
          may_have_groups = TRUE;
        }
      if (strchr (cell->text, ',') != NULL)
        {
          comma = comma != NULL ? comma : cell;
          is_comma_decimal = is_comma_decimal || !may_group_thousands (cell->text, ',');
        }
    }

  if (comma != NULL && point != NULL)
    return kiln_cell_refuse (
        MAX (comma, point),
        _ ("the numbers have both points and commas; save them with one kind of "
           "decimal mark and no thousands separators"),
        error);
  if (comma != NULL && !is_comma_decimal)
    return kiln_cell_refuse (
        comma,
        _ ("the comma may be a decimal comma or a thousands separator; save the "
           "numbers with decimal points and no thousands separators"),
        error);
  if (point != NULL && !is_point_decimal && may_have_groups)
    return kiln_cell_refuse (
        point,
        _ ("the point may be a decimal point or a thousands separator; save the "
           "numbers without thousands separators, or with a fourth decimal"),
        error);
  return TRUE;
}

static KilnShape
get_shape (const KilnTable *self)
{
  guint n_cells = self->cells->len;
  guint first, last, n_columns;

  kiln_table_get_columns (self, &first, &last);
  n_columns = last - first + 1;
  if (n_columns > 1 && n_cells % n_columns == 0)
    return KILN_SHAPE (n_columns, n_cells / n_columns, 1);
  return KILN_SHAPE (n_cells, 1, 1);
}

gboolean
kiln_csv_parse_cell (const KilnCell *cell, KilnScalar scalar, gpointer value, GError **error)
{
  g_autoptr (GString) plain = NULL;

  if (kiln_scalar_parse (scalar, cell->text, value, NULL))
    return TRUE;

  plain = g_string_new (cell->text);
  g_string_replace (plain, ",", ".", 1);
  g_string_replace (plain, MINUS_SIGN, "-", 0);
  if (!kiln_scalar_parse (KILN_SCALAR_DOUBLE, plain->str, &(double){ 0 }, NULL))
    g_string_assign (plain, cell->text);
  return kiln_scalar_parse (scalar, plain->str, value, error) || kiln_cell_blame (cell, error);
}

gboolean
kiln_csv_settle_marks (KilnTable *table, const char *text, KilnElementType type, GError **error)
{
  gboolean has_semicolons = table->separator == ';';

  return join_decimals (table, text, type, error) && check_spaces (table, type, error) &&
         check_decimal_marks (table, has_semicolons, type, error);
}

KilnArray *
kiln_csv_decode (GBytes *file, KilnElementType type, GError **error)
{
  g_autofree char *text = kiln_text_decode (file, NULL, error);
  gsize size = kiln_scalar_get_size (type.scalar);
  g_autoptr (KilnArray) array = NULL;
  g_auto (KilnTable) table = { 0 };
  guint8 *data;

  if (text == NULL || !read_table (&table, text, '\0', error) ||
      !kiln_csv_settle_marks (&table, text, type, error))
    return NULL;

  array = kiln_array_new_zeroed ((KilnElementType){ type.scalar, 1 }, get_shape (&table),
                                 (gpointer *) &data, error);
  if (array == NULL)
    return NULL;
  for (guint i = 0; i < table.cells->len; i++)
    if (!kiln_csv_parse_cell (kiln_table_get_cell (&table, i), type.scalar, data + i * size, error))
      return NULL;
  return kiln_table_check_gaps (&table, error) ? g_steal_pointer (&array) : NULL;
}

/* Returns whether the first row is “0,1,2”, which could be pandas' headings. */
static gboolean
starts_by_counting (const KilnArray *array, gsize n_columns)
{
  for (gsize i = 0; i < MIN (n_columns, array->n_values); i++)
    if (kiln_array_get_double (array, i) != (double) i)
      return FALSE;
  return n_columns > 1 && array->n_values > n_columns;
}

GBytes *
kiln_csv_encode (KilnArray *array, GError **error)
{
  gsize n_columns = array->type.width * (array->length > array->shape.x ? array->shape.x : 1);
  GString *text = g_string_new (NULL);

  /* Without points, “1,5” could be one number. */
  gboolean needs_points = kiln_scalar_is_float (array->type.scalar) &&
                          (n_columns == 2 || starts_by_counting (array, n_columns));

  for (gsize i = 0; i < array->n_values; i++)
    {
      char value[KILN_SCALAR_TEXT_SIZE];

      g_string_append (text, kiln_array_format_value (array, i, value));
      if (needs_points && is_whole (value))
        g_string_append (text, ".0");
      g_string_append_c (text, (i + 1) % n_columns == 0 ? '\n' : ',');
    }
  return g_string_free_to_bytes (text);
}
