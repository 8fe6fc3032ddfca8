#include "ui/documents/kiln-buffer-position.h"

KilnPosition
kiln_position_from_iter (const GtkTextIter *iter)
{
  return (KilnPosition){ gtk_text_iter_get_line (iter) + 1,
                         gtk_text_iter_get_line_offset (iter) + 1 };
}

KilnPosition
kiln_position_from_cursor (GtkTextBuffer *buffer)
{
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_mark (buffer, &iter, gtk_text_buffer_get_insert (buffer));
  return kiln_position_from_iter (&iter);
}

void
kiln_position_to_iter (KilnPosition position, GtkTextBuffer *buffer, GtkTextIter *iter)
{
  gtk_text_buffer_get_iter_at_line_offset (buffer, iter, CLAMP (position.line, 1, G_MAXINT) - 1,
                                           CLAMP (position.character, 1, G_MAXINT) - 1);
}
