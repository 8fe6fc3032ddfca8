/* This file writes the OpenCL calls of a host program in C. */

#include "core/export/kiln-script-c.h"

#include <string.h>

#include "core/export/kiln-script-templates.h"

#define LINE_LENGTH 100
#define NO_EVENTS "0, NULL, NULL"

/* These are the keywords, the macros of the headers, and the names that main() uses itself. */
#define RESERVED                                                                                   \
  "^(alignas|alignof|asm|auto|bool|break|case|char|const|constexpr|continue|default|do|double|"    \
  "else|enum|extern|false|float|for|goto|if|inline|int|long|nullptr|register|restrict|return|"     \
  "short|signed|sizeof|static|static_assert|struct|switch|thread_local|true|typedef|typeof|"       \
  "typeof_unqual|union|unsigned|void|volatile|while|"                                              \
  "cl_\\w*|cl[A-Z]\\w*|\\w*_t|[A-Z][A-Z\\d]*_(\\d_)?[A-Z]\\w*|[LP]_[ct]\\w*|SNAN\\w*|W[A-Z]{5,}|"  \
  "BUFSIZ|EOF|INFINITY|MAXFLOAT|NAN|NFDBITS|NULL|errno|i386|linux|math_errhandling|pixel|"         \
  "stderr|stdin|stdout|unix|vector|"                                                               \
  "CHECK|SWAP|access|allocate|argc|argv|build_program|check|clamp_overshoot|compare|"              \
  "compile_object|context|create_part|device|fabs|fmax|fmin|free|i|isfinite|j\\d*|largest|"        \
  "link_program|n_wrong|printf|puts|queue|"                                                        \
  "random_bits|read_file|scale_of|status|svm|swapped|" KILN_SCRIPT_ROUND ")$"

/* A line breaks after a comma, and goes on below the bracket of its call if that leaves room. */
static void
wrap (GString *code, guint margin, const char *line)
{
  gsize start = g_str_has_prefix (line, "CHECK(") ? strlen ("CHECK(") : 0;
  guint hanging = margin + start + strcspn (line + start, "({") + 1;
  guint column = margin;

  if (hanging > LINE_LENGTH / 2)
    hanging = margin + 8;

  g_string_append_printf (code, "%*s", margin, "");
  for (const char *piece = line, *end = line; *piece != '\0'; piece = end)
    {
      while (*end != '\0' && (end == piece || !g_str_has_prefix (end - 1, ", ")))
        end += *end == '"' ? kiln_script_measure_token (end) : 1;
      if (piece > line && column + (end - piece) > LINE_LENGTH)
        {
          g_string_append_printf (code, "\n%*s", hanging, "");
          column = hanging;
          piece++;
        }
      g_string_append_len (code, piece, end - piece);
      column += end - piece;
    }
  g_string_append_c (code, '\n');
}

static void
set_variable (KilnScript *self, const char *variable, const char *value, gboolean is_file)
{
  if (is_file)
    {
      kiln_script_use (self, "access");
      kiln_script_add (self, "if (argc == 1 && access(%s, R_OK) == 0)",
                       kiln_script_quote (self, value));
    }
  kiln_script_add (self, "%ssetenv(%s, %s, 0);", is_file ? "    " : "",
                   kiln_script_quote (self, variable), kiln_script_quote (self, value));
}

/* Declares the result of the function that creates an object, and has it released at the end. */
static void
create (KilnScript *self,
        const char *type,
        const char *name,
        const char *function,
        const char *arguments,
        const char *release)
{
  kiln_script_add (self, "%s %s = %s(%s, &status);", type, name, function, arguments);
  kiln_script_add (self, "check(status, \"%s\");", function);
  kiln_c_release (self, release, name);
}

static void
build (KilnScript *self, const char *program, const char *file, const char *options)
{
  kiln_script_add (self, "cl_program %s = build_program(context, device, \"%s\", %s);", program,
                   file, kiln_script_quote (self, options));
  kiln_c_release (self, "clReleaseProgram", program);
}

static void
link_objects (KilnScript *self, const char *program, const char *file, GStrv options)
{
  const char *objects = kiln_script_name (self, NULL, "objects");
  guint count = g_strv_length (options) - 1;

  kiln_script_add (self, "cl_program %s[%u];", objects, count);
  for (guint i = 0; i < count; i++)
    kiln_script_add (self, "%s[%u] = compile_object(context, device, \"%s\", %s);", objects, i,
                     file, kiln_script_quote (self, options[i]));
  kiln_script_add (self, "cl_program %s = link_program(context, device, %s, %u, %s);", program,
                   objects, count, kiln_script_quote (self, options[count]));
  kiln_c_release (self, "clReleaseProgram", program);
}

static void
create_kernel (KilnScript *self, const char *kernel, const char *program, const char *symbol)
{
  create (self, "cl_kernel", kernel, "clCreateKernel",
          kiln_script_format (self, "%s, %s", program, kiln_script_quote (self, symbol)),
          "clReleaseKernel");
}

static void
create_sampler (KilnScript *self,
                const char *sampler,
                gboolean is_normalized,
                const char *addressing,
                const char *filter)
{
  create (self, "cl_sampler", sampler, "clCreateSampler",
          kiln_script_format (self, "context, %s, %s, %s", is_normalized ? "CL_TRUE" : "CL_FALSE",
                              addressing, filter),
          "clReleaseSampler");
}

/* Memories */

static const char *
measure (KilnScript *self, KilnScriptSlice slice)
{
  if (slice.array->is_single)
    return kiln_script_format (self, "sizeof %s", slice.array->name);
  return kiln_script_format (self, "%" G_GUINT64_FORMAT " * sizeof *%s", slice.length,
                             slice.array->name);
}

static const char *
locate (KilnScript *self, KilnScriptSlice slice)
{
  if (slice.moves_on && slice.length == 1)
    return kiln_script_format (self, "&%s[%s]", slice.array->name, KILN_SCRIPT_ROUND);
  if (slice.moves_on)
    return kiln_script_format (self, "&%s[(size_t) %s * %" G_GUINT64_FORMAT "]", slice.array->name,
                               KILN_SCRIPT_ROUND, slice.length);
  return kiln_script_format (self, "%s%s", slice.array->is_single ? "&" : "", slice.array->name);
}

static const char *
spell_size (KilnScript *self, KilnScriptSize size)
{
  return kiln_script_multiply (
      self, size.count,
      kiln_script_format (self, "sizeof(%s)", kiln_c_spell_type (self, size.type)));
}

static const char *
spell_region (KilnScript *self, KilnShape shape)
{
  return kiln_script_format (self, "(size_t[]){0, 0, 0}, (size_t[]){%zu, %zu, %zu}, 0, 0", shape.x,
                             shape.y, shape.z);
}

static void
write_memory (KilnScript *self, const KilnScriptMemory *memory, KilnScriptSlice slice)
{
  if (memory->kind == KILN_SCRIPT_IMAGE)
    kiln_script_add (self, "CHECK(clEnqueueWriteImage(queue, %s, CL_TRUE, %s, %s, " NO_EVENTS "));",
                     memory->name, spell_region (self, memory->shape), locate (self, slice));
  else if (memory->kind == KILN_SCRIPT_SVM)
    kiln_script_add (self, "CHECK(clEnqueueSVMMemcpy(queue, CL_TRUE, %s, %s, %s, " NO_EVENTS "));",
                     memory->name, locate (self, slice), measure (self, slice));
  else
    kiln_script_add (self,
                     "CHECK(clEnqueueWriteBuffer(queue, %s, CL_TRUE, 0, %s, %s, " NO_EVENTS "));",
                     memory->name, measure (self, slice), locate (self, slice));
}

static void
refill (KilnScript *self, const KilnScriptMemory *memory)
{
  write_memory (self, memory, memory->content);
}

static void
read_memory (KilnScript *self,
             const KilnScriptMemory *memory,
             guint64 start,
             const KilnScriptArray *array)
{
  const char *size = measure (self, (KilnScriptSlice){ array, array->length });

  if (memory->kind == KILN_SCRIPT_IMAGE)
    kiln_script_add (self, "CHECK(clEnqueueReadImage(queue, %s, CL_TRUE, %s, %s, " NO_EVENTS "));",
                     memory->name, spell_region (self, memory->shape), array->name);
  else if (memory->kind == KILN_SCRIPT_SVM)
    kiln_script_add (self,
                     "CHECK(clEnqueueSVMMemcpy(queue, CL_TRUE, %s, %s + %" G_GUINT64_FORMAT
                     ", %s, " NO_EVENTS "));",
                     array->name, memory->name, start, size);
  else
    kiln_script_add (self,
                     "CHECK(clEnqueueReadBuffer(queue, %s, CL_TRUE, %" G_GUINT64_FORMAT
                     ", %s, %s, " NO_EVENTS "));",
                     memory->name, start, size, array->name);
}

static void
create_buffer (KilnScript *self, const char *name, KilnScriptSlice content)
{
  create (self, "cl_mem", name, "clCreateBuffer",
          kiln_script_format (self, "context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, %s, %s",
                              measure (self, content), content.array->name),
          "clReleaseMemObject");
}

static const char *
name_after (KilnScript *self, const KilnScriptMemory *memory, const char *suffix)
{
  return kiln_script_name (self, NULL, kiln_script_format (self, "%s_%s", memory->name, suffix));
}

static void
create_image (KilnScript *self, const KilnScriptMemory *memory)
{
  static const char *const kinds[][3] = {
    [KILN_IMAGE_1D] = { "1D" },
    [KILN_IMAGE_1D_BUFFER] = { "1D_BUFFER" },
    [KILN_IMAGE_1D_ARRAY] = { "1D_ARRAY", "array_size" },
    [KILN_IMAGE_2D] = { "2D", "height" },
    [KILN_IMAGE_2D_ARRAY] = { "2D_ARRAY", "height", "array_size" },
    [KILN_IMAGE_3D] = { "3D", "height", "depth" },
  };
  const char *const *kind = kinds[memory->image_kind];
  gboolean has_buffer = memory->image_kind == KILN_IMAGE_1D_BUFFER;
  const char *format = name_after (self, memory, "format");
  const char *shape = name_after (self, memory, "shape");
  g_autoptr (GString) fields = g_string_new (NULL);

  for (guint i = 1; i < 3 && kind[i] != NULL; i++)
    g_string_append_printf (fields, ", .image_%s = %zu", kind[i],
                            i == 1 ? memory->shape.y : memory->shape.z);
  if (has_buffer)
    {
      const char *buffer = name_after (self, memory, "buffer");

      create_buffer (self, buffer, memory->content);
      g_string_append_printf (fields, ", .buffer = %s", buffer);
    }
  if (g_str_equal (memory->order, "CL_sRGBA"))
    kiln_script_use (self, "2.0");

  kiln_script_add (self, "cl_image_format %s = {%s, %s};", format, memory->order,
                   memory->channel_type);
  kiln_script_add (
      self, "cl_image_desc %s = {.image_type = CL_MEM_OBJECT_IMAGE%s, .image_width = %zu%s};",
      shape, kind[0], memory->shape.x, fields->str);
  create (self, "cl_mem", memory->name, "clCreateImage",
          kiln_script_format (self, "context, %s%s, &%s, &%s, %s",
                              memory->is_written ? "CL_MEM_READ_WRITE" : "CL_MEM_READ_ONLY",
                              has_buffer ? "" : " | CL_MEM_COPY_HOST_PTR", format, shape,
                              has_buffer ? "NULL" : memory->content.array->name),
          "clReleaseMemObject");
}

static void
create_svm (KilnScript *self, const KilnScriptMemory *memory)
{
  kiln_script_use (self, "2.0");
  kiln_script_add (self, "char *%s = clSVMAlloc(context, CL_MEM_READ_WRITE, %s, 0);", memory->name,
                   measure (self, memory->content));
  kiln_script_add (self, "check(%s != NULL ? CL_SUCCESS : CL_OUT_OF_RESOURCES, \"clSVMAlloc\");",
                   memory->name);
  write_memory (self, memory, (KilnScriptSlice){ memory->content.array, memory->content.length });
  kiln_c_release (self, "clSVMFree", kiln_script_format (self, "context, %s", memory->name));
}

static void
create_memory (KilnScript *self, const KilnScriptMemory *memory)
{
  if (memory->kind == KILN_SCRIPT_IMAGE)
    create_image (self, memory);
  else if (memory->kind == KILN_SCRIPT_SVM)
    create_svm (self, memory);
  else
    create_buffer (self, memory->name, memory->content);
}

static void
announce_svm (KilnScript *self, const char *kernel, const char *pointers, guint count)
{
  kiln_script_add (
      self,
      "CHECK(clSetKernelExecInfo(%s, CL_KERNEL_EXEC_INFO_SVM_PTRS, %u * sizeof(void *), (void *[]){%s}));",
      kernel, count, pointers);
}

/* Launches */

/* Returns the last two arguments of clSetKernelArg(). */
static const char *
prepare_argument (KilnScript *self, const KilnScriptArgument *argument)
{
  switch (argument->kind)
    {
    case KILN_SCRIPT_VALUE:
      return kiln_script_format (self, "%s, %s", measure (self, argument->slice),
                                 locate (self, argument->slice));
    case KILN_SCRIPT_WHOLE:
      return kiln_script_format (self, "sizeof(cl_mem), &%s", argument->memory->name);
    case KILN_SCRIPT_LOCAL:
      return kiln_script_format (self, "%s, NULL", spell_size (self, argument->size));
    case KILN_SCRIPT_NULL:
      return "sizeof(cl_mem), NULL";
    case KILN_SCRIPT_NUMBER:
      kiln_script_add (self, "%s %s = %s;",
                       kiln_c_spell_type (self, (KilnElementType){ argument->scalar, 1 }),
                       argument->variable, argument->expression);
      break;
    case KILN_SCRIPT_PART:
      kiln_script_use (self, "part");
      kiln_script_add (self, "cl_mem %s = create_part(%s, %s, %s);", argument->variable,
                       argument->memory->name, spell_size (self, argument->start),
                       spell_size (self, argument->size));
      break;
    default:
      break;
    }
  return kiln_script_format (self, "sizeof %s, &%s", argument->variable, argument->variable);
}

static const char *
declare_range (KilnScript *self, const char *wish, const char *sizes)
{
  const char *name = sizes != NULL ? kiln_script_name (self, NULL, wish) : "NULL";

  if (sizes != NULL)
    kiln_script_add (self, "size_t %s[] = {%s};", name, sizes);
  return name;
}

static gboolean
is_svm (const KilnScriptArgument *argument)
{
  return (argument->kind == KILN_SCRIPT_WHOLE || argument->kind == KILN_SCRIPT_PART) &&
         argument->memory->kind == KILN_SCRIPT_SVM;
}

static void
launch_kernel (KilnScript *self, const KilnScriptLaunch *launch)
{
  const char *global, *local, *offset;

  for (guint i = 0; i < launch->n_arguments; i++)
    {
      const KilnScriptArgument *argument = &launch->arguments[i];

      if (!is_svm (argument))
        kiln_script_add (self, "CHECK(clSetKernelArg(%s, %u, %s));", launch->kernel, i,
                         prepare_argument (self, argument));
      else if (argument->kind == KILN_SCRIPT_PART)
        kiln_script_add (self, "CHECK(clSetKernelArgSVMPointer(%s, %u, %s + %s));", launch->kernel,
                         i, argument->memory->name, spell_size (self, argument->start));
      else
        kiln_script_add (self, "CHECK(clSetKernelArgSVMPointer(%s, %u, %s));", launch->kernel, i,
                         argument->memory->name);
    }

  global = declare_range (self, "global_size", launch->global);
  local = declare_range (self, "local_size", launch->local);
  offset = declare_range (self, "global_offset", launch->offset);
  kiln_script_add (self, "CHECK(clEnqueueNDRangeKernel(queue, %s, %u, %s, %s, %s, " NO_EVENTS "));",
                   launch->kernel, launch->n_dimensions, offset, global, local);

  for (guint i = 0; i < launch->n_arguments; i++)
    if (launch->arguments[i].kind == KILN_SCRIPT_PART && !is_svm (&launch->arguments[i]))
      kiln_script_add (self, "clReleaseMemObject(%s);", launch->arguments[i].variable);
}

static void
swap (KilnScript *self, const KilnScriptMemory *one, const KilnScriptMemory *other)
{
  kiln_script_use (self, "swap");
  kiln_script_add (self, "SWAP(%s, %s, %s);", one->kind == KILN_SCRIPT_SVM ? "char *" : "cl_mem",
                   one->name, other->name);
}

static void
begin_loop (KilnScript *self, guint n_rounds)
{
  kiln_script_add (self, "for (int %s = 0; %s < %u; %s++) {", KILN_SCRIPT_ROUND, KILN_SCRIPT_ROUND,
                   n_rounds, KILN_SCRIPT_ROUND);
}

static void
wait_for_queue (KilnScript *self)
{
  kiln_script_add (self, "CHECK(clFinish(queue));");
}

static void
end_loop (KilnScript *self, guint period)
{
  if (period > 0)
    {
      kiln_script_add (self, "if (%s %% %u == 0)", KILN_SCRIPT_ROUND, period);
      kiln_script_add (self, "    CHECK(clFinish(queue));");
    }
  kiln_script_indent (self, -1);
  kiln_script_add (self, "}");
}

static void
fail (KilnScript *self, const char *message)
{
  kiln_script_add (self, "puts(%s);", kiln_script_quote (self, message));
  kiln_script_add (self, "n_wrong++;");
}

/* A double cannot tell large integers apart. */
static void
finish (KilnScript *self)
{
  gboolean is_long = kiln_script_uses (self, "long");

  kiln_script_set_field (self, "REAL", is_long ? "long double" : "double");
  kiln_script_set_field (self, "ABS", is_long ? "fabsl" : "fabs");
  kiln_script_set_field (self, "FORMAT",
                         is_long                             ? "%.20Lg"
                         : kiln_script_uses (self, "double") ? "%.17g"
                                                             : "%.10g");
  kiln_script_set_field (self, "ANY_SIZE", kiln_script_uses (self, "load") ? ", 0" : "");
}

static const KilnScriptWriter writer = {
  .template = KILN_C_TEMPLATE,
  .reserved = RESERVED,
  .comment = { "/* ", " */" },
  .list_brackets = { "{", "}" },
  .vector_brackets = { "{{", "}}" },
  .wrap = wrap,
  .spell_number = kiln_c_spell_number,
  .spell_struct = kiln_c_spell_struct,
  .set_variable = set_variable,
  .build = build,
  .link = link_objects,
  .create_kernel = create_kernel,
  .define_struct = kiln_c_define_struct,
  .define_array = kiln_c_define_array,
  .create_sampler = create_sampler,
  .create_memory = create_memory,
  .announce_svm = announce_svm,
  .refill = refill,
  .launch = launch_kernel,
  .swap = swap,
  .begin_loop = begin_loop,
  .end_loop = end_loop,
  .wait = wait_for_queue,
  .read = read_memory,
  .show = kiln_c_show,
  .compare = kiln_c_compare,
  .fail = fail,
  .finish = finish,
};

const KilnScriptLanguage kiln_script_c = { "c", "C", ".c", "cc main.c -lOpenCL -lm && ./a.out",
                                           &writer };
