#include "ui/documents/kiln-program-list.h"

#include "core/kiln-paths.h"
#include "workbench/lessons/kiln-lesson-text.h"

/* Marks a lone program that was made for a trial alone. */
#define STAND_IN_KEY "kiln-stand-in"

struct _KilnProgramList
{
  GObject parent_instance;

  KilnDocumentList *documents;
  KilnDeviceSelection *devices;
  KilnScheduler *scheduler;
  KilnFileMemory *file_memory;

  GListStore *programs;
  GHashTable *siblings; /* This maps the owner of each project in @programs to all its programs. */
  KilnProgram *active;  /* one of @programs */
  KilnOptions *default_options;
  KilnOptions *given_options; /* wait for the next lone source file; or NULL */
};

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (KilnProgramList,
                               kiln_program_list,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

enum
{
  PROP_ACTIVE = 1,
  PROP_HAS_ACTIVE,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];
static guint active_changed_signal;

static guint
count_programs (KilnProgramList *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (self->programs));
}

static KilnProgram *
get_program (KilnProgramList *self, guint index)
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
find_program_of_kind (KilnProgramList *self, const char *entry, gboolean lone)
{
  for (guint i = count_programs (self); i-- > 0;)
    if (is_lone (get_program (self, i)) == lone &&
        g_str_equal (kiln_program_get_entry (get_program (self, i)), entry))
      return get_program (self, i);
  return NULL;
}

static GPtrArray *
get_siblings (KilnProgramList *self, KilnProgram *program)
{
  return g_hash_table_lookup (self->siblings, kiln_program_get_owner (program));
}

/* Returns the one of @program and its siblings that has the source at @path, or NULL. */
static KilnProgram *
find_sibling (KilnProgramList *self, KilnProgram *program, const char *path)
{
  GPtrArray *siblings = get_siblings (self, program);

  if (g_strv_contains (kiln_program_get_sources (program), path))
    return program;
  for (guint i = 0; siblings != NULL && i < siblings->len; i++)
    if (g_strv_contains (kiln_program_get_sources (siblings->pdata[i]), path))
      return siblings->pdata[i];
  return NULL;
}

static gboolean
have_same_owner (gconstpointer a, gconstpointer b)
{
  return kiln_program_get_owner ((KilnProgram *) a) == kiln_program_get_owner ((KilnProgram *) b);
}

/* A project is listed once, by whichever of its programs was active last. */
static gboolean
find_project_of (KilnProgramList *self, KilnProgram *program, guint *index)
{
  return get_siblings (self, program) != NULL &&
         g_list_store_find_with_equal_func (self->programs, program, have_same_owner, index);
}

static void
unlist (KilnProgramList *self, guint index)
{
  g_autoptr (KilnProgram) program = g_object_ref (get_program (self, index));

  g_list_store_remove (self->programs, index);
  g_hash_table_remove (self->siblings, kiln_program_get_owner (program));
}

static gboolean
is_untitled (KilnProgramList *self, const char *path)
{
  KilnDocument *document = kiln_document_list_find (self->documents, path);

  return document != NULL && kiln_document_is_untitled (document);
}

static void
remember (KilnProgramList *self, KilnProgram *program)
{
  if (is_lone (program) && !is_untitled (self, kiln_program_get_entry (program)) &&
      kiln_program_list_find_tried_project (self, program) == NULL)
    kiln_file_memory_store (self->file_memory, program);
}

static void
on_program_changed (KilnProgramList *self, KilnProgram *program)
{
  if (get_siblings (self, program) != NULL)
    remember (self, program);
  if (program == self->active)
    g_signal_emit (self, active_changed_signal, 0);
}

static void
on_devices_edited (KilnProgramList *self)
{
  if (self->active != NULL)
    kiln_open_project_set_devices (kiln_program_get_owner (self->active),
                                   kiln_device_selection_get_patterns (self->devices));
}

void
kiln_program_list_add (KilnProgramList *self, KilnProgram *program)
{
  GPtrArray *siblings;

  if (get_siblings (self, program) != NULL)
    return;

  siblings = kiln_program_list_siblings (program);
  g_hash_table_insert (self->siblings, kiln_program_get_owner (program), siblings);
  for (guint i = 0; i < siblings->len; i++)
    g_signal_connect_object (siblings->pdata[i], "changed", G_CALLBACK (on_program_changed), self,
                             G_CONNECT_SWAPPED);
  g_list_store_append (self->programs, program);
  remember (self, program);
}

void
kiln_program_list_replace (KilnProgramList *self, KilnProgram *old, KilnProgram *program)
{
  guint index;

  /* No file holds this, so it would go with the old program. */
  kiln_program_choose_setup (program, kiln_program_get_chosen_setup (old));

  kiln_program_list_add (self, program);
  if (old == self->active)
    kiln_program_list_activate (self, program);
  if (find_project_of (self, old, &index))
    unlist (self, index);
}

void
kiln_program_list_remember (KilnProgramList *self)
{
  for (guint i = 0; i < count_programs (self); i++)
    remember (self, get_program (self, i));
}

static void
remove_program (KilnProgramList *self, guint index)
{
  g_autoptr (KilnProgram) program = g_object_ref (get_program (self, index));

  unlist (self, index);
  if (program == self->active)
    kiln_program_list_activate (
        self, count_programs (self) > 0 ? get_program (self, count_programs (self) - 1) : NULL);
}

static gboolean
has_open_file (KilnProgramList *self, KilnProgram *program)
{
  GListModel *documents = G_LIST_MODEL (self->documents);
  GPtrArray *siblings = get_siblings (self, program);

  for (guint i = 0; program == self->active && i < g_list_model_get_n_items (documents); i++)
    {
      g_autoptr (KilnDocument) document = g_list_model_get_item (documents, i);

      if (kiln_program_list_active_has (self, kiln_document_get_path (document)))
        return TRUE;
    }

  for (guint i = 0; i < siblings->len; i++)
    if (kiln_document_list_find (self->documents, kiln_program_get_entry (siblings->pdata[i])) !=
        NULL)
      return TRUE;
  return FALSE;
}

static void
on_documents_changed (KilnProgramList *self, guint position, guint removed, guint added)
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
on_document_closed (KilnProgramList *self, KilnDocument *document)
{
  for (guint i = count_programs (self); i-- > 0;)
    {
      KilnProgram *program = get_program (self, i);
      gboolean was_entry =
          g_str_equal (kiln_program_get_entry (program), kiln_document_get_path (document));
      gboolean is_gone = was_entry && kiln_document_is_untitled (document);
      gboolean is_unused =
          (find_sibling (self, program, kiln_document_get_path (document)) != NULL ||
           program == self->active) &&
          !has_open_file (self, program);

      /* An untitled document may have been saved under the very name that it had. */
      if (was_entry && !is_gone)
        remember (self, program);
      if (is_gone ||
          (is_unused && !kiln_open_project_is_modified (kiln_program_get_owner (program))))
        remove_program (self, i);
    }
}

static void
on_document_renamed (KilnProgramList *self, KilnDocument *document, const char *old_path)
{
  const char *path = kiln_document_get_path (document);

  for (guint i = count_programs (self); i-- > 0;)
    {
      KilnProgram *program = get_program (self, i);

      if (!is_lone (program) || !g_str_equal (kiln_program_get_entry (program), old_path))
        continue;
      if (kiln_path_is_header (path) || kiln_path_is_lesson_text (path))
        remove_program (self, i);
      else
        kiln_program_set_entry (program, path);
    }
}

static GType
get_item_type (GListModel *model)
{
  return KILN_TYPE_PROGRAM;
}

static guint
get_n_items (GListModel *model)
{
  return count_programs (KILN_PROGRAM_LIST (model));
}

static gpointer
get_item (GListModel *model, guint position)
{
  return g_list_model_get_item (G_LIST_MODEL (KILN_PROGRAM_LIST (model)->programs), position);
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static void
kiln_program_list_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_ACTIVE)
    g_value_set_object (value, KILN_PROGRAM_LIST (object)->active);
  else if (id == PROP_HAS_ACTIVE)
    g_value_set_boolean (value, KILN_PROGRAM_LIST (object)->active != NULL);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
kiln_program_list_finalize (GObject *object)
{
  KilnProgramList *self = KILN_PROGRAM_LIST (object);

  g_object_unref (self->file_memory);
  g_object_unref (self->scheduler);
  g_object_unref (self->programs);
  g_hash_table_unref (self->siblings);
  g_object_unref (self->devices);
  g_object_unref (self->documents);
  kiln_options_free (self->default_options);
  kiln_options_free (self->given_options);

  G_OBJECT_CLASS (kiln_program_list_parent_class)->finalize (object);
}

static void
kiln_program_list_class_init (KilnProgramListClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = kiln_program_list_get_property;
  object_class->finalize = kiln_program_list_finalize;

  properties[PROP_ACTIVE] = g_param_spec_object ("active", NULL, NULL, KILN_TYPE_PROGRAM,
                                                 G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  properties[PROP_HAS_ACTIVE] = g_param_spec_boolean ("has-active", NULL, NULL, FALSE,
                                                      G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  active_changed_signal = g_signal_new ("active-changed", G_TYPE_FROM_CLASS (klass),
                                        G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_program_list_init (KilnProgramList *self)
{
  self->programs = g_list_store_new (KILN_TYPE_PROGRAM);
  self->siblings = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  self->default_options = kiln_options_new ();
  g_signal_connect_swapped (self->programs, "items-changed",
                            G_CALLBACK (g_list_model_items_changed), self);
}

KilnProgramList *
kiln_program_list_new (KilnDocumentList *documents,
                       KilnDeviceSelection *devices,
                       KilnScheduler *scheduler,
                       KilnFileMemory *file_memory)
{
  KilnProgramList *self = g_object_new (KILN_TYPE_PROGRAM_LIST, NULL);

  self->documents = g_object_ref (documents);
  self->devices = g_object_ref (devices);
  self->scheduler = g_object_ref (scheduler);
  self->file_memory = g_object_ref (file_memory);

  g_signal_connect_object (documents, "items-changed", G_CALLBACK (on_documents_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (documents, "closed", G_CALLBACK (on_document_closed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (documents, "renamed", G_CALLBACK (on_document_renamed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (devices, "edited", G_CALLBACK (on_devices_edited), self,
                           G_CONNECT_SWAPPED);
  return self;
}

KilnProgram *
kiln_program_list_get_active (KilnProgramList *self)
{
  return self->active;
}

void
kiln_program_list_activate (KilnProgramList *self, KilnProgram *program)
{
  gboolean had_active = self->active != NULL;
  gboolean keeps_project = had_active && program != NULL && have_same_owner (self->active, program);
  guint index;

  if (self->active == program)
    return;

  /* Kernels that are opened one after another mostly want the same options. */
  if (is_lone (self->active))
    {
      kiln_options_free (self->default_options);
      self->default_options = kiln_program_dup_own_options (self->active);
    }

  if (program != NULL)
    kiln_program_list_add (self, program);
  self->active = program;
  if (program != NULL && find_project_of (self, program, &index) &&
      get_program (self, index) != program)
    g_list_store_splice (self->programs, index, 1, (gpointer *) &program, 1);
  kiln_scheduler_set_program (self->scheduler, program);

  if (is_lone (program))
    kiln_open_project_set_devices (kiln_program_get_owner (program),
                                   kiln_device_selection_get_patterns (self->devices));
  else if (program != NULL && !keeps_project &&
           kiln_open_project_get_devices (kiln_program_get_owner (program))[0] != NULL)
    kiln_device_selection_set_patterns (
        self->devices, kiln_open_project_get_devices (kiln_program_get_owner (program)));
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_ACTIVE]);
  if (had_active != (program != NULL))
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_HAS_ACTIVE]);
  g_signal_emit (self, active_changed_signal, 0);
}

void
kiln_program_list_set_default_options (KilnProgramList *self, const KilnOptions *options)
{
  kiln_options_free (self->default_options);
  self->default_options = kiln_options_copy (options);
}

void
kiln_program_list_give_options (KilnProgramList *self, const KilnOptions *options)
{
  g_clear_pointer (&self->given_options, kiln_options_free);
  if (is_lone (self->active))
    kiln_program_give_options (self->active, options);
  else
    self->given_options = kiln_options_copy (options);
}

KilnProgram *
kiln_program_list_find (KilnProgramList *self, const char *entry)
{
  for (guint i = count_programs (self); i-- > 0;)
    {
      KilnProgram *found = find_sibling (self, get_program (self, i), entry);

      if (found != NULL)
        return found;
    }
  return NULL;
}

GListModel *
kiln_program_list_dup_all (KilnProgramList *self)
{
  GListStore *all = g_list_store_new (KILN_TYPE_PROGRAM);

  for (guint i = 0; i < count_programs (self); i++)
    {
      GPtrArray *siblings = get_siblings (self, get_program (self, i));

      g_list_store_splice (all, g_list_model_get_n_items (G_LIST_MODEL (all)), 0, siblings->pdata,
                           siblings->len);
    }
  return G_LIST_MODEL (all);
}

void
kiln_program_list_follow (KilnProgramList *self, const char *path)
{
  KilnProgram *sibling = self->active != NULL ? find_sibling (self, self->active, path) : NULL;

  if (sibling != NULL && !kiln_program_list_active_has (self, path))
    kiln_program_list_activate (self, sibling);
}

static KilnProgram *
create_lone_program (KilnProgramList *self, const char *entry)
{
  g_autoptr (KilnOptions) inherited = NULL;
  KilnProgram *program;

  if (!is_untitled (self, entry) &&
      (program = kiln_file_memory_create_program (self->file_memory, entry)) != NULL)
    return program;

  if (is_lone (self->active))
    inherited = kiln_program_dup_own_options (self->active);
  return kiln_program_new (entry, inherited != NULL ? inherited : self->default_options);
}

KilnProgram *
kiln_program_list_ensure_lone (KilnProgramList *self, const char *entry)
{
  g_autoptr (KilnProgram) program = NULL;

  if (g_set_object (&program, find_program_of_kind (self, entry, TRUE)))
    return program;

  program = create_lone_program (self, entry);
  if (self->given_options != NULL)
    kiln_program_give_options (program, self->given_options);
  g_clear_pointer (&self->given_options, kiln_options_free);
  kiln_program_list_add (self, program);
  return program;
}

KilnProgram *
kiln_program_list_ensure (KilnProgramList *self, const char *entry)
{
  KilnProgram *program = kiln_program_list_find (self, entry);

  return program != NULL ? program : kiln_program_list_ensure_lone (self, entry);
}

void
kiln_program_list_start_trial (KilnProgramList *self, const char *entry, const KilnOptions *options)
{
  g_autoptr (KilnProgram) program = NULL;

  if (!g_set_object (&program, find_program_of_kind (self, entry, TRUE)))
    {
      program = create_lone_program (self, entry);
      g_object_set_data (G_OBJECT (program), STAND_IN_KEY, GINT_TO_POINTER (TRUE));
    }
  kiln_program_try_options (program, options);
  kiln_program_list_activate (self, program);
}

void
kiln_program_list_give_up_trial (KilnProgramList *self)
{
  KilnProgram *project = kiln_program_list_find_tried_project (self, self->active);
  guint index;

  if (project == NULL)
    kiln_program_end_trial (self->active, FALSE);
  else if (g_list_store_find (self->programs, self->active, &index))
    {
      kiln_program_list_activate (self, project);
      unlist (self, index);
    }
}

KilnProgram *
kiln_program_list_find_tried_project (KilnProgramList *self, KilnProgram *program)
{
  if (g_object_get_data (G_OBJECT (program), STAND_IN_KEY) == NULL ||
      !kiln_program_is_on_trial (program))
    return NULL;
  return find_program_of_kind (self, kiln_program_get_entry (program), FALSE);
}

KilnProgram *
kiln_program_list_find_project (KilnProgramList *self, const char *path)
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
kiln_program_list_active_has (KilnProgramList *self, const char *path)
{
  KilnCooked *cooked = kiln_scheduler_get_cooked (self->scheduler);

  if (self->active == NULL)
    return FALSE;
  return g_strv_contains (kiln_program_get_sources (self->active), path) ||
         (cooked != NULL && kiln_cooked_has_path (cooked, path));
}

GStrv
kiln_program_list_dup_active_paths (KilnProgramList *self)
{
  KilnCooked *cooked = kiln_scheduler_get_cooked (self->scheduler);
  const char *entry_alone[] = { self->active != NULL ? kiln_program_get_entry (self->active) : NULL,
                                NULL };

  return g_strdupv (cooked != NULL ? (GStrv) kiln_cooked_get_paths (cooked) : (GStrv) entry_alone);
}
