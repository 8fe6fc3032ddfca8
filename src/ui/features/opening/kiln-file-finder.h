#pragma once

#include "ui/documents/kiln-program-list.h"
#include "ui/documents/kiln-recents.h"

G_BEGIN_DECLS

/* A KilnFileFinder finds files by some letters of their names: the recent ones, the active
 * program's, and the sources and projects in and below its folder. */
#define KILN_TYPE_FILE_FINDER (kiln_file_finder_get_type ())
G_DECLARE_FINAL_TYPE (KilnFileFinder, kiln_file_finder, KILN, FILE_FINDER, GObject)

KilnFileFinder *kiln_file_finder_new (KilnProgramList *programs, KilnRecents *recents);

/* Looks through the program's folder again, off the main loop. */
void kiln_file_finder_refresh (KilnFileFinder *self);
void kiln_file_finder_set_query (KilnFileFinder *self, const char *query);

/* Returns the paths with the best match first. With no query, they are the recent files and then
 * the program's. */
GtkStringList *kiln_file_finder_get_paths (KilnFileFinder *self);

G_END_DECLS
