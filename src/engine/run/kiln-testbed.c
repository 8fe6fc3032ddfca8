#include "engine/run/kiln-testbed.h"

#include "core/kiln-memory.h"
#include "engine/kiln-engine-private.h"
#include "engine/run/kiln-run-job.h"
#include "engine/run/kiln-run-private.h"

#define MAX_UNASKED 16

/* A host's cores are not known, and its ssh server turns down many logins at once. */
#define MAX_UNASKED_ON_HOST 4

/* A worker takes about so much memory with its compiler. Buffers are held by the device, by the
 * worker, and twice by the engine. */
#define WORKER_SIZE ((guint64) 400 << 20)
#define N_COPIES 4

struct _KilnTestbed
{
  KilnPool *pool;
  KilnDevice *device;
  guint number;
  guint generation;
  KilnRun *previous;

  /* These tell of the kernels that the present worker has run. */
  gboolean is_used;
  gboolean is_suspect;
};

guint
kiln_testbed_count (KilnDevice *device, guint wanted, guint64 n_bytes)
{
  guint64 room = kiln_memory_measure_available () / (WORKER_SIZE + N_COPIES * n_bytes);

  if (wanted == 0)
    wanted = kiln_device_get_host (device) != NULL ? MAX_UNASKED_ON_HOST
                                                   : MIN (g_get_num_processors (), MAX_UNASKED);
  return (guint) CLAMP (room, 1, MIN (wanted, KILN_N_TESTBED_ROLES));
}

gboolean
kiln_device_shares_processor (KilnDevice *device)
{
  return kiln_device_runs_in_process (device);
}

KilnTestbed *
kiln_testbed_new (KilnEngine *engine, KilnDevice *device, guint number)
{
  KilnTestbed *self = g_new (KilnTestbed, 1);

  *self =
      (KilnTestbed){ g_object_ref (kiln_engine_get_pool (engine)), g_object_ref (device), number };
  return self;
}

static KilnLease *
lease (KilnTestbed *self, GCancellable *cancellable, GError **error)
{
  return kiln_pool_lease (self->pool, self->device, KILN_ROLE_FIRST_TESTBED + self->number,
                          cancellable, error);
}

void
kiln_testbed_free (KilnTestbed *self)
{
  g_autoptr (KilnLease) held = lease (self, NULL, NULL);

  kiln_lease_stop_worker (held);
  g_clear_pointer (&self->previous, kiln_run_unref);
  g_object_unref (self->pool);
  g_object_unref (self->device);
  g_free (self);
}

gboolean
kiln_testbed_start (KilnTestbed *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (KilnLease) held = lease (self, cancellable, error);

  return held != NULL && kiln_lease_get_worker (held, cancellable, error) != NULL;
}

void
kiln_testbed_warm_up (KilnTestbed *self, const KilnRunTarget *target, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) signatures = NULL;
  KilnRunTarget own = *target;

  own.testbed = self->number + 1;
  signatures = kiln_run_job_fetch_signatures (&own, self->pool, cancellable, NULL);
}

static KilnRun *
run_once (KilnTestbed *self,
          const KilnRunTarget *target,
          const KilnSetup *setup,
          GCancellable *cancellable)
{
  KilnRun *run = kiln_run_new (self->device);
  KilnRunTarget own = *target;

  own.testbed = self->number + 1;
  own.previous = self->previous;
  kiln_run_job_run (run, &own, setup, self->pool, kiln_run_ignore_progress, NULL, cancellable);
  if (run->status == KILN_RUN_OK)
    {
      g_clear_pointer (&self->previous, kiln_run_unref);
      self->previous = kiln_run_ref (run);
    }

  if (run->status == KILN_RUN_OK || run->status == KILN_RUN_SLOW || run->status == KILN_RUN_WRONG)
    {
      self->is_used = TRUE;
      self->is_suspect |= run->status == KILN_RUN_WRONG;
    }
  else if (run->status != KILN_RUN_NOT_BUILT && run->status != KILN_RUN_REFUSED)
    {
      self->is_used = self->is_suspect = FALSE;
      self->generation++;
    }
  return run;
}

KilnRun *
kiln_testbed_run (KilnTestbed *self,
                  const KilnRunTarget *target,
                  const KilnSetup *setup,
                  gboolean is_new,
                  GCancellable *cancellable)
{
  gboolean may_be_damaged = is_new ? self->is_used : self->is_suspect;
  g_autoptr (KilnRun) run = run_once (self, target, setup, cancellable);

  /* The verdict on a build comes from a worker that has run nothing. */
  if (run->status == KILN_RUN_CRASHED && may_be_damaged &&
      (run->build == NULL || run->build->status == KILN_BUILD_OK))
    return run_once (self, target, setup, cancellable);
  return g_steal_pointer (&run);
}

guint
kiln_testbed_get_generation (const KilnTestbed *self)
{
  return self->generation;
}
