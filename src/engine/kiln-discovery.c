#include "config.h"

#include "kiln-discovery.h"

#include <glib/gi18n.h>
#include <string.h>

#include "kiln-device-list-private.h"
#include "kiln-task.h"

typedef struct
{
  KilnDeviceList *list;
  KilnPool *pool;
  GPtrArray *patterns;
  GPtrArray *unasked; /* KilnDriver */
  guint n_pending;
} Discovery;

/* One driver's answer. */
typedef struct
{
  KilnDriver *driver;
  KilnWorker *worker;
  GVariant *devices;
} Inquiry;

/* Drivers that hide their devices until they are told otherwise. */
static const struct
{
  const char *library;
  const char *advice;
} shy_drivers[] = {
  { "RusticlOpenCL",
    N_ ("Set RUSTICL_ENABLE to a Mesa driver, such as radeonsi, iris or llvmpipe.") },
  { "MesaOpenCL", N_ ("Set LP_CL=1 for its software device.") },
};

static void advance (GTask *task);

static void
free_discovery (gpointer data)
{
  Discovery *self = data;

  g_object_unref (self->list);
  g_object_unref (self->pool);
  g_clear_pointer (&self->patterns, g_ptr_array_unref);
  g_clear_pointer (&self->unasked, g_ptr_array_unref);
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
  for (gsize i = 0; i < G_N_ELEMENTS (shy_drivers); i++)
    if (strstr (driver->library, shy_drivers[i].library) != NULL)
      return g_strconcat (_ ("The driver has no device."), " ", _ (shy_drivers[i].advice), NULL);
  return g_strdup (_ ("The driver has no device."));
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
  g_autofree char *reason = NULL;
  gboolean is_new = FALSE;

  if (!g_task_propagate_boolean (G_TASK (result), &error))
    {
      if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        reason = g_strdup_printf (_ ("Loading failed. %s"), error->message);
    }
  else if (g_variant_n_children (inquiry->devices) == 0)
    reason = explain_empty (inquiry->driver);
  else
    {
      /* A handler of the list may start a build at once, which should find the worker. */
      is_new = !kiln_device_list_knows (self->list, inquiry->driver, inquiry->devices);
      if (is_new)
        {
          kiln_pool_keep_spare (self->pool, inquiry->driver, inquiry->worker);
          kiln_device_list_set_devices (self->list, inquiry->driver, inquiry->devices);
        }
    }

  if (reason != NULL)
    kiln_device_list_set_problem (self->list, inquiry->driver, reason);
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

static gboolean
may_match (const KilnDriver *driver, const char *pattern)
{
  const char *colon = pattern != NULL ? strrchr (pattern, ':') : NULL;

  /* Oclgrind is the default only where there is nothing else. */
  if (pattern == NULL)
    return !kiln_driver_is_oclgrind (driver);
  if (colon == NULL || !g_ascii_isdigit (colon[1]))
    return TRUE;
  return strlen (driver->name) == (gsize) (colon - pattern) &&
         g_ascii_strncasecmp (driver->name, pattern, colon - pattern) == 0;
}

static gboolean
is_wanted (Discovery *self, const KilnDriver *driver)
{
  for (guint i = 0; self->patterns != NULL && i < self->patterns->len; i++)
    if (may_match (driver, self->patterns->pdata[i]))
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
          kiln_device_list_match (self->list, pattern != NULL ? pattern : "all", NULL);

      if (matches == NULL)
        return FALSE;
    }
  return TRUE;
}

static void
ask_wanted (GTask *task)
{
  Discovery *self = g_task_get_task_data (task);

  for (guint i = self->unasked->len; i-- > 0;)
    if (is_wanted (self, self->unasked->pdata[i]))
      {
        g_autoptr (KilnDriver) driver = g_ptr_array_steal_index (self->unasked, i);

        ask (task, driver);
      }

  if (self->n_pending == 0)
    advance (task);
}

/* Called whenever no answer is pending. */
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
      /* The rest are needed to say what there is instead, and to fall back on. */
      g_clear_pointer (&self->patterns, g_ptr_array_unref);
      ask_wanted (task);
    }
}

static void
list_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  g_task_return_pointer (task, kiln_driver_list_installed (), (GDestroyNotify) g_ptr_array_unref);
}

static void
on_listed (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  Discovery *self = g_task_get_task_data (task);

  if (g_task_return_error_if_cancelled (task))
    return;

  self->unasked = g_task_propagate_pointer (G_TASK (result), NULL);
  kiln_device_list_retain (self->list, self->unasked);
  ask_wanted (task);
}

void
kiln_discovery_run (GTask *task, KilnDeviceList *list, KilnPool *pool, GPtrArray *patterns)
{
  g_autoptr (GTask) listing = g_task_new (NULL, NULL, on_listed, g_object_ref (task));
  Discovery *self = g_new0 (Discovery, 1);

  self->list = g_object_ref (list);
  self->pool = g_object_ref (pool);
  self->patterns = patterns != NULL ? g_ptr_array_ref (patterns) : NULL;
  g_task_set_task_data (task, self, free_discovery);
  kiln_task_run_in_own_thread (listing, list_in_thread);
}
