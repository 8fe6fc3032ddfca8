#include "ui/documents/kiln-project-watch.h"

#include "workbench/files/kiln-disk.h"
#include "workbench/files/kiln-file-watch.h"

struct _KilnProjectWatch
{
  GObject parent_instance;

  KilnProgramList *programs; /* weak */
  KilnFileWatch *files;
};

typedef struct
{
  KilnProjectWatch *watch;
  char *path;
  gboolean is_quiet; /* The file has not changed, so any fault of it has been told. */
} Reload;

G_DEFINE_FINAL_TYPE (KilnProjectWatch, kiln_project_watch, G_TYPE_OBJECT)

static guint failed_signal;

/* The folders of the programs are watched too, since new ones may appear there. */
static void
add_paths (GStrvBuilder *builder, KilnProject *project)
{
  GPtrArray *recipes = kiln_project_get_recipes (project);

  g_strv_builder_add (builder, kiln_project_get_path (project));
  for (guint i = 0; kiln_project_searches (project) && i < recipes->len; i++)
    g_strv_builder_add (builder, kiln_recipe_get_entry (recipes->pdata[i]));
}

static void
watch_projects (KilnProjectWatch *self)
{
  GListModel *programs = G_LIST_MODEL (self->programs);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) paths = NULL;

  for (guint i = 0; i < g_list_model_get_n_items (programs); i++)
    {
      g_autoptr (KilnProgram) program = g_list_model_get_item (programs, i);

      if (kiln_program_get_project (program) != NULL)
        add_paths (builder, kiln_program_get_project (program));
    }
  paths = g_strv_builder_end (builder);
  kiln_file_watch_set_paths (self->files, (const char *const *) paths);
}

static void
replace (KilnProjectWatch *self, KilnProgram *old, KilnProject *project, GError **error)
{
  g_autoptr (KilnOptions) extra =
      kiln_open_project_dup_extra_options (kiln_program_get_owner (old));
  g_auto (GStrv) profiles = kiln_project_dup_profiles (project);
  const char *profile = kiln_program_get_profile (old);
  g_autoptr (KilnProgram) program = NULL;
  g_autoptr (KilnProgram) namesake = NULL;

  if (g_strcmp0 (kiln_project_get_checksum (project),
                 kiln_project_get_checksum (kiln_program_get_project (old))) == 0 &&
      kiln_recipes_are_alike (kiln_project_get_recipes (project),
                              kiln_project_get_recipes (kiln_program_get_project (old))))
    return;

  program = kiln_program_new_for_project (
      project, g_strv_contains ((const char *const *) profiles, profile) ? profile : NULL, extra,
      error);
  if (program == NULL)
    return;

  namesake = kiln_program_find_sibling (program, kiln_program_get_name (old), NULL);
  kiln_program_list_replace (self->programs, old, namesake != NULL ? namesake : program);
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree Reload *reload = user_data;
  g_autoptr (KilnProjectWatch) self = reload->watch;
  g_autofree char *path = reload->path;
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnProject) project = kiln_disk_read_project_finish (result, &error);
  KilnProgram *old =
      self->programs != NULL ? kiln_program_list_find_project (self->programs, path) : NULL;

  if (old == NULL || kiln_open_project_is_modified (kiln_program_get_owner (old)))
    return;

  if (project != NULL)
    replace (self, old, project, &error);
  if (error != NULL && !reload->is_quiet &&
      !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    g_signal_emit (self, failed_signal, 0, path, error);
}

static void
read_again (KilnProjectWatch *self, KilnProject *project, gboolean is_quiet)
{
  Reload reload = { g_object_ref (self), g_strdup (kiln_project_get_path (project)), is_quiet };

  kiln_disk_read_project_async (kiln_project_get_location (project), on_read,
                                g_memdup2 (&reload, sizeof reload));
}

static void
on_file_changed (KilnProjectWatch *self, const char *path)
{
  KilnProgram *program =
      self->programs != NULL ? kiln_program_list_find_project (self->programs, path) : NULL;

  if (program != NULL)
    read_again (self, kiln_program_get_project (program), FALSE);
}

/* Whatever happens in a folder may add a program, or make a mere part of one. */
static void
on_looked (KilnProjectWatch *self)
{
  KilnProgram *program =
      self->programs != NULL ? kiln_program_list_get_active (self->programs) : NULL;
  KilnProject *project = program != NULL ? kiln_program_get_project (program) : NULL;

  if (project != NULL && kiln_project_searches (project))
    read_again (self, project, TRUE);
}

static void
on_programs_changed (KilnProjectWatch *self, guint position, guint removed, guint added)
{
  g_autoptr (KilnProgram) program = g_list_model_get_item (G_LIST_MODEL (self->programs), position);

  if (removed > 0 || added != 1 || kiln_program_get_project (program) != NULL)
    watch_projects (self);
}

static void
kiln_project_watch_finalize (GObject *object)
{
  KilnProjectWatch *self = KILN_PROJECT_WATCH (object);

  g_clear_weak_pointer (&self->programs);
  g_object_unref (self->files);

  G_OBJECT_CLASS (kiln_project_watch_parent_class)->finalize (object);
}

static void
kiln_project_watch_class_init (KilnProjectWatchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_project_watch_finalize;

  failed_signal = g_signal_new ("failed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_ERROR);
}

static void
kiln_project_watch_init (KilnProjectWatch *self)
{
  self->files = kiln_file_watch_new ();
  g_signal_connect_object (self->files, "looked", G_CALLBACK (on_looked), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->files, "changed", G_CALLBACK (on_file_changed), self,
                           G_CONNECT_SWAPPED);
}

KilnProjectWatch *
kiln_project_watch_new (KilnProgramList *programs)
{
  KilnProjectWatch *self = g_object_new (KILN_TYPE_PROJECT_WATCH, NULL);

  g_set_weak_pointer (&self->programs, programs);
  g_signal_connect_object (programs, "items-changed", G_CALLBACK (on_programs_changed), self,
                           G_CONNECT_SWAPPED);

  /* A lone source file can become a project. */
  g_signal_connect_object (programs, "active-changed", G_CALLBACK (watch_projects), self,
                           G_CONNECT_SWAPPED);
  return self;
}

void
kiln_project_watch_look (KilnProjectWatch *self)
{
  kiln_file_watch_look (self->files);
}
