#include "ui/app/kiln-workspace.h"

struct _KilnWorkspace
{
  GObject parent_instance;

  KilnEngine *engine;
  KilnDocumentList *documents;
  KilnDeviceSelection *devices;
  KilnScheduler *scheduler;
  KilnOutsideChanges *outside_changes;
  KilnOverview *overview;
  KilnProblemList *problems;
  KilnFileMemory *file_memory;
  KilnProgramList *programs;
  KilnOpener *opener;
  KilnSaver *saver;
};

G_DEFINE_FINAL_TYPE (KilnWorkspace, kiln_workspace, G_TYPE_OBJECT)

static void
kiln_workspace_finalize (GObject *object)
{
  KilnWorkspace *self = KILN_WORKSPACE (object);

  g_object_unref (self->saver);
  g_object_unref (self->opener);
  g_object_unref (self->programs);
  g_object_unref (self->file_memory);
  g_object_unref (self->problems);
  g_object_unref (self->overview);
  g_object_unref (self->outside_changes);
  g_object_unref (self->scheduler);
  g_object_unref (self->devices);
  g_object_unref (self->documents);
  g_object_unref (self->engine);

  G_OBJECT_CLASS (kiln_workspace_parent_class)->finalize (object);
}

static void
kiln_workspace_class_init (KilnWorkspaceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_workspace_finalize;
}

static void
kiln_workspace_init (KilnWorkspace *self)
{
}

KilnWorkspace *
kiln_workspace_new (KilnEngine *engine)
{
  KilnWorkspace *self = g_object_new (KILN_TYPE_WORKSPACE, NULL);
  g_autofree char *records = g_build_filename (g_get_user_state_dir (), "clkiln", "files", NULL);
  g_autoptr (KilnUntitledNames) names = NULL;

  self->engine = g_object_ref (engine);
  self->documents = kiln_document_list_new ();
  self->devices = kiln_device_selection_new (engine);
  self->scheduler =
      kiln_scheduler_new (engine, kiln_document_list_get_texts (self->documents), self->devices);
  self->outside_changes = kiln_outside_changes_new (self->documents, self->scheduler);
  self->overview = kiln_overview_new (self->scheduler, self->devices);
  self->problems = kiln_problem_list_new (self->scheduler, self->overview);
  self->file_memory = kiln_file_memory_new (records);
  self->programs =
      kiln_program_list_new (self->documents, self->devices, self->scheduler, self->file_memory);

  names = kiln_untitled_names_new (self->documents, self->programs);
  self->opener = kiln_opener_new (self->documents, self->programs, self->devices, self->scheduler,
                                  self->overview, self->file_memory, names);
  self->saver = kiln_saver_new (self->documents, self->programs, names);
  return self;
}

KilnEngine *
kiln_workspace_get_engine (KilnWorkspace *self)
{
  return self->engine;
}

KilnDocumentList *
kiln_workspace_get_documents (KilnWorkspace *self)
{
  return self->documents;
}

KilnDeviceSelection *
kiln_workspace_get_devices (KilnWorkspace *self)
{
  return self->devices;
}

KilnScheduler *
kiln_workspace_get_scheduler (KilnWorkspace *self)
{
  return self->scheduler;
}

KilnOutsideChanges *
kiln_workspace_get_outside_changes (KilnWorkspace *self)
{
  return self->outside_changes;
}

KilnOverview *
kiln_workspace_get_overview (KilnWorkspace *self)
{
  return self->overview;
}

KilnProblemList *
kiln_workspace_get_problems (KilnWorkspace *self)
{
  return self->problems;
}

KilnFileMemory *
kiln_workspace_get_file_memory (KilnWorkspace *self)
{
  return self->file_memory;
}

KilnProgramList *
kiln_workspace_get_programs (KilnWorkspace *self)
{
  return self->programs;
}

KilnOpener *
kiln_workspace_get_opener (KilnWorkspace *self)
{
  return self->opener;
}

KilnSaver *
kiln_workspace_get_saver (KilnWorkspace *self)
{
  return self->saver;
}

static void
add_unsaved (GPtrArray *unsaved, GListModel *items)
{
  for (guint i = 0; i < g_list_model_get_n_items (items); i++)
    {
      g_autoptr (GObject) item = g_list_model_get_item (items, i);

      if (KILN_IS_DOCUMENT (item)
              ? kiln_document_is_modified (KILN_DOCUMENT (item))
              : kiln_open_project_is_modified (kiln_program_get_owner (KILN_PROGRAM (item))))
        g_ptr_array_add (unsaved, g_steal_pointer (&item));
    }
}

GPtrArray *
kiln_workspace_dup_unsaved (KilnWorkspace *self)
{
  GPtrArray *unsaved = g_ptr_array_new_with_free_func (g_object_unref);

  add_unsaved (unsaved, G_LIST_MODEL (self->documents));
  add_unsaved (unsaved, G_LIST_MODEL (self->programs));
  return unsaved;
}
