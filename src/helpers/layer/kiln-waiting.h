#pragma once

#include "helpers/layer/kiln-layer.h"

/* A hold is something that may keep a queue from going on until the application acts: a user event
 * that is not set, a callback that has not returned, or shared memory with atomics. To wait for a
 * queue during a hold could be a deadlock. These hooks count the first two kinds. */
void kiln_waiting_install (cl_icd_dispatch *hooks);

void kiln_waiting_hold (void);
void kiln_waiting_release (void);

/* Ask after enqueuing what is to be waited for, since any hold that it depends on exists by then.
 */
bool kiln_waiting_is_safe (void);

/* Gives the callbacks a moment to return, since some applications set one for every launch. */
void kiln_waiting_await_callbacks (void);

/* Returns whether this thread is in an event's callback, where the driver may hold its locks. */
bool kiln_waiting_is_in_callback (void);
