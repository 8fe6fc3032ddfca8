/* bare-run SOURCE COUNT LAUNCHES: the least that a program must do to time the kernel "work" on a
 * ramp of COUNT floats, as Kiln's peer. After a warm-up, it prints the median seconds. */

#include "bare.h"

#define MAX_LAUNCHES 100

static double
launch (cl_command_queue queue, cl_kernel kernel, cl_mem buffer, const float *ramp, size_t count)
{
  cl_event event;

  require (clEnqueueWriteBuffer (queue, buffer, CL_TRUE, 0, count * sizeof *ramp, ramp, 0, NULL,
                                 NULL) == CL_SUCCESS &&
               clEnqueueNDRangeKernel (queue, kernel, 1, NULL, &count, NULL, 0, NULL, &event) ==
                   CL_SUCCESS &&
               clFinish (queue) == CL_SUCCESS,
           "launching");
  return take_seconds (event);
}

int
main (int argc, char **argv)
{
  static const cl_queue_properties profiling[] = { CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE,
                                                   0 };
  size_t count = argc == 4 ? strtoul (argv[2], NULL, 10) : 0;
  size_t n_launches = argc == 4 ? strtoul (argv[3], NULL, 10) : 0;
  double seconds[MAX_LAUNCHES];
  cl_device_id device;
  cl_context context;
  cl_command_queue queue;
  cl_program program;
  cl_kernel kernel;
  cl_mem buffer;
  float *ramp;

  require (count > 0 && n_launches > 0 && n_launches <= MAX_LAUNCHES, "reading the arguments");
  device = find_first_device ();
  context = clCreateContext (NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueueWithProperties (context, device, profiling, NULL);
  program = clCreateProgramWithSource (context, 1, (const char **) &argv[1], NULL, NULL);
  require (clBuildProgram (program, 1, &device, "", NULL, NULL) == CL_SUCCESS, "clBuildProgram");
  kernel = clCreateKernel (program, "work", NULL);
  buffer = clCreateBuffer (context, CL_MEM_READ_WRITE, count * sizeof *ramp, NULL, NULL);
  require (clSetKernelArg (kernel, 0, sizeof (cl_mem), &buffer) == CL_SUCCESS, "clSetKernelArg");

  ramp = malloc (count * sizeof *ramp);
  require (ramp != NULL, "malloc");
  for (size_t i = 0; i < count; i++)
    ramp[i] = (float) i;

  launch (queue, kernel, buffer, ramp, count);
  for (size_t i = 0; i < n_launches; i++)
    seconds[i] = launch (queue, kernel, buffer, ramp, count);
  printf ("%f\n", find_median (seconds, n_launches));
  free (ramp);
  return EXIT_SUCCESS;
}
