#pragma once

#include <gio/gio.h>

#include "core/options/kiln-options.h"
#include "engine/build/kiln-build.h"
#include "engine/build/kiln-kernel.h"
#include "engine/devices/kiln-device-list.h"
#include "engine/remote/kiln-host.h"

G_BEGIN_DECLS

#define KILN_DEFAULT_TIMEOUT 120.0

/* A KilnEngine finds devices and builds on them, in worker processes that end with it. Use it from
 * one thread; none of its calls blocks. */
#define KILN_TYPE_ENGINE (kiln_engine_get_type ())
G_DECLARE_FINAL_TYPE (KilnEngine, kiln_engine, KILN, ENGINE, GObject)

KilnEngine *kiln_engine_new (void);

/* Sets the seconds that a host gets to answer, and a driver to list its devices. */
void kiln_engine_set_load_timeout (KilnEngine *self, double timeout);

/* Says that the engine is there to run kernels, so that a run can go on with the worker that has
 * found its device. Call it before discovery. */
void kiln_engine_expect_runs (KilnEngine *self);

/* Makes discovery reach the SSH host @name too. Only the user may give that name, never a file, and
 * it must have passed kiln_host_check_name(). */
void kiln_engine_add_host (KilnEngine *self, const char *name);

/* Forgets the host's devices and ends its workers. Cancel its discovery first. */
void kiln_engine_remove_host (KilnEngine *self, const char *name);
const char *const *kiln_engine_get_hosts (KilnEngine *self);

/* Returns the list of devices, which is empty until kiln_engine_discover_async() fills it. */
KilnDeviceList *kiln_engine_get_devices (KilnEngine *self);

/* Asks as many drivers for their devices as it takes to settle @patterns, and ends when the last
 * has answered or failed. A NULL among the @n_patterns stands for the default device. It may be
 * called again to look for new drivers. It fails only if it is cancelled. */
void kiln_engine_discover_async (KilnEngine *self,
                                 const char *const *patterns,
                                 guint n_patterns,
                                 GCancellable *cancellable,
                                 GAsyncReadyCallback callback,
                                 gpointer user_data);
gboolean kiln_engine_discover_finish (KilnEngine *self, GAsyncResult *result, GError **error);

/* Asks every driver of a single machine for its devices. @host is a host that was added, or NULL
 * for this machine. */
void kiln_engine_discover_machine_async (KilnEngine *self,
                                         const char *host,
                                         GCancellable *cancellable,
                                         GAsyncReadyCallback callback,
                                         gpointer user_data);

/* Asks every offline compiler for its targets. See kiln_device_list_get_offline(). */
void kiln_engine_discover_offline_async (KilnEngine *self,
                                         GCancellable *cancellable,
                                         GAsyncReadyCallback callback,
                                         gpointer user_data);

/* Builds @cooked; faults of the cook or the options make a failed build. Cancelling ends the call
 * at once. The driver may then finish a short build, so that its worker stays warm for the next:
 * to replace an outdated build, cancel it and start another. */
void kiln_engine_build_async (KilnEngine *self,
                              KilnDevice *device,
                              KilnCooked *cooked,
                              const KilnOptions *options,
                              KilnBuildFlags flags,
                              double timeout,
                              GCancellable *cancellable,
                              GAsyncReadyCallback callback,
                              gpointer user_data);

/* This never returns NULL, since every way that a build can end is a result. */
KilnBuild *kiln_engine_build_finish (KilnEngine *self, GAsyncResult *result);

/* Fetches the KilnKernels of a successful build, from the cache or created now. Some drivers crash
 * at this, which is an error here and says nothing against the build. */
void kiln_engine_fetch_kernels_async (KilnEngine *self,
                                      KilnBuild *build,
                                      GCancellable *cancellable,
                                      GAsyncReadyCallback callback,
                                      gpointer user_data);

/* Fetches the kernels with all that the driver can tell, which takes a separate build with more
 * options. */
void kiln_engine_fetch_kernel_details_async (KilnEngine *self,
                                             KilnBuild *build,
                                             GCancellable *cancellable,
                                             GAsyncReadyCallback callback,
                                             gpointer user_data);

/* Finishes either of the two calls above. */
GPtrArray *
kiln_engine_fetch_kernels_finish (KilnEngine *self, GAsyncResult *result, GError **error);

/* Fetches the driver's binary for a successful build, from the cache or made now. */
void kiln_engine_fetch_binary_async (KilnEngine *self,
                                     KilnBuild *build,
                                     GCancellable *cancellable,
                                     GAsyncReadyCallback callback,
                                     gpointer user_data);
GBytes *kiln_engine_fetch_binary_finish (KilnEngine *self, GAsyncResult *result, GError **error);

/* Returns a sentence that names the damaged cache entry that either fetch came upon, or NULL. */
const char *kiln_engine_get_fetch_damage (KilnEngine *self, GAsyncResult *result);

void kiln_engine_clear_cache_async (KilnEngine *self,
                                    GCancellable *cancellable,
                                    GAsyncReadyCallback callback,
                                    gpointer user_data);
gboolean kiln_engine_clear_cache_finish (KilnEngine *self, GAsyncResult *result, GError **error);

/* Ends the workers and waits until they are gone; later builds are unavailable. Without this call
 * they end a moment after the engine or the program does. */
void kiln_engine_stop_async (KilnEngine *self, GAsyncReadyCallback callback, gpointer user_data);
void kiln_engine_stop_finish (KilnEngine *self, GAsyncResult *result);

G_END_DECLS
