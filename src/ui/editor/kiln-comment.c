#include "ui/editor/kiln-comment.h"

#include "ui/base/kiln-highlighting.h"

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
skip_marker (GtkTextIter *iter, const char *marker)
{
  for (const char *p = marker; *p != '\0'; p++)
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
  g_autofree char *opening = NULL;
  GtkTextIter start, end;
  const char *marker;

  gtk_text_buffer_get_selection_bounds (buffer, &start, &end);
  first = gtk_text_iter_get_line (&start);
  last = gtk_text_iter_get_line (&end);
  if (last > first && gtk_text_iter_starts_line (&end))
    last--;

  /* In a host file, the line of the cursor says in which language the comment is. */
  gtk_text_buffer_get_iter_at_mark (buffer, &start, gtk_text_buffer_get_insert (buffer));
  find_text (buffer, MIN (gtk_text_iter_get_line (&start), last), &start);
  marker = kiln_highlighting_get_line_comment (&start);
  opening = g_strconcat (marker, " ", NULL);

  for (int line = first; line <= last; line++)
    if (find_text (buffer, line, &start))
      {
        column = MIN (column, gtk_text_iter_get_line_offset (&start));
        all_commented = all_commented && skip_marker (&start, marker);
      }

  gtk_text_buffer_begin_user_action (buffer);
  for (int line = first; line <= last; line++)
    {
      if (!find_text (buffer, line, &start))
        continue;

      end = start;
      if (all_commented && skip_marker (&end, marker))
        gtk_text_buffer_delete (buffer, &start, &end);
      else
        {
          gtk_text_iter_set_line_offset (&start, column);
          gtk_text_buffer_insert (buffer, &start, opening, -1);
        }
    }
  gtk_text_buffer_end_user_action (buffer);
}
