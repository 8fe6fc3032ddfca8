#include "config.h"

#include "engine/reduce/kiln-reducer.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "core/reduce/kiln-shrinker.h"
#include "core/source/kiln-text.h"
#include "engine/kiln-engine-private.h"
#include "engine/processes/kiln-clock.h"
#include "engine/processes/kiln-task.h"
#include "engine/reduce/kiln-prober.h"

#define N_CONFIRMATIONS 3

/* Without this margin, shrinking would end at a program that times out only every other time. */
#define TIMEOUT_MARGIN 1.5

struct _KilnReducer
{
  GObject parent_instance;

  KilnEngine *engine;
  KilnReducerSetup setup; /* @setup owns what it points to. */
  GCancellable *stop;
  guint time_limit_id;
  gint64 start;
  guint n_original_lines;

  /* Access to these fields is atomic. */
  int is_confirmed;
  int n_lines;
  int n_trials;
};

/* A Run holds what only the thread sees. */
typedef struct
{
  KilnReducer *reducer;
  KilnProber *prober;
  KilnProber *witness;
  double timeout;
  gboolean lost_device;

  KilnFailure *failure;
  GStrv errors; /* @errors are those of the best program so far. */
} Run;

G_DEFINE_FINAL_TYPE (KilnReducer, kiln_reducer, G_TYPE_OBJECT)
G_DEFINE_QUARK (KilnReducerError, kiln_reducer_error)

static void
clear_run (Run *run)
{
  g_clear_pointer (&run->prober, kiln_prober_free);
  g_clear_pointer (&run->witness, kiln_prober_free);
  g_clear_pointer (&run->failure, kiln_failure_free);
  g_strfreev (run->errors);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Run, clear_run)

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
  g_object_unref (self->stop);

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
  self->stop = g_cancellable_new ();
}

KilnReducer *
kiln_reducer_new (KilnEngine *engine, const KilnReducerSetup *setup)
{
  KilnReducer *self;
  const char *text;
  gsize length;

  g_return_val_if_fail (setup->device != setup->witness && setup->timeout > 0, NULL);

  self = g_object_new (KILN_TYPE_REDUCER, NULL);
  self->engine = g_object_ref (engine);
  self->setup = *setup;
  self->setup.options = kiln_options_copy (setup->options);
  self->setup.match = g_strdup (setup->match);
  g_object_ref (setup->cooked);
  g_object_ref (setup->device);
  if (setup->witness != NULL)
    g_object_ref (setup->witness);

  text = g_bytes_get_data (kiln_cooked_get_text (setup->cooked), &length);
  self->n_original_lines = kiln_text_count_lines (text, length);
  self->n_lines = (int) self->n_original_lines;
  return self;
}

static gboolean
is_stopped (const Run *run)
{
  return g_cancellable_is_cancelled (run->reducer->stop);
}

/* Trials */

static KilnBuild *
probe (Run *run,
       KilnProber *prober,
       const char *text,
       const KilnOptions *options,
       GError **kernel_error)
{
  double timeout = prober == run->prober ? run->timeout : run->reducer->setup.timeout;
  KilnBuild *build = kiln_prober_build (prober, text, options, timeout, kernel_error);

  g_atomic_int_inc (&run->reducer->n_trials);
  if (build->status == KILN_BUILD_UNAVAILABLE)
    {
      run->lost_device = TRUE;
      g_cancellable_cancel (run->reducer->stop);
    }
  return build;
}

/* A message amid new errors is easy to come by, and has another cause. But where the compiler gave
 * up early, errors that look new may have been there all along. */
static gboolean
has_new_errors (const Run *run, GStrv errors)
{
  for (char **known = run->errors; *known != NULL; known++)
    if (strstr (*known, "too many errors") != NULL)
      return FALSE;

  for (char **error = errors; *error != NULL; error++)
    if (!g_strv_contains ((const char *const *) run->errors, *error))
      return TRUE;
  return g_strv_length (errors) > g_strv_length (run->errors);
}

static gboolean
still_fails (const char *text, const KilnOptions *options, gpointer data)
{
  Run *run = data;
  g_autoptr (GError) kernel_error = NULL;
  g_autoptr (KilnBuild) build =
      probe (run, run->prober, text, options, run->failure->at_kernels ? &kernel_error : NULL);
  g_autoptr (KilnBuild) second = NULL;
  g_auto (GStrv) errors = kiln_failure_list_errors (build);

  if (!kiln_failure_is_shown_by (run->failure, build, kernel_error) ||
      (build->status == KILN_BUILD_FAILED && has_new_errors (run, errors)))
    return FALSE;
  if (run->witness != NULL &&
      (second = probe (run, run->witness, text, options, NULL))->status != KILN_BUILD_OK)
    return FALSE;

  g_strfreev (run->errors);
  run->errors = g_steal_pointer (&errors);
  g_atomic_int_set (&run->reducer->n_lines, (int) kiln_text_count_lines (text, strlen (text)));
  return TRUE;
}

/* Confirming. These functions also return TRUE if they are stopped. */

static gboolean
check_options (const KilnReducerSetup *setup, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autofree char *spelt =
      kiln_options_spell (setup->options, kiln_device_get_platform (setup->device), &cause);

  if (spelt == NULL)
    g_set_error_literal (error, KILN_REDUCER_ERROR, KILN_REDUCER_ERROR_OPTIONS, cause->message);
  return spelt != NULL;
}

static gboolean
check_available (KilnBuild *build, GError **error)
{
  if (build->status == KILN_BUILD_UNAVAILABLE)
    g_set_error (error, KILN_REDUCER_ERROR, KILN_REDUCER_ERROR_UNAVAILABLE, "%s: %s",
                 kiln_device_get_label (build->device),
                 kiln_build_get_first_error (build)->message);
  return build->status != KILN_BUILD_UNAVAILABLE;
}

static void
explain_no_failure (const Run *run, const KilnFailure *unmatched, GError **error)
{
  const char *label = kiln_device_get_label (run->reducer->setup.device);
  g_autofree char *other = unmatched != NULL ? kiln_failure_describe (unmatched) : NULL;

  if (other != NULL)
    g_set_error (error, KILN_REDUCER_ERROR, KILN_REDUCER_ERROR_NO_FAILURE,
                 /* Translators: a device, the text to look for, and a message */
                 _ ("No failure on %s matches “%s”. It fails with: %s"), label,
                 run->reducer->setup.match, other);
  else
    g_set_error (error, KILN_REDUCER_ERROR, KILN_REDUCER_ERROR_NO_FAILURE,
                 _ ("There is no failure to reduce: the program builds on %s."), label);
}

static gboolean
confirm_failure (Run *run, const char *text, GError **error)
{
  const KilnReducerSetup *setup = &run->reducer->setup;
  g_autoptr (KilnFailure) unmatched = NULL;
  guint n_failures = 0;

  for (guint i = 0; i < N_CONFIRMATIONS; i++)
    {
      g_autoptr (GError) kernel_error = NULL;
      g_autoptr (KilnBuild) build = probe (run, run->prober, text, setup->options, &kernel_error);

      if (is_stopped (run))
        return check_available (build, error);

      if (run->failure == NULL)
        {
          run->failure = kiln_failure_new (build, kernel_error, setup->match);
          g_strfreev (run->errors);
          run->errors = kiln_failure_list_errors (build);
        }
      if (unmatched == NULL)
        unmatched = kiln_failure_new (build, kernel_error, NULL);
      if (run->failure == NULL || !kiln_failure_is_shown_by (run->failure, build, kernel_error))
        continue;

      n_failures++;
      if (run->failure->status == KILN_BUILD_TIMEOUT)
        run->timeout = setup->timeout * TIMEOUT_MARGIN;
    }

  if (run->failure == NULL)
    explain_no_failure (run, unmatched, error);
  else if (n_failures < N_CONFIRMATIONS && run->failure->status == KILN_BUILD_TIMEOUT)
    g_set_error (
        error, KILN_REDUCER_ERROR, KILN_REDUCER_ERROR_UNSTABLE,
        _ ("The time-out on %s is not stable: the build can end within %g s. Try a shorter time limit."),
        kiln_device_get_label (setup->device), run->timeout);
  else if (n_failures < N_CONFIRMATIONS)
    {
      g_autofree char *description = kiln_failure_describe (run->failure);

      g_set_error (error, KILN_REDUCER_ERROR, KILN_REDUCER_ERROR_UNSTABLE,
                   /* Translators: a device, two counts, and a sentence on the failure */
                   _ ("The failure on %s is not stable: it came in only %u of %u builds. %s"),
                   kiln_device_get_label (setup->device), n_failures, N_CONFIRMATIONS, description);
    }
  return n_failures == N_CONFIRMATIONS;
}

static gboolean
confirm_witness (Run *run, const char *text, GError **error)
{
  g_autoptr (KilnBuild) build = probe (run, run->witness, text, run->reducer->setup.options, NULL);
  g_autoptr (KilnFailure) failure = kiln_failure_new (build, NULL, NULL);
  g_autofree char *description = failure != NULL ? kiln_failure_describe (failure) : NULL;

  if (failure == NULL)
    return check_available (build, error);

  g_set_error (error, KILN_REDUCER_ERROR, KILN_REDUCER_ERROR_WITNESS,
               _ ("The program does not build on %s to begin with: %s"),
               kiln_device_get_label (build->device), description);
  return FALSE;
}

/* The run */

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
check_result (Run *run, const KilnReduction *result)
{
  if (!g_atomic_int_get (&run->reducer->is_confirmed))
    return KILN_REDUCTION_UNCONFIRMED;

  /* A warm worker may have failed through what earlier trials left in it. */
  kiln_prober_refresh (run->prober);
  run->timeout = run->reducer->setup.timeout;
  if (!is_stopped (run) && still_fails (result->text, result->options, run))
    return KILN_REDUCTION_COMPLETE;
  if (run->lost_device)
    return KILN_REDUCTION_DEVICE_LOST;
  return is_stopped (run) ? KILN_REDUCTION_STOPPED : KILN_REDUCTION_UNSTEADY;
}

static KilnReduction *
reduce (KilnReducer *self, GError **error)
{
  const KilnReducerSetup *setup = &self->setup;
  KilnPool *pool = kiln_engine_get_pool (self->engine);
  GBytes *bytes = kiln_cooked_get_text (setup->cooked);
  g_autoptr (GString) text =
      g_string_new_len (g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes));
  g_auto (Run) run = { self, kiln_prober_new (pool, setup->device, self->stop),
                       .timeout = setup->timeout };
  g_autoptr (KilnShrinker) shrinker =
      kiln_shrinker_new (text->str, setup->options, still_fails, &run);
  KilnReduction *result;

  if (!check_options (setup, error) || !confirm_failure (&run, text->str, error))
    return NULL;
  if (setup->witness != NULL)
    {
      run.witness = kiln_prober_new (pool, setup->witness, self->stop);
      if (!confirm_witness (&run, text->str, error))
        return NULL;
    }

  if (!is_stopped (&run))
    {
      g_atomic_int_set (&self->is_confirmed, TRUE);
      kiln_shrinker_run (shrinker, self->stop);
    }

  result = g_new0 (KilnReduction, 1);
  result->device = g_object_ref (setup->device);
  result->options = kiln_options_copy (kiln_shrinker_get_options (shrinker));
  result->text = dup_with_options (kiln_shrinker_get_text (shrinker), result->options);
  result->end = check_result (&run, result);
  if (result->end != KILN_REDUCTION_UNCONFIRMED)
    result->failure = g_steal_pointer (&run.failure);
  result->n_original_lines = self->n_original_lines;
  result->n_lines = kiln_text_count_lines (result->text, strlen (result->text));
  result->n_trials = g_atomic_int_get (&self->n_trials);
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

  g_cancellable_cancel (self->stop);
}

char *
kiln_reducer_dup_progress (KilnReducer *self)
{
  int n_lines = g_atomic_int_get (&self->n_lines);

  if (!g_atomic_int_get (&self->is_confirmed))
    return g_strdup_printf (_ ("Confirming the failure on %s…"),
                            kiln_device_get_label (self->setup.device));
  return g_strdup_printf (
      /* Translators: “build” is a noun here, with the number of the one under way */
      ngettext ("%d line left of %u · build %d · %.0f s", "%d lines left of %u · build %d · %.0f s",
                n_lines),
      n_lines, self->n_original_lines, g_atomic_int_get (&self->n_trials) + 1,
      kiln_seconds_since (self->start));
}

double
kiln_reducer_get_fraction (KilnReducer *self)
{
  double left =
      log (1 + g_atomic_int_get (&self->n_lines)) / log (1 + MAX (self->n_original_lines, 1));

  return MAX (1 - left, 0);
}
