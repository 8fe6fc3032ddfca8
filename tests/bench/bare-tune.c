/* bare-tune FILE N LAUNCHES TILE_X,TILE_Y,ROWS…: the least that a program must do to tune
 * product.cl, as Kiln's peer. It builds each variant, holds its result against that of the
 * defaults, and prints the median seconds of so many more launches. */

#include <math.h>

#include "bare.h"

#define MAX_LAUNCHES 100
#define DEFAULTS "16,16,1"

typedef struct
{
  cl_context context;
  cl_command_queue queue;
  const char *source;
  size_t n;
  cl_mem buffers[3];
} Loop;

static double
launch (const Loop *self, cl_kernel kernel, const size_t values[3])
{
  const size_t global[] = { self->n, self->n / values[2] };
  const size_t local[] = { values[0], values[1] / values[2] };
  cl_event event;

  require (clEnqueueNDRangeKernel (self->queue, kernel, 2, NULL, global, local, 0, NULL, &event) ==
                   CL_SUCCESS &&
               clFinish (self->queue) == CL_SUCCESS,
           "launching");
  return take_seconds (event);
}

/* Stores the first launch's @result, and returns the median of the @n_launches after it. */
static double
try_variant (Loop *self, const char *variant, size_t n_launches, float *result)
{
  static const float zero = 0;
  cl_program program = clCreateProgramWithSource (self->context, 1, &self->source, NULL, NULL);
  size_t size = self->n * self->n * sizeof *result, values[3];
  double seconds[MAX_LAUNCHES] = { 0 };
  char options[200], *end;
  cl_kernel kernel;

  for (int i = 0; i < 3; i++, variant = end + 1)
    values[i] = strtoul (variant, &end, 10);
  (void) snprintf (options, sizeof options, "-DN=%zu -DTILE_X=%zu -DTILE_Y=%zu -DROWS=%zu", self->n,
                   values[0], values[1], values[2]);
  require (clBuildProgram (program, 0, NULL, options, NULL, NULL) == CL_SUCCESS, "clBuildProgram");
  kernel = clCreateKernel (program, "product", NULL);
  for (cl_uint i = 0; i < 3; i++)
    clSetKernelArg (kernel, i, sizeof (cl_mem), &self->buffers[i]);

  clEnqueueFillBuffer (self->queue, self->buffers[2], &zero, sizeof zero, 0, size, 0, NULL, NULL);
  launch (self, kernel, values);
  clEnqueueReadBuffer (self->queue, self->buffers[2], CL_TRUE, 0, size, result, 0, NULL, NULL);
  for (size_t i = 0; i < n_launches; i++)
    seconds[i] = launch (self, kernel, values);

  clReleaseKernel (kernel);
  clReleaseProgram (program);
  return find_median (seconds, n_launches);
}

int
main (int argc, char **argv)
{
  static const cl_queue_properties profiling[] = { CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE,
                                                   0 };
  static char text[1 << 16];
  FILE *file = argc > 4 ? fopen (argv[1], "re") : NULL;
  Loop self = { .source = text };
  size_t count, n_launches;
  cl_device_id device;
  float *expected, *result;

  require (file != NULL && fread (text, 1, sizeof text - 1, file) > 0 && fclose (file) == 0,
           "reading");
  self.n = strtoul (argv[2], NULL, 10);
  n_launches = strtoul (argv[3], NULL, 10);
  count = self.n * self.n;
  require (count > 0 && n_launches <= MAX_LAUNCHES, "reading the arguments");
  device = find_first_device ();
  self.context = clCreateContext (NULL, 1, &device, NULL, NULL, NULL);
  self.queue = clCreateCommandQueueWithProperties (self.context, device, profiling, NULL);

  expected = calloc (count, sizeof *expected);
  result = calloc (count, sizeof *result);
  require (expected != NULL && result != NULL, "calloc");
  for (int i = 0; i < 3; i++)
    {
      for (size_t j = 0; j < count; j++)
        result[j] = (float) drand48 ();
      self.buffers[i] =
          clCreateBuffer (self.context, CL_MEM_COPY_HOST_PTR, count * sizeof *result, result, NULL);
    }

  try_variant (&self, DEFAULTS, 0, expected);
  for (int i = 4; i < argc; i++)
    {
      double seconds = try_variant (&self, argv[i], n_launches, result);

      for (size_t j = 0; j < count; j++)
        require (fabsf (result[j] - expected[j]) <= 1e-5F * expected[j], "verifying");
      printf ("%s %.9f\n", argv[i], seconds);
    }
  free (expected);
  free (result);
  return EXIT_SUCCESS;
}
