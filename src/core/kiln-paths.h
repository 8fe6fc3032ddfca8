#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Returns the one spelling by which Kiln knows a file, which is absolute, with the symlinks of its
 * folder resolved. The file need not exist. @base is the folder of a relative @path; NULL is the
 * working one. */
char *kiln_path_normalize (const char *path, const char *base);

/* Puts the home folder for a leading "~/", which a shell leaves alone in the middle of a word. */
char *kiln_path_expand_home (const char *path);

/* Expands the home folder and then normalizes, as a path that a user has typed needs. */
char *kiln_path_resolve (const char *path, const char *base);

/* Spells @path from the folder @base, with ".." where needed. Both are normalized. */
char *kiln_path_relative (const char *path, const char *base);

/* Returns the part of @path below @folder, or NULL if @path lies elsewhere. */
const char *kiln_path_below (const char *path, const char *folder);

/* Returns whether @path is @folder, or lies below it. */
gboolean kiln_path_is_within (const char *path, const char *folder);

/* Returns the path of a file beside the one at @path, with @suffix in the place of its own. */
char *kiln_path_with_suffix (const char *path, const char *suffix);

/* Returns the normalized path of the file that @path leads to, through any symlinks. */
char *kiln_path_follow (const char *path);

/* Returns whether both are names of one existing file. */
gboolean kiln_path_is_same_file (const char *path, const char *other);

/* Returns whether the name is that of a file which is only ever included. */
gboolean kiln_path_is_header (const char *path);

/* Returns whether the name is that of a source or a header, in OpenCL C or a related language. */
gboolean kiln_path_is_source (const char *path);

G_END_DECLS
