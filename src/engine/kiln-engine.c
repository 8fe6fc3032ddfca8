#include "config.h"

#include "engine/kiln-engine-private.h"

#include <glib/gi18n.h>

#include "core/kiln-sandbox.h"
#include "engine/build/kiln-build-private.h"
#include "engine/build/kiln-job.h"
#include "engine/devices/kiln-device-list-private.h"
#include "engine/pool/kiln-discovery.h"
#include "engine/processes/kiln-task.h"

struct _KilnEngine
{
  GObject parent_instance;

  KilnDeviceList *devices;
  KilnPool *pool;
  KilnCache *cache;
  GPtrArray *hosts;
  gboolean is_sandboxed;
};

typedef struct
{
  KilnBuild *build;
  KilnOptions *options;
} BuildData;

typedef struct
{
  KilnBuild *build;
  KilnEntryKind kind;

  char *damage;
} FetchData;

G_DEFINE_FINAL_TYPE (KilnEngine, kiln_engine, G_TYPE_OBJECT)

static void
kiln_engine_finalize (GObject *object)
{
  KilnEngine *self = KILN_ENGINE (object);

  kiln_pool_close (self->pool);
  g_object_unref (self->pool);
  g_object_unref (self->cache);
  g_object_unref (self->devices);
  g_ptr_array_unref (self->hosts);

  G_OBJECT_CLASS (kiln_engine_parent_class)->finalize (object);
}

static void
kiln_engine_class_init (KilnEngineClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_engine_finalize;
}

static void
kiln_engine_init (KilnEngine *self)
{
  self->devices = kiln_device_list_new ();
  self->pool = kiln_pool_new ();
  self->cache = kiln_cache_new_for_user ();
  self->hosts = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->is_sandboxed = kiln_sandbox_detect () != KILN_SANDBOX_NONE;
}

KilnEngine *
kiln_engine_new (void)
{
  return g_object_new (KILN_TYPE_ENGINE, NULL);
}

void
kiln_engine_expect_runs (KilnEngine *self)
{
  g_return_if_fail (KILN_IS_ENGINE (self));

  kiln_pool_expect_runs (self->pool);
}

void
kiln_engine_set_load_timeout (KilnEngine *self, double timeout)
{
  g_return_if_fail (KILN_IS_ENGINE (self));
  g_return_if_fail (timeout > 0);

  kiln_pool_set_load_timeout (self->pool, timeout);
}

void
kiln_engine_add_host (KilnEngine *self, const char *name)
{
  g_return_if_fail (KILN_IS_ENGINE (self));
  g_return_if_fail (kiln_host_check_name (name, NULL));

  if (!g_strv_contains (kiln_engine_get_hosts (self), name))
    g_ptr_array_add (self->hosts, g_strdup (name));
}

void
kiln_engine_remove_host (KilnEngine *self, const char *name)
{
  g_autofree char *host = NULL;
  guint position;

  g_return_if_fail (KILN_IS_ENGINE (self));

  if (!g_ptr_array_find_with_equal_func (self->hosts, name, g_str_equal, &position))
    return;

  host = g_ptr_array_steal_index (self->hosts, position);
  kiln_device_list_retain (self->devices, host, NULL);
  kiln_pool_leave_host (self->pool, host);
}

const char *const *
kiln_engine_get_hosts (KilnEngine *self)
{
  g_return_val_if_fail (KILN_IS_ENGINE (self), NULL);

  return (const char *const *) self->hosts->pdata;
}

KilnDeviceList *
kiln_engine_get_devices (KilnEngine *self)
{
  g_return_val_if_fail (KILN_IS_ENGINE (self), NULL);

  return self->devices;
}

KilnPool *
kiln_engine_get_pool (KilnEngine *self)
{
  return self->pool;
}

KilnCache *
kiln_engine_get_cache (KilnEngine *self)
{
  return self->cache;
}

static void
add_this_machine (KilnEngine *self, GPtrArray *hosts)
{
  g_ptr_array_add (hosts, NULL);
  if (self->is_sandboxed)
    g_ptr_array_add (hosts, (gpointer) KILN_HOST_OUTSIDE);
}

void
kiln_engine_discover_async (KilnEngine *self,
                            const char *const *patterns,
                            guint n_patterns,
                            GCancellable *cancellable,
                            GAsyncReadyCallback callback,
                            gpointer user_data)
{
  g_autoptr (GPtrArray) copies = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) hosts = g_ptr_array_new ();
  g_autoptr (GTask) task = NULL;

  g_return_if_fail (KILN_IS_ENGINE (self));

  for (guint i = 0; i < n_patterns; i++)
    g_ptr_array_add (copies, g_strdup (patterns[i]));
  add_this_machine (self, hosts);
  g_ptr_array_extend (hosts, self->hosts, NULL, NULL);

  task = g_task_new (self, cancellable, callback, user_data);
  g_task_set_source_tag (task, kiln_engine_discover_async);
  kiln_discovery_run (task, self->devices, self->pool, hosts, copies);
}

void
kiln_engine_discover_machine_async (KilnEngine *self,
                                    const char *host,
                                    GCancellable *cancellable,
                                    GAsyncReadyCallback callback,
                                    gpointer user_data)
{
  g_autoptr (GPtrArray) hosts = g_ptr_array_new ();
  g_autoptr (GTask) task = NULL;

  g_return_if_fail (KILN_IS_ENGINE (self));
  g_return_if_fail (host == NULL || g_strv_contains (kiln_engine_get_hosts (self), host));

  if (host != NULL)
    g_ptr_array_add (hosts, (gpointer) host);
  else
    add_this_machine (self, hosts);

  task = g_task_new (self, cancellable, callback, user_data);
  g_task_set_source_tag (task, kiln_engine_discover_async);
  kiln_discovery_run (task, self->devices, self->pool, hosts, NULL);
}

void
kiln_engine_discover_offline_async (KilnEngine *self,
                                    GCancellable *cancellable,
                                    GAsyncReadyCallback callback,
                                    gpointer user_data)
{
  g_autoptr (GPtrArray) no_hosts = g_ptr_array_new ();
  g_autoptr (GTask) task = NULL;

  g_return_if_fail (KILN_IS_ENGINE (self));

  task = g_task_new (self, cancellable, callback, user_data);
  g_task_set_source_tag (task, kiln_engine_discover_async);
  kiln_discovery_run (task, self->devices, self->pool, no_hosts, NULL);
}

gboolean
kiln_engine_discover_finish (KilnEngine *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, self), FALSE);

  return g_task_propagate_boolean (G_TASK (result), error);
}

static void
free_build_data (gpointer data)
{
  BuildData *build_data = data;

  kiln_build_unref (build_data->build);
  kiln_options_free (build_data->options);
  g_free (build_data);
}

static void
build_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  KilnEngine *self = source;
  BuildData *build_data = data;

  kiln_job_build (build_data->build, build_data->options, self->pool, self->cache, cancellable);
  g_task_return_boolean (task, TRUE);
}

void
kiln_engine_build_async (KilnEngine *self,
                         KilnDevice *device,
                         KilnCooked *cooked,
                         const KilnOptions *options,
                         KilnBuildFlags flags,
                         double timeout,
                         GCancellable *cancellable,
                         GAsyncReadyCallback callback,
                         gpointer user_data)
{
  g_autoptr (GTask) task = NULL;
  BuildData *data;

  g_return_if_fail (KILN_IS_ENGINE (self));
  g_return_if_fail (KILN_IS_DEVICE (device));
  g_return_if_fail (KILN_IS_COOKED (cooked));
  g_return_if_fail (options != NULL);
  g_return_if_fail (timeout > 0);

  data = g_new (BuildData, 1);
  *data = (BuildData){ kiln_build_new (cooked, device), kiln_options_copy (options) };
  data->build->flags = flags;
  data->build->timeout = timeout;

  task = g_task_new (self, cancellable, callback, user_data);
  g_task_set_source_tag (task, kiln_engine_build_async);
  g_task_set_task_data (task, data, free_build_data);
  kiln_task_run_in_own_thread (task, build_in_thread);
}

KilnBuild *
kiln_engine_build_finish (KilnEngine *self, GAsyncResult *result)
{
  BuildData *data;

  g_return_val_if_fail (g_task_is_valid (result, self), NULL);

  /* Once a build is cancelled it is outdated, however far it had got. */
  data = g_task_get_task_data (G_TASK (result));
  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    {
      data->build->status = KILN_BUILD_CANCELLED;
      g_ptr_array_set_size (data->build->diagnostics, 0);
      g_ptr_array_set_size (data->build->hints, 0);
    }
  return kiln_build_ref (data->build);
}

static void
free_fetch_data (gpointer data)
{
  FetchData *fetch = data;

  kiln_build_unref (fetch->build);
  g_free (fetch->damage);
  g_free (fetch);
}

static void
fetch_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  KilnEngine *self = source;
  FetchData *fetch = data;
  GError *error = NULL;
  gboolean is_binary = fetch->kind == KILN_ENTRY_BINARY;
  gpointer value =
      is_binary
          ? (gpointer) kiln_job_fetch (fetch->build, fetch->kind, self->pool, self->cache,
                                       &fetch->damage, cancellable, &error)
          : (gpointer) kiln_job_fetch_kernels (fetch->build, fetch->kind, self->pool, self->cache,
                                               &fetch->damage, cancellable, &error);

  if (value != NULL)
    g_task_return_pointer (task, value,
                           is_binary ? (GDestroyNotify) g_variant_unref
                                     : (GDestroyNotify) g_ptr_array_unref);
  else
    g_task_return_error (task, error);
}

static void
fetch_async (KilnEngine *self,
             FetchData request,
             GCancellable *cancellable,
             GAsyncReadyCallback callback,
             gpointer user_data)
{
  g_autoptr (GTask) task = NULL;

  g_return_if_fail (KILN_IS_ENGINE (self));
  g_return_if_fail (request.build != NULL && request.build->status == KILN_BUILD_OK);

  kiln_build_ref (request.build);
  task = g_task_new (self, cancellable, callback, user_data);
  g_task_set_source_tag (task, fetch_async);
  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), free_fetch_data);
  kiln_task_run_in_own_thread (task, fetch_in_thread);
}

void
kiln_engine_fetch_kernels_async (KilnEngine *self,
                                 KilnBuild *build,
                                 GCancellable *cancellable,
                                 GAsyncReadyCallback callback,
                                 gpointer user_data)
{
  fetch_async (self, (FetchData){ build, KILN_ENTRY_KERNELS }, cancellable, callback, user_data);
}

void
kiln_engine_fetch_kernel_details_async (KilnEngine *self,
                                        KilnBuild *build,
                                        GCancellable *cancellable,
                                        GAsyncReadyCallback callback,
                                        gpointer user_data)
{
  fetch_async (self, (FetchData){ build, KILN_ENTRY_DETAILS }, cancellable, callback, user_data);
}

GPtrArray *
kiln_engine_fetch_kernels_finish (KilnEngine *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, self), NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}

void
kiln_engine_fetch_binary_async (KilnEngine *self,
                                KilnBuild *build,
                                GCancellable *cancellable,
                                GAsyncReadyCallback callback,
                                gpointer user_data)
{
  fetch_async (self, (FetchData){ build, KILN_ENTRY_BINARY }, cancellable, callback, user_data);
}

GBytes *
kiln_engine_fetch_binary_finish (KilnEngine *self, GAsyncResult *result, GError **error)
{
  g_autoptr (GVariant) binary = NULL;

  g_return_val_if_fail (g_task_is_valid (result, self), NULL);

  binary = g_task_propagate_pointer (G_TASK (result), error);
  if (binary == NULL)
    return NULL;
  if (g_variant_get_size (binary) > 0)
    return g_variant_get_data_as_bytes (binary);

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                       _ ("The driver has no binary for this program."));
  return NULL;
}

const char *
kiln_engine_get_fetch_damage (KilnEngine *self, GAsyncResult *result)
{
  g_return_val_if_fail (g_task_is_valid (result, self), NULL);
  g_return_val_if_fail (g_async_result_is_tagged (result, fetch_async), NULL);

  return ((FetchData *) g_task_get_task_data (G_TASK (result)))->damage;
}

static void
clear_cache_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;

  if (kiln_cache_clear (KILN_ENGINE (source)->cache, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

void
kiln_engine_clear_cache_async (KilnEngine *self,
                               GCancellable *cancellable,
                               GAsyncReadyCallback callback,
                               gpointer user_data)
{
  g_autoptr (GTask) task = NULL;

  g_return_if_fail (KILN_IS_ENGINE (self));

  task = g_task_new (self, cancellable, callback, user_data);
  g_task_set_source_tag (task, kiln_engine_clear_cache_async);
  kiln_task_run_in_own_thread (task, clear_cache_in_thread);
}

gboolean
kiln_engine_clear_cache_finish (KilnEngine *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, self), FALSE);

  return g_task_propagate_boolean (G_TASK (result), error);
}

static void
stop_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  kiln_pool_wait (KILN_ENGINE (source)->pool);
  g_task_return_boolean (task, TRUE);
}

void
kiln_engine_stop_async (KilnEngine *self, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = NULL;

  g_return_if_fail (KILN_IS_ENGINE (self));

  kiln_pool_close (self->pool);
  task = g_task_new (self, NULL, callback, user_data);
  g_task_set_source_tag (task, kiln_engine_stop_async);
  kiln_task_run_in_own_thread (task, stop_in_thread);
}

void
kiln_engine_stop_finish (KilnEngine *self, GAsyncResult *result)
{
  g_return_if_fail (g_task_is_valid (result, self));

  g_task_propagate_boolean (G_TASK (result), NULL);
}
