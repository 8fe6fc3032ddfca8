#pragma once

#include "ui/documents/kiln-program-list.h"

G_BEGIN_DECLS

/* A KilnRecents holds the files and projects that the user opened last, in a versioned key file.
 * Running copies of Kiln add to each other's list, and a file of a newer version is left alone. */
#define KILN_TYPE_RECENTS (kiln_recents_get_type ())
G_DECLARE_FINAL_TYPE (KilnRecents, kiln_recents, KILN, RECENTS, GObject)

/* It starts reading @path, off the main loop. */
KilnRecents *kiln_recents_new (const char *path);

/* Adds what is opened or saved, except the files that the active program brings along. */
void kiln_recents_watch (KilnRecents *self, KilnDocumentList *documents, KilnProgramList *programs);
void kiln_recents_add (KilnRecents *self, const char *path);
void kiln_recents_clear (KilnRecents *self);

/* Returns the paths that still exist, with the latest first. */
GtkStringList *kiln_recents_get_paths (KilnRecents *self);

G_END_DECLS
