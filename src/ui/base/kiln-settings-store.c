#include "config.h"

#include "ui/base/kiln-settings-store.h"

#define G_SETTINGS_ENABLE_BACKEND
#include <errno.h>
#include <gio/gsettingsbackend.h>
#include <unistd.h>

#include "core/source/kiln-text.h"
#include "engine/processes/kiln-install.h"

#define STORE_VERSION 1
#define INI_GROUP "Kiln"

static GSettingsSchema *
load_schema (void)
{
  g_autofree char *program = kiln_install_find_helper ("clkiln-window");
  g_autofree char *folder = g_canonicalize_filename ("../base", program);
  g_autoptr (GError) error = NULL;
  g_autoptr (GSettingsSchemaSource) own =
      g_settings_schema_source_new_from_directory (folder, NULL, TRUE, &error);
  GSettingsSchemaSource *source = own != NULL ? own : g_settings_schema_source_get_default ();
  GSettingsSchema *schema =
      source != NULL ? g_settings_schema_source_lookup (source, KILN_APP_ID, TRUE) : NULL;

  if (schema == NULL)
    g_error ("Kiln is not fully installed: its settings schema is not in %s", folder);
  return schema;
}

GSettingsSchema *
kiln_settings_store_get_schema (void)
{
  static GSettingsSchema *schema;

  if (schema == NULL)
    schema = load_schema ();
  return schema;
}

/* dconf drops every change where there is no session bus, as under "ssh -X" and in containers, so
 * it serves only on request. The file is the one that GLib itself uses inside Flatpak. */
static GSettingsBackend *
create_backend (const char *config_folder)
{
  g_autofree char *folder = g_build_filename (config_folder, "glib-2.0", "settings", NULL);
  g_autofree char *path = g_build_filename (folder, "keyfile", NULL);

  if (g_getenv ("GSETTINGS_BACKEND") != NULL)
    return g_settings_backend_get_default ();
  if (g_mkdir_with_parents (folder, 0700) == 0 && access (folder, W_OK) == 0)
    return g_keyfile_settings_backend_new (path, "/", NULL);

  g_message ("Preferences cannot be stored in %s (%s), so changes last until Kiln ends", folder,
             g_strerror (errno));
  return g_memory_settings_backend_new ();
}

static GVariant *
split_words (const char *text)
{
  g_auto (GStrv) words = g_strsplit (text, " ", -1);
  GVariantBuilder list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE_STRING_ARRAY);

  for (char **word = words; *word != NULL; word++)
    if (**word != '\0')
      g_variant_builder_add (&list, "s", *word);
  return g_variant_builder_end (&list);
}

/* NULL if the value is missing, malformed or out of range. */
static GVariant *
read_ini_value (GKeyFile *ini, const char *name)
{
  g_autoptr (GSettingsSchemaKey) key =
      g_settings_schema_get_key (kiln_settings_store_get_schema (), name);
  const GVariantType *type = g_settings_schema_key_get_value_type (key);
  g_autofree char *text = g_key_file_get_string (ini, INI_GROUP, name, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) value = NULL;

  if (text == NULL)
    return NULL;

  if (g_variant_type_equal (type, G_VARIANT_TYPE_BOOLEAN))
    value = g_variant_new_boolean (g_key_file_get_boolean (ini, INI_GROUP, name, &error));
  else if (g_variant_type_equal (type, G_VARIANT_TYPE_INT32))
    value = g_variant_new_int32 (g_key_file_get_integer (ini, INI_GROUP, name, &error));
  else if (g_variant_type_equal (type, G_VARIANT_TYPE_STRING))
    value = g_variant_new_string (text);
  else
    value = split_words (text);

  if (error != NULL || !g_settings_schema_key_range_check (key, value))
    return NULL;
  return g_variant_ref_sink (g_steal_pointer (&value));
}

static void
import_ini (GSettings *store, const char *config_folder)
{
  g_autofree char *path = g_build_filename (config_folder, "clkiln", "settings.ini", NULL);
  g_auto (GStrv) names = g_settings_schema_list_keys (kiln_settings_store_get_schema ());
  g_autoptr (GKeyFile) ini = g_key_file_new ();
  g_autoptr (GBytes) contents = kiln_text_read (path, NULL);

  /* It may be readable next time. */
  if (contents == NULL && g_file_test (path, G_FILE_TEST_EXISTS))
    return;
  if (contents != NULL && g_bytes_get_size (contents) > 0)
    g_key_file_load_from_bytes (ini, contents, G_KEY_FILE_NONE, NULL);

  for (char **name = names; *name != NULL; name++)
    {
      g_autoptr (GVariant) chosen = g_settings_get_user_value (store, *name);
      g_autoptr (GVariant) value = read_ini_value (ini, *name);

      if (chosen == NULL && value != NULL && !g_str_equal (*name, "version"))
        g_settings_set_value (store, *name, value);
    }
  g_settings_set_int (store, "version", STORE_VERSION);
}

GSettings *
kiln_settings_store_open (const char *config_folder)
{
  g_autoptr (GSettingsBackend) backend = create_backend (config_folder);
  GSettings *store = g_settings_new_full (kiln_settings_store_get_schema (), backend, NULL);

  if (g_settings_get_int (store, "version") == 0)
    import_ini (store, config_folder);
  return store;
}
