#pragma once

#include "core/project/kiln-recipe.h"

G_BEGIN_DECLS

/* A KilnRecipeKeys says where a project file names its programs. */
typedef struct
{
  GKeyFile *keys;
  const char *main_group;
  const char *folder;
  const KilnOptions *options; /* These give the include paths. */
  gboolean is_version_1;      /* Only Entry counts. */
  gboolean takes_folder;      /* Without Programs, the programs of @folder are added. */
} KilnRecipeKeys;

/* Returns the KilnRecipes: that of Entry, those of Programs, and then those of the other groups.
 * There is at least one. It blocks, to search the folders. */
GPtrArray *kiln_recipe_keys_read (const KilnRecipeKeys *self, GError **error);

G_END_DECLS
