#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define KILN_WORKER_ERROR (kiln_worker_error_quark ())

typedef enum
{
  KILN_WORKER_ERROR_CRASHED,
  KILN_WORKER_ERROR_TIMEOUT,
  KILN_WORKER_ERROR_REFUSED,     /* The driver answered with an error. */
  KILN_WORKER_ERROR_UNAVAILABLE, /* There is no worker to ask. */
} KilnWorkerError;

GQuark kiln_worker_error_quark (void);

/* Sets @error for a worker whose process has ended with the wait @status. */
void kiln_worker_error_set_ending (int status, GError **error);

/* Sets @error for the body of a FAILURE message, and returns its OpenCL error. */
int kiln_worker_error_set_refusal (GVariant *failure, GError **error);

G_END_DECLS
