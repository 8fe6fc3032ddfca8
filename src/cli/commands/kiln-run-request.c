#include "config.h"

#include "cli/commands/kiln-run-request.h"

#include <glib/gi18n.h>

#include "core/project/kiln-project.h"
#include "core/run/kiln-tolerance.h"

static GPtrArray *
new_list (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_setup_free);
}

/* Those that --setup names, or else all. Sets @n_stored to how many the project has. */
static GPtrArray *
read_stored (const KilnCliArguments *arguments,
             const KilnInput *input,
             guint *n_stored,
             GError **error)
{
  g_autoptr (GPtrArray) setups = new_list ();
  g_autoptr (KilnProject) project = NULL;
  g_auto (GStrv) all = NULL;

  if (input->project == NULL && arguments->setups->len == 0)
    return g_steal_pointer (&setups);
  if (input->project == NULL)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                   _ ("--setup needs a .kiln project, and “%s” is none."), input->name);
      return NULL;
    }
  if ((project = kiln_project_load (input->project, error)) == NULL ||
      !kiln_project_check (project, error))
    return NULL;

  all = kiln_project_dup_setups (project);
  *n_stored = g_strv_length (all);
  for (char **name = arguments->setups->len > 0 ? (char **) arguments->setups->pdata : all;
       *name != NULL; name++)
    {
      KilnSetup *setup = kiln_project_dup_setup (project, *name, error);

      if (setup == NULL)
        return NULL;
      kiln_setup_move (setup, NULL);
      g_ptr_array_add (setups, setup);
    }
  return g_steal_pointer (&setups);
}

static void
override (char **field, const char *flag)
{
  if (flag != NULL)
    kiln_setup_set_text (field, flag);
}

/* Adds the set-ups for @kernel, which may be NULL for any, or else one that has only the flags. */
static void
choose (GPtrArray *chosen,
        GPtrArray *stored,
        const char *kernel,
        const KilnCliArguments *arguments,
        GHashTable *names)
{
  guint first = chosen->len;

  for (guint i = 0; i < stored->len; i++)
    {
      const KilnSetup *setup = stored->pdata[i];

      if (kernel == NULL || arguments->setups->len > 0 || setup->kernel == NULL ||
          g_str_equal (setup->kernel, kernel))
        {
          g_ptr_array_add (chosen, kiln_setup_copy (setup));
          g_hash_table_add (names, setup->name);
        }
    }

  if (chosen->len == first)
    {
      KilnSetup *setup = kiln_setup_new ();

      /* In a script that spells out a launch, what is left out is a mistake. */
      setup->strict = arguments->global != NULL || arguments->args->len > 0;
      g_ptr_array_add (chosen, setup);
    }
  for (guint i = first; i < chosen->len; i++)
    override (&((KilnSetup *) chosen->pdata[i])->kernel, kernel);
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
  override (&setup->global, arguments->global);
  override (&setup->local, arguments->local);
  override (&setup->tolerance, arguments->tolerance);
  if (arguments->repeat > 0)
    setup->repeat = arguments->repeat;

  return add_flags (setup->arguments, arguments->args, FALSE, error) &&
         add_flags (setup->expectations, arguments->expectations, TRUE, error) &&
         kiln_tolerance_check (arguments->tolerance, FALSE, error);
}

GPtrArray *
kiln_run_request_list_setups (const KilnCliArguments *arguments,
                              const KilnInput *input,
                              guint *n_left_out,
                              GError **error)
{
  guint n_stored = 0;
  g_autoptr (GPtrArray) stored = read_stored (arguments, input, &n_stored, error);
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) chosen = new_list ();

  if (stored == NULL)
    return NULL;

  for (guint i = 0; i < MAX (arguments->kernels->len, 1); i++)
    choose (chosen, stored, arguments->kernels->pdata[i], arguments, names);
  for (guint i = 0; i < chosen->len; i++)
    if (!apply_flags (chosen->pdata[i], arguments, error))
      return NULL;

  *n_left_out += n_stored - g_hash_table_size (names);
  return g_steal_pointer (&chosen);
}
