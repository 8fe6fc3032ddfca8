#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A KilnPathRow shows a file's name above its folder. Activating it opens the file. */
#define KILN_TYPE_PATH_ROW (kiln_path_row_get_type ())
G_DECLARE_FINAL_TYPE (KilnPathRow, kiln_path_row, KILN, PATH_ROW, GtkListBoxRow)

/* This is a GtkListBoxCreateWidgetFunc for a GtkStringList of paths. */
GtkWidget *kiln_path_row_create (gpointer item, gpointer user_data);

G_END_DECLS
