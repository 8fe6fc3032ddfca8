#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* These functions read and write the values of a project file, which people also write by hand. A
 * missing key is an empty value, and one that cannot be read is KILN_ERROR_PROJECT. */

char *kiln_keys_dup_string (GKeyFile *keys, const char *group, const char *key, GError **error);

/* Returns a list without its blank items, such as the spaces after the last semicolon. */
GStrv kiln_keys_dup_list (GKeyFile *keys, const char *group, const char *key, GError **error);

/* Returns the format version from 1 to @newest that @text spells, or else 0. A version beyond that
 * is KILN_ERROR_NEWER_VERSION. */
guint kiln_keys_parse_version (const char *text, guint newest, GError **error);

/* Stores a list, or removes the key if @items is empty or NULL. */
void
kiln_keys_set_list (GKeyFile *keys, const char *group, const char *key, const char *const *items);

G_END_DECLS
