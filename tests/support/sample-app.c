/* sample-app MODE...: an application to capture. It uses the first device of the first platform,
 * does what each mode says in turn, and prints all that it sees. A mode that the device cannot do
 * prints "MODE: skipped". The table at the end lists the modes. */

#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <dirent.h>
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define N 16
#define N_THREADS 4
#define N_MANY 20000
#define LENGTH(array) (sizeof (array) / sizeof *(array))

#define CHECK(call) check ((call), __LINE__)
#define SET(kernel, index, value) CHECK (clSetKernelArg (kernel, index, sizeof (value), &(value)))

/* The program has two strings, and the first is cut short by its length. */
#define FIRST_STRING "typedef struct { int add; float scale; } Params;\n"
static const char *common_strings[] = {
  FIRST_STRING "not part of the program",
  "kernel void add (global int *data, int amount) { data[get_global_id (0)] += amount; }\n"
  "kernel void sum (global const int *a, global const int *b, global int *out)\n"
  "{\n"
  "  size_t i = get_global_id (0);\n"
  "  out[i] = a[i] + b[i] * FACTOR;\n"
  "}\n"
  "kernel void mixed (global int *out, global int *none, local int *scratch, Params params,\n"
  "                   float4 vector, ulong zero)\n"
  "{\n"
  "  size_t i = get_local_id (0);\n"
  "  scratch[i] = params.add * params.scale + vector.w + zero + (none ? 100 : 0);\n"
  "  out[get_global_id (1) * 4 + get_global_id (0)] = scratch[i];\n"
  "}\n",
};

static char *self_path;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program common;
static cl_int error;

static void
check (cl_int status, int line)
{
  if (status == CL_SUCCESS)
    return;
  printf ("error %d at line %d\n", status, line);
  exit (1);
}

static void
start (void)
{
  cl_platform_id platform;

  if (context != NULL)
    return;

  CHECK (clGetPlatformIDs (1, &platform, NULL));
  CHECK (clGetDeviceIDs (platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  context = clCreateContext (NULL, 1, &device, NULL, NULL, &error);
  CHECK (error);
  queue = clCreateCommandQueue (context, device, 0, &error);
  CHECK (error);
}

static bool
has_version (int major)
{
  char version[256];

  CHECK (clGetDeviceInfo (device, CL_DEVICE_VERSION, sizeof version, version, NULL));
  return version[strlen ("OpenCL ")] - '0' >= major;
}

static cl_program
make_program (const char *source)
{
  cl_program program = clCreateProgramWithSource (context, 1, &source, NULL, &error);

  CHECK (error);
  return program;
}

static cl_program
build (const char *source, const char *options)
{
  cl_program program = make_program (source);

  CHECK (clBuildProgram (program, 0, NULL, options, NULL, NULL));
  return program;
}

static cl_program
get_common (void)
{
  if (common == NULL)
    {
      common = clCreateProgramWithSource (context, 2, common_strings,
                                          (size_t[]){ strlen (FIRST_STRING), 0 }, &error);
      CHECK (clBuildProgram (common, 1, &device, "-D FACTOR=10", NULL, NULL));
    }
  return common;
}

static cl_kernel
make_kernel (cl_program program, const char *name)
{
  cl_int status;
  cl_kernel kernel = clCreateKernel (program, name, &status);

  CHECK (status);
  return kernel;
}

/* The buffer counts up from @first. */
static cl_mem
make_buffer (cl_mem_flags flags, size_t length, int first)
{
  int *values = malloc (length * sizeof (int));
  cl_int status;
  cl_mem buffer;

  for (size_t i = 0; i < length; i++)
    values[i] = first + (int) i;
  buffer = clCreateBuffer (context, flags | CL_MEM_COPY_HOST_PTR, length * sizeof (int), values,
                           &status);
  CHECK (status);
  free (values);
  return buffer;
}

static cl_kernel
make_add (cl_mem buffer, int amount)
{
  cl_kernel kernel = make_kernel (get_common (), "add");

  SET (kernel, 0, buffer);
  SET (kernel, 1, amount);
  return kernel;
}

static cl_kernel
make_sum (cl_mem a, cl_mem b, cl_mem out)
{
  cl_kernel kernel = make_kernel (get_common (), "sum");

  SET (kernel, 0, a);
  SET (kernel, 1, b);
  SET (kernel, 2, out);
  return kernel;
}

static void
launch_after (cl_command_queue on, cl_kernel kernel, cl_event awaited, cl_event *event)
{
  CHECK (clEnqueueNDRangeKernel (on, kernel, 1, NULL, (size_t[]){ N }, NULL, awaited != NULL,
                                 awaited != NULL ? &awaited : NULL, event));
}

static void
launch (cl_kernel kernel)
{
  launch_after (queue, kernel, NULL, NULL);
}

static void
print_values (const int *values)
{
  for (int i = 0; i < N; i++)
    printf ("%d%c", values[i], i + 1 < N ? ' ' : '\n');
}

static void
print_buffer (cl_mem buffer)
{
  int values[N];

  CHECK (clEnqueueReadBuffer (queue, buffer, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL));
  print_values (values);
}

/* Launches a kernel whose only parameter is a buffer. */
static void
launch_simple (cl_program program, const char *name)
{
  cl_mem buffer = make_buffer (0, N, 0);
  cl_kernel kernel = make_kernel (program, name);

  SET (kernel, 0, buffer);
  launch (kernel);
  print_buffer (buffer);
}

static bool
do_nothing (void)
{
  return true;
}

static bool
do_basic (void)
{
  cl_mem a = make_buffer (0, N, 0), b = make_buffer (CL_MEM_READ_ONLY, N, 100);
  cl_mem out = make_buffer (0, N, 0);
  cl_kernel add = make_add (a, 5);

  launch (add);
  launch (add);
  launch (make_sum (a, b, out));
  print_buffer (out);
  return true;
}

static bool
do_arguments (void)
{
  cl_mem out = make_buffer (0, N, 0), none = NULL;
  cl_kernel mixed = make_kernel (get_common (), "mixed");
  const struct
  {
    int add;
    float scale;
  } params = { 3, 2.0F };
  const cl_float4 vector = { { 1, 2, 3, 4 } };
  const cl_ulong zero = 0;

  SET (mixed, 0, out);
  SET (mixed, 1, none);
  CHECK (clSetKernelArg (mixed, 2, 2 * sizeof (int), NULL));
  SET (mixed, 3, params);
  SET (mixed, 4, vector);
  SET (mixed, 5, zero);
  CHECK (clEnqueueNDRangeKernel (queue, mixed, 2, (size_t[]){ 2, 1 }, (size_t[]){ 2, 3 },
                                 (size_t[]){ 2, 1 }, 0, NULL, NULL));
  launch (make_sum (out, out, out));
  CHECK (clEnqueueTask (queue, make_add (out, 1000), 0, NULL, NULL));
  print_buffer (out);
  return true;
}

static cl_mem
make_part (cl_mem whole, size_t start, size_t size)
{
  cl_mem part = clCreateSubBuffer (whole, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                   &(cl_buffer_region){ start, size }, &error);

  CHECK (error);
  return part;
}

/* The inputs overlap, and the output lies apart from them in the same buffer. */
static bool
do_sub_buffers (void)
{
  const size_t step = 4096;
  cl_mem whole = make_buffer (0, 5 * step / sizeof (int), 0);
  cl_mem out = make_part (whole, 4 * step, N * sizeof (int));

  launch (make_sum (make_part (whole, step, 2 * step), make_part (whole, 2 * step, step), out));
  print_buffer (out);
  return true;
}

static bool
do_hidden (void)
{
  cl_mem hidden, out;

  if (clReleaseMemObject (clCreateBuffer (context, CL_MEM_HOST_NO_ACCESS, 4, NULL, NULL)) != 0)
    return false;

  hidden = make_buffer (CL_MEM_HOST_NO_ACCESS, N, 7);
  out = make_buffer (0, N, 0);
  launch (make_sum (hidden, hidden, out));
  print_buffer (out);
  return true;
}

/* The kernel writes a buffer that it must not, which only Oclgrind minds. */
static bool
do_read_only (void)
{
  cl_mem buffer = make_buffer (CL_MEM_READ_ONLY, N, 0);

  launch (make_add (buffer, 4));
  print_buffer (buffer);
  return true;
}

/* The input stays mapped for reading while the kernel runs. */
static bool
do_mapped (void)
{
  cl_mem in = make_buffer (CL_MEM_READ_ONLY, N, 3), out = make_buffer (0, N, 0);
  int *values = clEnqueueMapBuffer (queue, in, CL_TRUE, CL_MAP_READ, 0, N * sizeof (int), 0, NULL,
                                    NULL, &error);

  CHECK (error);
  launch (make_sum (in, in, out));
  print_values (values);
  CHECK (clEnqueueUnmapMemObject (queue, in, values, 0, NULL, NULL));
  print_buffer (out);
  return true;
}

/* Each buffer and kernel is released, so the driver is likely to reuse their handles. */
static bool
do_reuse (void)
{
  for (int i = 1; i <= 3; i++)
    {
      cl_mem buffer = make_buffer (0, (size_t) i * N, 0);
      cl_kernel kernel = make_add (buffer, i);

      launch (kernel);
      print_buffer (buffer);
      CHECK (clReleaseKernel (kernel));
      CHECK (clReleaseMemObject (buffer));
    }
  return true;
}

static bool
do_clone (void)
{
  cl_mem buffer = make_buffer (0, N, 0);
  cl_kernel original = make_add (buffer, 1);
  cl_kernel copy = has_version (3) ? clCloneKernel (original, NULL) : NULL;
  const int other = 50;

  if (copy == NULL)
    return false;

  SET (original, 1, other);
  launch (copy);
  print_buffer (buffer);
  return true;
}

static bool
do_svm (void)
{
  cl_device_svm_capabilities abilities = 0;
  cl_kernel kernel;
  int values[2 * N], *shared;

  if (has_version (2))
    clGetDeviceInfo (device, CL_DEVICE_SVM_CAPABILITIES, sizeof abilities, &abilities, NULL);
  if (abilities == 0 ||
      (shared = clSVMAlloc (context, CL_MEM_READ_WRITE, sizeof values, 0)) == NULL)
    return false;

  for (int i = 0; i < 2 * N; i++)
    values[i] = i;
  kernel = make_add (make_buffer (0, N, 0), 9);
  CHECK (clEnqueueSVMMemcpy (queue, CL_TRUE, shared, values, sizeof values, 0, NULL, NULL));
  CHECK (clSetKernelArgSVMPointer (kernel, 0, shared + N));
  launch (kernel);
  CHECK (clEnqueueSVMMemcpy (queue, CL_TRUE, values, shared, sizeof values, 0, NULL, NULL));
  print_values (values + N);
  clSVMFree (context, shared);
  return true;
}

/* The image has N texels of four floats or fewer, and its floats count up from 0. */
static cl_mem
make_image (cl_mem_flags flags, cl_channel_order order, cl_image_desc shape)
{
  float values[4 * N];
  cl_mem image;

  for (int i = 0; i < 4 * N; i++)
    values[i] = (float) i;
  image = clCreateImage (context, flags | CL_MEM_COPY_HOST_PTR,
                         &(cl_image_format){ order, CL_FLOAT }, &shape, values, &error);
  CHECK (error);
  return image;
}

static bool
has_images (void)
{
  cl_bool supported;

  CHECK (clGetDeviceInfo (device, CL_DEVICE_IMAGE_SUPPORT, sizeof supported, &supported, NULL));
  return supported;
}

static bool
do_images (void)
{
  const cl_image_desc shape = { CL_MEM_OBJECT_IMAGE2D, 8, 2 };
  float values[4 * N];
  cl_sampler sampler;
  cl_kernel kernel;
  cl_mem in, out;

  if (!has_images ())
    return false;

  kernel = make_kernel (
      build ("kernel void shift (read_only image2d_t in, sampler_t how, write_only image2d_t out)\n"
             "{\n"
             "  int2 at = (int2) (get_global_id (0), get_global_id (1));\n"
             "  write_imagef (out, at, read_imagef (in, how, at + (int2) (1, 0)));\n"
             "}\n",
             NULL),
      "shift");
  in = make_image (CL_MEM_READ_ONLY, CL_R, shape);
  out = make_image (CL_MEM_WRITE_ONLY, CL_RGBA, shape);
  sampler = clCreateSampler (context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, NULL);
  SET (kernel, 0, in);
  SET (kernel, 1, sampler);
  SET (kernel, 2, out);
  CHECK (clEnqueueNDRangeKernel (queue, kernel, 2, NULL, (size_t[]){ 8, 2 }, NULL, 0, NULL, NULL));
  CHECK (clEnqueueReadImage (queue, out, CL_TRUE, (size_t[]){ 0, 0, 0 }, (size_t[]){ 8, 2, 1 }, 0,
                             0, values, 0, NULL, NULL));
  for (size_t i = 0; i < N; i++)
    printf ("%g%c", (double) values[4 * i], i + 1 < N ? ' ' : '\n');
  return true;
}

static bool
do_image_kinds (void)
{
  static const cl_image_desc shapes[] = {
    { CL_MEM_OBJECT_IMAGE1D, N },
    { CL_MEM_OBJECT_IMAGE1D_ARRAY, 8, .image_array_size = 2 },
    { CL_MEM_OBJECT_IMAGE2D_ARRAY, 4, 2, .image_array_size = 2 },
    { CL_MEM_OBJECT_IMAGE3D, 2, 2, 4 },
  };
  cl_mem out = make_buffer (0, N, 0);
  cl_kernel kernel;

  if (!has_images ())
    return false;

  kernel = make_kernel (
      build (
          "kernel void gather (read_only image1d_t a, read_only image1d_array_t b,\n"
          "                    read_only image2d_array_t c, read_only image3d_t d, global int *out)\n"
          "{\n"
          "  int i = get_global_id (0);\n"
          "  out[i] = read_imagef (a, i).x + read_imagef (b, (int2) (i % 8, i / 8)).y\n"
          "           + read_imagef (c, (int4) (i % 4, i / 4 % 2, i / 8, 0)).z\n"
          "           + read_imagef (d, (int4) (i % 2, i / 2 % 2, i / 4, 0)).w;\n"
          "}\n",
          NULL),
      "gather");
  for (cl_uint i = 0; i < LENGTH (shapes); i++)
    {
      cl_mem image =
          make_image (CL_MEM_READ_ONLY | (i == 3 ? CL_MEM_HOST_NO_ACCESS : 0), CL_RGBA, shapes[i]);

      SET (kernel, i, image);
    }
  SET (kernel, 4, out);
  launch (kernel);
  print_buffer (out);
  return true;
}

static void
write_file (const char *path, const char *text)
{
  FILE *file = fopen (path, "w");

  CHECK (file == NULL || fputs (text, file) < 0 || fclose (file) != 0);
}

/* The headers are made in the working folder, and are gone after the build. */
static bool
do_headers (void)
{
  static const char *const files[][2] = {
    { "made/outer.h", "#include \"deep/inner.h\"\n#define OUTER (INNER + 1)\n" },
    { "made/deep/inner.h", "#define INNER 40\n" },
    { "made/computed.h", "#define COMPUTED 2\n" },
  };
  cl_program program;

  CHECK (mkdir ("made", 0700) != 0 || mkdir ("made/deep", 0700) != 0);
  for (size_t i = 0; i < LENGTH (files); i++)
    write_file (files[i][0], files[i][1]);

  program =
      build ("#include <outer.h>\n"
             "#define QUOTE_AS_IS(x) #x\n"
             "#define QUOTE(x) QUOTE_AS_IS (x)\n"
             "#include QUOTE(STEM.h)\n"
             "kernel void fill (global int *out) { out[get_global_id (0)] = OUTER * COMPUTED; }\n",
             "-I made -DSTEM=computed");

  for (size_t i = 0; i < LENGTH (files); i++)
    CHECK (unlink (files[i][0]));
  CHECK (rmdir ("made/deep") != 0 || rmdir ("made") != 0);
  launch_simple (program, "fill");
  return true;
}

static bool
do_link (void)
{
  cl_program header = make_program ("int twice (int x);\n");
  cl_program parts[] = {
    make_program ("int twice (int x) { return SCALE * x; }\n"),
    make_program ("#include \"lib/twice.h\"\n"
                  "kernel void grow (global int *data)\n"
                  "{\n"
                  "  data[get_global_id (0)] = twice (data[get_global_id (0)]);\n"
                  "}\n"),
  };
  cl_program program;

  if (clCompileProgram (parts[0], 0, NULL, "-DSCALE=2", 0, NULL, NULL, NULL, NULL) != CL_SUCCESS)
    return false;

  CHECK (clCompileProgram (parts[1], 0, NULL, NULL, 1, &header, (const char *[]){ "lib/twice.h" },
                           NULL, NULL));
  program = clLinkProgram (context, 0, NULL, NULL, 2, parts, NULL, NULL, &error);
  if (error != CL_SUCCESS)
    return false;

  launch_simple (program, "grow");
  return true;
}

static bool
do_bad_build (void)
{
  cl_program program = make_program ("kernel void broken (global int *out)\n"
                                     "{\n"
                                     "  out[0] = undeclared;\n"
                                     "}\n");

  printf ("build: %d\n", clBuildProgram (program, 0, NULL, "-DUNUSED", NULL, NULL));
  return true;
}

static void
on_built (cl_program program, void *semaphore)
{
  sem_post (semaphore);
}

static bool
do_build_callback (void)
{
  cl_program program = make_program ("kernel void clear (global int *out) { out[0] = -1; }\n");
  static sem_t built;

  sem_init (&built, 0, 0);
  CHECK (clBuildProgram (program, 0, NULL, NULL, on_built, &built));
  sem_wait (&built);
  launch_simple (program, "clear");
  return true;
}

static cl_program
load_binary (const char *path)
{
  FILE *file = fopen (path, "r");
  static unsigned char binary[4 << 20];
  size_t size;

  if (file == NULL)
    return NULL;

  size = fread (binary, 1, sizeof binary, file);
  CHECK (fclose (file));
  return clCreateProgramWithBinary (context, 1, &device, &size, &(const unsigned char *){ binary },
                                    NULL, NULL);
}

static void
save_binary (cl_program program, const char *path)
{
  FILE *file = fopen (path, "w");
  unsigned char *binary;
  size_t size;

  CHECK (clGetProgramInfo (program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
  binary = malloc (size);
  CHECK (clGetProgramInfo (program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
  CHECK (file == NULL || fwrite (binary, 1, size, file) != size || fclose (file) != 0);
  free (binary);
}

/* This keeps its binary in the working folder, and builds from source if that is of no use. */
static bool
do_cached (void)
{
  cl_program program = load_binary ("cached.bin");

  if (program != NULL)
    CHECK (clBuildProgram (program, 0, NULL, NULL, NULL, NULL));
  else
    {
      program =
          build ("kernel void negate (global int *v) { v[get_global_id (0)] *= -1; }\n", NULL);
      save_binary (program, "cached.bin");
    }
  launch_simple (program, "negate");
  return true;
}

static bool
do_refused (void)
{
  cl_event event = NULL;
  cl_int status =
      clEnqueueNDRangeKernel (queue, make_add (make_buffer (0, N, 0), 1), 1, NULL,
                              (size_t[]){ 1 << 20 }, (size_t[]){ 1 << 20 }, 0, NULL, &event);

  printf ("too large a group: %d, event %d\n", status, event != NULL);
  printf ("no arguments: %d\n",
          clEnqueueTask (queue, make_kernel (get_common (), "add"), 0, NULL, NULL));
  return true;
}

/* The launch's input is only written once the launch has been enqueued. */
static void
launch_gated (cl_command_queue on)
{
  static const int sevens[N] = { 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7 };
  cl_mem buffer = make_buffer (0, N, 0);
  cl_event gate = clCreateUserEvent (context, NULL), written, ran;

  CHECK (clEnqueueWriteBuffer (on, buffer, CL_FALSE, 0, sizeof sevens, sevens, 1, &gate, &written));
  launch_after (on, make_add (buffer, 1), written, &ran);
  CHECK (clSetUserEventStatus (gate, CL_COMPLETE));
  CHECK (clWaitForEvents (1, &ran));
  print_buffer (buffer);
}

static bool
do_user_event (void)
{
  launch_gated (queue);
  return true;
}

static bool
do_out_of_order (void)
{
  cl_command_queue loose =
      clCreateCommandQueue (context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
  cl_mem buffer = make_buffer (0, N, 0);
  cl_event first, second;

  if (loose == NULL)
    return false;

  launch_after (loose, make_add (buffer, 1), NULL, &first);
  launch_after (loose, make_add (buffer, 2), first, &second);
  CHECK (clWaitForEvents (1, &second));
  print_buffer (buffer);
  launch_gated (loose);
  return true;
}

/* The launch waits for a queue that is only flushed afterwards. */
static bool
do_two_queues (void)
{
  static const int ones[N] = { 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1 };
  cl_command_queue other = clCreateCommandQueue (context, device, 0, NULL);
  cl_mem buffer = make_buffer (0, N, 0);
  cl_event written;

  CHECK (clEnqueueWriteBuffer (other, buffer, CL_FALSE, 0, sizeof ones, ones, 0, NULL, &written));
  launch_after (queue, make_add (buffer, 1), written, NULL);
  CHECK (clFlush (other));
  print_buffer (buffer);
  CHECK (clReleaseCommandQueue (other));
  return true;
}

static sem_t called_back;

static void
launch_again (cl_event event, cl_int status, void *kernel)
{
  launch (kernel);
  sem_post (&called_back);
}

/* The second launch comes from the callback of the first. */
static bool
do_event_callback (void)
{
  cl_mem buffer = make_buffer (0, N, 0);
  cl_kernel second = make_add (buffer, 20);
  cl_event gate = clCreateUserEvent (context, NULL), ran;

  sem_init (&called_back, 0, 0);
  launch_after (queue, make_add (buffer, 10), gate, &ran);
  CHECK (clSetEventCallback (ran, CL_COMPLETE, launch_again, second));
  CHECK (clSetUserEventStatus (gate, CL_COMPLETE));
  CHECK (clWaitForEvents (1, &ran));
  sem_wait (&called_back);
  print_buffer (buffer);
  return true;
}

static void *
launch_five_times (void *kernel)
{
  for (int i = 0; i < 5; i++)
    launch (kernel);
  return NULL;
}

/* The threads share the queue and the buffer. */
static bool
do_threads (void)
{
  cl_mem buffer = make_buffer (0, N, 0);
  pthread_t threads[N_THREADS];

  for (int i = 0; i < N_THREADS; i++)
    CHECK (pthread_create (&threads[i], NULL, launch_five_times, make_add (buffer, i + 1)));
  for (int i = 0; i < N_THREADS; i++)
    CHECK (pthread_join (threads[i], NULL));
  print_buffer (buffer);
  return true;
}

static bool
do_exec (void)
{
  execl (self_path, self_path, "basic", NULL);
  return false;
}

static bool
run_in_child (bool (*run) (void))
{
  pid_t child = fork ();
  int status;

  if (child == 0)
    _exit (!run ());
  CHECK (waitpid (child, &status, 0) != child);
  printf ("child: %d\n", status);
  return true;
}

static bool
do_child (void)
{
  return run_in_child (do_exec);
}

/* Only a driver without threads, such as Oclgrind, works after a bare fork. */
static bool
do_fork (void)
{
  return run_in_child (do_basic);
}

static int
count_descriptors (void)
{
  DIR *folder = opendir ("/proc/self/fd");
  int count = 0;

  while (folder != NULL && readdir (folder) != NULL)
    count++;
  CHECK (folder == NULL || closedir (folder) != 0);
  return count;
}

static void
print_profiling (cl_command_queue on)
{
  cl_command_queue_properties flags;
  cl_queue_properties list[8];
  size_t size = 0;
  cl_event event;
  cl_ulong time;

  CHECK (clGetCommandQueueInfo (on, CL_QUEUE_PROPERTIES, sizeof flags, &flags, NULL));
  if (has_version (3))
    clGetCommandQueueInfo (on, CL_QUEUE_PROPERTIES_ARRAY, sizeof list, list, &size);
  launch_after (on, make_add (make_buffer (0, N, 0), 1), NULL, &event);
  CHECK (clWaitForEvents (1, &event));
  printf ("flags %d, list of %zu bytes, profiling %d\n", (int) flags, size,
          clGetEventProfilingInfo (event, CL_PROFILING_COMMAND_END, sizeof time, &time, NULL));
}

/* Prints what would give a careless layer away. */
static bool
do_probe (void)
{
  cl_kernel kernel = make_add (make_buffer (0, N, 12345), 1);

  print_profiling (queue);
  print_profiling (clCreateCommandQueue (context, device, CL_QUEUE_PROFILING_ENABLE, NULL));
  if (has_version (2))
    print_profiling (clCreateCommandQueueWithProperties (context, device, NULL, NULL));

  errno = EDOM;
  launch (kernel);
  printf ("errno %s\n", errno == EDOM ? "kept" : "changed");
  CHECK (clFinish (queue));
  printf ("%d descriptors\n", count_descriptors ());
  return true;
}

/* The kernel writes far outside its buffer, which ends the process on a native CPU driver. */
static bool
do_crash (void)
{
  launch_simple (
      build ("kernel void wild (global int *out) { out[(long) (out[1] + 1) << 44] = 1; }\n", NULL),
      "wild");
  return true;
}

static bool
do_crash_build (void)
{
  build ("#pragma clang __debug crash\n", NULL);
  return true;
}

static bool
do_kill (void)
{
  return raise (SIGKILL) == 0;
}

static bool
do_hang (void)
{
  printf ("waiting\n");
  return pause () == 0;
}

static bool
do_fail (void)
{
  exit (7);
}

static bool
do_many (void)
{
  cl_mem buffer = make_buffer (0, N, 0);
  cl_kernel kernel = make_add (buffer, 0);
  struct timespec begun, ended;

  launch (kernel);
  CHECK (clFinish (queue));
  clock_gettime (CLOCK_MONOTONIC, &begun);
  for (int i = 1; i <= N_MANY; i++)
    {
      SET (kernel, 0, buffer);
      SET (kernel, 1, i);
      launch (kernel);
      if (i % 100 == 0)
        CHECK (clFinish (queue));
    }
  clock_gettime (CLOCK_MONOTONIC, &ended);
  printf ("%.6f seconds\n",
          (double) (ended.tv_sec - begun.tv_sec) + (double) (ended.tv_nsec - begun.tv_nsec) / 1e9);
  return true;
}

static const struct
{
  const char *name;
  bool (*run) (void);
} modes[] = {
  { "nothing", do_nothing },
  { "basic", do_basic },
  { "arguments", do_arguments },
  { "sub-buffers", do_sub_buffers },
  { "hidden", do_hidden },
  { "read-only", do_read_only },
  { "mapped", do_mapped },
  { "reuse", do_reuse },
  { "clone", do_clone },
  { "svm", do_svm },
  { "images", do_images },
  { "image-kinds", do_image_kinds },
  { "headers", do_headers },
  { "link", do_link },
  { "bad-build", do_bad_build },
  { "build-callback", do_build_callback },
  { "cached", do_cached },
  { "refused", do_refused },
  { "user-event", do_user_event },
  { "out-of-order", do_out_of_order },
  { "two-queues", do_two_queues },
  { "event-callback", do_event_callback },
  { "threads", do_threads },
  { "exec", do_exec },
  { "child", do_child },
  { "fork", do_fork },
  { "probe", do_probe },
  { "crash", do_crash },
  { "crash-build", do_crash_build },
  { "kill", do_kill },
  { "hang", do_hang },
  { "fail", do_fail },
  { "many", do_many },
};

int
main (int argc, char **argv)
{
  self_path = argv[0];
  CHECK (setvbuf (stdout, NULL, _IOLBF, 0));

  for (int i = 1; i < argc; i++)
    {
      size_t mode = 0;

      while (mode < LENGTH (modes) && strcmp (modes[mode].name, argv[i]) != 0)
        mode++;
      CHECK (mode == LENGTH (modes));

      start ();
      if (!modes[mode].run ())
        printf ("%s: skipped\n", argv[i]);
    }
  return 0;
}
