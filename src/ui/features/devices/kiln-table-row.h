#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A KilnTableRow is a row of plain texts, for a GtkColumnView. */
#define KILN_TYPE_TABLE_ROW (kiln_table_row_get_type ())
G_DECLARE_FINAL_TYPE (KilnTableRow, kiln_table_row, KILN, TABLE_ROW, GObject)

KilnTableRow *kiln_table_row_new (void);

/* Takes @text. NULL is shown as a dash. */
void kiln_table_row_add (KilnTableRow *self, char *text);
const char *kiln_table_row_get (KilnTableRow *self, guint index);

/* Adds the column that shows each row's next text. The view owns it. */
GtkColumnViewColumn *
kiln_table_add_column (GtkColumnView *view, const char *title, gboolean expands);

G_END_DECLS
