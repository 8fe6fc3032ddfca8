#include "config.h"

#include "core/project/kiln-recipe.h"

#include <glib/gi18n-lib.h>

#include "core/kiln-error.h"
#include "core/source/kiln-text.h"

#define MAX_NAMES 40

KilnRecipe *
kiln_recipe_new (const char *name, const char *path)
{
  return kiln_recipe_copy (&(KilnRecipe){ (char *) name, (char *[]){ (char *) path, NULL } });
}

KilnRecipe *
kiln_recipe_copy (const KilnRecipe *self)
{
  KilnRecipe *copy = g_new (KilnRecipe, 1);

  *copy = (KilnRecipe){ g_strdup (self->name), g_strdupv (self->sources),
                        kiln_options_copy (self->options) };
  return copy;
}

void
kiln_recipe_free (KilnRecipe *self)
{
  g_free (self->name);
  g_strfreev (self->sources);
  kiln_options_free (self->options);
  g_free (self);
}

const char *
kiln_recipe_get_entry (const KilnRecipe *self)
{
  return self->sources[g_strv_length (self->sources) - 1];
}

char *
kiln_recipes_dup_names (GPtrArray *recipes)
{
  g_autofree const char **names = g_new0 (const char *, recipes->len + 1);

  for (guint i = 0; i < recipes->len; i++)
    names[i] = ((const KilnRecipe *) recipes->pdata[i])->name;
  return kiln_names_join (names, MAX_NAMES);
}

const KilnRecipe *
kiln_recipes_find (GPtrArray *recipes, const char *name, GError **error)
{
  g_autoptr (GPtrArray) namesakes = g_ptr_array_new ();
  const char *wanted = g_str_has_prefix (name, "./") ? name + 2 : name;
  g_autofree char *tail = g_strconcat ("/", name, NULL);
  g_autofree char *names = NULL;

  for (guint i = 0; i < recipes->len; i++)
    {
      KilnRecipe *recipe = recipes->pdata[i];

      if (g_str_equal (recipe->name, name) || g_str_equal (recipe->name, wanted))
        return recipe;
      if (g_str_has_suffix (recipe->name, tail))
        g_ptr_array_add (namesakes, recipe);
    }
  if (namesakes->len == 1)
    return namesakes->pdata[0];

  names = kiln_recipes_dup_names (namesakes->len > 0 ? namesakes : recipes);
  g_set_error (error, KILN_ERROR, KILN_ERROR_PROJECT,
               namesakes->len > 0 ? _ ("Several programs are called “%s”; give the path of one: %s")
                                  : _ ("The project has no program “%s”; it has: %s"),
               name, names);
  return NULL;
}

gboolean
kiln_recipes_are_alike (GPtrArray *recipes, GPtrArray *others)
{
  for (guint i = 0; recipes->len == others->len && i < recipes->len; i++)
    if (!g_str_equal (((const KilnRecipe *) recipes->pdata[i])->name,
                      ((const KilnRecipe *) others->pdata[i])->name))
      return FALSE;
  return recipes->len == others->len;
}
