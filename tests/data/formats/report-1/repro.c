/* Builds one OpenCL program and creates its kernels. It runs no kernel.
 *
 *     cc repro.c -lOpenCL -o repro && ./repro [PLATFORM [DEVICE]]
 *
 * PLATFORM and DEVICE are parts of names, for trying another device than the reported one.
 * Exit status: 0 all went well, 1 the driver gave an error, 2 the device is not there,
 * 3 the time ran out. If the driver crashes, this program dies of the same signal.
 */

#define _POSIX_C_SOURCE 200809L
#define CL_TARGET_OPENCL_VERSION 120

#include <CL/cl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *platform_name = "Clover";
static const char *device_name = "llvmpipe (LLVM 15.0.6, 256 bits)";
static const char driver_library[] = "libMesaOpenCL.so.1";
static const unsigned time_limit = 120; /* in seconds; 0 waits for ever */

/* Names and values, each set unless it is set already. "/HOME" stands for the home folder. */
static const char *const environment[] = {
  "LP_CL", "1",
  /* A driver's cache may give no log, or an old one. */
  "CUDA_CACHE_DISABLE", "1",
  "POCL_KERNEL_CACHE", "0",
  NULL
};

static const char *const options[] = {
  "-DRADIUS=4",
  NULL
};

static const char *const source[] = {
  "#line 1 \"weights.h\"\n",
  "float weight (int i)\n",
  "{\n",
  "  return exp (-i * i / sigma);\n",
  "}\n",
  "#line 2 \"blur.cl\"\n",
  "\n",
  "kernel void blur (global float *out)\n",
  "{\n",
  "  out[0] = weight (RADIUS);\n",
  "}\n",
  NULL
};

#define MAX_IDS 64
#define NAME(code) case code: return #code

static const char *
name_error (cl_int code)
{
  switch (code)
    {
      NAME (CL_SUCCESS);
      NAME (CL_DEVICE_NOT_AVAILABLE);
      NAME (CL_COMPILER_NOT_AVAILABLE);
      NAME (CL_OUT_OF_RESOURCES);
      NAME (CL_OUT_OF_HOST_MEMORY);
      NAME (CL_BUILD_PROGRAM_FAILURE);
      NAME (CL_COMPILE_PROGRAM_FAILURE);
      NAME (CL_LINK_PROGRAM_FAILURE);
      NAME (CL_INVALID_VALUE);
      NAME (CL_INVALID_BINARY);
      NAME (CL_INVALID_BUILD_OPTIONS);
      NAME (CL_INVALID_PROGRAM_EXECUTABLE);
      NAME (CL_INVALID_KERNEL_DEFINITION);
      NAME (CL_INVALID_OPERATION);
      NAME (CL_INVALID_COMPILER_OPTIONS);
    default:
      return "an error";
    }
}

static void
check (const char *call, cl_int code)
{
  if (code != CL_SUCCESS)
    {
      printf ("%s failed with %s (%d)\n", call, name_error (code), (int) code);
      exit (1);
    }
}

static void *
allocate (size_t size)
{
  void *memory = calloc (size + 1, 1);

  check ("calloc", memory != NULL ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY);
  return memory;
}

static char *
join (const char *const *pieces)
{
  size_t length = 0, i;
  char *text, *end;

  for (i = 0; pieces[i] != NULL; i++)
    length += strlen (pieces[i]);
  text = end = allocate (length);
  for (i = 0; pieces[i] != NULL; i++)
    end = stpcpy (end, pieces[i]);
  return text;
}

static void
set_default (const char *name, const char *value)
{
  const char *home = getenv ("HOME") ? getenv ("HOME") : "";
  char *expanded = allocate (strlen (value) * (strlen (home) + 1)), *end = expanded;

  while (*value != '\0')
    if (strncmp (value, "/HOME", 5) == 0)
      end = stpcpy (end, home), value += 5;
    else
      *end++ = *value++;
  setenv (name, expanded, 0);
  free (expanded);
}

/* The device of that name, or else the first of the platform. */
static cl_device_id
find_device (void)
{
  cl_platform_id platforms[MAX_IDS];
  cl_device_id devices[MAX_IDS], first = NULL;
  cl_uint n_platforms = 0, n_devices = 0, i, j;
  char name[1024] = "";

  clGetPlatformIDs (MAX_IDS, platforms, &n_platforms);
  for (i = 0; i < n_platforms && i < MAX_IDS; i++)
    if (clGetPlatformInfo (platforms[i], CL_PLATFORM_NAME, sizeof name - 1, name, NULL) == 0
        && strstr (name, platform_name) != NULL
        && clGetDeviceIDs (platforms[i], CL_DEVICE_TYPE_ALL, MAX_IDS, devices, &n_devices) == 0)
      for (j = 0; j < n_devices && j < MAX_IDS; j++)
        {
          if (clGetDeviceInfo (devices[j], CL_DEVICE_NAME, sizeof name - 1, name, NULL) == 0
              && strstr (name, device_name) != NULL)
            return devices[j];
          if (first == NULL)
            first = devices[j];
        }

  if (first != NULL)
    printf ("There is no device \"%s\", so the platform's first is used.\n", device_name);
  return first;
}

static void
print_info (const char *title, cl_device_id device, cl_device_info query)
{
  char text[1024] = "";

  clGetDeviceInfo (device, query, sizeof text - 1, text, NULL);
  printf ("%s: %s\n", title, text);
}

static void
print_log (cl_program program, cl_device_id device)
{
  size_t size = 0, i;
  char *text;

  clGetProgramBuildInfo (program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
  text = allocate (size);
  clGetProgramBuildInfo (program, device, CL_PROGRAM_BUILD_LOG, size, text, NULL);
  for (i = 0; i < size; i++)
    if (text[i] != '\0')
      putchar (text[i]);
  putchar ('\n');
  free (text);
}

static void CL_CALLBACK
on_message (const char *message, const void *info, size_t size, void *data)
{
  (void) info, (void) size, (void) data;
  printf ("%s\n", message);
}

static void
on_alarm (int number)
{
  static const char message[] = "The driver timed out.\n";

  (void) number;
  (void) !write (STDOUT_FILENO, message, sizeof message - 1);
  _exit (3);
}

static void
build (cl_device_id device)
{
  char *text = join (source), *flags = join (options);
  const char *string = text;
  cl_context context;
  cl_program program;
  cl_kernel *kernels;
  cl_uint count = 0;
  cl_int code;

  context = clCreateContext (NULL, 1, &device, on_message, NULL, &code);
  check ("clCreateContext", code);
  program = clCreateProgramWithSource (context, 1, &string, NULL, &code);
  check ("clCreateProgramWithSource", code);

  printf ("Building...\n");
  signal (SIGALRM, on_alarm);
  alarm (time_limit);
  code = clBuildProgram (program, 1, &device, flags, NULL, NULL);
  print_log (program, device);
  check ("clBuildProgram", code);

  printf ("Creating the kernels...\n");
  alarm (time_limit);
  check ("clCreateKernelsInProgram", clCreateKernelsInProgram (program, 0, NULL, &count));
  kernels = allocate (count * sizeof (cl_kernel));
  if (count > 0)
    check ("clCreateKernelsInProgram", clCreateKernelsInProgram (program, count, kernels, NULL));
  alarm (0);
  printf ("The program builds.\n");

  free (kernels);
  free (flags);
  free (text);
}

int
main (int argc, char **argv)
{
  int alone = argc == 1 && getenv ("OCL_ICD_VENDORS") == NULL;
  cl_device_id device;
  size_t i;

  setvbuf (stdout, NULL, _IOLBF, 0);
  for (i = 0; environment[i] != NULL; i += 2)
    set_default (environment[i], environment[i + 1]);

  /* Drivers clash when they are loaded together, and Oclgrind is not registered at all. So the
   * first try has the ICD loader load the reported driver alone. */
  if (alone)
    {
      set_default ("OCL_ICD_VENDORS", driver_library);
      set_default ("OCL_ICD_FILENAMES", driver_library);
    }
  if (argc > 1)
    {
      platform_name = argv[1];
      device_name = argc > 2 ? argv[2] : "";
    }

  device = find_device ();
  if (device == NULL && alone)
    {
      unsetenv ("OCL_ICD_VENDORS");
      execlp (argv[0], argv[0], platform_name, device_name, (char *) NULL);
    }
  if (device == NULL)
    {
      printf ("There is no platform \"%s\" with a device. Install its driver, or set\n"
              "OCL_ICD_VENDORS to the driver's library.\n", platform_name);
      return 2;
    }

  print_info ("Device", device, CL_DEVICE_NAME);
  print_info ("Driver", device, CL_DRIVER_VERSION);
  build (device);
  return 0;
}
