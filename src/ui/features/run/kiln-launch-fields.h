#pragma once

#include <gtk/gtk.h>

#include "workbench/runs/kiln-setup-form.h"

G_BEGIN_DECLS

/* A KilnLaunchFields has the sizes and the arguments of a single launch, of a step, or of all
 * steps. */
#define KILN_TYPE_LAUNCH_FIELDS (kiln_launch_fields_get_type ())
G_DECLARE_FINAL_TYPE (KilnLaunchFields, kiln_launch_fields, KILN, LAUNCH_FIELDS, GtkBox)

void kiln_launch_fields_show (KilnLaunchFields *self, KilnSetupForm *form, guint step);

G_END_DECLS
