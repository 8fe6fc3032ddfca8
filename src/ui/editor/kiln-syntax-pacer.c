#include "kiln-syntax-pacer.h"

#define LONG_STRETCH 20
#define LINES_PER_STEP 300

/* Each step walks past all that lies before it, so further down, short ones gain nothing. */
#define LAST_PACED_LINE 60000

typedef struct
{
  GtkTextBuffer *buffer;
  int done_line;
  guint source;
} Pacer;

static void
pacer_free (Pacer *self)
{
  g_clear_handle_id (&self->source, g_source_remove);
  g_free (self);
}

static gboolean
step (gpointer user_data)
{
  Pacer *self = user_data;
  GtkTextIter start, end;

  self->source = 0;
  gtk_text_buffer_get_iter_at_line (self->buffer, &start, self->done_line);
  gtk_text_buffer_get_iter_at_line (self->buffer, &end, self->done_line + LINES_PER_STEP);
  gtk_source_buffer_ensure_highlight (GTK_SOURCE_BUFFER (self->buffer), &start, &end);
  return G_SOURCE_REMOVE;
}

/* Analysing an edit mostly ends within a line or two. A long stretch has more behind it. */
static void
on_analysed (GtkTextBuffer *buffer, const GtkTextIter *start, const GtkTextIter *end, Pacer *self)
{
  int last_line = gtk_text_iter_get_line (end);

  if (last_line - gtk_text_iter_get_line (start) < LONG_STRETCH || last_line > LAST_PACED_LINE)
    return;

  self->done_line = last_line;
  if (self->source == 0)
    self->source = g_idle_add_full (GTK_TEXT_VIEW_PRIORITY_VALIDATE, step, self, NULL);
}

void
kiln_syntax_pacer_install (GtkSourceBuffer *buffer)
{
  Pacer *self = g_new0 (Pacer, 1);

  self->buffer = GTK_TEXT_BUFFER (buffer);
  g_object_set_data_full (G_OBJECT (buffer), "kiln-syntax-pacer", self,
                          (GDestroyNotify) pacer_free);
  g_signal_connect (buffer, "highlight-updated", G_CALLBACK (on_analysed), self);
}

gboolean
kiln_syntax_pacer_is_near (const GtkTextIter *iter)
{
  GtkSourceBuffer *buffer = GTK_SOURCE_BUFFER (gtk_text_iter_get_buffer (iter));
  GtkTextIter before = *iter;

  gtk_text_iter_backward_lines (&before, LINES_PER_STEP);
  return gtk_text_iter_is_start (&before) ||
         gtk_source_buffer_iter_has_context_class (buffer, &before, "analysed");
}
