#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* These look for compilers and their libraries: under the prefixes in KILN_OFFLINE_PREFIXES, or
 * else under Kiln's @own_prefix, on the PATH and under the usual prefixes. */

typedef struct
{
  char *path;
  char *version;
} KilnInstalledTool;

/* Returns the KilnInstalledTools that are called @name or "NAME-NUMBER", the newest first. One
 * counts only if @ask_version gives its version. */
GPtrArray *kiln_search_tools (const char *own_prefix,
                              const char *name,
                              char *(*ask_version) (const char *path));

/* Returns what each of the glob @patterns finds under each prefix, without duplicates. */
GPtrArray *kiln_search_paths (const char *own_prefix, const char *const *patterns);

/* Returns each clang, the newest first. */
GPtrArray *kiln_search_clangs (const char *own_prefix);

G_END_DECLS
