#include "ui/features/run/kiln-controls.h"

#include "ui/base/kiln-name-list.h"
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

static gboolean
has_items (GtkDropDown *drop_down, GStrv items)
{
  GListModel *list = gtk_drop_down_get_model (drop_down);
  gboolean is_same = list != NULL && g_list_model_get_n_items (list) == g_strv_length (items);

  for (guint i = 0; is_same && items[i] != NULL; i++)
    is_same = g_str_equal (gtk_string_list_get_string (GTK_STRING_LIST (list), i), items[i]);
  return is_same;
}

void
kiln_drop_down_show_choice (GtkDropDown *drop_down, const char *const *names, const char *chosen)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) items = NULL;
  guint index = 0;

  if (chosen == NULL)
    chosen = *names != NULL ? "—" : NULL;
  g_strv_builder_addv (builder, (const char **) names);
  if (chosen != NULL && !g_strv_contains (names, chosen))
    g_strv_builder_add (builder, chosen);
  items = g_strv_builder_end (builder);

  if (!has_items (drop_down, items))
    kiln_drop_down_list_names (drop_down, (const char *const *) items);
  while (chosen != NULL && !g_str_equal (items[index], chosen))
    index++;
  gtk_drop_down_set_selected (drop_down, index);
}

void
kiln_text_buffer_show_text (GtkTextBuffer *buffer, const char *text)
{
  g_autofree char *old = NULL;

  g_object_get (buffer, "text", &old, NULL);
  if (!g_str_equal (text, old))
    gtk_text_buffer_set_text (buffer, text, -1);
}

void
kiln_widget_follow (gpointer widget, gpointer model, const char *signal, GCallback handler)
{
  g_signal_connect_object (model, signal, handler, widget, G_CONNECT_SWAPPED);
  ((void (*) (gpointer)) handler) (widget);
}
