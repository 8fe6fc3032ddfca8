#include "ui/documents/kiln-buffer-fill.h"

#include "ui/base/kiln-highlighting.h"
#include "ui/documents/kiln-document.h"

#define PIECE_SIZE ((gsize) 64 << 10)
#define MAX_LINES_ANALYSED 100000

typedef struct
{
  char *text;
  const char *rest;
} Fill;

static void
fill_free (Fill *fill)
{
  g_free (fill->text);
  g_free (fill);
}

static gboolean
append_piece (gpointer user_data)
{
  GTask *task = user_data;
  GtkTextBuffer *buffer = g_task_get_source_object (task);
  Fill *fill = g_task_get_task_data (task);
  const char *end = strchrnul (fill->rest + strnlen (fill->rest, PIECE_SIZE), '\n');
  GtkTextIter iter;

  if (g_task_return_error_if_cancelled (task))
    return G_SOURCE_REMOVE;

  /* GTK would count a CRLF that arrives in two pieces as two line ends. */
  end += *end == '\n';

  gtk_text_buffer_begin_irreversible_action (buffer);
  gtk_text_buffer_get_end_iter (buffer, &iter);
  gtk_text_buffer_insert (buffer, &iter, fill->rest, end - fill->rest);
  gtk_text_buffer_end_irreversible_action (buffer);

  /* Until GtkSourceView has analysed a text to its end, each key has it tag all that it has done
   * below the cursor again. */
  if (KILN_IS_DOCUMENT (buffer) && gtk_text_iter_get_line (&iter) < MAX_LINES_ANALYSED)
    kiln_highlighting_analyse_to (&iter);

  fill->rest = end;
  if (*end != '\0')
    return G_SOURCE_CONTINUE;

  gtk_text_buffer_get_start_iter (buffer, &iter);
  gtk_text_buffer_place_cursor (buffer, &iter);
  gtk_text_buffer_set_modified (buffer, FALSE);
  g_task_return_boolean (task, TRUE);
  return G_SOURCE_REMOVE;
}

void
kiln_buffer_fill_async (GtkTextBuffer *buffer,
                        char *text,
                        GCancellable *cancellable,
                        GAsyncReadyCallback callback,
                        gpointer user_data)
{
  GTask *task = g_task_new (buffer, cancellable, callback, user_data);
  Fill *fill = g_new0 (Fill, 1);

  fill->rest = fill->text = text;
  g_task_set_task_data (task, fill, (GDestroyNotify) fill_free);

  /* After drawing, but before the views' own long work of measuring lines. */
  g_idle_add_full (GDK_PRIORITY_REDRAW + 1, append_piece, task, g_object_unref);
}

gboolean
kiln_buffer_fill_finish (GtkTextBuffer *buffer, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
