#include "config.h"

#include "workbench/tuning/kiln-sweep.h"

#include <glib/gi18n.h>
#include <math.h>

#include "core/kiln-memory.h"
#include "engine/processes/kiln-task.h"
#include "workbench/tuning/kiln-tuner.h"

/* The main loop hears of the progress at most this often. */
#define UPDATE_INTERVAL_MS 100

typedef enum
{
  PHASE_STARTING,
  PHASE_SEARCHING,
  PHASE_FINAL,
  PHASE_ENDED,
} Phase;

struct _KilnSweep
{
  GObject parent_instance;

  KilnEngine *engine;
  KilnDevice *device;
  KilnSweepRequest request; /* Only its numbers and flags may be used. */
  KilnSweepSources *sources;
  KilnSweepJournal *journal;
  GCancellable *stopping;
  GMainContext *context;

  /* Access to these two is atomic. */
  int phase;
  int is_update_due;

  KilnRanking *ranking;
  char *activity;
};

G_DEFINE_FINAL_TYPE (KilnSweep, kiln_sweep, G_TYPE_OBJECT)

enum
{
  PROP_RANKING = 1,
  PROP_ACTIVITY,
  N_PROPERTIES
};

static GParamSpec *properties[N_PROPERTIES];

/* Reads the set-up's time budget, which is 0 @seconds if it has none. */
static gboolean
read_budget (const KilnSetup *setup, double *seconds, GError **error)
{
  char *end = NULL;

  *seconds = setup->tune_time != NULL ? g_ascii_strtod (setup->tune_time, &end) : 0;
  if (end == NULL || (*end == '\0' && isfinite (*seconds) && *seconds > 0))
    return TRUE;

  g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
               _ ("“%s” is not a number of seconds above 0."), setup->tune_time);
  return FALSE;
}

/* On the main loop */

static char *
describe_activity (KilnSweep *self)
{
  Phase phase = g_atomic_int_get (&self->phase);
  guint n_tried = self->ranking != NULL ? self->ranking->variants->len : 0;

  if (phase == PHASE_ENDED)
    return NULL;
  if (phase == PHASE_FINAL)
    return g_strdup (_ ("Timing the finalists in turns…"));
  if (phase == PHASE_STARTING || self->ranking == NULL)
    return g_strdup (_ ("Starting the sweep…"));
  if (self->ranking->n_wanted == 0)
    return g_strdup_printf (_ ("Trying variants: %u so far"), n_tried);
  return g_strdup_printf (_ ("Trying variants: %u of %llu"), n_tried,
                          (unsigned long long) self->ranking->n_wanted);
}

static gboolean
update (gpointer data)
{
  KilnSweep *self = data;
  g_autoptr (KilnRanking) old = self->ranking;
  g_autofree char *old_activity = self->activity;

  g_atomic_int_set (&self->is_update_due, FALSE);
  self->ranking = kiln_sweep_journal_dup_ranking (self->journal);
  self->activity = describe_activity (self);
  if (self->ranking != old)
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_RANKING]);
  if (g_strcmp0 (self->activity, old_activity) != 0)
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_ACTIVITY]);
  return G_SOURCE_REMOVE;
}

/* In the sweep's threads */

static void
queue_update (gpointer data)
{
  KilnSweep *self = data;
  g_autoptr (GSource) source = NULL;

  if (!g_atomic_int_compare_and_exchange (&self->is_update_due, FALSE, TRUE))
    return;

  source = g_timeout_source_new (UPDATE_INTERVAL_MS);
  g_source_set_callback (source, update, g_object_ref (self), g_object_unref);
  g_source_attach (source, self->context);
}

static void
set_phase (KilnSweep *self, Phase phase)
{
  g_atomic_int_set (&self->phase, phase);
  queue_update (self);
}

static void
add_notes (KilnSweep *self)
{
  for (const char *const *name = kiln_sweep_sources_get_idle_macros (self->sources); *name != NULL;
       name++)
    kiln_sweep_journal_note (
        self->journal,
        _ ("Neither the source nor the set-up names %s, so its values make no difference."), *name);
  if (kiln_sweep_sources_get_setup (self->sources)->cost_limits->len > 0)
    kiln_sweep_journal_note (self->journal, "%s",
                             _ ("A sweep does not hold its variants against limits on costs."));
  if (kiln_device_can (self->device, KILN_CAN_SIMULATE))
    kiln_sweep_journal_note (self->journal, "%s",
                             _ ("Oclgrind is a simulator, so its times say little about a real "
                                "device."));
}

static gboolean
check_size (const KilnRanking *ranking, double budget, GError **error)
{
  if (budget > 0 || (ranking->n_wanted > 0 && ranking->n_wanted <= KILN_MAX_VARIANTS))
    return TRUE;

  g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
               _ ("The values have %llu combinations, which are too many to try them all. Give the "
                  "sweep a time budget."),
               (unsigned long long) ranking->space->size);
  return FALSE;
}

static void
tell_search (KilnTuner *tuner)
{
  g_autoptr (KilnRanking) ranking = kiln_sweep_journal_dup_ranking (tuner->journal);

  g_clear_pointer (&tuner->search, kiln_search_free);
  tuner->search = kiln_search_new (ranking->space, tuner->seed);
  for (guint i = 0; i < ranking->variants->len; i++)
    {
      const KilnVariant *variant = ranking->variants->pdata[i];

      kiln_search_hear (tuner->search, variant->point, variant->seconds);
    }
}

static void
tune (KilnSweep *self, double budget, GError **error)
{
  KilnTuner tuner = {
    self->engine,          self->device, self->sources,           self->journal,
    self->request.timeout, budget,       self->request.n_workers, self->request.seed,
    self->stopping
  };

  kiln_tuner_init (&tuner);
  tell_search (&tuner);
  if (kiln_tuner_find_yardstick (&tuner))
    {
      /* Another yardstick may have voided some of the earlier variants. */
      tell_search (&tuner);
      set_phase (self, PHASE_SEARCHING);
      kiln_tuner_search (&tuner);
      set_phase (self, PHASE_FINAL);
      kiln_tuner_hold_finals (&tuner);
    }

  if (tuner.error != NULL)
    g_propagate_error (error, g_steal_pointer (&tuner.error));
  kiln_tuner_clear (&tuner);
}

static void
sweep (KilnSweep *self, GError **error)
{
  g_autoptr (KilnRanking) ranking = NULL;
  double budget;

  if (!read_budget (kiln_sweep_sources_get_setup (self->sources), &budget, error) ||
      !kiln_sweep_sources_open (self->sources, self->stopping, error) ||
      !kiln_sweep_journal_open (self->journal, self->device, self->request.timeout,
                                self->request.starts_afresh, self->stopping, error))
    return;

  add_notes (self);
  ranking = kiln_sweep_journal_dup_ranking (self->journal);
  if (check_size (ranking, budget, error) && !self->request.only_recalls &&
      !kiln_ranking_is_complete (ranking))
    tune (self, budget, error);
}

static void
sweep_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  KilnSweep *self = source;
  g_autoptr (GError) error = NULL;

  sweep (self, &error);
  g_atomic_int_set (&self->phase, PHASE_ENDED);
  if (error == NULL || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, g_steal_pointer (&error));
}

/* The object */

static void
kiln_sweep_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KilnSweep *self = KILN_SWEEP (object);

  if (id == PROP_RANKING)
    g_value_set_pointer (value, self->ranking);
  else
    g_value_set_string (value, self->activity);
}

static void
kiln_sweep_finalize (GObject *object)
{
  KilnSweep *self = KILN_SWEEP (object);

  g_clear_pointer (&self->ranking, kiln_ranking_unref);
  g_free (self->activity);
  kiln_sweep_journal_free (self->journal);
  kiln_sweep_sources_free (self->sources);
  g_object_unref (self->stopping);
  g_main_context_unref (self->context);
  g_object_unref (self->device);
  g_object_unref (self->engine);

  G_OBJECT_CLASS (kiln_sweep_parent_class)->finalize (object);
}

static void
kiln_sweep_class_init (KilnSweepClass *klass)
{
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = kiln_sweep_get_property;
  object_class->finalize = kiln_sweep_finalize;

  properties[PROP_RANKING] = g_param_spec_pointer ("ranking", NULL, NULL, flags);
  properties[PROP_ACTIVITY] = g_param_spec_string ("activity", NULL, NULL, NULL, flags);
  g_object_class_install_properties (object_class, N_PROPERTIES, properties);
}

static void
kiln_sweep_init (KilnSweep *self)
{
  self->stopping = g_cancellable_new ();
  self->context = g_main_context_ref_thread_default ();
}

KilnSweep *
kiln_sweep_new (const KilnSweepRequest *request, KilnEngine *engine)
{
  KilnSweep *self = g_object_new (KILN_TYPE_SWEEP, NULL);

  self->engine = g_object_ref (engine);
  self->device = g_object_ref (request->device);
  self->request = *request;
  self->sources = kiln_sweep_sources_new (request->program, request->texts, request->setup);
  self->journal = kiln_sweep_journal_new (self->sources, queue_update, self);
  self->activity = describe_activity (self);
  return self;
}

void
kiln_sweep_run_async (KilnSweep *self, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, callback, user_data);

  g_task_set_source_tag (task, kiln_sweep_run_async);
  kiln_task_run_at_full_priority (task, sweep_in_thread);
}

gboolean
kiln_sweep_run_finish (KilnSweep *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, self), FALSE);

  update (self);
  return g_task_propagate_boolean (G_TASK (result), error);
}

void
kiln_sweep_stop (KilnSweep *self)
{
  g_cancellable_cancel (self->stopping);
}

KilnRanking *
kiln_sweep_get_ranking (KilnSweep *self)
{
  return self->ranking;
}

const char *
kiln_sweep_get_activity (KilnSweep *self)
{
  return self->activity;
}
