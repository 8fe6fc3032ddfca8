#pragma once

#include <gtk/gtk.h>

#include "workbench/runs/kiln-setup-form.h"

G_BEGIN_DECLS

/* Returns a reference to an entry for a dialog, which starts with @name unless that is NULL. */
GtkWidget *kiln_create_name_entry (const char *name);

/* Renames the named buffer @name of the form's set-up, or adds one if that is NULL. */
void kiln_ask_for_buffer_name (GtkWidget *parent, KilnSetupForm *form, const char *name);

void kiln_ask_to_remove_buffer (GtkWidget *parent, KilnSetupForm *form, const char *name);

G_END_DECLS
