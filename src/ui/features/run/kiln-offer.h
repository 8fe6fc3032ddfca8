#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Shows @text on a @button whose child is a label, or hides the button if @text is NULL. */
void kiln_button_show_offer (GtkWidget *button, const char *text);

G_END_DECLS
