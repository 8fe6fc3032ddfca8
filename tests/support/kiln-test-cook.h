#pragma once

#include "core/cook/kiln-cooker.h"

G_BEGIN_DECLS

/* Cooks the lone file at the normalized path @entry. */
static inline KilnCooked *
kiln_test_cook_file (KilnCooker *cooker,
                     const char *entry,
                     const KilnOptions *options,
                     GError **error)
{
  const char *paths[] = { entry, NULL };

  return kiln_cooker_cook_sources (cooker, &(KilnSources){ paths }, NULL, options, NULL, error);
}

G_END_DECLS
