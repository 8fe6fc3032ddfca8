#include "config.h"

#include "ui/base/kiln-settings-store.h"

#define G_SETTINGS_ENABLE_BACKEND
#include <errno.h>
#include <gio/gsettingsbackend.h>
#include <unistd.h>

#include "engine/processes/kiln-install.h"

#define STORE_VERSION 1

/* The settings that one thread uses. */
typedef struct
{
  GSettings *settings;
  GMainContext *context;
} Side;

typedef struct
{
  GSettings *target;
  char *key;
  GVariant *value;
} Change;

struct _KilnSettingsStore
{
  Side copy;
  Side file;
  GMainLoop *file_loop;
  GThread *file_thread;
};

static void pass_on (GSettings *settings, const char *key, Side *other);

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

static GSettings *
open_file (const char *config_folder)
{
  g_autoptr (GSettingsBackend) backend = create_backend (config_folder);
  GSettings *file = g_settings_new_full (kiln_settings_store_get_schema (), backend, NULL);

  if (g_settings_get_int (file, "version") == 0)
    g_settings_set_int (file, "version", STORE_VERSION);
  return file;
}

static GSettings *
create_copy (GSettings *file)
{
  g_autoptr (GSettingsBackend) backend = g_memory_settings_backend_new ();
  g_auto (GStrv) keys = g_settings_schema_list_keys (kiln_settings_store_get_schema ());
  GSettings *copy = g_settings_new_full (kiln_settings_store_get_schema (), backend, NULL);

  for (char **key = keys; *key != NULL; key++)
    {
      g_autoptr (GVariant) value = g_settings_get_value (file, *key);

      g_settings_set_value (copy, *key, value);
    }
  return copy;
}

/* The calls are made in the order in which they were asked for. */
static void
call_on (Side *side, GSourceFunc function, gpointer data, GDestroyNotify free_data)
{
  g_autoptr (GSource) source = g_idle_source_new ();

  g_source_set_callback (source, function, data, free_data);
  g_source_attach (source, side->context);
}

static void
change_free (gpointer data)
{
  Change *change = data;

  g_object_unref (change->target);
  g_free (change->key);
  g_variant_unref (change->value);
  g_free (change);
}

/* The change is not passed back, since its echo could arrive after a later change and undo that. */
static gboolean
apply_change (gpointer data)
{
  Change *change = data;

  g_signal_handlers_block_matched (change->target, G_SIGNAL_MATCH_FUNC, 0, 0, NULL, pass_on, NULL);
  g_settings_set_value (change->target, change->key, change->value);
  g_signal_handlers_unblock_matched (change->target, G_SIGNAL_MATCH_FUNC, 0, 0, NULL, pass_on,
                                     NULL);
  return G_SOURCE_REMOVE;
}

static void
pass_on (GSettings *settings, const char *key, Side *other)
{
  Change *change = g_new (Change, 1);

  *change = (Change){ g_object_ref (other->settings), g_strdup (key),
                      g_settings_get_value (settings, key) };
  call_on (other, apply_change, change, change_free);
}

static gpointer
run_loop (gpointer loop)
{
  g_main_loop_run (loop);
  return NULL;
}

static gboolean
quit_loop (gpointer loop)
{
  g_settings_sync ();
  g_main_loop_quit (loop);
  return G_SOURCE_REMOVE;
}

static void
start_thread (KilnSettingsStore *self)
{
  self->file_thread = g_thread_new ("kiln-settings", run_loop, self->file_loop);
}

static void
finish_thread (KilnSettingsStore *self)
{
  call_on (&self->file, quit_loop, self->file_loop, NULL);
  g_thread_join (self->file_thread);
}

KilnSettingsStore *
kiln_settings_store_open (const char *config_folder)
{
  KilnSettingsStore *self = g_new0 (KilnSettingsStore, 1);

  /* GLib reports changes of the file in the context that is the default as it opens the file. */
  self->file.context = g_main_context_new ();
  g_main_context_push_thread_default (self->file.context);
  self->file.settings = open_file (config_folder);
  g_main_context_pop_thread_default (self->file.context);

  self->copy = (Side){ create_copy (self->file.settings), g_main_context_default () };
  g_signal_connect (self->copy.settings, "changed", G_CALLBACK (pass_on), &self->file);
  g_signal_connect (self->file.settings, "changed", G_CALLBACK (pass_on), &self->copy);

  self->file_loop = g_main_loop_new (self->file.context, FALSE);
  start_thread (self);
  return self;
}

GSettings *
kiln_settings_store_get_copy (KilnSettingsStore *self)
{
  return self->copy.settings;
}

void
kiln_settings_store_flush (KilnSettingsStore *self)
{
  finish_thread (self);
  start_thread (self);
}

void
kiln_settings_store_close (KilnSettingsStore *self)
{
  finish_thread (self);
  g_signal_handlers_disconnect_by_data (self->copy.settings, &self->file);
  g_object_unref (self->copy.settings);
  g_object_unref (self->file.settings);
  g_main_loop_unref (self->file_loop);
  g_main_context_unref (self->file.context);
  g_free (self);
}
