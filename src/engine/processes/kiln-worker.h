#pragma once

#include <gio/gio.h>

#include "engine/processes/kiln-worker-error.h"
#include "protocol/kiln-message.h"

G_BEGIN_DECLS

/* A KilnWorker is the engine's end of a helper process. Its calls block, and are for one thread at
 * a time; only kiln_worker_stop(), kiln_worker_has_ended() and kiln_worker_wait() are for any. */
#define KILN_TYPE_WORKER (kiln_worker_get_type ())
G_DECLARE_FINAL_TYPE (KilnWorker, kiln_worker, KILN, WORKER, GObject)

KilnWorker *kiln_worker_new (const char *const *argv, GError **error);

/* Creates the worker for the driver @stem on @host. Without a driver, it takes no greeting and
 * answers LOAD with the host's drivers. Call kiln_worker_connect() first. A connection that fails
 * or is lost gives KILN_WORKER_ERROR_UNAVAILABLE, never a crash. */
KilnWorker *
kiln_worker_new_on_host (const char *host, const char *stem, double timeout, GError **error);
gboolean
kiln_worker_connect (KilnWorker *self, double timeout, GCancellable *cancellable, GError **error);
const char *kiln_worker_get_host (KilnWorker *self);

/* Agrees on the protocol's version. It must be the first request. */
gboolean
kiln_worker_greet (KilnWorker *self, double timeout, GCancellable *cancellable, GError **error);

/* Sends a request and returns the body of its answer. A floating @body is consumed. A crash or a
 * time-out ends the worker. Cancelling leaves it busy: see kiln_worker_settle(). */
GVariant *kiln_worker_call (KilnWorker *self,
                            KilnMessageKind kind,
                            GVariant *body,
                            double timeout,
                            GCancellable *cancellable,
                            GError **error);

/* These describe the last call. They return what the process printed, as UTF-8, the backtrace of a
 * crash or else an empty text, and the OpenCL error if the call was refused. */
char *kiln_worker_dup_output (KilnWorker *self);
char *kiln_worker_dup_backtrace (KilnWorker *self);
int kiln_worker_get_refusal (KilnWorker *self);

/* Returns whether the last call was a successful BUILD with this very body, kernels and binary
 * aside. */
gboolean kiln_worker_holds_program (KilnWorker *self, GVariant *build_request);

gboolean kiln_worker_is_busy (KilnWorker *self);
gboolean kiln_worker_is_ready (KilnWorker *self);

/* Lets a cancelled call finish if it takes at most @patience seconds in all, or ends the worker. */
void kiln_worker_settle (KilnWorker *self, double patience);

/* Hangs up, at which the process kills its driver and ends. It does not wait for that. */
void kiln_worker_stop (KilnWorker *self);
gboolean kiln_worker_has_ended (KilnWorker *self);

/* Stops the worker and drops a reference to it. It can serve as a GDestroyNotify. */
void kiln_worker_dismiss (gpointer self);

/* Stops the worker and waits for its process. */
void kiln_worker_wait (KilnWorker *self);

G_END_DECLS
