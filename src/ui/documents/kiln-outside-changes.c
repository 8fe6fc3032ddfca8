#include "ui/documents/kiln-outside-changes.h"

#include "workbench/files/kiln-cancellable.h"
#include "workbench/files/kiln-file-watch.h"

struct _KilnOutsideChanges
{
  GObject parent_instance;

  KilnDocumentList *documents;
  KilnScheduler *scheduler;
  KilnFileWatch *open_files;
  KilnFileWatch *program_files;

  gboolean in_doubt; /* whether the last cook still holds */
  guint check_source;
  GCancellable *checking;
};

G_DEFINE_FINAL_TYPE (KilnOutsideChanges, kiln_outside_changes, G_TYPE_OBJECT)

static void
watch_open_files (KilnOutsideChanges *self)
{
  GListModel *documents = G_LIST_MODEL (self->documents);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) paths = NULL;

  for (guint i = 0; i < g_list_model_get_n_items (documents); i++)
    {
      g_autoptr (KilnDocument) document = g_list_model_get_item (documents, i);

      if (!kiln_document_is_untitled (document))
        g_strv_builder_add (builder, kiln_document_get_path (document));
    }
  paths = g_strv_builder_end (builder);
  kiln_file_watch_set_paths (self->open_files, (const char *const *) paths);
}

static void
on_documents_changed (KilnOutsideChanges *self, guint position, guint removed, guint added)
{
  if (removed > 0)
    watch_open_files (self);

  for (guint i = position; removed == 0 && i < position + added; i++)
    {
      g_autoptr (KilnDocument) document = g_list_model_get_item (G_LIST_MODEL (self->documents), i);

      if (!kiln_document_is_untitled (document))
        kiln_file_watch_add_path (self->open_files, kiln_document_get_path (document));
    }
}

static void
watch_program_files (KilnOutsideChanges *self)
{
  KilnCooked *cooked = kiln_scheduler_get_cooked (self->scheduler);
  g_autoptr (GStrvBuilder) builder = NULL;
  g_auto (GStrv) paths = NULL;

  /* With no cook, the entry file may be gone for a moment: its return must be seen. */
  if (cooked == NULL)
    return;

  builder = g_strv_builder_new ();
  g_strv_builder_addv (builder, (const char **) kiln_cooked_get_paths (cooked));
  g_strv_builder_addv (builder, (const char **) kiln_cooked_get_misses (cooked));
  paths = g_strv_builder_end (builder);
  kiln_file_watch_set_paths (self->program_files, (const char *const *) paths);
}

static void
on_open_file_changed (KilnOutsideChanges *self, const char *path)
{
  KilnDocument *document = kiln_document_list_find (self->documents, path);

  if (document != NULL)
    kiln_document_check_file (document);
}

static gboolean
are_alike (KilnCooked *a, KilnCooked *b)
{
  GPtrArray *faults = kiln_cooked_get_faults (a), *others = kiln_cooked_get_faults (b);

  if (faults->len != others->len)
    return FALSE;
  for (guint i = 0; i < faults->len; i++)
    if (!kiln_diagnostic_has_same_gist (faults->pdata[i], others->pdata[i]))
      return FALSE;

  return g_bytes_equal (kiln_cooked_get_text (a), kiln_cooked_get_text (b)) &&
         g_strv_equal (kiln_cooked_get_paths (a), kiln_cooked_get_paths (b));
}

/* Whether a newer cook is due anyway, or the user has been told that one is. */
static gboolean
is_overtaken (KilnOutsideChanges *self)
{
  return kiln_scheduler_is_cooking (self->scheduler) ||
         kiln_scheduler_is_outdated (self->scheduler);
}

static void
on_checked (GObject *cooker, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnCooked) fresh = kiln_cooker_cook_finish (KILN_COOKER (cooker), result, &error);
  KilnOutsideChanges *self = user_data;
  KilnCooked *last;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED) || is_overtaken (self))
    return;

  last = kiln_scheduler_get_cooked (self->scheduler);
  if (fresh == NULL || last == NULL || !are_alike (fresh, last))
    kiln_scheduler_note_file_changed (self->scheduler);
}

/* Only another cook can tell whether the last one saw a change, and whether that matters. */
static void
check (gpointer user_data)
{
  KilnOutsideChanges *self = user_data;

  self->check_source = 0;
  if (is_overtaken (self) || kiln_scheduler_get_faults (self->scheduler) == NULL)
    return;

  self->in_doubt = FALSE;
  kiln_scheduler_cook_async (self->scheduler, kiln_cancellable_renew (&self->checking), on_checked,
                             self);
}

static void
doubt_cook (KilnOutsideChanges *self)
{
  self->in_doubt = TRUE;
  if (self->check_source == 0)
    self->check_source = g_idle_add_once (check, self);
}

static void
on_cooked (KilnOutsideChanges *self)
{
  kiln_cancellable_clear (&self->checking);
  watch_program_files (self);
  if (self->in_doubt)
    doubt_cook (self);
}

static void
kiln_outside_changes_finalize (GObject *object)
{
  KilnOutsideChanges *self = KILN_OUTSIDE_CHANGES (object);

  kiln_cancellable_clear (&self->checking);
  g_clear_handle_id (&self->check_source, g_source_remove);
  g_object_unref (self->open_files);
  g_object_unref (self->program_files);
  g_object_unref (self->scheduler);
  g_object_unref (self->documents);

  G_OBJECT_CLASS (kiln_outside_changes_parent_class)->finalize (object);
}

static void
kiln_outside_changes_class_init (KilnOutsideChangesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_outside_changes_finalize;
}

static void
kiln_outside_changes_init (KilnOutsideChanges *self)
{
  self->open_files = kiln_file_watch_new ();
  self->program_files = kiln_file_watch_new ();
  g_signal_connect_object (self->open_files, "changed", G_CALLBACK (on_open_file_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->program_files, "changed", G_CALLBACK (doubt_cook), self,
                           G_CONNECT_SWAPPED);
}

KilnOutsideChanges *
kiln_outside_changes_new (KilnDocumentList *documents, KilnScheduler *scheduler)
{
  KilnOutsideChanges *self = g_object_new (KILN_TYPE_OUTSIDE_CHANGES, NULL);

  self->documents = g_object_ref (documents);
  self->scheduler = g_object_ref (scheduler);
  g_signal_connect_object (documents, "items-changed", G_CALLBACK (on_documents_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (documents, "renamed", G_CALLBACK (watch_open_files), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (scheduler, "cooked", G_CALLBACK (on_cooked), self, G_CONNECT_SWAPPED);
  return self;
}

void
kiln_outside_changes_look (KilnOutsideChanges *self)
{
  kiln_file_watch_look (self->open_files);
  kiln_file_watch_look (self->program_files);
}
