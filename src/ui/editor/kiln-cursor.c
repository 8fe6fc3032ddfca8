#include "ui/editor/kiln-cursor.h"

#include <string.h>

#include "core/source/kiln-embedding.h"
#include "core/source/kiln-function-at.h"
#include "ui/documents/kiln-document.h"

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

/* In a host file, only the literals are OpenCL. */
char *
kiln_cursor_dup_function (GtkTextBuffer *buffer)
{
  g_autofree char *before = NULL;
  g_autofree char *text = NULL;
  g_autoptr (GBytes) whole = NULL;
  g_autoptr (GBytes) code = NULL;
  GtkTextIter start, cursor, end;

  gtk_text_buffer_get_bounds (buffer, &start, &end);
  gtk_text_buffer_get_iter_at_mark (buffer, &cursor, gtk_text_buffer_get_insert (buffer));
  before = gtk_text_iter_get_slice (&start, &cursor);
  text = gtk_text_iter_get_slice (&start, &end);
  whole = g_bytes_new_static (text, strlen (text));

  /* The cooked source is no document, and has no host code. */
  code = KILN_IS_DOCUMENT (buffer)
             ? kiln_embedding_blank (kiln_document_get_path (KILN_DOCUMENT (buffer)), whole,
                                     &(gboolean){ FALSE })
             : g_bytes_ref (whole);
  return kiln_text_dup_function_at (g_bytes_get_data (code, NULL), strlen (before));
}

/* A @slack of 0.5 lets half of the line's height lie outside. */
static gboolean
is_in_view (GtkTextView *view, double slack)
{
  GdkRectangle cursor, visible;
  GtkTextIter iter;
  int height, hidden;

  get_iter (view, &iter);
  gtk_text_view_get_line_yrange (view, &iter, NULL, &height);
  gtk_text_view_get_iter_location (view, &iter, &cursor);
  gtk_text_view_get_visible_rect (view, &visible);
  hidden = MAX (visible.y - cursor.y, cursor.y + cursor.height - visible.y - visible.height);

  /* A line that has not been measured has no height. */
  return height > 0 && hidden <= slack * cursor.height && cursor.x >= visible.x &&
         cursor.x <= visible.x + visible.width;
}

gboolean
kiln_cursor_is_in_view (GtkTextView *view)
{
  return is_in_view (view, 0.5);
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

  if (is_in_view (view, 0))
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

gboolean
kiln_text_view_get_iter_at_point (GtkTextView *view, int x, int y, GtkTextIter *iter)
{
  GdkRectangle row;

  gtk_text_view_window_to_buffer_coords (view, GTK_TEXT_WINDOW_WIDGET, x, y, &x, &y);
  gtk_text_view_get_line_at_y (view, iter, y, NULL);
  gtk_text_view_get_iter_location (view, iter, &row);

  /* GTK counts the spacing above and below a line as outside the text. */
  if (y <= row.y + row.height + gtk_text_view_get_pixels_below_lines (view))
    y = row.y + row.height / 2;
  if (gtk_text_view_get_iter_at_position (view, iter, NULL, x, y))
    return TRUE;
  gtk_text_view_get_line_at_y (view, iter, y, NULL);
  return FALSE;
}
