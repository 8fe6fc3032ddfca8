#include "config.h"

#include "engine/pool/kiln-pool.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/kiln-memory.h"
#include "engine/processes/kiln-install-private.h"
#include "engine/processes/kiln-task.h"
#include "engine/remote/kiln-host.h"

/* An outdated call may take this many seconds in all, which is about what it costs to warm a new
 * worker. */
#define PATIENCE 1.5

/* This much of what a driver printed goes into the reason why it did not load. */
#define MAX_QUOTED_CHARACTERS 400

/* There is one lease for each device and role. It belongs to whoever has set @pool. */
struct _KilnLease
{
  KilnPool *pool;
  KilnDevice *device;
  KilnWorker *worker;
  gboolean confines;
  gboolean is_for_runs;
  gboolean is_lane;
  gboolean takes_spare;
  char *exposure;
};

struct _KilnPool
{
  GObject parent_instance;

  GMutex mutex;
  GCond changed;
  GHashTable *leases; /* @leases are kept by role and device ID. */
  GHashTable *spares; /* @spares maps a driver's name to a KilnWorker. */
  GPtrArray *workers; /* @workers has each worker whose process may still run. */
  double load_timeout;
  double connect_timeout;
  int spares_are_for_runs; /* Access is atomic. */
  gboolean closed;
};

G_DEFINE_FINAL_TYPE (KilnPool, kiln_pool, G_TYPE_OBJECT)

static void
free_lease (gpointer data)
{
  KilnLease *lease = data;

  g_clear_object (&lease->device);
  g_clear_pointer (&lease->worker, kiln_worker_dismiss);
  g_free (lease->exposure);
  g_free (lease);
}

static void
kiln_pool_finalize (GObject *object)
{
  KilnPool *self = KILN_POOL (object);

  g_hash_table_unref (self->leases);
  g_hash_table_unref (self->spares);
  g_ptr_array_unref (self->workers);
  g_cond_clear (&self->changed);
  g_mutex_clear (&self->mutex);

  G_OBJECT_CLASS (kiln_pool_parent_class)->finalize (object);
}

static void
kiln_pool_class_init (KilnPoolClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_pool_finalize;
}

static void
kiln_pool_init (KilnPool *self)
{
  g_mutex_init (&self->mutex);
  g_cond_init (&self->changed);
  self->leases = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_lease);
  self->spares = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, kiln_worker_dismiss);
  self->workers = g_ptr_array_new_with_free_func (g_object_unref);
  self->load_timeout = KILN_DEFAULT_LOAD_TIMEOUT;
  self->connect_timeout = KILN_DEFAULT_CONNECT_TIMEOUT;
}

KilnPool *
kiln_pool_new (void)
{
  return g_object_new (KILN_TYPE_POOL, NULL);
}

void
kiln_pool_set_load_timeout (KilnPool *self, double timeout)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  self->load_timeout = timeout;
  self->connect_timeout = timeout;
}

void
kiln_pool_expect_runs (KilnPool *self)
{
  g_atomic_int_set (&self->spares_are_for_runs, TRUE);
}

static double
get_timeout (KilnPool *self, const double *field)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  return *field;
}

static void
enlist (KilnPool *self, KilnWorker *worker)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  for (guint i = self->workers->len; i-- > 0;)
    if (kiln_worker_has_ended (self->workers->pdata[i]))
      g_ptr_array_remove_index_fast (self->workers, i);

  g_ptr_array_add (self->workers, g_object_ref (worker));
  if (self->closed)
    kiln_worker_stop (worker);
}

static KilnWorker *
start_here (KilnPool *self, KilnDriver *driver, GError **error)
{
  gboolean is_offline = driver->offline_kind != NULL;
  g_autofree char *program =
      kiln_install_find_helper (is_offline ? "clkiln-offline" : "clkiln-worker");
  g_autofree char *prefix = is_offline ? kiln_install_dup_prefix () : NULL;
  KilnWorker *worker = kiln_worker_new (
      (const char *[]){ program, is_offline ? driver->offline_kind : driver->library, prefix,
                        NULL },
      error);

  if (worker != NULL)
    enlist (self, worker);
  return worker;
}

static KilnWorker *
start_on_host (KilnPool *self,
               const char *host,
               const char *stem,
               GCancellable *cancellable,
               GError **error)
{
  double timeout = get_timeout (self, &self->connect_timeout);
  KilnWorker *worker = kiln_worker_new_on_host (host, stem, timeout, error);

  if (worker == NULL)
    return NULL;

  enlist (self, worker);
  if (!kiln_worker_connect (worker, timeout, cancellable, error))
    g_clear_pointer (&worker, kiln_worker_dismiss);
  return worker;
}

GPtrArray *
kiln_pool_list_drivers (KilnPool *self, const char *host, GCancellable *cancellable, GError **error)
{
  g_autoptr (GVariant) packed = NULL;
  KilnWorker *lister;

  if (host == NULL)
    return kiln_driver_list_installed ();

  lister = start_on_host (self, host, NULL, cancellable, error);
  if (lister == NULL)
    return NULL;

  packed = kiln_worker_call (lister, KILN_MESSAGE_LOAD, NULL,
                             get_timeout (self, &self->load_timeout), cancellable, error);
  kiln_worker_dismiss (lister);
  return packed != NULL ? kiln_driver_list_unpack (packed, host) : NULL;
}

static void
quote_output (KilnWorker *worker, GError *error)
{
  g_autofree char *output = g_strstrip (kiln_worker_dup_output (worker));
  g_autofree char *reason = NULL;
  glong excess = g_utf8_strlen (output, -1) - MAX_QUOTED_CHARACTERS;

  if (*output == '\0')
    return;

  reason = g_steal_pointer (&error->message);
  /* Translators: a sentence on why a driver did not load, and the driver's own words */
  error->message = g_strdup_printf (_ ("%s It printed: %s"), reason,
                                    g_utf8_offset_to_pointer (output, MAX (excess, 0)));
}

static gboolean
confine (KilnWorker *worker,
         KilnLease *lease,
         double timeout,
         GCancellable *cancellable,
         GError **error)
{
  g_autoptr (GVariant) paths = g_variant_lookup_value (
      kiln_device_get_properties (lease->device), "library-paths", G_VARIANT_TYPE_BYTESTRING_ARRAY);
  g_autoptr (GVariant) exposure = kiln_worker_call (
      worker, KILN_MESSAGE_CONFINE,
      g_variant_new ("(us@aay)", kiln_device_get_index (lease->device),
                     kiln_device_get_text (lease->device, "name"),
                     paths != NULL ? paths : g_variant_new_bytestring_array (NULL, 0)),
      timeout, cancellable, error);

  if (exposure != NULL)
    kiln_take_string (&lease->exposure, g_variant_dup_string (exposure, NULL));
  return exposure != NULL;
}

static gboolean
dedicate (KilnWorker *worker, double timeout, GCancellable *cancellable, GError **error)
{
  g_autoptr (GVariant) done =
      kiln_worker_call (worker, KILN_MESSAGE_DEDICATE, NULL, timeout, cancellable, error);

  return done != NULL;
}

/* The worker is confined if it is for a @lease that asks for that. */
static KilnWorker *
load (KilnPool *self,
      KilnDriver *driver,
      KilnLease *lease,
      GVariant **devices,
      GCancellable *cancellable,
      GError **error)
{
  g_autoptr (KilnWorker) worker =
      driver->host != NULL ? start_on_host (self, driver->host, driver->stem, cancellable, error)
                           : start_here (self, driver, error);
  g_autoptr (GError) cause = NULL;
  double timeout = get_timeout (self, &self->load_timeout);
  gboolean is_for_runs =
      lease != NULL ? lease->is_for_runs : g_atomic_int_get (&self->spares_are_for_runs);

  if (worker == NULL)
    return NULL;

  if (kiln_worker_greet (worker, timeout, cancellable, &cause) &&
      (!is_for_runs || dedicate (worker, timeout, cancellable, &cause)) &&
      (lease == NULL || !lease->confines ||
       confine (worker, lease, timeout, cancellable, &cause)) &&
      (*devices = kiln_worker_call (worker, KILN_MESSAGE_LOAD, NULL, timeout, cancellable, &cause)))
    return g_steal_pointer (&worker);

  kiln_worker_stop (worker);
  quote_output (worker, cause);
  g_propagate_error (error, g_steal_pointer (&cause));
  return NULL;
}

KilnWorker *
kiln_pool_load (KilnPool *self,
                KilnDriver *driver,
                GVariant **devices,
                GCancellable *cancellable,
                GError **error)
{
  return load (self, driver, NULL, devices, cancellable, error);
}

void
kiln_pool_keep_spare (KilnPool *self, KilnDriver *driver, KilnWorker *worker)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  g_hash_table_insert (self->spares, g_strdup (driver->name), g_object_ref (worker));
}

static void
wake_waiters (GCancellable *cancellable, gpointer data)
{
  KilnPool *self = data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  g_cond_broadcast (&self->changed);
}

static KilnLease *
wait_for_turn (KilnPool *self, const char *key, GCancellable *cancellable, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  KilnLease *lease = g_hash_table_lookup (self->leases, key);

  if (lease == NULL)
    g_hash_table_insert (self->leases, g_strdup (key), lease = g_new0 (KilnLease, 1));

  while (!g_cancellable_set_error_if_cancelled (cancellable, error))
    {
      if (lease->pool == NULL)
        {
          lease->pool = g_object_ref (self);
          return lease;
        }
      g_cond_wait (&self->changed, &self->mutex);
    }
  return NULL;
}

KilnLease *
kiln_pool_lease (KilnPool *self,
                 KilnDevice *device,
                 KilnRole role,
                 GCancellable *cancellable,
                 GError **error)
{
  g_autofree char *key = g_strdup_printf ("%u %s", role, kiln_device_get_id (device));
  gulong handler = 0;
  KilnLease *lease;

  if (cancellable != NULL)
    handler = g_cancellable_connect (cancellable, G_CALLBACK (wake_waiters), self, NULL);
  lease = wait_for_turn (self, key, cancellable, error);
  g_cancellable_disconnect (cancellable, handler);

  if (lease == NULL)
    return NULL;

  /* Another object under the same ID means that the driver has changed. */
  if (g_set_object (&lease->device, device))
    g_clear_pointer (&lease->worker, kiln_worker_dismiss);
  lease->is_for_runs = role >= KILN_ROLE_RUN && role < KILN_ROLE_FIRST_LANE;
  lease->is_lane = role >= KILN_ROLE_FIRST_LANE;
  lease->confines = lease->is_for_runs && kiln_device_runs_in_process (device);

  /* A spare has loaded its driver, whose threads could no longer be confined, and whose cache is on
   * or off for good. Only Oclgrind has neither by then. */
  lease->takes_spare =
      lease->is_for_runs == g_atomic_int_get (&self->spares_are_for_runs) &&
      (!lease->confines || kiln_driver_is_oclgrind (kiln_device_get_driver (device)));
  return lease;
}

static KilnWorker *
take_spare (KilnPool *self, KilnDriver *driver)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  g_autofree gpointer key = NULL;
  gpointer worker = NULL;

  g_hash_table_steal_extended (self->spares, driver->name, &key, &worker);
  return worker;
}

static void
adopt_spare (KilnLease *self, GCancellable *cancellable)
{
  double timeout = get_timeout (self->pool, &self->pool->load_timeout);

  self->worker = take_spare (self->pool, kiln_device_get_driver (self->device));
  if (self->worker != NULL && self->confines &&
      !(kiln_worker_is_ready (self->worker) &&
        confine (self->worker, self, timeout, cancellable, NULL)))
    g_clear_pointer (&self->worker, kiln_worker_dismiss);
}

static gboolean
lists_device (GVariant *devices, KilnDevice *device)
{
  g_autoptr (GVariant) properties = NULL;
  const char *name = "", *libraries = "";

  if (kiln_device_get_index (device) >= g_variant_n_children (devices))
    return FALSE;

  properties = g_variant_get_child_value (devices, kiln_device_get_index (device));
  g_variant_lookup (properties, "name", "&s", &name);
  g_variant_lookup (properties, "libraries", "&s", &libraries);

  /* An offline helper takes the newest compiler, which may be another by now. */
  return g_str_equal (name, kiln_device_get_text (device, "name")) &&
         (kiln_device_can (device, KILN_CAN_RUN) ||
          g_str_equal (libraries, kiln_device_get_text (device, "libraries")));
}

KilnWorker *
kiln_lease_get_worker (KilnLease *self, GCancellable *cancellable, GError **error)
{
  KilnDriver *driver = kiln_device_get_driver (self->device);
  g_autoptr (GVariant) devices = NULL;

  if (self->worker == NULL && self->takes_spare)
    adopt_spare (self, cancellable);
  if (self->worker != NULL && kiln_worker_is_ready (self->worker))
    return self->worker;

  g_clear_pointer (&self->worker, kiln_worker_dismiss);
  self->worker = load (self->pool, driver, self, &devices, cancellable, error);
  if (self->worker != NULL && !lists_device (devices, self->device))
    {
      g_clear_pointer (&self->worker, kiln_worker_dismiss);
      g_set_error_literal (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_UNAVAILABLE,
                           _ ("The driver no longer lists this device."));
    }
  return self->worker;
}

void
kiln_lease_stop_worker (KilnLease *self)
{
  g_clear_pointer (&self->worker, kiln_worker_dismiss);
}

const char *
kiln_lease_get_exposure (KilnLease *self)
{
  return self->exposure != NULL && *self->exposure != '\0' ? self->exposure : NULL;
}

static gpointer
pass_on (gpointer data)
{
  KilnLease *self = data;
  g_autoptr (KilnPool) pool = self->pool;

  if (self->worker != NULL)
    kiln_worker_settle (self->worker, PATIENCE);

  g_mutex_lock (&pool->mutex);
  self->pool = NULL;
  g_cond_broadcast (&pool->changed);
  g_mutex_unlock (&pool->mutex);
  return NULL;
}

void
kiln_lease_return (KilnLease *self)
{
  /* A lane is cancelled to make room for other work, which matters more than its warm worker. */
  if (self->is_lane && self->worker != NULL && kiln_worker_is_busy (self->worker))
    g_clear_pointer (&self->worker, kiln_worker_dismiss);

  if (self->worker != NULL && kiln_worker_is_busy (self->worker))
    g_thread_unref (g_thread_new ("kiln-settle", pass_on, self));
  else
    pass_on (self);
}

void
kiln_pool_leave_host (KilnPool *self, const char *host)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  for (guint i = 0; i < self->workers->len; i++)
    if (g_strcmp0 (kiln_worker_get_host (self->workers->pdata[i]), host) == 0)
      kiln_worker_stop (self->workers->pdata[i]);
}

void
kiln_pool_close (KilnPool *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  self->closed = TRUE;
  for (guint i = 0; i < self->workers->len; i++)
    kiln_worker_stop (self->workers->pdata[i]);
}

void
kiln_pool_wait (KilnPool *self)
{
  g_autoptr (GPtrArray) workers = NULL;

  g_mutex_lock (&self->mutex);
  workers = g_steal_pointer (&self->workers);
  self->workers = g_ptr_array_new_with_free_func (g_object_unref);
  g_mutex_unlock (&self->mutex);

  for (guint i = 0; i < workers->len; i++)
    kiln_worker_wait (workers->pdata[i]);
}
