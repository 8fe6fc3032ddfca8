#include "ui/features/run/kiln-offer.h"

#include "ui/base/kiln-widgets.h"

void
kiln_button_show_offer (GtkWidget *button, const char *text)
{
  gtk_widget_set_visible (button, text != NULL);
  if (text == NULL)
    return;

  gtk_label_set_text (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))), text);
  kiln_set_accessible_name (button, text);
}
