#include "helpers/layer/kiln-waiting.h"

#include <time.h>

#define PAUSE_NANOSECONDS 200000
#define MAX_PAUSES 200

typedef void (*Notify) (cl_event event, cl_int status, void *data);

typedef struct
{
  Notify notify;
  void *data;
} Callback;

static int n_holds;
static int n_callbacks;
static bool callbacks_are_slow;
static _Thread_local int callback_depth;

void
kiln_waiting_hold (void)
{
  __atomic_add_fetch (&n_holds, 1, __ATOMIC_SEQ_CST);
}

void
kiln_waiting_release (void)
{
  __atomic_sub_fetch (&n_holds, 1, __ATOMIC_SEQ_CST);
}

bool
kiln_waiting_is_safe (void)
{
  return __atomic_load_n (&n_holds, __ATOMIC_SEQ_CST) == 0;
}

bool
kiln_waiting_is_in_callback (void)
{
  return callback_depth > 0;
}

void
kiln_waiting_await_callbacks (void)
{
  if (callback_depth > 0 || __atomic_load_n (&callbacks_are_slow, __ATOMIC_SEQ_CST))
    return;

  for (int i = 0; i < MAX_PAUSES; i++)
    {
      if (__atomic_load_n (&n_callbacks, __ATOMIC_SEQ_CST) == 0)
        return;
      nanosleep (&(struct timespec){ 0, PAUSE_NANOSECONDS }, NULL);
    }
  __atomic_store_n (&callbacks_are_slow, true, __ATOMIC_SEQ_CST);
}

static void
count_callback (int change)
{
  __atomic_add_fetch (&n_holds, change, __ATOMIC_SEQ_CST);
  if (__atomic_add_fetch (&n_callbacks, change, __ATOMIC_SEQ_CST) == 0)
    __atomic_store_n (&callbacks_are_slow, false, __ATOMIC_SEQ_CST);
}

static cl_event
create_user_event (cl_context context, cl_int *error)
{
  cl_event event = kiln_next.clCreateUserEvent (context, error);

  if (event != NULL)
    kiln_waiting_hold ();
  return event;
}

static cl_int
set_user_event_status (cl_event event, cl_int status)
{
  cl_int error = kiln_next.clSetUserEventStatus (event, status);

  /* A status can be set only once. */
  if (error == CL_SUCCESS)
    kiln_waiting_release ();
  return error;
}

static void
on_event (cl_event event, cl_int status, void *data)
{
  KILN_AUTOFREE Callback *callback = data;

  callback_depth++;
  callback->notify (event, status, callback->data);
  callback_depth--;
  count_callback (-1);
}

static cl_int
set_event_callback (cl_event event, cl_int status, Notify notify, void *data)
{
  Callback *callback = notify != NULL ? malloc (sizeof *callback) : NULL;
  cl_int error;

  if (callback == NULL)
    return kiln_next.clSetEventCallback (event, status, notify, data);

  *callback = (Callback){ notify, data };
  count_callback (1);
  if ((error = kiln_next.clSetEventCallback (event, status, on_event, callback)) != CL_SUCCESS)
    {
      count_callback (-1);
      free (callback);
    }
  return error;
}

void
kiln_waiting_install (cl_icd_dispatch *hooks)
{
  hooks->clCreateUserEvent = create_user_event;
  hooks->clSetUserEventStatus = set_user_event_status;
  hooks->clSetEventCallback = set_event_callback;
}
