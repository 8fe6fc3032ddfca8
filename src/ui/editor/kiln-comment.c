#include "ui/editor/kiln-comment.h"

static gboolean
skip (GtkTextIter *iter, char c)
{
  if (gtk_text_iter_get_char (iter) != (gunichar) c)
    return FALSE;
  gtk_text_iter_forward_char (iter);
  return TRUE;
}

/* Whether the line has more than blanks. */
static gboolean
find_text (GtkTextBuffer *buffer, int line, GtkTextIter *iter)
{
  gtk_text_buffer_get_iter_at_line (buffer, iter, line);
  while (skip (iter, ' ') || skip (iter, '\t'))
    ;
  return !gtk_text_iter_ends_line (iter);
}

static gboolean
skip_marker (GtkTextIter *iter)
{
  for (const char *p = "//"; *p != '\0'; p++)
    if (!skip (iter, *p))
      return FALSE;
  skip (iter, ' ');
  return TRUE;
}

void
kiln_comment_toggle (GtkTextBuffer *buffer)
{
  gboolean all_commented = TRUE;
  int first, last, column = G_MAXINT;
  GtkTextIter start, end;

  gtk_text_buffer_get_selection_bounds (buffer, &start, &end);
  first = gtk_text_iter_get_line (&start);
  last = gtk_text_iter_get_line (&end);
  if (last > first && gtk_text_iter_starts_line (&end))
    last--;

  for (int line = first; line <= last; line++)
    if (find_text (buffer, line, &start))
      {
        column = MIN (column, gtk_text_iter_get_line_offset (&start));
        all_commented = all_commented && skip_marker (&start);
      }

  gtk_text_buffer_begin_user_action (buffer);
  for (int line = first; line <= last; line++)
    {
      if (!find_text (buffer, line, &start))
        continue;

      end = start;
      if (all_commented && skip_marker (&end))
        gtk_text_buffer_delete (buffer, &start, &end);
      else
        {
          gtk_text_iter_set_line_offset (&start, column);
          gtk_text_buffer_insert (buffer, &start, "// ", -1);
        }
    }
  gtk_text_buffer_end_user_action (buffer);
}
