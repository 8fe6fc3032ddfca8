#include "config.h"

#include "workbench/runs/kiln-series.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/source/kiln-lexer.h"

#define WATCH_INTERVAL_MS 250
#define PATIENCE_MS 3000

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

  GSource *watch;
  int pulse;
  int last_pulse;
  guint still_ms; /* The pulse has stood still for this long. */
  gboolean lingers;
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

static gboolean
has_loop (KilnCooked *cooked)
{
  static const char *const words[] = { "for", "while", "goto" };
  const char *p = g_bytes_get_data (kiln_cooked_get_text (cooked), NULL);

  for (const char *end; p != NULL && *(p = kiln_lexer_skip_space (p)) != '\0'; p = end)
    {
      end = kiln_lexer_skip_piece (p);
      for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
        if ((gsize) (end - p) == strlen (words[i]) && memcmp (p, words[i], end - p) == 0)
          return TRUE;
    }
  return FALSE;
}

static gboolean
may_spin (const KilnRunSources *sources)
{
  for (guint i = 0; i < sources->others->len; i++)
    if (has_loop (g_array_index (sources->others, KilnRunSource, i).cooked))
      return TRUE;
  return has_loop (sources->cooked);
}

static void
set_lingers (GTask *task, gboolean lingers)
{
  Call *call = g_task_get_task_data (task);

  if (lingers != call->lingers && !g_cancellable_is_cancelled (g_task_get_cancellable (task)))
    call->observer.lingers (lingers ? _ ("The kernel is still running. If it should be quick, a "
                                         "loop may never end: see that its variable changes, and "
                                         "that its condition can become false.")
                                    : NULL,
                            call->user_data);
  call->lingers = lingers;
}

static gboolean
take_pulse (gpointer task)
{
  Call *call = g_task_get_task_data (task);
  int pulse = g_atomic_int_get (&call->pulse);

  call->still_ms =
      pulse == call->last_pulse && pulse % 2 != 0 ? call->still_ms + WATCH_INTERVAL_MS : 0;
  call->last_pulse = pulse;
  if (call->still_ms == 0 || call->still_ms == PATIENCE_MS)
    set_lingers (task, call->still_ms > 0 && may_spin (call->sources));
  return G_SOURCE_CONTINUE;
}

static void
start_watch (GTask *task)
{
  Call *call = g_task_get_task_data (task);

  call->watch = g_timeout_source_new (WATCH_INTERVAL_MS);
  g_source_set_callback (call->watch, take_pulse, task, NULL);
  g_source_attach (call->watch, g_task_get_context (task));
}

static void
on_ran (GObject *engine, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Call *call = g_task_get_task_data (task);
  KilnRun *run = kiln_engine_run_finish (KILN_ENGINE (engine), result);

  if (call->watch != NULL)
    g_source_destroy (call->watch);
  g_clear_pointer (&call->watch, g_source_unref);
  set_lingers (task, FALSE);

  g_ptr_array_add (call->runs, run);
  if (call->observer.ran != NULL && !g_cancellable_is_cancelled (g_task_get_cancellable (task)))
    call->observer.ran (run, call->user_data);
  run_on_next_device (task);
}

static void
run_on_next_device (GTask *task)
{
  Call *call = g_task_get_task_data (task);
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
  target.pulse = &call->pulse;
  if (call->observer.lingers != NULL)
    start_watch (task);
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

const char *
kiln_program_name_history (KilnProgram *program)
{
  const char *profile = kiln_program_get_profile (program);

  return g_intern_string (profile != NULL ? profile : "");
}

KilnConsensus *
kiln_series_run_finish (GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_async_result_is_tagged (result, kiln_series_run_async), NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}
