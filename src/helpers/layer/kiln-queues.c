#include "helpers/layer/kiln-queues.h"

#include <pthread.h>

#include "helpers/layer/kiln-pending.h"
#include "helpers/layer/kiln-waiting.h"

#define MAX_PROPERTIES 32

/* Events outlive their queue, so its record stays until the driver reuses its handle. */
typedef struct Queue
{
  struct Queue *next;
  cl_command_queue handle;
  cl_context context;
  cl_device_id device;
  unsigned n_references;
  bool hides_profiling;
  bool has_list;
  size_t list_size;
  cl_queue_properties list[MAX_PROPERTIES];
} Queue;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Queue *queues;

/* The lock must be held. */
static Queue *
find (cl_command_queue handle)
{
  Queue *queue = queues;

  while (queue != NULL && queue->handle != handle)
    queue = queue->next;
  return queue;
}

static bool
look_up (cl_command_queue handle, Queue *copy)
{
  const Queue *queue;

  pthread_mutex_lock (&lock);
  if ((queue = find (handle)) != NULL)
    *copy = *queue;
  pthread_mutex_unlock (&lock);
  return queue != NULL;
}

static cl_command_queue
add (Queue *made, cl_command_queue handle)
{
  Queue *queue;

  if (handle == NULL)
    return NULL;

  pthread_mutex_lock (&lock);
  if ((queue = find (handle)) == NULL && (queue = malloc (sizeof *queue)) != NULL)
    {
      queue->next = queues;
      queues = queue;
    }
  if (queue != NULL)
    {
      made->next = queue->next;
      made->handle = handle;
      *queue = *made;
    }
  pthread_mutex_unlock (&lock);
  return handle;
}

static cl_command_queue
create (cl_context context, cl_device_id device, cl_command_queue_properties flags, cl_int *error)
{
  Queue made = { .context = context, .device = device, .n_references = 1 };
  cl_command_queue handle = NULL;

  if ((flags & CL_QUEUE_PROFILING_ENABLE) == 0)
    handle =
        kiln_next.clCreateCommandQueue (context, device, flags | CL_QUEUE_PROFILING_ENABLE, error);

  made.hides_profiling = handle != NULL;
  if (handle == NULL)
    handle = kiln_next.clCreateCommandQueue (context, device, flags, error);
  return add (&made, handle);
}

/* Copies @list to @made, and with profiling to @profiled. Returns whether that is a change to make.
 */
static bool
add_profiling (const cl_queue_properties *list, Queue *made, cl_queue_properties *profiled)
{
  cl_queue_properties flags = 0;
  size_t length = 0, n_kept = 0;

  for (; list != NULL && list[length] != 0; length += 2)
    {
      if (length + 5 > MAX_PROPERTIES)
        return false;

      if (list[length] == CL_QUEUE_PROPERTIES)
        flags = list[length + 1];
      else
        {
          profiled[n_kept++] = list[length];
          profiled[n_kept++] = list[length + 1];
        }
    }
  profiled[n_kept++] = CL_QUEUE_PROPERTIES;
  profiled[n_kept++] = flags | CL_QUEUE_PROFILING_ENABLE;
  profiled[n_kept] = 0;

  made->has_list = true;
  if (list != NULL)
    memcpy (made->list, list, made->list_size = (length + 1) * sizeof *list);

  /* A queue on the device takes no commands from the host, and cannot be flushed. */
  if (flags & CL_QUEUE_ON_DEVICE)
    made->context = NULL;
  return (flags & (CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_ON_DEVICE)) == 0;
}

static cl_command_queue
create_with_properties (cl_context context,
                        cl_device_id device,
                        const cl_queue_properties *list,
                        cl_int *error)
{
  Queue made = { .context = context, .device = device, .n_references = 1 };
  cl_queue_properties profiled[MAX_PROPERTIES];
  cl_command_queue handle = NULL;

  if (add_profiling (list, &made, profiled))
    handle = kiln_next.clCreateCommandQueueWithProperties (context, device, profiled, error);

  made.hides_profiling = handle != NULL;
  if (handle == NULL)
    handle = kiln_next.clCreateCommandQueueWithProperties (context, device, list, error);
  return add (&made, handle);
}

static void
count_reference (cl_command_queue handle, int change)
{
  Queue *queue;

  pthread_mutex_lock (&lock);
  if ((queue = find (handle)) != NULL && queue->n_references > 0)
    queue->n_references += change;
  pthread_mutex_unlock (&lock);
}

static cl_int
retain (cl_command_queue handle)
{
  count_reference (handle, 1);
  return kiln_next.clRetainCommandQueue (handle);
}

static cl_int
release (cl_command_queue handle)
{
  kiln_pending_collect ();
  count_reference (handle, -1);
  return kiln_next.clReleaseCommandQueue (handle);
}

static cl_int
get_info (cl_command_queue handle,
          cl_command_queue_info query,
          size_t room,
          void *answer,
          size_t *size)
{
  Queue queue;
  bool hides = look_up (handle, &queue) && queue.hides_profiling;
  cl_int error;

  if (hides && queue.has_list && query == CL_QUEUE_PROPERTIES_ARRAY &&
      kiln_next.clGetCommandQueueInfo (handle, query, 0, NULL, &(size_t){ 0 }) == CL_SUCCESS)
    return kiln_answer (queue.list, queue.list_size, room, answer, size);

  error = kiln_next.clGetCommandQueueInfo (handle, query, room, answer, size);
  if (hides && query == CL_QUEUE_PROPERTIES && error == CL_SUCCESS && answer != NULL)
    *(cl_command_queue_properties *) answer &= ~(cl_bitfield) CL_QUEUE_PROFILING_ENABLE;
  return error;
}

/* Oclgrind tells times even without profiling, and an application may rely on that. */
static bool
always_profiles (const Queue *queue)
{
  cl_command_queue plain;
  cl_event marker;
  cl_ulong time;
  bool profiles = false;

  if (kiln_waiting_is_in_callback () ||
      (plain = kiln_next.clCreateCommandQueue (queue->context, queue->device, 0, NULL)) == NULL)
    return false;

  if (kiln_next.clEnqueueMarker (plain, &marker) == CL_SUCCESS)
    {
      profiles = kiln_next.clFinish (plain) == CL_SUCCESS &&
                 KILN_QUERY (clGetEventProfilingInfo, time, marker, CL_PROFILING_COMMAND_END);
      kiln_next.clReleaseEvent (marker);
    }
  kiln_next.clReleaseCommandQueue (plain);
  return profiles;
}

static cl_int
get_profiling_info (cl_event event,
                    cl_profiling_info query,
                    size_t room,
                    void *answer,
                    size_t *size)
{
  cl_command_queue handle;
  Queue queue;

  if (KILN_QUERY (clGetEventInfo, handle, event, CL_EVENT_COMMAND_QUEUE) &&
      look_up (handle, &queue) && queue.hides_profiling && !always_profiles (&queue))
    return CL_PROFILING_INFO_NOT_AVAILABLE;
  return kiln_next.clGetEventProfilingInfo (event, query, room, answer, size);
}

/* Returns the next live queue of the same context, or the first if @previous is NULL. The lock must
 * be held. */
static const Queue *
find_other (cl_command_queue handle, const Queue *previous)
{
  const Queue *own = find (handle);

  for (const Queue *queue = previous != NULL ? previous->next : queues;
       own != NULL && queue != NULL; queue = queue->next)
    if (queue != own && queue->context == own->context && queue->n_references > 0)
      return queue;
  return NULL;
}

bool
kiln_queue_has_others (cl_command_queue queue)
{
  const Queue *other;

  pthread_mutex_lock (&lock);
  other = find_other (queue, NULL);
  pthread_mutex_unlock (&lock);
  return other != NULL;
}

/* A command may depend on another queue, which the application would only flush later. */
static void
flush_others (cl_command_queue handle)
{
  pthread_mutex_lock (&lock);
  for (const Queue *queue = NULL; (queue = find_other (handle, queue)) != NULL;)
    {
      cl_command_queue other = queue->handle;

      /* Records are never freed, and a flush may run callbacks. */
      kiln_next.clRetainCommandQueue (other);
      pthread_mutex_unlock (&lock);
      kiln_next.clFlush (other);
      kiln_next.clReleaseCommandQueue (other);
      pthread_mutex_lock (&lock);
    }
  pthread_mutex_unlock (&lock);
}

bool
kiln_queue_wait (cl_command_queue queue, cl_event event)
{
  if (!kiln_waiting_is_safe ())
    return false;

  flush_others (queue);
  kiln_next.clFlush (queue);
  kiln_next.clWaitForEvents (1, &event);
  return true;
}

void
kiln_queue_drain (cl_command_queue queue)
{
  cl_event marker;

  if (kiln_waiting_is_safe () && kiln_next.clEnqueueMarker (queue, &marker) == CL_SUCCESS)
    {
      kiln_queue_wait (queue, marker);
      kiln_next.clReleaseEvent (marker);
    }
}

void
kiln_queues_install (cl_icd_dispatch *hooks)
{
  hooks->clCreateCommandQueue = create;
  hooks->clCreateCommandQueueWithProperties = create_with_properties;
  hooks->clRetainCommandQueue = retain;
  hooks->clReleaseCommandQueue = release;
  hooks->clGetCommandQueueInfo = get_info;
  hooks->clGetEventProfilingInfo = get_profiling_info;
}
