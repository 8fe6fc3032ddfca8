/* This criterion wants a build to fail as the original's did. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "engine/reduce/kiln-criterion.h"
#include "engine/reduce/kiln-prober.h"
#include "engine/reduce/kiln-referee.h"

#define N_CONFIRMATIONS 3

/* Without this margin, shrinking would end at a program that times out only every other time. */
#define TIMEOUT_MARGIN 1.5

typedef struct
{
  KilnCriterion criterion;
  KilnTrials *trials;
  KilnProber *prober;
  double timeout;

  /* Each of these is NULL unless it accepts the original. */
  KilnReferee *clang;
  KilnReferee *second_device;

  KilnFailure *failure;
  GStrv errors; /* @errors are those of the best program so far. */
} Criterion;

/* Trials */

static KilnBuild *
probe (Criterion *self, const char *text, const KilnOptions *options, GError **kernel_error)
{
  KilnBuild *build = kiln_prober_build (self->prober, text, options, self->timeout, kernel_error);

  kiln_trials_count (self->trials, build->status != KILN_BUILD_UNAVAILABLE);
  return build;
}

/* A message amid new errors is easy to come by, and has another cause. But where the compiler gave
 * up early, errors that look new may have been there all along. */
static gboolean
has_new_errors (const Criterion *self, GStrv errors)
{
  for (char **known = self->errors; *known != NULL; known++)
    if (strstr (*known, "too many errors") != NULL)
      return FALSE;

  for (char **error = errors; *error != NULL; error++)
    if (!g_strv_contains ((const char *const *) self->errors, *error))
      return TRUE;
  return g_strv_length (errors) > g_strv_length (self->errors);
}

/* Returns the errors of the build if it fails in the same way, or NULL. */
static GStrv
try_build (Criterion *self, const char *text, const KilnOptions *options)
{
  g_autoptr (GError) kernel_error = NULL;
  g_autoptr (KilnBuild) build =
      probe (self, text, options, self->failure->at_kernels ? &kernel_error : NULL);
  g_auto (GStrv) errors = kiln_failure_list_errors (build);

  if (!kiln_failure_is_shown_by (self->failure, build, kernel_error) ||
      (build->status == KILN_BUILD_FAILED && has_new_errors (self, errors)))
    return NULL;
  return g_steal_pointer (&errors);
}

/* clang is far quicker than a driver, so it is asked first. */
static gboolean
holds (KilnCriterion *criterion, const char *text, const KilnOptions *options)
{
  Criterion *self = (Criterion *) criterion;
  g_auto (GStrv) errors = NULL;

  if ((self->clang != NULL && !kiln_referee_passes (self->clang, text, options)) ||
      (errors = try_build (self, text, options)) == NULL ||
      (self->second_device != NULL && !kiln_referee_passes (self->second_device, text, options)))
    return FALSE;

  if (self->clang != NULL)
    kiln_referee_keep (self->clang);
  if (self->second_device != NULL)
    kiln_referee_keep (self->second_device);
  g_strfreev (self->errors);
  self->errors = g_steal_pointer (&errors);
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
explain_no_failure (const Criterion *self, const KilnFailure *unmatched, GError **error)
{
  const char *label = kiln_device_get_label (self->trials->setup->device);
  g_autofree char *other = unmatched != NULL ? kiln_failure_describe (unmatched) : NULL;

  if (other != NULL)
    g_set_error (error, KILN_REDUCER_ERROR, KILN_REDUCER_ERROR_NO_FAILURE,
                 /* Translators: a device, the text to look for, and a message */
                 _ ("No failure on %s matches “%s”. It fails with: %s"), label,
                 self->trials->setup->match, other);
  else
    g_set_error (error, KILN_REDUCER_ERROR, KILN_REDUCER_ERROR_NO_FAILURE,
                 _ ("There is no failure to reduce: the program builds on %s."), label);
}

static gboolean
confirm_failure (Criterion *self, const char *text, GError **error)
{
  const KilnReducerSetup *setup = self->trials->setup;
  g_autoptr (KilnFailure) unmatched = NULL;
  guint n_failures = 0;

  for (guint i = 0; i < N_CONFIRMATIONS; i++)
    {
      g_autoptr (GError) kernel_error = NULL;
      g_autoptr (KilnBuild) build = probe (self, text, setup->options, &kernel_error);

      if (kiln_trials_are_stopped (self->trials))
        return check_available (build, error);

      if (self->failure == NULL)
        {
          self->failure = kiln_failure_new (build, kernel_error, setup->match);
          g_strfreev (self->errors);
          self->errors = kiln_failure_list_errors (build);
        }
      if (unmatched == NULL)
        unmatched = kiln_failure_new (build, kernel_error, NULL);
      if (self->failure == NULL || !kiln_failure_is_shown_by (self->failure, build, kernel_error))
        continue;

      n_failures++;
      if (self->failure->status == KILN_BUILD_TIMEOUT)
        self->timeout = setup->timeout * TIMEOUT_MARGIN;
    }

  if (self->failure == NULL)
    explain_no_failure (self, unmatched, error);
  else if (n_failures < N_CONFIRMATIONS && self->failure->status == KILN_BUILD_TIMEOUT)
    g_set_error (
        error, KILN_REDUCER_ERROR, KILN_REDUCER_ERROR_UNSTABLE,
        _ ("The time-out on %s is not stable: the build can end within %g s. Try a shorter time limit."),
        kiln_device_get_label (setup->device), self->timeout);
  else if (n_failures < N_CONFIRMATIONS)
    {
      g_autofree char *description = kiln_failure_describe (self->failure);

      g_set_error (error, KILN_REDUCER_ERROR, KILN_REDUCER_ERROR_UNSTABLE,
                   /* Translators: a device, two counts, and a sentence on the failure */
                   _ ("The failure on %s is not stable: it came in only %u of %u builds. %s"),
                   kiln_device_get_label (setup->device), n_failures, N_CONFIRMATIONS, description);
    }
  return n_failures == N_CONFIRMATIONS;
}

static gboolean
confirm_witness (Criterion *self, const char *text, GError **error)
{
  const KilnReducerSetup *setup = self->trials->setup;
  const char *label = kiln_device_get_label (setup->witness);
  g_autoptr (GError) cause = NULL;

  self->second_device = kiln_referee_new_for_device (self->trials, setup->witness);
  if (kiln_referee_admit (self->second_device, text, setup->options, &cause))
    return TRUE;

  if (cause->code == KILN_REDUCER_ERROR_WITNESS)
    g_set_error (error, KILN_REDUCER_ERROR, cause->code,
                 _ ("The program does not build on %s to begin with: %s"), label, cause->message);
  else if (g_atomic_int_get (&self->trials->has_lost_device))
    g_set_error (error, KILN_REDUCER_ERROR, cause->code, "%s: %s", label, cause->message);
  else
    return TRUE;
  return FALSE;
}

/* Takes ownership of @referee, which may be NULL, and returns it if it accepts the original. */
static KilnReferee *
appoint (Criterion *self, KilnReferee *referee, const char *text, GError **error)
{
  g_autoptr (KilnReferee) owned = referee;

  if (owned == NULL || !kiln_referee_admit (owned, text, self->trials->setup->options, error))
    return NULL;
  return g_steal_pointer (&owned);
}

/* If the device lacks something, clang in its guise fails too, but plain clang need not. If plain
 * clang has the very same error, the source is at fault and no device need be asked. */
static void
find_referee (Criterion *self, const char *text)
{
  const KilnReducerSetup *setup = self->trials->setup;
  g_autoptr (GError) refusal = NULL;

  self->clang = appoint (self, kiln_referee_new_clang (self->trials, setup->device), text, NULL);
  if (self->clang == NULL)
    self->clang = appoint (self, kiln_referee_new_clang (self->trials, NULL), text, &refusal);
  if (self->clang != NULL ||
      (refusal != NULL && self->failure->status == KILN_BUILD_FAILED &&
       g_str_has_prefix (refusal->message, self->errors[0]) && *self->errors[0] != '\0'))
    return;

  for (guint i = 0; self->second_device == NULL && i < setup->bystanders->len; i++)
    self->second_device = appoint (
        self, kiln_referee_new_for_device (self->trials, setup->bystanders->pdata[i]), text, NULL);
}

static gboolean
confirm (KilnCriterion *criterion, const char *text, GError **error)
{
  Criterion *self = (Criterion *) criterion;
  const KilnReducerSetup *setup = self->trials->setup;

  if (!check_options (setup, error) || !confirm_failure (self, text, error) ||
      (setup->witness != NULL && !confirm_witness (self, text, error)))
    return FALSE;

  if (!kiln_trials_are_stopped (self->trials))
    find_referee (self, text);
  criterion->wants_valid_code = self->clang != NULL || self->second_device != NULL;
  return TRUE;
}

static void
refresh (KilnCriterion *criterion)
{
  Criterion *self = (Criterion *) criterion;

  kiln_prober_refresh (self->prober);
  self->timeout = self->trials->setup->timeout;
}

static void
conclude (KilnCriterion *criterion, KilnReduction *result)
{
  Criterion *self = (Criterion *) criterion;

  result->failure = g_steal_pointer (&self->failure);
  if (self->clang != NULL)
    g_ptr_array_add (result->referees, g_strdup (kiln_referee_get_name (self->clang)));
  if (self->second_device != NULL)
    g_ptr_array_add (result->referees, g_strdup (kiln_referee_get_name (self->second_device)));
}

static void
free_criterion (KilnCriterion *criterion)
{
  Criterion *self = (Criterion *) criterion;

  kiln_prober_free (self->prober);
  g_clear_pointer (&self->clang, kiln_referee_free);
  g_clear_pointer (&self->second_device, kiln_referee_free);
  g_clear_pointer (&self->failure, kiln_failure_free);
  g_strfreev (self->errors);
  g_free (self);
}

KilnCriterion *
kiln_failure_criterion_new (KilnTrials *trials)
{
  Criterion *self = g_new (Criterion, 1);

  *self = (Criterion){ { confirm, holds, refresh, conclude, free_criterion },
                       trials,
                       kiln_prober_new (trials->pool, trials->setup->device, trials->stop),
                       trials->setup->timeout };
  return &self->criterion;
}
