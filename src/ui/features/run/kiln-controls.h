#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Shows @text on a @button whose child is a label, or hides the button if @text is NULL. */
void kiln_button_show_offer (GtkWidget *button, const char *text);

/* Lists @names in @drop_down unless it has them already, and selects @chosen, which may be NULL. A
 * @chosen that is not among them is listed too. */
void
kiln_drop_down_show_choice (GtkDropDown *drop_down, const char *const *names, const char *chosen);

/* Sets the text unless @buffer has it already, which would scroll its view back to the start. */
void kiln_text_buffer_show_text (GtkTextBuffer *buffer, const char *text);

/* Calls @handler with @widget now, and then at each @signal of @model. */
void kiln_widget_follow (gpointer widget, gpointer model, const char *signal, GCallback handler);

G_END_DECLS
