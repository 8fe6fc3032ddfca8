#include "kiln-document.h"

#include "kiln-disk.h"

struct _KilnDocument
{
  GtkSourceBuffer parent_instance;

  char *path;
  char *title;
  gboolean untitled;
  KilnTextFormat format;
  guint n_edits;
};

G_DEFINE_FINAL_TYPE (KilnDocument, kiln_document, GTK_SOURCE_TYPE_BUFFER)

enum
{
  PROP_PATH = 1,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];
static guint edited_signal;

gboolean
kiln_path_is_header (const char *path)
{
  static const char *const suffixes[] = { ".h", ".hh", ".hpp", ".clh", ".hcl", ".inc", ".inl" };
  const char *suffix = strrchr (path, '.');

  for (gsize i = 0; suffix != NULL && i < G_N_ELEMENTS (suffixes); i++)
    if (g_ascii_strcasecmp (suffix, suffixes[i]) == 0)
      return TRUE;
  return FALSE;
}

static void
set_path (KilnDocument *self, const char *path)
{
  if (g_strcmp0 (self->path, path) == 0)
    return;

  g_free (self->path);
  g_free (self->title);
  self->path = g_strdup (path);
  self->title = g_filename_display_basename (path);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PATH]);
}

static char *
dup_text (KilnDocument *self)
{
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (GTK_TEXT_BUFFER (self), &start, &end);
  return gtk_text_buffer_get_slice (GTK_TEXT_BUFFER (self), &start, &end, TRUE);
}

static void
kiln_document_insert_text (GtkTextBuffer *buffer, GtkTextIter *iter, const char *text, int length)
{
  KilnEdit edit;

  edit.start = edit.old_end = kiln_position_from_iter (iter);
  GTK_TEXT_BUFFER_CLASS (kiln_document_parent_class)->insert_text (buffer, iter, text, length);
  edit.new_end = kiln_position_from_iter (iter);

  KILN_DOCUMENT (buffer)->n_edits++;
  g_signal_emit (buffer, edited_signal, 0, &edit);
}

static void
kiln_document_delete_range (GtkTextBuffer *buffer, GtkTextIter *start, GtkTextIter *end)
{
  KilnEdit edit;

  edit.start = edit.new_end = kiln_position_from_iter (start);
  edit.old_end = kiln_position_from_iter (end);
  GTK_TEXT_BUFFER_CLASS (kiln_document_parent_class)->delete_range (buffer, start, end);

  KILN_DOCUMENT (buffer)->n_edits++;
  g_signal_emit (buffer, edited_signal, 0, &edit);
}

static void
kiln_document_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  switch (id)
    {
    case PROP_PATH:
      g_value_set_string (value, KILN_DOCUMENT (object)->path);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
kiln_document_finalize (GObject *object)
{
  KilnDocument *self = KILN_DOCUMENT (object);

  g_free (self->path);
  g_free (self->title);

  G_OBJECT_CLASS (kiln_document_parent_class)->finalize (object);
}

static void
kiln_document_class_init (KilnDocumentClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkTextBufferClass *buffer_class = GTK_TEXT_BUFFER_CLASS (klass);

  object_class->get_property = kiln_document_get_property;
  object_class->finalize = kiln_document_finalize;
  buffer_class->insert_text = kiln_document_insert_text;
  buffer_class->delete_range = kiln_document_delete_range;

  properties[PROP_PATH] =
      g_param_spec_string ("path", NULL, NULL, NULL, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  edited_signal = g_signal_new ("edited", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
kiln_document_init (KilnDocument *self)
{
}

KilnDocument *
kiln_document_new (const char *path, gboolean untitled, const KilnTextFormat *format)
{
  KilnDocument *self;

  g_return_val_if_fail (path != NULL, NULL);

  self = g_object_new (KILN_TYPE_DOCUMENT, NULL);
  self->untitled = untitled;
  if (format != NULL)
    self->format = *format;
  set_path (self, path);
  return self;
}

const char *
kiln_document_get_path (KilnDocument *self)
{
  return self->path;
}

const char *
kiln_document_get_title (KilnDocument *self)
{
  return self->title;
}

gboolean
kiln_document_is_untitled (KilnDocument *self)
{
  return self->untitled;
}

gboolean
kiln_document_is_modified (KilnDocument *self)
{
  return gtk_text_buffer_get_modified (GTK_TEXT_BUFFER (self));
}

GBytes *
kiln_document_dup_contents (KilnDocument *self)
{
  g_autofree char *text = dup_text (self);
  GBytes *encoded = kiln_text_encode (text, &self->format, NULL);

  return encoded != NULL ? encoded : g_bytes_new (text, strlen (text));
}

void
kiln_document_use_utf8 (KilnDocument *self)
{
  self->format.encoding = KILN_ENCODING_UTF8;
  self->format.bom = FALSE;
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  KilnDocument *self = g_task_get_source_object (task);
  GError *error = NULL;
  g_autofree char *path = kiln_disk_write_finish (result, &error);

  if (path == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  /* What was typed during the save is not on the disk. */
  gtk_text_buffer_set_modified (GTK_TEXT_BUFFER (self),
                                self->n_edits != GPOINTER_TO_UINT (g_task_get_task_data (task)));
  self->untitled = FALSE;
  set_path (self, path);
  g_task_return_boolean (task, TRUE);
}

void
kiln_document_save_async (KilnDocument *self,
                          const char *path,
                          GAsyncReadyCallback callback,
                          gpointer user_data)
{
  g_autoptr (GTask) task = NULL;
  g_autofree char *text = NULL;
  g_autoptr (GBytes) contents = NULL;
  GError *error = NULL;

  g_return_if_fail (KILN_IS_DOCUMENT (self));
  g_return_if_fail (path != NULL);

  task = g_task_new (self, NULL, callback, user_data);
  g_task_set_task_data (task, GUINT_TO_POINTER (self->n_edits), NULL);
  text = dup_text (self);
  contents = kiln_text_encode (text, &self->format, &error);
  if (contents == NULL)
    g_task_return_error (task, error);
  else
    kiln_disk_write_async (path, contents, on_written, g_steal_pointer (&task));
}

gboolean
kiln_document_save_finish (KilnDocument *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
