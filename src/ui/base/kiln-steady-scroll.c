#include "ui/base/kiln-steady-scroll.h"

static int
get_full_height (GtkTextView *view)
{
  GtkTextIter end;
  int top, height;

  gtk_text_buffer_get_end_iter (gtk_text_view_get_buffer (view), &end);
  gtk_text_view_get_line_yrange (view, &end, &top, &height);
  return top + height + gtk_text_view_get_bottom_margin (view);
}

/* When lines above the view grow, GTK scrolls along before it has raised the upper bound. The value
 * is cut short, and the view would leap back. The view still holds the right one. */
static void
on_value_changed (GtkAdjustment *adjustment, GtkTextView *view)
{
  double value = gtk_adjustment_get_value (adjustment);
  double page = gtk_adjustment_get_page_size (adjustment);
  GdkRectangle wanted;

  gtk_text_view_get_visible_rect (view, &wanted);
  if (value >= wanted.y || value + page < gtk_adjustment_get_upper (adjustment) ||
      wanted.y + page > get_full_height (view))
    return;

  gtk_adjustment_set_upper (adjustment, get_full_height (view));
  gtk_adjustment_set_value (adjustment, wanted.y);
}

void
kiln_steady_scroll_install (GtkTextView *view)
{
  GtkAdjustment *adjustment = gtk_adjustment_new (0, 0, 0, 0, 0, 0);

  /* GTK draws from a margin's height above the first line that it has measured. Unmeasured lines
   * have no height, so thousands of them can fit in there. */
  gtk_text_view_set_top_margin (view, 0);

  /* The adjustment is new, so that this handler runs before the view's own. */
  g_signal_connect_object (adjustment, "value-changed", G_CALLBACK (on_value_changed), view, 0);
  gtk_scrolled_window_set_vadjustment (
      GTK_SCROLLED_WINDOW (gtk_widget_get_parent (GTK_WIDGET (view))), adjustment);
}
