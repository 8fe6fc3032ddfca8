/* A language file cannot tell which strings hold kernels. So the code of the literals is kept in a
 * hidden buffer, which GtkSourceView highlights as OpenCL, and its styles are copied from there. */

#include "ui/editor/kiln-literal-painter.h"

#include <adwaita.h>

#include "core/source/kiln-host-language.h"
#include "engine/processes/kiln-task.h"
#include "ui/base/kiln-highlighting.h"
#include "ui/documents/kiln-buffer-update.h"
#include "ui/editor/kiln-literal-map.h"

/* This many lines above and below the view are painted too. */
#define MARGIN 60

/* A file that was OpenCL itself is looked at again only when the typing pauses. */
#define PAUSE_MS 500

typedef struct
{
  char *path;
  char *text;
} Request;

typedef struct
{
  GdkRGBA color;
  int weight;
  PangoStyle slant;
} Style;

struct _KilnLiteralPainter
{
  GObject parent_instance;

  KilnDocument *document;
  GtkSourceBuffer *code;
  GtkTextTag *literal_tag;
  GtkTextTag *prose_tag;
  GHashTable *style_tags; /* This maps the bytes of each Style to its tag in the document. */
  GdkRGBA text_color;

  KilnLiteralMap *map; /* @map is NULL from an edit until the text has been read again. */
  gboolean is_host;    /* The file was one when it was last read, or is named like one. */
  gboolean is_reading;
  gboolean is_stale;
  guint idle;

  guint first_shown, last_shown;
  guint first_painted, last_painted;
};

G_DEFINE_FINAL_TYPE (KilnLiteralPainter, kiln_literal_painter, G_TYPE_OBJECT)

static void queue_update (KilnLiteralPainter *self);

static GtkTextBuffer *
get_buffer (KilnLiteralPainter *self)
{
  return GTK_TEXT_BUFFER (self->document);
}

static Style
read_style (KilnLiteralPainter *self, const GtkTextIter *iter)
{
  g_autoptr (GSList) tags = gtk_text_iter_get_tags (iter);
  Style style = { self->text_color, PANGO_WEIGHT_NORMAL, PANGO_STYLE_NORMAL };

  for (GSList *tag = tags; tag != NULL; tag = tag->next)
    {
      g_autoptr (GdkRGBA) color = NULL;
      gboolean has_color, has_weight, has_slant;

      g_object_get (tag->data, "foreground-set", &has_color, "foreground-rgba", &color,
                    "weight-set", &has_weight, "style-set", &has_slant, NULL);
      if (has_color && color != NULL)
        style.color = *color;
      if (has_weight)
        g_object_get (tag->data, "weight", &style.weight, NULL);
      if (has_slant)
        g_object_get (tag->data, "style", &style.slant, NULL);
    }
  return style;
}

static GtkTextTag *
get_style_tag (KilnLiteralPainter *self, Style style)
{
  g_autoptr (GBytes) key = g_bytes_new (&style, sizeof style);
  GtkTextTag *tag = g_hash_table_lookup (self->style_tags, key);

  if (tag == NULL)
    {
      tag = gtk_text_buffer_create_tag (get_buffer (self), NULL, "foreground-rgba", &style.color,
                                        "weight", style.weight, "style", style.slant, NULL);
      g_hash_table_insert (self->style_tags, g_steal_pointer (&key), tag);
    }
  return tag;
}

static void
paint_run (KilnLiteralPainter *self, const KilnCodeRun *run)
{
  GtkTextIter from, limit, start, end;

  gtk_text_buffer_get_iter_at_offset (GTK_TEXT_BUFFER (self->code), &from, run->offset);
  gtk_text_buffer_get_iter_at_offset (GTK_TEXT_BUFFER (self->code), &limit,
                                      run->offset + run->length);
  gtk_text_buffer_get_iter_at_line_offset (get_buffer (self), &start, run->line - 1,
                                           run->character);

  while (gtk_text_iter_compare (&from, &limit) < 0)
    {
      GtkTextIter to = from;

      if (!gtk_text_iter_forward_to_tag_toggle (&to, NULL) ||
          gtk_text_iter_compare (&to, &limit) > 0)
        to = limit;
      end = start;
      gtk_text_iter_forward_chars (&end, gtk_text_iter_get_offset (&to) -
                                             gtk_text_iter_get_offset (&from));

      gtk_text_buffer_apply_tag (get_buffer (self), self->literal_tag, &start, &end);
      gtk_text_buffer_apply_tag (get_buffer (self), get_style_tag (self, read_style (self, &from)),
                                 &start, &end);
      if (kiln_highlighting_is_prose (&from))
        gtk_text_buffer_apply_tag (get_buffer (self), self->prose_tag, &start, &end);
      from = to;
      start = end;
    }
}

static void
erase (KilnLiteralPainter *self, guint first_line, guint last_line)
{
  GtkTextIter start, end;
  GHashTableIter iter;
  gpointer tag;

  gtk_text_buffer_get_iter_at_line (get_buffer (self), &start, first_line - 1);
  gtk_text_buffer_get_iter_at_line (get_buffer (self), &end, last_line);
  gtk_text_buffer_remove_tag (get_buffer (self), self->literal_tag, &start, &end);
  gtk_text_buffer_remove_tag (get_buffer (self), self->prose_tag, &start, &end);
  g_hash_table_iter_init (&iter, self->style_tags);
  while (g_hash_table_iter_next (&iter, NULL, &tag))
    gtk_text_buffer_remove_tag (get_buffer (self), tag, &start, &end);
}

static void
paint (KilnLiteralPainter *self)
{
  const KilnCodeRun *runs = (const KilnCodeRun *) self->map->runs->data;
  guint first = 0, last = self->map->runs->len;
  GtkTextIter start, end;

  self->first_painted = MAX (self->first_shown, MARGIN + 1) - MARGIN;
  self->last_painted = self->last_shown + MARGIN;
  erase (self, self->first_painted, self->last_painted);

  while (first < last && runs[first].line < self->first_painted)
    first++;
  while (first < last && runs[last - 1].line > self->last_painted)
    last--;
  if (first == last)
    return;

  gtk_text_buffer_get_iter_at_offset (GTK_TEXT_BUFFER (self->code), &start, runs[first].offset);
  gtk_text_buffer_get_iter_at_offset (GTK_TEXT_BUFFER (self->code), &end,
                                      runs[last - 1].offset + runs[last - 1].length);
  gtk_source_buffer_ensure_highlight (self->code, &start, &end);
  for (guint i = first; i < last; i++)
    paint_run (self, &runs[i]);
}

/* Plain code needs a colour of its own, to cover that of the host's strings. */
static void
read_text_color (KilnLiteralPainter *self)
{
  GtkSourceStyleScheme *scheme =
      gtk_source_buffer_get_style_scheme (GTK_SOURCE_BUFFER (self->document));
  GtkSourceStyle *style =
      scheme != NULL ? gtk_source_style_scheme_get_style (scheme, "text") : NULL;
  gboolean is_dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  g_autofree char *color = NULL;

  if (style != NULL)
    g_object_get (style, "foreground", &color, NULL);
  if (color == NULL || !gdk_rgba_parse (&self->text_color, color))
    gdk_rgba_parse (&self->text_color, is_dark ? "white" : "black");
}

static void
use_map (KilnLiteralPainter *self, KilnLiteralMap *map)
{
  self->map = map;
  self->is_host = map->language != NULL;
  kiln_highlighting_set_host (GTK_SOURCE_BUFFER (self->document), map->language);
  if (!self->is_host && self->code == NULL)
    {
      g_clear_pointer (&self->map, kiln_literal_map_free);
      return;
    }

  if (self->code == NULL)
    {
      self->code = g_object_new (GTK_SOURCE_TYPE_BUFFER, "enable-undo", FALSE,
                                 "highlight-matching-brackets", FALSE, NULL);
      kiln_highlighting_apply (self->code);
      self->literal_tag = gtk_text_buffer_create_tag (get_buffer (self), KILN_LITERAL_TAG, NULL);
      self->prose_tag =
          gtk_text_buffer_create_tag (get_buffer (self), KILN_LITERAL_PROSE_TAG, NULL);
    }
  kiln_buffer_update (GTK_TEXT_BUFFER (self->code), map->code->str);
  read_text_color (self);
  paint (self);
}

static void
request_free (gpointer data)
{
  Request *request = data;

  g_free (request->path);
  g_free (request->text);
  g_free (request);
}

static void
read_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;

  g_task_return_pointer (task, kiln_literal_map_new (request->path, request->text),
                         (GDestroyNotify) kiln_literal_map_free);
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnLiteralPainter) self = user_data;

  self->is_reading = FALSE;
  if (self->is_stale)
    queue_update (self);
  else
    use_map (self, g_task_propagate_pointer (G_TASK (result), NULL));
}

static void
start_reading (KilnLiteralPainter *self)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_read, g_object_ref (self));
  Request *request = g_new (Request, 1);

  *request = (Request){ g_strdup (kiln_document_get_path (self->document)),
                        kiln_document_dup_lines (self->document) };
  self->is_reading = TRUE;
  self->is_stale = FALSE;
  g_task_set_task_data (task, request, request_free);
  kiln_task_run_for_main_loop (task, read_in_thread);
}

static gboolean
update (gpointer data)
{
  KilnLiteralPainter *self = data;

  self->idle = 0;
  if (self->map != NULL)
    paint (self);
  else if (self->is_stale && !self->is_reading)
    start_reading (self);
  return G_SOURCE_REMOVE;
}

static void
queue_update (KilnLiteralPainter *self)
{
  if (self->idle == 0)
    self->idle = g_idle_add_full (G_PRIORITY_HIGH_IDLE, update, self, NULL);
}

/* A file that was saved under another name may have stopped being a host file. */
static void
forget_map (KilnLiteralPainter *self)
{
  self->is_stale = TRUE;
  g_clear_pointer (&self->map, kiln_literal_map_free);
  if (self->is_host)
    {
      queue_update (self);
    }
  else if (kiln_path_is_host (kiln_document_get_path (self->document)))
    {
      g_clear_handle_id (&self->idle, g_source_remove);
      self->idle = g_timeout_add (PAUSE_MS, update, self);
    }
}

static void
kiln_literal_painter_finalize (GObject *object)
{
  KilnLiteralPainter *self = KILN_LITERAL_PAINTER (object);

  g_clear_handle_id (&self->idle, g_source_remove);
  g_clear_pointer (&self->map, kiln_literal_map_free);
  g_hash_table_unref (self->style_tags);
  g_clear_object (&self->code);
  g_object_unref (self->document);

  G_OBJECT_CLASS (kiln_literal_painter_parent_class)->finalize (object);
}

static void
kiln_literal_painter_class_init (KilnLiteralPainterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_literal_painter_finalize;
}

static void
kiln_literal_painter_init (KilnLiteralPainter *self)
{
  self->style_tags =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
}

KilnLiteralPainter *
kiln_literal_painter_new (KilnDocument *document)
{
  static const char *const signals[] = { "edited", "notify::path", "notify::style-scheme" };
  KilnLiteralPainter *self = g_object_new (KILN_TYPE_LITERAL_PAINTER, NULL);

  self->document = g_object_ref (document);
  self->is_host = kiln_path_is_host (kiln_document_get_path (document));
  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_connect_object (document, signals[i], G_CALLBACK (forget_map), self,
                             G_CONNECT_SWAPPED);
  forget_map (self);
  return self;
}

void
kiln_literal_painter_show (KilnLiteralPainter *self, guint first_line, guint last_line)
{
  self->first_shown = first_line;
  self->last_shown = last_line;

  /* The view asks while it is drawn, which is no time to change tags. */
  if (self->map != NULL && (first_line < self->first_painted || last_line > self->last_painted))
    queue_update (self);
}
