#include "helpers/layer/kiln-waiting.h"

typedef void (*Notify) (cl_event event, cl_int status, void *data);

typedef struct
{
  Notify notify;
  void *data;
} Callback;

static int n_holds;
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
  kiln_waiting_release ();
}

static cl_int
set_event_callback (cl_event event, cl_int status, Notify notify, void *data)
{
  Callback *callback = notify != NULL ? malloc (sizeof *callback) : NULL;
  cl_int error;

  if (callback == NULL)
    return kiln_next.clSetEventCallback (event, status, notify, data);

  *callback = (Callback){ notify, data };
  kiln_waiting_hold ();
  if ((error = kiln_next.clSetEventCallback (event, status, on_event, callback)) != CL_SUCCESS)
    {
      kiln_waiting_release ();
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
