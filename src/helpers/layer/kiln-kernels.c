/* A kernel's entry stays until the driver reuses its handle. */

#include "helpers/layer/kiln-kernels.h"

#include <search.h>

#include "helpers/layer/kiln-objects.h"

typedef struct
{
  uint64_t build;
  const char *name;
} Introduction;

static void
free_kernel (void *entry)
{
  KilnLiveKernel *self = entry;

  for (cl_uint i = 0; i < self->n_arguments; i++)
    free (self->arguments[i].bytes);
  free (self->name);
  free (self);
}

static KilnHandleTable kernels = KILN_TABLE_INIT (free_kernel);

const KilnLiveKernel *
kiln_kernel_find (cl_kernel handle)
{
  return kiln_handle_table_find (&kernels, handle);
}

static KilnLiveKernel *
add (cl_kernel handle)
{
  KilnLiveKernel *self;
  cl_uint n_arguments;
  size_t size;

  if (handle == NULL || !KILN_QUERY (clGetKernelInfo, n_arguments, handle, CL_KERNEL_NUM_ARGS) ||
      (self = calloc (1, sizeof *self + n_arguments * sizeof (KilnSetArgument))) == NULL)
    return NULL;

  self->entry = KILN_ENTRY (handle);
  self->n_arguments = n_arguments;
  self->name = KILN_QUERY_ALL (clGetKernelInfo, size, handle, CL_KERNEL_FUNCTION_NAME);
  if (self->name != NULL && KILN_QUERY (clGetKernelInfo, self->program, handle, CL_KERNEL_PROGRAM))
    kiln_handle_table_put (&kernels, &self->entry);
  else
    free_kernel (self);
  return kiln_handle_table_find (&kernels, handle);
}

/* Makes @self like @model, with its own copy of the bytes. */
static void
assign (KilnSetArgument *self, KilnSetArgument model)
{
  void *bytes = self->bytes;

  if (model.kind == KILN_ARGUMENT_VALUE)
    {
      if (self->kind != KILN_ARGUMENT_VALUE || self->size != model.size)
        {
          free (bytes);
          bytes = malloc (model.size);
        }
      if (bytes != NULL)
        memcpy (bytes, model.bytes, model.size);
      else
        model.kind = KILN_ARGUMENT_UNSET;
    }
  *self = model;
  self->bytes = bytes;
}

static void
set (cl_kernel handle, cl_uint index, KilnSetArgument argument)
{
  KilnLiveKernel *self = kiln_handle_table_find (&kernels, handle);

  if (self != NULL && index < self->n_arguments)
    assign (&self->arguments[index], argument);
}

static cl_kernel
create (cl_program program, const char *name, cl_int *error)
{
  cl_kernel handle = kiln_next.clCreateKernel (program, name, error);

  add (handle);
  return handle;
}

static cl_int
create_all (cl_program program, cl_uint room, cl_kernel *handles, cl_uint *count_out)
{
  cl_uint own_count = 0;
  cl_uint *count = count_out != NULL ? count_out : &own_count;
  cl_int error = kiln_next.clCreateKernelsInProgram (program, room, handles, count);

  for (cl_uint i = 0; error == CL_SUCCESS && handles != NULL && i < *count && i < room; i++)
    add (handles[i]);
  return error;
}

static cl_kernel
clone_kernel (cl_kernel original, cl_int *error)
{
  cl_kernel handle = kiln_next.clCloneKernel (original, error);
  const KilnLiveKernel *model = kiln_kernel_find (original);
  KilnLiveKernel *self = add (handle);

  if (self == NULL || model == NULL)
    return handle;

  self->is_indirect = model->is_indirect;
  for (cl_uint i = 0; i < model->n_arguments; i++)
    set (handle, i, model->arguments[i]);
  return handle;
}

static cl_int
set_argument (cl_kernel handle, cl_uint index, size_t size, const void *value)
{
  cl_int error = kiln_next.clSetKernelArg (handle, index, size, value);
  KilnSetArgument argument = { value != NULL ? KILN_ARGUMENT_VALUE : KILN_ARGUMENT_EMPTY, size,
                               (void *) value };
  KilnObject object;

  if (error != CL_SUCCESS)
    return error;

  if (value != NULL && size == sizeof (cl_mem))
    memcpy (&argument.pointer, value, size);
  if (argument.pointer != NULL && kiln_object_find (argument.pointer, &object))
    {
      argument.kind = KILN_ARGUMENT_OBJECT;
      argument.serial = object.serial;
    }
  set (handle, index, argument);
  return error;
}

static cl_int
set_svm_argument (cl_kernel handle, cl_uint index, const void *pointer)
{
  cl_int error = kiln_next.clSetKernelArgSVMPointer (handle, index, pointer);

  if (error == CL_SUCCESS)
    set (handle, index, (KilnSetArgument){ KILN_ARGUMENT_SVM, .pointer = pointer });
  return error;
}

static cl_int
set_exec_info (cl_kernel handle, cl_kernel_exec_info name, size_t size, const void *value)
{
  cl_int error = kiln_next.clSetKernelExecInfo (handle, name, size, value);
  KilnLiveKernel *self = kiln_handle_table_find (&kernels, handle);

  if (error == CL_SUCCESS && self != NULL && name == CL_KERNEL_EXEC_INFO_SVM_PTRS)
    self->is_indirect = size > 0;
  return error;
}

static int
compare_introductions (const void *a, const void *b)
{
  const Introduction *left = a, *right = b;

  if (left->build != right->build)
    return left->build < right->build ? -1 : 1;
  return strcmp (left->name, right->name);
}

static bool
is_new (uint64_t build, const char *name)
{
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static void *introductions;
  Introduction *first = NULL;

  pthread_mutex_lock (&lock);
  if (tfind (&(Introduction){ build, name }, &introductions, compare_introductions) == NULL &&
      (first = malloc (sizeof *first + strlen (name) + 1)) != NULL)
    {
      *first = (Introduction){ build, memcpy (first + 1, name, strlen (name) + 1) };
      tsearch (first, &introductions, compare_introductions);
    }
  pthread_mutex_unlock (&lock);
  return first != NULL;
}

static void
add_parameter (const KilnLiveKernel *self, uint64_t build, cl_uint index, KilnLines *lines)
{
  cl_kernel handle = (cl_kernel) self->entry.start;
  KILN_AUTOFREE char *name = NULL;
  KILN_AUTOFREE char *type = NULL;
  cl_kernel_arg_address_qualifier space;
  cl_kernel_arg_access_qualifier access;
  cl_kernel_arg_type_qualifier qualifiers;
  size_t size;

  if (!KILN_QUERY (clGetKernelArgInfo, space, handle, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER) ||
      !KILN_QUERY (clGetKernelArgInfo, access, handle, index, CL_KERNEL_ARG_ACCESS_QUALIFIER) ||
      !KILN_QUERY (clGetKernelArgInfo, qualifiers, handle, index, CL_KERNEL_ARG_TYPE_QUALIFIER) ||
      (name = KILN_QUERY_ALL (clGetKernelArgInfo, size, handle, index, CL_KERNEL_ARG_NAME)) ==
          NULL ||
      *name == '\0' ||
      (type = KILN_QUERY_ALL (clGetKernelArgInfo, size, handle, index, CL_KERNEL_ARG_TYPE_NAME)) ==
          NULL)
    return;

  kiln_lines_start (lines, "parameter");
  kiln_lines_add_number (lines, "build", build);
  kiln_lines_add_text (lines, "kernel", self->name);
  kiln_lines_add_number (lines, "index", index);
  kiln_lines_add_text (lines, "name", name);
  kiln_lines_add_text (lines, "type", type);
  kiln_lines_add_number (lines, "space", space);
  kiln_lines_add_number (lines, "access", access);
  kiln_lines_add_number (lines, "qualifiers", qualifiers);
}

/* A driver of OpenCL 1.1 may lack the function that tells a kernel's parameters. */
static bool
tells_parameters (cl_kernel handle)
{
  return (*(const cl_icd_dispatch **) handle)->clGetKernelArgInfo != NULL;
}

bool
kiln_kernel_introduce (const KilnLiveKernel *self, uint64_t build, KilnLines *lines)
{
  if (!is_new (build, self->name))
    return false;

  for (cl_uint i = 0; i < self->n_arguments && tells_parameters ((cl_kernel) self->entry.start);
       i++)
    add_parameter (self, build, i, lines);
  return true;
}

void
kiln_kernels_install (cl_icd_dispatch *hooks)
{
  hooks->clCreateKernel = create;
  hooks->clCreateKernelsInProgram = create_all;
  hooks->clCloneKernel = clone_kernel;
  hooks->clSetKernelArg = set_argument;
  hooks->clSetKernelArgSVMPointer = set_svm_argument;
  hooks->clSetKernelExecInfo = set_exec_info;
}
