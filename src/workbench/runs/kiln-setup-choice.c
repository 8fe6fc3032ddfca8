#include "workbench/runs/kiln-setup-choice.h"

static GPtrArray *
new_list (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_setup_free);
}

static GPtrArray *
read_setups (KilnProject *project, const char *const *names, GError **error)
{
  g_autoptr (GPtrArray) setups = new_list ();

  for (gsize i = 0; names[i] != NULL; i++)
    {
      KilnSetup *setup = kiln_project_dup_setup (project, names[i], error);

      if (setup == NULL)
        return NULL;
      g_ptr_array_add (setups, setup);
    }
  return g_steal_pointer (&setups);
}

gboolean
kiln_setup_may_launch (const KilnSetup *setup, const char *kernel)
{
  for (guint i = 0; i < kiln_setup_count_steps (setup); i++)
    {
      const KilnSetup *step = kiln_setup_get_step (setup, i);
      const char *own = step->kernel != NULL ? step->kernel : setup->kernel;

      if (own == NULL || g_str_equal (own, kernel))
        return TRUE;
    }
  return FALSE;
}

static gboolean
has_name (GPtrArray *setups, const char *name)
{
  for (guint i = 0; i < setups->len; i++)
    if (g_strcmp0 (((const KilnSetup *) setups->pdata[i])->name, name) == 0)
      return TRUE;
  return FALSE;
}

/* A @kernel of NULL stands for any. */
static void
add_for_kernel (GPtrArray *chosen, GPtrArray *stored, const char *kernel, gboolean were_named)
{
  guint n_found = 0;

  for (guint i = 0; i < stored->len; i++)
    {
      const KilnSetup *setup = stored->pdata[i];
      KilnSetup *copy;

      if (kernel != NULL && !were_named && !kiln_setup_may_launch (setup, kernel))
        continue;
      n_found++;

      /* A sequence that has several of the kernels is run once. */
      if (setup->steps->len > 0 && !were_named && has_name (chosen, setup->name))
        continue;

      g_ptr_array_add (chosen, copy = kiln_setup_copy (setup));
      if (kernel != NULL && (were_named || copy->kernel == NULL))
        kiln_setup_set_text (&copy->kernel, kernel);
    }

  if (n_found == 0)
    {
      g_ptr_array_add (chosen, kiln_setup_new ());
      kiln_setup_set_text (&((KilnSetup *) chosen->pdata[chosen->len - 1])->kernel, kernel);
    }
}

static guint
count_names (GPtrArray *setups)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < setups->len; i++)
    {
      const KilnSetup *setup = setups->pdata[i];

      if (setup->name != NULL)
        g_hash_table_add (names, setup->name);
    }
  return g_hash_table_size (names);
}

GPtrArray *
kiln_choose_setups (KilnProject *project,
                    const char *const *names,
                    const char *const *kernels,
                    guint *n_left_out,
                    GError **error)
{
  gboolean were_named = names[0] != NULL;
  g_autoptr (GPtrArray) stored = NULL;
  g_auto (GStrv) all = NULL;
  GPtrArray *chosen;

  g_return_val_if_fail (project != NULL || !were_named, NULL);

  if (project != NULL && !kiln_project_check (project, error))
    return NULL;

  all = project != NULL ? kiln_project_dup_setups (project) : g_new0 (char *, 1);
  stored = read_setups (project, were_named ? names : (const char *const *) all, error);
  if (stored == NULL)
    return NULL;

  chosen = new_list ();
  if (kernels[0] == NULL)
    add_for_kernel (chosen, stored, NULL, were_named);
  for (gsize i = 0; kernels[i] != NULL; i++)
    add_for_kernel (chosen, stored, kernels[i], were_named);

  if (n_left_out != NULL)
    *n_left_out = g_strv_length (all) - count_names (chosen);
  return chosen;
}
