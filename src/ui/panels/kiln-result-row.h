#pragma once

#include <gtk/gtk.h>

#include "kiln-result.h"

G_BEGIN_DECLS

/* All about the build on one device. */
#define KILN_TYPE_RESULT_ROW (kiln_result_row_get_type ())
G_DECLARE_FINAL_TYPE (KilnResultRow, kiln_result_row, KILN, RESULT_ROW, GtkListBoxRow)

GtkWidget *kiln_result_row_new (KilnResult *result);

G_END_DECLS
