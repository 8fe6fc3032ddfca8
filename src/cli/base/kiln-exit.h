#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A KilnExit is an exit status. The program exits with the highest one that it has met. */
typedef enum
{
  KILN_EXIT_OK,
  KILN_EXIT_SOURCE, /* the source is at fault */
  KILN_EXIT_USAGE,  /* bad usage, or a file that cannot be read or written */
  KILN_EXIT_DRIVER, /* the driver crashed, timed out or is not there */
} KilnExit;

G_END_DECLS
