#include "config.h"

#include "cli/base/kiln-input.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-console.h"
#include "core/kiln-memory.h"
#include "core/kiln-paths.h"
#include "core/kiln-sandbox.h"
#include "workbench/projects/kiln-given-options.h"

void
kiln_input_free (KilnInput *self)
{
  kiln_roster_unref (self->roster);
  g_object_unref (self->program);
  g_free (self);
}

KilnInput *
kiln_input_for_item (const KilnInput *self, const KilnRosterItem *item)
{
  KilnInput *input = g_memdup2 (self, sizeof *self);

  g_object_ref (input->program);
  kiln_roster_ref (input->roster);
  input->item = item;
  input->entry = item->entry;
  input->options = item->options;
  return input;
}

/* Takes @program. */
static KilnInput *
input_new (const char *name, KilnProgram *program, KilnUnsavedTexts *texts)
{
  KilnInput *self = g_new0 (KilnInput, 1);
  KilnProject *project = kiln_program_get_project (program);

  self->name = name;
  self->program = program;
  self->cooker = kiln_unsaved_texts_prepare_cooker (texts);
  self->roster = kiln_roster_new (program, texts);
  self->item = kiln_roster_get_current (self->roster);
  self->entry = self->item->entry;
  self->options = self->item->options;
  self->project = project != NULL ? kiln_project_get_location (project) : NULL;
  self->root = kiln_program_get_root (program);
  self->profile = kiln_program_get_profile (program);
  return self;
}

static gboolean
add_source (GPtrArray *inputs,
            const char *file,
            const KilnCliArguments *arguments,
            KilnUnsavedTexts *texts,
            GError **error)
{
  gboolean is_stdin = g_str_equal (file, "-");
  const char *name = is_stdin ? KILN_STANDARD_INPUT_NAME : file;
  g_autofree char *entry = kiln_path_normalize (name, NULL);
  g_autoptr (GBytes) contents = NULL;
  g_autoptr (KilnOptions) dumped = NULL;
  g_autofree char *warning = NULL;
  KilnProgram *program;
  KilnInput *self;

  if (arguments->profiles->len > 0)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                   _ ("--profile needs a .kiln project, and “%s” is none."), file);
      return FALSE;
    }
  if (is_stdin && (contents = kiln_disk_read (file, error)) == NULL)
    return FALSE;

  if (is_stdin)
    kiln_unsaved_texts_add (texts, entry, (KilnTextFunc) g_bytes_ref, g_steal_pointer (&contents),
                            (GDestroyNotify) g_bytes_unref);

  program = kiln_program_new (entry, NULL);
  kiln_program_give_options (program, arguments->options);
  if ((dumped = kiln_dumped_options_read (file, arguments->trust, &warning)) != NULL)
    kiln_program_give_dumped_options (program, dumped);
  if (warning != NULL)
    kiln_complain ("%s", warning);

  self = input_new (name, program, texts);
  self->is_standard_input = is_stdin;
  g_ptr_array_add (inputs, self);
  return TRUE;
}

/* Those that are asked for, each once, or else the default one. */
static GPtrArray *
list_profiles (KilnProject *project, const KilnCliArguments *arguments)
{
  GPtrArray *profiles = g_ptr_array_new_with_free_func (g_free);
  g_auto (GStrv) all = kiln_project_dup_profiles (project);
  gboolean all_means_all = (arguments->allowed & KILN_FLAGS_ALL_PROFILES) != 0 &&
                           !g_strv_contains ((const char *const *) all, "all");

  for (char **asked = (char **) arguments->profiles->pdata; *asked != NULL; asked++)
    {
      char *alone[] = { *asked, NULL };

      for (char **name = all_means_all && g_str_equal (*asked, "all") ? all : alone; *name != NULL;
           name++)
        if (!g_ptr_array_find_with_equal_func (profiles, *name, g_str_equal, NULL))
          g_ptr_array_add (profiles, g_strdup (*name));
    }

  if (profiles->len == 0)
    g_ptr_array_add (profiles, kiln_project_dup_default_profile (project));
  return profiles;
}

static gboolean
add_project (GPtrArray *inputs,
             const char *file,
             const KilnCliArguments *arguments,
             KilnUnsavedTexts *texts,
             GError **error)
{
  g_autofree char *path = kiln_path_normalize (file, NULL);
  g_autoptr (KilnProject) project = kiln_project_load (path, error);
  g_autoptr (GPtrArray) profiles = NULL;
  g_autoptr (GError) flaw = NULL;

  if (project == NULL)
    return FALSE;

  /* A run refuses it later. */
  if (!arguments->has_launch &&
      (arguments->allowed & (KILN_FLAGS_TESTING | KILN_FLAGS_LANGUAGE)) == 0 &&
      !kiln_project_check (project, &flaw))
    kiln_complain ("%s", flaw->message);

  profiles = list_profiles (project, arguments);
  for (guint i = 0; i < profiles->len; i++)
    {
      KilnProgram *program =
          kiln_program_new_for_project (project, profiles->pdata[i], arguments->options, error);

      if (program == NULL)
        return FALSE;
      if (arguments->trust)
        kiln_open_project_trust_all (kiln_program_get_owner (program));
      g_ptr_array_add (inputs, input_new (file, program, texts));
    }
  return TRUE;
}

static gboolean
check_working_folder (const char *file, GError **error)
{
  g_autofree char *name = g_filename_display_name (file);

  if (g_path_is_absolute (file) || g_str_equal (file, "-") ||
      g_file_test (file, G_FILE_TEST_EXISTS) || !kiln_sandbox_may_hide_working_folder ())
    return TRUE;

  g_set_error (
      error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
      _ ("There is no “%s” in the home folder, where Flatpak starts Kiln if it hides the working folder. To share that, use “flatpak run --filesystem=\"$PWD\"”."),
      name);
  return FALSE;
}

static gboolean
is_folder (const char *file)
{
  return !g_str_equal (file, "-") && g_file_test (file, G_FILE_TEST_IS_DIR);
}

GPtrArray *
kiln_input_load (const char *file,
                 const KilnCliArguments *arguments,
                 KilnUnsavedTexts *texts,
                 GError **error)
{
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_input_free);
  gboolean loaded = check_working_folder (file, error) &&
                    (kiln_path_is_project (file) || is_folder (file)
                         ? add_project (inputs, file, arguments, texts, error)
                         : add_source (inputs, file, arguments, texts, error));

  return loaded ? g_steal_pointer (&inputs) : NULL;
}

static KilnInput *
choose_program (const KilnInput *self, const char *program, const char *kernel, GError **error)
{
  const KilnRosterItem *item = kiln_roster_find (self->roster, program, kernel, error);

  return item != NULL ? kiln_input_for_item (self, item) : NULL;
}

GPtrArray *
kiln_input_list_programs (const KilnInput *self, const KilnCliArguments *arguments, GError **error)
{
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_input_free);
  g_autoptr (GPtrArray) named = g_ptr_array_new ();
  GPtrArray *items = kiln_roster_get_items (self->roster);

  for (char **name = (char **) arguments->programs->pdata; *name != NULL; name++)
    {
      GPtrArray *selected = kiln_roster_select (self->roster, *name, error);

      if (selected == NULL)
        return NULL;
      g_ptr_array_extend_and_steal (named, selected);
    }

  for (guint i = 0; i < items->len; i++)
    if (named->len == 0 || g_ptr_array_find (named, items->pdata[i], NULL))
      g_ptr_array_add (inputs, kiln_input_for_item (self, items->pdata[i]));
  return g_steal_pointer (&inputs);
}

KilnInput *
kiln_input_choose_by_flags (const KilnInput *self,
                            const KilnCliArguments *arguments,
                            GError **error)
{
  gboolean may_launch = (arguments->allowed & KILN_FLAGS_LAUNCH) != 0;
  const char *program = may_launch ? arguments->launch.program : arguments->programs->pdata[0];
  KilnInput *chosen;

  if (arguments->kernels->len > 1)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                   _ ("%s is given twice, as “%s” and as “%s”. Give only one."), "--kernel",
                   (const char *) arguments->kernels->pdata[0],
                   (const char *) arguments->kernels->pdata[1]);
      return NULL;
    }
  if (arguments->programs->len > 1)
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                           _ ("This command works on one program, so give --program once."));
      return NULL;
    }

  chosen = choose_program (self, program,
                           may_launch ? arguments->kernels->pdata[0] : arguments->kernel, error);
  if (chosen == NULL && error != NULL && program == NULL)
    kiln_take_string (&(*error)->message,
                      g_strdup_printf ("%s\n%s", (*error)->message,
                                       _ ("Choose with --program NAME, or with -k KERNEL.")));
  return chosen;
}

static gboolean
is_in_folder (const KilnInput *self)
{
  return self->root != NULL && g_str_equal (self->root, self->project);
}

gboolean
kiln_input_is_one_of_many (const KilnInput *self)
{
  return kiln_roster_get_items (self->roster)->len > 1 || is_in_folder (self);
}

char *
kiln_input_dup_file (const KilnInput *self)
{
  g_autofree char *below = NULL;

  if (!is_in_folder (self))
    return g_strdup (self->name);

  below = kiln_path_relative (self->entry, self->root);
  return g_build_filename (g_str_equal (self->name, ".") ? "" : self->name, below, NULL);
}

static gboolean
has_named_profile (const KilnInput *self)
{
  g_auto (GStrv) profiles = kiln_project_dup_profiles (kiln_program_get_project (self->program));

  return !kiln_input_is_one_of_many (self) || profiles[1] != NULL;
}

char *
kiln_input_dup_title (const KilnInput *self)
{
  GString *title = g_string_new (self->name);

  if (self->project == NULL && self->item->line > 0)
    g_string_append_printf (title, ":%u", self->item->line);
  else if (self->project != NULL && kiln_input_is_one_of_many (self))
    g_string_append_printf (title, " · %s", self->item->name);
  if (self->project != NULL && has_named_profile (self))
    g_string_append_printf (title, " (%s)", self->profile);
  return g_string_free (title, FALSE);
}

KilnCooked *
kiln_input_cook (const KilnInput *self, GError **error)
{
  return kiln_roster_cook (self->roster, self->item, NULL, error);
}

const char *
kiln_input_spell_path (const char *path)
{
  static char *here;
  const char *below;

  if (here == NULL)
    here = kiln_path_normalize (".", NULL);
  below = kiln_path_below (path, here);
  return below != NULL ? below : path;
}

const char *
kiln_input_spell_file (const KilnDiagnostic *diagnostic)
{
  /* A name from the user's own #line stays as it is written. */
  if (diagnostic->file == NULL || g_strcmp0 (diagnostic->file, diagnostic->place.path) != 0)
    return diagnostic->file;
  return kiln_input_spell_path (diagnostic->file);
}
