#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

typedef struct
{
  char *name;
  const char *purpose; /* @purpose is translated. */
  GBytes *contents;
  gboolean is_data; /* The file holds numbers, and no text to show. */
} KilnBundleFile;

/* A KilnBundle holds the files of a folder for other people, such as a report or an export, so that
 * they can be shown before they are written. It is reference counted, and read-only once it is
 * handed out. */
typedef struct
{
  GArray *files; /* @files holds KilnBundleFiles. */

  /* These are the paths of the files from outside the project whose content is in the bundle, and
   * of those that were left out. Both arrays end in NULL. */
  GPtrArray *outside;
  GPtrArray *withheld;

  /* These texts tell the user of the bundle. They are translated, and valid UTF-8. */
  char *headline;
  char *note; /* @note may be NULL. */
  gboolean note_is_warning;

  GHashTable *names;
} KilnBundle;

KilnBundle *kiln_bundle_new (void);
KilnBundle *kiln_bundle_ref (KilnBundle *self);
void kiln_bundle_unref (KilnBundle *self);

/* Adds a file, and takes @contents. Its name is as near to @stem as a plain, unused name can be,
 * and ends in @extension. Returns the file, which lasts until the next one is added. */
KilnBundleFile *kiln_bundle_add (KilnBundle *self,
                                 const char *stem,
                                 const char *extension,
                                 const char *purpose,
                                 GBytes *contents);

/* Adds a file of numbers in the same way, unless one with that @extension holds them already.
 * Returns the name of the file. */
const char *kiln_bundle_add_data (KilnBundle *self,
                                  const char *stem,
                                  const char *extension,
                                  const char *purpose,
                                  GBytes *contents);

/* Moves the newest file to the front, where readers look first. */
void kiln_bundle_promote (KilnBundle *self);

/* Adds the @paths that one of a bundle's two lists lacks. */
void kiln_bundle_list_paths (GPtrArray *list, const char *const *paths);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnBundle, kiln_bundle_unref)

G_END_DECLS
