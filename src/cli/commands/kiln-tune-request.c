#include "config.h"

#include "cli/commands/kiln-tune-request.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-await.h"
#include "cli/base/kiln-console.h"
#include "core/kiln-memory.h"
#include "core/kiln-paths.h"
#include "workbench/tuning/kiln-winner-profile.h"

/* A --try takes the place of a stored sweep, and a --where narrows whichever there is. */
static gboolean
apply_sweep (const KilnCliArguments *arguments, KilnSetup *setup, GError **error)
{
  const KilnCliTune *flags = &arguments->tune;
  char seconds[G_ASCII_DTOSTR_BUF_SIZE];

  if (flags->tries->len > 0)
    kiln_setup_forget_sweep (setup);
  for (guint i = 0; i < flags->tries->len; i++)
    if (!kiln_setup_add_try (setup, flags->tries->pdata[i], error))
      return FALSE;

  for (char **condition = (char **) flags->conditions->pdata; *condition != NULL; condition++)
    kiln_take_string (&setup->where,
                      setup->where != NULL
                          ? g_strdup_printf ("(%s) && (%s)", setup->where, *condition)
                          : g_strdup (*condition));
  if (arguments->max_time > 0)
    kiln_setup_set_text (&setup->tune_time,
                         g_ascii_formatd (seconds, sizeof seconds, "%g", arguments->max_time));
  return TRUE;
}

/* Returns NULL if the input is a project already. */
static char *
dup_new_project_path (const KilnInput *input)
{
  return input->project == NULL ? kiln_path_with_suffix (input->entry, ".kiln") : NULL;
}

static gboolean
check_new_project (const KilnInput *input, GError **error)
{
  g_autofree char *path = dup_new_project_path (input);

  if (input->is_standard_input)
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                         _ ("Standard input has no project to keep anything in."));
  else if (path != NULL && g_file_test (path, G_FILE_TEST_EXISTS))
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                 _ ("There is already a project “%s”. Tune that, to keep anything in it."),
                 kiln_input_spell_path (path));
  else
    return TRUE;
  return FALSE;
}

static KilnProgram *
find_tuned_program (const KilnOneLaunch *launch, GError **error)
{
  g_autoptr (KilnSetup) first = kiln_setup_dup_launch (launch->setup, 0, NULL);
  const KilnRosterItem *item =
      kiln_roster_find (launch->input->roster, first->program, first->kernel, error);

  if (item == NULL)
    return NULL;
  return launch->input->project != NULL
             ? kiln_program_find_sibling (launch->input->program, item->program, error)
             : g_object_ref (launch->input->program);
}

gboolean
kiln_tune_request_apply (const KilnCliArguments *arguments,
                         const KilnOneLaunch *launch,
                         GError **error)
{
  const KilnCliTune *flags = &arguments->tune;
  g_autoptr (KilnProgram) program = NULL;
  g_autoptr (KilnMacroSpace) space = NULL;

  if (!apply_sweep (arguments, launch->setup, error) ||
      (space = kiln_macro_space_new (launch->setup, error)) == NULL)
    return FALSE;
  if (flags->profile == NULL && flags->setup == NULL)
    return TRUE;

  return check_new_project (launch->input, error) &&
         (flags->profile == NULL ||
          ((program = find_tuned_program (launch, error)) != NULL &&
           kiln_program_can_keep_variant (program, space, flags->profile, error)));
}

static gboolean
save (KilnProgram *program, const char *path, GError **error)
{
  KilnOpenProject *owner = kiln_program_get_owner (program);
  g_autoptr (GAsyncResult) result = NULL;

  kiln_open_project_save_async (owner, path, KILN_SAVE_CHECKED, kiln_await_store, &result);
  return kiln_open_project_save_finish (owner, kiln_await (&result), error);
}

static gboolean
store_setup (KilnProgram *program, const KilnSetup *setup, const char *name, GError **error)
{
  g_autoptr (KilnSetup) named = kiln_setup_copy (setup);

  kiln_setup_set_text (&named->name, name);
  return kiln_program_store_setup (program, named, error);
}

gboolean
kiln_tune_request_store (const KilnCliTune *flags,
                         const KilnOneLaunch *launch,
                         const KilnRanking *ranking,
                         GError **error)
{
  gboolean keeps = flags->profile != NULL && ranking->is_final;
  g_autofree char *path = dup_new_project_path (launch->input);
  g_autoptr (KilnProgram) program = NULL;

  if (!keeps && flags->setup == NULL)
    return TRUE;

  if ((program = find_tuned_program (launch, error)) == NULL ||
      (flags->setup != NULL && !store_setup (program, launch->setup, flags->setup, error)) ||
      (path != NULL &&
       !(check_new_project (launch->input, error) && save (program, path, error))) ||
      (keeps &&
       !kiln_program_keep_variant (program, ranking->space, kiln_ranking_get_best (ranking)->point,
                                   flags->profile, error)) ||
      !save (program, NULL, error))
    return FALSE;

  kiln_complain (_ ("Saved “%s”."), kiln_input_spell_path (kiln_project_get_path (
                                        kiln_program_get_project (program))));
  return TRUE;
}
