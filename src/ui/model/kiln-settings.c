#include "config.h"

#include "kiln-settings.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "kiln-engine.h"
#include "kiln-text.h"

#define FORMAT_VERSION 1
#define GROUP "Kiln"
#define MIN_ZOOM 50
#define MAX_ZOOM 300
#define ZOOM_STEP 10

struct _KilnSettings
{
  GObject parent_instance;

  char *path;
  GKeyFile *file;
  gboolean storing;
  gboolean store_again;
};

typedef struct
{
  char *path;
  char *data;
} Store;

G_DEFINE_FINAL_TYPE (KilnSettings, kiln_settings, G_TYPE_OBJECT)

enum
{
  PROP_BUILD_WHILE_TYPING = 1,
  PROP_TIME_LIMIT,
  PROP_STYLE,
  PROP_SCHEME,
  PROP_USE_CUSTOM_FONT,
  PROP_FONT,
  PROP_ZOOM,
  PROP_TAB_WIDTH,
  PROP_INSERT_SPACES,
  PROP_AUTO_INDENT,
  PROP_HOSTS,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

static void store (KilnSettings *self);

static void
store_free (Store *request)
{
  g_free (request->path);
  g_free (request->data);
  g_free (request);
}

static void
store_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Store *request = data;
  g_autofree char *folder = g_path_get_dirname (request->path);
  GError *error = NULL;

  g_mkdir_with_parents (folder, 0700);
  if (g_file_set_contents (request->path, request->data, -1, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_stored (GObject *source, GAsyncResult *result, gpointer user_data)
{
  KilnSettings *self = KILN_SETTINGS (source);
  g_autoptr (GError) error = NULL;

  if (!g_task_propagate_boolean (G_TASK (result), &error))
    g_message ("The settings were not stored: %s", error->message);

  self->storing = FALSE;
  if (self->store_again)
    store (self);
}

static void
store (KilnSettings *self)
{
  g_autoptr (GTask) task = NULL;
  Store *request;

  self->store_again = self->storing;
  if (self->storing || g_key_file_get_integer (self->file, GROUP, "version", NULL) > FORMAT_VERSION)
    return;

  g_key_file_set_integer (self->file, GROUP, "version", FORMAT_VERSION);
  request = g_new0 (Store, 1);
  request->path = g_strdup (self->path);
  request->data = g_key_file_to_data (self->file, NULL, NULL);

  self->storing = TRUE;
  task = g_task_new (self, NULL, on_stored, NULL);
  g_task_set_task_data (task, request, (GDestroyNotify) store_free);
  g_task_run_in_thread (task, store_in_thread);
}

/* A value that is missing, malformed or out of range gives the default. */
static void
kiln_settings_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GKeyFile *file = KILN_SETTINGS (object)->file;
  g_autoptr (GError) error = NULL;

  if (G_VALUE_HOLDS_BOOLEAN (value))
    g_value_set_boolean (value, g_key_file_get_boolean (file, GROUP, pspec->name, &error));
  else if (G_VALUE_HOLDS_INT (value))
    g_value_set_int (value, g_key_file_get_integer (file, GROUP, pspec->name, &error));
  else
    g_value_take_string (value, g_key_file_get_string (file, GROUP, pspec->name, &error));

  if (error != NULL || g_param_value_validate (pspec, value))
    g_param_value_set_default (pspec, value);
}

static void
kiln_settings_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  KilnSettings *self = KILN_SETTINGS (object);
  g_auto (GValue) old = G_VALUE_INIT;

  g_object_get_property (object, pspec->name, &old);
  if (g_param_values_cmp (pspec, &old, value) == 0)
    return;

  if (G_VALUE_HOLDS_BOOLEAN (value))
    g_key_file_set_boolean (self->file, GROUP, pspec->name, g_value_get_boolean (value));
  else if (G_VALUE_HOLDS_INT (value))
    g_key_file_set_integer (self->file, GROUP, pspec->name, g_value_get_int (value));
  else
    g_key_file_set_string (self->file, GROUP, pspec->name, g_value_get_string (value));
  store (self);
  g_object_notify_by_pspec (object, pspec);
}

static void
kiln_settings_finalize (GObject *object)
{
  KilnSettings *self = KILN_SETTINGS (object);

  g_free (self->path);
  g_key_file_unref (self->file);

  G_OBJECT_CLASS (kiln_settings_parent_class)->finalize (object);
}

static void
kiln_settings_class_init (KilnSettingsClass *klass)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = kiln_settings_get_property;
  object_class->set_property = kiln_settings_set_property;
  object_class->finalize = kiln_settings_finalize;

  properties[PROP_BUILD_WHILE_TYPING] =
      g_param_spec_boolean ("build-while-typing", NULL, NULL, TRUE, flags);
  properties[PROP_TIME_LIMIT] =
      g_param_spec_int ("time-limit", NULL, NULL, 1, 86400, (int) KILN_DEFAULT_TIMEOUT, flags);
  properties[PROP_STYLE] = g_param_spec_string ("style", NULL, NULL, "system", flags);
  properties[PROP_SCHEME] = g_param_spec_string ("scheme", NULL, NULL, "Adwaita", flags);
  properties[PROP_USE_CUSTOM_FONT] =
      g_param_spec_boolean ("use-custom-font", NULL, NULL, FALSE, flags);
  properties[PROP_FONT] = g_param_spec_string ("font", NULL, NULL, "Monospace 11", flags);
  properties[PROP_ZOOM] = g_param_spec_int ("zoom", NULL, NULL, MIN_ZOOM, MAX_ZOOM, 100, flags);
  properties[PROP_TAB_WIDTH] = g_param_spec_int ("tab-width", NULL, NULL, 1, 16, 4, flags);
  properties[PROP_INSERT_SPACES] = g_param_spec_boolean ("insert-spaces", NULL, NULL, TRUE, flags);
  properties[PROP_AUTO_INDENT] = g_param_spec_boolean ("auto-indent", NULL, NULL, TRUE, flags);
  properties[PROP_HOSTS] = g_param_spec_string ("hosts", NULL, NULL, "", flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
kiln_settings_init (KilnSettings *self)
{
  self->file = g_key_file_new ();
}

KilnSettings *
kiln_settings_new (const char *path)
{
  KilnSettings *self = g_object_new (KILN_TYPE_SETTINGS, NULL);
  g_autoptr (GBytes) contents = kiln_text_read (path, NULL);

  self->path = g_strdup (path);
  if (contents != NULL && g_bytes_get_size (contents) > 0)
    g_key_file_load_from_bytes (self->file, contents, G_KEY_FILE_KEEP_COMMENTS, NULL);
  return self;
}

KilnSettings *
kiln_settings_get_default (void)
{
  static KilnSettings *settings;

  if (settings == NULL)
    {
      g_autofree char *path =
          g_build_filename (g_get_user_config_dir (), "clkiln", "settings.ini", NULL);

      settings = kiln_settings_new (path);
    }
  return settings;
}

gboolean
kiln_settings_get_build_while_typing (KilnSettings *self)
{
  gboolean enabled;

  g_object_get (self, "build-while-typing", &enabled, NULL);
  return enabled;
}

int
kiln_settings_get_time_limit (KilnSettings *self)
{
  int seconds;

  g_object_get (self, "time-limit", &seconds, NULL);
  return seconds;
}

void
kiln_settings_step_zoom (KilnSettings *self, int steps)
{
  int zoom;

  g_object_get (self, "zoom", &zoom, NULL);
  g_object_set (self, "zoom", CLAMP (zoom + steps * ZOOM_STEP, MIN_ZOOM, MAX_ZOOM), NULL);
}

static GPtrArray *
list_hosts (KilnSettings *self)
{
  GPtrArray *hosts = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autofree char *text = NULL;
  g_auto (GStrv) words = NULL;

  g_object_get (self, "hosts", &text, NULL);
  words = g_strsplit (text, " ", -1);
  for (char **word = words; *word != NULL; word++)
    if (kiln_host_check_name (*word, NULL) &&
        !g_strv_contains ((const char *const *) hosts->pdata, *word))
      g_ptr_array_add (hosts, g_strdup (*word));
  return hosts;
}

static void
set_hosts (KilnSettings *self, GPtrArray *hosts)
{
  g_autofree char *text = g_strjoinv (" ", (GStrv) hosts->pdata);

  g_object_set (self, "hosts", text, NULL);
}

GStrv
kiln_settings_dup_hosts (KilnSettings *self)
{
  return (GStrv) g_ptr_array_free (list_hosts (self), FALSE);
}

gboolean
kiln_settings_add_host (KilnSettings *self, const char *name, GError **error)
{
  g_autoptr (GPtrArray) hosts = list_hosts (self);

  if (!kiln_host_check_name (name, error))
    return FALSE;
  if (g_strv_contains ((const char *const *) hosts->pdata, name))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS, _ ("“%s” is in the list already."), name);
      return FALSE;
    }

  g_ptr_array_add (hosts, g_strdup (name));
  set_hosts (self, hosts);
  return TRUE;
}

void
kiln_settings_remove_host (KilnSettings *self, const char *name)
{
  g_autoptr (GPtrArray) hosts = list_hosts (self);
  guint position;

  if (!g_ptr_array_find_with_equal_func (hosts, name, g_str_equal, &position))
    return;
  g_ptr_array_remove_index (hosts, position);
  set_hosts (self, hosts);
}

gboolean
kiln_settings_is_storing (KilnSettings *self)
{
  return self->storing;
}
