#include "cli/base/kiln-await.h"

#include "engine/triage/kiln-features.h"

void
kiln_await_store (GObject *source, GAsyncResult *result, gpointer slot)
{
  *(GAsyncResult **) slot = g_object_ref (result);
}

GAsyncResult *
kiln_await (GAsyncResult **slot)
{
  while (*slot == NULL)
    g_main_context_iteration (NULL, TRUE);
  return *slot;
}

void
kiln_await_local_devices (KilnEngine *engine)
{
  g_autoptr (GAsyncResult) result = NULL;

  kiln_engine_discover_machine_async (engine, NULL, NULL, kiln_await_store, &result);
  kiln_engine_discover_finish (engine, kiln_await (&result), NULL);
}

KilnRunSources *
kiln_await_sources (KilnProgram *program,
                    KilnUnsavedTexts *texts,
                    const KilnSetup *setup,
                    GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;

  kiln_run_sources_cook_async (program, texts, setup, NULL, kiln_await_store, &result);
  return kiln_run_sources_cook_finish (kiln_await (&result), error);
}

void
kiln_await_workers (KilnEngine *engine)
{
  g_autoptr (GAsyncResult) result = NULL;

  kiln_engine_stop_async (engine, kiln_await_store, &result);
  kiln_engine_stop_finish (engine, kiln_await (&result));
}

GPtrArray *
kiln_await_hints (KilnEngine *engine, const KilnBuild *build)
{
  static gboolean has_asked_all;

  if (!has_asked_all && kiln_build_lacks_feature (build))
    {
      has_asked_all = TRUE;
      kiln_await_local_devices (engine);
    }
  return kiln_build_dup_hints (build, G_LIST_MODEL (kiln_engine_get_devices (engine)));
}
