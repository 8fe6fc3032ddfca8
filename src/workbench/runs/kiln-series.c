#include "workbench/runs/kiln-series.h"

typedef struct
{
  GPtrArray *devices;
  KilnRunSources *sources;
  double timeout;
  KilnSetup *setup;
  KilnRunFlags flags;
  KilnRunLook look;

  KilnSeriesObserver observer;
  gpointer user_data;
  GPtrArray *runs;
} Call;

static void run_on_next_device (GTask *task);

static void
call_free (gpointer data)
{
  Call *call = data;

  g_ptr_array_unref (call->devices);
  kiln_run_sources_unref (call->sources);
  g_strfreev (call->look.whole);
  g_free (call->look.film);
  kiln_setup_free (call->setup);
  g_ptr_array_unref (call->runs);
  g_free (call);
}

static void
compare_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  g_task_return_pointer (task, kiln_consensus_new (((Call *) data)->runs),
                         (GDestroyNotify) kiln_consensus_free);
}

static void
on_progress (double fraction, gpointer task)
{
  const Call *call = g_task_get_task_data (task);

  if (call->observer.progressed != NULL)
    call->observer.progressed (fraction, call->user_data);
}

static void
on_ran (GObject *engine, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Call *call = g_task_get_task_data (task);
  KilnRun *run = kiln_engine_run_finish (KILN_ENGINE (engine), result);

  g_ptr_array_add (call->runs, run);
  if (call->observer.ran != NULL && !g_cancellable_is_cancelled (g_task_get_cancellable (task)))
    call->observer.ran (run, call->user_data);
  run_on_next_device (task);
}

static void
run_on_next_device (GTask *task)
{
  const Call *call = g_task_get_task_data (task);
  KilnRunTarget target;

  if (g_task_return_error_if_cancelled (task))
    return;
  if (call->runs->len == call->devices->len)
    {
      g_task_run_in_thread (task, compare_in_thread);
      return;
    }

  target = kiln_run_sources_get_target (call->sources, NULL, call->devices->pdata[call->runs->len],
                                        call->timeout);
  target.look = call->look;
  kiln_engine_run_async (g_task_get_source_object (task), &target, call->setup, call->flags,
                         on_progress, g_task_get_cancellable (task), on_ran, g_object_ref (task));
  if (call->observer.started != NULL)
    call->observer.started (target.device, call->user_data);
}

void
kiln_series_run_async (const KilnSeries *series,
                       KilnEngine *engine,
                       const KilnSeriesObserver *observer,
                       GCancellable *cancellable,
                       GAsyncReadyCallback callback,
                       gpointer user_data)
{
  g_autoptr (GTask) task = NULL;
  Call *call;

  g_return_if_fail (KILN_IS_ENGINE (engine));

  call = g_new (Call, 1);
  *call = (Call){
    .devices = g_ptr_array_new_with_free_func (g_object_unref),
    .sources = kiln_run_sources_ref (series->sources),
    .timeout = series->timeout,
    .setup = kiln_setup_copy (series->setup),
    .flags = series->flags,
    .look = series->look,
    .observer = observer != NULL ? *observer : (KilnSeriesObserver){ NULL },
    .user_data = user_data,
    .runs = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_run_unref),
  };
  kiln_run_sources_place_steps (call->sources, call->setup);
  call->look.whole = g_strdupv (series->look.whole);
  call->look.film = g_strdup (series->look.film);
  if (series->devices->len > 1)
    call->look.whole_size = G_MAXUINT64;
  for (guint i = 0; i < series->devices->len; i++)
    g_ptr_array_add (call->devices, g_object_ref (series->devices->pdata[i]));

  task = g_task_new (engine, cancellable, callback, user_data);
  g_task_set_source_tag (task, kiln_series_run_async);
  g_task_set_task_data (task, call, call_free);
  run_on_next_device (task);
}

KilnConsensus *
kiln_series_run_finish (GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_async_result_is_tagged (result, kiln_series_run_async), NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}
