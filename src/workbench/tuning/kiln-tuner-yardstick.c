/* This file settles what the variants' outputs are held against. That is what the set-up expects,
 * or else the *model*, which is a run of the reference or of the untuned program. */

#include "config.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "workbench/tuning/kiln-tuner.h"

/* A reference needs a program that builds, for its sizes and arguments. So many are tried. */
#define MAX_HOSTS_OF_REFERENCE 8

/* A GPU's driver starts its workers one after another, so the search adds more only if they pay. */
#define FIRST_TESTBEDS_ON_GPU 4

typedef struct
{
  KilnTestbed *testbed;
  KilnRunTarget target;
  GCancellable *cancellable;
} WarmUp;

static gboolean
has_reference (KilnTuner *self)
{
  return kiln_sweep_sources_get_setup (self->sources)->reference != NULL;
}

static gboolean
changes_any_buffer (const KilnRun *run)
{
  for (guint i = 0; i < run->buffers->len; i++)
    if (((const KilnRunBuffer *) run->buffers->pdata[i])->changed)
      return TRUE;
  return FALSE;
}

static void
adopt_model (KilnTuner *self, KilnRun *run, guint64 point)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < run->buffers->len; i++)
    {
      const KilnRunBuffer *buffer = run->buffers->pdata[i];

      if (buffer->is_output)
        g_strv_builder_add (names, buffer->name);
    }

  self->model = kiln_run_ref (run);
  self->model_point = point;
  self->compared = g_strv_builder_end (names);
}

/* Makes the model from the @attempt, unless that fails. The run tries other margins too, since a
 * result that depends on a stray read must not become the yardstick. Returns NULL if the sweep has
 * ended. */
static KilnRun *
make_model (KilnTuner *self, KilnAttempt *attempt)
{
  KilnRunTarget target = kiln_tuner_aim (self, attempt);
  g_autoptr (KilnRun) run = NULL;

  target.reference = attempt->sources->reference;
  target.look.is_for_model = TRUE;
  target.look.whole_size = G_MAXUINT64;
  if ((run = kiln_tuner_run (self, attempt, &target, self->stopping)) == NULL)
    return NULL;

  if (run->status == KILN_RUN_OK && changes_any_buffer (run))
    adopt_model (self, run, attempt->variant->point);
  else if (run->status == KILN_RUN_OK)
    kiln_variant_fail (attempt->variant, KILN_VARIANT_REFUSED,
                       _ ("The run changes no buffer, so a variant that does nothing would pass. "
                          "Give it inputs from which it writes a result."));
  return g_steal_pointer (&run);
}

/* Stand-ins */

/* The variant that stood in for an earlier sweep keeps its verdicts good. Otherwise the first
 * values are the likeliest to be plain and right. */
static gboolean
choose_first_stand_in (KilnTuner *self, guint64 *point)
{
  g_autoptr (KilnRanking) ranking = kiln_sweep_journal_dup_ranking (self->journal);
  gboolean is_wanted, has_failed = FALSE;

  for (guint i = 0; i < ranking->variants->len; i++)
    {
      const KilnVariant *variant = ranking->variants->pdata[i];

      *point = variant->point;
      if (variant->verdict == KILN_VARIANT_OK && g_str_equal (variant->source, variant->yardstick))
        return TRUE;
      has_failed |= variant->point == 0 && variant->verdict != KILN_VARIANT_OK;
    }

  *point = 0;
  if (!has_failed && kiln_macro_space_test (ranking->space, 0, &is_wanted, NULL) && is_wanted)
    return TRUE;
  return kiln_tuner_take_point (self, point);
}

/* Each variant that fails on the way is a row like any other. */
static void
find_stand_in (KilnTuner *self)
{
  guint64 point;

  for (gboolean has_point = choose_first_stand_in (self, &point); has_point;
       has_point = kiln_tuner_take_point (self, &point))
    {
      g_autoptr (KilnAttempt) attempt =
          kiln_tuner_begin_attempt (self, point, self->testbeds->pdata[0]);
      g_autoptr (KilnRun) run = NULL;

      if (attempt == NULL || (attempt->variant->verdict == KILN_VARIANT_OK &&
                              (run = make_model (self, attempt)) == NULL))
        return;
      if (self->model != NULL)
        {
          kiln_take_string (&self->yardstick, g_strdup (attempt->variant->source));
          return;
        }
      kiln_tuner_record (self, attempt->variant);
    }
}

/* @reason says why the untuned program could not serve. */
static void
find_host_of_reference (KilnTuner *self, const char *reason)
{
  KilnMacroSpace *space = kiln_sweep_sources_get_space (self->sources);
  g_autoptr (KilnSearch) search = kiln_search_new (space, self->seed);
  g_autofree char *last_reason = g_strdup (reason);
  gboolean is_wanted = FALSE;
  guint64 point = 0;

  kiln_macro_space_test (space, point, &is_wanted, NULL);
  for (guint i = 0; i < MAX_HOSTS_OF_REFERENCE && self->model == NULL; i++)
    {
      g_autoptr (KilnAttempt) attempt = NULL;
      g_autoptr (KilnRun) run = NULL;

      if ((i > 0 || !is_wanted) && kiln_search_next (search, &point, NULL) != KILN_SEARCH_FOUND)
        continue;
      if ((attempt = kiln_tuner_begin_attempt (self, point, self->testbeds->pdata[0])) == NULL ||
          (run = make_model (self, attempt)) == NULL)
        return;
      kiln_take_string (&last_reason, g_strdup (attempt->variant->reason));
    }

  if (self->model == NULL)
    kiln_tuner_fail (self, g_error_new (KILN_RUN_ERROR, KILN_RUN_ERROR_KERNEL,
                                        _ ("The reference gives no result: %s"), last_reason));
}

static void
find_model (KilnTuner *self, KilnAttempt *untuned)
{
  g_autoptr (KilnRun) run = make_model (self, untuned);

  if (run == NULL || self->model != NULL)
    return;

  if (run->status == KILN_RUN_OK)
    kiln_tuner_fail (
        self, g_error_new_literal (KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP, untuned->variant->reason));
  else if (has_reference (self))
    find_host_of_reference (self, untuned->variant->reason);
  else
    {
      kiln_tuner_record (self, untuned->variant);
      find_stand_in (self);
    }
}

/* Testbeds */

static gpointer
warm_up (gpointer data)
{
  g_autofree WarmUp *work = data;

  kiln_testbed_warm_up (work->testbed, &work->target, work->cancellable);
  return NULL;
}

static void
join (gpointer thread)
{
  g_thread_join (thread);
}

/* Returns the threads in which all but the first testbed start. Freeing the array joins them. */
static GPtrArray *
start_testbeds (KilnTuner *self, const KilnAttempt *untuned)
{
  g_autoptr (KilnRanking) ranking = kiln_sweep_journal_dup_ranking (self->journal);
  guint64 n_left = ranking->n_wanted > 0 ? ranking->n_wanted - ranking->variants->len : G_MAXUINT;
  guint count = (guint) MIN (kiln_testbed_count (self->device, self->n_workers, 0), n_left);
  GPtrArray *threads = g_ptr_array_new_with_free_func (join);

  self->max_testbeds = MAX (count, 1);
  if (self->n_workers == 0 && !kiln_device_shares_processor (self->device))
    count = MIN (count, FIRST_TESTBEDS_ON_GPU);
  for (guint i = 1; i < count; i++)
    {
      const WarmUp work = { kiln_testbed_new (self->engine, self->device, i),
                            kiln_tuner_aim (self, untuned), self->stopping };

      g_ptr_array_add (self->testbeds, work.testbed);
      g_ptr_array_add (threads,
                       g_thread_new ("kiln-tuner", warm_up, g_memdup2 (&work, sizeof work)));
    }
  return threads;
}

static void
fit_testbeds_to_memory (KilnTuner *self, const KilnRun *run)
{
  guint64 n_bytes = 0;

  for (guint i = 0; i < run->buffers->len; i++)
    {
      const KilnRunBuffer *buffer = run->buffers->pdata[i];

      n_bytes += buffer->length * kiln_array_get_element_size (buffer->array);
    }
  self->max_testbeds = kiln_testbed_count (self->device, self->max_testbeds, n_bytes);
  g_ptr_array_set_size (self->testbeds, (int) MIN (self->testbeds->len, self->max_testbeds));
}

/* With expectations there is no model, and the untuned run only shows how large the buffers are. */
static KilnRun *
settle (KilnTuner *self, KilnAttempt *untuned)
{
  KilnRunTarget target = kiln_tuner_aim (self, untuned);

  if (has_reference (self) || kiln_sweep_sources_get_setup (self->sources)->expectations->len == 0)
    {
      find_model (self, untuned);
      return self->model != NULL ? kiln_run_ref (self->model) : NULL;
    }

  target.look.is_untimed = TRUE;
  return kiln_tuner_run (self, untuned, &target, self->stopping);
}

gboolean
kiln_tuner_find_yardstick (KilnTuner *self)
{
  g_autoptr (KilnAttempt) untuned = NULL;
  g_autoptr (KilnRun) sample = NULL;
  GPtrArray *threads;

  g_ptr_array_add (self->testbeds, kiln_testbed_new (self->engine, self->device, 0));
  if ((untuned = kiln_tuner_begin_attempt (self, KILN_UNTUNED, self->testbeds->pdata[0])) == NULL)
    return FALSE;

  threads = start_testbeds (self, untuned);
  sample = settle (self, untuned);
  g_ptr_array_unref (threads);
  if (sample == NULL || kiln_tuner_has_ended (self))
    return FALSE;

  if (self->model == NULL && untuned->variant->verdict != KILN_VARIANT_OK)
    kiln_tuner_record (self, untuned->variant);
  kiln_sweep_journal_set_yardstick (self->journal, self->yardstick);
  fit_testbeds_to_memory (self, sample);
  return TRUE;
}
