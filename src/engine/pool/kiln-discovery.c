#include "config.h"

#include "engine/pool/kiln-discovery.h"

#include <glib/gi18n.h>
#include <string.h>

#include "engine/devices/kiln-device-list-private.h"
#include "engine/devices/kiln-offline.h"
#include "engine/processes/kiln-task.h"
#include "engine/remote/kiln-host.h"

typedef struct
{
  KilnDeviceList *list;
  KilnPool *pool;
  GPtrArray *patterns;
  GPtrArray *unlisted; /* @unlisted holds the names of hosts. */
  GPtrArray *unasked;  /* @unasked holds KilnDrivers. */
  guint n_pending;
} Discovery;

/* An Inquiry holds one driver's answer. */
typedef struct
{
  KilnDriver *driver;
  KilnWorker *worker;
  GVariant *devices;
} Inquiry;

/* These drivers hide their devices until they are told otherwise. */
static const struct
{
  const char *library;
  const char *advice;
} shy_drivers[] = {
  { "RusticlOpenCL",
    N_ ("Set RUSTICL_ENABLE to a Mesa driver, such as radeonsi, iris or llvmpipe.") },
  { "MesaOpenCL", N_ ("Older versions of Mesa show a software device here if LP_CL=1 is set.") },
};

static void ask_wanted (GTask *task);
static void advance (GTask *task);

static void
free_discovery (gpointer data)
{
  Discovery *self = data;

  g_object_unref (self->list);
  g_object_unref (self->pool);
  g_clear_pointer (&self->patterns, g_ptr_array_unref);
  g_ptr_array_unref (self->unlisted);
  g_ptr_array_unref (self->unasked);
  g_free (self);
}

static void
free_inquiry (gpointer data)
{
  Inquiry *inquiry = data;

  kiln_driver_unref (inquiry->driver);
  g_clear_object (&inquiry->worker);
  g_clear_pointer (&inquiry->devices, g_variant_unref);
  g_free (inquiry);
}

static char *
explain_empty (const KilnDriver *driver)
{
  if (driver->offline_kind != NULL)
    return g_strdup (kiln_offline_get_advice (driver));

  for (gsize i = 0; i < G_N_ELEMENTS (shy_drivers); i++)
    if (strstr (driver->library, shy_drivers[i].library) != NULL)
      return g_strconcat (_ ("The driver has no device."), " ", _ (shy_drivers[i].advice), NULL);
  return g_strdup (_ ("The driver has no device."));
}

/* Without a GPU, Intel's driver has not even a platform. It is often installed only for ocloc. */
static gboolean
lacks_hardware (const KilnDriver *driver, const GError *error)
{
  return driver->library != NULL && strstr (driver->library, "libigdrcl") != NULL &&
         strstr (error->message, "CL_PLATFORM_NOT_FOUND_KHR") != NULL;
}

static void
inquire_in_thread (GTask *task, gpointer pool, gpointer data, GCancellable *cancellable)
{
  Inquiry *inquiry = data;
  GError *error = NULL;

  inquiry->worker = kiln_pool_load (pool, inquiry->driver, &inquiry->devices, cancellable, &error);
  if (inquiry->worker == NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

static void
on_answer (GObject *pool, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  Discovery *self = g_task_get_task_data (task);
  Inquiry *inquiry = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  KilnDeviceList *list = inquiry->driver->offline_kind != NULL
                             ? kiln_device_list_get_offline (self->list)
                             : self->list;
  g_autofree char *reason = NULL;
  gboolean is_new = FALSE;

  if (!g_task_propagate_boolean (G_TASK (result), &error))
    {
      if (lacks_hardware (inquiry->driver, error))
        reason = explain_empty (inquiry->driver);
      else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        reason = g_strdup_printf (_ ("Loading failed. %s"), error->message);
    }
  else if (g_variant_n_children (inquiry->devices) == 0)
    reason = explain_empty (inquiry->driver);
  else
    {
      /* A handler of the list may start a build at once, which should find the worker. */
      is_new = !kiln_device_list_knows (list, inquiry->driver, inquiry->devices);
      if (is_new)
        {
          kiln_pool_keep_spare (self->pool, inquiry->driver, inquiry->worker);
          kiln_device_list_set_devices (list, inquiry->driver, inquiry->devices);
        }
    }

  if (reason != NULL)
    kiln_device_list_set_problem (list, inquiry->driver, reason);
  if (!is_new && inquiry->worker != NULL)
    kiln_worker_stop (inquiry->worker);
  if (--self->n_pending == 0)
    advance (task);
}

static void
ask (GTask *task, KilnDriver *driver)
{
  Discovery *self = g_task_get_task_data (task);
  g_autoptr (GTask) subtask = NULL;
  Inquiry *inquiry;

  if (driver->problem != NULL)
    {
      kiln_device_list_set_problem (self->list, driver, driver->problem);
      return;
    }

  inquiry = g_new0 (Inquiry, 1);
  inquiry->driver = kiln_driver_ref (driver);
  subtask = g_task_new (self->pool, g_task_get_cancellable (task), on_answer, g_object_ref (task));
  g_task_set_task_data (subtask, inquiry, free_inquiry);
  kiln_task_run_in_own_thread (subtask, inquire_in_thread);
  self->n_pending++;
}

static void
list_in_thread (GTask *task, gpointer pool, gpointer host, GCancellable *cancellable)
{
  GError *error = NULL;
  GPtrArray *drivers = kiln_pool_list_drivers (pool, host, cancellable, &error);

  if (drivers != NULL)
    g_task_return_pointer (task, drivers, (GDestroyNotify) g_ptr_array_unref);
  else
    g_task_return_error (task, error);
}

static void
on_listed (GObject *pool, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  Discovery *self = g_task_get_task_data (task);
  const char *host = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) drivers = g_task_propagate_pointer (G_TASK (result), &error);

  if (drivers == NULL)
    {
      if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        kiln_device_list_set_host_problem (self->list, host, error->message);
    }
  else if (drivers->len == 0 && host != NULL)
    kiln_device_list_set_host_problem (self->list, host,
                                       _ ("No OpenCL driver is installed there."));
  else
    {
      kiln_device_list_retain (self->list, host, drivers);
      g_ptr_array_extend_and_steal (self->unasked, g_steal_pointer (&drivers));
    }

  self->n_pending--;
  ask_wanted (task);
}

/* Lists the drivers of @host, and takes ownership of that string. */
static void
list_drivers (GTask *task, char *host)
{
  Discovery *self = g_task_get_task_data (task);
  g_autoptr (GTask) subtask =
      g_task_new (self->pool, g_task_get_cancellable (task), on_listed, g_object_ref (task));

  g_task_set_task_data (subtask, host, g_free);
  kiln_task_run_in_own_thread (subtask, list_in_thread);
  self->n_pending++;
}

/* Returns whether @whole_pattern may mean a device of @driver, or of any on @host if that is
 * NULL. */
static gboolean
may_match (const char *host, const KilnDriver *driver, const char *whole_pattern)
{
  g_autofree char *pattern = NULL;
  const char *colon;

  if (driver != NULL && driver->offline_kind != NULL)
    return kiln_offline_may_match (driver->name, whole_pattern);
  if (kiln_offline_get_target (whole_pattern) != NULL)
    return FALSE;

  /* Oclgrind is the default only where there is nothing else. */
  if (whole_pattern == NULL)
    return !kiln_host_is_remote (host) && (driver == NULL || !kiln_driver_is_oclgrind (driver));

  pattern = kiln_host_narrow_pattern (host, whole_pattern);
  if (pattern == NULL || driver == NULL)
    return pattern != NULL;

  colon = strrchr (pattern, ':');
  if (colon == NULL || !g_ascii_isdigit (colon[1]))
    return TRUE;
  return strchr (colon, '@') == NULL && strlen (driver->stem) == (gsize) (colon - pattern) &&
         g_ascii_strncasecmp (driver->stem, pattern, colon - pattern) == 0;
}

static gboolean
is_wanted (Discovery *self, const char *host, const KilnDriver *driver)
{
  for (guint i = 0; self->patterns != NULL && i < self->patterns->len; i++)
    if (may_match (host, driver, self->patterns->pdata[i]))
      return TRUE;
  return self->patterns == NULL;
}

static gboolean
all_patterns_match (Discovery *self)
{
  for (guint i = 0; self->patterns != NULL && i < self->patterns->len; i++)
    {
      const char *pattern = self->patterns->pdata[i];
      g_autoptr (GPtrArray) matches =
          pattern != NULL ? kiln_device_list_match (self->list, pattern, NULL) : NULL;

      if (pattern != NULL ? matches == NULL : kiln_device_list_get_default (self->list) == NULL)
        return FALSE;
    }
  return TRUE;
}

static void
ask_wanted (GTask *task)
{
  Discovery *self = g_task_get_task_data (task);

  for (guint i = self->unlisted->len; i-- > 0;)
    if (is_wanted (self, self->unlisted->pdata[i], NULL))
      list_drivers (task, g_ptr_array_steal_index (self->unlisted, i));

  for (guint i = self->unasked->len; i-- > 0;)
    {
      g_autoptr (KilnDriver) driver = kiln_driver_ref (self->unasked->pdata[i]);

      if (is_wanted (self, driver->host, driver))
        {
          g_ptr_array_remove_index (self->unasked, i);
          ask (task, driver);
        }
    }

  if (self->n_pending == 0)
    advance (task);
}

/* This is called whenever no answer is pending. */
static void
advance (GTask *task)
{
  Discovery *self = g_task_get_task_data (task);

  if (g_task_return_error_if_cancelled (task))
    return;

  if (all_patterns_match (self))
    g_task_return_boolean (task, TRUE);
  else
    {
      /* The other drivers are needed to say what there is instead, and to fall back on. That is no
       * reason to wait for another machine. */
      g_clear_pointer (&self->patterns, g_ptr_array_unref);
      for (guint i = self->unlisted->len; i-- > 0;)
        if (kiln_host_is_remote (self->unlisted->pdata[i]))
          g_ptr_array_remove_index (self->unlisted, i);
      ask_wanted (task);
    }
}

static void
add_offline_drivers (Discovery *self)
{
  g_autoptr (GPtrArray) drivers = kiln_offline_list_drivers ();

  for (guint i = 0; i < drivers->len; i++)
    if (is_wanted (self, NULL, drivers->pdata[i]))
      g_ptr_array_add (self->unasked, kiln_driver_ref (drivers->pdata[i]));
}

void
kiln_discovery_run (GTask *task,
                    KilnDeviceList *list,
                    KilnPool *pool,
                    GPtrArray *hosts,
                    GPtrArray *patterns)
{
  Discovery *self = g_new0 (Discovery, 1);

  self->list = g_object_ref (list);
  self->pool = g_object_ref (pool);
  self->patterns = patterns != NULL ? g_ptr_array_ref (patterns) : NULL;
  self->unlisted = g_ptr_array_new_with_free_func (g_free);
  self->unasked = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_driver_unref);
  for (guint i = 0; i < hosts->len; i++)
    g_ptr_array_add (self->unlisted, g_strdup (hosts->pdata[i]));
  if (patterns != NULL || hosts->len == 0)
    add_offline_drivers (self);
  g_task_set_task_data (task, self, free_discovery);
  ask_wanted (task);
}
