#include "ui/documents/kiln-document.h"

#include "core/kiln-memory.h"
#include "ui/documents/kiln-buffer-update.h"
#include "ui/documents/kiln-text-mirror.h"
#include "workbench/files/kiln-disk.h"

typedef enum
{
  JOB_CHECK,
  JOB_RELOAD,
  JOB_SAVE,
} JobKind;

typedef struct
{
  JobKind kind;
  char *path;
  GBytes *contents;
  guint n_edits;
  KilnSaveMode mode;
} Job;

struct _KilnDocument
{
  GtkSourceBuffer parent_instance;

  char *path;
  char *title;
  gboolean untitled;
  KilnTextFormat format;
  KilnTextMirror *mirror;
  guint n_edits;
  char *unmodified_text; /* what the buffer held when its flag was last cleared */
  gboolean is_in_history;

  char *checksum;
  char *found_checksum; /* by the last check */
  KilnFileState file_state;
  gboolean diverged; /* no undoing leads back to the file's text */

  /* GTasks, run one by one: a check beside a save would take it for an outside change. */
  GQueue jobs;
};

G_DEFINE_FINAL_TYPE (KilnDocument, kiln_document, GTK_SOURCE_TYPE_BUFFER)

enum
{
  PROP_PATH = 1,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];
static guint edited_signal;
static guint file_state_signal;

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

char *
kiln_document_dup_text (KilnDocument *self)
{
  return kiln_text_mirror_dup_text (self->mirror);
}

char *
kiln_document_dup_lines (KilnDocument *self)
{
  g_autofree char *text = kiln_document_dup_text (self);
  g_auto (GStrv) pieces = g_strsplit (text, "\r\n", -1);

  return g_strdelimit (g_strjoinv ("\n", pieces), "\r", '\n');
}

static void
kiln_document_insert_text (GtkTextBuffer *buffer, GtkTextIter *iter, const char *text, int length)
{
  KilnEdit edit;

  kiln_text_mirror_insert (KILN_DOCUMENT (buffer)->mirror, gtk_text_iter_get_offset (iter), text,
                           length);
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

  kiln_text_mirror_delete (KILN_DOCUMENT (buffer)->mirror, gtk_text_iter_get_offset (start),
                           gtk_text_iter_get_offset (end));
  edit.start = edit.new_end = kiln_position_from_iter (start);
  edit.old_end = kiln_position_from_iter (end);
  GTK_TEXT_BUFFER_CLASS (kiln_document_parent_class)->delete_range (buffer, start, end);

  KILN_DOCUMENT (buffer)->n_edits++;
  g_signal_emit (buffer, edited_signal, 0, &edit);
}

static void
kiln_document_modified_changed (GtkTextBuffer *buffer)
{
  KilnDocument *self = KILN_DOCUMENT (buffer);

  if (!self->is_in_history && !gtk_text_buffer_get_modified (buffer))
    kiln_take_string (&self->unmodified_text, kiln_document_dup_text (self));
}

/* GTK forgets a save at the next edit, and would take each earlier text for the saved one. */
static void
move_in_history (GtkTextBuffer *buffer, void (*move) (GtkTextBuffer *))
{
  KilnDocument *self = KILN_DOCUMENT (buffer);
  g_autofree char *text = NULL;

  self->is_in_history = TRUE;
  move (buffer);
  text = kiln_document_dup_text (self);
  gtk_text_buffer_set_modified (buffer, !g_str_equal (text, self->unmodified_text));
  self->is_in_history = FALSE;
}

static void
kiln_document_undo (GtkTextBuffer *buffer)
{
  move_in_history (buffer, GTK_TEXT_BUFFER_CLASS (kiln_document_parent_class)->undo);
}

static void
kiln_document_redo (GtkTextBuffer *buffer)
{
  move_in_history (buffer, GTK_TEXT_BUFFER_CLASS (kiln_document_parent_class)->redo);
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
  g_free (self->unmodified_text);
  g_free (self->checksum);
  g_free (self->found_checksum);
  kiln_text_mirror_free (self->mirror);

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
  buffer_class->modified_changed = kiln_document_modified_changed;
  buffer_class->undo = kiln_document_undo;
  buffer_class->redo = kiln_document_redo;

  properties[PROP_PATH] =
      g_param_spec_string ("path", NULL, NULL, NULL, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  edited_signal = g_signal_new ("edited", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  file_state_signal = g_signal_new ("file-state-changed", G_TYPE_FROM_CLASS (klass),
                                    G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_document_init (KilnDocument *self)
{
  self->mirror = kiln_text_mirror_new ();
  self->unmodified_text = g_strdup ("");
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

void
kiln_document_move (KilnDocument *self, const char *path)
{
  set_path (self, path);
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
  return self->diverged || self->file_state != KILN_FILE_SAME ||
         gtk_text_buffer_get_modified (GTK_TEXT_BUFFER (self));
}

GBytes *
kiln_document_dup_contents (KilnDocument *self)
{
  g_autofree char *text = kiln_document_dup_text (self);
  GBytes *encoded = kiln_text_encode (text, &self->format, NULL);

  return encoded != NULL ? encoded : kiln_text_encode (text, &(KilnTextFormat){ 0 }, NULL);
}

void
kiln_document_use_utf8 (KilnDocument *self)
{
  self->format.encoding = KILN_ENCODING_UTF8;
  self->format.bom = FALSE;
}

const KilnTextFormat *
kiln_document_get_format (KilnDocument *self)
{
  return &self->format;
}

void
kiln_document_set_format (KilnDocument *self, const KilnTextFormat *format)
{
  self->format = *format;
}

const char *
kiln_document_get_checksum (KilnDocument *self)
{
  return self->checksum;
}

void
kiln_document_set_checksum (KilnDocument *self, const char *checksum)
{
  kiln_take_string (&self->checksum, g_strdup (checksum));
}

KilnFileState
kiln_document_get_file_state (KilnDocument *self)
{
  return self->file_state;
}

static void
set_state (KilnDocument *self, KilnFileState file_state, gboolean diverged)
{
  if (self->file_state == file_state && self->diverged == diverged)
    return;

  self->file_state = file_state;
  self->diverged = diverged;
  g_signal_emit_by_name (self, "modified-changed");
  g_signal_emit (self, file_state_signal, 0);
}

void
kiln_document_mark_unsaved (KilnDocument *self)
{
  set_state (self, self->file_state, TRUE);
}

void
kiln_document_keep_text (KilnDocument *self)
{
  kiln_document_set_checksum (self, self->found_checksum);
  set_state (self, KILN_FILE_SAME, TRUE);
}

static void
show_file (KilnDocument *self, const KilnTextFile *file)
{
  self->format = file->format;
  kiln_document_set_checksum (self, file->checksum);
  kiln_buffer_update (GTK_TEXT_BUFFER (self), file->text);
  gtk_text_buffer_set_modified (GTK_TEXT_BUFFER (self), FALSE);
  set_state (self, KILN_FILE_SAME, FALSE);
}

static gboolean
has_own_changes (KilnDocument *self, const KilnTextFile *file)
{
  g_autofree char *text = NULL;

  if (!self->diverged && !gtk_text_buffer_get_modified (GTK_TEXT_BUFFER (self)))
    return FALSE;
  text = kiln_document_dup_text (self);
  return !g_str_equal (text, file->text);
}

static void
compare_with_file (KilnDocument *self, const KilnTextFile *file, const GError *error)
{
  kiln_take_string (&self->found_checksum, file != NULL ? g_strdup (file->checksum) : NULL);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    set_state (self, KILN_FILE_DELETED, self->diverged);
  else if (file != NULL && g_strcmp0 (file->checksum, self->checksum) == 0)
    set_state (self, KILN_FILE_SAME, self->diverged);
  else if (file == NULL || has_own_changes (self, file))
    set_state (self, KILN_FILE_CHANGED, self->diverged);
  else
    show_file (self, file);
}

static void run_next_job (KilnDocument *self);

static void
end_job (KilnDocument *self)
{
  g_autoptr (GTask) task = g_queue_pop_head (&self->jobs);

  run_next_job (self);
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer user_data)
{
  GTask *task = user_data;
  KilnDocument *self = g_task_get_source_object (task);
  const Job *job = g_task_get_task_data (task);
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnTextFile) file = kiln_disk_read_text_finish (result, &error);

  if (job->kind == JOB_RELOAD && file != NULL)
    show_file (self, file);
  else
    compare_with_file (self, file, error);

  if (file != NULL)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, g_steal_pointer (&error));
  end_job (self);
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer user_data)
{
  GTask *task = user_data;
  KilnDocument *self = g_task_get_source_object (task);
  const Job *job = g_task_get_task_data (task);
  GError *error = NULL;
  g_autofree char *checksum = NULL;
  g_autofree char *path = kiln_disk_update_finish (result, &checksum, &error);

  if (path != NULL)
    {
      kiln_document_set_checksum (self, checksum);
      gtk_text_buffer_set_modified (GTK_TEXT_BUFFER (self), FALSE);

      /* What was typed during the save is not on the disk. */
      set_state (self, KILN_FILE_SAME, self->n_edits != job->n_edits);
      self->untitled = FALSE;
      set_path (self, path);
      g_task_return_boolean (task, TRUE);
    }
  else
    g_task_return_error (task, error);
  end_job (self);
}

static void
run_next_job (KilnDocument *self)
{
  GTask *task = g_queue_peek_head (&self->jobs);
  const Job *job = task != NULL ? g_task_get_task_data (task) : NULL;

  if (job == NULL)
    return;

  if (job->kind != JOB_SAVE)
    kiln_disk_read_text_async (self->path, on_read, task);
  else if (job->mode == KILN_SAVE_CHECKED && !self->untitled && g_str_equal (job->path, self->path))
    kiln_disk_update_async (job->path, job->contents, self->checksum, on_written, task);
  else
    kiln_disk_update_async (job->path, job->contents, NULL, on_written, task);
}

static void
job_free (Job *job)
{
  g_free (job->path);
  g_clear_pointer (&job->contents, g_bytes_unref);
  g_free (job);
}

static void
add_job (KilnDocument *self, Job job, GAsyncReadyCallback callback, gpointer user_data)
{
  GTask *task = g_task_new (self, NULL, callback, user_data);

  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), (GDestroyNotify) job_free);
  g_queue_push_tail (&self->jobs, task);
  if (self->jobs.length == 1)
    run_next_job (self);
}

void
kiln_document_check_file (KilnDocument *self)
{
  if (!self->untitled)
    add_job (self, (Job){ JOB_CHECK }, NULL, NULL);
}

void
kiln_document_reload_async (KilnDocument *self, GAsyncReadyCallback callback, gpointer user_data)
{
  g_return_if_fail (!self->untitled);

  add_job (self, (Job){ JOB_RELOAD }, callback, user_data);
}

gboolean
kiln_document_reload_finish (KilnDocument *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

void
kiln_document_save_async (KilnDocument *self,
                          const char *path,
                          KilnSaveMode mode,
                          GAsyncReadyCallback callback,
                          gpointer user_data)
{
  g_autofree char *text = NULL;
  GError *error = NULL;
  GBytes *contents;

  g_return_if_fail (KILN_IS_DOCUMENT (self));
  g_return_if_fail (path != NULL);

  text = kiln_document_dup_text (self);
  contents = kiln_text_encode (text, &self->format, &error);
  if (contents == NULL)
    g_task_report_error (self, callback, user_data, NULL, error);
  else
    add_job (self, (Job){ JOB_SAVE, g_strdup (path), contents, self->n_edits, mode }, callback,
             user_data);
}

gboolean
kiln_document_save_finish (KilnDocument *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
