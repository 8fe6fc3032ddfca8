#include "ui/features/assist/kiln-dimming.h"

#include "engine/assist/kiln-answer.h"
#include "ui/documents/kiln-buffer-position.h"

static GtkTextTag *
ensure_tag (GtkTextBuffer *buffer)
{
  GtkTextTag *tag =
      gtk_text_tag_table_lookup (gtk_text_buffer_get_tag_table (buffer), KILN_INACTIVE_TAG);

  /* This grey is faint but legible on light and dark alike. */
  if (tag == NULL)
    tag = gtk_text_buffer_create_tag (buffer, KILN_INACTIVE_TAG, "foreground",
                                      "rgba(128,128,128,0.8)", "weight", PANGO_WEIGHT_NORMAL, NULL);
  return tag;
}

/* Touches only what changes: tagging a stretch lays it out again, even if it had the tag. */
static void
set_dimmed (GtkTextTag *tag, GtkTextIter start, const GtkTextIter *limit, gboolean dimmed)
{
  GtkTextBuffer *buffer = gtk_text_iter_get_buffer (limit);

  while (gtk_text_iter_compare (&start, limit) < 0)
    {
      GtkTextIter end = start;

      gtk_text_iter_forward_to_tag_toggle (&end, tag);
      if (gtk_text_iter_compare (&end, limit) > 0)
        end = *limit;

      if (dimmed && !gtk_text_iter_has_tag (&start, tag))
        gtk_text_buffer_apply_tag (buffer, tag, &start, &end);
      else if (!dimmed && gtk_text_iter_has_tag (&start, tag))
        gtk_text_buffer_remove_tag (buffer, tag, &start, &end);
      start = end;
    }
}

void
kiln_dimming_apply (GtkTextBuffer *buffer, const GArray *inactive)
{
  GtkTextTag *tag = ensure_tag (buffer);
  GtkTextIter done, start, end;

  gtk_text_buffer_get_start_iter (buffer, &done);
  for (guint i = 0; inactive != NULL && i < inactive->len; i++)
    {
      const KilnLineRange *lines = &g_array_index (inactive, KilnLineRange, i);

      kiln_position_to_iter ((KilnPosition){ lines->first, 1 }, buffer, &start);
      kiln_position_to_iter ((KilnPosition){ lines->last + 1, 1 }, buffer, &end);
      set_dimmed (tag, done, &start, FALSE);
      set_dimmed (tag, start, &end, TRUE);
      done = end;
    }
  gtk_text_buffer_get_end_iter (buffer, &end);
  set_dimmed (tag, done, &end, FALSE);
}
