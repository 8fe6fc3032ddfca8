#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A KilnExit is an exit status. The program exits with the highest one that it has met. */
typedef enum
{
  KILN_EXIT_OK,
  KILN_EXIT_SOURCE, /* The source is at fault. */
  KILN_EXIT_USAGE,  /* The usage is bad, or a file cannot be read or written. */
  KILN_EXIT_DRIVER, /* The driver crashed, timed out or is not there. */
} KilnExit;

/* An error that blames neither a driver nor a kernel counts as bad usage. */
KilnExit kiln_exit_for_error (const GError *error);

/* Complains of @error, and returns the status for it. */
KilnExit kiln_fail (const GError *error);

G_END_DECLS
