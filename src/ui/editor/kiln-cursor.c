#include "ui/editor/kiln-cursor.h"

#define STEADY_FRAMES 3
#define MAX_FRAMES 120
#define PART_ABOVE 0.4

typedef struct
{
  guint n_frames;
  guint n_steady_frames;
} Reveal;

static void
get_iter (GtkTextView *view, GtkTextIter *iter)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);

  gtk_text_buffer_get_iter_at_mark (buffer, iter, gtk_text_buffer_get_insert (buffer));
}

KilnPosition
kiln_cursor_get_position (GtkTextView *view)
{
  return kiln_position_from_cursor (gtk_text_view_get_buffer (view));
}

gboolean
kiln_cursor_is_in_view (GtkTextView *view)
{
  GdkRectangle cursor, visible;
  GtkTextIter iter;
  int height, middle;

  get_iter (view, &iter);
  gtk_text_view_get_line_yrange (view, &iter, NULL, &height);
  gtk_text_view_get_iter_location (view, &iter, &cursor);
  gtk_text_view_get_visible_rect (view, &visible);
  middle = cursor.y + cursor.height / 2;

  /* A line that has not been measured has no height. */
  return height > 0 && middle >= visible.y && middle <= visible.y + visible.height &&
         cursor.x >= visible.x && cursor.x <= visible.x + visible.width;
}

static void
scroll_to_cursor (GtkTextView *view)
{
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (view));
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);
  GtkTextIter iter;
  int top, height;

  gtk_text_view_scroll_to_mark (view, gtk_text_buffer_get_insert (buffer), 0, TRUE, 1, PART_ABOVE);
  get_iter (view, &iter);
  gtk_text_view_get_line_yrange (view, &iter, &top, &height);

  /* GTK measures the line and scrolls only once something is to be redrawn, such as the cursor. It
   * then starts an animation, whose goal would soon be out of date. */
  if (height == 0)
    gtk_text_buffer_move_mark (buffer, gtk_text_buffer_get_insert (buffer), &iter);
  else
    gtk_adjustment_set_value (adjustment,
                              top - PART_ABOVE * gtk_adjustment_get_page_size (adjustment));
}

/* GTK scrolls to where it guesses the line to be, and lines above it grow as they are measured. */
static gboolean
on_frame (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  GtkTextView *view = GTK_TEXT_VIEW (widget);
  Reveal *reveal = user_data;

  if (kiln_cursor_is_in_view (view))
    reveal->n_steady_frames++;
  else if (gtk_widget_get_height (widget) > 0)
    {
      reveal->n_steady_frames = 0;
      scroll_to_cursor (view);
    }

  return reveal->n_steady_frames < STEADY_FRAMES && ++reveal->n_frames < MAX_FRAMES;
}

void
kiln_cursor_reveal (GtkTextView *view)
{
  gtk_widget_add_tick_callback (GTK_WIDGET (view), on_frame, g_new0 (Reveal, 1), g_free);
}

void
kiln_cursor_go_to (GtkTextView *view, KilnPosition position)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);
  GtkTextIter iter;

  kiln_position_to_iter (position, buffer, &iter);
  gtk_text_buffer_place_cursor (buffer, &iter);
  kiln_cursor_reveal (view);
}
