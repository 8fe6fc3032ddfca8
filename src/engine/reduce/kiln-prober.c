#include "engine/reduce/kiln-prober.h"

#include <string.h>

#include "core/cook/kiln-dump.h"
#include "core/kiln-memory.h"
#include "engine/build/kiln-build-private.h"
#include "engine/processes/kiln-kernel-listing.h"

struct _KilnProber
{
  KilnPool *pool;
  KilnDevice *device;
  GCancellable *cancellable;
  KilnLease *lease;
  KilnWorker *worker;

  /* Once a worker has died, the next is always being started ahead, so a crash costs no wait. */
  GThread *standby;
  GCancellable *standby_cancellable;
  int standby_is_wanted; /* Access is atomic. */
  gulong cancel_handler;
};

static void
cancel_standby (GCancellable *cancellable, gpointer standby_cancellable)
{
  g_cancellable_cancel (standby_cancellable);
}

KilnProber *
kiln_prober_new (KilnPool *pool, KilnDevice *device, GCancellable *cancellable)
{
  KilnProber *self = g_new0 (KilnProber, 1);

  self->pool = g_object_ref (pool);
  self->device = g_object_ref (device);
  self->cancellable = g_object_ref (cancellable);
  self->standby_cancellable = g_cancellable_new ();
  self->cancel_handler = g_cancellable_connect (cancellable, G_CALLBACK (cancel_standby),
                                                self->standby_cancellable, NULL);
  return self;
}

static KilnWorker *
take_standby (KilnProber *self)
{
  g_atomic_int_set (&self->standby_is_wanted, TRUE);
  return self->standby != NULL ? g_thread_join (g_steal_pointer (&self->standby)) : NULL;
}

void
kiln_prober_free (KilnProber *self)
{
  KilnWorker *standby;

  g_cancellable_disconnect (self->cancellable, self->cancel_handler);
  g_cancellable_cancel (self->standby_cancellable);
  standby = take_standby (self);

  g_clear_pointer (&standby, kiln_worker_dismiss);
  g_clear_pointer (&self->worker, kiln_worker_dismiss);
  g_clear_pointer (&self->lease, kiln_lease_return);
  g_object_unref (self->standby_cancellable);
  g_object_unref (self->cancellable);
  g_object_unref (self->device);
  g_object_unref (self->pool);
  g_free (self);
}

void
kiln_prober_refresh (KilnProber *self)
{
  g_clear_pointer (&self->worker, kiln_worker_dismiss);
}

/* A driver's first build is its slowest, so if there is time, that is done ahead too. */
static gpointer
prepare_standby (gpointer data)
{
  static const char warm_up[] = "kernel void warm_up (void) {}\n";
  KilnProber *self = data;
  g_autoptr (GBytes) text = g_bytes_new_static (warm_up, strlen (warm_up));
  g_autoptr (GVariant) request = kiln_build_request_new (self->device, text, "");
  g_autoptr (GVariant) devices = NULL;
  g_autoptr (GVariant) verdict = NULL;
  KilnWorker *worker = kiln_pool_load (self->pool, kiln_device_get_driver (self->device), &devices,
                                       self->standby_cancellable, NULL);

  if (worker != NULL && !g_atomic_int_get (&self->standby_is_wanted))
    verdict = kiln_worker_call (worker, KILN_MESSAGE_BUILD, request, KILN_DEFAULT_LOAD_TIMEOUT,
                                self->standby_cancellable, NULL);
  return worker;
}

static gboolean
keep_if_ready (KilnProber *self)
{
  if (self->worker != NULL && !kiln_worker_is_ready (self->worker))
    g_clear_pointer (&self->worker, kiln_worker_dismiss);
  return self->worker != NULL;
}

static gboolean
ensure_worker (KilnProber *self, GError **error)
{
  gboolean has_lost_one = self->worker != NULL;

  if (keep_if_ready (self))
    return TRUE;

  self->worker = take_standby (self);
  if (has_lost_one)
    {
      g_atomic_int_set (&self->standby_is_wanted, FALSE);
      self->standby = g_thread_new ("kiln-standby", prepare_standby, self);
    }
  if (keep_if_ready (self))
    return TRUE;

  if (self->lease == NULL)
    self->lease =
        kiln_pool_lease (self->pool, self->device, KILN_ROLE_REDUCE, self->cancellable, error);
  if (self->lease != NULL)
    g_set_object (&self->worker, kiln_lease_get_worker (self->lease, self->cancellable, error));
  return self->worker != NULL;
}

static void
ask_driver (KilnProber *self,
            KilnBuild *build,
            GVariant *request,
            double timeout,
            GError **kernel_error)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) kernels = NULL;
  g_autoptr (GVariant) verdict = kiln_worker_call (self->worker, KILN_MESSAGE_BUILD, request,
                                                   timeout, self->cancellable, &error);

  if (verdict == NULL)
    kiln_build_fail (build, kiln_build_status_from_worker_error (error), error);
  else
    kiln_build_read_verdict (build, verdict);
  if (build->status == KILN_BUILD_OK && kernel_error != NULL)
    kernels = kiln_worker_list_kernels (self->worker, timeout, self->cancellable, kernel_error);
  kiln_take_string (&build->output, kiln_worker_dup_output (self->worker));
}

KilnBuild *
kiln_prober_build (KilnProber *self,
                   const char *text,
                   const KilnOptions *options,
                   double timeout,
                   GError **kernel_error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (KilnCooked) cooked = kiln_dump_read (bytes, "reduced.cl");
  KilnBuild *build = kiln_build_new (cooked, self->device);
  g_autoptr (GVariant) request = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *spelt =
      kiln_options_spell (options, kiln_device_get_platform (self->device), &error);

  if (spelt == NULL)
    kiln_build_fail (build, KILN_BUILD_FAILED, error);
  else if (!ensure_worker (self, &error))
    kiln_build_fail (build, KILN_BUILD_UNAVAILABLE, error);
  else
    {
      request = kiln_build_request_new (self->device, bytes, spelt);
      ask_driver (self, build, request, timeout, kernel_error);
    }
  return build;
}
