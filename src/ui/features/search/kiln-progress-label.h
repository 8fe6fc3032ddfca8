#pragma once

#include <gtk/gtk.h>

#include "workbench/symbols/kiln-scope.h"

G_BEGIN_DECLS

/* Has @label tell how far clang has come with @scope, until this is called with another or NULL. */
void kiln_label_follow_progress (GtkLabel *label, KilnScope *scope);

G_END_DECLS
