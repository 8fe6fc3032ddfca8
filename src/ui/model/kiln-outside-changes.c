#include "kiln-outside-changes.h"

#include "kiln-file-watch.h"

struct _KilnOutsideChanges
{
  GObject parent_instance;

  KilnDocumentList *documents;
  KilnScheduler *scheduler;
  KilnFileWatch *open_files;
  KilnFileWatch *program_files;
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
  kiln_file_watch_set_paths (self->open_files, (const char *const *) paths, 0);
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
  kiln_file_watch_set_paths (self->program_files, (const char *const *) paths,
                             kiln_scheduler_get_cook_time (self->scheduler));
}

static void
on_open_file_changed (KilnOutsideChanges *self, const char *path)
{
  KilnDocument *document = kiln_document_list_find (self->documents, path);

  if (document != NULL)
    kiln_document_check_file (document);
}

static void
on_program_file_changed (KilnOutsideChanges *self, const char *path)
{
  if (kiln_document_list_find (self->documents, path) == NULL)
    kiln_scheduler_note_file_changed (self->scheduler);
}

static void
kiln_outside_changes_finalize (GObject *object)
{
  KilnOutsideChanges *self = KILN_OUTSIDE_CHANGES (object);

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
  g_signal_connect_object (self->program_files, "changed", G_CALLBACK (on_program_file_changed),
                           self, G_CONNECT_SWAPPED);
}

KilnOutsideChanges *
kiln_outside_changes_new (KilnDocumentList *documents, KilnScheduler *scheduler)
{
  KilnOutsideChanges *self = g_object_new (KILN_TYPE_OUTSIDE_CHANGES, NULL);

  self->documents = g_object_ref (documents);
  self->scheduler = g_object_ref (scheduler);
  g_signal_connect_object (documents, "items-changed", G_CALLBACK (watch_open_files), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (documents, "renamed", G_CALLBACK (watch_open_files), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (scheduler, "cooked", G_CALLBACK (watch_program_files), self,
                           G_CONNECT_SWAPPED);
  return self;
}

void
kiln_outside_changes_look (KilnOutsideChanges *self)
{
  kiln_file_watch_look (self->open_files);
  kiln_file_watch_look (self->program_files);
}
