#pragma once

#include <gtk/gtk.h>

#include "workbench/projects/kiln-option-form.h"

G_BEGIN_DECLS

/* A KilnOptionRow edits one KilnOptionItem of a form. */
#define KILN_TYPE_OPTION_ROW (kiln_option_row_get_type ())
G_DECLARE_FINAL_TYPE (KilnOptionRow, kiln_option_row, KILN, OPTION_ROW, GtkListBoxRow)

GtkWidget *kiln_option_row_new (KilnOptionForm *form, KilnOptionItem *item);

G_END_DECLS
