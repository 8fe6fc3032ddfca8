/* clkiln-probe prints the path of the system's OpenCL library if that is a driver itself, as on
 * many Arm boards, and prints nothing if it is an ICD loader. Kiln starts it whenever it lists the
 * drivers, so it links to nothing else. */

#include <CL/cl.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int
main (void)
{
  int answer = dup (STDOUT_FILENO);
  cl_uint count = 0;
  Dl_info library;

  /* A driver may greet on standard output. */
  dup2 (STDERR_FILENO, STDOUT_FILENO);

  /* A loader that is shown no driver has no platform. */
  setenv ("OCL_ICD_VENDORS", "/dev/null/", 1);
  setenv ("OPENCL_VENDOR_PATH", "/dev/null/", 1);
  unsetenv ("OCL_ICD_FILENAMES");
  unsetenv ("OPENCL_LAYERS");

  if (clGetPlatformIDs (0, NULL, &count) == CL_SUCCESS && count > 0 &&
      dladdr (dlsym (RTLD_DEFAULT, "clGetPlatformIDs"), &library) != 0)
    dprintf (answer, "%s", library.dli_fname);
  return 0;
}
