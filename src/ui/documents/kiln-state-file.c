#include "config.h"

#include "ui/documents/kiln-state-file.h"

#include <glib/gi18n.h>

#include "core/kiln-error.h"

static const char *const option_kinds[] = {
  [KILN_OPTION_DEFINE] = "define",
  [KILN_OPTION_UNDEFINE] = "undefine",
  [KILN_OPTION_INCLUDE_PATH] = "include-path",
  [KILN_OPTION_INCLUDE_FILE] = "include-file",
  [KILN_OPTION_STANDARD] = "standard",
  [KILN_OPTION_SWITCH] = "switch",
  [KILN_OPTION_VENDOR_SWITCH] = "vendor-switch",
  [KILN_OPTION_PART] = "part",
  [KILN_OPTION_OTHER] = "other",
  [KILN_OPTION_VERBATIM] = "verbatim",
  NULL,
};

void
kiln_state_file_init (KilnStateFile *self, const char *group, guint version)
{
  *self = (KilnStateFile){ g_key_file_new (), group };
  kiln_state_file_set_number (self, "Version", version);
}

gboolean
kiln_state_file_load (KilnStateFile *self,
                      GBytes *data,
                      const char *group,
                      guint newest_version,
                      GError **error)
{
  gboolean parsed;
  guint version;

  *self = (KilnStateFile){ g_key_file_new (), group };
  parsed = g_bytes_get_size (data) > 0 &&
           g_key_file_load_from_bytes (self->keys, data, G_KEY_FILE_NONE, NULL);
  version = kiln_state_file_get_number (self, "Version");

  if (version > newest_version)
    g_set_error (error, KILN_ERROR, KILN_ERROR_NEWER_VERSION,
                 _ ("It has format version %u, from a newer Kiln."), version);
  else if (!parsed || version == 0 || !g_key_file_get_boolean (self->keys, "End", "Complete", NULL))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("It is damaged."));
  else
    return TRUE;
  return FALSE;
}

void
kiln_state_file_clear (KilnStateFile *self)
{
  g_clear_pointer (&self->keys, g_key_file_unref);
}

char *
kiln_state_file_to_data (KilnStateFile *self)
{
  /* It comes last, and so shows that the file is whole. */
  g_key_file_set_boolean (self->keys, "End", "Complete", TRUE);
  return g_key_file_to_data (self->keys, NULL, NULL);
}

static char *
escape (const char *value)
{
  return g_uri_escape_string (value, "/:=,+()[]", TRUE);
}

void
kiln_state_file_set_string (KilnStateFile *self, const char *key, const char *value)
{
  g_autofree char *escaped = value != NULL ? escape (value) : NULL;

  if (escaped != NULL)
    g_key_file_set_value (self->keys, self->group, key, escaped);
}

void
kiln_state_file_set_flag (KilnStateFile *self, const char *key, gboolean value)
{
  if (value)
    g_key_file_set_boolean (self->keys, self->group, key, TRUE);
}

void
kiln_state_file_set_number (KilnStateFile *self, const char *key, guint value)
{
  g_key_file_set_uint64 (self->keys, self->group, key, value);
}

void
kiln_state_file_set_list (KilnStateFile *self, const char *key, GStrv values)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (gsize i = 0; values[i] != NULL; i++)
    {
      g_autofree char *escaped = escape (values[i]);

      g_string_append_printf (list, "%s;", escaped);
    }
  g_key_file_set_value (self->keys, self->group, key, list->str);
}

void
kiln_state_file_set_options (KilnStateFile *self, const char *key, const KilnOptions *options)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) items = NULL;

  for (guint i = 0; i < kiln_options_get_length (options); i++)
    {
      const KilnOption *option = kiln_options_get (options, i);
      g_autofree char *item = g_strconcat (option_kinds[option->kind], ":", option->value, NULL);

      g_strv_builder_add (builder, item);
    }
  items = g_strv_builder_end (builder);
  kiln_state_file_set_list (self, key, items);
}

static char *
unescape (KilnStateFile *self, const char *escaped)
{
  char *value = g_uri_unescape_string (escaped, NULL);

  self->damaged |= escaped != NULL && value == NULL;
  return value;
}

char *
kiln_state_file_dup_string (KilnStateFile *self, const char *key)
{
  g_autofree char *escaped = g_key_file_get_value (self->keys, self->group, key, NULL);

  return unescape (self, escaped);
}

gboolean
kiln_state_file_get_flag (KilnStateFile *self, const char *key)
{
  return g_key_file_get_boolean (self->keys, self->group, key, NULL);
}

guint
kiln_state_file_get_number (KilnStateFile *self, const char *key)
{
  int number = g_key_file_get_integer (self->keys, self->group, key, NULL);

  return MAX (number, 0);
}

GStrv
kiln_state_file_dup_list (KilnStateFile *self, const char *key)
{
  g_auto (GStrv) items = g_key_file_get_string_list (self->keys, self->group, key, NULL, NULL);
  g_autoptr (GStrvBuilder) values = g_strv_builder_new ();

  for (gsize i = 0; items != NULL && items[i] != NULL; i++)
    {
      g_autofree char *value = unescape (self, items[i]);

      if (value != NULL)
        g_strv_builder_add (values, value);
    }
  return g_strv_builder_end (values);
}

static guint
find_name (KilnStateFile *self, const char *const *names, const char *name)
{
  for (guint i = 0; names[i] != NULL; i++)
    if (g_strcmp0 (names[i], name) == 0)
      return i;
  self->damaged = TRUE;
  return 0;
}

KilnOptions *
kiln_state_file_dup_options (KilnStateFile *self, const char *key)
{
  g_auto (GStrv) items = kiln_state_file_dup_list (self, key);
  KilnOptions *options = kiln_options_new ();

  for (gsize i = 0; items[i] != NULL; i++)
    {
      g_auto (GStrv) parts = g_strsplit (items[i], ":", 2);
      KilnOptionKind kind = find_name (self, option_kinds, parts[0]);

      if (g_strv_length (parts) != 2 || !kiln_options_add (options, kind, parts[1], NULL))
        self->damaged = TRUE;
    }
  return options;
}

guint
kiln_state_file_get_choice (KilnStateFile *self, const char *key, const char *const *names)
{
  g_autofree char *name = kiln_state_file_dup_string (self, key);

  return find_name (self, names, name);
}
