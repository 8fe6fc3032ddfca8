#include "config.h"

#include "cli/commands/kiln-run-request.h"

#include <glib/gi18n.h>

#include "core/run/kiln-tolerance.h"
#include "workbench/runs/kiln-setup-choice.h"

static void
override (char **field, const char *flag)
{
  if (flag != NULL)
    kiln_setup_set_text (field, flag);
}

/* A flag goes last, so that it wins over a binding of the same parameter by its other name. */
static gboolean
add_flags (GPtrArray *bindings, GPtrArray *flags, gboolean are_paths, GError **error)
{
  g_autoptr (KilnSetup) given = kiln_setup_new ();

  for (guint i = 0; i < flags->len; i++)
    if (!kiln_bindings_parse (given->arguments, flags->pdata[i], error))
      return FALSE;
    else if (given->arguments->len == i)
      {
        g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                     /* Translators: a flag and its value, as in “--arg n=4” */
                     _ ("%s %s: an earlier flag is for the same parameter. Give only one."),
                     are_paths ? "--expect" : "--arg", (const char *) flags->pdata[i]);
        return FALSE;
      }

  for (guint i = 0; i < given->arguments->len; i++)
    {
      const KilnBinding *binding = given->arguments->pdata[i];
      g_autofree char *value =
          g_strconcat (are_paths && *binding->value != '@' ? "@" : "", binding->value, NULL);

      kiln_bindings_set (bindings, binding->name, NULL, NULL);
      kiln_bindings_set (bindings, binding->name, binding->type, value);
      ((KilnBinding *) bindings->pdata[bindings->len - 1])->is_flag = TRUE;
    }
  return TRUE;
}

static gboolean
apply_flags (KilnSetup *setup, const KilnCliArguments *arguments, GError **error)
{
  /* In a script that spells out a launch, what is left out is a mistake. */
  setup->strict =
      setup->name == NULL && (arguments->launch.global != NULL || arguments->launch.args->len > 0);

  /* The paths of the flags start in the working folder. */
  if (setup->folder != NULL)
    kiln_setup_move (setup, NULL);

  override (&setup->global, arguments->launch.global);
  override (&setup->local, arguments->launch.local);
  override (&setup->tolerance, arguments->tolerances->pdata[0]);
  if (arguments->repeat > 0)
    setup->repeat = arguments->repeat;

  return add_flags (setup->arguments, arguments->launch.args, FALSE, error) &&
         add_flags (setup->expectations, arguments->expectations, TRUE, error) &&
         kiln_tolerance_check (arguments->tolerances->pdata[0], FALSE, error);
}

GPtrArray *
kiln_run_request_list_setups (const KilnCliArguments *arguments,
                              const KilnInput *input,
                              guint *n_left_out,
                              GError **error)
{
  g_autoptr (KilnProject) project = NULL;
  g_autoptr (GPtrArray) chosen = NULL;

  if (input->project == NULL && arguments->setups->len > 0)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                   _ ("--setup needs a .kiln project, and “%s” is none."), input->name);
      return NULL;
    }
  if (input->project != NULL && (project = kiln_project_load (input->project, error)) == NULL)
    return NULL;

  chosen = kiln_choose_setups (project, (const char *const *) arguments->setups->pdata,
                               (const char *const *) arguments->kernels->pdata, n_left_out, error);
  for (guint i = 0; chosen != NULL && i < chosen->len; i++)
    if (!apply_flags (chosen->pdata[i], arguments, error))
      return NULL;
  return g_steal_pointer (&chosen);
}
