#include "workbench/runs/sequences/kiln-setup-programs.h"

/* Returns NULL unless there are several. */
static GPtrArray *
get_recipes (KilnProgram *active)
{
  KilnProject *project = kiln_program_get_project (active);
  GPtrArray *recipes = project != NULL ? kiln_project_get_recipes (project) : NULL;

  return recipes != NULL && recipes->len > 1 ? recipes : NULL;
}

GStrv
kiln_program_dup_sibling_names (KilnProgram *active)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  GPtrArray *recipes = get_recipes (active);

  for (guint i = 0; recipes != NULL && i < recipes->len; i++)
    g_strv_builder_add (names, ((const KilnRecipe *) recipes->pdata[i])->name);
  return g_strv_builder_end (names);
}

const char *
kiln_program_get_name_for_setup (KilnProgram *active)
{
  return get_recipes (active) != NULL ? kiln_program_get_name (active) : NULL;
}

static const char *
get_spelling (const KilnSetup *self, guint index)
{
  const KilnSetup *step = kiln_setup_get_step (self, index);

  return step->program != NULL ? step->program : self->program;
}

/* Returns NULL if the project has no such program, or leaves the choice to the kernel's name. */
static const KilnRecipe *
find_recipe (KilnProgram *active, const char *spelling)
{
  KilnProject *project = kiln_program_get_setups (active);
  GPtrArray *recipes = kiln_project_get_recipes (project);

  if (spelling != NULL)
    return kiln_recipes_find (recipes, spelling, NULL);
  return kiln_project_has_default_program (project) ? recipes->pdata[0] : NULL;
}

const char *
kiln_setup_get_program_name (const KilnSetup *self, guint index, KilnProgram *active)
{
  const char *spelling = get_spelling (self, index);
  const KilnRecipe *recipe = find_recipe (active, spelling);

  if (recipe != NULL && get_recipes (active) != NULL)
    return recipe->name;
  return recipe == NULL && spelling != NULL ? spelling : kiln_program_get_name (active);
}

gboolean
kiln_setup_leaves_program_open (const KilnSetup *self, guint index, KilnProgram *active)
{
  return get_spelling (self, index) == NULL && find_recipe (active, NULL) == NULL;
}

const char *
kiln_program_find_name_of (KilnProgram *active, KilnCooked *cooked)
{
  GPtrArray *recipes = get_recipes (active);

  for (guint i = 0; recipes != NULL && i < recipes->len; i++)
    if (g_strcmp0 (kiln_cooked_get_paths (cooked)[0], kiln_recipe_get_entry (recipes->pdata[i])) ==
        0)
      return ((const KilnRecipe *) recipes->pdata[i])->name;
  return NULL;
}

static gboolean
launches (const KilnSetup *self, guint index, KilnProgram *active)
{
  return g_str_equal (kiln_setup_get_program_name (self, index, active),
                      kiln_program_get_name (active));
}

gboolean
kiln_setup_reaches_beyond (const KilnSetup *self, KilnProgram *active)
{
  for (guint i = 0; i < kiln_setup_count_steps (self); i++)
    if (!launches (self, i, active) || kiln_setup_leaves_program_open (self, i, active))
      return TRUE;
  return self->reference != NULL;
}

/* A set-up for an unknown program is offered everywhere, or its fault would never be seen. */
gboolean
kiln_setup_is_for (const KilnSetup *self, KilnProgram *active, GPtrArray *signatures)
{
  for (guint i = 0; i < kiln_setup_count_steps (self); i++)
    {
      const char *spelling = get_spelling (self, i),
                 *kernel = kiln_setup_get_step (self, i)->kernel;

      if (find_recipe (active, spelling) != NULL
              ? launches (self, i, active)
              : spelling != NULL ||
                    (signatures != NULL &&
                     kiln_signature_choose (signatures, kernel != NULL ? kernel : self->kernel,
                                            NULL) != NULL))
        return TRUE;
    }
  return FALSE;
}
