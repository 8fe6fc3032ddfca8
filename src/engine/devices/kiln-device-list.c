#include "config.h"

#include "engine/devices/kiln-device-list-private.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/kiln-error.h"
#include "engine/devices/kiln-device-private.h"
#include "engine/devices/kiln-offline.h"
#include "engine/remote/kiln-host.h"

struct _KilnDeviceList
{
  GObject parent_instance;

  GPtrArray *devices;
  GPtrArray *problems;
  GPtrArray *host_problems;
  KilnDeviceList *offline;
};

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (KilnDeviceList,
                               kiln_device_list,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static GType
get_item_type (GListModel *model)
{
  return KILN_TYPE_DEVICE;
}

static guint
get_n_items (GListModel *model)
{
  return KILN_DEVICE_LIST (model)->devices->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  GPtrArray *devices = KILN_DEVICE_LIST (model)->devices;

  return position < devices->len ? g_object_ref (devices->pdata[position]) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static void
free_problem (gpointer data)
{
  KilnDriverProblem *problem = data;

  g_free (problem->name);
  g_free (problem->reason);
  g_free (problem->host);
  g_free (problem);
}

static void
free_host_problem (gpointer data)
{
  KilnHostProblem *problem = data;

  g_free (problem->host);
  g_free (problem->reason);
  g_free (problem);
}

static void
kiln_device_list_finalize (GObject *object)
{
  KilnDeviceList *self = KILN_DEVICE_LIST (object);

  g_ptr_array_unref (self->devices);
  g_ptr_array_unref (self->problems);
  g_ptr_array_unref (self->host_problems);
  g_clear_object (&self->offline);

  G_OBJECT_CLASS (kiln_device_list_parent_class)->finalize (object);
}

static void
kiln_device_list_class_init (KilnDeviceListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_device_list_finalize;
}

static void
kiln_device_list_init (KilnDeviceList *self)
{
  self->devices = g_ptr_array_new_with_free_func (g_object_unref);
  self->problems = g_ptr_array_new_with_free_func (free_problem);
  self->host_problems = g_ptr_array_new_with_free_func (free_host_problem);
}

KilnDeviceList *
kiln_device_list_new (void)
{
  return g_object_new (KILN_TYPE_DEVICE_LIST, NULL);
}

KilnDeviceList *
kiln_device_list_get_offline (KilnDeviceList *self)
{
  g_return_val_if_fail (KILN_IS_DEVICE_LIST (self), NULL);

  if (self->offline == NULL)
    self->offline = kiln_device_list_new ();
  return self->offline;
}

static KilnDriver *
driver_at (KilnDeviceList *self, guint position)
{
  return kiln_device_get_driver (self->devices->pdata[position]);
}

static gboolean
problem_has_name (gconstpointer problem, gconstpointer name)
{
  return g_str_equal (((const KilnDriverProblem *) problem)->name, name);
}

static gboolean
driver_has_name (gconstpointer driver, gconstpointer name)
{
  return g_str_equal (((const KilnDriver *) driver)->name, name);
}

static void
remove_device (KilnDeviceList *self, guint position)
{
  g_autoptr (KilnDevice) removed = g_ptr_array_steal_index (self->devices, position);

  g_list_model_items_changed (G_LIST_MODEL (self), position, 1, 0);
}

static void
forget (KilnDeviceList *self, const char *driver_name)
{
  guint position;

  if (g_ptr_array_find_with_equal_func (self->problems, driver_name, problem_has_name, &position))
    g_ptr_array_remove_index (self->problems, position);

  for (position = self->devices->len; position-- > 0;)
    if (driver_has_name (driver_at (self, position), driver_name))
      remove_device (self, position);
}

gboolean
kiln_device_list_knows (KilnDeviceList *self, KilnDriver *driver, GVariant *devices)
{
  g_autoptr (GVariant) known = NULL;
  GVariantBuilder builder;

  g_variant_builder_init (&builder, G_VARIANT_TYPE ("aa{sv}"));
  for (guint i = 0; i < self->devices->len; i++)
    if (driver_has_name (driver_at (self, i), driver->name))
      g_variant_builder_add_value (&builder, kiln_device_get_properties (self->devices->pdata[i]));
  known = g_variant_ref_sink (g_variant_builder_end (&builder));
  return g_variant_equal (known, devices);
}

static int
compare_drivers (const KilnDriver *a, const KilnDriver *b)
{
  int order = g_strcmp0 (a->host, b->host);

  if (order == 0)
    order = kiln_driver_is_oclgrind (a) - kiln_driver_is_oclgrind (b);
  return order != 0 ? order : strcmp (a->stem, b->stem);
}

static gboolean
has_label (gconstpointer device, gconstpointer label)
{
  return g_str_equal (kiln_device_get_label ((KilnDevice *) device), label);
}

void
kiln_device_list_set_devices (KilnDeviceList *self, KilnDriver *driver, GVariant *devices)
{
  guint count = g_variant_n_children (devices);
  guint position = 0;

  forget (self, driver->name);
  while (position < self->devices->len && compare_drivers (driver_at (self, position), driver) < 0)
    position++;

  for (guint i = 0; i < count; i++)
    {
      g_autoptr (GVariant) properties = g_variant_get_child_value (devices, i);
      KilnDevice *device = kiln_device_new (driver, i, properties);

      if ((count > 1 && driver->offline_kind == NULL) ||
          g_ptr_array_find_with_equal_func (self->devices, kiln_device_get_label (device),
                                            has_label, NULL))
        kiln_device_lengthen_label (device);
      g_ptr_array_insert (self->devices, position + i, device);
    }
  g_list_model_items_changed (G_LIST_MODEL (self), position, 0, count);
}

static int
compare_problems (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(KilnDriverProblem *const *) a)->name, (*(KilnDriverProblem *const *) b)->name);
}

void
kiln_device_list_set_problem (KilnDeviceList *self, KilnDriver *driver, const char *reason)
{
  KilnDriverProblem *problem = g_new (KilnDriverProblem, 1);

  forget (self, driver->name);
  *problem = (KilnDriverProblem){ g_strdup (driver->name), g_utf8_make_valid (reason, -1),
                                  g_strdup (driver->host) };
  g_ptr_array_add (self->problems, problem);
  g_ptr_array_sort (self->problems, compare_problems);
}

static gboolean
is_among (GPtrArray *drivers, const char *name)
{
  return drivers != NULL && g_ptr_array_find_with_equal_func (drivers, name, driver_has_name, NULL);
}

static gboolean
problem_has_host (gconstpointer problem, gconstpointer host)
{
  return g_strcmp0 (((const KilnHostProblem *) problem)->host, host) == 0;
}

void
kiln_device_list_retain (KilnDeviceList *self, const char *host, GPtrArray *installed)
{
  guint position;

  if (g_ptr_array_find_with_equal_func (self->host_problems, host, problem_has_host, &position))
    g_ptr_array_remove_index (self->host_problems, position);

  for (guint i = self->problems->len; i-- > 0;)
    {
      const KilnDriverProblem *problem = self->problems->pdata[i];

      if (g_strcmp0 (problem->host, host) == 0 && !is_among (installed, problem->name))
        g_ptr_array_remove_index (self->problems, i);
    }

  for (guint i = self->devices->len; i-- > 0;)
    if (g_strcmp0 (driver_at (self, i)->host, host) == 0 &&
        !is_among (installed, driver_at (self, i)->name))
      remove_device (self, i);
}

static int
compare_host_problems (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(KilnHostProblem *const *) a)->host, (*(KilnHostProblem *const *) b)->host);
}

void
kiln_device_list_set_host_problem (KilnDeviceList *self, const char *host, const char *reason)
{
  KilnHostProblem *problem = g_new (KilnHostProblem, 1);

  kiln_device_list_retain (self, host, NULL);
  *problem = (KilnHostProblem){ g_strdup (host), g_utf8_make_valid (reason, -1) };
  g_ptr_array_add (self->host_problems, problem);
  g_ptr_array_sort (self->host_problems, compare_host_problems);
}

GPtrArray *
kiln_device_list_get_host_problems (KilnDeviceList *self)
{
  g_return_val_if_fail (KILN_IS_DEVICE_LIST (self), NULL);

  return self->host_problems;
}

const char *
kiln_device_list_find_host_problem (KilnDeviceList *self, const char *host)
{
  guint position;

  g_return_val_if_fail (KILN_IS_DEVICE_LIST (self), NULL);

  if (!g_ptr_array_find_with_equal_func (self->host_problems, host, problem_has_host, &position))
    return NULL;
  return ((const KilnHostProblem *) self->host_problems->pdata[position])->reason;
}

GPtrArray *
kiln_device_list_get_problems (KilnDeviceList *self)
{
  g_return_val_if_fail (KILN_IS_DEVICE_LIST (self), NULL);

  return self->problems;
}

static gboolean
contains_in_any_case (const char *text, const char *part)
{
  g_autofree char *folded_text = g_utf8_casefold (text, -1);
  g_autofree char *folded_part = g_utf8_casefold (part, -1);

  return *part != '\0' && strstr (folded_text, folded_part) != NULL;
}

static gboolean
device_matches (KilnDevice *device, const char *whole_pattern)
{
  const KilnDriver *driver = kiln_device_get_driver (device);
  g_autofree char *id = kiln_device_dup_local_id (device);
  g_autofree char *pattern = kiln_host_narrow_pattern (driver->host, whole_pattern);
  const char *names[] = {
    kiln_device_get_platform (device),
    kiln_device_get_name (device),
    kiln_device_get_text (device, "name"),
    kiln_device_get_family (device),
    driver->stem,
  };

  if (pattern == NULL)
    return FALSE;
  if (g_ascii_strcasecmp (pattern, "all") == 0 || g_ascii_strcasecmp (pattern, id) == 0)
    return TRUE;

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (contains_in_any_case (names[i], pattern))
      return TRUE;
  return FALSE;
}

/* Says which devices there are instead, and names each broken driver or host that @pattern may have
 * meant. */
static char *
explain_absence (KilnDeviceList *self, const char *pattern)
{
  g_autofree char *stem = g_strndup (pattern, strcspn (pattern, ":"));
  g_autoptr (GString) ids = g_string_new (NULL);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->devices->len; i++)
    g_string_append_printf (ids, "%s%s", i > 0 ? ", " : "",
                            kiln_device_get_id (self->devices->pdata[i]));

  if (ids->len > 0)
    g_string_printf (text, _ ("No device matches “%s”. The devices here are: %s."), pattern,
                     ids->str);
  else if (g_str_equal (pattern, "all"))
    g_string_assign (text, _ ("There is no OpenCL device. Install a driver, such as PoCL."));
  else
    g_string_printf (text, _ ("No device matches “%s”: there is no OpenCL device at all."),
                     pattern);

  for (guint i = 0; i < self->problems->len; i++)
    {
      const KilnDriverProblem *problem = self->problems->pdata[i];

      if (ids->len == 0 || contains_in_any_case (problem->name, stem))
        g_string_append_printf (text, "\n%s: %s", problem->name, problem->reason);
    }
  for (guint i = 0; i < self->host_problems->len; i++)
    {
      const KilnHostProblem *problem = self->host_problems->pdata[i];

      if (kiln_host_may_match (problem->host, pattern))
        g_string_append_printf (text, "\n%s: %s", kiln_host_get_title (problem->host),
                                problem->reason);
    }
  return g_string_free (text, FALSE);
}

static char *
explain_offline_absence (KilnDeviceList *offline, const char *pattern)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, _ ("No device matches “%s”."), pattern);
  for (guint i = 0; i < offline->problems->len; i++)
    {
      const KilnDriverProblem *problem = offline->problems->pdata[i];

      if (kiln_offline_may_match (problem->name, pattern))
        g_string_append_printf (text, " %s", problem->reason);
    }
  if (offline->devices->len > 0)
    g_string_append_printf (text, " %s", _ ("“clkiln devices --offline” lists the targets."));
  return g_string_free (text, FALSE);
}

GPtrArray *
kiln_device_list_match (KilnDeviceList *self, const char *pattern, GError **error)
{
  g_autoptr (GPtrArray) matches = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree char *valid = NULL;
  g_autofree char *reason = NULL;
  const char *target;

  g_return_val_if_fail (KILN_IS_DEVICE_LIST (self), NULL);
  g_return_val_if_fail (pattern != NULL, NULL);

  valid = g_utf8_make_valid (pattern, -1);
  target = kiln_offline_get_target (valid);
  if (target != NULL)
    self = kiln_device_list_get_offline (self);

  for (guint i = 0; i < self->devices->len; i++)
    {
      KilnDevice *device = self->devices->pdata[i];

      if (target != NULL ? g_str_equal (target, kiln_device_get_text (device, "target"))
                         : device_matches (device, valid))
        g_ptr_array_add (matches, g_object_ref (device));
    }
  if (matches->len > 0)
    return g_steal_pointer (&matches);

  reason = target != NULL ? explain_offline_absence (self, valid) : explain_absence (self, valid);
  g_set_error_literal (error, KILN_ERROR, KILN_ERROR_NO_DEVICE, reason);
  return NULL;
}

static int
rank_as_default (KilnDevice *device)
{
  if (kiln_device_get_kind (device) == KILN_DEVICE_KIND_GPU)
    return 3;
  if (g_str_equal (kiln_device_get_family (device), "PoCL"))
    return 2;
  return kiln_driver_is_oclgrind (kiln_device_get_driver (device)) ? 0 : 1;
}

KilnDevice *
kiln_device_list_get_default (KilnDeviceList *self)
{
  KilnDevice *best = NULL;

  g_return_val_if_fail (KILN_IS_DEVICE_LIST (self), NULL);

  for (guint i = 0; i < self->devices->len; i++)
    if (!kiln_host_is_remote (driver_at (self, i)->host) &&
        kiln_device_can (self->devices->pdata[i], KILN_CAN_RUN) &&
        (best == NULL || rank_as_default (self->devices->pdata[i]) > rank_as_default (best)))
      best = self->devices->pdata[i];
  return best;
}
