#pragma once

#include "helpers/layer/kiln-layer.h"

/* These hooks turn on profiling in every queue, and hide that from the application. */
void kiln_queues_install (cl_icd_dispatch *hooks);

/* Returns whether the context of @queue has other queues. */
bool kiln_queue_has_others (cl_command_queue queue);

/* Waits for @event if kiln_waiting_is_safe(), and returns whether it did. */
bool kiln_queue_wait (cl_command_queue queue, cl_event event);

/* Waits in the same way for all that is in @queue. */
void kiln_queue_drain (cl_command_queue queue);
