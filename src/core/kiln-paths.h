#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The one spelling by which Kiln knows a file: absolute, with the symlinks of its folder resolved.
 * The file need not exist. @base is the folder of a relative @path; NULL is the working one. */
char *kiln_path_normalize (const char *path, const char *base);

/* Puts the home folder for a leading "~/", which a shell leaves alone in the middle of a word. */
char *kiln_path_expand_home (const char *path);

/* Both, for a path that a user has typed. */
char *kiln_path_resolve (const char *path, const char *base);

/* Spells @path from the folder @base, with ".." where needed. Both are normalized. */
char *kiln_path_relative (const char *path, const char *base);

/* The part of @path below @folder, or NULL if it lies elsewhere. */
const char *kiln_path_below (const char *path, const char *folder);

G_END_DECLS
