#include "ui/documents/kiln-buffer-update.h"

#include "ui/documents/kiln-buffer-position.h"

/* A CRLF is one character here: GTK would count its halves as two line ends. */
static gboolean
is_inside_character (const char *text, gsize at)
{
  return (text[at] & 0xc0) == 0x80 || (at > 0 && text[at - 1] == '\r' && text[at] == '\n');
}

void
kiln_buffer_update (GtkTextBuffer *buffer, const char *text)
{
  g_autofree char *old = NULL;
  GtkTextIter start, end, cursor;
  gsize head = 0, old_end, new_end = strlen (text);
  KilnPosition position;
  gboolean replaces_cursor;

  gtk_text_buffer_get_bounds (buffer, &start, &end);
  old = gtk_text_buffer_get_slice (buffer, &start, &end, TRUE);
  old_end = strlen (old);
  if (g_str_equal (old, text))
    return;

  while (old[head] == text[head])
    head++;
  while (is_inside_character (old, head) || is_inside_character (text, head))
    head--;
  for (; old_end > head && new_end > head && old[old_end - 1] == text[new_end - 1]; old_end--)
    new_end--;
  for (; is_inside_character (old, old_end) || is_inside_character (text, new_end); old_end++)
    new_end++;

  gtk_text_buffer_get_iter_at_offset (buffer, &start, g_utf8_strlen (old, head));
  gtk_text_buffer_get_iter_at_offset (buffer, &end, g_utf8_strlen (old, old_end));
  gtk_text_buffer_get_iter_at_mark (buffer, &cursor, gtk_text_buffer_get_insert (buffer));
  position = kiln_position_from_iter (&cursor);
  replaces_cursor =
      gtk_text_iter_equal (&cursor, &start) || gtk_text_iter_in_range (&cursor, &start, &end);

  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_delete (buffer, &start, &end);
  gtk_text_buffer_insert (buffer, &start, text + head, new_end - head);
  gtk_text_buffer_end_user_action (buffer);

  if (replaces_cursor)
    {
      kiln_position_to_iter (position, buffer, &cursor);
      gtk_text_buffer_place_cursor (buffer, &cursor);
    }
}
