#include "kiln-test-rig.h"

#include <stdlib.h>

#include "engine/cache/kiln-cache.h"
#include "kiln-test-cook.h"

/* This maps the names of drivers to the rigs that cases borrow. */
static GHashTable *shared_rigs;

void
kiln_test_store_result (GObject *source, GAsyncResult *result, gpointer slot)
{
  *(GAsyncResult **) slot = g_object_ref (result);
}

GAsyncResult *
kiln_test_await_result (GAsyncResult **slot)
{
  while (*slot == NULL)
    g_main_context_iteration (NULL, TRUE);
  return *slot;
}

void
kiln_test_discover (KilnEngine *engine)
{
  g_autoptr (GAsyncResult) result = NULL;

  kiln_engine_discover_async (engine, (const char *[]){ "all" }, 1, NULL, kiln_test_store_result,
                              &result);
  g_assert_true (kiln_engine_discover_finish (engine, kiln_test_await_result (&result), NULL));
}

void
kiln_test_stop (KilnEngine *engine)
{
  g_autoptr (GAsyncResult) result = NULL;

  kiln_engine_stop_async (engine, kiln_test_store_result, &result);
  kiln_engine_stop_finish (engine, kiln_test_await_result (&result));
}

static void
stop_engine (KilnTestRig *self)
{
  if (self->engine != NULL)
    kiln_test_stop (self->engine);
  g_clear_object (&self->engine);
  g_clear_object (&self->device);
}

void
kiln_test_rig_restart (KilnTestRig *self)
{
  stop_engine (self);
  self->engine = kiln_engine_new ();
  kiln_engine_set_load_timeout (self->engine, KILN_DEFAULT_TIMEOUT);
  if (self->expects_runs)
    kiln_engine_expect_runs (self->engine);
  kiln_test_discover (self->engine);
  self->device = g_list_model_get_item (G_LIST_MODEL (kiln_engine_get_devices (self->engine)), 0);
  g_assert_nonnull (self->device);
}

static void
reset (KilnTestRig *self)
{
  g_autoptr (KilnCache) cache = kiln_cache_new_for_user ();

  g_assert_true (kiln_cache_clear (cache, NULL));
  g_clear_pointer (&self->options, kiln_options_free);
  self->options = kiln_options_new ();
  self->flags = KILN_BUILD_FLAGS_NONE;
  self->timeout = KILN_DEFAULT_TIMEOUT;
}

static KilnTestRig *
create (const char *driver)
{
  g_autoptr (KilnTestRig) self = g_new0 (KilnTestRig, 1);

  reset (self);
  self->folder = kiln_test_folder_new ();
  if (!kiln_test_register (self->folder, driver))
    return NULL;

  kiln_test_rig_restart (self);
  return g_steal_pointer (&self);
}

static void
end_shared_rigs (void)
{
  if (shared_rigs != NULL)
    g_hash_table_remove_all (shared_rigs);
}

KilnTestRig *
kiln_test_rig_new (const char *driver)
{
  end_shared_rigs ();
  return create (driver);
}

KilnTestRig *
kiln_test_rig_borrow (const char *driver)
{
  KilnTestRig *self;

  if (shared_rigs == NULL)
    {
      shared_rigs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                           (GDestroyNotify) kiln_test_rig_free);
      g_assert_cmpint (atexit (end_shared_rigs), ==, 0);
    }

  if ((self = g_hash_table_lookup (shared_rigs, driver)) != NULL)
    {
      reset (self);
      kiln_test_use_vendors (self->folder);
    }
  else if ((self = create (driver)) != NULL)
    g_hash_table_insert (shared_rigs, g_strdup (driver), self);
  return self;
}

void
kiln_test_rig_free (KilnTestRig *self)
{
  stop_engine (self);
  kiln_options_free (self->options);
  kiln_test_folder_free (self->folder);
  g_free (self);
}

void
kiln_test_rig_set_options (KilnTestRig *self, const char *options, const char *verbatim)
{
  kiln_options_free (self->options);
  self->options = kiln_options_new ();
  g_assert_true (kiln_options_parse (self->options, options, self->folder->path, NULL));
  if (verbatim != NULL)
    g_assert_true (kiln_options_add (self->options, KILN_OPTION_VERBATIM, verbatim, NULL));
}

void
kiln_test_rig_start_file (KilnTestRig *self,
                          const char *path,
                          GCancellable *cancellable,
                          GAsyncResult **result)
{
  g_autoptr (KilnCooker) cooker = kiln_cooker_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnCooked) cooked = kiln_test_cook_file (cooker, path, self->options, &error);

  g_assert_no_error (error);
  kiln_engine_build_async (self->engine, self->device, cooked, self->options, self->flags,
                           self->timeout, cancellable, kiln_test_store_result, result);
}

KilnBuild *
kiln_test_rig_finish (KilnTestRig *self, GAsyncResult **result)
{
  KilnBuild *build = kiln_engine_build_finish (self->engine, kiln_test_await_result (result));

  g_clear_object (result);
  kiln_test_note (kiln_build_status_to_string (build->status), build->log, build->output);
  if (build->status != KILN_BUILD_OK && build->status != KILN_BUILD_CANCELLED)
    kiln_test_find_first (build, KILN_SEVERITY_ERROR);
  return build;
}

KilnBuild *
kiln_test_rig_build (KilnTestRig *self, const char *source)
{
  const char *path = kiln_test_folder_get (self->folder, "main.cl");
  GAsyncResult *result = NULL;

  g_assert_true (g_file_set_contents (path, source, -1, NULL));
  kiln_test_rig_start_file (self, path, NULL, &result);
  return kiln_test_rig_finish (self, &result);
}

GPtrArray *
kiln_test_rig_fetch_kernels (KilnTestRig *self, KilnBuild *build, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;

  kiln_engine_fetch_kernels_async (self->engine, build, NULL, kiln_test_store_result, &result);
  return kiln_engine_fetch_kernels_finish (self->engine, kiln_test_await_result (&result), error);
}

GBytes *
kiln_test_rig_fetch_binary (KilnTestRig *self, KilnBuild *build, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;

  kiln_engine_fetch_binary_async (self->engine, build, NULL, kiln_test_store_result, &result);
  return kiln_engine_fetch_binary_finish (self->engine, kiln_test_await_result (&result), error);
}

const KilnDiagnostic *
kiln_test_find_first (KilnBuild *build, KilnSeverity severity)
{
  for (guint i = 0; i < build->diagnostics->len; i++)
    if (((const KilnDiagnostic *) build->diagnostics->pdata[i])->severity == severity)
      return build->diagnostics->pdata[i];
  g_error ("no %s; the log is “%s”", kiln_severity_to_string (severity), build->log);
}
