#include "helpers/layer/kiln-builds.h"

#include <time.h>
#include <unistd.h>

#include "helpers/layer/kiln-devices.h"
#include "helpers/layer/kiln-includes.h"
#include "helpers/layer/kiln-journal.h"
#include "helpers/layer/kiln-programs.h"

typedef void (*Notify) (cl_program program, void *data);

typedef struct
{
  const char *name;
  cl_int failure;
} Step;

static const Step build_step = { "build", CL_BUILD_PROGRAM_FAILURE };
static const Step compile_step = { "compile", CL_COMPILE_PROGRAM_FAILURE };
static const Step link_step = { "link", CL_LINK_PROGRAM_FAILURE };

/* A Build that has a callback may end before or after the driver returns, on any thread. */
typedef struct
{
  const Step *step;
  uint64_t number;
  uint64_t start_time;
  Notify notify;
  void *notify_data;
  unsigned n_users;
  bool has_program;
  bool has_ended;
  size_t n_devices;
  cl_device_id devices[];
} Build;

static uint64_t
get_time (void)
{
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC, &now);
  return (uint64_t) now.tv_sec * 1000000000 + now.tv_nsec;
}

/* A build is for the given devices, or else for all those of @program or @context. */
static Build *
build_new (const Step *step,
           cl_program program,
           cl_context context,
           size_t n_devices,
           const cl_device_id *devices,
           Notify notify,
           void *data)
{
  KILN_AUTOFREE cl_device_id *all = NULL;
  size_t size = n_devices * sizeof *devices;
  Build *self;

  if (devices == NULL && step == &link_step)
    devices = all = KILN_QUERY_ALL (clGetContextInfo, size, context, CL_CONTEXT_DEVICES);
  else if (devices == NULL)
    devices = all = KILN_QUERY_ALL (clGetProgramInfo, size, program, CL_PROGRAM_DEVICES);

  /* The driver will refuse the first two. */
  if (size == 0 || (notify == NULL && data != NULL) ||
      (self = malloc (sizeof *self + size)) == NULL)
    return NULL;

  *self = (Build){
    .step = step,
    .number = KILN_TALLY_NEXT (builds),
    .notify = notify,
    .notify_data = data,
    .n_users = notify != NULL ? 2 : 1,
    .n_devices = size / sizeof *devices,
  };
  memcpy (self->devices, devices, size);
  return self;
}

static void
build_unref (Build *self)
{
  if (__atomic_sub_fetch (&self->n_users, 1, __ATOMIC_SEQ_CST) == 0)
    free (self);
}

static void
start_line (const Build *self, KilnLines *lines, const char *word)
{
  kiln_lines_start (lines, word);
  kiln_lines_add_number (lines, "build", self->number);
}

static void
describe (const Build *self, KilnLines *lines, const char *options)
{
  KILN_AUTOFREE char *folder = getcwd (NULL, 0);

  start_line (self, lines, "build");
  kiln_lines_add_text (lines, "step", self->step->name);
  for (size_t i = 0; i < self->n_devices; i++)
    kiln_lines_add_item (lines, "devices", i, kiln_device_get_number (self->devices[i]));
  kiln_lines_add_text (lines, "options", options);
  kiln_lines_add_text (lines, "folder", folder);
}

static void
give_program (Build *self, cl_program program)
{
  if (program == NULL || __atomic_exchange_n (&self->has_program, true, __ATOMIC_SEQ_CST))
    return;

  if (self->step == &link_step)
    kiln_program_add_linked (program);
  for (size_t i = 0; i < self->n_devices; i++)
    kiln_program_add_build (program, self->devices[i], self->number);
}

static void
begin_compiling (Build *self,
                 cl_program program,
                 const char *options,
                 cl_uint n_headers,
                 const cl_program *headers,
                 const char **names)
{
  KILN_AUTOLINES lines = { 0 };
  KilnIncludes *includes = kiln_includes_new (options, self->number, &lines);
  KilnBlobName source;

  describe (self, &lines, options);
  kiln_program_describe (program, &lines);

  for (cl_uint i = 0; headers != NULL && names != NULL && i < n_headers; i++)
    if (names[i] != NULL && kiln_program_get_source (headers[i], &source))
      {
        start_line (self, &lines, "header");
        kiln_lines_add_text (&lines, "blob", source.text);
        kiln_lines_add_text (&lines, "name", names[i]);
        kiln_includes_follow (includes, &source);
      }
  if (kiln_program_get_source (program, &source))
    kiln_includes_follow (includes, &source);
  kiln_includes_finish (includes);

  kiln_journal_write (&lines);
  give_program (self, program);
  self->start_time = get_time ();
}

static void
begin_linking (Build *self, const char *options, cl_uint n_inputs, const cl_program *inputs)
{
  KILN_AUTOLINES line = { 0 };

  describe (self, &line, options);
  kiln_lines_add_text (&line, "origin", "link");
  for (cl_uint i = 0; inputs != NULL && i < n_inputs; i++)
    kiln_lines_add_item (&line, "inputs", i, kiln_program_get_build (inputs[i], self->devices[0]));
  kiln_journal_write (&line);
  self->start_time = get_time ();
}

/* Returns the device's status. */
static cl_build_status
add_log (const Build *self, KilnLines *lines, cl_program program, cl_device_id device)
{
  KILN_AUTOFREE char *log = NULL;
  cl_build_status status;
  KilnBlobName name;
  size_t size;

  if (program != NULL &&
      KILN_QUERY (clGetProgramBuildInfo, status, program, device, CL_PROGRAM_BUILD_STATUS))
    log = KILN_QUERY_ALL (clGetProgramBuildInfo, size, program, device, CL_PROGRAM_BUILD_LOG);
  else
    status = CL_BUILD_ERROR;

  start_line (self, lines, "log");
  kiln_lines_add_number (lines, "device", kiln_device_get_number (device));
  kiln_lines_add_status (lines, "status", status);
  if (log != NULL && *log != '\0')
    kiln_lines_add_text (lines, "blob", kiln_blob_store (log, strlen (log), &name));
  return status;
}

static void
end (Build *self, cl_program program, cl_int error)
{
  KILN_KEEP_ERRNO;
  uint64_t duration = get_time () - self->start_time;
  KILN_AUTOLINES lines = { 0 };

  if (__atomic_exchange_n (&self->has_ended, true, __ATOMIC_SEQ_CST))
    return;

  /* The program still has its earlier build, and the log of that. */
  if (error == CL_INVALID_OPERATION && self->step != &link_step)
    {
      kiln_program_forget_build (program, self->number);
      program = NULL;
    }

  for (size_t i = 0; i < self->n_devices; i++)
    if (add_log (self, &lines, program, self->devices[i]) == CL_BUILD_ERROR && error == CL_SUCCESS)
      error = self->step->failure;

  start_line (self, &lines, "built");
  kiln_lines_add_status (&lines, "error", error);
  kiln_lines_add_number (&lines, "nanoseconds", duration);
  kiln_journal_write (&lines);
}

static void
on_built (cl_program program, void *data)
{
  Build *self = data;

  give_program (self, program);
  end (self, program, CL_SUCCESS);
  self->notify (program, self->notify_data);
  build_unref (self);
}

/* These give the driver on_built() in the place of the application's callback, if it has one. */
#define CALLBACK(self)                                                                             \
  (self)->notify != NULL ? on_built : NULL, (self)->notify != NULL ? (self) : NULL

static cl_int
on_returned (Build *self, cl_program program, cl_int error)
{
  give_program (self, program);
  if (self->notify == NULL || error != CL_SUCCESS)
    end (self, program, error);
  build_unref (self);
  return error;
}

static cl_int
build_program (cl_program program,
               cl_uint n_devices,
               const cl_device_id *devices,
               const char *options,
               Notify notify,
               void *data)
{
  KILN_KEEP_ERRNO;
  Build *self = build_new (&build_step, program, NULL, n_devices, devices, notify, data);

  if (self == NULL)
    return kiln_next.clBuildProgram (program, n_devices, devices, options, notify, data);

  begin_compiling (self, program, options, 0, NULL, NULL);
  return on_returned (
      self, program,
      kiln_next.clBuildProgram (program, n_devices, devices, options, CALLBACK (self)));
}

static cl_int
compile_program (cl_program program,
                 cl_uint n_devices,
                 const cl_device_id *devices,
                 const char *options,
                 cl_uint n_headers,
                 const cl_program *headers,
                 const char **names,
                 Notify notify,
                 void *data)
{
  KILN_KEEP_ERRNO;
  Build *self = build_new (&compile_step, program, NULL, n_devices, devices, notify, data);

  if (self == NULL)
    return kiln_next.clCompileProgram (program, n_devices, devices, options, n_headers, headers,
                                       names, notify, data);

  begin_compiling (self, program, options, n_headers, headers, names);
  return on_returned (self, program,
                      kiln_next.clCompileProgram (program, n_devices, devices, options, n_headers,
                                                  headers, names, CALLBACK (self)));
}

static cl_program
link_program (cl_context context,
              cl_uint n_devices,
              const cl_device_id *devices,
              const char *options,
              cl_uint n_inputs,
              const cl_program *inputs,
              Notify notify,
              void *data,
              cl_int *error_out)
{
  KILN_KEEP_ERRNO;
  Build *self = build_new (&link_step, NULL, context, n_devices, devices, notify, data);
  cl_int error = CL_SUCCESS;
  cl_program program;

  if (self == NULL)
    return kiln_next.clLinkProgram (context, n_devices, devices, options, n_inputs, inputs, notify,
                                    data, error_out);

  begin_linking (self, options, n_inputs, inputs);
  program = kiln_next.clLinkProgram (context, n_devices, devices, options, n_inputs, inputs,
                                     CALLBACK (self), &error);
  on_returned (self, program, error);
  if (error_out != NULL)
    *error_out = error;
  return program;
}

void
kiln_builds_install (cl_icd_dispatch *hooks)
{
  hooks->clBuildProgram = build_program;
  hooks->clCompileProgram = compile_program;
  hooks->clLinkProgram = link_program;
}
