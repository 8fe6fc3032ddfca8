/* The bare peers share these few steps. They use nothing of Kiln's, and no GLib. */

#pragma once

#include <CL/cl.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

static inline void
require (int condition, const char *what)
{
  if (!condition)
    {
      (void) fprintf (stderr, "%s: %s failed\n", program_invocation_short_name, what);
      exit (EXIT_FAILURE);
    }
}

static inline cl_device_id
find_first_device (void)
{
  cl_platform_id platform;
  cl_device_id device;

  require (clGetPlatformIDs (1, &platform, NULL) == CL_SUCCESS &&
               clGetDeviceIDs (platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) == CL_SUCCESS,
           "finding a device");
  return device;
}

/* Returns the seconds that the command of @event took, and releases the event. */
static inline double
take_seconds (cl_event event)
{
  cl_ulong start = 0, end = 0;

  clGetEventProfilingInfo (event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
  clGetEventProfilingInfo (event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
  clReleaseEvent (event);
  return (double) (end - start) / 1e9;
}

static inline int
compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

/* Sorts the @values, and returns the one in the middle. */
static inline double
find_median (double *values, size_t count)
{
  qsort (values, count, sizeof *values, compare_doubles);
  return values[count / 2];
}
