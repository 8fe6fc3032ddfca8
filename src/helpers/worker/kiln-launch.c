#include "helpers/worker/kiln-launch-private.h"

#define PROGRESS_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)

gboolean
kiln_launch_once (KilnLaunch *self, KilnLaunchTime *time, KilnRefusal *failure)
{
  gint64 before = g_get_monotonic_time ();
  cl_ulong start = 0, end = 0;
  cl_event event = NULL;
  gboolean ended =
      kiln_refusal_check (
          failure, "clEnqueueNDRangeKernel",
          clEnqueueNDRangeKernel (self->queue, self->kernel, self->n_dimensions, NULL, self->global,
                                  self->local[0] > 0 ? self->local : NULL, 0, NULL, &event)) &&
      kiln_refusal_check (failure, "clFinish", clFinish (self->queue)) &&
      kiln_refusal_check (failure, "clWaitForEvents", clWaitForEvents (1, &event));

  *time = (KilnLaunchTime){ (g_get_monotonic_time () - before) * 1000, TRUE };
  if (ended)
    {
      clGetEventProfilingInfo (event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
      clGetEventProfilingInfo (event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    }
  g_clear_pointer (&event, clReleaseEvent);

  /* Old versions of rusticl say that everything takes a nanosecond. */
  if (end > start + 1)
    *time = (KilnLaunchTime){ end - start, FALSE };
  return ended;
}

static gpointer
launch_first (gpointer data)
{
  KilnLaunch *self = data;

  kiln_launch_once (self, &self->time, &self->failure);
  g_async_queue_push (self->ended, self);
  return NULL;
}

/* Oclgrind's reports give addresses, and only a kernel can tell which buffer has which. Without
 * them a report just lacks a name. */
static void
find_addresses (KilnLaunch *self, KilnCompiler *compiler)
{
  static const size_t one = 1;
  const char *source = "kernel void find (global char *p, global ulong *a) { *a = (size_t) p; }";
  cl_program program = clCreateProgramWithSource (compiler->context, 1, &source, NULL, NULL);
  cl_mem answer =
      clCreateBuffer (compiler->context, CL_MEM_READ_WRITE, sizeof (cl_ulong), NULL, NULL);
  cl_kernel kernel = clBuildProgram (program, 0, NULL, "", NULL, NULL) == CL_SUCCESS
                         ? clCreateKernel (program, "find", NULL)
                         : NULL;

  for (guint i = 0; kernel != NULL && i < self->n_operands; i++)
    if (self->operands[i].kind == KILN_WIRE_BUFFER &&
        clSetKernelArg (kernel, 0, sizeof (cl_mem), &self->operands[i].memory) == CL_SUCCESS &&
        clSetKernelArg (kernel, 1, sizeof (cl_mem), &answer) == CL_SUCCESS &&
        clEnqueueNDRangeKernel (self->queue, kernel, 1, NULL, &one, NULL, 0, NULL, NULL) ==
            CL_SUCCESS)
      clEnqueueReadBuffer (self->queue, answer, CL_TRUE, 0, sizeof (cl_ulong), &self->addresses[i],
                           0, NULL, NULL);

  g_clear_pointer (&kernel, clReleaseKernel);
  g_clear_pointer (&answer, clReleaseMemObject);
  g_clear_pointer (&program, clReleaseProgram);
}

static guint
read_sizes (GVariant *list, size_t sizes[3])
{
  gsize count;
  const guint64 *values = g_variant_get_fixed_array (list, &count, sizeof *values);

  for (gsize i = 0; i < MIN (count, 3); i++)
    sizes[i] = values[i];
  return MIN (count, 3);
}

static gboolean
prepare (KilnLaunch *self, KilnCompiler *compiler, GVariant *request, KilnRefusal *failure)
{
  g_autoptr (GVariant) global = NULL;
  g_autoptr (GVariant) local = NULL;
  g_autoptr (GVariant) arguments = NULL;
  const char *name;
  cl_int code;

  g_variant_get (request, "(&s@at@atb@aa{sv})", &name, &global, &local, &self->is_simulated,
                 &arguments);
  self->n_dimensions = read_sizes (global, self->global);
  read_sizes (local, self->local);

  self->kernel = clCreateKernel (compiler->program, name, &code);
  if (!kiln_refusal_check (failure, "clCreateKernel", code))
    return FALSE;
  self->queue =
      clCreateCommandQueue (compiler->context, compiler->device, CL_QUEUE_PROFILING_ENABLE, &code);
  if (!kiln_refusal_check (failure, "clCreateCommandQueue", code))
    return FALSE;

  self->n_operands = g_variant_n_children (arguments);
  self->operands = g_new0 (KilnOperand, self->n_operands);
  self->addresses = g_new0 (guint64, self->n_operands);
  for (guint i = 0; i < self->n_operands; i++)
    {
      g_autoptr (GVariant) wire = g_variant_get_child_value (arguments, i);

      self->operands[i].index = i;
      if (!kiln_operand_bind (&self->operands[i], wire, compiler->context, self->kernel, failure) ||
          !kiln_operand_fill (&self->operands[i], self->queue, failure))
        return FALSE;
    }

  if (self->is_simulated)
    find_addresses (self, compiler);
  return TRUE;
}

KilnLaunch *
kiln_launch_start (KilnCompiler *compiler, GVariant *request, KilnRefusal *failure)
{
  KilnLaunch *self = g_new0 (KilnLaunch, 1);

  self->ended = g_async_queue_new ();
  if (!prepare (self, compiler, request, failure) ||
      (self->capture = kiln_capture_start (self->is_simulated, failure)) == NULL)
    {
      kiln_launch_free (self);
      return NULL;
    }

  self->thread = g_thread_new ("kiln-launch", launch_first, self);
  return self;
}

void
kiln_launch_end_first (KilnLaunch *self)
{
  g_clear_pointer (&self->thread, g_thread_join);
  if (self->capture != NULL)
    kiln_capture_stop (self->capture);
}

void
kiln_launch_free (KilnLaunch *self)
{
  kiln_launch_end_first (self);
  g_clear_pointer (&self->capture, kiln_capture_free);
  g_clear_pointer (&self->kernel, clReleaseKernel);
  for (guint i = 0; i < self->n_operands; i++)
    kiln_operand_clear (&self->operands[i]);
  g_clear_pointer (&self->queue, clReleaseCommandQueue);
  g_async_queue_unref (self->ended);
  g_free (self->operands);
  g_free (self->addresses);
  g_free (self);
}

static gboolean
add_results (KilnLaunch *self, GVariantDict *progress, KilnRefusal *failure)
{
  g_auto (GVariantBuilder) results = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("aa{sv}"));

  *failure = self->failure;
  if (failure->call != NULL)
    return FALSE;

  for (guint i = 0; i < self->n_operands; i++)
    {
      GVariant *result = kiln_operand_read (&self->operands[i], self->queue, failure);

      if (result == NULL)
        return FALSE;
      g_variant_builder_add_value (&results, result);
    }
  g_variant_dict_insert_value (progress, "results", g_variant_builder_end (&results));
  g_variant_dict_insert (progress, "time", "(tb)", self->time.nanoseconds, self->time.by_clock);
  return TRUE;
}

GVariant *
kiln_launch_await (KilnLaunch *self, KilnRefusal *failure)
{
  g_auto (GVariantDict) progress = G_VARIANT_DICT_INIT (NULL);

  if (!self->is_simulated || self->thread == NULL ||
      g_async_queue_timeout_pop (self->ended, PROGRESS_INTERVAL) != NULL)
    {
      kiln_launch_end_first (self);
      if (!add_results (self, &progress, failure))
        return NULL;
    }

  kiln_capture_describe (self->capture, &progress);
  g_variant_dict_insert_value (&progress, "addresses",
                               g_variant_new_fixed_array (G_VARIANT_TYPE_UINT64, self->addresses,
                                                          self->n_operands, sizeof (guint64)));
  return g_variant_dict_end (&progress);
}
