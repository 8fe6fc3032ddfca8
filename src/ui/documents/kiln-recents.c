#include "ui/documents/kiln-recents.h"

#include <glib/gstdio.h>

#include "core/kiln-memory.h"
#include "core/kiln-write.h"
#include "engine/processes/kiln-task.h"

#define FORMAT_VERSION 1
#define GROUP "Recent"
#define MAX_FILES 30

typedef struct
{
  char *path;
  gboolean clear;
  GPtrArray *added; /* the latest first */
} Update;

struct _KilnRecents
{
  GObject parent_instance;

  char *path;
  GtkStringList *paths;
  KilnProgramList *programs;
  char *project; /* of the active program */
  gboolean busy;
  Update *waiting;
};

G_DEFINE_FINAL_TYPE (KilnRecents, kiln_recents, G_TYPE_OBJECT)

static void start_update (KilnRecents *self);

static void
update_free (Update *update)
{
  g_free (update->path);
  g_ptr_array_unref (update->added);
  g_free (update);
}

static void
append_once (GPtrArray *uris, const char *uri)
{
  if (uri != NULL && uris->len < MAX_FILES &&
      !g_ptr_array_find_with_equal_func (uris, uri, g_str_equal, NULL))
    g_ptr_array_add (uris, g_strdup (uri));
}

static void
store (GKeyFile *file, const char *path, GPtrArray *uris)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;

  g_key_file_set_integer (file, GROUP, "version", FORMAT_VERSION);
  g_key_file_set_string_list (file, GROUP, "files", (const char *const *) uris->pdata, uris->len);
  g_mkdir_with_parents (folder, 0700);
  text = g_key_file_to_data (file, NULL, NULL);
  if (!kiln_write_text (path, text, KILN_WRITE_FLAGS_NONE, &error))
    g_message ("The recent files were not stored: %s", error->message);
}

/* The file holds URIs, since a path need not be UTF-8. One that is missing stays in it: its disk
 * may come back. */
static void
update_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Update *update = data;
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (GBytes) contents = kiln_text_read (update->path, NULL);
  g_autoptr (GPtrArray) uris = g_ptr_array_new_null_terminated (MAX_FILES, g_free, TRUE);
  g_autoptr (GStrvBuilder) existing = g_strv_builder_new ();
  g_auto (GStrv) stored = NULL;

  if (contents != NULL && g_bytes_get_size (contents) > 0)
    g_key_file_load_from_bytes (file, contents, G_KEY_FILE_KEEP_COMMENTS, NULL);
  if (!update->clear)
    stored = g_key_file_get_string_list (file, GROUP, "files", NULL, NULL);

  for (guint i = 0; i < update->added->len; i++)
    append_once (uris, g_ptr_array_index (update->added, i));
  for (gsize i = 0; stored != NULL && stored[i] != NULL; i++)
    append_once (uris, stored[i]);
  if ((update->clear || update->added->len > 0) &&
      g_key_file_get_integer (file, GROUP, "version", NULL) <= FORMAT_VERSION)
    store (file, update->path, uris);

  for (guint i = 0; i < uris->len; i++)
    {
      g_autofree char *path = g_filename_from_uri (g_ptr_array_index (uris, i), NULL, NULL);

      if (path != NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))
        g_strv_builder_add (existing, path);
    }
  g_task_return_pointer (task, g_strv_builder_end (existing), (GDestroyNotify) g_strfreev);
}

static void
on_updated (GObject *source, GAsyncResult *result, gpointer user_data)
{
  KilnRecents *self = KILN_RECENTS (source);
  g_auto (GStrv) paths = g_task_propagate_pointer (G_TASK (result), NULL);

  self->busy = FALSE;
  gtk_string_list_splice (self->paths, 0, g_list_model_get_n_items (G_LIST_MODEL (self->paths)),
                          (const char *const *) paths);
  start_update (self);
}

static void
start_update (KilnRecents *self)
{
  g_autoptr (GTask) task = NULL;

  if (self->busy || self->waiting == NULL)
    return;

  self->busy = TRUE;
  task = g_task_new (self, NULL, on_updated, NULL);
  g_task_set_task_data (task, g_steal_pointer (&self->waiting), (GDestroyNotify) update_free);
  kiln_task_run_for_main_loop (task, update_in_thread);
}

static Update *
ensure_update (KilnRecents *self)
{
  if (self->waiting == NULL)
    {
      self->waiting = g_new0 (Update, 1);
      self->waiting->path = g_strdup (self->path);
      self->waiting->added = g_ptr_array_new_with_free_func (g_free);
    }
  return self->waiting;
}

static void
add_document (KilnRecents *self, KilnDocument *document)
{
  if (!kiln_document_is_untitled (document))
    kiln_recents_add (self, kiln_document_get_path (document));
}

static gboolean
is_in_project (KilnRecents *self, const char *path)
{
  KilnProgram *program = kiln_program_list_find (self->programs, path);

  return program != NULL && kiln_program_get_project (program) != NULL;
}

static void
on_reveal (KilnRecents *self, KilnDocument *document, const KilnPosition *position)
{
  KilnProgram *program = kiln_program_list_get_active (self->programs);
  const char *path = kiln_document_get_path (document);
  gboolean is_lone_entry = program != NULL && kiln_program_get_project (program) == NULL &&
                           g_str_equal (kiln_program_get_entry (program), path);

  /* With a position, it is a jump within the work rather than an opening. */
  if (position->line == 0 &&
      (is_lone_entry ||
       (!kiln_program_list_active_has (self->programs, path) && !is_in_project (self, path))))
    add_document (self, document);
}

static void
on_program_changed (KilnRecents *self, KilnProgramList *programs)
{
  KilnProgram *program = kiln_program_list_get_active (programs);
  KilnProject *project = program != NULL ? kiln_program_get_project (program) : NULL;
  const char *path = project != NULL ? kiln_project_get_location (project) : NULL;

  if (g_strcmp0 (path, self->project) == 0)
    return;

  kiln_take_string (&self->project, g_strdup (path));
  if (path != NULL)
    kiln_recents_add (self, path);
}

static void
kiln_recents_finalize (GObject *object)
{
  KilnRecents *self = KILN_RECENTS (object);

  g_free (self->path);
  g_free (self->project);
  g_clear_object (&self->programs);
  g_object_unref (self->paths);

  G_OBJECT_CLASS (kiln_recents_parent_class)->finalize (object);
}

static void
kiln_recents_class_init (KilnRecentsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_recents_finalize;
}

static void
kiln_recents_init (KilnRecents *self)
{
  self->paths = gtk_string_list_new (NULL);
}

KilnRecents *
kiln_recents_new (const char *path)
{
  KilnRecents *self = g_object_new (KILN_TYPE_RECENTS, NULL);

  self->path = g_strdup (path);
  ensure_update (self);
  start_update (self);
  return self;
}

void
kiln_recents_watch (KilnRecents *self, KilnDocumentList *documents, KilnProgramList *programs)
{
  g_set_object (&self->programs, programs);
  g_signal_connect_object (documents, "reveal", G_CALLBACK (on_reveal), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (programs, "active-changed", G_CALLBACK (on_program_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (documents, "renamed", G_CALLBACK (add_document), self,
                           G_CONNECT_SWAPPED);
}

void
kiln_recents_add (KilnRecents *self, const char *path)
{
  g_ptr_array_insert (ensure_update (self)->added, 0, g_filename_to_uri (path, NULL, NULL));
  start_update (self);
}

void
kiln_recents_clear (KilnRecents *self)
{
  g_clear_pointer (&self->waiting, update_free);
  ensure_update (self)->clear = TRUE;
  start_update (self);
}

GtkStringList *
kiln_recents_get_paths (KilnRecents *self)
{
  return self->paths;
}
