#include "config.h"

#include "kiln-run-job.h"

#include <glib/gi18n.h>
#include <string.h>

#include "kiln-defaults.h"
#include "kiln-run-launch.h"
#include "kiln-run-private.h"
#include "kiln-wire-plan.h"

GPtrArray *
kiln_run_job_fetch_signatures (const KilnRunTarget *target,
                               KilnPool *pool,
                               GCancellable *cancellable,
                               GError **error)
{
  g_auto (KilnRunProgram) program = { target, FALSE, cancellable };
  g_autoptr (GError) cause = NULL;
  const KilnDiagnostic *first;

  if (kiln_run_program_open (&program, pool, &cause))
    return g_ptr_array_copy (program.signatures, (GCopyFunc) (void *) kiln_signature_ref, NULL);

  if (cause != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return NULL;
    }

  first = kiln_build_get_first_error (program.build);
  g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_KERNEL, _ ("The program does not build: %s"),
               first != NULL ? first->message : "");
  return NULL;
}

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

/* What the worker did not send back is as it was. */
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
    .tolerance = kiln_tolerance_for_scalar (input->type.scalar),
  };
  buffer->picture = choose_picture (plan, buffer->array);
  kiln_setup_read_tolerance (plan->setup, &buffer->tolerance, NULL);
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

/* FALSE if the kernel wrote where it must not. */
static gboolean
read_results (KilnRun *run, const KilnPlan *plan, GVariant *state)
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

static void
judge (KilnRun *run, const KilnPlan *plan)
{
  for (guint i = 0; i < run->buffers->len; i++)
    {
      KilnRunBuffer *buffer = run->buffers->pdata[i];
      KilnArray *expected = plan->expected[buffer->index].array;
      KilnDifference difference;

      if (expected == NULL)
        continue;

      buffer->expected = kiln_array_ref (expected);
      if (kiln_array_compare (buffer->array, expected, buffer->tolerance, &difference))
        continue;

      buffer->mismatch =
          kiln_difference_describe (&difference, buffer->name, buffer->array, expected);
      if (run->status == KILN_RUN_OK)
        run->status = KILN_RUN_WRONG;
      kiln_run_add_error (run, buffer->mismatch);
    }
}

static KilnPlan *
make_plan (KilnRun *run, KilnRunProgram *program, const KilnSetup *setup, GError **error)
{
  KilnSignature *signature = kiln_signature_choose (program->signatures, setup->kernel, error);
  const KilnLimits limits = kiln_device_get_limits (run->device);
  KilnPlan *plan;

  if (signature == NULL)
    return NULL;

  run->signature = kiln_signature_ref (signature);
  plan = kiln_plan_new (setup, signature, program->target->options, &limits, error);
  if (plan == NULL)
    {
      run->setup = kiln_setup_complete (setup, signature, program->target->options);
      return NULL;
    }

  run->setup = kiln_setup_copy (plan->setup);
  run->n_dimensions = plan->n_dimensions;
  memcpy (run->global, plan->global, sizeof run->global);
  memcpy (run->local, plan->local, sizeof run->local);
  return plan;
}

void
kiln_run_job_run (KilnRun *run,
                  const KilnRunTarget *target,
                  const KilnSetup *setup,
                  KilnPool *pool,
                  KilnRunProgressFunc progress,
                  gpointer user_data,
                  GCancellable *cancellable)
{
  static const KilnRunStatus status_of_build[] = {
    [KILN_BUILD_FAILED] = KILN_RUN_NOT_BUILT,    [KILN_BUILD_CRASHED] = KILN_RUN_CRASHED,
    [KILN_BUILD_TIMEOUT] = KILN_RUN_TIMEOUT,     [KILN_BUILD_UNAVAILABLE] = KILN_RUN_UNAVAILABLE,
    [KILN_BUILD_CANCELLED] = KILN_RUN_CANCELLED,
  };
  g_auto (KilnRunProgram) program = { target, run->is_check, cancellable };
  g_autoptr (KilnPlan) plan = NULL;
  g_autoptr (GVariant) state = NULL;
  g_autoptr (GError) error = NULL;
  gboolean is_built = kiln_run_program_open (&program, pool, &error);

  if (error == NULL)
    {
      run->build = kiln_build_ref (program.build);
      run->status = status_of_build[run->build->status];
    }
  if (is_built)
    plan = make_plan (run, &program, setup, &error);
  if (error != NULL)
    kiln_run_fail (run, error);
  if (plan == NULL ||
      (state = kiln_run_launch_first (&program, plan, run, progress, user_data)) == NULL)
    return;

  if (read_results (run, plan, state))
    kiln_run_launch_timed (&program, plan, state, run);
  else
    /* It may have written beyond the margins as well. */
    kiln_worker_stop (program.worker);
  judge (run, plan);
}
