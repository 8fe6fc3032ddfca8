#include "config.h"

#include "engine/run/kiln-run-judge.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "core/run/kiln-tolerance.h"
#include "engine/run/kiln-run-private.h"

static KilnShape
choose_picture (const KilnPlan *plan, const KilnArray *array)
{
  if (array->shape.x < array->length)
    return array->shape;
  if (plan->global[1] > 1 && plan->global[0] * plan->global[1] * plan->global[2] == array->length)
    return KILN_SHAPE (plan->global[0], plan->global[1], plan->global[2]);

  for (guint i = 0; i < plan->signature->n_parameters; i++)
    {
      const KilnArray *input = plan->values[i].array;

      if (input != NULL && input->length == array->length && input->shape.y > 1)
        return input->shape;
    }
  return array->shape;
}

/* A buffer that the worker did not send back is unchanged. */
static KilnRunBuffer *
read_buffer (const KilnPlan *plan, guint index, GVariant *result)
{
  g_autoptr (GVariant) content =
      g_variant_lookup_value (result, "bytes", G_VARIANT_TYPE_BYTESTRING);
  const KilnParameter *parameter = &plan->signature->parameters[index];
  KilnArray *input = plan->values[index].array;
  g_autoptr (GBytes) bytes =
      content != NULL ? g_variant_get_data_as_bytes (content) : g_bytes_ref (input->bytes);
  g_autoptr (KilnArray) row = kiln_array_new (input->type, bytes);
  KilnRunBuffer *buffer = g_new (KilnRunBuffer, 1);

  *buffer = (KilnRunBuffer){
    .name = g_strdup (parameter->name),
    .index = index,
    .is_output = !parameter->is_read_only,
    .changed = content != NULL && !g_bytes_equal (bytes, input->bytes),
    .array = kiln_array_reshape (row, input->shape),
    .input = kiln_array_ref (input),
    .length = input->length,
    .tolerance_text = g_strdup (plan->setup->tolerance),
    .is_raw = parameter->is_raw && input->type.scalar == KILN_SCALAR_UCHAR,
  };
  buffer->picture = choose_picture (plan, buffer->array);
  if (!buffer->is_raw)
    buffer->tolerance =
        kiln_tolerance_choose (plan->setup->tolerance, input->type.scalar,
                               plan->expected[index].array != NULL
                                   ? kiln_array_get_magnitude (plan->expected[index].array, 1)
                                   : 1);
  return buffer;
}

static void
report_stray (KilnRun *run, const char *name, const KilnValue *value, gint64 offset)
{
  long long size = (long long) value->element_size;
  unsigned long long length = value->size / value->element_size;
  g_autofree char *message =
      offset < 0
          ? g_strdup_printf (_ ("out of bounds: the kernel writes %s[%lld], before the start of "
                                "%s; a check shows where"),
                             name, (offset + 1) / size - 1, name)
          : g_strdup_printf (ngettext ("out of bounds: the kernel writes %s[%lld], but %s has %llu "
                                       "element; a check shows where",
                                       "out of bounds: the kernel writes %s[%lld], but %s has %llu "
                                       "elements; a check shows where",
                                       length),
                             name, offset / size, name, length);

  run->status = KILN_RUN_FAULTY;
  kiln_run_add_error (run, message);
}

static void
report_stray_read (KilnRun *run, const KilnPlan *plan, guint source, guint output, guint64 offset)
{
  const KilnParameter *parameters = plan->signature->parameters;
  unsigned long long index = offset / MAX (plan->values[output].element_size, 1);
  g_autofree char *message =
      source < plan->signature->n_parameters
          /* Translators: an output, the index of an element of it, and an input */
          ? g_strdup_printf (_ ("out of bounds: %s[%llu] depends on what the kernel reads outside "
                                "%s; a check shows where"),
                             parameters[output].name, index, parameters[source].name)
          : g_strdup_printf (_ ("out of bounds: %s[%llu] depends on what the kernel reads outside "
                                "its buffers; a check shows where"),
                             parameters[output].name, index);

  run->status = KILN_RUN_FAULTY;
  kiln_run_add_error (run, message);
}

gboolean
kiln_run_read_strays (KilnRun *run, const KilnPlan *plan, GVariant *repetition)
{
  guint32 source, index;
  guint64 position;
  gint64 offset;

  if (g_variant_lookup (repetition, "stray-write", "(ux)", &index, &offset) &&
      kiln_run_get_buffer_at (run, index) != NULL)
    report_stray (run, plan->signature->parameters[index].name, &plan->values[index], offset);
  else if (g_variant_lookup (repetition, "stray-read", "(uut)", &source, &index, &position) &&
           kiln_run_get_buffer_at (run, index) != NULL)
    report_stray_read (run, plan, source, index, position);
  else
    return TRUE;

  /* The time of a kernel that strays means nothing. */
  run->timing = (KilnTiming){ 0 };
  return FALSE;
}

gboolean
kiln_run_read_results (KilnRun *run, const KilnPlan *plan, GVariant *state)
{
  g_autoptr (GVariant) results =
      g_variant_lookup_value (state, "results", G_VARIANT_TYPE ("aa{sv}"));
  gboolean is_clean = TRUE;

  for (guint i = 0; i < plan->signature->n_parameters; i++)
    {
      const KilnParameter *parameter = &plan->signature->parameters[i];
      g_autoptr (GVariant) result = g_variant_get_child_value (results, i);
      gint64 offset;

      if (!kiln_parameter_is_memory (parameter))
        continue;

      g_ptr_array_add (run->buffers, read_buffer (plan, i, result));
      if (g_variant_lookup (result, "stray", "x", &offset))
        {
          report_stray (run, parameter->name, &plan->values[i], offset);
          is_clean = FALSE;
        }
    }
  return is_clean;
}

static char *
describe_struct (const KilnRunBuffer *buffer, gsize size, const KilnDifference *difference)
{
  return g_strdup_printf (
      /* Translators: a buffer, an index, a byte's offset, and the buffer again */
      _ ("%s[%zu] is not as expected, first in its byte %zu; structs are compared byte by byte "
         "with no tolerance, unless their numbers are given a type, as in %s:float"),
      buffer->name, difference->first / size, difference->first % size, buffer->name);
}

static void
compare (KilnRunBuffer *buffer, const KilnPlan *plan, KilnToleranceNeed *need)
{
  gsize size = plan->values[buffer->index].element_size;
  KilnDifference difference;
  gboolean agrees =
      kiln_array_compare (buffer->array, buffer->expected, buffer->tolerance, &difference);

  if (buffer->is_raw)
    need->is_hopeless |= !agrees;
  else
    kiln_tolerance_need_add (need, buffer->expected, buffer->tolerance, &difference);
  if (agrees)
    return;

  buffer->largest_error = buffer->is_raw || difference.other_length ? 0 : difference.largest;
  buffer->mismatch =
      buffer->is_raw && size > 1 && !difference.other_length
          ? describe_struct (buffer, size, &difference)
          : kiln_difference_describe (&difference, buffer->name, buffer->array, buffer->expected);
}

static void
report_mismatch (KilnRun *run, KilnRunBuffer *buffer)
{
  if (buffer->largest_error > 0)
    kiln_take_string (
        &buffer->mismatch,
        run->passing_tolerance != NULL
            /* Translators: a sentence on the first value that differs, a number and a tolerance */
            ? g_strdup_printf (
                  _ ("%s; the largest error is %.3g, and a tolerance of %s would pass"),
                  buffer->mismatch, buffer->largest_error, run->passing_tolerance)
            : g_strdup_printf (_ ("%s; the largest error is %.3g"), buffer->mismatch,
                               buffer->largest_error));

  if (run->status == KILN_RUN_OK)
    run->status = KILN_RUN_WRONG;
  kiln_run_add_error (run, buffer->mismatch);
}

void
kiln_run_judge (KilnRun *run, const KilnPlan *plan)
{
  KilnToleranceNeed need = { .is_hopeless = run->status != KILN_RUN_OK };

  for (guint i = 0; i < run->buffers->len; i++)
    {
      KilnRunBuffer *buffer = run->buffers->pdata[i];

      if (plan->expected[buffer->index].array == NULL)
        continue;
      buffer->expected = kiln_array_ref (plan->expected[buffer->index].array);
      run->has_expectation = TRUE;
      compare (buffer, plan, &need);
    }

  run->passing_tolerance = kiln_tolerance_need_spell (&need, plan->setup->tolerance);
  for (guint i = 0; i < run->buffers->len; i++)
    if (((KilnRunBuffer *) run->buffers->pdata[i])->mismatch != NULL)
      report_mismatch (run, run->buffers->pdata[i]);
}
