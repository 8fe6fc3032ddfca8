#include "config.h"

#include "cli/commands/kiln-round.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-console.h"
#include "engine/processes/kiln-clock.h"

/* A command that ends sooner shows no progress. */
#define QUIET_SECONDS 1
#define PROGRESS_INTERVAL_MS 200

typedef struct
{
  KilnBatch *batch;
  const KilnInput *input;
  GPtrArray *results;
} Round;

static gboolean
is_busy (KilnResult *result)
{
  return kiln_result_get_build (result) == NULL ||
         kiln_kernel_survey_is_busy (kiln_result_get_survey (result));
}

static gboolean
show_progress (gpointer data)
{
  const Round *self = data;
  const KilnBatch *batch = self->batch;
  guint seconds = (guint) kiln_seconds_since (batch->start);
  g_autofree char *title = kiln_input_dup_title (self->input);
  g_autoptr (GString) devices = g_string_new (NULL);

  for (guint i = 0; i < self->results->len; i++)
    {
      KilnResult *result = self->results->pdata[i];

      if (is_busy (result))
        g_string_append_printf (devices, " · %s",
                                kiln_device_get_id (kiln_result_get_device (result)));
      if (kiln_result_is_repeating (result))
        g_string_append_printf (devices, " %u/%u",
                                kiln_repetition_get_n_ended (kiln_result_get_repetition (result)) +
                                    1,
                                batch->arguments->repeat);
    }

  if (seconds >= QUIET_SECONDS)
    /* Translators: the program's number, how many there are, seconds, its name, and devices */
    kiln_console_show_progress (_ ("[%u/%u] %u s · Building %s%s"), batch->input_number,
                                batch->n_inputs, seconds, title, devices->str);
  return G_SOURCE_CONTINUE;
}

static KilnResult *
start (KilnBatch *batch, KilnDevice *device, const KilnJob *job, KilnRoundScope scope)
{
  KilnResult *result = kiln_result_new (batch->engine, device);
  KilnKernelSurvey *survey = kiln_result_get_survey (result);

  kiln_kernel_survey_set_detailed (survey, batch->arguments->verbose);
  g_signal_connect_swapped (result, "finished",
                            scope == KILN_ROUND_WITH_KERNELS
                                ? G_CALLBACK (kiln_kernel_survey_skip_pause)
                                : G_CALLBACK (kiln_kernel_survey_stop),
                            survey);
  if (batch->arguments->repeat > 0)
    kiln_result_start_repeated (result, job, batch->arguments->repeat);
  else
    kiln_result_start (result, job);
  return result;
}

static void
tell_of_damage (KilnBatch *batch, KilnResult *result)
{
  const char *damage;

  if (kiln_result_get_build (result)->cache_use == KILN_CACHE_DAMAGED)
    kiln_batch_complain (batch, KILN_EXIT_OK, kiln_result_get_build (result)->cache_note);
  if ((damage = kiln_kernel_survey_get_damage (kiln_result_get_survey (result))) != NULL)
    kiln_batch_complain (batch, KILN_EXIT_OK, damage);
}

GPtrArray *
kiln_round_start (KilnBatch *batch,
                  const KilnInput *input,
                  KilnCooked *cooked,
                  GPtrArray *devices,
                  KilnRoundScope scope,
                  guint lane)
{
  GPtrArray *results = g_ptr_array_new_with_free_func (g_object_unref);
  const KilnJob job = { cooked, input->options, batch->flags | lane * KILN_BUILD_FLAGS_FIRST_LANE,
                        batch->timeout };

  for (guint i = 0; i < devices->len; i++)
    g_ptr_array_add (results, start (batch, devices->pdata[i], &job, scope));
  return results;
}

gboolean
kiln_round_is_busy (GPtrArray *results)
{
  for (guint i = 0; i < results->len; i++)
    if (is_busy (results->pdata[i]))
      return TRUE;
  return FALSE;
}

void
kiln_round_finish (KilnBatch *batch,
                   const KilnInput *input,
                   GPtrArray *results,
                   KilnRoundFunc meanwhile,
                   gpointer data)
{
  Round self = { batch, input, results };
  guint progress_source = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, &self);

  /* Many short rounds make a long command too. */
  show_progress (&self);
  while (kiln_round_is_busy (results))
    {
      g_main_context_iteration (NULL, TRUE);
      if (meanwhile != NULL)
        meanwhile (data);
    }
  g_source_remove (progress_source);

  for (guint i = 0; i < results->len; i++)
    tell_of_damage (batch, results->pdata[i]);
}

GPtrArray *
kiln_round_await (KilnBatch *batch,
                  const KilnInput *input,
                  KilnCooked *cooked,
                  GPtrArray *devices,
                  KilnRoundScope scope)
{
  GPtrArray *results = kiln_round_start (batch, input, cooked, devices, scope, 0);

  kiln_round_finish (batch, input, results, NULL, NULL);
  return results;
}
