#include "helpers/worker/kiln-player.h"

#include <string.h>

#include "helpers/worker/kiln-images.h"

/* No more launches than this are in the queue at a time. */
#define MAX_QUEUED 256

typedef struct
{
  KilnWireArgument kind;
  guint32 number;
  cl_buffer_region region;
  GVariant *bytes;
  cl_sampler sampler;
  cl_mem copy; /* A KILN_WIRE_COPY has this while it is being queued. */
} Argument;

/* A Call is a KILN_WIRE_LAUNCH, ready for the queue. */
typedef struct
{
  guint32 step;
  cl_kernel kernel;
  cl_uint n_dimensions;
  size_t global[3];
  size_t local[3];
  size_t offset[3];
  Argument *arguments;
  cl_uint n_arguments;
} Call;

typedef struct
{
  cl_event event;
  guint step;
} Queued;

static void
free_call (gpointer data)
{
  Call *call = data;

  for (guint i = 0; i < call->n_arguments; i++)
    g_clear_pointer (&call->arguments[i].bytes, g_variant_unref);
  g_free (call->arguments);
  g_free (call);
}

static void
release_kernel (gpointer kernel)
{
  clReleaseKernel (kernel);
}

static void
release_sampler (gpointer sampler)
{
  clReleaseSampler (sampler);
}

/* A kernel may follow a pointer that an earlier one has stored in shared virtual memory. */
static void
announce_shared_memory (KilnPlayer *self, cl_kernel kernel)
{
  g_autoptr (GPtrArray) pointers = g_ptr_array_new ();

  for (guint i = 0; i < self->n_operands; i++)
    if (self->operands[i].storage.shared != NULL)
      g_ptr_array_add (pointers, self->operands[i].storage.shared);
  if (pointers->len > 0)
    clSetKernelExecInfo (kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, pointers->len * sizeof (void *),
                         pointers->pdata);
}

static cl_kernel
get_kernel (KilnPlayer *self, cl_program program, const char *name, KilnRefusal *failure)
{
  g_autofree char *key = g_strdup_printf ("%p %s", (void *) program, name);
  cl_kernel kernel = g_hash_table_lookup (self->kernels, key);
  cl_int code;

  if (kernel != NULL)
    return kernel;

  kernel = clCreateKernel (program, name, &code);
  if (!kiln_refusal_check (failure, "clCreateKernel", code))
    return NULL;
  g_hash_table_insert (self->kernels, g_steal_pointer (&key), kernel);
  announce_shared_memory (self, kernel);
  return kernel;
}

static cl_sampler
get_sampler (KilnPlayer *self, const Argument *argument, KilnRefusal *failure)
{
  g_autofree char *addressing =
      g_strndup (g_variant_get_data (argument->bytes), g_variant_get_size (argument->bytes));
  g_autofree char *key = g_strdup_printf ("%u %s", argument->number, addressing);
  cl_sampler sampler = g_hash_table_lookup (self->samplers, key);

  if (sampler == NULL && (sampler = kiln_sampler_create (self->context, argument->number,
                                                         addressing, failure)) != NULL)
    g_hash_table_insert (self->samplers, g_steal_pointer (&key), sampler);
  return sampler;
}

static gboolean
is_memory (const Argument *argument)
{
  return argument->kind == KILN_WIRE_WHOLE || argument->kind == KILN_WIRE_PART ||
         argument->kind == KILN_WIRE_COPY;
}

static gboolean
read_argument (KilnPlayer *self, Argument *argument, GVariant *wire, KilnRefusal *failure)
{
  guint64 start, size;

  g_variant_get (wire, "(uutt@ay)", &argument->kind, &argument->number, &start, &size,
                 &argument->bytes);
  argument->region = (cl_buffer_region){ start, size };
  if (argument->kind == KILN_WIRE_SAMPLER)
    return (argument->sampler = get_sampler (self, argument, failure)) != NULL;
  return !is_memory (argument) || argument->number < self->n_operands ||
         kiln_refusal_check (failure, "clSetKernelArg", CL_INVALID_MEM_OBJECT);
}

static guint
read_sizes (GVariant *launch, gsize child, size_t sizes[3])
{
  g_autoptr (GVariant) list = g_variant_get_child_value (launch, child);
  gsize count;
  const guint64 *values = g_variant_get_fixed_array (list, &count, sizeof *values);

  for (gsize i = 0; i < MIN (count, 3); i++)
    sizes[i] = values[i];
  return MIN (count, 3);
}

static gboolean
add_call (KilnPlayer *self, KilnCompiler *compiler, GVariant *launch, KilnRefusal *failure)
{
  g_autoptr (GVariant) arguments = g_variant_get_child_value (launch, 6);
  Call *call = g_new0 (Call, 1);
  const char *name;
  guint32 program;

  g_ptr_array_add (self->calls, call);
  g_variant_get_child (launch, 0, "u", &call->step);
  g_variant_get_child (launch, 1, "u", &program);
  g_variant_get_child (launch, 2, "&s", &name);
  call->n_dimensions = read_sizes (launch, 3, call->global);
  read_sizes (launch, 4, call->local);
  read_sizes (launch, 5, call->offset);
  call->n_arguments = g_variant_n_children (arguments);
  call->arguments = g_new0 (Argument, call->n_arguments);
  self->n_steps = MAX (self->n_steps, call->step + 1);

  for (guint i = 0; i < call->n_arguments; i++)
    {
      g_autoptr (GVariant) wire = g_variant_get_child_value (arguments, i);

      if (!read_argument (self, &call->arguments[i], wire, failure))
        return FALSE;
    }
  call->kernel = get_kernel (self, kiln_compiler_get_kept (compiler, program), name, failure);
  return call->kernel != NULL;
}

gboolean
kiln_player_load (KilnPlayer *self, KilnCompiler *compiler, GVariant *plan, KilnRefusal *failure)
{
  g_autoptr (GVariant) memories = NULL;
  g_autoptr (GVariant) launches = NULL;
  gboolean is_untimed;
  cl_int code;

  g_variant_get (plan, "(bb@aa{sv}@a*@au)", &self->is_simulated, &is_untimed, &memories, &launches,
                 &self->swaps);
  self->pins = is_untimed ? kiln_pins_lift () : NULL;
  self->context = compiler->context;
  self->calls = g_ptr_array_new_with_free_func (free_call);
  self->kernels = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, release_kernel);
  self->samplers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, release_sampler);
  self->n_operands = g_variant_n_children (memories);
  self->operands = g_new0 (KilnOperand, self->n_operands);
  self->holders = g_new (guint, self->n_operands);
  kiln_player_rewind (self);

  self->queue =
      clCreateCommandQueue (self->context, compiler->device, CL_QUEUE_PROFILING_ENABLE, &code);
  if (!kiln_refusal_check (failure, "clCreateCommandQueue", code))
    return FALSE;

  for (guint i = 0; i < self->n_operands; i++)
    {
      g_autoptr (GVariant) wire = g_variant_get_child_value (memories, i);

      self->operands[i] = (KilnOperand){ { .context = self->context, .queue = self->queue }, i };
      if (!kiln_operand_create (&self->operands[i], wire, &compiler->stock, failure))
        return FALSE;
    }
  kiln_stock_drop_unused (&compiler->stock, self->queue);

  for (gsize i = 0; i < g_variant_n_children (launches); i++)
    {
      g_autoptr (GVariant) launch = g_variant_get_child_value (launches, i);

      if (!add_call (self, compiler, launch, failure))
        return FALSE;
    }
  self->nanoseconds = g_new0 (guint64, self->n_steps + 1);
  return TRUE;
}

void
kiln_player_clear (KilnPlayer *self)
{
  g_clear_pointer (&self->pins, kiln_pins_put_back);
  g_clear_pointer (&self->calls, g_ptr_array_unref);
  g_clear_pointer (&self->kernels, g_hash_table_unref);
  g_clear_pointer (&self->samplers, g_hash_table_unref);
  for (guint i = 0; i < self->n_operands; i++)
    kiln_operand_clear (&self->operands[i]);
  g_clear_pointer (&self->queue, clReleaseCommandQueue);
  g_clear_pointer (&self->swaps, g_variant_unref);
  g_free (self->operands);
  g_free (self->holders);
  g_free (self->nanoseconds);
}

void
kiln_player_rewind (KilnPlayer *self)
{
  for (guint i = 0; i < self->n_operands; i++)
    self->holders[i] = i;
}

static void
end_round (KilnPlayer *self)
{
  gsize count;
  const guint32 *swaps = g_variant_get_fixed_array (self->swaps, &count, sizeof *swaps);

  for (gsize i = 0; i + 1 < count; i += 2)
    if (MAX (swaps[i], swaps[i + 1]) < self->n_operands)
      {
        guint held = self->holders[swaps[i]];

        self->holders[swaps[i]] = self->holders[swaps[i + 1]];
        self->holders[swaps[i + 1]] = held;
      }
}

static gboolean
set_argument (KilnPlayer *self, const Call *call, cl_uint index, KilnRefusal *failure)
{
  Argument *argument = &call->arguments[index];
  size_t size = argument->region.size;
  const void *value = NULL;

  if (is_memory (argument))
    {
      KilnOperand *operand = &self->operands[self->holders[argument->number]];

      if (!kiln_operand_offer (operand, failure))
        return FALSE;
      if (argument->kind == KILN_WIRE_COPY)
        return kiln_storage_lend (&operand->storage, &argument->region, call->kernel, index,
                                  &argument->copy, failure);
      return kiln_storage_bind (&operand->storage,
                                argument->kind == KILN_WIRE_PART ? &argument->region : NULL,
                                call->kernel, index, failure);
    }

  if (argument->kind == KILN_WIRE_VALUE)
    {
      size = g_variant_get_size (argument->bytes);
      value = g_variant_get_data (argument->bytes);
    }
  else if (argument->kind == KILN_WIRE_SAMPLER)
    {
      size = sizeof (cl_sampler);
      value = &argument->sampler;
    }
  else if (argument->kind == KILN_WIRE_NULL)
    size = sizeof (cl_mem);
  return kiln_refusal_check (failure, "clSetKernelArg",
                             clSetKernelArg (call->kernel, index, size, value));
}

static gboolean
enqueue (KilnPlayer *self, const Call *call, cl_event *event, KilnRefusal *failure)
{
  gboolean has_offset = (call->offset[0] | call->offset[1] | call->offset[2]) != 0;

  return kiln_refusal_check (failure, "clEnqueueNDRangeKernel",
                             clEnqueueNDRangeKernel (self->queue, call->kernel, call->n_dimensions,
                                                     has_offset ? call->offset : NULL, call->global,
                                                     call->local[0] > 0 ? call->local : NULL, 0,
                                                     NULL, event));
}

/* Waits for the @queued launches, of which the last went in at @since, and adds up their times. */
static gboolean
drain (KilnPlayer *self, const Queued *queued, guint count, gint64 since, KilnRefusal *failure)
{
  gboolean is_fine =
      failure->call == NULL && kiln_refusal_check (failure, "clFinish", clFinish (self->queue));
  guint64 by_clock = (g_get_monotonic_time () - since) * 1000;

  for (guint i = 0; i < count; i++)
    {
      cl_ulong start = 0, end = 0;

      is_fine = is_fine && kiln_refusal_check (failure, "clWaitForEvents",
                                               clWaitForEvents (1, &queued[i].event));
      if (is_fine)
        {
          clGetEventProfilingInfo (queued[i].event, CL_PROFILING_COMMAND_START, sizeof start,
                                   &start, NULL);
          clGetEventProfilingInfo (queued[i].event, CL_PROFILING_COMMAND_END, sizeof end, &end,
                                   NULL);
        }
      clReleaseEvent (queued[i].event);

      /* Old versions of rusticl say that everything takes a nanosecond. */
      self->has_profiling |= end > start + 1;
      self->by_clock |= !self->has_profiling;
      self->nanoseconds[queued[i].step] +=
          self->has_profiling ? MAX (end, start) - start : by_clock;
    }
  return is_fine;
}

static gboolean
set_arguments (KilnPlayer *self, const Call *call, KilnRefusal *failure)
{
  for (cl_uint i = 0; i < call->n_arguments; i++)
    if (!set_argument (self, call, i, failure))
      return FALSE;
  return TRUE;
}

static void
take_back_copies (KilnPlayer *self, const Call *call, KilnRefusal *failure)
{
  for (Argument *argument = call->arguments; argument < call->arguments + call->n_arguments;
       argument++)
    if (argument->copy != NULL)
      kiln_storage_take_back (&self->operands[self->holders[argument->number]].storage,
                              &argument->region, g_steal_pointer (&argument->copy), failure);
}

gboolean
kiln_player_play (KilnPlayer *self, const guint32 *beats, gsize n_beats, KilnRefusal *failure)
{
  Queued queued[MAX_QUEUED];
  guint count = 0;
  gint64 since = 0;

  memset (self->nanoseconds, 0, self->n_steps * sizeof *self->nanoseconds);
  self->by_clock = FALSE;
  for (gsize i = 0; i < n_beats && failure->call == NULL; i++)
    {
      const Call *call = beats[i] < self->calls->len ? self->calls->pdata[beats[i]] : NULL;

      if (call == NULL)
        end_round (self);
      if (call == NULL || !set_arguments (self, call, failure))
        continue;

      since = g_get_monotonic_time ();
      queued[count].step = call->step;
      count += enqueue (self, call, &queued[count].event, failure);
      take_back_copies (self, call, failure);
      if (count == MAX_QUEUED || !self->has_profiling)
        {
          drain (self, queued, count, since, failure);
          count = 0;
        }
    }
  return drain (self, queued, count, since, failure);
}

GVariant *
kiln_player_describe_time (const KilnPlayer *self)
{
  return g_variant_new ("(@atb)",
                        g_variant_new_fixed_array (G_VARIANT_TYPE_UINT64, self->nanoseconds,
                                                   self->n_steps, sizeof (guint64)),
                        self->by_clock);
}
