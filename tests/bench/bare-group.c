/* bare-group SOURCE SIZE SIDE: the least that a program must do to run one work-group of SIDE ×
 * SIDE work-items of the kernel "product", on matrices of SIZE × SIZE. Like Kiln, it builds without
 * the optimizer, which would leave no variables to show. */

#include "bare.h"

int
main (int argc, char **argv)
{
  cl_int size = argc == 4 ? (cl_int) strtol (argv[2], NULL, 10) : 0;
  size_t side = argc == 4 ? strtoul (argv[3], NULL, 10) : 0;
  const size_t group[] = { side, side };
  cl_device_id device;
  cl_context context;
  cl_command_queue queue;
  cl_program program;
  cl_kernel kernel;

  require (size > 0, "reading the arguments");
  device = find_first_device ();
  context = clCreateContext (NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueue (context, device, 0, NULL);
  program = clCreateProgramWithSource (context, 1, (const char **) &argv[1], NULL, NULL);
  clBuildProgram (program, 1, &device, "-cl-opt-disable", NULL, NULL);
  kernel = clCreateKernel (program, "product", NULL);
  for (cl_uint i = 0; i < 3; i++)
    {
      cl_mem matrix =
          clCreateBuffer (context, CL_MEM_READ_WRITE, sizeof (float) * size * size, NULL, NULL);

      clSetKernelArg (kernel, i, sizeof (cl_mem), &matrix);
    }
  clSetKernelArg (kernel, 3, sizeof size, &size);

  return clEnqueueNDRangeKernel (queue, kernel, 2, NULL, group, group, 0, NULL, NULL) ==
                     CL_SUCCESS &&
                 clFinish (queue) == CL_SUCCESS
             ? EXIT_SUCCESS
             : EXIT_FAILURE;
}
