#pragma once

#include "engine/run/kiln-runner.h"

G_BEGIN_DECLS

/* A KilnTestbed is one of the workers in which a sweep runs its variants side by side. The worker
 * keeps their programs, so a later run needs no build. Its calls block, and are for one thread at a
 * time. */
typedef struct _KilnTestbed KilnTestbed;

/* Returns how many testbeds @device should have. That is @wanted, or one for each core if that is
 * 0, but no more than there is memory for if each has buffers of @n_bytes. */
guint kiln_testbed_count (KilnDevice *device, guint wanted, guint64 n_bytes);

/* Returns whether compiling would take the processor away from the device's kernels. */
gboolean kiln_device_shares_processor (KilnDevice *device);

/* The @number counts from 0. */
KilnTestbed *kiln_testbed_new (KilnEngine *engine, KilnDevice *device, guint number);

/* Ends the worker too. */
void kiln_testbed_free (KilnTestbed *self);

/* Starts the worker, unless it is there. */
gboolean kiln_testbed_start (KilnTestbed *self, GCancellable *cancellable, GError **error);

/* Gets a new worker and its compiler going, by building the program of @target. */
void
kiln_testbed_warm_up (KilnTestbed *self, const KilnRunTarget *target, GCancellable *cancellable);

/* Makes a run. After a crash that an earlier kernel may have caused, it tries once more in a new
 * worker. Any kernel is suspect if this one @is_new, and otherwise only one that went wrong. */
KilnRun *kiln_testbed_run (KilnTestbed *self,
                           const KilnRunTarget *target,
                           const KilnSetup *setup,
                           gboolean is_new,
                           GCancellable *cancellable);

/* Returns a number that changes whenever the worker may have lost its programs. */
guint kiln_testbed_get_generation (const KilnTestbed *self);

G_END_DECLS
