#include "config.h"

#include "kiln-round.h"

#include <glib/gi18n.h>

#include "kiln-await.h"
#include "kiln-console.h"

/* A command that ends sooner shows no progress. */
#define QUIET_SECONDS 1
#define PROGRESS_INTERVAL_MS 200

/* The work on one device. It has a result or a repetition. */
typedef struct
{
  KilnDevice *device;
  GAsyncResult *result;
  KilnRepetition *repetition;
} Slot;

typedef struct
{
  const KilnRound *round;
  Slot *slots;
  guint n_slots;
} Work;

static gboolean
is_busy (const Slot *slot)
{
  return slot->repetition != NULL ? kiln_repetition_is_running (slot->repetition)
                                  : slot->result == NULL;
}

static gboolean
show_progress (gpointer data)
{
  const Work *work = data;
  const KilnRound *round = work->round;
  guint seconds = (g_get_monotonic_time () - round->start) / G_USEC_PER_SEC;
  g_autofree char *title = kiln_input_dup_title (round->input);
  g_autoptr (GString) devices = g_string_new (NULL);

  for (const Slot *slot = work->slots; slot < work->slots + work->n_slots; slot++)
    if (is_busy (slot))
      {
        g_string_append_printf (devices, " · %s", kiln_device_get_id (slot->device));
        if (slot->repetition != NULL)
          g_string_append_printf (devices, " %u/%u",
                                  kiln_repetition_get_n_ended (slot->repetition) + 1,
                                  round->batch->arguments->repeat);
      }

  if (seconds >= QUIET_SECONDS)
    /* Translators: the program's number, how many there are, seconds, its name, and devices */
    kiln_console_show_progress (_ ("[%u/%u] %u s · Building %s%s"), round->number, round->n_rounds,
                                seconds, title, devices->str);
  return G_SOURCE_CONTINUE;
}

static void
start (const KilnRound *self, Slot *slot, KilnCooked *cooked)
{
  KilnBatch *batch = self->batch;

  if (batch->arguments->repeat > 0)
    slot->repetition =
        kiln_repetition_new (batch->engine, slot->device, cooked, self->input->options,
                             batch->timeout, batch->arguments->repeat);
  else
    kiln_engine_build_async (batch->engine, slot->device, cooked, self->input->options,
                             batch->flags, batch->timeout, NULL, kiln_await_store, &slot->result);
}

static KilnOutcome *
finish (const KilnRound *self, Slot *slot)
{
  KilnBuild *build;

  while (is_busy (slot))
    g_main_context_iteration (NULL, TRUE);
  if (slot->repetition != NULL)
    return kiln_outcome_new_repeated (self->input, slot->repetition);

  build = kiln_engine_build_finish (self->batch->engine, slot->result);
  if (build->cache_use == KILN_CACHE_DAMAGED)
    kiln_batch_complain (self->batch, KILN_EXIT_OK, build->cache_note);
  return kiln_outcome_new (self->input, build);
}

GAsyncResult *
kiln_round_await_fetch (const KilnRound *self, GAsyncResult **slot)
{
  const char *damage = kiln_engine_get_fetch_damage (self->batch->engine, kiln_await (slot));

  if (damage != NULL)
    kiln_batch_complain (self->batch, KILN_EXIT_OK, damage);
  return *slot;
}

static gpointer
ref_diagnostic (gconstpointer diagnostic, gpointer user_data)
{
  return kiln_diagnostic_ref ((KilnDiagnostic *) diagnostic);
}

static void
fetch_kernels (const KilnRound *self, GPtrArray *outcomes)
{
  g_autofree GAsyncResult **results = g_new0 (GAsyncResult *, outcomes->len);

  for (guint i = 0; i < outcomes->len; i++)
    {
      KilnBuild *build = ((KilnOutcome *) outcomes->pdata[i])->build;

      if (build->status == KILN_BUILD_OK && self->batch->arguments->verbose)
        kiln_engine_fetch_kernel_details_async (self->batch->engine, build, NULL, kiln_await_store,
                                                &results[i]);
      else if (build->status == KILN_BUILD_OK)
        kiln_engine_fetch_kernels_async (self->batch->engine, build, NULL, kiln_await_store,
                                         &results[i]);
    }

  for (guint i = 0; i < outcomes->len; i++)
    {
      KilnOutcome *outcome = outcomes->pdata[i];
      g_autoptr (GAsyncResult) result = NULL;
      g_autoptr (GError) error = NULL;

      if (outcome->build->status != KILN_BUILD_OK)
        continue;

      result = kiln_round_await_fetch (self, &results[i]);
      outcome->kernels = kiln_engine_fetch_kernels_finish (self->batch->engine, result, &error);
      outcome->warnings = kiln_kernel_check_list (outcome->kernels, error, outcome->build);
      g_ptr_array_extend (outcome->diagnostics, outcome->warnings, ref_diagnostic, NULL);
    }
}

GPtrArray *
kiln_round_build (const KilnRound *self, KilnCooked *cooked, const KilnDeviceChoice *choice)
{
  GPtrArray *outcomes = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_outcome_free);
  g_autofree Slot *slots = g_new0 (Slot, choice->devices->len);
  Work work = { self, slots, choice->devices->len };
  guint progress_source = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, &work);

  for (guint i = 0; i < work.n_slots; i++)
    {
      slots[i].device = choice->devices->pdata[i];
      start (self, &slots[i], cooked);
    }

  /* Many short rounds make a long command too. */
  show_progress (&work);
  for (guint i = 0; i < work.n_slots; i++)
    g_ptr_array_add (outcomes, finish (self, &slots[i]));
  fetch_kernels (self, outcomes);
  for (guint i = 0; i < work.n_slots; i++)
    {
      KilnOutcome *outcome = outcomes->pdata[i];

      outcome->hints = kiln_await_hints (self->batch->engine, outcome->build);
    }

  g_source_remove (progress_source);
  for (guint i = 0; i < work.n_slots; i++)
    {
      g_clear_object (&slots[i].result);
      g_clear_object (&slots[i].repetition);
    }

  for (guint i = 0; i < choice->missing->len; i++)
    g_ptr_array_add (outcomes, kiln_outcome_new_absent (self->input, choice->missing->pdata[i]));
  kiln_outcome_summarize_all (outcomes);
  return outcomes;
}
