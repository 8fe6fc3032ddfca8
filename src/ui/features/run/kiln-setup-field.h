#pragma once

#include <gtk/gtk.h>

#include "workbench/runs/kiln-setup-form.h"

G_BEGIN_DECLS

/* A KilnSetupField is a labelled entry for one text of a set-up or of a step.
 *
 * :key is "global", "local", "offset", "rounds", "loop", "swap", "tolerance", "time-limit",
 * "repeat" or "reference"
 * :label and :placeholder are shown */
#define KILN_TYPE_SETUP_FIELD (kiln_setup_field_get_type ())
G_DECLARE_FINAL_TYPE (KilnSetupField, kiln_setup_field, KILN, SETUP_FIELD, GtkBox)

/* Shows what @step of the form's set-up has, and edits that from now on. */
void kiln_setup_field_show (KilnSetupField *self, KilnSetupForm *form, guint step);

/* Asks for a file, and gives its path as the set-up of @form should spell it. It gives NULL if the
 * user gave up, or the widget is gone. */
void kiln_choose_setup_file_async (GtkWidget *parent,
                                   KilnSetupForm *form,
                                   const char *title,
                                   GAsyncReadyCallback callback);
char *kiln_choose_setup_file_finish (GtkWidget *parent, KilnSetupForm *form, GAsyncResult *result);

G_END_DECLS
