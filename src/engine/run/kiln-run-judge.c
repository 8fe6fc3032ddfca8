/* This file compares a run's buffers with what is expected of them. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/kiln-memory.h"
#include "core/run/kiln-arithmetic.h"
#include "core/run/kiln-tolerance.h"
#include "engine/run/kiln-performance.h"
#include "engine/run/kiln-run-private.h"

static char *
describe_struct (const KilnRunBuffer *buffer, gsize size, const KilnDifference *difference)
{
  return g_strdup_printf (
      /* Translators: a buffer, an index, a byte's offset, and the buffer again */
      _ ("%s[%zu] is not as expected, first in its byte %zu; Kiln does not know its fields, so it is "
         "compared byte by byte with no tolerance, unless it is given a type, as in %s:float"),
      buffer->name, difference->first / size, difference->first % size, buffer->name);
}

/* One element of the buffer has @size bytes. */
static void
compare (KilnRunBuffer *buffer, gsize size, KilnToleranceNeed *need)
{
  KilnDifference difference;
  gboolean agrees =
      kiln_array_compare (buffer->array, buffer->expected, buffer->tolerance, &difference);

  if (buffer->is_raw)
    need->is_hopeless |= !agrees;
  else
    kiln_tolerance_need_add (need, buffer->expected, &difference);
  if (agrees)
    return;

  buffer->difference = difference;
  buffer->largest_error = buffer->is_raw || difference.other_length ? 0 : difference.largest;
  buffer->mismatch =
      buffer->is_raw && size > 1 && !difference.other_length
          ? describe_struct (buffer, size, &difference)
          : kiln_difference_describe (&difference, buffer->name, buffer->array, buffer->expected);
}

static void
add_pixel (KilnRunBuffer *buffer)
{
  guint64 pixel[3];
  guint count = kiln_run_buffer_locate_difference (buffer, pixel);
  g_autofree char *place = count > 1 ? kiln_sizes_to_string (pixel, count, ", ") : NULL;

  if (place != NULL)
    kiln_take_string (
        &buffer->mismatch,
        /* Translators: coordinates such as “3, 40”, and a sentence on a value that differs */
        g_strdup_printf (_ ("at pixel (%s), %s"), place, buffer->mismatch));
}

/* A part of a float means nothing as a number, so the last bytes of a buffer that ends in one must
 * be equal. */
static void
compare_ragged_end (KilnRunBuffer *buffer, const KilnValue *expected)
{
  gsize end = expected->size - expected->padding;
  gsize count = end % kiln_scalar_get_size (expected->array->type.scalar);

  if (count == 0 || buffer->mismatch != NULL ||
      memcmp ((const char *) g_bytes_get_data (buffer->array->bytes, NULL) + end - count,
              (const char *) g_bytes_get_data (buffer->expected->bytes, NULL) + end - count,
              count) == 0)
    return;
  buffer->mismatch = g_strdup_printf (
      _ ("the last bytes of %s, which make no whole value, are not as expected"), buffer->name);
}

static void
add_remedy (KilnRunBuffer *buffer, const char *passing_tolerance)
{
  if (buffer->largest_error > 0)
    kiln_take_string (
        &buffer->mismatch,
        passing_tolerance != NULL
            /* Translators: a sentence on the first value that differs, a number and a tolerance */
            ? g_strdup_printf (
                  _ ("%s; the largest error is %.3g, and a tolerance of %s would pass"),
                  buffer->mismatch, buffer->largest_error, passing_tolerance)
            : g_strdup_printf (_ ("%s; the largest error is %.3g"), buffer->mismatch,
                               buffer->largest_error));
}

/* A model was made for another kernel, which may call the parameter in that place differently. */
static KilnRunBuffer *
find_counterpart (KilnRun *run, const KilnRun *reference, const KilnRunBuffer *written)
{
  KilnRunBuffer *named = (KilnRunBuffer *) kiln_run_find_buffer (run, written->name);

  for (guint i = 0; named == NULL && i < run->buffers->len; i++)
    {
      KilnRunBuffer *buffer = run->buffers->pdata[i];

      if (buffer->index == written->index && kiln_run_find_buffer (reference, buffer->name) == NULL)
        return buffer;
    }
  return named;
}

static gboolean
are_comparable (const KilnArray *array, const KilnArray *other)
{
  if (array->record != NULL && other->record != NULL)
    return kiln_record_equal (array->record, other->record);
  return array->record == other->record && array->type.scalar == other->type.scalar;
}

static guint
count_steps_with (const KilnPlan *plan, guint memory)
{
  guint count = 0;

  for (guint i = 0; i < plan->schedule.n_steps; i++)
    {
      const KilnPlannedLaunch *launch = plan->launches->pdata[plan->steps[i].first_launch];
      gboolean has_it = FALSE;

      for (guint j = 0; j < launch->signature->n_parameters; j++)
        has_it |= launch->arguments[j].memory == memory;
      count += has_it;
    }
  return count;
}

static gboolean
has_same_size (const KilnRunBuffer *buffer, const KilnRunBuffer *other)
{
  return buffer->length * kiln_array_get_element_size (buffer->array) ==
         other->length * kiln_array_get_element_size (other->array);
}

/* A variant may hand a buffer of another size from one step to the next, as with a partial sum for
 * each work-group. That is no result, as long as there is one that has kept its size. */
static gboolean
is_scratch (const KilnPerformance *self,
            const KilnRunBuffer *buffer,
            const KilnRunBuffer *written,
            const KilnRun *model)
{
  const KilnOutput *output = g_hash_table_lookup (self->outputs->by_name, buffer->name);

  if (self->session->target->testbed == 0 || has_same_size (buffer, written) ||
      count_steps_with (self->plan, output->origin) < 2)
    return FALSE;

  for (guint i = 0; i < model->buffers->len; i++)
    {
      const KilnRunBuffer *result = model->buffers->pdata[i];
      const KilnRunBuffer *own = find_counterpart (self->run, model, result);

      if (result->changed && own != NULL && has_same_size (own, result))
        return TRUE;
    }
  return FALSE;
}

static gboolean
expect_written (KilnPerformance *self, const KilnRun *reference, GError **error)
{
  KilnRun *run = self->run;

  for (guint i = 0; i < reference->buffers->len; i++)
    {
      const KilnRunBuffer *written = reference->buffers->pdata[i];
      KilnRunBuffer *buffer =
          written->is_output ? find_counterpart (run, reference, written) : NULL;
      g_autofree char *type = NULL;

      if (buffer != NULL && is_scratch (self, buffer, written, reference))
        continue;
      if (buffer != NULL && buffer->expected == NULL &&
          are_comparable (buffer->array, written->array))
        buffer->expected = kiln_array_ref (written->array);
      else if (written->is_output)
        {
          type = kiln_array_dup_type_name (written->array);
          g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                       _ ("the kernel has no buffer %s of type %s, which the reference writes"),
                       written->name, type);
          return FALSE;
        }
    }
  return TRUE;
}

/* An expectation of the set-up takes the place of the reference's result. */
static gboolean
find_expected (KilnRunBuffer *buffer, const KilnOutput *output, GError **error)
{
  if (output->expected.array == NULL)
    return TRUE;

  g_clear_pointer (&buffer->expected, kiln_array_unref);
  buffer->expected = kiln_value_dup_part (&output->expected, 0, output->expected.size, error);
  return buffer->expected != NULL;
}

static void
judge_buffer (const KilnPlan *plan,
              KilnRunBuffer *buffer,
              const KilnOutput *output,
              KilnToleranceNeed *shared)
{
  gsize size = kiln_plan_get_memory (plan, output->memory)->value.element_size;
  KilnToleranceNeed own = { 0 };

  if (!buffer->is_raw)
    buffer->tolerance = kiln_tolerance_choose_for (
        output->tolerance, buffer->array,
        buffer->expected != NULL ? kiln_array_get_magnitude (buffer->expected, 1) : 1);
  if (buffer->expected == NULL)
    return;

  if (output->tolerance == plan->setup->tolerance)
    {
      compare (buffer, size, shared);
      return;
    }
  compare (buffer, size, &own);
  if (!plan->setup->has_fixed_tolerances)
    buffer->passing_tolerance = kiln_tolerance_need_spell (&own, output->tolerance);
}

void
kiln_performance_judge (KilnPerformance *self, const KilnRun *reference)
{
  KilnRun *run = self->run;
  KilnToleranceNeed need = { .is_hopeless = run->status != KILN_RUN_OK };
  g_autoptr (GError) error = NULL;

  if (reference != NULL && self->position == self->end && !expect_written (self, reference, &error))
    {
      kiln_run_fail (run, error);
      return;
    }

  for (guint i = 0; i < run->buffers->len; i++)
    {
      KilnRunBuffer *buffer = run->buffers->pdata[i];
      const KilnOutput *output = g_hash_table_lookup (self->outputs->by_name, buffer->name);

      if (!find_expected (buffer, output, &error))
        {
          kiln_run_fail (run, error);
          return;
        }
      judge_buffer (self->plan, buffer, output, &need);
      if (output->expected.padding > 0)
        compare_ragged_end (buffer, &output->expected);
      run->has_expectation |= buffer->expected != NULL;
    }

  if (!self->plan->setup->has_fixed_tolerances)
    run->passing_tolerance = kiln_tolerance_need_spell (&need, self->plan->setup->tolerance);
  for (guint i = 0; i < run->buffers->len; i++)
    {
      KilnRunBuffer *buffer = run->buffers->pdata[i];
      const KilnOutput *output = g_hash_table_lookup (self->outputs->by_name, buffer->name);

      if (buffer->mismatch == NULL)
        continue;
      if (kiln_setup_is_recorded (self->plan->setup))
        add_pixel (buffer);
      add_remedy (buffer, output->tolerance == self->plan->setup->tolerance
                              ? run->passing_tolerance
                              : buffer->passing_tolerance);
      if (run->status == KILN_RUN_OK)
        run->status = KILN_RUN_WRONG;
      kiln_run_add_error_at (run, self->programs[output->writer]->cooked,
                             self->plan->steps[output->writer].kernel.signature, buffer->mismatch);
    }
}
