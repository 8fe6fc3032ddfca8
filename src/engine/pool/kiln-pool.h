#pragma once

#include "engine/devices/kiln-device-private.h"
#include "engine/processes/kiln-worker.h"

G_BEGIN_DECLS

#define KILN_N_TRIAL_ROLES 3
#define KILN_N_TESTBED_ROLES 64

/* Each role has a worker of its own on a device, so that one kind of work cannot spoil or hold up
 * another. */
typedef enum
{
  KILN_ROLE_BUILD,
  KILN_ROLE_ASIDE,
  KILN_ROLE_REDUCE,
  KILN_ROLE_REPEAT,
  KILN_ROLE_ASSEMBLY,
  KILN_ROLE_RIVAL_ASSEMBLY,
  KILN_ROLE_RUN,
  KILN_ROLE_CHECK,
  KILN_ROLE_TRACE,

  /* A reduction runs its trials in the workers of this role and the next few. */
  KILN_ROLE_FIRST_TRIAL,

  /* A sweep runs its variants in the workers from this role on. */
  KILN_ROLE_FIRST_TESTBED = KILN_ROLE_FIRST_TRIAL + KILN_N_TRIAL_ROLES,

  /* The later lanes follow this one. */
  KILN_ROLE_FIRST_LANE = KILN_ROLE_FIRST_TESTBED + KILN_N_TESTBED_ROLES,
} KilnRole;

/* A KilnPool starts workers and keeps them warm. Any thread may use it, and its calls block unless
 * noted. */
#define KILN_TYPE_POOL (kiln_pool_get_type ())
G_DECLARE_FINAL_TYPE (KilnPool, kiln_pool, KILN, POOL, GObject)

/* A KilnLease gives the sole use of a device's worker for a role. */
typedef struct _KilnLease KilnLease;

KilnPool *kiln_pool_new (void);
void kiln_pool_set_load_timeout (KilnPool *self, double timeout);

/* Makes the workers of kiln_pool_load() fit for runs, and not for verdicts. Call it before any. */
void kiln_pool_expect_runs (KilnPool *self);

/* Returns the KilnDrivers that are installed on @host, or here if that is NULL. */
GPtrArray *kiln_pool_list_drivers (KilnPool *self,
                                   const char *host,
                                   GCancellable *cancellable,
                                   GError **error);

/* Starts a worker and has it load @driver. It sets @devices to the driver's devices, as an
 * "aa{sv}". */
KilnWorker *kiln_pool_load (KilnPool *self,
                            KilnDriver *driver,
                            GVariant **devices,
                            GCancellable *cancellable,
                            GError **error);

/* Keeps a worker from kiln_pool_load() for the first lease on a device of @driver. It does not
 * block. */
void kiln_pool_keep_spare (KilnPool *self, KilnDriver *driver, KilnWorker *worker);

/* Waits until the lease is free, and returns it. It fails only if it is cancelled. */
KilnLease *kiln_pool_lease (KilnPool *self,
                            KilnDevice *device,
                            KilnRole role,
                            GCancellable *cancellable,
                            GError **error);

/* Returns a worker that is ready for a call. That is the warm one, or a new one if the warm one has
 * died. */
KilnWorker *kiln_lease_get_worker (KilnLease *self, GCancellable *cancellable, GError **error);

/* Ends the warm worker, if there is one. */
void kiln_lease_stop_worker (KilnLease *self);

/* A worker that runs kernels as its own code is confined. If its system could not do that, this
 * returns the reason, and else NULL. */
const char *kiln_lease_get_exposure (KilnLease *self);

/* Gives the lease back without blocking. A worker that is busy with a cancelled call is passed on
 * once it has settled, but a lane's is stopped at once. */
void kiln_lease_return (KilnLease *self);

/* Stops the workers on @host. It does not block. */
void kiln_pool_leave_host (KilnPool *self, const char *host);

/* Stops every worker and starts no more. It does not block, and kiln_pool_wait() waits until they
 * are gone. */
void kiln_pool_close (KilnPool *self);
void kiln_pool_wait (KilnPool *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnLease, kiln_lease_return)

G_END_DECLS
