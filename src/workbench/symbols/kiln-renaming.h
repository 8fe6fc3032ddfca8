#pragma once

#include "workbench/symbols/kiln-scope.h"

G_BEGIN_DECLS

/* A KilnFileChange is what a rename does to one file. */
typedef struct
{
  char *path;
  GArray *positions; /* These KilnPositions are in order, and are in the text before the change. */

  /* These checksums tell the text before and after the change, whatever its encoding. */
  char *before;
  char *after;
} KilnFileChange;

/* A KilnRenaming replaces one name by another at certain places. It is reference counted, and is
 * read-only once it is filled. */
typedef struct
{
  char *old_name;
  char *new_name;
  GPtrArray *changes;  /* @changes holds KilnFileChanges. */
  GPtrArray *warnings; /* These are translated sentences on what the rename cannot reach. */
} KilnRenaming;

KilnRenaming *kiln_renaming_new (const char *old_name, const char *new_name);
KilnRenaming *kiln_renaming_ref (KilnRenaming *self);
void kiln_renaming_unref (KilnRenaming *self);

/* Adds a change that has no positions and no checksums yet. */
KilnFileChange *kiln_renaming_add_change (KilnRenaming *self, const char *path);

/* Returns the renaming that takes this one back. Its changes and their positions are in the same
 * order. */
KilnRenaming *kiln_renaming_new_inverse (const KilnRenaming *self);

/* Returns the checksum that a KilnFileChange has for @text, whose lines may end in any way. */
char *kiln_renaming_checksum (const char *text);

/* Returns a pointer into @text for each position. It fails with G_IO_ERROR_WRONG_ETAG if @text is
 * not the one that @change was made for. */
GPtrArray *kiln_renaming_locate (const KilnRenaming *self,
                                 const KilnFileChange *change,
                                 const char *text,
                                 GError **error);

/* Returns @text after @change, or fails likewise. */
char *kiln_renaming_rewrite (const KilnRenaming *self,
                             const KilnFileChange *change,
                             const char *text,
                             GError **error);

/* Changes the files on the disk, except for the paths in the set @skipped, which may be NULL. It
 * keeps every other byte, and changes all of them or none. It blocks. */
gboolean kiln_renaming_write (const KilnRenaming *self, GHashTable *skipped, GError **error);

/* Returns a translated phrase such as "12 places in 3 files". */
char *kiln_renaming_summarize (const KilnRenaming *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnRenaming, kiln_renaming_unref)

G_END_DECLS
