#pragma once

#include <gtk/gtk.h>

#include "workbench/builds/kiln-overview.h"

G_BEGIN_DECLS

/* A KilnResultButton shows the state of one device's build, in short. It opens that device's
 * log. */
#define KILN_TYPE_RESULT_BUTTON (kiln_result_button_get_type ())
G_DECLARE_FINAL_TYPE (KilnResultButton, kiln_result_button, KILN, RESULT_BUTTON, GtkButton)

GtkWidget *kiln_result_button_new (KilnResult *result, KilnOverview *overview);

G_END_DECLS
