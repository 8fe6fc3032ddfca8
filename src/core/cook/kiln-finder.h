#pragma once

#include "core/cook/kiln-gate.h"
#include "core/cook/kiln-include-failure.h"
#include "core/cook/kiln-sharing.h"
#include "core/options/kiln-options.h"
#include "core/source/kiln-source-cache.h"

G_BEGIN_DECLS

/* A KilnFile is a file as one path reaches it. */
typedef struct
{
  char *path;
  char *folder;
  char *name; /* @name is for #line. It is unique, and stays the same wherever the project lies. */
  guint next_search; /* The file's #include_next starts at this include path. */
  KilnSharing sharing;
  gboolean is_entry; /* The file is a copy in a KilnEntries. */

  KilnSource *source; /* @source is NULL if the file cannot be read. */
  GError *error;      /* @error then says why. */
} KilnFile;

/* A KilnFinder finds the files of one cook as a compiler would, and owns them. It borrows the
 * options. A gate of all zeros lets every file pass. */
typedef struct _KilnFinder KilnFinder;

KilnFinder *kiln_finder_new (KilnSourceCache *cache,
                             KilnGate gate,
                             const char *root,
                             const KilnOptions *options);
void kiln_finder_free (KilnFinder *self);

KilnFile *kiln_finder_open (KilnFinder *self, const char *path);

/* Finds @header, which is spelt with its quotes or angle brackets. With no @includer, as for
 * -include, a quoted header is looked for in the root first. Returns NULL if there is no such
 * file. */
KilnFile *
kiln_finder_find (KilnFinder *self, const char *header, const KilnFile *includer, gboolean next);

/* Says why kiln_finder_find() found nothing. */
KilnIncludeFailure *kiln_finder_describe_failure (KilnFinder *self,
                                                  const char *header,
                                                  const KilnFile *includer,
                                                  gboolean next);

/* Opens whatever the files opened so far name in an #include, even where no build can reach it. */
void kiln_finder_open_all (KilnFinder *self);

/* Returns the paths of all the files that were opened, in order. */
GStrv kiln_finder_dup_paths (KilnFinder *self);

/* Returns the paths at which a header was looked for in vain. */
GStrv kiln_finder_dup_misses (KilnFinder *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnFinder, kiln_finder_free)

G_END_DECLS
