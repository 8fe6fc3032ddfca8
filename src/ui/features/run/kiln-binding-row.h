#pragma once

#include <adwaita.h>

#include "workbench/runs/kiln-setup-form.h"

G_BEGIN_DECLS

/* Edits one argument or expectation, as “VALUE” or “TYPE=VALUE”. */
#define KILN_TYPE_BINDING_ROW (kiln_binding_row_get_type ())
G_DECLARE_FINAL_TYPE (KilnBindingRow, kiln_binding_row, KILN, BINDING_ROW, GtkBox)

/* For the parameter @name, which the kernel may have lost if @is_expectation. */
GtkWidget *kiln_binding_row_new (KilnSetupForm *form, const char *name, gboolean is_expectation);

/* Shows the default that @completed has for it. */
void kiln_binding_row_show_default (KilnBindingRow *self, const KilnSetup *completed);

G_END_DECLS
