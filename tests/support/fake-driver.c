/* An OpenCL driver with the faults that no real one here shows. The name under which it is loaded
 * says how it loads, and words in the source say how a build goes. */

#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef void (CL_CALLBACK *Notify) (const char *, const void *, size_t, void *);

typedef struct
{
  const cl_icd_dispatch *dispatch;
  const char *board;
} Object;

static const cl_icd_dispatch dispatch;
static Object platform = { &dispatch };
static Object context = { &dispatch };
static Object program = { &dispatch };
static Object kernel = { &dispatch };
static Object devices[] = { { &dispatch, "Radeon Fake 100" }, { &dispatch, "" } };
static Notify notify;
static int n_builds;
static char *source;

static int
is_called (const char *word)
{
  Dl_info info;

  return dladdr (&platform, &info) != 0 && strstr (strrchr (info.dli_fname, '/'), word) != NULL;
}

static void
hang (void)
{
  for (;;)
    pause ();
}

__attribute__ ((constructor)) static void
load (void)
{
  if (is_called ("crashing"))
    {
      printf ("last words\n");
      (void) raise (SIGSEGV);
    }
  if (is_called ("hanging"))
    hang ();
}

static cl_int
give (const void *bytes, size_t length, size_t size, void *value, size_t *needed)
{
  if (needed != NULL)
    *needed = length;
  if (value != NULL && size < length)
    return CL_INVALID_VALUE;
  if (value != NULL)
    memcpy (value, bytes, length);
  return CL_SUCCESS;
}

static cl_int
give_text (const char *text, size_t size, void *value, size_t *needed)
{
  return give (text, strlen (text) + 1, size, value, needed);
}

/* Under the name "nvidia", it gives what NVIDIA's driver once gave for a kernel called k. That lies
 * in the files whose paths start with FAKE_RECORDING. */
static cl_int
give_recording (const char *suffix, size_t size, void *value, size_t *needed)
{
  static char text[1 << 16];
  char path[4096];
  FILE *file;

  (void) snprintf (path, sizeof path, "%s%s", getenv ("FAKE_RECORDING"), suffix);
  if ((file = fopen (path, "re")) == NULL)
    return CL_INVALID_VALUE;
  text[fread (text, 1, sizeof text - 1, file)] = '\0';
  (void) fclose (file);
  return give_text (text, size, value, needed);
}

static cl_int CL_API_CALL
get_platform_info (cl_platform_id id, cl_uint name, size_t size, void *value, size_t *needed)
{
  const char *title = is_called ("nvidia") ? "NVIDIA CUDA" : "Fake";

  return give_text (name == CL_PLATFORM_EXTENSIONS ? "cl_khr_icd" : title, size, value, needed);
}

static cl_int CL_API_CALL
get_device_ids (cl_platform_id id,
                cl_device_type type,
                cl_uint n,
                cl_device_id *ids,
                cl_uint *count)
{
  if (is_called ("empty"))
    return CL_DEVICE_NOT_FOUND;
  if (is_called ("failing"))
    return CL_OUT_OF_HOST_MEMORY;

  for (cl_uint i = 0; i < n && i < 2; i++)
    ids[i] = (cl_device_id) &devices[i];
  if (count != NULL)
    *count = 2;
  return CL_SUCCESS;
}

static cl_int CL_API_CALL
get_device_info (cl_device_id device, cl_uint name, size_t size, void *value, size_t *needed)
{
  const cl_device_type type = CL_DEVICE_TYPE_GPU;
  const Object *own_platform = &platform;

  switch (name)
    {
    case CL_DEVICE_PLATFORM:
      return give (&own_platform, sizeof own_platform, size, value, needed);
    case CL_DEVICE_TYPE:
      return give (&type, sizeof type, size, value, needed);
    case CL_DEVICE_NAME:
      return give_text (" gfx000\xff ", size, value, needed);
    case CL_DEVICE_BOARD_NAME_AMD:
      return give_text (((Object *) device)->board, size, value, needed);
    default:
      return CL_INVALID_VALUE;
    }
}

static cl_context CL_API_CALL
create_context (const cl_context_properties *properties,
                cl_uint n,
                const cl_device_id *ids,
                Notify callback,
                void *user_data,
                cl_int *code)
{
  notify = callback;
  *code = is_called ("busy") ? CL_DEVICE_NOT_AVAILABLE : CL_SUCCESS;
  return *code == CL_SUCCESS ? (cl_context) &context : NULL;
}

static cl_program CL_API_CALL
create_program (cl_context id, cl_uint n, const char **strings, const size_t *sizes, cl_int *code)
{
  free (source);
  source = sizes != NULL && sizes[0] > 0 ? strndup (strings[0], sizes[0]) : strdup (strings[0]);
  *code = CL_SUCCESS;
  return (cl_program) &program;
}

static cl_int CL_API_CALL
release_program (cl_program id)
{
  return CL_SUCCESS;
}

/* True every second time, across processes: a folder comes and goes. */
static int
toggle (void)
{
  const char *path = getenv ("FAKE_TOGGLE");

  return path != NULL && mkdir (path, S_IRWXU) != 0 && rmdir (path) == 0;
}

/* It is exported, so that a backtrace can name it. */
void *fake_descend (void *caller);

void *
fake_descend (void *caller) /* NOLINT(misc-no-recursion) */
{
  static void *(*volatile next) (void *) = fake_descend;
  char frame[256] = "";

  return next (frame) == caller ? NULL : caller;
}

/* Like LLVM's, this handler steps back and returns, after which abort() asks no other. */
static void
step_back (int number)
{
  sigaction (number, &(struct sigaction){ .sa_handler = SIG_DFL }, NULL);
}

static void
crash_as_told (void)
{
  pthread_t thread;

  if (strstr (source, "HANDLED") != NULL)
    {
      sigaction (SIGABRT, &(struct sigaction){ .sa_handler = step_back }, NULL);
      sigaction (SIGSEGV, &(struct sigaction){ .sa_handler = step_back }, NULL);
    }
  if (strstr (source, "ASSERT") != NULL)
    {
      (void) fprintf (stderr, "fake.c:1: Assertion `width > 0' failed.\n");
      abort ();
    }
  if (strstr (source, "DEEP_THREAD") != NULL &&
      pthread_create (&thread, NULL, fake_descend, NULL) == 0)
    pthread_join (thread, NULL);
  if (strstr (source, "DEEP") != NULL)
    fake_descend (NULL);
}

static cl_int CL_API_CALL
build_program (cl_program id,
               cl_uint n,
               const cl_device_id *ids,
               const char *options,
               void (CL_CALLBACK *callback) (cl_program, void *),
               void *user_data)
{
  if (strstr (source, "CHATTER") != NULL)
    {
      printf ("on stdout, read %d\n", getchar ());
      (void) fprintf (stderr, "on stderr\n");
      notify ("to the callback", NULL, 0, NULL);
    }
  if (strstr (source, "FLOOD") != NULL)
    for (int i = 0; i <= 50000; i++)
      printf ("%0100d\n", i);
  if (strstr (source, "SPAWN") != NULL)
    {
      pid_t child = fork ();

      if (child > 0)
        printf ("%d\n", child);
      else
        hang ();
    }
  crash_as_told ();
  if (strstr (source, "EXIT") != NULL)
    _exit (7);
  if (strstr (source, "SEGFAULT") != NULL || strstr (options, "SEGFAULT") != NULL)
    (void) raise (SIGSEGV);
  if (strstr (source, "KILLED") != NULL)
    (void) raise (SIGKILL);
  if (strstr (source, "HANG") != NULL || strstr (options, "HANG") != NULL)
    hang ();
  if (strstr (source, "NO_ARG_INFO") != NULL && strstr (options, "-cl-kernel-arg-info") != NULL)
    return CL_BUILD_PROGRAM_FAILURE;
  if (strstr (source, "FLAKY") != NULL && toggle ())
    abort ();
  if ((++n_builds > 1 && strstr (source, "FIRST_ONLY") != NULL) || is_called ("broken"))
    return CL_BUILD_PROGRAM_FAILURE;
  return strstr (source, "FAIL") != NULL ? CL_BUILD_PROGRAM_FAILURE : CL_SUCCESS;
}

static cl_int CL_API_CALL
get_build_info (cl_program id,
                cl_device_id device,
                cl_uint name,
                size_t size,
                void *value,
                size_t *needed)
{
  static const char odd[] = "error: before\0after \xe9";

  if (strstr (source, "ODD_LOG") != NULL)
    return give (odd, sizeof odd, size, value, needed);
  if (is_called ("nvidia"))
    return give_recording (".log", size, value, needed);
  return give_text ("", size, value, needed);
}

static cl_int CL_API_CALL
get_program_info (cl_program id, cl_uint name, size_t size, void *value, size_t *needed)
{
  if (!is_called ("nvidia"))
    return CL_INVALID_VALUE;
  if (name == CL_PROGRAM_BINARY_SIZES)
    return give_recording (".ptx", 0, NULL, value);
  return name == CL_PROGRAM_BINARIES ? give_recording (".ptx", SIZE_MAX, *(void **) value, NULL)
                                     : CL_INVALID_VALUE;
}

/* The only kernel is that of NO_ARG_INFO or of a recording. It is called k, and has three
 * parameters. */
static cl_int CL_API_CALL
create_kernels (cl_program id, cl_uint n, cl_kernel *kernels, cl_uint *count)
{
  if (strstr (source, "LATE_CRASH") != NULL)
    (void) raise (SIGSEGV);
  if (n > 0)
    kernels[0] = (cl_kernel) &kernel;
  if (count != NULL)
    *count = strstr (source, "NO_ARG_INFO") != NULL || is_called ("nvidia");
  return CL_SUCCESS;
}

static cl_int CL_API_CALL
get_kernel_info (cl_kernel id, cl_uint name, size_t size, void *value, size_t *needed)
{
  const cl_uint n_arguments = 3;

  if (name == CL_KERNEL_NUM_ARGS)
    return give (&n_arguments, sizeof n_arguments, size, value, needed);
  return give_text ("k", size, value, needed);
}

static cl_int CL_API_CALL
get_work_group_info (cl_kernel id,
                     cl_device_id device,
                     cl_uint name,
                     size_t size,
                     void *value,
                     size_t *needed)
{
  return CL_INVALID_VALUE;
}

static cl_int CL_API_CALL
get_argument_info (cl_kernel id,
                   cl_uint index,
                   cl_uint name,
                   size_t size,
                   void *value,
                   size_t *needed)
{
  return CL_KERNEL_ARG_INFO_NOT_AVAILABLE;
}

static cl_int CL_API_CALL
release_kernel (cl_kernel id)
{
  return CL_SUCCESS;
}

static const cl_icd_dispatch dispatch = {
  .clGetPlatformInfo = get_platform_info,
  .clGetDeviceIDs = get_device_ids,
  .clGetDeviceInfo = get_device_info,
  .clCreateContext = create_context,
  .clCreateProgramWithSource = create_program,
  .clReleaseProgram = release_program,
  .clBuildProgram = build_program,
  .clGetProgramBuildInfo = get_build_info,
  .clGetProgramInfo = get_program_info,
  .clCreateKernelsInProgram = create_kernels,
  .clGetKernelInfo = get_kernel_info,
  .clGetKernelWorkGroupInfo = get_work_group_info,
  .clGetKernelArgInfo = get_argument_info,
  .clReleaseKernel = release_kernel,
};

static cl_int CL_API_CALL
get_platform_ids (cl_uint n, cl_platform_id *ids, cl_uint *count)
{
  if (n > 0)
    ids[0] = (cl_platform_id) &platform;
  if (count != NULL)
    *count = 1;
  return CL_SUCCESS;
}

void *CL_API_CALL
clGetExtensionFunctionAddress (const char *name)
{
  if (strcmp (name, "clIcdGetPlatformIDsKHR") == 0)
    return get_platform_ids;
  return strcmp (name, "clGetPlatformInfo") == 0 ? get_platform_info : NULL;
}
