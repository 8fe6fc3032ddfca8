#include "config.h"

#include "ui/features/assist/kiln-fixes.h"

#include <glib/gi18n.h>

static int
compare_locations (KilnPlace a, KilnPlace b)
{
  if (a.line != b.line)
    return a.line < b.line ? -1 : 1;
  return (a.character > b.character) - (a.character < b.character);
}

static int
compare_changes (gconstpointer a, gconstpointer b)
{
  return compare_locations (((const KilnChange *) a)->start, ((const KilnChange *) b)->start);
}

char *
kiln_fix_dup_title (const KilnFix *self)
{
  const KilnChange *change = &g_array_index (self->changes, KilnChange, 0);

  if (self->changes->len > 1)
    return g_strdup (_ ("Apply clang’s fix"));
  if (*change->text == '\0')
    return g_strdup (_ ("Remove it"));
  if (compare_locations (change->start, change->end) == 0)
    return g_strdup_printf (_ ("Insert “%s”"), change->text);
  return g_strdup_printf (_ ("Replace with “%s”"), change->text);
}

void
kiln_fix_apply (const KilnFix *self, KilnDocument *document)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (document);
  g_autoptr (GArray) changes = g_array_copy (self->changes);

  /* From the end backwards, so that no change moves another. */
  g_array_sort (changes, compare_changes);
  gtk_text_buffer_begin_user_action (buffer);
  for (guint i = changes->len; i-- > 0;)
    {
      const KilnChange *change = &g_array_index (changes, KilnChange, i);
      GtkTextIter start, end;

      kiln_position_to_iter (kiln_place_get_position (&change->start), buffer, &start);
      kiln_position_to_iter (kiln_place_get_position (&change->end), buffer, &end);
      gtk_text_buffer_delete (buffer, &start, &end);
      gtk_text_buffer_insert (buffer, &start, change->text, -1);
    }
  gtk_text_buffer_end_user_action (buffer);
}
