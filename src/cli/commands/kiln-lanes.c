#include "config.h"

#include "cli/commands/kiln-lanes.h"

#include <glib/gi18n.h>

#include "cli/commands/kiln-round.h"

/* Each lane loads the drivers again, which costs time and hundreds of megabytes. */
#define MAX_DEFAULT_LANES 8
#define MAX_LANES (KILN_BUILD_FLAGS_LANES / KILN_BUILD_FLAGS_FIRST_LANE)

struct _KilnLanes
{
  KilnBatch *batch;
  GPtrArray *inputs;
  guint n_started;
  GQueue columns; /* These have been started, and not yet given back. */

  guint n_lanes;
  GPtrArray *results[MAX_LANES]; /* These are each lane's newest KilnResults, or NULL. */
};

void
kiln_column_free (KilnColumn *self)
{
  g_clear_error (&self->error);
  g_clear_pointer (&self->choice, kiln_device_choice_free);
  g_clear_pointer (&self->results, g_ptr_array_unref);
  g_free (self);
}

static guint
count_lanes (const KilnCliArguments *arguments, GPtrArray *inputs)
{
  if (arguments->jobs > 0)
    return MIN (arguments->jobs, MAX_LANES);

  /* Repeated builds share one worker, and their times are for comparing. */
  for (guint i = 0; arguments->repeat == 0 && i < inputs->len; i++)
    if (kiln_input_is_one_of_many (inputs->pdata[i]))
      return MIN (g_get_num_processors (), MAX_DEFAULT_LANES);
  return 1;
}

KilnLanes *
kiln_lanes_new (KilnBatch *batch, GPtrArray *inputs)
{
  KilnLanes *self = g_new0 (KilnLanes, 1);

  self->batch = batch;
  self->inputs = inputs;
  self->n_lanes = count_lanes (batch->arguments, inputs);
  return self;
}

void
kiln_lanes_free (KilnLanes *self)
{
  g_queue_clear_full (&self->columns, (GDestroyNotify) kiln_column_free);
  for (guint lane = 0; lane < self->n_lanes; lane++)
    g_clear_pointer (&self->results[lane], g_ptr_array_unref);
  g_free (self);
}

static KilnColumn *
start_column (KilnBatch *batch, const KilnInput *input, guint lane)
{
  KilnColumn *column = g_new0 (KilnColumn, 1);
  g_autoptr (KilnCooked) cooked = kiln_input_cook (input, &column->error);
  g_autoptr (KilnDeviceChoice) choice =
      cooked != NULL ? kiln_batch_choose_devices (batch, input) : NULL;

  column->input = input;
  if (choice != NULL && batch->arguments->binary != NULL && choice->devices->len > 1)
    g_set_error_literal (&column->error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                         _ ("--save-binary needs a single device. Choose one with -d."));
  else if (choice != NULL)
    {
      column->results =
          kiln_round_start (batch, input, cooked, choice->devices, KILN_ROUND_WITH_KERNELS, lane);
      column->choice = g_steal_pointer (&choice);
    }
  return column;
}

static gboolean
is_free (KilnLanes *self, guint lane)
{
  /* A single lane lets each program be reported before the next one starts. */
  if (self->n_lanes == 1)
    return g_queue_is_empty (&self->columns);
  return self->results[lane] == NULL || !kiln_round_is_busy (self->results[lane]);
}

static void
fill (gpointer data)
{
  KilnLanes *self = data;

  for (guint lane = 0; lane < self->n_lanes && self->n_started < self->inputs->len; lane++)
    if (is_free (self, lane))
      {
        KilnColumn *column =
            start_column (self->batch, self->inputs->pdata[self->n_started++], lane);

        g_clear_pointer (&self->results[lane], g_ptr_array_unref);
        if (column->results != NULL)
          self->results[lane] = g_ptr_array_ref (column->results);
        g_queue_push_tail (&self->columns, column);
      }
}

KilnColumn *
kiln_lanes_await_next (KilnLanes *self)
{
  KilnColumn *column;

  fill (self);
  column = g_queue_peek_head (&self->columns);
  if (column->results != NULL)
    kiln_round_finish (self->batch, column->input, column->results, fill, self);
  return g_queue_pop_head (&self->columns);
}
