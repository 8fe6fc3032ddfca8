#include "workbench/marking/kiln-desk.h"

struct _KilnDesk
{
  GMainContext *context;
  KilnEngine *engine;
  GCancellable *cancellable;
};

KilnDesk *
kiln_desk_new (GCancellable *cancellable)
{
  KilnDesk *self = g_new (KilnDesk, 1);

  self->context = g_main_context_new ();
  g_main_context_push_thread_default (self->context);
  self->engine = kiln_engine_new ();
  self->cancellable = cancellable;
  return self;
}

static void
store (GObject *engine, GAsyncResult *result, gpointer slot)
{
  *(GAsyncResult **) slot = g_object_ref (result);
}

static GAsyncResult *
wait_for (KilnDesk *self, GAsyncResult **slot)
{
  while (*slot == NULL)
    g_main_context_iteration (self->context, TRUE);
  return *slot;
}

void
kiln_desk_free (KilnDesk *self)
{
  g_autoptr (GAsyncResult) result = NULL;

  kiln_engine_stop_async (self->engine, store, &result);
  kiln_engine_stop_finish (self->engine, wait_for (self, &result));
  g_object_unref (self->engine);
  g_main_context_pop_thread_default (self->context);
  g_main_context_unref (self->context);
  g_free (self);
}

KilnRun *
kiln_desk_run (KilnDesk *self,
               const KilnRunTarget *target,
               const KilnSetup *setup,
               gboolean is_check)
{
  g_autoptr (GAsyncResult) result = NULL;

  kiln_engine_run_async (self->engine, target, setup,
                         is_check ? KILN_RUN_FLAGS_CHECK : KILN_RUN_FLAGS_NONE, NULL,
                         self->cancellable, store, &result);
  return kiln_engine_run_finish (self->engine, wait_for (self, &result));
}

const KilnDiagnostic *
kiln_run_find_first_error (const KilnRun *run)
{
  if (run->build != NULL && run->build->status != KILN_BUILD_OK)
    return kiln_build_get_first_error (run->build);

  for (guint i = 0; i < run->diagnostics->len; i++)
    if (((const KilnDiagnostic *) run->diagnostics->pdata[i])->severity == KILN_SEVERITY_ERROR)
      return run->diagnostics->pdata[i];
  return NULL;
}
