#include "kiln-await.h"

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
kiln_await_workers (KilnEngine *engine)
{
  g_autoptr (GAsyncResult) result = NULL;

  kiln_engine_stop_async (engine, kiln_await_store, &result);
  kiln_engine_stop_finish (engine, kiln_await (&result));
}
