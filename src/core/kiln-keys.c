#include "config.h"

#include "core/kiln-keys.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/kiln-error.h"

static gpointer
refuse_backslash (const char *key, GError **error)
{
  g_set_error (error, KILN_ERROR, KILN_ERROR_PROJECT,
               /* Translators: %s is a key of a project file, such as Entry */
               _ ("%s has a stray backslash; write \\\\ for one"), key);
  return NULL;
}

char *
kiln_keys_dup_string (GKeyFile *keys, const char *group, const char *key, GError **error)
{
  g_autoptr (GError) flaw = NULL;
  g_autofree char *value = NULL;

  if (!g_key_file_has_key (keys, group, key, NULL))
    return g_strdup ("");

  /* GKeyFile can return a value together with an error. */
  value = g_key_file_get_string (keys, group, key, &flaw);
  return flaw == NULL ? g_steal_pointer (&value) : refuse_backslash (key, error);
}

GStrv
kiln_keys_dup_list (GKeyFile *keys, const char *group, const char *key, GError **error)
{
  g_autoptr (GStrvBuilder) kept = g_strv_builder_new ();
  g_autoptr (GError) flaw = NULL;
  g_auto (GStrv) items = NULL;

  if (g_key_file_has_key (keys, group, key, NULL))
    items = g_key_file_get_string_list (keys, group, key, NULL, &flaw);
  if (flaw != NULL)
    return refuse_backslash (key, error);

  for (gsize i = 0; items != NULL && items[i] != NULL; i++)
    if (items[i][strspn (items[i], " \t")] != '\0')
      g_strv_builder_add (kept, items[i]);
  return g_strv_builder_end (kept);
}

void
kiln_keys_set_list (GKeyFile *keys, const char *group, const char *key, const char *const *items)
{
  if (items != NULL && items[0] != NULL)
    g_key_file_set_string_list (keys, group, key, items, g_strv_length ((GStrv) items));
  else
    g_key_file_remove_key (keys, group, key, NULL);
}
