/* This file writes a host program in Python, with PyOpenCL and NumPy. */

#include <string.h>

#include "core/export/kiln-script-templates.h"
#include "core/export/kiln-script-writer.h"
#include "core/run/kiln-arithmetic.h"

#define LINE_LENGTH 88

/* These are the keywords, the names that main() uses itself, and those that look like digits. */
#define RESERVED                                                                                    \
  "^(False|None|True|and|as|assert|async|await|break|class|continue|def|del|elif|else|except|"      \
  "finally|for|from|global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|"     \
  "with|yield|"                                                                                     \
  "build_program|cl|clamp_overshoot|compare|compile_object|context|create_1d_array|"                \
  "device|find_device|flags|len|"                                                                   \
  "load|min|n_wrong|np|os|Path|print|queue|random_bits|range|scale_of|sys|[IOl]|" KILN_SCRIPT_ROUND \
  ")$"

/* Lines */

/* Returns where the brackets open with which @line ends, or NULL. */
static const char *
find_last_brackets (const char *line, const char **closer)
{
  const char *opener = NULL;

  for (const char *p = line; *p != '\0'; p += kiln_script_measure_token (p))
    if (*p == '(' || *p == '[')
      *closer = (opener = p) + kiln_script_measure_token (p) - 1;
  return opener != NULL && *closer > opener + 1 ? opener : NULL;
}

/* A long line breaks inside its last brackets, as Python's formatters break it. */
static void
wrap (GString *code, guint margin, const char *line)
{
  const char *closer = NULL;
  const char *opener =
      margin + strlen (line) > LINE_LENGTH ? find_last_brackets (line, &closer) : NULL;
  gboolean is_short;

  if (opener == NULL)
    {
      g_string_append_printf (code, "%*s%s\n", margin, "", line);
      return;
    }

  /* Only the arguments of a call may share a line. */
  is_short = margin + 4 + (closer - opener - 1) <= LINE_LENGTH && *opener == '(' && opener > line &&
             g_ascii_isalnum (opener[-1]);
  g_string_append_printf (code, "%*s%.*s\n", margin, "", (int) (opener + 1 - line), line);
  for (const char *item = opener + 1, *end = item; item < closer; item = end += 2)
    {
      g_autofree char *text = NULL;

      while (end < closer && (is_short || *end != ','))
        end += kiln_script_measure_token (end);
      text = g_strdup_printf ("%.*s%s", (int) (end - item), item,
                              is_short || (item == opener + 1 && end == closer) ? "" : ",");
      wrap (code, margin + 4, text);
    }
  g_string_append_printf (code, "%*s%s\n", margin, "", closer);
}

/* Python takes an escape in a string for a character, so other text than ASCII goes as bytes. */
static const char *
quote (KilnScript *self, const char *text)
{
  return kiln_script_format (self, g_str_is_ascii (text) ? "%s" : "b%s.decode(errors=\"replace\")",
                             kiln_script_quote (self, text));
}

static const char *
spell_tuple (KilnScript *self, const char *items)
{
  const char *end = items;

  while (*end != '\0' && *end != ',')
    end += kiln_script_measure_token (end);
  return kiln_script_format (self, "(%s%s)", items, *end == '\0' ? "," : "");
}

/* Arrays */

static const char *
spell_dtype (KilnScript *self, KilnScalar scalar, const KilnScriptStruct *layout)
{
  if (layout != NULL)
    return layout->name;
  return kiln_script_format (self, "np.%s%zu",
                             kiln_scalar_is_float (scalar)    ? "float"
                             : kiln_scalar_is_signed (scalar) ? "int"
                                                              : "uint",
                             8 * kiln_scalar_get_size (scalar));
}

static const char *
spell_number (KilnScript *self, KilnScalar scalar, const char *text)
{
  if (strchr (text, 'n') == NULL)
    return text;
  return *text == 'n' ? "np.nan" : *text == '-' ? "-np.inf" : "np.inf";
}

static const char *
spell_struct (KilnScript *self, const KilnScriptStruct *layout, const char *const *values)
{
  g_autoptr (GString) fields = g_string_new (NULL);

  for (guint i = 0; i < layout->n_members; i++)
    g_string_append_printf (fields, "%s%s", i > 0 ? ", " : "", values[i] != NULL ? values[i] : "0");
  return spell_tuple (self, fields->str);
}

static void
define_struct (KilnScript *self, const KilnScriptStruct *layout)
{
  g_autoptr (GString) fields = g_string_new (NULL);

  for (const KilnScriptMember *member = layout->members;
       member < layout->members + layout->n_members; member++)
    {
      const KilnField *field = &member->field;
      g_autoptr (GString) axes = g_string_new (NULL);

      for (guint i = 0; i < field->n_axes; i++)
        g_string_append_printf (axes, ", %zu", field->axes[i]);
      if (member->inner == NULL && field->type.width > 1)
        g_string_append_printf (axes, ", %u", kiln_script_count_lanes (field->type));
      g_string_append_printf (fields, ", (\"%s\", %s%s%s)", member->name,
                              spell_dtype (self, field->type.scalar, member->inner),
                              axes->len > 0 ? ", " : "",
                              axes->len > 0 ? spell_tuple (self, axes->str + 2) : "");
    }
  kiln_script_add (self, "%s = np.dtype([%s])", layout->name, fields->str + 2);
}

static const char *
spell_shape (KilnScript *self, guint64 length, guint width)
{
  return width > 1 ? kiln_script_format (self, "(%" G_GUINT64_FORMAT ", %u)", length, width)
                   : kiln_script_format (self, "%" G_GUINT64_FORMAT, length);
}

static const char *
spell_generated (KilnScript *self, const KilnScriptArray *array, const char *dtype)
{
  guint64 count = array->length * array->type.width, wrap_at = kiln_script_array_find_wrap (array);
  guint n_bits = kiln_generator_count_random_bits (array->type.scalar);
  const char *numbers = kiln_script_format (self, "np.arange(%" G_GUINT64_FORMAT ")", count);

  if (array->generator.kind == KILN_GENERATOR_RANDOM)
    {
      kiln_script_use (self, "random");
      numbers =
          kiln_script_format (self, "random_bits(%" G_GUINT64_FORMAT ", %" G_GUINT64_FORMAT ", %u)",
                              array->generator.seed, count, n_bits);
      if (kiln_scalar_is_float (array->type.scalar))
        numbers = kiln_script_format (self, "(%s / 2**%u)", numbers, n_bits);
    }
  else if (wrap_at > 0)
    numbers = kiln_script_format (self, "(%s %% %" G_GUINT64_FORMAT ")", numbers, wrap_at);

  numbers = kiln_script_format (self, "%s.astype(%s)", numbers, dtype);
  if (array->type.width > 1)
    numbers = kiln_script_format (self, "%s.reshape(-1, %u)", numbers, array->type.width);
  return array->type.width == 3 ? kiln_script_format (self, "np.pad(%s, ((0, 0), (0, 1)))", numbers)
                                : numbers;
}

static void
define_array (KilnScript *self, const KilnScriptArray *array)
{
  KilnGeneratorKind kind = array->generator.kind;
  const char *dtype = spell_dtype (self, array->type.scalar, array->layout);
  const char *shape = spell_shape (self, array->length, kiln_script_count_lanes (array->type));
  const char *name = array->name;

  if (kind == KILN_GENERATOR_IOTA || kind == KILN_GENERATOR_RANDOM)
    kiln_script_add (self, "%s = %s", name, spell_generated (self, array, dtype));
  else if (kind == KILN_GENERATOR_ZEROS)
    kiln_script_add (self, "%s = np.zeros(%s, %s)", name, shape, dtype);
  else if (array->pattern != NULL)
    kiln_script_add (self, "%s = np.resize(%s, %s)", name, array->pattern->name, shape);
  else if (kind == KILN_GENERATOR_FILL)
    kiln_script_add (self, "%s = np.full(%s, %s, %s)", name, shape, array->literal, dtype);
  else if (array->file != NULL)
    {
      kiln_script_use (self, "load");
      kiln_script_add (self, "%s = load(\"%s\", %s, %s)", name, array->file, dtype, shape);
    }
  else if (array->is_single && array->layout == NULL && array->type.width == 1)
    kiln_script_add (self, "%s = %s(%s)", name, dtype, array->literal);
  else
    kiln_script_add (self, "%s = np.array(%s, %s)", name, array->literal, dtype);
}

static const char *
spell_slice (KilnScript *self, KilnScriptSlice slice)
{
  const char *rest = slice.array->name;

  if (slice.moves_on && slice.length == 1)
    return kiln_script_format (self, "%s[[%s]]", rest, KILN_SCRIPT_ROUND);
  if (slice.moves_on)
    rest = kiln_script_format (self, "%s[%s * %" G_GUINT64_FORMAT " :]", rest, KILN_SCRIPT_ROUND,
                               slice.length);
  return slice.length < slice.array->length
             ? kiln_script_format (self, "%s[:%" G_GUINT64_FORMAT "]", rest, slice.length)
             : rest;
}

/* OpenCL's objects */

/* Turns text such as "CL_FILTER_LINEAR" into "cl.filter_mode.LINEAR". */
static const char *
spell_constant (KilnScript *self, const char *class, const char *prefix, const char *constant)
{
  return kiln_script_format (self, "cl.%s.%s", class, constant + strlen (prefix));
}

static void
set_variable (KilnScript *self, const char *variable, const char *value, gboolean is_file)
{
  if (is_file)
    kiln_script_add (self, "if len(sys.argv) == 1 and Path(%s).exists():", quote (self, value));
  kiln_script_indent (self, is_file);
  kiln_script_add (self, "os.environ.setdefault(%s, %s)", quote (self, variable),
                   quote (self, value));
  kiln_script_indent (self, -is_file);
}

static void
build (KilnScript *self, const char *program, const char *file, const char *options)
{
  kiln_script_add (self, "%s = build_program(context, \"%s\", %s)", program, file,
                   quote (self, options));
}

static void
link_objects (KilnScript *self, const char *program, const char *file, GStrv options)
{
  const char *objects = kiln_script_name (self, NULL, "objects");

  kiln_script_add (self, "%s = []", objects);
  for (; options[1] != NULL; options++)
    kiln_script_add (self, "%s.append(compile_object(context, \"%s\", %s))", objects, file,
                     quote (self, *options));
  kiln_script_add (self, "%s = cl.link_program(context, %s, [%s])", program, objects,
                   quote (self, *options));
}

static void
create_kernel (KilnScript *self, const char *kernel, const char *program, const char *symbol)
{
  kiln_script_add (self, "%s = cl.Kernel(%s, %s)", kernel, program, quote (self, symbol));
}

static void
create_sampler (KilnScript *self,
                const char *sampler,
                gboolean is_normalized,
                const char *addressing,
                const char *filter)
{
  kiln_script_add (self, "%s = cl.Sampler(context, %s, %s, %s)", sampler,
                   is_normalized ? "True" : "False",
                   spell_constant (self, "addressing_mode", "CL_ADDRESS_", addressing),
                   spell_constant (self, "filter_mode", "CL_FILTER_", filter));
}

static const char *
spell_region (KilnScript *self, const KilnScriptMemory *memory)
{
  KilnShape shape = memory->shape;

  if (memory->kind != KILN_SCRIPT_IMAGE)
    return "";
  return kiln_script_format (self, ", origin=(0, 0, 0), region=(%zu, %zu, %zu)", shape.x, shape.y,
                             shape.z);
}

static const char *
spell_memory (KilnScript *self, const KilnScriptMemory *memory)
{
  return memory->kind == KILN_SCRIPT_SVM ? kiln_script_format (self, "cl.SVM(%s)", memory->name)
                                         : memory->name;
}

/* PyOpenCL's enqueue_copy() refuses these images, although the functions below it take them. */
static gboolean
is_1d_image (const KilnScriptMemory *memory)
{
  return memory->kind == KILN_SCRIPT_IMAGE &&
         (memory->image_kind == KILN_IMAGE_1D || memory->image_kind == KILN_IMAGE_1D_BUFFER ||
          memory->image_kind == KILN_IMAGE_1D_ARRAY);
}

static void
write_memory (KilnScript *self, const KilnScriptMemory *memory, KilnScriptSlice slice)
{
  if (is_1d_image (memory))
    kiln_script_add (self, "cl._cl._enqueue_write_image(queue, %s, hostbuf=%s%s)", memory->name,
                     spell_slice (self, slice), spell_region (self, memory));
  else
    kiln_script_add (self, "cl.enqueue_copy(queue, %s, %s%s)", spell_memory (self, memory),
                     spell_slice (self, slice), spell_region (self, memory));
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
  if (memory->kind == KILN_SCRIPT_SVM)
    kiln_script_add (self,
                     "cl.enqueue_copy(queue, %s, cl.SVM(%s[%" G_GUINT64_FORMAT ":][: %s.nbytes]))",
                     array->name, memory->name, start, array->name);
  else if (is_1d_image (memory))
    kiln_script_add (self, "cl._cl._enqueue_read_image(queue, %s, hostbuf=%s%s)", memory->name,
                     array->name, spell_region (self, memory));
  else if (start > 0)
    kiln_script_add (
        self, "cl.enqueue_copy(queue, %s, %s.get_sub_region(%" G_GUINT64_FORMAT ", %s.nbytes))",
        array->name, memory->name, start, array->name);
  else
    kiln_script_add (self, "cl.enqueue_copy(queue, %s, %s%s)", array->name, memory->name,
                     spell_region (self, memory));
}

static void
create_image (KilnScript *self, const KilnScriptMemory *memory, const char *content)
{
  const guint64 sizes[] = { memory->shape.x, memory->shape.y, memory->shape.z };
  g_autofree char *shape =
      kiln_sizes_to_string (sizes, kiln_image_kind_count_dimensions (memory->image_kind), ", ");
  gboolean is_1d_array = memory->image_kind == KILN_IMAGE_1D_ARRAY;
  const char *more = memory->image_kind == KILN_IMAGE_2D_ARRAY ? ", is_array=True" : "";

  if (is_1d_array)
    kiln_script_use (self, "1d-array");
  if (memory->image_kind == KILN_IMAGE_1D_BUFFER)
    more = kiln_script_format (
        self, ", buffer=cl.Buffer(context, cl.mem_flags.READ_WRITE, %s.nbytes)", content);
  kiln_script_add (self, "%s = %s(context, cl.mem_flags.%s, cl.ImageFormat(%s, %s), shape=%s%s)",
                   memory->name, is_1d_array ? "create_1d_array" : "cl.Image",
                   memory->is_written ? "READ_WRITE" : "READ_ONLY",
                   spell_constant (self, "channel_order", "CL_", memory->order),
                   spell_constant (self, "channel_type", "CL_", memory->channel_type),
                   spell_tuple (self, shape), more);
}

static void
create_memory (KilnScript *self, const KilnScriptMemory *memory)
{
  const KilnScriptSlice first = { memory->content.array, memory->content.length };
  const char *content = spell_slice (self, first);

  if (memory->kind == KILN_SCRIPT_BUFFER)
    {
      if (kiln_script_use (self, "flags"))
        kiln_script_add (self, "flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR");
      kiln_script_add (self, "%s = cl.Buffer(context, flags, hostbuf=%s)", memory->name, content);
      return;
    }

  if (memory->kind == KILN_SCRIPT_IMAGE)
    create_image (self, memory, content);
  else
    kiln_script_add (self, "%s = cl.csvm_empty(context, %s.nbytes, np.uint8, alignment=128)",
                     memory->name, content);
  write_memory (self, memory, first);
}

/* Launches */

static const char *
spell_size (KilnScript *self, KilnScriptSize size)
{
  gsize each = kiln_element_type_get_size (size.type);

  return each > 1 ? kiln_script_multiply (self, size.count, kiln_script_format (self, "%zu", each))
                  : size.count;
}

static const char *
spell_argument (KilnScript *self, const KilnScriptArgument *argument)
{
  switch (argument->kind)
    {
    case KILN_SCRIPT_VALUE:
      return spell_slice (self, argument->slice);
    case KILN_SCRIPT_NUMBER:
      return kiln_script_format (self, "%s(%s)", spell_dtype (self, argument->scalar, NULL),
                                 argument->expression);
    case KILN_SCRIPT_WHOLE:
      return spell_memory (self, argument->memory);
    case KILN_SCRIPT_PART:
      if (argument->memory->kind == KILN_SCRIPT_SVM)
        return kiln_script_format (self, "cl.SVM(%s[%s :])", argument->memory->name,
                                   spell_size (self, argument->start));
      kiln_script_add (self, "%s = %s.get_sub_region(%s, %s)", argument->variable,
                       argument->memory->name, spell_size (self, argument->start),
                       spell_size (self, argument->size));
      return argument->variable;
    case KILN_SCRIPT_LOCAL:
      return kiln_script_format (self, "cl.LocalMemory(%s)", spell_size (self, argument->size));
    case KILN_SCRIPT_SAMPLER:
      return argument->variable;
    case KILN_SCRIPT_NULL:
    default:
      return "None";
    }
}

static void
launch_kernel (KilnScript *self, const KilnScriptLaunch *launch)
{
  g_autoptr (GString) arguments = g_string_new (NULL);

  for (guint i = 0; i < launch->n_arguments; i++)
    g_string_append_printf (arguments, "%s%s", i > 0 ? ", " : "",
                            spell_argument (self, &launch->arguments[i]));
  if (launch->n_arguments > 0)
    kiln_script_add (self, "%s.set_args(%s)", launch->kernel, arguments->str);
  kiln_script_add (self, "cl.enqueue_nd_range_kernel(queue, %s, %s, %s%s%s)", launch->kernel,
                   spell_tuple (self, launch->global),
                   launch->local != NULL ? spell_tuple (self, launch->local) : "None",
                   launch->offset != NULL ? ", " : "",
                   launch->offset != NULL ? spell_tuple (self, launch->offset) : "");
}

static void
swap (KilnScript *self, const KilnScriptMemory *one, const KilnScriptMemory *other)
{
  kiln_script_add (self, "%s, %s = %s, %s", one->name, other->name, other->name, one->name);
}

static void
begin_loop (KilnScript *self, guint n_rounds)
{
  kiln_script_add (self, "for %s in range(%u):", KILN_SCRIPT_ROUND, n_rounds);
}

static void
wait_for_queue (KilnScript *self)
{
  kiln_script_add (self, "queue.finish()");
}

static void
end_loop (KilnScript *self, guint period)
{
  if (period > 0)
    {
      kiln_script_add (self, "if %s %% %u == 0:", KILN_SCRIPT_ROUND, period);
      kiln_script_add (self, "    queue.finish()");
    }
  kiln_script_indent (self, -1);
}

/* Results */

static const char *
spell_column (KilnScript *self, const KilnScriptArray *array, const KilnScriptColumn *column)
{
  const char *values = array->name;

  for (guint i = 0; i < column->depth; i++)
    values = kiln_script_format (self, "%s[\"%s\"]", values, column->path[i]->name);
  return column->type.width == 3 ? kiln_script_format (self, "%s[..., :3]", values) : values;
}

static const char *
label_column (KilnScript *self, const char *label, const KilnScriptColumn *column)
{
  for (guint i = 0; i < column->depth; i++)
    label = kiln_script_format (self, "%s.%s", label, column->path[i]->field.name);
  return label;
}

static void
show (KilnScript *self, const char *label, const KilnScriptArray *array)
{
  g_autoptr (GArray) columns = kiln_script_list_columns (self, array);

  for (guint i = 0; i < columns->len; i++)
    {
      const KilnScriptColumn *column = &g_array_index (columns, KilnScriptColumn, i);

      kiln_script_add (
          self, "print(%s, %s[:8])",
          quote (self, kiln_script_format (self, "%s =", label_column (self, label, column))),
          spell_column (self, array, column));
    }
}

static const char *
spell_counting (KilnScript *self)
{
  return kiln_script_use (self, "counter") ? "n_wrong =" : "n_wrong +=";
}

static void
compare (KilnScript *self, const KilnScriptComparison *comparison)
{
  const char *actual = spell_column (self, comparison->actual, comparison->column);
  const char *expected = spell_column (self, comparison->expected, comparison->column);
  const char *absolute = comparison->absolute;

  if (comparison->is_picture)
    actual = kiln_script_format (self, "clamp_overshoot(%s)", actual);
  if (comparison->shrinks)
    {
      kiln_script_use (self, "scale");
      absolute = kiln_script_format (self, "%s * scale_of(%s)", absolute, expected);
    }
  if (comparison->ceiling != NULL)
    absolute = kiln_script_format (self, "min(%s, %s)", absolute, comparison->ceiling);
  kiln_script_add (self, "%s compare(%s, %s, %s, %s, %s)", spell_counting (self),
                   quote (self, label_column (self, comparison->label, comparison->column)), actual,
                   expected, comparison->relative, absolute);
}

static void
fail (KilnScript *self, const char *message)
{
  kiln_script_add (self, "print(%s)", quote (self, message));
  kiln_script_add (self, "%s 1", spell_counting (self));
}

static gboolean
has_only_utf8 (const KilnBundle *bundle)
{
  for (guint i = 0; i < bundle->files->len; i++)
    {
      const KilnBundleFile *file = &g_array_index (bundle->files, KilnBundleFile, i);
      gsize size;
      const char *text = g_bytes_get_data (file->contents, &size);

      if (!file->is_data && size > 0 && !g_utf8_validate_len (text, size, NULL))
        return FALSE;
    }
  return TRUE;
}

/* PyOpenCL stumbles when it tells of a failed build of bytes, so it gets text where that is exact.
 * A double cannot tell large integers apart. */
static void
finish (KilnScript *self)
{
  kiln_script_set_field (self, "DECODE", has_only_utf8 (self->bundle) ? ".decode()" : "");
  kiln_script_set_field (self, "REAL", kiln_script_uses (self, "long") ? "np.longdouble" : "float");
}

static const KilnScriptWriter writer = {
  .template = KILN_PYTHON_TEMPLATE,
  .reserved = RESERVED,
  .comment = { "# ", "" },
  .list_brackets = { "[", "]" },
  .vector_brackets = { "[", "]" },
  .wrap = wrap,
  .spell_number = spell_number,
  .spell_struct = spell_struct,
  .set_variable = set_variable,
  .build = build,
  .link = link_objects,
  .create_kernel = create_kernel,
  .define_struct = define_struct,
  .define_array = define_array,
  .create_sampler = create_sampler,
  .create_memory = create_memory,
  .refill = refill,
  .launch = launch_kernel,
  .swap = swap,
  .begin_loop = begin_loop,
  .end_loop = end_loop,
  .wait = wait_for_queue,
  .read = read_memory,
  .show = show,
  .compare = compare,
  .fail = fail,
  .finish = finish,
};

const KilnScriptLanguage kiln_script_python = { "python", "Python", ".py", "python3 main.py",
                                                &writer };
