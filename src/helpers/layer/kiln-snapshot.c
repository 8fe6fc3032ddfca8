#include "helpers/layer/kiln-snapshot.h"

#include "helpers/layer/kiln-blobs.h"
#include "helpers/layer/kiln-journal.h"
#include "helpers/layer/kiln-queues.h"
#include "helpers/layer/kiln-steering.h"
#include "helpers/layer/kiln-waiting.h"

/* A Reading is one content that is not in the journal yet. */
typedef struct
{
  const char *word; /* @word is NULL if there is no such content. */
  const char *omitted;
  void *bytes;
  cl_event event;
} Reading;

typedef struct
{
  KilnObject object;
  Reading before;
  Reading after;
} Memory;

struct KilnSnapshot
{
  uint64_t launch;
  cl_command_queue queue;
  bool is_in_order;
  uint64_t reserved;
  uint64_t spent;
  size_t n_memories;
  Memory memories[];
};

/* This is the wait list of a command. */
typedef struct
{
  cl_uint count;
  const cl_event *events;
} Awaited;

uint64_t
kiln_snapshot_measure (const KilnObject *memories, size_t n_memories)
{
  uint64_t size = 0;

  for (size_t i = 0; i < n_memories; i++)
    size += (uint64_t) memories[i].size * (memories[i].is_writable ? 2 : 1);
  return size;
}

static bool
reserve (uint64_t size)
{
  uint64_t spent = __atomic_load_n (&kiln_tally->spent, __ATOMIC_SEQ_CST);

  while (size <= kiln_steering.budget && spent <= kiln_steering.budget - size)
    if (__atomic_compare_exchange_n (&kiln_tally->spent, &spent, spent + size, false,
                                     __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST))
      return true;
  return false;
}

KilnSnapshot *
kiln_snapshot_new (uint64_t launch,
                   cl_command_queue queue,
                   const KilnObject *memories,
                   size_t n_memories)
{
  uint64_t size = kiln_snapshot_measure (memories, n_memories);
  KilnSnapshot *self = calloc (1, sizeof *self + n_memories * sizeof (Memory));
  cl_command_queue_properties flags;

  if (self == NULL || !reserve (size))
    {
      free (self);
      return NULL;
    }

  *self = (KilnSnapshot){ launch, queue, .reserved = size, .n_memories = n_memories };
  self->is_in_order = KILN_QUERY (clGetCommandQueueInfo, flags, queue, CL_QUEUE_PROPERTIES) &&
                      (flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
  for (size_t i = 0; i < n_memories; i++)
    self->memories[i].object = memories[i];
  return self;
}

void
kiln_snapshot_free (KilnSnapshot *self)
{
  __atomic_sub_fetch (&kiln_tally->spent, self->reserved - self->spent, __ATOMIC_SEQ_CST);
  free (self);
}

static void
get_region (const KilnObject *object, size_t *region)
{
  bool layers_are_rows = object->image.type == CL_MEM_OBJECT_IMAGE1D_ARRAY;

  region[0] = object->image.width;
  region[1] = layers_are_rows ? object->image.layers : object->image.height;
  region[2] = layers_are_rows ? 1 : object->image.depth * object->image.layers;
}

/* The host may not read @object, but it may read a copy. */
static cl_int
read_hidden (cl_command_queue queue, const KilnObject *object, Awaited awaited, Reading *reading)
{
  size_t origin[3] = { 0 }, region[3];
  cl_int error = CL_INVALID_COMMAND_QUEUE;
  cl_context context;
  cl_event copied;
  cl_mem copy;

  if (!KILN_QUERY (clGetCommandQueueInfo, context, queue, CL_QUEUE_CONTEXT) ||
      (copy = kiln_next.clCreateBuffer (context, CL_MEM_READ_WRITE, object->size, NULL, &error)) ==
          NULL)
    return error;

  get_region (object, region);
  if (object->kind == KILN_OBJECT_IMAGE)
    error = kiln_next.clEnqueueCopyImageToBuffer (queue, object->storage, copy, origin, region, 0,
                                                  awaited.count, awaited.events, &copied);
  else
    error = kiln_next.clEnqueueCopyBuffer (queue, object->storage, copy, object->start, 0,
                                           object->size, awaited.count, awaited.events, &copied);

  if (error == CL_SUCCESS)
    {
      error = kiln_next.clEnqueueReadBuffer (queue, copy, CL_FALSE, 0, object->size, reading->bytes,
                                             1, &copied, &reading->event);
      kiln_next.clReleaseEvent (copied);
    }
  kiln_next.clReleaseMemObject (copy);
  return error;
}

static cl_int
enqueue_read (cl_command_queue queue, const KilnObject *object, Awaited awaited, Reading *reading)
{
  size_t origin[3] = { 0 }, region[3];

  if (object->is_hidden)
    return read_hidden (queue, object, awaited, reading);

  if (object->kind == KILN_OBJECT_SVM)
    return kiln_next.clEnqueueSVMMemcpy (queue, CL_FALSE, reading->bytes, object->storage,
                                         object->size, awaited.count, awaited.events,
                                         &reading->event);
  if (object->kind == KILN_OBJECT_BUFFER)
    return kiln_next.clEnqueueReadBuffer (queue, object->storage, CL_FALSE, object->start,
                                          object->size, reading->bytes, awaited.count,
                                          awaited.events, &reading->event);

  get_region (object, region);
  return kiln_next.clEnqueueReadImage (queue, object->storage, CL_FALSE, origin, region, 0, 0,
                                       reading->bytes, awaited.count, awaited.events,
                                       &reading->event);
}

/* Unless the layer waits for a reading, it must be one that the queue alone keeps in its place. */
static void
read_content (KilnSnapshot *self,
              const KilnObject *object,
              Awaited awaited,
              bool keeps_place,
              Reading *reading)
{
  if (!keeps_place && !kiln_waiting_is_safe ())
    {
      reading->omitted = "unordered";
      return;
    }

  if ((reading->bytes = calloc (1, object->size)) == NULL ||
      enqueue_read (self->queue, object, awaited, reading) != CL_SUCCESS)
    {
      reading->omitted = "unreadable";
      reading->event = NULL;
    }
  else if (!kiln_queue_wait (self->queue, reading->event) && !keeps_place)
    reading->omitted = "unordered";
}

static bool
store_reading (KilnSnapshot *self, size_t index, Reading *reading)
{
  KILN_AUTOLINES line = { 0 };
  cl_int status = CL_COMPLETE;
  KilnBlobName name;

  if (reading->word == NULL)
    return true;

  if (reading->event != NULL)
    {
      if (!KILN_QUERY (clGetEventInfo, status, reading->event, CL_EVENT_COMMAND_EXECUTION_STATUS) ||
          status > CL_COMPLETE)
        return false;
      kiln_next.clReleaseEvent (reading->event);
    }

  if (reading->omitted == NULL && status != CL_COMPLETE)
    reading->omitted = "unreadable";
  if (reading->omitted == NULL &&
      kiln_blob_store_content (reading->bytes, self->memories[index].object.size, &name,
                               &self->spent) == NULL)
    reading->omitted = "disk";

  kiln_lines_start (&line, reading->word);
  kiln_lines_add_number (&line, "launch", self->launch);
  kiln_lines_add_number (&line, "memory", index);
  kiln_lines_add_text (&line, "blob", reading->omitted == NULL ? name.text : NULL);
  kiln_lines_add_text (&line, "omitted", reading->omitted);
  kiln_journal_write (&line);

  free (reading->bytes);
  *reading = (Reading){ 0 };
  return true;
}

void
kiln_snapshot_read_before (KilnSnapshot *self, cl_uint n_awaited, const cl_event *awaited)
{
  for (size_t i = 0; i < self->n_memories; i++)
    {
      Memory *memory = &self->memories[i];

      memory->before.word = "before";
      read_content (self, &memory->object, (Awaited){ n_awaited, awaited }, self->is_in_order,
                    &memory->before);
      store_reading (self, i, &memory->before);
    }
}

void
kiln_snapshot_read_after (KilnSnapshot *self, cl_event launch, bool shared)
{
  /* A command of another queue could start as soon as the launch ends. */
  bool is_next = self->is_in_order && !(shared && kiln_queue_has_others (self->queue));

  for (size_t i = 0; i < self->n_memories; i++)
    {
      Memory *memory = &self->memories[i];

      if (!memory->object.is_writable)
        continue;

      memory->after.word = "after";
      read_content (self, &memory->object, (Awaited){ 1, &launch },
                    is_next && !memory->object.is_host_data, &memory->after);
      if (memory->before.word == NULL)
        store_reading (self, i, &memory->after);
    }
}

void
kiln_snapshot_wait (KilnSnapshot *self)
{
  for (size_t i = 0; i < self->n_memories; i++)
    if (self->memories[i].after.event != NULL)
      kiln_next.clWaitForEvents (1, &self->memories[i].after.event);
}

bool
kiln_snapshot_store (KilnSnapshot *self)
{
  for (size_t i = 0; i < self->n_memories; i++)
    if (!store_reading (self, i, &self->memories[i].before) ||
        !store_reading (self, i, &self->memories[i].after))
      return false;
  return true;
}
