#include "config.h"

#include "cli/commands/kiln-round.h"

#include <glib/gi18n.h>

#include "cli/commands/kiln-await.h"
#include "cli/output/kiln-console.h"
#include "engine/processes/kiln-clock.h"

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

struct _KilnRound
{
  KilnBatch *batch;
  const KilnInput *input;
  Slot *slots;
  guint n_slots;
  guint progress_source;
};

static gboolean
is_busy (const Slot *slot)
{
  return slot->repetition != NULL ? kiln_repetition_is_running (slot->repetition)
                                  : slot->result == NULL;
}

static gboolean
show_progress (gpointer data)
{
  const KilnRound *self = data;
  const KilnBatch *batch = self->batch;
  guint seconds = (guint) kiln_seconds_since (batch->start);
  g_autofree char *title = kiln_input_dup_title (self->input);
  g_autoptr (GString) devices = g_string_new (NULL);

  for (const Slot *slot = self->slots; slot < self->slots + self->n_slots; slot++)
    if (is_busy (slot))
      {
        g_string_append_printf (devices, " · %s", kiln_device_get_id (slot->device));
        if (slot->repetition != NULL)
          g_string_append_printf (devices, " %u/%u",
                                  kiln_repetition_get_n_ended (slot->repetition) + 1,
                                  batch->arguments->repeat);
      }

  if (seconds >= QUIET_SECONDS)
    /* Translators: the program's number, how many there are, seconds, its name, and devices */
    kiln_console_show_progress (_ ("[%u/%u] %u s · Building %s%s"), batch->input_number,
                                batch->n_inputs, seconds, title, devices->str);
  return G_SOURCE_CONTINUE;
}

KilnRound *
kiln_round_new (KilnBatch *batch, const KilnInput *input, KilnCooked *cooked, GPtrArray *devices)
{
  KilnRound *self = g_new (KilnRound, 1);

  *self = (KilnRound){ batch, input, g_new0 (Slot, devices->len), devices->len };
  for (guint i = 0; i < devices->len; i++)
    {
      Slot *slot = &self->slots[i];

      slot->device = devices->pdata[i];
      if (batch->arguments->repeat > 0)
        slot->repetition = kiln_repetition_new (batch->engine, slot->device, cooked, input->options,
                                                batch->timeout, batch->arguments->repeat);
      else
        kiln_engine_build_async (batch->engine, slot->device, cooked, input->options, batch->flags,
                                 batch->timeout, NULL, kiln_await_store, &slot->result);
    }

  /* Many short rounds make a long command too. */
  show_progress (self);
  self->progress_source = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, self);
  return self;
}

void
kiln_round_free (KilnRound *self)
{
  g_source_remove (self->progress_source);
  for (guint i = 0; i < self->n_slots; i++)
    {
      g_clear_object (&self->slots[i].result);
      g_clear_object (&self->slots[i].repetition);
    }
  g_free (self->slots);
  g_free (self);
}

GPtrArray *
kiln_round_await (KilnRound *self)
{
  GPtrArray *builds = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_build_unref);

  for (guint i = 0; i < self->n_slots; i++)
    {
      const Slot *slot = &self->slots[i];
      KilnBuild *build;

      while (is_busy (slot))
        g_main_context_iteration (NULL, TRUE);

      build = slot->repetition != NULL
                  ? kiln_build_ref (kiln_repetition_get_worst (slot->repetition))
                  : kiln_engine_build_finish (self->batch->engine, slot->result);
      if (build->cache_use == KILN_CACHE_DAMAGED)
        kiln_batch_complain (self->batch, KILN_EXIT_OK, build->cache_note);
      g_ptr_array_add (builds, build);
    }
  return builds;
}

KilnRepetition *
kiln_round_get_repetition (KilnRound *self, guint index)
{
  g_return_val_if_fail (index < self->n_slots, NULL);

  return self->slots[index].repetition;
}
