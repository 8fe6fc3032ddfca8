#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Rows and columns count from 1, as in a spreadsheet. */
typedef struct
{
  char *text;
  guint row;
  guint column : 30;
  guint is_quoted : 1;
  guint is_padded : 1; /* A space stands between the cell and its separator. */
} KilnCell;

/* A KilnTable is the text of a table, cut into cells. */
typedef struct
{
  char *text;           /* The cells point into @text. */
  GArray *cells;        /* @cells leaves out the empty cells. */
  GArray *empty_quotes; /* These rows hold nothing but "". */
  char separator;
  gboolean is_declared; /* The file names its separator in a line such as “sep=;”. */

  /* This is the last row of headings, once kiln_table_drop_labels() has found one. */
  KilnCell last_heading;
  gboolean has_row_numbers;
} KilnTable;

/* Cuts @text, which has LF line ends, at @separator. If that is '\0', the text itself shows the
 * separator. */
gboolean kiln_table_split (KilnTable *self, const char *text, char separator, GError **error);
void kiln_table_clear (KilnTable *self);

static inline KilnCell *
kiln_table_get_cell (const KilnTable *self, guint index)
{
  return &g_array_index (self->cells, KilnCell, index);
}

/* Finds the first and the last column, since the table need not start in column 1. */
void kiln_table_get_columns (const KilnTable *self, guint *first, guint *last);

/* Removes titles, headings and row numbers, and refuses what may be either those or values. */
gboolean kiln_table_drop_labels (KilnTable *self, GError **error);

/* Refuses an empty cell, which would shift all later values. */
gboolean kiln_table_check_gaps (const KilnTable *self, GError **error);

gboolean kiln_cell_starts_like_number (const char *text);

/* These put the cell's place before the message, and return FALSE. */
gboolean kiln_cell_blame (const KilnCell *self, GError **error);
gboolean kiln_cell_refuse (const KilnCell *self, const char *reason, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KilnTable, kiln_table_clear)

G_END_DECLS
