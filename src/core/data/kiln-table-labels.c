/* This file tells a table's titles, headings and row numbers from its values. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/data/kiln-scalar.h"
#include "core/data/kiln-table.h"

/* This matches what spreadsheets in any language, and programs, write in place of a number. */
#define NO_NUMBER                                                                                  \
  "^#.*[!?]$|^#[\\p{Lu}/_.]{2,}(?: |$)|\\d\\.#|^\\pL+ ?: ?[57]\\d\\d$|^ERR(?:OR)?$"                \
  "|(?i)^(?:#?n[/.]?a\\.?|null|none|true|false)$|^[\\w.]*(?:error|exception) ?:"

/* This matches words that may stand in place of a number, but may also be the name of a column. */
#define MAYBE_NO_NUMBER                                                                            \
  "(?i)^(?:err(?:or)?|fail(?:ed|ure)?|invalid|missing|nat|nil|overflow|timeout|undefined|unknown)$"

typedef enum
{
  NUMBERING_NONE,
  NUMBERING_SOME, /* The cells are whole numbers, as after rows were filtered out. */
  NUMBERING_ALL,  /* Each number from 0 or 1 upwards appears once, in any order. */
} Numbering;

/* Returns the index of the first cell after the row of the one at @start. */
static guint
skip_row (const KilnTable *self, guint start)
{
  guint end = start;

  while (end < self->cells->len &&
         kiln_table_get_cell (self, end)->row == kiln_table_get_cell (self, start)->row)
    end++;
  return end;
}

static gboolean
read_count (const KilnCell *cell, guint64 *count)
{
  return g_ascii_string_to_unsigned (cell->text, 10, 0, G_MAXUINT64, count, NULL);
}

/* A mistyped number, a missing one or a failed formula must not pass for a heading. */
static gboolean
is_heading_row (const KilnTable *self, guint start)
{
  gboolean may_be_errors = start > 0;

  for (guint i = start, end = skip_row (self, start); i < end; i++)
    {
      const char *text = kiln_table_get_cell (self, i)->text;

      if (kiln_scalar_parse (KILN_SCALAR_DOUBLE, text, &(double){ 0 }, NULL) ||
          !g_regex_match_simple ("^\\pL|\\pL{3}", text, 0, 0) ||
          g_regex_match_simple (NO_NUMBER, text, 0, 0))
        return FALSE;
      may_be_errors = may_be_errors && g_regex_match_simple (MAYBE_NO_NUMBER, text, 0, 0);
    }
  return !may_be_errors;
}

/* pandas heads columns that have no names with “0,1,2”. */
static gboolean
counts_columns (const KilnTable *self, guint first_column)
{
  guint end = skip_row (self, 0);
  guint64 count;

  for (guint i = 0; i < end; i++)
    if (kiln_table_get_cell (self, i)->column != first_column + i ||
        !read_count (kiln_table_get_cell (self, i), &count) || count != i)
      return FALSE;
  return end < self->cells->len && kiln_table_get_cell (self, end)->column == 1;
}

/* Without row numbers, only the way they are written sets such headings apart: pandas gives every
 * float a point. A lone 0 above fractions is too common to doubt, unless others are like “2.0”. */
static gboolean
may_have_numbered_headings (const KilnTable *self)
{
  guint n_columns = skip_row (self, 0);
  gboolean is_unlike = n_columns > 1;

  if (!counts_columns (self, 1))
    return FALSE;
  for (guint i = n_columns; i < self->cells->len; i++)
    {
      const char *text = kiln_table_get_cell (self, i)->text;

      if (text[strspn (text, "+-" G_CSET_DIGITS)] == '\0')
        return FALSE;
      is_unlike = is_unlike || g_str_has_suffix (text, ".0");
    }
  return is_unlike;
}

static Numbering
judge_first_column (const KilnTable *self, guint *n_rows)
{
  g_autofree guint8 *seen = g_malloc0 (self->cells->len + 1);
  guint n_in_order = 0;

  *n_rows = 0;
  for (guint i = 0; i < self->cells->len; i = skip_row (self, i), ++*n_rows)
    {
      guint64 count;

      if (kiln_table_get_cell (self, i)->column != 1 ||
          !read_count (kiln_table_get_cell (self, i), &count))
        return NUMBERING_NONE;
      if (count <= self->cells->len)
        seen[count] = TRUE;
    }

  for (guint i = !seen[0]; i <= self->cells->len && seen[i]; i++)
    n_in_order++;
  return n_in_order == *n_rows ? NUMBERING_ALL : NUMBERING_SOME;
}

static gboolean
has_fractions (const KilnTable *self)
{
  for (guint i = 0; i < self->cells->len; i++)
    if (strpbrk (kiln_table_get_cell (self, i)->text, ".,") != NULL)
      return TRUE;
  return FALSE;
}

/* R quotes its row names, and no numbers. */
static gboolean
quotes_first_column_only (const KilnTable *self)
{
  for (guint i = 0; i < self->cells->len; i++)
    if (kiln_table_get_cell (self, i)->is_quoted != (kiln_table_get_cell (self, i)->column == 1))
      return FALSE;
  return TRUE;
}

/* pandas and R number the rows in a first column that has no heading. Either its cell among the
 * headings is empty, or the headings are one short. A lone heading may be a title instead. */
static gboolean
find_row_numbers (KilnTable *self, const KilnCell *first_heading, GError **error)
{
  guint first, last, n_rows;
  Numbering numbering = judge_first_column (self, &n_rows);
  const KilnCell *corner = kiln_table_get_cell (self, 0);
  gboolean is_doubtful = FALSE;

  kiln_table_get_columns (self, &first, &last);
  if (first != 1 || last == 1 || !kiln_cell_starts_like_number (corner->text))
    return TRUE;

  if (first_heading->column == 2 && self->last_heading.column >= last)
    {
      gboolean has_names = !kiln_cell_starts_like_number (first_heading->text);

      self->has_row_numbers =
          numbering == NUMBERING_ALL ||
          (numbering == NUMBERING_SOME && ((has_names && last > 2) || has_fractions (self)));
      is_doubtful = TRUE;
    }
  else if (first_heading->column == 2
               ? kiln_cell_starts_like_number (first_heading->text)
               : first_heading->column > 2 && self->last_heading.column == last)
    {
      /* The numbered headings are too few, or pandas' index has several levels. */
      is_doubtful = TRUE;
    }
  else if (first_heading->column == 1 && self->last_heading.column + 1U == last)
    {
      self->has_row_numbers = numbering != NUMBERING_NONE && quotes_first_column_only (self);
      is_doubtful = corner->row == first_heading->row + 1 && n_rows > 1 &&
                    numbering == NUMBERING_ALL && (last > 2 || self->separator != ',');
    }

  return self->has_row_numbers || !is_doubtful ||
         kiln_cell_refuse (
             corner,
             _ ("the first column has no heading, so it may hold values or number the rows; "
                "give it a heading, or remove it"),
             error);
}

static void
drop_first_column (KilnTable *self)
{
  guint n_kept = 0;

  for (guint i = 0; i < self->cells->len; i++)
    if (kiln_table_get_cell (self, i)->column > 1)
      *kiln_table_get_cell (self, n_kept++) = *kiln_table_get_cell (self, i);
  g_array_set_size (self->cells, n_kept);
}

gboolean
kiln_table_drop_labels (KilnTable *self, GError **error)
{
  guint n_dropped = counts_columns (self, 2) ? skip_row (self, 0) : 0;
  guint last_row_start = 0;
  KilnCell first_heading;

  if (may_have_numbered_headings (self))
    return kiln_cell_refuse (
        kiln_table_get_cell (self, 0),
        _ ("the row may hold values or number the columns, as pandas does; remove it, "
           "or write its values with decimal points"),
        error);

  for (; n_dropped < self->cells->len && is_heading_row (self, n_dropped);
       n_dropped = skip_row (self, n_dropped))
    last_row_start = n_dropped;
  if (n_dropped == 0)
    return TRUE;

  first_heading = *kiln_table_get_cell (self, last_row_start);
  self->last_heading = *kiln_table_get_cell (self, n_dropped - 1);
  g_array_remove_range (self->cells, 0, n_dropped);
  if (self->cells->len > 0 && !find_row_numbers (self, &first_heading, error))
    return FALSE;
  if (!self->has_row_numbers)
    return TRUE;

  /* A row that has nothing but its number would vanish unseen. */
  if (!kiln_table_check_gaps (self, error))
    return FALSE;
  drop_first_column (self);
  return TRUE;
}
