#include "ui/documents/kiln-workspace.h"

#include "core/kiln-paths.h"

/* Marks a lone program that was made for a trial alone. */
#define STAND_IN_KEY "kiln-stand-in"

struct _KilnWorkspace
{
  GObject parent_instance;

  KilnEngine *engine;
  KilnDocumentList *documents;
  KilnDeviceSelection *devices;
  KilnScheduler *scheduler;
  KilnOutsideChanges *outside_changes;
  KilnProblemList *problems;
  KilnFileMemory *file_memory;

  GListStore *programs;
  KilnProgram *program; /* one of @programs */
  KilnOptions *default_options;
  KilnOptions *given_options; /* wait for the next lone source file; or NULL */
};

G_DEFINE_FINAL_TYPE (KilnWorkspace, kiln_workspace, G_TYPE_OBJECT)

enum
{
  PROGRAM_CHANGED,
  REVEAL,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static guint
count_programs (KilnWorkspace *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (self->programs));
}

static KilnProgram *
get_program (KilnWorkspace *self, guint index)
{
  g_autoptr (KilnProgram) program = g_list_model_get_item (G_LIST_MODEL (self->programs), index);

  return program;
}

static gboolean
is_lone (KilnProgram *program)
{
  return program != NULL && kiln_program_get_project (program) == NULL;
}

static KilnProgram *
find_program_of_kind (KilnWorkspace *self, const char *entry, gboolean lone)
{
  for (guint i = count_programs (self); i-- > 0;)
    if (is_lone (get_program (self, i)) == lone &&
        g_str_equal (kiln_program_get_entry (get_program (self, i)), entry))
      return get_program (self, i);
  return NULL;
}

static gboolean
is_untitled (KilnWorkspace *self, const char *path)
{
  KilnDocument *document = kiln_document_list_find (self->documents, path);

  return document != NULL && kiln_document_is_untitled (document);
}

static void
remember (KilnWorkspace *self, KilnProgram *program)
{
  if (is_lone (program) && !is_untitled (self, kiln_program_get_entry (program)) &&
      kiln_workspace_find_tried_project (self, program) == NULL)
    kiln_file_memory_store (self->file_memory, program);
}

static void
on_program_changed (KilnWorkspace *self, KilnProgram *program)
{
  if (g_list_store_find (self->programs, program, NULL))
    remember (self, program);
  if (program == self->program)
    g_signal_emit (self, signals[PROGRAM_CHANGED], 0);
}

static void
on_devices_edited (KilnWorkspace *self)
{
  if (self->program != NULL)
    kiln_program_set_devices (self->program, kiln_device_selection_get_patterns (self->devices));
}

void
kiln_workspace_add_program (KilnWorkspace *self, KilnProgram *program)
{
  if (g_list_store_find (self->programs, program, NULL))
    return;

  g_signal_connect_object (program, "changed", G_CALLBACK (on_program_changed), self,
                           G_CONNECT_SWAPPED);
  g_list_store_append (self->programs, program);
  remember (self, program);
}

void
kiln_workspace_replace_program (KilnWorkspace *self, KilnProgram *old, KilnProgram *program)
{
  guint index;

  /* No file holds this, so it would go with the old program. */
  kiln_program_choose_setup (program, kiln_program_get_chosen_setup (old));

  kiln_workspace_add_program (self, program);
  if (old == self->program)
    kiln_workspace_activate (self, program);
  if (g_list_store_find (self->programs, old, &index))
    g_list_store_remove (self->programs, index);
}

void
kiln_workspace_remember_programs (KilnWorkspace *self)
{
  for (guint i = 0; i < count_programs (self); i++)
    remember (self, get_program (self, i));
}

static void
remove_program (KilnWorkspace *self, guint index)
{
  g_autoptr (KilnProgram) program = g_object_ref (get_program (self, index));

  g_list_store_remove (self->programs, index);
  if (program == self->program)
    kiln_workspace_activate (
        self, count_programs (self) > 0 ? get_program (self, count_programs (self) - 1) : NULL);
}

static gboolean
has_open_file (KilnWorkspace *self, KilnProgram *program)
{
  GListModel *documents = G_LIST_MODEL (self->documents);

  for (guint i = 0; program == self->program && i < g_list_model_get_n_items (documents); i++)
    {
      g_autoptr (KilnDocument) document = g_list_model_get_item (documents, i);

      if (kiln_workspace_program_has (self, kiln_document_get_path (document)))
        return TRUE;
    }
  return kiln_document_list_find (self->documents, kiln_program_get_entry (program)) != NULL;
}

static void
on_documents_changed (KilnWorkspace *self, guint position, guint removed, guint added)
{
  for (guint i = position; i < position + added; i++)
    {
      g_autoptr (KilnDocument) document = g_list_model_get_item (G_LIST_MODEL (self->documents), i);

      if (!kiln_document_is_untitled (document))
        kiln_file_memory_recall (self->file_memory, kiln_document_get_path (document));
    }
}

/* A program goes with its last tab, unless that would lose changes to its project. */
static void
on_document_closed (KilnWorkspace *self, KilnDocument *document)
{
  for (guint i = count_programs (self); i-- > 0;)
    {
      KilnProgram *program = get_program (self, i);
      gboolean was_entry =
          g_str_equal (kiln_program_get_entry (program), kiln_document_get_path (document));
      gboolean is_gone = was_entry && kiln_document_is_untitled (document);
      gboolean is_unused =
          (was_entry || program == self->program) && !has_open_file (self, program);

      /* An untitled document may have been saved under the very name that it had. */
      if (was_entry && !is_gone)
        remember (self, program);
      if (is_gone || (is_unused && !kiln_program_is_modified (program)))
        remove_program (self, i);
    }
}

static void
on_document_renamed (KilnWorkspace *self, KilnDocument *document, const char *old_path)
{
  const char *path = kiln_document_get_path (document);

  for (guint i = count_programs (self); i-- > 0;)
    {
      KilnProgram *program = get_program (self, i);

      if (!is_lone (program) || !g_str_equal (kiln_program_get_entry (program), old_path))
        continue;
      if (kiln_path_is_header (path))
        remove_program (self, i);
      else
        kiln_program_set_entry (program, path);
    }
}

static void
kiln_workspace_finalize (GObject *object)
{
  KilnWorkspace *self = KILN_WORKSPACE (object);

  g_object_unref (self->file_memory);
  g_object_unref (self->problems);
  g_object_unref (self->outside_changes);
  g_object_unref (self->scheduler);
  g_object_unref (self->programs);
  g_object_unref (self->devices);
  g_object_unref (self->documents);
  g_object_unref (self->engine);
  kiln_options_free (self->default_options);
  kiln_options_free (self->given_options);

  G_OBJECT_CLASS (kiln_workspace_parent_class)->finalize (object);
}

static void
kiln_workspace_class_init (KilnWorkspaceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_workspace_finalize;

  signals[PROGRAM_CHANGED] = g_signal_new ("program-changed", G_TYPE_FROM_CLASS (klass),
                                           G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[REVEAL] = g_signal_new ("reveal", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 2, KILN_TYPE_DOCUMENT, G_TYPE_POINTER);
}

static void
kiln_workspace_init (KilnWorkspace *self)
{
  g_autofree char *records = g_build_filename (g_get_user_state_dir (), "clkiln", "files", NULL);

  self->file_memory = kiln_file_memory_new (records);
  self->documents = kiln_document_list_new ();
  self->programs = g_list_store_new (KILN_TYPE_PROGRAM);
  self->default_options = kiln_options_new ();

  g_signal_connect_object (self->documents, "items-changed", G_CALLBACK (on_documents_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->documents, "closed", G_CALLBACK (on_document_closed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->documents, "renamed", G_CALLBACK (on_document_renamed), self,
                           G_CONNECT_SWAPPED);
}

KilnWorkspace *
kiln_workspace_new (KilnEngine *engine)
{
  KilnWorkspace *self = g_object_new (KILN_TYPE_WORKSPACE, NULL);

  self->engine = g_object_ref (engine);
  self->devices = kiln_device_selection_new (engine);
  self->scheduler = kiln_scheduler_new (engine, self->documents, self->devices);
  self->outside_changes = kiln_outside_changes_new (self->documents, self->scheduler);
  self->problems = kiln_problem_list_new (self->scheduler, self->documents);
  g_signal_connect_object (self->devices, "edited", G_CALLBACK (on_devices_edited), self,
                           G_CONNECT_SWAPPED);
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

KilnFileMemory *
kiln_workspace_get_file_memory (KilnWorkspace *self)
{
  return self->file_memory;
}

KilnProblemList *
kiln_workspace_get_problems (KilnWorkspace *self)
{
  return self->problems;
}

GListModel *
kiln_workspace_get_programs (KilnWorkspace *self)
{
  return G_LIST_MODEL (self->programs);
}

KilnProgram *
kiln_workspace_get_program (KilnWorkspace *self)
{
  return self->program;
}

void
kiln_workspace_activate (KilnWorkspace *self, KilnProgram *program)
{
  if (self->program == program)
    return;

  /* Kernels that are opened one after another mostly want the same options. */
  if (is_lone (self->program))
    {
      kiln_options_free (self->default_options);
      self->default_options = kiln_program_dup_own_options (self->program);
    }

  if (program != NULL)
    kiln_workspace_add_program (self, program);
  self->program = program;
  kiln_scheduler_set_program (self->scheduler, program);

  if (is_lone (program))
    kiln_program_set_devices (program, kiln_device_selection_get_patterns (self->devices));
  else if (program != NULL && kiln_program_get_devices (program)[0] != NULL)
    kiln_device_selection_set_patterns (self->devices, kiln_program_get_devices (program));
  g_signal_emit (self, signals[PROGRAM_CHANGED], 0);
}

void
kiln_workspace_set_default_options (KilnWorkspace *self, const KilnOptions *options)
{
  kiln_options_free (self->default_options);
  self->default_options = kiln_options_copy (options);
}

void
kiln_workspace_give_options (KilnWorkspace *self, const KilnOptions *options)
{
  g_clear_pointer (&self->given_options, kiln_options_free);
  if (is_lone (self->program))
    kiln_program_give_options (self->program, options);
  else
    self->given_options = kiln_options_copy (options);
}

KilnProgram *
kiln_workspace_find_program (KilnWorkspace *self, const char *entry)
{
  for (guint i = count_programs (self); i-- > 0;)
    if (g_str_equal (kiln_program_get_entry (get_program (self, i)), entry))
      return get_program (self, i);
  return NULL;
}

static KilnProgram *
create_lone_program (KilnWorkspace *self, const char *entry)
{
  g_autoptr (KilnOptions) inherited = NULL;
  KilnProgram *program;

  if (!is_untitled (self, entry) &&
      (program = kiln_file_memory_create_program (self->file_memory, entry)) != NULL)
    return program;

  if (is_lone (self->program))
    inherited = kiln_program_dup_own_options (self->program);
  return kiln_program_new (entry, inherited != NULL ? inherited : self->default_options);
}

KilnProgram *
kiln_workspace_ensure_lone_program (KilnWorkspace *self, const char *entry)
{
  g_autoptr (KilnProgram) program = NULL;

  if (g_set_object (&program, find_program_of_kind (self, entry, TRUE)))
    return program;

  program = create_lone_program (self, entry);
  if (self->given_options != NULL)
    kiln_program_give_options (program, self->given_options);
  g_clear_pointer (&self->given_options, kiln_options_free);
  kiln_workspace_add_program (self, program);
  return program;
}

KilnProgram *
kiln_workspace_ensure_program (KilnWorkspace *self, const char *entry)
{
  KilnProgram *program = kiln_workspace_find_program (self, entry);

  return program != NULL ? program : kiln_workspace_ensure_lone_program (self, entry);
}

void
kiln_workspace_start_trial (KilnWorkspace *self, const char *entry, const KilnOptions *options)
{
  g_autoptr (KilnProgram) program = NULL;

  if (!g_set_object (&program, find_program_of_kind (self, entry, TRUE)))
    {
      program = create_lone_program (self, entry);
      g_object_set_data (G_OBJECT (program), STAND_IN_KEY, GINT_TO_POINTER (TRUE));
    }
  kiln_program_try_options (program, options);
  kiln_workspace_activate (self, program);
}

void
kiln_workspace_give_up_trial (KilnWorkspace *self)
{
  KilnProgram *project = kiln_workspace_find_tried_project (self, self->program);
  guint index;

  if (project == NULL)
    kiln_program_end_trial (self->program, FALSE);
  else if (g_list_store_find (self->programs, self->program, &index))
    {
      kiln_workspace_activate (self, project);
      g_list_store_remove (self->programs, index);
    }
}

KilnProgram *
kiln_workspace_find_tried_project (KilnWorkspace *self, KilnProgram *program)
{
  if (g_object_get_data (G_OBJECT (program), STAND_IN_KEY) == NULL ||
      !kiln_program_is_on_trial (program))
    return NULL;
  return find_program_of_kind (self, kiln_program_get_entry (program), FALSE);
}

KilnProgram *
kiln_workspace_find_project (KilnWorkspace *self, const char *path)
{
  for (guint i = 0; i < count_programs (self); i++)
    {
      KilnProject *project = kiln_program_get_project (get_program (self, i));

      if (project != NULL && g_str_equal (kiln_project_get_path (project), path))
        return get_program (self, i);
    }
  return NULL;
}

gboolean
kiln_workspace_program_has (KilnWorkspace *self, const char *path)
{
  KilnCooked *cooked = kiln_scheduler_get_cooked (self->scheduler);

  if (self->program == NULL)
    return FALSE;
  return g_str_equal (kiln_program_get_entry (self->program), path) ||
         (cooked != NULL && kiln_cooked_has_path (cooked, path));
}

GStrv
kiln_workspace_dup_program_paths (KilnWorkspace *self)
{
  KilnCooked *cooked = kiln_scheduler_get_cooked (self->scheduler);
  const char *entry_alone[] = { self->program != NULL ? kiln_program_get_entry (self->program)
                                                      : NULL,
                                NULL };

  return g_strdupv (cooked != NULL ? (GStrv) kiln_cooked_get_paths (cooked) : (GStrv) entry_alone);
}

void
kiln_workspace_reveal (KilnWorkspace *self, KilnDocument *document, KilnPosition position)
{
  g_signal_emit (self, signals[REVEAL], 0, document, &position);
}

GPtrArray *
kiln_workspace_dup_unsaved (KilnWorkspace *self)
{
  GPtrArray *unsaved = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->documents)); i++)
    {
      g_autoptr (KilnDocument) document = g_list_model_get_item (G_LIST_MODEL (self->documents), i);

      if (kiln_document_is_modified (document))
        g_ptr_array_add (unsaved, g_steal_pointer (&document));
    }
  for (guint i = 0; i < count_programs (self); i++)
    if (kiln_program_is_modified (get_program (self, i)))
      g_ptr_array_add (unsaved, g_object_ref (get_program (self, i)));
  return unsaved;
}
