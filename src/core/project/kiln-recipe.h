#pragma once

#include "core/options/kiln-options.h"

G_BEGIN_DECLS

/* A KilnRecipe is what a project says about one of its programs. */
typedef struct
{
  char *name;    /* This is the name of its group, or else its path from the project. */
  GStrv sources; /* These normalized paths are joined in this order. There is at least one. */
  KilnOptions *options; /* These go after those of the profile. They also tell a linked program's
                           objects apart. */
} KilnRecipe;

/* Creates the recipe for a file that is a program by itself. */
KilnRecipe *kiln_recipe_new (const char *name, const char *path);
KilnRecipe *kiln_recipe_copy (const KilnRecipe *self);
void kiln_recipe_free (KilnRecipe *self);

/* Returns the last source, which is the one that the others prepare for. */
const char *kiln_recipe_get_entry (const KilnRecipe *self);

/* Finds one of @recipes by its name, or by its file's name where that is unique. The error lists
 * the names that there are. */
const KilnRecipe *kiln_recipes_find (GPtrArray *recipes, const char *name, GError **error);

/* Returns the first few names, for a message. */
char *kiln_recipes_dup_names (GPtrArray *recipes);

/* Returns whether both list the same names, in the same order. */
gboolean kiln_recipes_are_alike (GPtrArray *recipes, GPtrArray *others);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnRecipe, kiln_recipe_free)

G_END_DECLS
