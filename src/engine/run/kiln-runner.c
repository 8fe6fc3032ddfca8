#include "config.h"

#include "engine/run/kiln-runner.h"

#include <glib/gi18n.h>

#include "core/cost/kiln-cost-limits.h"
#include "core/cost/kiln-rates.h"
#include "core/kiln-error.h"
#include "engine/kiln-engine-private.h"
#include "engine/processes/kiln-task.h"
#include "engine/run/kiln-run-costs.h"
#include "engine/run/kiln-run-history.h"
#include "engine/run/kiln-run-job.h"
#include "engine/run/kiln-run-private.h"
#include "engine/run/kiln-tracing.h"

typedef struct
{
  KilnRunTarget target;
  KilnOptions *options;
  KilnRunSource *others;
  KilnTraceRequest trace;

  KilnSetup *setup;
  KilnRunFlags flags;
  char *absence; /* This says why the target has no checker. */
  KilnRun *run;
  KilnRunProgressFunc progress;
  gpointer user_data;
} Call;

typedef struct
{
  GTask *task;
  double fraction;
} Progress;

static void
free_call (gpointer data)
{
  Call *call = data;

  g_object_unref (call->target.device);
  g_object_unref (call->target.cooked);
  kiln_options_free (call->options);
  for (guint i = 0; i < call->target.n_others; i++)
    {
      g_free (call->others[i].name);
      g_object_unref (call->others[i].cooked);
      kiln_options_free (call->others[i].options);
    }
  g_free (call->others);
  g_clear_object (&call->target.reference);
  g_clear_object (&call->target.checker);
  g_free (call->absence);
  g_clear_pointer (&call->target.model, kiln_run_unref);
  g_strfreev (call->target.look.whole);
  g_free (call->target.look.film);
  g_free (call->trace.cell);
  g_clear_pointer (&call->setup, kiln_setup_free);
  g_clear_pointer (&call->run, kiln_run_unref);
  g_free (call);
}

static Call *
attach_call (GTask *task, const KilnRunTarget *target)
{
  Call *call = g_new0 (Call, 1);

  call->options = kiln_options_copy (target->options);
  call->others = g_new (KilnRunSource, target->n_others);
  for (guint i = 0; i < target->n_others; i++)
    call->others[i] =
        (KilnRunSource){ g_strdup (target->others[i].name), g_object_ref (target->others[i].cooked),
                         kiln_options_copy (target->others[i].options) };

  call->target = *target;
  call->target.options = call->options;
  call->target.others = call->others;
  call->target.look.whole = g_strdupv (target->look.whole);
  call->target.look.film = g_strdup (target->look.film);
  if (target->trace != NULL)
    {
      call->trace = *target->trace;
      call->trace.cell = g_strdup (target->trace->cell);
      call->target.trace = &call->trace;
    }
  g_object_ref (target->device);
  g_object_ref (target->cooked);
  if (target->reference != NULL)
    g_object_ref (target->reference);
  if (target->checker != NULL)
    g_object_ref (target->checker);
  if (target->model != NULL)
    {
      kiln_run_ref (target->model);
      call->target.look.whole_size = G_MAXUINT64;
    }
  g_task_set_task_data (task, call, free_call);
  return call;
}

static gboolean
is_target (const KilnRunTarget *target)
{
  return target != NULL && KILN_IS_DEVICE (target->device) && KILN_IS_COOKED (target->cooked) &&
         target->options != NULL && target->timeout > 0;
}

static void
fetch_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;
  GPtrArray *signatures = kiln_run_job_fetch_signatures (
      &((Call *) data)->target, kiln_engine_get_pool (source), cancellable, &error);

  if (signatures != NULL)
    g_task_return_pointer (task, signatures, (GDestroyNotify) g_ptr_array_unref);
  else
    g_task_return_error (task, error);
}

void
kiln_engine_fetch_signatures_async (KilnEngine *self,
                                    const KilnRunTarget *target,
                                    GCancellable *cancellable,
                                    GAsyncReadyCallback callback,
                                    gpointer user_data)
{
  g_autoptr (GTask) task = NULL;

  g_return_if_fail (KILN_IS_ENGINE (self));
  g_return_if_fail (is_target (target));

  task = g_task_new (self, cancellable, callback, user_data);
  g_task_set_source_tag (task, kiln_engine_fetch_signatures_async);
  attach_call (task, target);
  kiln_task_run_at_full_priority (task, fetch_in_thread);
}

GPtrArray *
kiln_engine_fetch_signatures_finish (KilnEngine *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, self), NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}

static gboolean
deliver_progress (gpointer data)
{
  const Progress *progress = data;
  const Call *call = g_task_get_task_data (progress->task);

  if (!g_task_get_completed (progress->task) &&
      !g_cancellable_is_cancelled (g_task_get_cancellable (progress->task)))
    call->progress (progress->fraction, call->user_data);
  return G_SOURCE_REMOVE;
}

static void
free_progress (gpointer data)
{
  g_object_unref (((Progress *) data)->task);
  g_free (data);
}

/* g_main_context_invoke() would call the function in this thread if the context happened to be
 * idle. */
static void
send_progress (double fraction, gpointer task)
{
  g_autoptr (GSource) idle = NULL;
  Progress *progress;

  if (((const Call *) g_task_get_task_data (task))->progress == NULL)
    return;

  progress = g_new (Progress, 1);
  *progress = (Progress){ g_object_ref (task), fraction };
  idle = g_idle_source_new ();
  g_source_set_priority (idle, g_task_get_priority (task));
  g_source_set_callback (idle, deliver_progress, progress, free_progress);
  g_source_attach (idle, g_task_get_context (task));
}

/* A run that is only looked into is not judged. */
static gboolean
needs_costs (const Call *call)
{
  return call->target.trace == NULL && !call->target.look.stops &&
         (call->setup->cost_limits->len > 0 || (call->flags & KILN_RUN_FLAGS_RATES) != 0);
}

static void
run_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Call *call = data;
  const KilnCostJob job = { &call->target,
                            call->setup,
                            kiln_engine_get_pool (source),
                            kiln_engine_get_cache (source),
                            call->absence,
                            send_progress,
                            task,
                            cancellable };
  g_autoptr (GError) error = NULL;
  double limits[KILN_N_MEASURES];

  if ((call->flags & KILN_RUN_FLAGS_COSTS) != 0)
    kiln_cost_job_model (&job, call->run);
  else if (needs_costs (call) && !kiln_cost_limits_read (call->setup, limits, &error))
    kiln_run_fail (call->run, error);
  else
    {
      kiln_run_job_run (call->run, &call->target, call->setup, job.pool, send_progress, task,
                        cancellable);
      if (needs_costs (call))
        kiln_cost_job_follow_run (&job, call->run, call->flags);
      if (call->target.look.history != NULL && !g_cancellable_is_cancelled (cancellable))
        kiln_run_join_history (call->run, &call->target);
    }
  g_task_return_boolean (task, TRUE);
}

static void
start_run (GTask *task)
{
  const Call *call = g_task_get_task_data (task);

  if (call->run->is_check || call->target.trace != NULL ||
      (call->flags & KILN_RUN_FLAGS_COSTS) != 0)
    kiln_task_run_in_own_thread (task, run_in_thread);
  else
    kiln_task_run_at_full_priority (task, run_in_thread);
}

static void
on_checker_sought (GObject *engine, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Call *call = g_task_get_task_data (task);
  g_autoptr (GError) error = NULL;

  kiln_engine_discover_finish (KILN_ENGINE (engine), result, NULL);
  if (!g_set_object (&call->target.checker,
                     kiln_engine_find_recorder (KILN_ENGINE (engine), &error)))
    call->absence = g_strdup (error->message);
  start_run (task);
}

/* Returns whether the call has a checker, if it needs one, without a discovery. */
static gboolean
take_checker (KilnEngine *self, Call *call)
{
  KilnRunTarget *target = &call->target;
  KilnDevice *checker;

  if (!needs_costs (call) || target->checker != NULL)
    return TRUE;
  checker = kiln_device_can (target->device, KILN_CAN_SIMULATE)
                ? target->device
                : kiln_engine_find_checker (self, NULL);
  return g_set_object (&target->checker, checker);
}

void
kiln_engine_run_async (KilnEngine *self,
                       const KilnRunTarget *target,
                       const KilnSetup *setup,
                       KilnRunFlags flags,
                       KilnRunProgressFunc progress,
                       GCancellable *cancellable,
                       GAsyncReadyCallback callback,
                       gpointer user_data)
{
  gboolean is_check = (flags & KILN_RUN_FLAGS_CHECK) != 0;
  g_autoptr (GTask) task = NULL;
  Call *call;

  g_return_if_fail (KILN_IS_ENGINE (self));
  g_return_if_fail (is_target (target) && setup != NULL);
  g_return_if_fail ((flags & (KILN_RUN_FLAGS_CHECK | KILN_RUN_FLAGS_COSTS)) == 0 ||
                    kiln_device_can (target->device, KILN_CAN_SIMULATE));

  task = g_task_new (self, cancellable, callback, user_data);
  g_task_set_source_tag (task, kiln_engine_run_async);
  call = attach_call (task, target);
  call->setup = kiln_setup_copy (setup);
  call->run = kiln_run_new (target->device);
  call->run->is_check = is_check;
  call->progress = progress;
  call->user_data = user_data;
  call->flags = flags;
  if (take_checker (self, call))
    start_run (task);
  else
    kiln_engine_discover_async (self, (const char *[]){ "oclgrind:0" }, 1, cancellable,
                                on_checker_sought, g_steal_pointer (&task));
}

void
kiln_engine_trace_async (KilnEngine *self,
                         const KilnRunTarget *target,
                         const KilnSetup *setup,
                         const KilnTraceRequest *request,
                         KilnRunProgressFunc progress,
                         GCancellable *cancellable,
                         GAsyncReadyCallback callback,
                         gpointer user_data)
{
  KilnRunTarget traced = *target;

  g_return_if_fail (kiln_device_can (target->device, KILN_CAN_SIMULATE) && request != NULL);

  traced.trace = request;
  traced.look =
      (KilnRunLook){ .stops = target->look.stops, target->look.moment, .is_untimed = TRUE };
  kiln_engine_run_async (self, &traced, setup, KILN_RUN_FLAGS_NONE, progress, cancellable, callback,
                         user_data);
}

KilnRun *
kiln_engine_run_finish (KilnEngine *self, GAsyncResult *result)
{
  KilnRun *run;

  g_return_val_if_fail (g_task_is_valid (result, self), NULL);

  /* Once a run is cancelled it is outdated, however far it had got. */
  run = ((Call *) g_task_get_task_data (G_TASK (result)))->run;
  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    {
      run->status = KILN_RUN_CANCELLED;
      g_hash_table_remove_all (run->buffers_by_name);
      g_ptr_array_set_size (run->buffers, 0);
      g_ptr_array_set_size (run->frames, 0);
      g_ptr_array_set_size (run->diagnostics, 0);
      g_ptr_array_set_size (run->hints, 0);
      g_clear_pointer (&run->tracing, kiln_tracing_free);
      g_clear_pointer (&run->costs, g_ptr_array_unref);
      g_clear_pointer (&run->rates, kiln_rates_free);
    }
  return kiln_run_ref (run);
}

gboolean
kiln_device_is_oclgrind (KilnDevice *device)
{
  return g_str_equal (kiln_device_get_platform (device), "Oclgrind");
}

/* @need is a sentence that a failure starts with. */
static KilnDevice *
find_oclgrind (KilnEngine *self, const char *need, GError **error)
{
  KilnDeviceList *devices = kiln_engine_get_devices (self);
  GPtrArray *problems = kiln_device_list_get_problems (devices);
  const char *reason =
      g_getenv ("OCL_ICD_VENDORS") != NULL
          ? _ ("OCL_ICD_VENDORS is set, and names no Oclgrind driver. Unset it.")
          : _ ("It is not installed. Install the package “oclgrind”, or build it from "
               "https://github.com/jrprice/Oclgrind if your system has no such package.");

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (devices)); i++)
    {
      g_autoptr (KilnDevice) device = g_list_model_get_item (G_LIST_MODEL (devices), i);

      if (kiln_device_can (device, KILN_CAN_SIMULATE))
        return device;
    }

  for (guint i = 0; i < problems->len; i++)
    if (g_str_has_prefix (((const KilnDriverProblem *) problems->pdata[i])->name, "oclgrind"))
      reason = ((const KilnDriverProblem *) problems->pdata[i])->reason;
  g_set_error (error, KILN_ERROR, KILN_ERROR_NO_DEVICE, "%s %s", need, reason);
  return NULL;
}

KilnDevice *
kiln_engine_find_checker (KilnEngine *self, GError **error)
{
  return find_oclgrind (
      self, _ ("A check needs Oclgrind, a simulator that watches each access to memory."), error);
}

KilnDevice *
kiln_engine_find_recorder (KilnEngine *self, GError **error)
{
  return find_oclgrind (
      self, _ ("Debugging and costs need Oclgrind, a simulator that runs a kernel line by line."),
      error);
}
