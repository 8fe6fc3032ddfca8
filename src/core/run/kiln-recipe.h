#pragma once

#include "core/data/kiln-element-type.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_RECIPE_NONE, /* The content comes from a file or a list. */
  KILN_RECIPE_ZEROS,
  KILN_RECIPE_FILL,
  KILN_RECIPE_IOTA,
  KILN_RECIPE_RANDOM,
} KilnRecipeKind;

/* A KilnRecipe says how to generate a buffer's content. Any part can be made by itself, so a worker
 * fills a large buffer piece by piece, and nobody holds or sends the whole. */
typedef struct
{
  KilnRecipeKind kind;
  KilnElementType type;
  guint64 seed;
  GBytes *pattern; /* A fill repeats @pattern. */
} KilnRecipe;

/* Writes @size bytes of the content from @offset on into @data. Both count whole elements, and
 * @data is aligned as malloc() aligns it. */
void kiln_recipe_make (const KilnRecipe *self, guint64 offset, gpointer data, gsize size);

G_END_DECLS
