#include "helpers/worker/kiln-compiler.h"

#include <stdio.h>

#include "core/options/kiln-objects.h"
#include "helpers/worker/kiln-properties.h"
#include "protocol/kiln-message.h"

static void CL_CALLBACK
print_notification (const char *message, const void *private_info, size_t size, void *user_data)
{
  (void) fprintf (stderr, "%s\n", message);
}

static gboolean
ensure_context (KilnCompiler *self, cl_device_id device, KilnRefusal *failure)
{
  cl_int code = self->device == device ? CL_SUCCESS : CL_INVALID_DEVICE;

  if (self->context == NULL)
    {
      self->device = device;
      self->context = clCreateContext (NULL, 1, &device, print_notification, NULL, &code);
    }
  return kiln_refusal_check (failure, "clCreateContext", code);
}

static void
release_program (gpointer program)
{
  clReleaseProgram (program);
}

static void
append_log (KilnCompiler *self, GString *logs)
{
  g_autofree char *log = NULL;
  size_t size = 0;

  if (clGetProgramBuildInfo (self->program, self->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size) !=
          CL_SUCCESS ||
      (log = g_try_malloc0 (size)) == NULL ||
      clGetProgramBuildInfo (self->program, self->device, CL_PROGRAM_BUILD_LOG, size, log, NULL) !=
          CL_SUCCESS)
    size = 0;

  /* A NUL inside the log does not end it. */
  while (size > 0 && log[size - 1] == '\0')
    size--;
  if (size > 0 && logs->len > 0 && logs->str[logs->len - 1] != '\n')
    g_string_append_c (logs, '\n');
  g_string_append_len (logs, log, (gssize) size);
}

static gboolean
create_program (KilnCompiler *self, const char *source, KilnRefusal *failure)
{
  cl_int code;

  g_clear_pointer (&self->program, clReleaseProgram);
  self->program = clCreateProgramWithSource (self->context, 1, &source, NULL, &code);
  return kiln_refusal_check (failure, "clCreateProgramWithSource", code);
}

/* @options has a string for each object, and last one for the link. */
static cl_int
compile_and_link (KilnCompiler *self,
                  const char *source,
                  GStrv options,
                  GString *log,
                  KilnRefusal *failure)
{
  g_autoptr (GPtrArray) objects = g_ptr_array_new_with_free_func (release_program);
  cl_int code = CL_SUCCESS;

  for (; options[1] != NULL; options++)
    {
      if (!create_program (self, source, failure))
        return CL_INVALID_PROGRAM;
      code =
          clCompileProgram (self->program, 1, &self->device, *options, 0, NULL, NULL, NULL, NULL);
      append_log (self, log);
      if (code != CL_SUCCESS)
        return code == CL_COMPILE_PROGRAM_FAILURE ? CL_BUILD_PROGRAM_FAILURE : code;
      g_ptr_array_add (objects, g_steal_pointer (&self->program));
    }

  g_clear_pointer (&self->program, clReleaseProgram);
  self->program = clLinkProgram (self->context, 1, &self->device, *options, objects->len,
                                 (const cl_program *) objects->pdata, NULL, NULL, &code);
  if (self->program != NULL)
    append_log (self, log);
  return code == CL_LINK_PROGRAM_FAILURE ? CL_BUILD_PROGRAM_FAILURE : code;
}

GVariant *
kiln_compiler_build (KilnCompiler *self,
                     cl_device_id device,
                     const char *source,
                     const char *options,
                     KilnRefusal *failure)
{
  g_auto (GStrv) parts = kiln_spelt_options_split (options);
  g_autoptr (GString) log = g_string_new (NULL);
  cl_int code = CL_SUCCESS;

  if (!ensure_context (self, device, failure))
    return NULL;

  if (parts != NULL)
    code = compile_and_link (self, source, parts, log, failure);
  else if (create_program (self, source, failure))
    {
      code = clBuildProgram (self->program, 1, &device, options, NULL, NULL);
      append_log (self, log);
    }
  return failure->call == NULL
             ? g_variant_new ("(i@ay)", code, kiln_variant_new_bytes (log->str, log->len))
             : NULL;
}

static cl_int
count_kernels (cl_program program, cl_uint *count)
{
  cl_int code = clCreateKernelsInProgram (program, 0, NULL, count);
  size_t known = 1;

  /* Newer versions of rusticl give this error for a sound program that has no kernel. */
  if (code == CL_INVALID_PROGRAM_EXECUTABLE)
    clGetProgramInfo (program, CL_PROGRAM_NUM_KERNELS, sizeof known, &known, NULL);
  return known == 0 ? CL_SUCCESS : code;
}

GVariant *
kiln_compiler_list_kernels (KilnCompiler *self, KilnRefusal *failure)
{
  static const char call[] = "clCreateKernelsInProgram";
  g_autofree cl_kernel *kernels = NULL;
  GVariantBuilder list;
  cl_uint count = 0;

  if (!kiln_refusal_check (failure, call, count_kernels (self->program, &count)))
    return NULL;

  kernels = g_new0 (cl_kernel, count);
  if (count > 0 &&
      !kiln_refusal_check (failure, call,
                           clCreateKernelsInProgram (self->program, count, kernels, NULL)))
    return NULL;

  g_variant_builder_init (&list, G_VARIANT_TYPE ("aa{sv}"));
  for (cl_uint i = 0; i < count; i++)
    {
      g_variant_builder_open (&list, G_VARIANT_TYPE_VARDICT);
      kiln_properties_add_kernel (&list, kernels[i], self->device);
      g_variant_builder_close (&list);
      clReleaseKernel (kernels[i]);
    }
  return g_variant_builder_end (&list);
}

GVariant *
kiln_compiler_get_binary (KilnCompiler *self, KilnRefusal *failure)
{
  static const char call[] = "clGetProgramInfo";
  g_autofree unsigned char *binary = NULL;
  size_t size = 0;

  if (!kiln_refusal_check (
          failure, call,
          clGetProgramInfo (self->program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL)))
    return NULL;

  binary = g_malloc0 (size);
  if (size > 0 && !kiln_refusal_check (failure, call,
                                       clGetProgramInfo (self->program, CL_PROGRAM_BINARIES,
                                                         sizeof binary, &binary, NULL)))
    return NULL;
  return kiln_variant_new_bytes (binary, size);
}

GVariant *
kiln_compiler_keep (KilnCompiler *self, guint number, KilnRefusal *failure)
{
  if (!kiln_refusal_check (failure, "clRetainProgram", clRetainProgram (self->program)))
    return NULL;

  if (self->kept == NULL)
    self->kept = g_hash_table_new_full (NULL, NULL, NULL, release_program);
  g_hash_table_insert (self->kept, GUINT_TO_POINTER (number), self->program);
  return g_variant_new ("()");
}

cl_program
kiln_compiler_get_kept (KilnCompiler *self, guint number)
{
  return self->kept != NULL ? g_hash_table_lookup (self->kept, GUINT_TO_POINTER (number)) : NULL;
}
