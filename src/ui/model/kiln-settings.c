#include "kiln-settings.h"

#include <glib/gstdio.h>

#include "kiln-text.h"

#define FORMAT_VERSION 1
#define GROUP "Kiln"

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

static gboolean
get_boolean (KilnSettings *self, GParamSpec *pspec)
{
  g_autoptr (GError) error = NULL;
  gboolean value = g_key_file_get_boolean (self->file, GROUP, pspec->name, &error);

  return error == NULL ? value : G_PARAM_SPEC_BOOLEAN (pspec)->default_value;
}

static void
kiln_settings_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, get_boolean (KILN_SETTINGS (object), pspec));
}

static void
kiln_settings_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  KilnSettings *self = KILN_SETTINGS (object);

  if (get_boolean (self, pspec) == g_value_get_boolean (value))
    return;

  g_key_file_set_boolean (self->file, GROUP, pspec->name, g_value_get_boolean (value));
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
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = kiln_settings_get_property;
  object_class->set_property = kiln_settings_set_property;
  object_class->finalize = kiln_settings_finalize;

  properties[PROP_BUILD_WHILE_TYPING] =
      g_param_spec_boolean ("build-while-typing", NULL, NULL, TRUE,
                            G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS);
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

gboolean
kiln_settings_get_build_while_typing (KilnSettings *self)
{
  return get_boolean (self, properties[PROP_BUILD_WHILE_TYPING]);
}

gboolean
kiln_settings_is_storing (KilnSettings *self)
{
  return self->storing;
}
