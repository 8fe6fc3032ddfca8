#include "config.h"

#include "kiln-run-request.h"

#include <glib/gi18n.h>

#include "kiln-project.h"

/* The one that is named, else the first for the kernel. NULL without an error if there is none. */
static KilnSetup *
find_stored (const KilnCliArguments *arguments, const KilnInput *input, GError **error)
{
  g_autoptr (KilnProject) project = NULL;
  g_auto (GStrv) names = NULL;

  if (input->project == NULL && arguments->setup != NULL)
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                 _ ("--setup needs a .kiln project, and “%s” is none."), input->name);
  if (input->project == NULL || (project = kiln_project_load (input->project, error)) == NULL)
    return NULL;
  if (arguments->setup != NULL)
    return kiln_project_dup_setup (project, arguments->setup, error);

  names = kiln_project_dup_setups (project);
  for (char **name = names; *name != NULL; name++)
    {
      g_autoptr (KilnSetup) setup = kiln_project_dup_setup (project, *name, error);

      if (setup == NULL || arguments->kernel == NULL ||
          g_strcmp0 (setup->kernel, arguments->kernel) == 0)
        return g_steal_pointer (&setup);
    }
  return NULL;
}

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

  for (guint i = 0; i < given->arguments->len; i++)
    {
      const KilnBinding *binding = given->arguments->pdata[i];
      g_autofree char *value =
          g_strconcat (are_paths && *binding->value != '@' ? "@" : "", binding->value, NULL);

      kiln_bindings_set (bindings, binding->name, NULL, NULL);
      kiln_bindings_set (bindings, binding->name, binding->type, value);
    }
  return TRUE;
}

KilnSetup *
kiln_run_request_make_setup (const KilnCliArguments *arguments,
                             const KilnInput *input,
                             GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (KilnSetup) setup = find_stored (arguments, input, &cause);
  KilnTolerance tolerance = { 0 };

  if (cause != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return NULL;
    }

  if (setup != NULL)
    kiln_setup_move (setup, NULL);
  else
    {
      /* In a script that spells out a launch, what is left out is a mistake. */
      setup = kiln_setup_new ();
      setup->strict = arguments->global != NULL || arguments->args->len > 0;
    }

  override (&setup->kernel, arguments->kernel);
  override (&setup->global, arguments->global);
  override (&setup->local, arguments->local);
  override (&setup->tolerance, arguments->tolerance);
  if (arguments->repeat > 0)
    setup->repeat = arguments->repeat;

  if (!add_flags (setup->arguments, arguments->args, FALSE, error) ||
      !add_flags (setup->expectations, arguments->expectations, TRUE, error) ||
      !kiln_setup_read_tolerance (setup, &tolerance, error))
    return NULL;
  return g_steal_pointer (&setup);
}
