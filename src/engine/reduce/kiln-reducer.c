#include "config.h"

#include "engine/reduce/kiln-reducer.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "core/reduce/kiln-shrinker.h"
#include "core/source/kiln-text.h"
#include "engine/devices/kiln-device-private.h"
#include "engine/kiln-engine-private.h"
#include "engine/processes/kiln-clock.h"
#include "engine/processes/kiln-task.h"
#include "engine/reduce/kiln-criterion.h"
#include "engine/run/kiln-runner.h"

struct _KilnReducer
{
  GObject parent_instance;

  KilnEngine *engine;
  KilnReducerSetup setup; /* @setup owns what it points to. */
  KilnTrials trials;
  KilnCriterion *criterion; /* Only the thread sees @criterion. */
  guint time_limit_id;
  gint64 start;
  guint n_original_lines;

  /* Access to these fields is atomic. */
  int is_confirmed;
  int n_lines;
};

G_DEFINE_FINAL_TYPE (KilnReducer, kiln_reducer, G_TYPE_OBJECT)
G_DEFINE_QUARK (KilnReducerError, kiln_reducer_error)

static void
kiln_reducer_finalize (GObject *object)
{
  KilnReducer *self = KILN_REDUCER (object);

  g_object_unref (self->engine);
  g_object_unref (self->setup.cooked);
  kiln_options_free ((KilnOptions *) self->setup.options);
  g_object_unref (self->setup.device);
  g_clear_object (&self->setup.witness);
  g_free ((char *) self->setup.match);
  g_clear_object (&self->setup.rival);
  g_clear_object (&self->setup.checker);
  if (self->setup.launch != NULL)
    kiln_setup_free ((KilnSetup *) self->setup.launch);
  g_ptr_array_unref (self->setup.bystanders);
  g_object_unref (self->trials.stop);

  G_OBJECT_CLASS (kiln_reducer_parent_class)->finalize (object);
}

static void
kiln_reducer_class_init (KilnReducerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_reducer_finalize;
}

static void
kiln_reducer_init (KilnReducer *self)
{
  self->trials = (KilnTrials){ &self->setup, .stop = g_cancellable_new () };
}

/* Oclgrind comes first, since it builds soonest. */
static GPtrArray *
list_bystanders (KilnEngine *engine, KilnDevice *failing)
{
  GListModel *devices = G_LIST_MODEL (kiln_engine_get_devices (engine));
  GPtrArray *bystanders = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < g_list_model_get_n_items (devices); i++)
    {
      g_autoptr (KilnDevice) device = g_list_model_get_item (devices, i);

      if (kiln_device_get_host (device) == NULL &&
          kiln_device_get_driver (device) != kiln_device_get_driver (failing))
        g_ptr_array_insert (bystanders, kiln_device_is_oclgrind (device) ? 0 : -1,
                            g_object_ref (device));
    }
  return bystanders;
}

/* Of one device's two sides, only the second is without optimization. */
static KilnOptions *
dup_options (const KilnReducerSetup *setup)
{
  KilnOptions *options = kiln_options_new ();

  for (guint i = 0; i < kiln_options_get_length (setup->options); i++)
    {
      const KilnOption *option = kiln_options_get (setup->options, i);

      if (setup->rival != setup->device || !g_str_equal (option->value, KILN_UNOPTIMIZED))
        kiln_options_add (options, option->kind, option->value, NULL);
    }
  return options;
}

KilnReducer *
kiln_reducer_new (KilnEngine *engine, const KilnReducerSetup *setup)
{
  KilnReducer *self;
  const char *text;
  gsize length;

  g_return_val_if_fail (setup->device != setup->witness && setup->timeout > 0, NULL);
  g_return_val_if_fail (setup->rival == NULL || (setup->checker != NULL && setup->launch != NULL),
                        NULL);

  self = g_object_new (KILN_TYPE_REDUCER, NULL);
  self->engine = g_object_ref (engine);
  self->trials.pool = kiln_engine_get_pool (engine);
  self->setup = (KilnReducerSetup){
    .cooked = g_object_ref (setup->cooked),
    .options = dup_options (setup),
    .device = g_object_ref (setup->device),
    .timeout = setup->timeout,
    .max_time = setup->max_time,
    .match = g_strdup (setup->match),
    .launch = setup->launch != NULL ? kiln_setup_copy (setup->launch) : NULL,
    .has_other_programs = setup->has_other_programs,
    .bystanders = list_bystanders (engine, setup->device),
  };
  g_set_object (&self->setup.witness, setup->witness);
  g_set_object (&self->setup.rival, setup->rival);
  g_set_object (&self->setup.checker, setup->checker);

  text = g_bytes_get_data (kiln_cooked_get_text (setup->cooked), &length);
  self->n_original_lines = kiln_text_count_lines (text, length);
  self->n_lines = (int) self->n_original_lines;
  return self;
}

static gboolean
still_holds (const char *text, const KilnOptions *options, gpointer data)
{
  KilnReducer *self = data;

  if (!self->criterion->holds (self->criterion, text, options))
    return FALSE;
  g_atomic_int_set (&self->n_lines, (int) kiln_text_count_lines (text, strlen (text)));
  return TRUE;
}

static char *
dup_with_options (const char *text, const KilnOptions *options)
{
  g_autofree char *words = g_strdelimit (kiln_options_to_string (options, NULL), "\r\n", ' ');
  gboolean is_continued =
      g_str_has_suffix (g_strchomp (words), "\\") || g_str_has_suffix (words, "?\?/");

  if (*words == '\0')
    return g_strdup (text);
  return g_strconcat ("// Build options: ", words, is_continued ? "\n\n" : "\n",
                      text + (*text == '\n'), NULL);
}

static KilnReductionEnd
check_result (KilnReducer *self, const KilnReduction *result)
{
  if (!g_atomic_int_get (&self->is_confirmed))
    return KILN_REDUCTION_UNCONFIRMED;

  /* A warm worker may have failed through what earlier trials left in it. */
  self->criterion->refresh (self->criterion);
  if (!kiln_trials_are_stopped (&self->trials) && still_holds (result->text, result->options, self))
    return KILN_REDUCTION_COMPLETE;
  if (g_atomic_int_get (&self->trials.has_lost_device))
    return KILN_REDUCTION_DEVICE_LOST;
  return kiln_trials_are_stopped (&self->trials) ? KILN_REDUCTION_STOPPED : KILN_REDUCTION_UNSTEADY;
}

static KilnReduction *
reduce (KilnReducer *self, GError **error)
{
  const KilnReducerSetup *setup = &self->setup;
  GBytes *bytes = kiln_cooked_get_text (setup->cooked);
  g_autoptr (GString) text =
      g_string_new_len (g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes));
  g_autoptr (KilnCriterion) criterion = setup->rival != NULL
                                            ? kiln_difference_criterion_new (&self->trials)
                                            : kiln_failure_criterion_new (&self->trials);
  g_autoptr (KilnShrinker) shrinker =
      kiln_shrinker_new (text->str, setup->options, still_holds, self);
  KilnReduction *result;

  self->criterion = criterion;
  if (!criterion->confirm (criterion, text->str, error))
    return NULL;

  if (criterion->wants_valid_code)
    kiln_shrinker_keep_returns (shrinker);
  if (!kiln_trials_are_stopped (&self->trials))
    {
      g_atomic_int_set (&self->is_confirmed, TRUE);
      kiln_shrinker_run (shrinker, self->trials.stop);
    }

  result = kiln_reduction_new (setup->device);
  result->options = kiln_options_copy (kiln_shrinker_get_options (shrinker));
  result->text = dup_with_options (kiln_shrinker_get_text (shrinker), result->options);
  result->end = check_result (self, result);
  if (result->end != KILN_REDUCTION_UNCONFIRMED)
    criterion->conclude (criterion, result);
  result->n_original_lines = self->n_original_lines;
  result->n_lines = kiln_text_count_lines (result->text, strlen (result->text));
  result->n_trials = g_atomic_int_get (&self->trials.n_builds);
  result->seconds = kiln_seconds_since (self->start);
  return result;
}

static void
reduce_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;
  KilnReduction *result = reduce (source, &error);

  if (result != NULL)
    g_task_return_pointer (task, result, (GDestroyNotify) kiln_reduction_free);
  else
    g_task_return_error (task, error);
}

static void
on_time_up (gpointer data)
{
  KilnReducer *self = data;

  self->time_limit_id = 0;
  kiln_reducer_stop (self);
}

void
kiln_reducer_run_async (KilnReducer *self, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = NULL;

  g_return_if_fail (KILN_IS_REDUCER (self) && self->start == 0);

  self->start = g_get_monotonic_time ();
  if (self->setup.max_time > 0)
    self->time_limit_id =
        g_timeout_add_once ((guint) MIN (self->setup.max_time * 1000, G_MAXINT), on_time_up, self);

  task = g_task_new (self, NULL, callback, user_data);
  g_task_set_source_tag (task, kiln_reducer_run_async);
  kiln_task_run_in_own_thread (task, reduce_in_thread);
}

KilnReduction *
kiln_reducer_run_finish (KilnReducer *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (g_task_is_valid (result, self), NULL);

  g_clear_handle_id (&self->time_limit_id, g_source_remove);
  return g_task_propagate_pointer (G_TASK (result), error);
}

void
kiln_reducer_stop (KilnReducer *self)
{
  g_return_if_fail (KILN_IS_REDUCER (self));

  g_cancellable_cancel (self->trials.stop);
}

char *
kiln_reducer_dup_progress (KilnReducer *self)
{
  int n_lines = g_atomic_int_get (&self->n_lines);

  if (!g_atomic_int_get (&self->is_confirmed))
    return self->setup.rival != NULL
               ? g_strdup (_ ("Confirming the difference, and checking the kernel…"))
               : g_strdup_printf (_ ("Confirming the failure on %s…"),
                                  kiln_device_get_label (self->setup.device));
  return g_strdup_printf (
      /* Translators: “build” is a noun here, with the number of the one under way */
      ngettext ("%d line left of %u · build %d · %.0f s", "%d lines left of %u · build %d · %.0f s",
                n_lines),
      n_lines, self->n_original_lines, g_atomic_int_get (&self->trials.n_builds) + 1,
      kiln_seconds_since (self->start));
}

double
kiln_reducer_get_fraction (KilnReducer *self)
{
  double left =
      log (1 + g_atomic_int_get (&self->n_lines)) / log (1 + MAX (self->n_original_lines, 1));

  return MAX (1 - left, 0);
}
