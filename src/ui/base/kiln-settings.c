#include "config.h"

#include "ui/base/kiln-settings.h"

#include <glib/gi18n.h>

#include "engine/remote/kiln-host.h"
#include "ui/base/kiln-settings-store.h"

#define ZOOM_STEP 10
#define PROPERTY_FLAGS (G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY)

struct _KilnSettings
{
  GObject parent_instance;

  KilnSettingsStore *store;
  GSettings *values; /* the store's */
};

G_DEFINE_FINAL_TYPE (KilnSettings, kiln_settings, G_TYPE_OBJECT)

static void
kiln_settings_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GSettings *values = KILN_SETTINGS (object)->values;

  if (G_VALUE_HOLDS_BOOLEAN (value))
    g_value_set_boolean (value, g_settings_get_boolean (values, pspec->name));
  else if (G_VALUE_HOLDS_INT (value))
    g_value_set_int (value, g_settings_get_int (values, pspec->name));
  else if (G_VALUE_HOLDS_STRING (value))
    g_value_take_string (value, g_settings_get_string (values, pspec->name));
  else
    g_value_take_boxed (value, g_settings_get_strv (values, pspec->name));
}

static void
kiln_settings_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GSettings *values = KILN_SETTINGS (object)->values;
  g_autoptr (GVariant) old = g_settings_get_value (values, pspec->name);
  g_autoptr (GVariant) wanted = g_dbus_gvalue_to_gvariant (value, g_variant_get_type (old));

  if (!g_variant_equal (old, wanted))
    g_settings_set_value (values, pspec->name, wanted);
}

static void
kiln_settings_finalize (GObject *object)
{
  kiln_settings_store_close (KILN_SETTINGS (object)->store);

  G_OBJECT_CLASS (kiln_settings_parent_class)->finalize (object);
}

static GParamSpec *
create_property (const char *name)
{
  g_autoptr (GSettingsSchemaKey) key =
      g_settings_schema_get_key (kiln_settings_store_get_schema (), name);
  g_autoptr (GVariant) initial = g_settings_schema_key_get_default_value (key);
  g_autoptr (GVariant) range = g_settings_schema_key_get_range (key);
  g_autoptr (GVariant) limits = NULL;
  int min = G_MININT, max = G_MAXINT;

  g_variant_get (range, "(&sv)", NULL, &limits);
  if (g_variant_is_of_type (limits, G_VARIANT_TYPE ("(ii)")))
    g_variant_get (limits, "(ii)", &min, &max);

  if (g_variant_is_of_type (initial, G_VARIANT_TYPE_BOOLEAN))
    return g_param_spec_boolean (name, NULL, NULL, g_variant_get_boolean (initial), PROPERTY_FLAGS);
  if (g_variant_is_of_type (initial, G_VARIANT_TYPE_INT32))
    return g_param_spec_int (name, NULL, NULL, min, max, g_variant_get_int32 (initial),
                             PROPERTY_FLAGS);
  if (g_variant_is_of_type (initial, G_VARIANT_TYPE_STRING))
    return g_param_spec_string (name, NULL, NULL, g_variant_get_string (initial, NULL),
                                PROPERTY_FLAGS);
  return g_param_spec_boxed (name, NULL, NULL, G_TYPE_STRV, PROPERTY_FLAGS);
}

static void
kiln_settings_class_init (KilnSettingsClass *klass)
{
  g_auto (GStrv) names = g_settings_schema_list_keys (kiln_settings_store_get_schema ());
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = kiln_settings_get_property;
  object_class->set_property = kiln_settings_set_property;
  object_class->finalize = kiln_settings_finalize;

  for (guint i = 0; names[i] != NULL; i++)
    g_object_class_install_property (object_class, i + 1, create_property (names[i]));
}

static void
kiln_settings_init (KilnSettings *self)
{
}

KilnSettings *
kiln_settings_new (const char *config_folder)
{
  KilnSettings *self = g_object_new (KILN_TYPE_SETTINGS, NULL);

  self->store = kiln_settings_store_open (config_folder);
  self->values = kiln_settings_store_get_copy (self->store);
  g_signal_connect_object (self->values, "changed", G_CALLBACK (g_object_notify), self,
                           G_CONNECT_SWAPPED);
  return self;
}

KilnSettings *
kiln_settings_get_default (void)
{
  static KilnSettings *settings;

  if (settings == NULL)
    settings = kiln_settings_new (g_get_user_config_dir ());
  return settings;
}

void
kiln_settings_flush (KilnSettings *self)
{
  kiln_settings_store_flush (self->store);
}

gboolean
kiln_settings_get_build_while_typing (KilnSettings *self)
{
  return g_settings_get_boolean (self->values, "build-while-typing");
}

gboolean
kiln_settings_get_restore_session (KilnSettings *self)
{
  return g_settings_get_boolean (self->values, "restore-session");
}

int
kiln_settings_get_time_limit (KilnSettings *self)
{
  return g_settings_get_int (self->values, "time-limit");
}

void
kiln_settings_step_zoom (KilnSettings *self, int steps)
{
  const GParamSpecInt *limits =
      G_PARAM_SPEC_INT (g_object_class_find_property (G_OBJECT_GET_CLASS (self), "zoom"));
  int zoom = g_settings_get_int (self->values, "zoom") + steps * ZOOM_STEP;

  g_object_set (self, "zoom", CLAMP (zoom, limits->minimum, limits->maximum), NULL);
}

static GPtrArray *
list_hosts (KilnSettings *self)
{
  GPtrArray *hosts = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_auto (GStrv) names = g_settings_get_strv (self->values, "hosts");

  for (char **name = names; *name != NULL; name++)
    if (kiln_host_check_name (*name, NULL) &&
        !g_strv_contains ((const char *const *) hosts->pdata, *name))
      g_ptr_array_add (hosts, g_strdup (*name));
  return hosts;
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
  g_object_set (self, "hosts", hosts->pdata, NULL);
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
  g_object_set (self, "hosts", hosts->pdata, NULL);
}
