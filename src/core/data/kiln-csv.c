/* Tables of numbers, as spreadsheets and scripts save them. What could be read in two ways is
 * refused rather than guessed. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "kiln-array-formats-private.h"
#include "kiln-text.h"

#define DIGITS "0123456789"
#define MINUS_SIGN "\xe2\x88\x92"

typedef struct
{
  char *text;
  guint row;
  guint column;
} Cell;

typedef struct
{
  char *text;    /* what the cells point into */
  GArray *cells; /* those that are not empty, below the headings */
  char separator;
  guint n_headings;   /* how many columns the last row of headings spans */
  guint first_column; /* the table need not start in the first */
  guint last_column;
} Table;

static void
table_clear (Table *self)
{
  g_clear_pointer (&self->text, g_free);
  g_clear_pointer (&self->cells, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Table, table_clear)

static Cell *
get_cell (const Table *self, guint index)
{
  return &g_array_index (self->cells, Cell, index);
}

static gboolean
blame (const Cell *cell, GError **error)
{
  g_prefix_error (error, _ ("row %u, column %u: "), cell->row, cell->column);
  return FALSE;
}

static gboolean
refuse (const Cell *cell, const char *reason, GError **error)
{
  g_set_error_literal (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SYNTAX, reason);
  return blame (cell, error);
}

static gboolean
starts_like_number (const char *text)
{
  return g_ascii_isdigit (text[strspn (text, "+-.,")]) || g_str_has_prefix (text, MINUS_SIGN);
}

/* A mistyped number, a missing one or a failed formula must not pass for a heading. */
static gboolean
is_heading (const char *text)
{
  double number;

  return !kiln_scalar_parse (KILN_SCALAR_DOUBLE, text, &number, NULL) &&
         g_regex_match_simple ("^\\pL|\\pL{3}", text, 0, 0) &&
         !g_regex_match_simple ("^(#.*[!?]|#?n/?a|null|none|true|false)$", text, G_REGEX_CASELESS,
                                0);
}

static gboolean
is_comment (const char *line)
{
  return g_str_has_prefix (line, "# ");
}

/* Only the numbers tell, since a title or a comment may hold any character. */
static char
find_separator (const char *text)
{
  const char *const candidates = ";\t|, ";
  gsize best = strlen (candidates) - 1;
  gboolean quoted = FALSE;
  const char *line = text;

  while (line != NULL && !starts_like_number (line + strspn (line, "\n\";\t|, ")))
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

/* Unquotes and ends the cell at @cursor, and moves past it. Gives the character that ended it, or
 * a quote if one is never closed. */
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

static gboolean
is_count (const char *text, guint wanted)
{
  return g_ascii_string_to_unsigned (text, 10, wanted, wanted, NULL, NULL);
}

/* pandas heads columns that have no names with “,0,1,2”. Gives how many cells that is. */
static guint
count_numbered_headings (const Table *self)
{
  guint count = 0;

  while (count < self->cells->len && get_cell (self, count)->column == count + 2 &&
         is_count (get_cell (self, count)->text, count))
    count++;
  if (count == self->cells->len || get_cell (self, count)->column != 1)
    return 0;
  return is_count (get_cell (self, count)->text, 0) ? count : 0;
}

/* pandas and R number the rows, from 0 or 1, in a first column that has no heading. */
static void
drop_row_numbers (Table *self)
{
  guint next, n_kept = 0;

  if (self->cells->len == 0)
    return;

  next = is_count (get_cell (self, 0)->text, 1);
  for (guint i = 0; i < self->cells->len; i++)
    if (get_cell (self, i)->column > self->n_headings ||
        (get_cell (self, i)->column == 1 && !is_count (get_cell (self, i)->text, next++)))
      return;

  for (guint i = 0; i < self->cells->len; i++)
    if (get_cell (self, i)->column > 1)
      *get_cell (self, n_kept++) = *get_cell (self, i);
  g_array_set_size (self->cells, n_kept);
}

static void
drop_headings (Table *self)
{
  guint n_dropped = count_numbered_headings (self);
  guint last_row_start = 0;
  gboolean has_empty_corner;

  for (guint i = 0; i < self->cells->len && is_heading (get_cell (self, i)->text); i++)
    if (i + 1 == self->cells->len || get_cell (self, i + 1)->row != get_cell (self, i)->row)
      {
        last_row_start = n_dropped;
        n_dropped = i + 1;
      }
  if (n_dropped == 0)
    return;

  self->n_headings = get_cell (self, n_dropped - 1)->column;
  has_empty_corner = get_cell (self, last_row_start)->column == 2;
  g_array_remove_range (self->cells, 0, n_dropped);
  if (has_empty_corner)
    drop_row_numbers (self);
}

static gboolean
table_split (Table *self, const char *text, char separator, GError **error)
{
  Cell cell = { .row = 1, .column = 1 };
  char *cursor;

  table_clear (self);
  *self = (Table){ g_strdup (text), g_array_new (FALSE, FALSE, sizeof (Cell)), separator };

  for (cursor = self->text; *cursor != '\0';)
    {
      char end;

      if (cell.column == 1 && is_comment (cursor))
        cursor += strcspn (cursor, "\n");

      cell.text = cursor;
      end = cut_cell (&cursor, separator);
      if (end == '"')
        return refuse (&cell, _ ("the quotation mark is never closed"), error);
      if (*g_strstrip (cell.text) != '\0')
        g_array_append_val (self->cells, cell);
      cell.row += end == '\n';
      cell.column = end == '\n' ? 1 : cell.column + 1;
    }

  drop_headings (self);
  self->first_column = G_MAXUINT;
  for (guint i = 0; i < self->cells->len; i++)
    {
      self->first_column = MIN (self->first_column, get_cell (self, i)->column);
      self->last_column = MAX (self->last_column, get_cell (self, i)->column);
    }
  return TRUE;
}

/* Where commas are decimal, a sheet of one column is saved as “1,5”, with no semicolon to tell it
 * from two columns. Splits such a table again. */
static gboolean
join_decimals (Table *self, const char *text, KilnElementType type, GError **error)
{
  gboolean is_one_column = self->n_headings == 1;

  if (self->separator != ',' || self->first_column != 1 || self->last_column != 2 ||
      self->n_headings > 1 || strstr (text, ", ") != NULL)
    return TRUE;

  for (guint i = 0; i < self->cells->len; i++)
    {
      const Cell *cell = get_cell (self, i);
      const char *digits = cell->text + (cell->column == 1 && *cell->text == '-');

      if (digits[strspn (digits, DIGITS)] != '\0')
        return TRUE;
      if (cell->column == 2 ? digits[0] == '0' && digits[1] != '\0'
                            : i > 0 && get_cell (self, i - 1)->column == 1)
        is_one_column = TRUE;
    }

  if (is_one_column && (kiln_scalar_is_float (type.scalar) || self->n_headings == 1))
    return table_split (self, text, ';', error);
  if (!kiln_scalar_is_float (type.scalar) || type.width == 2)
    return TRUE;
  return refuse (get_cell (self, 0),
                 _ ("the comma may separate two numbers or be a decimal comma; add a row with a "
                    "heading for each column, or write the numbers with decimal points"),
                 error);
}

/* As in 1,234. */
static gboolean
may_group_thousands (const char *text)
{
  const char *digits = text + strspn (text, "+-");
  gsize length = strspn (digits, DIGITS);

  return length >= 1 && length <= 3 && *digits != '0' && digits[length] == ',' &&
         strspn (digits + length + 1, DIGITS) == 3 && digits[length + 4] == '\0';
}

static gboolean
check_decimal_marks (const Table *self, gboolean has_semicolons, GError **error)
{
  const Cell *comma = NULL, *point = NULL;
  gboolean is_certain = has_semicolons;

  for (guint i = 0; i < self->cells->len; i++)
    {
      const Cell *cell = get_cell (self, i);

      if (!starts_like_number (cell->text))
        continue;
      if (point == NULL && strchr (cell->text, '.') != NULL)
        point = cell;
      if (strchr (cell->text, ',') != NULL)
        {
          comma = comma != NULL ? comma : cell;
          is_certain = is_certain || !may_group_thousands (cell->text);
        }
    }

  if (comma != NULL && point != NULL)
    return refuse (MAX (comma, point),
                   _ ("the numbers have both points and commas; save them with one kind of "
                      "decimal mark and no thousands separators"),
                   error);
  if (comma != NULL && !is_certain)
    return refuse (comma,
                   _ ("the comma may be a decimal comma or a thousands separator; save the "
                      "numbers with decimal points and no thousands separators"),
                   error);
  return TRUE;
}

/* A gap would shift all later values, so only the last row may be short. */
static gboolean
find_shape (const Table *self, KilnShape *shape, GError **error)
{
  gsize n_columns = self->last_column - self->first_column + 1;
  gsize n_cells = self->cells->len;

  for (guint i = 0; i < n_cells; i++)
    {
      const Cell *row_start = get_cell (self, i - i % n_columns);
      Cell wanted = { NULL, row_start->row, self->first_column + i % n_columns };

      if (get_cell (self, i)->row != wanted.row || get_cell (self, i)->column != wanted.column)
        return refuse (&wanted, _ ("the cell is empty, but other rows have a value there"), error);
    }

  if (n_columns > 1 && n_cells % n_columns == 0)
    *shape = KILN_SHAPE (n_columns, n_cells / n_columns, 1);
  else
    *shape = KILN_SHAPE (n_cells, 1, 1);
  return TRUE;
}

static gboolean
parse_cell (const Cell *cell, KilnScalar scalar, gpointer value, GError **error)
{
  g_autoptr (GString) plain = NULL;

  if (kiln_scalar_parse (scalar, cell->text, value, NULL))
    return TRUE;

  plain = g_string_new (cell->text);
  g_string_replace (plain, ",", ".", 1);
  g_string_replace (plain, MINUS_SIGN, "-", 0);
  if (!kiln_scalar_parse (KILN_SCALAR_DOUBLE, plain->str, &(double){ 0 }, NULL))
    g_string_assign (plain, cell->text);
  return kiln_scalar_parse (scalar, plain->str, value, error) || blame (cell, error);
}

KilnArray *
kiln_csv_decode (GBytes *file, KilnElementType type, GError **error)
{
  g_autofree char *text = kiln_text_decode (file, NULL, error);
  gsize size = kiln_scalar_get_size (type.scalar);
  g_autoptr (KilnArray) array = NULL;
  g_auto (Table) table = { 0 };
  KilnShape shape;
  char separator;
  guint8 *data;

  if (text == NULL)
    return NULL;

  separator = find_separator (text);
  if (!table_split (&table, text, separator, error) || !join_decimals (&table, text, type, error) ||
      !check_decimal_marks (&table, separator == ';', error))
    return NULL;

  array = kiln_array_new_zeroed ((KilnElementType){ type.scalar, 1 },
                                 KILN_SHAPE (table.cells->len, 1, 1), (gpointer *) &data, error);
  if (array == NULL)
    return NULL;
  for (guint i = 0; i < table.cells->len; i++)
    if (!parse_cell (get_cell (&table, i), type.scalar, data + i * size, error))
      return NULL;
  return find_shape (&table, &shape, error) ? kiln_array_reshape (array, shape) : NULL;
}

GBytes *
kiln_csv_encode (KilnArray *array, GError **error)
{
  gsize n_columns = array->type.width * (array->length > array->shape.x ? array->shape.x : 1);
  gboolean needs_points = n_columns == 2 && kiln_scalar_is_float (array->type.scalar);
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < array->n_values; i++)
    {
      char value[KILN_SCALAR_TEXT_SIZE];

      g_string_append (text, kiln_array_format_value (array, i, value));
      /* Else “1,5” could be one number. */
      if (needs_points && value[strspn (value, "-" DIGITS)] == '\0')
        g_string_append (text, ".0");
      g_string_append_c (text, (i + 1) % n_columns == 0 ? '\n' : ',');
    }
  return g_string_free_to_bytes (text);
}
