#include "config.h"

#include "workbench/costs/kiln-costing.h"

#include <glib/gi18n.h>

#include "core/cost/kiln-cost-words.h"
#include "core/kiln-memory.h"
#include "workbench/files/kiln-cancellable.h"
#include "workbench/runs/kiln-preparation-watch.h"
#include "workbench/runs/kiln-series.h"

struct _KilnCosting
{
  GObject parent_instance;

  KilnLauncher *launcher;
  KilnScheduler *scheduler;
  KilnDeviceSelection *devices;
  gboolean is_open;

  GCancellable *working;
  KilnPreparation *next;
  char *activity;
  char *failure;

  /* These belong to the costs that are on show. */
  KilnPreparation *preparation;
  KilnRun *run;
  KilnConsensus *timed;
  GPtrArray *groups;
  const KilnGroupCost *group;
  const KilnLineCost *selected;
  GHashTable *places; /* This maps "LINE:PATH" to a KilnLineCost. It is filled when it is needed. */

  KilnPreparationWatch *watch;
};

G_DEFINE_FINAL_TYPE (KilnCosting, kiln_costing, G_TYPE_OBJECT)

static GParamSpec *activity_property;

static void
tell_change (KilnCosting *self)
{
  g_hash_table_remove_all (self->places);
  g_signal_emit_by_name (self, "changed");
}

/* Takes the @activity. Only the start and the end of work count as a change. */
static void
set_activity (KilnCosting *self, char *activity)
{
  gboolean starts = self->activity == NULL && activity != NULL;

  kiln_take_string (&self->activity, activity);
  g_object_notify_by_pspec (G_OBJECT (self), activity_property);
  if (starts)
    tell_change (self);
}

static void
stop_working (KilnCosting *self)
{
  kiln_cancellable_clear (&self->working);
  kiln_preparation_watch_expect (self->watch, NULL);
  g_clear_pointer (&self->next, kiln_preparation_free);
  g_clear_pointer (&self->activity, g_free);
  g_clear_pointer (&self->failure, g_free);
}

static void
drop_costs (KilnCosting *self)
{
  kiln_preparation_watch_follow (self->watch, NULL);
  g_clear_pointer (&self->preparation, kiln_preparation_free);
  g_clear_pointer (&self->run, kiln_run_unref);
  g_clear_pointer (&self->timed, kiln_consensus_free);
  g_ptr_array_set_size (self->groups, 0);
  self->group = NULL;
  self->selected = NULL;
}

/* Takes the @failure, which may be NULL. */
static void
end_work (KilnCosting *self, char *failure)
{
  stop_working (self);
  self->failure = failure;
  set_activity (self, NULL);
  tell_change (self);
}

/* Modelling */

static void
choose_group (KilnCosting *self, guint index)
{
  g_autoptr (GPtrArray) ranked = kiln_group_cost_rank_lines (self->groups->pdata[index]);

  self->group = self->groups->pdata[index];
  self->selected = ranked->len > 0 ? ranked->pdata[0] : NULL;
}

static void
take_costs (KilnCosting *self, KilnRun *run)
{
  guint index = 0;

  g_ptr_array_find (self->groups, self->group, &index);
  drop_costs (self);
  self->preparation = g_steal_pointer (&self->next);
  self->run = kiln_run_ref (run);

  for (guint i = 0; i < run->costs->len; i++)
    g_ptr_array_extend (self->groups, ((const KilnStepCost *) run->costs->pdata[i])->groups, NULL,
                        NULL);
  choose_group (self, index < self->groups->len ? index : 0);
  kiln_preparation_watch_follow (self->watch, self->preparation);
}

static void
on_modelled (GObject *engine, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnRun) run = kiln_engine_run_finish (KILN_ENGINE (engine), result);

  if (run->status == KILN_RUN_CANCELLED)
    return;

  if (run->costs != NULL)
    take_costs (user_data, run);
  end_work (user_data, run->status != KILN_RUN_OK ? g_strdup (kiln_run_get_reason (run)) : NULL);
}

static void
on_progress (double fraction, gpointer user_data)
{
  set_activity (user_data,
                g_strdup_printf (_ ("Running on %s: %.0f%%"), "Oclgrind", fraction * 100));
}

static void
on_prepared (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  KilnCosting *self = user_data;
  KilnRunTarget target;

  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    return;

  self->next = kiln_launcher_prepare_finish (result, &error);
  kiln_preparation_watch_expect (self->watch, self->next);
  if (self->next != NULL && kiln_preparation_aim_at_oclgrind (self->next, &target, &error))
    kiln_engine_run_async (kiln_scheduler_get_engine (self->scheduler), &target, self->next->setup,
                           KILN_RUN_FLAGS_COSTS, on_progress, self->working, on_modelled, self);
  else
    end_work (self, g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)
                        ? NULL
                        : g_strdup (error->message));
}

void
kiln_costing_start (KilnCosting *self)
{
  stop_working (self);
  self->is_open = TRUE;
  self->working = g_cancellable_new ();
  on_progress (0, self);
  kiln_launcher_prepare_async (self->launcher, self->working, on_prepared, self);
}

/* Measuring */

static void
on_device_started (KilnDevice *device, gpointer user_data)
{
  set_activity (user_data,
                g_strdup_printf (_ ("Measuring on %s…"), kiln_device_get_label (device)));
}

static void
on_measured (GObject *engine, GAsyncResult *result, gpointer user_data)
{
  KilnConsensus *timed = kiln_series_run_finish (result, NULL);
  KilnCosting *self = user_data;

  if (timed == NULL)
    return;

  g_clear_pointer (&self->timed, kiln_consensus_free);
  self->timed = timed;
  end_work (self, NULL);
}

void
kiln_costing_measure (KilnCosting *self)
{
  static const KilnSeriesObserver observer = { on_device_started };
  KilnSeries series;

  g_return_if_fail (self->run != NULL && !kiln_costing_is_stale (self));

  /* Another run would spoil the times. */
  if (kiln_launcher_is_busy (self->launcher))
    kiln_launcher_cancel (self->launcher);
  stop_working (self);
  series =
      (KilnSeries){ kiln_device_selection_get_runners (self->devices), self->preparation->sources,
                    kiln_scheduler_get_limits (self->scheduler, NULL), self->preparation->setup,
                    KILN_RUN_FLAGS_RATES };
  kiln_series_run_async (&series, kiln_scheduler_get_engine (self->scheduler), &observer,
                         kiln_cancellable_renew (&self->working), on_measured, self);
}

void
kiln_costing_cancel (KilnCosting *self)
{
  self->is_open = self->run != NULL;
  end_work (self, NULL);
}

void
kiln_costing_close (KilnCosting *self)
{
  drop_costs (self);
  kiln_costing_cancel (self);
}

static void
kiln_costing_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_string (value, KILN_COSTING (object)->activity);
}

static void
kiln_costing_finalize (GObject *object)
{
  KilnCosting *self = KILN_COSTING (object);

  stop_working (self);
  drop_costs (self);
  g_ptr_array_unref (self->groups);
  g_hash_table_unref (self->places);
  g_object_unref (self->watch);
  g_object_unref (self->launcher);
  g_object_unref (self->scheduler);
  g_object_unref (self->devices);

  G_OBJECT_CLASS (kiln_costing_parent_class)->finalize (object);
}

static void
kiln_costing_class_init (KilnCostingClass *klass)
{
  static const char *const signals[] = { "changed", "selected" };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = kiln_costing_get_property;
  object_class->finalize = kiln_costing_finalize;

  activity_property =
      g_param_spec_string ("activity", NULL, NULL, NULL, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (object_class, 1, activity_property);
  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_new (signals[i], G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                  G_TYPE_NONE, 0);
}

static void
kiln_costing_init (KilnCosting *self)
{
  self->groups = g_ptr_array_new ();
  self->places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

KilnCosting *
kiln_costing_new (KilnLauncher *launcher, KilnScheduler *scheduler, KilnDeviceSelection *devices)
{
  KilnCosting *self = g_object_new (KILN_TYPE_COSTING, NULL);

  self->launcher = g_object_ref (launcher);
  self->scheduler = g_object_ref (scheduler);
  self->devices = g_object_ref (devices);
  self->watch = kiln_preparation_watch_new (launcher, scheduler);
  g_signal_connect_swapped (self->watch, "updated", G_CALLBACK (tell_change), self);
  return self;
}

gboolean
kiln_costing_is_open (KilnCosting *self)
{
  return self->is_open;
}

gboolean
kiln_costing_is_stale (KilnCosting *self)
{
  return kiln_preparation_watch_sees_difference (self->watch);
}

const char *
kiln_costing_get_activity (KilnCosting *self)
{
  return self->activity;
}

const char *
kiln_costing_get_failure (KilnCosting *self)
{
  return self->failure;
}

const KilnRun *
kiln_costing_get_run (KilnCosting *self)
{
  return self->run;
}

const GPtrArray *
kiln_costing_get_timed_runs (KilnCosting *self)
{
  return self->timed != NULL ? self->timed->runs : NULL;
}

const GPtrArray *
kiln_costing_get_groups (KilnCosting *self)
{
  return self->groups;
}

const KilnGroupCost *
kiln_costing_get_group (KilnCosting *self)
{
  return self->group;
}

void
kiln_costing_show_group (KilnCosting *self, guint index)
{
  if (index >= self->groups->len || self->groups->pdata[index] == self->group)
    return;
  choose_group (self, index);
  tell_change (self);
}

const KilnLineCost *
kiln_costing_get_selected (KilnCosting *self)
{
  return self->selected;
}

void
kiln_costing_select (KilnCosting *self, const KilnLineCost *line)
{
  if (line == self->selected)
    return;
  self->selected = line;
  g_signal_emit_by_name (self, "selected");
}

KilnPosition
kiln_costing_locate (KilnCosting *self, const KilnLineCost *line)
{
  return kiln_preparation_follow (self->preparation, &line->where->place);
}

static char *
name_place (const char *path, guint number)
{
  return g_strdup_printf ("%u:%s", number, path);
}

const KilnLineCost *
kiln_costing_find_line (KilnCosting *self, const char *path, guint number)
{
  g_autofree char *name = name_place (path, number);

  if (self->group == NULL)
    return NULL;

  if (g_hash_table_size (self->places) == 0)
    for (guint i = 0; i < self->group->lines->len; i++)
      {
        KilnLineCost *line = self->group->lines->pdata[i];

        if (line->where->place.path != NULL)
          g_hash_table_insert (
              self->places,
              name_place (line->where->place.path, kiln_costing_locate (self, line).line), line);
      }
  return g_hash_table_lookup (self->places, name);
}
