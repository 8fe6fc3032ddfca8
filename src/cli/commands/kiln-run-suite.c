#include "config.h"

#include "cli/commands/kiln-run-suite.h"

#include <glib/gi18n.h>

#include "cli/commands/kiln-run-request.h"
#include "core/kiln-paths.h"
#include "core/project/kiln-folder-walk.h"
#include "workbench/runs/kiln-setup-choice.h"

typedef struct
{
  GPtrArray *suites;
  GHashTable *paths; /* A file may be both named and in a folder that is named. */
} Search;

static void
suite_free (gpointer data)
{
  KilnSuite *self = data;

  g_clear_pointer (&self->inputs, g_ptr_array_unref);
  g_clear_pointer (&self->setups, g_ptr_array_unref);
  g_clear_error (&self->error);
  g_free (self->name);
  g_free (self);
}

static void
add_suite (Search *search, const char *name, GError *error)
{
  KilnSuite *self;

  if (!g_hash_table_add (search->paths, kiln_path_normalize (name, NULL)) && error == NULL)
    return;

  self = g_new (KilnSuite, 1);
  *self = (KilnSuite){ g_strdup (name), error };
  g_ptr_array_add (search->suites, self);
}

/* A folder without project files is itself a project of the programs in it. */
static void
add_folder (Search *search, const char *name)
{
  g_autofree char *inside = g_build_filename (name, ".", NULL);
  g_autofree char *folder = kiln_path_follow (inside);
  GError *error = NULL;
  g_autoptr (GPtrArray) paths = kiln_folder_list_matches (folder, "**/*.[kK][iI][lL][nN]", &error);

  if (paths == NULL || paths->len == 0)
    add_suite (search, name, error);

  for (guint i = 0; paths != NULL && i < paths->len; i++)
    {
      g_autofree char *below = kiln_path_relative (paths->pdata[i], folder);
      g_autofree char *file =
          g_str_equal (name, ".") ? g_strdup (below) : g_build_filename (name, below, NULL);

      add_suite (search, file, NULL);
    }
}

/* Returns those of the --setup flags that @project has a set-up for. */
static GStrv
dup_own_names (KilnProject *project, GPtrArray *names)
{
  g_auto (GStrv) all = kiln_project_dup_setups (project);
  g_autoptr (GStrvBuilder) own = g_strv_builder_new ();

  for (guint i = 0; i < names->len; i++)
    if (g_strv_contains ((const char *const *) all, names->pdata[i]))
      g_strv_builder_add (own, names->pdata[i]);
  return g_strv_builder_end (own);
}

/* A set-up whose program cannot be told stays, so that its mistake is reported. */
static gboolean
may_use (const KilnSetup *setup, KilnRoster *roster, GPtrArray *items)
{
  for (guint i = 0; i < kiln_setup_count_steps (setup); i++)
    {
      g_autoptr (KilnSetup) launch = kiln_setup_dup_launch (setup, i, NULL);
      const KilnRosterItem *item = kiln_roster_find (roster, launch->program, launch->kernel, NULL);

      if (item == NULL || g_ptr_array_find (items, item, NULL))
        return TRUE;
    }
  return FALSE;
}

/* Like -k, --program chooses among the set-ups unless --setup has done so. */
static gboolean
narrow_to_program (KilnSuite *self, const KilnCliArguments *arguments, GError **error)
{
  KilnRoster *roster = ((const KilnInput *) self->inputs->pdata[0])->roster;
  g_autoptr (GPtrArray) items = kiln_roster_select (roster, arguments->launch.program, error);

  if (items == NULL)
    return FALSE;

  for (guint i = self->setups->len; i-- > 0;)
    {
      const KilnSetup *setup = self->setups->pdata[i];

      if (setup->name != NULL && !may_use (setup, roster, items))
        {
          g_ptr_array_remove_index (self->setups, i);
          self->n_left_out++;
        }
    }
  if (self->setups->len == 0)
    {
      g_ptr_array_add (self->setups, kiln_setup_new ());
      kiln_setup_set_text (&((KilnSetup *) self->setups->pdata[0])->kernel,
                           arguments->kernels->pdata[0]);
    }
  return TRUE;
}

/* A kernel that runs on defaults would pass for a replay. */
static gboolean
check_has_launches (KilnProject *project, const char *name, GError **error)
{
  g_auto (GStrv) names = NULL;

  if (project == NULL || kiln_project_get_capture (project) == NULL ||
      *(names = kiln_project_dup_setups (project)) != NULL)
    return TRUE;

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
               _ ("The capture has no launch to replay. To try its builds, run: clkiln build %s"),
               name);
  return FALSE;
}

/* Among many projects, each runs only the set-ups that it has stored. */
static gboolean
choose_setups (KilnSuite *self,
               const KilnCliArguments *arguments,
               gboolean is_alone,
               GError **error)
{
  KilnProject *project =
      kiln_program_get_project (((const KilnInput *) self->inputs->pdata[0])->program);
  gboolean takes_stored_only = project != NULL && !is_alone;
  g_auto (GStrv) names = takes_stored_only ? dup_own_names (project, arguments->setups)
                                           : g_strdupv ((char **) arguments->setups->pdata);
  gboolean was_passed_over = names[0] == NULL && arguments->setups->len > 0;

  if (project == NULL && names[0] != NULL)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                   _ ("--setup needs a .kiln project, and “%s” is none."), self->name);
      return FALSE;
    }

  if (is_alone && !arguments->has_launch && !check_has_launches (project, self->name, error))
    return FALSE;

  self->setups = kiln_choose_setups (project, (const char *const *) names,
                                     (const char *const *) arguments->kernels->pdata,
                                     &self->n_left_out, error);
  if (self->setups == NULL || (arguments->launch.program != NULL && arguments->setups->len == 0 &&
                               !narrow_to_program (self, arguments, error)))
    return FALSE;

  for (guint i = self->setups->len; takes_stored_only && i-- > 0;)
    {
      gboolean is_stored = ((const KilnSetup *) self->setups->pdata[i])->name != NULL;

      self->n_left_out += is_stored && was_passed_over;
      if (!is_stored || was_passed_over)
        g_ptr_array_remove_index (self->setups, i);
    }
  return TRUE;
}

static gboolean
load (KilnSuite *self, KilnBatch *batch, gboolean is_alone, GError **error)
{
  self->inputs = kiln_batch_load_file (batch, self->name, error);
  if (self->inputs == NULL || !choose_setups (self, batch->arguments, is_alone, error))
    return FALSE;

  for (guint i = 0; i < self->setups->len; i++)
    if (!kiln_run_request_apply (batch->arguments, self->setups->pdata[i], error))
      return FALSE;
  return TRUE;
}

GPtrArray *
kiln_suites_load (KilnBatch *batch)
{
  g_autoptr (GHashTable) paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *suites = g_ptr_array_new_with_free_func (suite_free);
  Search search = { suites, paths };

  for (char **name = (char **) batch->arguments->operands->pdata; *name != NULL; name++)
    if (g_file_test (*name, G_FILE_TEST_IS_DIR))
      add_folder (&search, *name);
    else
      add_suite (&search, *name, NULL);

  for (guint i = 0; i < suites->len; i++)
    {
      KilnSuite *suite = suites->pdata[i];

      if (suite->error == NULL)
        load (suite, batch, suites->len == 1, &suite->error);
    }
  return suites;
}

static gboolean
has_name (const KilnSetup *setup, const char *name)
{
  const KilnBinding *number = kiln_bindings_lookup (setup->recorded, "Number");

  return name == NULL || g_strcmp0 (setup->name, name) == 0 ||
         (number != NULL && g_str_equal (number->value, name));
}

static gboolean
any_setup (GPtrArray *suites, gboolean (*suits) (const KilnSetup *, const char *), const char *text)
{
  for (guint i = 0; i < suites->len; i++)
    {
      const KilnSuite *suite = suites->pdata[i];

      /* A file that cannot be read may well have it, and fails the command anyway. */
      if (suite->error != NULL)
        return TRUE;
      for (guint j = 0; j < suite->setups->len; j++)
        if (suits (suite->setups->pdata[j], text))
          return TRUE;
    }
  return FALSE;
}

gboolean
kiln_suites_check (GPtrArray *suites, const KilnCliArguments *arguments, GError **error)
{
  for (char **name = (char **) arguments->setups->pdata; *name != NULL; name++)
    if (!any_setup (suites, has_name, *name))
      {
        g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                     _ ("None of the projects has a set-up “%s”."), *name);
        return FALSE;
      }

  for (char **kernel = (char **) arguments->kernels->pdata; suites->len > 1 && *kernel != NULL;
       kernel++)
    if (!any_setup (suites, kiln_setup_may_launch, *kernel))
      {
        g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                     _ ("None of the projects has a set-up for the kernel “%s”."), *kernel);
        return FALSE;
      }

  if (any_setup (suites, has_name, NULL))
    return TRUE;
  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                       _ ("None of the projects has a set-up to run."));
  return FALSE;
}

char *
kiln_suite_dup_title (const KilnSuite *self, const KilnInput *input, const KilnSetup *setup)
{
  const char *name = setup->name != NULL     ? setup->name
                     : setup->kernel != NULL ? setup->kernel
                                             : input->name;

  return self->inputs->len > 1 ? g_strdup_printf ("%s (%s)", name, input->profile)
                               : g_strdup (name);
}
