#include "helpers/layer/kiln-pending.h"

#include <pthread.h>

#include "helpers/layer/kiln-journal.h"
#include "helpers/layer/kiln-waiting.h"

/* A collection passes over at most so many launches, or a long queue would slow every call. */
#define MAX_UNFINISHED 32

typedef struct Pending
{
  struct Pending *next;
  uint64_t launch;
  cl_event event;
  KilnSnapshot *snapshot;
} Pending;

typedef struct
{
  Pending *first;
  Pending **end;
} List;

/* A callback must be able to add a launch while a collection waits for the driver, so new launches
 * have a list and a lock of their own. */
static pthread_mutex_t adding, collecting;
static List added, older;
static size_t n_pending;

/* A forked child has the parent's launches, but not the driver's threads that would end them. */
static void
reset (void)
{
  adding = (pthread_mutex_t) PTHREAD_MUTEX_INITIALIZER;
  /* This one refuses a thread that has it, which a driver may have called back. */
  collecting = (pthread_mutex_t) PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
  added = (List){ NULL, &added.first };
  older = (List){ NULL, &older.first };
  n_pending = 0;
}

bool
kiln_pending_is_empty (void)
{
  return __atomic_load_n (&n_pending, __ATOMIC_RELAXED) == 0;
}

void
kiln_pending_add (uint64_t launch, cl_event event, KilnSnapshot *snapshot)
{
  Pending *self = malloc (sizeof *self);

  if (self == NULL)
    {
      kiln_journal_note_error (ENOMEM);
      return;
    }

  *self = (Pending){ NULL, launch, event, snapshot };
  __atomic_add_fetch (&n_pending, 1, __ATOMIC_RELAXED);
  pthread_mutex_lock (&adding);
  *added.end = self;
  added.end = &self->next;
  pthread_mutex_unlock (&adding);
}

static void
take_added (void)
{
  pthread_mutex_lock (&adding);
  if (added.first != NULL)
    {
      *older.end = added.first;
      older.end = added.end;
      added = (List){ NULL, &added.first };
    }
  pthread_mutex_unlock (&adding);
}

static void
write_end (const Pending *self, cl_int status, KilnLines *line)
{
  cl_ulong start, end;

  kiln_lines_start (line, "done");
  kiln_lines_add_number (line, "launch", self->launch);
  kiln_lines_add_status (line, "status", status);
  if (status == CL_COMPLETE &&
      KILN_QUERY (clGetEventProfilingInfo, start, self->event, CL_PROFILING_COMMAND_START) &&
      KILN_QUERY (clGetEventProfilingInfo, end, self->event, CL_PROFILING_COMMAND_END) &&
      end >= start && end > 0)
    kiln_lines_add_number (line, "nanoseconds", end - start);
  kiln_journal_write (line);
}

static bool
finish (Pending *self, bool may_wait, KilnLines *line)
{
  cl_int status = CL_COMPLETE;

  if (self->event != NULL &&
      (!KILN_QUERY (clGetEventInfo, status, self->event, CL_EVENT_COMMAND_EXECUTION_STATUS) ||
       status > CL_COMPLETE))
    return false;

  if (self->snapshot != NULL)
    {
      /* The application may exit as soon as it sees the launch end. */
      if (may_wait && status == CL_COMPLETE)
        kiln_snapshot_wait (self->snapshot);
      if (!kiln_snapshot_store (self->snapshot))
        return false;
      kiln_snapshot_free (self->snapshot);
    }

  if (self->event != NULL)
    {
      write_end (self, status, line);
      kiln_next.clReleaseEvent (self->event);
    }
  return true;
}

static void
collect (unsigned max_unfinished, bool may_wait)
{
  KILN_KEEP_ERRNO;
  KILN_AUTOLINES line = { 0 };
  Pending **link = &older.first;

  if (kiln_waiting_is_in_callback () || pthread_mutex_lock (&collecting) != 0)
    return;

  take_added ();
  for (unsigned n_unfinished = 0; *link != NULL && n_unfinished < max_unfinished;)
    {
      Pending *self = *link;

      if (finish (self, may_wait, &line))
        {
          if ((*link = self->next) == NULL)
            older.end = link;
          free (self);
          __atomic_sub_fetch (&n_pending, 1, __ATOMIC_RELAXED);
        }
      else
        {
          link = &self->next;
          n_unfinished++;
        }
    }
  pthread_mutex_unlock (&collecting);
}

void
kiln_pending_collect (void)
{
  collect (MAX_UNFINISHED, false);
}

void
kiln_pending_collect_oldest (void)
{
  collect (1, false);
}

static cl_int
wait_for_events (cl_uint count, const cl_event *events)
{
  cl_int error = kiln_next.clWaitForEvents (count, events);

  collect (MAX_UNFINISHED, true);
  return error;
}

static cl_int
get_event_info (cl_event event, cl_event_info query, size_t room, void *answer, size_t *size)
{
  cl_int error = kiln_next.clGetEventInfo (event, query, room, answer, size);

  if (query == CL_EVENT_COMMAND_EXECUTION_STATUS)
    kiln_pending_collect ();
  return error;
}

static void
collect_after_blocking (cl_command_queue queue)
{
  if (kiln_pending_is_empty () || kiln_waiting_is_in_callback ())
    return;

  /* Clover's launches count as queued until a flush, even if a read has waited for them. */
  kiln_next.clFlush (queue);
  kiln_pending_collect ();
}

/* Each row has a function's name, its type, when it has waited, its parameters and its arguments.
 */
/* clang-format off */
#define AWAITED cl_uint n, const cl_event *awaited, cl_event *event
#define FOR_EACH_WAITER(X) \
  X (clFinish, cl_int, true, (cl_command_queue q), (q)) \
  X (clEnqueueReadBuffer, cl_int, blocks, \
     (cl_command_queue q, cl_mem m, cl_bool blocks, size_t start, size_t size, void *to, AWAITED), \
     (q, m, blocks, start, size, to, n, awaited, event)) \
  X (clEnqueueReadBufferRect, cl_int, blocks, \
     (cl_command_queue q, cl_mem m, cl_bool blocks, const size_t *origin, const size_t *to_origin, \
      const size_t *region, size_t row, size_t slice, size_t to_row, size_t to_slice, void *to, \
      AWAITED), \
     (q, m, blocks, origin, to_origin, region, row, slice, to_row, to_slice, to, n, awaited, \
      event)) \
  X (clEnqueueReadImage, cl_int, blocks, \
     (cl_command_queue q, cl_mem m, cl_bool blocks, const size_t *origin, const size_t *region, \
      size_t row, size_t slice, void *to, AWAITED), \
     (q, m, blocks, origin, region, row, slice, to, n, awaited, event)) \
  X (clEnqueueMapBuffer, void *, blocks, \
     (cl_command_queue q, cl_mem m, cl_bool blocks, cl_map_flags f, size_t start, size_t size, \
      AWAITED, cl_int *e), \
     (q, m, blocks, f, start, size, n, awaited, event, e)) \
  X (clEnqueueMapImage, void *, blocks, \
     (cl_command_queue q, cl_mem m, cl_bool blocks, cl_map_flags f, const size_t *origin, \
      const size_t *region, size_t *row, size_t *slice, AWAITED, cl_int *e), \
     (q, m, blocks, f, origin, region, row, slice, n, awaited, event, e)) \
  X (clEnqueueSVMMap, cl_int, blocks, \
     (cl_command_queue q, cl_bool blocks, cl_map_flags f, void *from, size_t size, AWAITED), \
     (q, blocks, f, from, size, n, awaited, event)) \
  X (clEnqueueSVMMemcpy, cl_int, blocks, \
     (cl_command_queue q, cl_bool blocks, void *to, const void *from, size_t size, AWAITED), \
     (q, blocks, to, from, size, n, awaited, event))
/* clang-format on */

#define DEFINE_WAITER(name, Type, has_waited, parameters, arguments)                               \
  static Type hook_##name parameters                                                               \
  {                                                                                                \
    Type result = kiln_next.name arguments;                                                        \
                                                                                                   \
    if (has_waited)                                                                                \
      collect_after_blocking (q);                                                                  \
    return result;                                                                                 \
  }

FOR_EACH_WAITER (DEFINE_WAITER)

void
kiln_pending_install (cl_icd_dispatch *hooks)
{
  reset ();
  pthread_atfork (NULL, NULL, reset);
  FOR_EACH_WAITER (KILN_INSTALL_HOOK);
  hooks->clGetEventInfo = get_event_info;
  hooks->clWaitForEvents = wait_for_events;
}
