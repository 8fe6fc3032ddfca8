/* A program's kernels keep it alive, so its entry stays until the driver reuses its handle. */

#include "helpers/layer/kiln-programs.h"

#include "helpers/layer/kiln-devices.h"
#include "helpers/layer/kiln-handle-table.h"
#include "helpers/layer/kiln-journal.h"
#include "helpers/layer/kiln-steering.h"

typedef struct Build
{
  struct Build *older;
  cl_device_id device;
  uint64_t number;
} Build;

typedef struct
{
  KilnEntry entry;
  KilnLines origin;
  KilnBlobName source;
  Build *newest;
} Program;

static void
free_program (void *entry)
{
  Program *self = entry;

  for (Build *build; (build = self->newest) != NULL; free (build))
    self->newest = build->older;
  kiln_lines_clear (&self->origin);
  free (self);
}

static KilnHandleTable programs = KILN_TABLE_INIT (free_program);

static Program *
program_new (cl_program handle, const char *origin)
{
  Program *self = handle != NULL ? calloc (1, sizeof *self) : NULL;

  if (self != NULL)
    {
      self->entry = KILN_ENTRY (handle);
      kiln_lines_add_text (&self->origin, "origin", origin);
    }
  return self;
}

static void
add_plain (cl_program handle, const char *origin)
{
  Program *self = program_new (handle, origin);

  if (self != NULL)
    kiln_handle_table_put (&programs, &self->entry);
}

void
kiln_program_add_linked (cl_program program)
{
  add_plain (program, "unknown");
}

void
kiln_program_describe (cl_program program, KilnLines *line)
{
  const Program *self = kiln_handle_table_lock (&programs, program);

  if (self != NULL && !self->origin.broken)
    kiln_lines_append (line, self->origin.text, self->origin.length);
  else
    kiln_lines_add_text (line, "origin", "unknown");
  kiln_handle_table_unlock (&programs);
}

bool
kiln_program_get_source (cl_program program, KilnBlobName *name)
{
  const Program *self = kiln_handle_table_lock (&programs, program);

  *name = self != NULL ? self->source : (KilnBlobName){ "" };
  kiln_handle_table_unlock (&programs);
  return name->text[0] != '\0';
}

void
kiln_program_add_build (cl_program program, cl_device_id device, uint64_t build)
{
  Program *self;
  Build *newest;

  if (kiln_handle_table_find (&programs, program) == NULL)
    add_plain (program, "unknown");

  self = kiln_handle_table_lock (&programs, program);
  if (self != NULL && (newest = malloc (sizeof *newest)) != NULL)
    {
      *newest = (Build){ self->newest, device, build };
      self->newest = newest;
    }
  kiln_handle_table_unlock (&programs);
}

void
kiln_program_forget_build (cl_program program, uint64_t build)
{
  Program *self = kiln_handle_table_lock (&programs, program);

  for (Build *newest; self != NULL && (newest = self->newest) != NULL && newest->number == build;
       free (newest))
    self->newest = newest->older;
  kiln_handle_table_unlock (&programs);
}

uint64_t
kiln_program_get_build (cl_program program, cl_device_id device)
{
  const Program *self = kiln_handle_table_lock (&programs, program);
  const Build *newest = self != NULL ? self->newest : NULL;
  const Build *build = newest;
  uint64_t number;

  while (build != NULL && build->device != device)
    build = build->older;
  number = build != NULL ? build->number : newest != NULL ? newest->number : 0;
  kiln_handle_table_unlock (&programs);
  return number;
}

static void
store_source (Program *self, cl_uint count, const char **strings, const size_t *lengths)
{
  KILN_AUTOLINES source = { 0 };
  KilnBlobName name;

  for (cl_uint i = 0; i < count; i++)
    {
      size_t length = lengths != NULL && lengths[i] > 0 ? lengths[i] : strlen (strings[i]);

      kiln_lines_append (&source, strings[i], length);
      kiln_lines_add_item (&self->origin, "lengths", i, length);
    }

  if (source.broken)
    kiln_journal_note_error (ENOMEM);
  else if (kiln_blob_store (source.text, source.length, &name) != NULL)
    {
      self->source = name;
      kiln_lines_add_text (&self->origin, "source", name.text);
    }
}

static cl_program
create_with_source (cl_context context,
                    cl_uint count,
                    const char **strings,
                    const size_t *lengths,
                    cl_int *error)
{
  KILN_KEEP_ERRNO;
  cl_program program =
      kiln_next.clCreateProgramWithSource (context, count, strings, lengths, error);
  Program *self = program_new (program, "source");

  if (self != NULL)
    {
      store_source (self, count, strings, lengths);
      kiln_handle_table_put (&programs, &self->entry);
    }
  return program;
}

static cl_program
refuse_binaries (cl_uint n_devices, cl_int *statuses, cl_int *error)
{
  KILN_AUTOLINES line = { 0 };

  kiln_lines_start (&line, "refusal");
  kiln_journal_write (&line);

  for (cl_uint i = 0; statuses != NULL && i < n_devices; i++)
    statuses[i] = CL_INVALID_BINARY;
  if (error != NULL)
    *error = CL_INVALID_BINARY;
  return NULL;
}

static cl_program
create_with_binary (cl_context context,
                    cl_uint n_devices,
                    const cl_device_id *devices,
                    const size_t *sizes,
                    const unsigned char **binaries,
                    cl_int *statuses,
                    cl_int *error)
{
  KILN_KEEP_ERRNO;
  cl_program program;
  Program *self;

  if (kiln_steering.refuse_binaries)
    return refuse_binaries (n_devices, statuses, error);

  program = kiln_next.clCreateProgramWithBinary (context, n_devices, devices, sizes, binaries,
                                                 statuses, error);
  if ((self = program_new (program, "binary")) == NULL)
    return program;

  kiln_lines_add_text (&self->origin, "binaries", "");
  for (cl_uint i = 0; i < n_devices; i++)
    {
      KilnBlobName hash = kiln_blob_hash (binaries[i], binaries[i] != NULL ? sizes[i] : 0);

      kiln_lines_append (&self->origin, ",", i > 0);
      kiln_lines_append (&self->origin, hash.text, KILN_BLOB_NAME_LENGTH);
    }
  kiln_handle_table_put (&programs, &self->entry);
  return program;
}

static cl_program
create_with_il (cl_context context, const void *il, size_t size, cl_int *error)
{
  cl_program program = kiln_next.clCreateProgramWithIL (context, il, size, error);

  add_plain (program, "il");
  return program;
}

static cl_program
create_with_built_in_kernels (cl_context context,
                              cl_uint n_devices,
                              const cl_device_id *devices,
                              const char *names,
                              cl_int *error)
{
  KILN_KEEP_ERRNO;
  cl_program program =
      kiln_next.clCreateProgramWithBuiltInKernels (context, n_devices, devices, names, error);
  KILN_AUTOLINES lines = { 0 };
  uint64_t build;

  if (program == NULL)
    return NULL;

  /* Such a program needs no build, but its launches must name one. */
  add_plain (program, "built-in");
  build = KILN_TALLY_NEXT (builds);
  kiln_lines_start (&lines, "build");
  kiln_lines_add_number (&lines, "build", build);
  kiln_lines_add_text (&lines, "step", "build");
  kiln_program_describe (program, &lines);
  kiln_lines_add_text (&lines, "names", names);
  for (cl_uint i = 0; i < n_devices; i++)
    {
      kiln_lines_add_item (&lines, "devices", i, kiln_device_get_number (devices[i]));
      kiln_program_add_build (program, devices[i], build);
    }

  kiln_lines_start (&lines, "built");
  kiln_lines_add_number (&lines, "build", build);
  kiln_lines_add_status (&lines, "error", CL_SUCCESS);
  kiln_lines_add_number (&lines, "nanoseconds", 0);
  kiln_journal_write (&lines);
  return program;
}

static void
note_binaries (cl_program program, unsigned char **binaries)
{
  size_t size, devices_size;
  KILN_AUTOFREE size_t *sizes =
      KILN_QUERY_ALL (clGetProgramInfo, size, program, CL_PROGRAM_BINARY_SIZES);
  KILN_AUTOFREE cl_device_id *devices =
      KILN_QUERY_ALL (clGetProgramInfo, devices_size, program, CL_PROGRAM_DEVICES);
  KILN_AUTOLINES lines = { 0 };

  for (size_t i = 0; i < size / sizeof *sizes && i < devices_size / sizeof *devices; i++)
    if (binaries[i] != NULL && sizes[i] > 0)
      {
        KilnBlobName hash = kiln_blob_hash (binaries[i], sizes[i]);

        kiln_lines_start (&lines, "binary");
        kiln_lines_add_number (&lines, "build", kiln_program_get_build (program, devices[i]));
        kiln_lines_add_text (&lines, "hash", hash.text);
      }
  kiln_journal_write (&lines);
}

static cl_int
get_info (cl_program program, cl_program_info query, size_t room, void *answer, size_t *size)
{
  KILN_KEEP_ERRNO;
  cl_int error = kiln_next.clGetProgramInfo (program, query, room, answer, size);

  if (error == CL_SUCCESS && query == CL_PROGRAM_BINARIES && answer != NULL)
    note_binaries (program, answer);
  return error;
}

void
kiln_programs_install (cl_icd_dispatch *hooks)
{
  hooks->clCreateProgramWithSource = create_with_source;
  hooks->clCreateProgramWithBinary = create_with_binary;
  hooks->clCreateProgramWithIL = create_with_il;
  hooks->clCreateProgramWithBuiltInKernels = create_with_built_in_kernels;
  hooks->clGetProgramInfo = get_info;
}
