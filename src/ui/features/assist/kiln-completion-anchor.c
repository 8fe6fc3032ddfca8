#include "ui/features/assist/kiln-completion-anchor.h"

/* After a dot the word is empty, and GTK 4.8 finds no monitor for an anchor without a width. */
static void
widen (GtkPopover *list)
{
  GdkRectangle anchor;

  if (gtk_popover_get_pointing_to (list, &anchor) && anchor.width == 0)
    {
      anchor.width = 1;
      gtk_popover_set_pointing_to (list, &anchor);
    }
}

/* The text scrolls under the list when the problems open. */
static void
follow_cursor (GtkPopover *list)
{
  GtkWidget *parent = gtk_widget_get_parent (GTK_WIDGET (list));
  GdkRectangle anchor, cursor;

  if (!gtk_widget_get_mapped (GTK_WIDGET (list)) || !gtk_popover_get_pointing_to (list, &anchor))
    return;

  gtk_text_view_get_cursor_locations (GTK_TEXT_VIEW (parent), NULL, &cursor, NULL);
  gtk_text_view_buffer_to_window_coords (GTK_TEXT_VIEW (parent), GTK_TEXT_WINDOW_WIDGET, cursor.x,
                                         cursor.y, NULL, &anchor.y);
  anchor.y = CLAMP (anchor.y, 0, gtk_widget_get_height (parent));
  gtk_popover_set_pointing_to (list, &anchor);
}

/* The list is private, and is made when it is first needed. */
static void
on_children_changed (GListModel *children,
                     guint position,
                     guint removed,
                     guint added,
                     GtkScrollable *view)
{
  g_autoptr (GtkWidget) child = added > 0 ? g_list_model_get_item (children, position) : NULL;

  if (!GTK_IS_POPOVER (child) || !gtk_widget_has_css_class (child, "completion"))
    return;

  g_signal_connect (child, "notify::pointing-to", G_CALLBACK (widen), NULL);
  g_signal_connect_object (gtk_scrollable_get_vadjustment (view), "value-changed",
                           G_CALLBACK (follow_cursor), child, G_CONNECT_SWAPPED);
}

void
kiln_completion_anchor_install (GtkTextView *view)
{
  GListModel *children = gtk_widget_observe_children (GTK_WIDGET (view));

  g_signal_connect (children, "items-changed", G_CALLBACK (on_children_changed), view);
  g_object_set_data_full (G_OBJECT (view), "kiln-completion-anchor", children, g_object_unref);
}
