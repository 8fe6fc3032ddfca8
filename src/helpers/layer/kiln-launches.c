#include "helpers/layer/kiln-launches.h"

#include "helpers/layer/kiln-devices.h"
#include "helpers/layer/kiln-journal.h"
#include "helpers/layer/kiln-operands.h"
#include "helpers/layer/kiln-pending.h"
#include "helpers/layer/kiln-programs.h"
#include "helpers/layer/kiln-queues.h"
#include "helpers/layer/kiln-steering.h"
#include "helpers/layer/kiln-waiting.h"

#define MAX_DIMENSIONS 3

/* A Call has the arguments of clEnqueueNDRangeKernel(), or those that clEnqueueTask() stands for.
 */
typedef struct
{
  cl_command_queue queue;
  cl_kernel kernel;
  cl_uint n_dimensions;
  const size_t *offset;
  const size_t *global;
  const size_t *local;
  cl_uint n_awaited;
  const cl_event *awaited;
  bool is_task;
} Call;

typedef struct
{
  uint64_t number;
  KilnSnapshot *snapshot;
  bool is_first;
} Launch;

static cl_int
pass_on (const Call *call, cl_event *event)
{
  if (call->is_task)
    return kiln_next.clEnqueueTask (call->queue, call->kernel, call->n_awaited, call->awaited,
                                    event);
  return kiln_next.clEnqueueNDRangeKernel (call->queue, call->kernel, call->n_dimensions,
                                           call->offset, call->global, call->local, call->n_awaited,
                                           call->awaited, event);
}

static void
add_sizes (const Call *call, KilnLines *lines)
{
  bool has_sizes = call->n_dimensions > 0 && call->n_dimensions <= MAX_DIMENSIONS;
  const char *const keys[] = { "global", "local", "offset" };
  const size_t *const sizes[] = { call->global, call->local, call->offset };

  if (!has_sizes || call->global == NULL)
    {
      kiln_lines_add_number (lines, "global", 0);
      return;
    }

  for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
    for (cl_uint j = 0; sizes[i] != NULL && j < call->n_dimensions; j++)
      kiln_lines_add_item (lines, keys[i], j, sizes[i][j]);
}

static void
plan_contents (Launch *self, const Call *call, const KilnOperands *operands, KilnLines *lines)
{
  if (kiln_steering.no_data)
    {
      kiln_lines_add_text (lines, "omitted", "no-data");
      return;
    }

  self->snapshot =
      kiln_snapshot_new (self->number, call->queue, operands->memories, operands->n_memories);
  if (self->snapshot == NULL)
    {
      kiln_lines_add_text (lines, "omitted", "budget");
      kiln_lines_add_number (lines, "needs",
                             kiln_snapshot_measure (operands->memories, operands->n_memories));
    }
}

static void
begin (Launch *self, const Call *call, const KilnOperands *operands, cl_device_id device)
{
  const KilnLiveKernel *kernel = operands->kernel;
  uint64_t build = kiln_program_get_build (kernel->program, device);
  KILN_AUTOLINES lines = { 0 };

  self->is_first = kiln_kernel_introduce (kernel, build, &lines);
  kiln_lines_start (&lines, "launch");
  kiln_lines_add_number (&lines, "launch", self->number);
  kiln_lines_add_number (&lines, "build", build);
  kiln_lines_add_text (&lines, "kernel", kernel->name);
  kiln_lines_add_number (&lines, "device", kiln_device_get_number (device));
  add_sizes (call, &lines);
  kiln_lines_add_number (&lines, "arguments", kernel->n_arguments);
  kiln_lines_add_number (&lines, "memories", operands->n_memories);
  if (kernel->is_indirect)
    kiln_lines_add_number (&lines, "indirect", 1);
  plan_contents (self, call, operands, &lines);
  kiln_operands_describe (operands, self->number, &lines);
  kiln_journal_write (&lines);
}

static void
note_refusal (const Launch *self, cl_int error)
{
  KILN_AUTOLINES line = { 0 };

  kiln_lines_start (&line, "refused");
  kiln_lines_add_number (&line, "launch", self->number);
  kiln_lines_add_status (&line, "error", error);
  kiln_journal_write (&line);
}

/* Sees the earlier launches of @queue end, so that they are not suspected of the next one's crash.
 */
static void
settle (cl_command_queue queue)
{
  if (!kiln_pending_is_empty ())
    {
      kiln_queue_drain (queue);
      kiln_pending_collect ();
    }
}

static cl_int
record (Launch *self, const Call *call, cl_event *event_out)
{
  /* Drivers finish compiling at a kernel's first launch, which makes that the likeliest to crash.
   */
  bool is_awaited = self->snapshot != NULL || self->is_first;
  cl_event event = NULL;
  cl_int error;

  if (self->snapshot != NULL)
    {
      kiln_waiting_await_callbacks ();
      kiln_snapshot_read_before (self->snapshot, call->n_awaited, call->awaited);
    }
  if (is_awaited)
    settle (call->queue);

  if ((error = pass_on (call, &event)) != CL_SUCCESS)
    {
      note_refusal (self, error);
      event = NULL;
    }

  if (event != NULL && event_out != NULL)
    kiln_next.clRetainEvent (*event_out = event);
  if (event != NULL && is_awaited)
    kiln_queue_wait (call->queue, event);
  if (event != NULL && self->snapshot != NULL)
    kiln_snapshot_read_after (self->snapshot, event, event_out != NULL);

  kiln_pending_add (self->number, event, self->snapshot);
  if (is_awaited)
    kiln_pending_collect ();
  else
    kiln_pending_collect_oldest ();
  return error;
}

static cl_int
number_and_record (const Call *call, cl_event *event)
{
  const KilnLiveKernel *kernel = kiln_kernel_find (call->kernel);
  KILN_AUTOFREE KilnOperands *operands = NULL;
  Launch self = { 0 };
  cl_device_id device;

  if (kernel == NULL || !KILN_QUERY (clGetCommandQueueInfo, device, call->queue, CL_QUEUE_DEVICE))
    return pass_on (call, event);

  self.number = KILN_TALLY_NEXT (launches);
  if (!kiln_steering_chooses (self.number, kernel->name) ||
      KILN_TALLY_NEXT (chosen) > kiln_steering.max_launches || kiln_journal_has_ended () ||
      (operands = kiln_operands_find (kernel)) == NULL)
    return pass_on (call, event);

  begin (&self, call, operands, device);
  return record (&self, call, event);
}

/* Threads take turns, so that no launch comes between another and its snapshot. During a hold, the
 * thread whose turn it is could be waiting for this one. */
static cl_int
launch (const Call *call, cl_event *event)
{
  KILN_KEEP_ERRNO;
  static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
  bool has_turn =
      !kiln_steering.no_data &&
      (kiln_waiting_is_safe () ? pthread_mutex_lock (&turn) : pthread_mutex_trylock (&turn)) == 0;
  cl_int error = number_and_record (call, event);

  if (has_turn)
    pthread_mutex_unlock (&turn);
  return error;
}

static cl_int
enqueue_range (cl_command_queue queue,
               cl_kernel kernel,
               cl_uint n_dimensions,
               const size_t *offset,
               const size_t *global,
               const size_t *local,
               cl_uint n_awaited,
               const cl_event *awaited,
               cl_event *event)
{
  return launch (&(Call){ queue, kernel, n_dimensions, offset, global, local, n_awaited, awaited },
                 event);
}

static cl_int
enqueue_task (cl_command_queue queue,
              cl_kernel kernel,
              cl_uint n_awaited,
              const cl_event *awaited,
              cl_event *event)
{
  static const size_t one = 1;

  return launch (&(Call){ queue, kernel, 1, NULL, &one, &one, n_awaited, awaited, true }, event);
}

void
kiln_launches_install (cl_icd_dispatch *hooks)
{
  hooks->clEnqueueNDRangeKernel = enqueue_range;
  hooks->clEnqueueTask = enqueue_task;
}
