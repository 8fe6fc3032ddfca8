#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* These functions return normalized paths, sorted. They pass over hidden files and folders, and
 * follow no link to a folder. They block, and fail on a tree that is too large to search. */

/* Lists the files in and below @folder that may be programs: OpenCL sources, and other files that
 * hold kernels. */
GPtrArray *kiln_folder_list_sources (const char *folder, GError **error);

/* Lists the files that match @pattern, which starts from @folder. Within a name, "*", "?" and "[]"
 * mean what they do in a shell, and the name "**" stands for any number of folders. */
GPtrArray *kiln_folder_list_matches (const char *folder, const char *pattern, GError **error);

/* Lists the project files that lie directly in @folder. */
GPtrArray *kiln_folder_list_projects (const char *folder);

G_END_DECLS
