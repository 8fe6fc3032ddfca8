#pragma once

#include <gio/gio.h>

#include "core/cook/kiln-cooked.h"
#include "core/cook/kiln-entries.h"

G_BEGIN_DECLS

/* A KilnCook holds what all the passes of one cook share. */
typedef struct
{
  KilnFinder *finder;
  const KilnEntries *entries;
  const char *root;
  const KilnOptions *options;
  GCancellable *cancellable;

  /* The passes leave out the files that are KILN_SHARING_PRIVATE. */
  gboolean withholds;

  /* The passes take names that no driver defines to be as the options leave them. */
  gboolean options_are_final;

  /* The changes of these macros get markers, so that the driver can pick between the headers that
   * they name. A pass adds those that it finds it needs. */
  GHashTable *marked_macros;

  /* The last pass inlined a private file. */
  gboolean has_private;
} KilnCook;

/* Walks the program once. Returns NULL if it is cancelled, or if it has changed @cook and wants to
 * be run again. */
KilnCooked *kiln_pass_run (KilnCook *cook);

G_END_DECLS
