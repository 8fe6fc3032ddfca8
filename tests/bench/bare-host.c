/* bare-host FILE KERNEL WIDTH HEIGHT LAUNCHES [swap]: the least that a program must do to launch a
 * kernel on a ramp of floats and an output, and to read the result. It is Kiln's peer. */

#include "bare.h"

static cl_kernel
build (cl_context context, const char *path, const char *name)
{
  static char text[1 << 16];
  const char *source = text;
  FILE *file = fopen (path, "re");
  cl_program program;

  require (file != NULL && fread (text, 1, sizeof text - 1, file) > 0 && fclose (file) == 0,
           "reading");
  program = clCreateProgramWithSource (context, 1, &source, NULL, NULL);
  require (clBuildProgram (program, 0, NULL, "", NULL, NULL) == CL_SUCCESS, "clBuildProgram");
  return clCreateKernel (program, name, NULL);
}

int
main (int argc, char **argv)
{
  size_t global[2], count, n_launches, out = 1;
  cl_device_id device;
  cl_context context;
  cl_command_queue queue;
  cl_kernel kernel;
  cl_mem buffers[2];
  float *values;

  require (argc >= 6, "reading the arguments");
  global[0] = strtoul (argv[3], NULL, 10);
  global[1] = strtoul (argv[4], NULL, 10);
  n_launches = strtoul (argv[5], NULL, 10);
  count = global[0] * global[1];
  device = find_first_device ();
  context = clCreateContext (NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueueWithProperties (context, device, NULL, NULL);
  kernel = build (context, argv[1], argv[2]);

  values = malloc (count * sizeof *values);
  require (values != NULL, "malloc");
  for (size_t i = 0; i < count; i++)
    values[i] = (float) i;
  buffers[0] = clCreateBuffer (context, CL_MEM_COPY_HOST_PTR, count * sizeof *values, values, NULL);
  buffers[1] = clCreateBuffer (context, 0, count * sizeof *values, NULL, NULL);

  for (size_t i = 0; i < n_launches; i++)
    {
      out = argc > 6 ? (i + 1) % 2 : 1;
      clSetKernelArg (kernel, 0, sizeof (cl_mem), &buffers[1 - out]);
      clSetKernelArg (kernel, 1, sizeof (cl_mem), &buffers[out]);
      require (clEnqueueNDRangeKernel (queue, kernel, global[1] > 1 ? 2 : 1, NULL, global, NULL, 0,
                                       NULL, NULL) == CL_SUCCESS,
               "launching");
    }

  require (clEnqueueReadBuffer (queue, buffers[out], CL_TRUE, 0, count * sizeof *values, values, 0,
                                NULL, NULL) == CL_SUCCESS,
           "reading the result");
  printf ("%f\n", (double) values[count - 1]);
  free (values);
  return EXIT_SUCCESS;
}
