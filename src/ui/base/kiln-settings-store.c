#include "config.h"

#include "ui/base/kiln-settings-store.h"

#define G_SETTINGS_ENABLE_BACKEND
#include <errno.h>
#include <gio/gsettingsbackend.h>
#include <unistd.h>

#include "engine/processes/kiln-install.h"

#define STORE_VERSION 1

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

GSettings *
kiln_settings_store_open (const char *config_folder)
{
  g_autoptr (GSettingsBackend) backend = create_backend (config_folder);
  GSettings *store = g_settings_new_full (kiln_settings_store_get_schema (), backend, NULL);

  if (g_settings_get_int (store, "version") == 0)
    g_settings_set_int (store, "version", STORE_VERSION);
  return store;
}
