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

guint
kiln_keys_parse_version (const char *text, guint newest, GError **error)
{
  int meant = g_ascii_digit_value (text[strspn (text, "\"'")]);
  guint64 version;

  if (!g_ascii_string_to_unsigned (text, 10, 1, G_MAXUINT, &version, NULL))
    g_set_error (error, KILN_ERROR, KILN_ERROR_PROJECT,
                 _ ("“%s” is no version; write Version=%d, with no quotes or comment on its line"),
                 text, CLAMP (meant, 1, (int) newest));
  else if (version > newest)
    g_set_error (error, KILN_ERROR, KILN_ERROR_NEWER_VERSION,
                 _ ("it has format version %s, from a newer Kiln; this one reads up to version %d"),
                 text, (int) newest);
  else
    return (guint) version;
  return 0;
}

void
kiln_keys_set_list (GKeyFile *keys, const char *group, const char *key, const char *const *items)
{
  if (items != NULL && items[0] != NULL)
    g_key_file_set_string_list (keys, group, key, items, g_strv_length ((GStrv) items));
  else
    g_key_file_remove_key (keys, group, key, NULL);
}
