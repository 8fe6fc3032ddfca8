/* This file reads the values of a plan, and makes memories of the buffers and images among them. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/run/kiln-arithmetic.h"
#include "core/run/kiln-planner.h"

/* An error quotes no more of a value than this. */
#define MAX_QUOTED_CHARACTERS 60

/* A Link is a value "&NAME", "&NAME+START" or "&NAME+START:LENGTH". */
typedef struct
{
  char *name;
  char *start;
  char *length;
} Link;

static void
clear_link (Link *self)
{
  g_free (self->name);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Link, clear_link)

static char *
cut_at (char *text, char separator)
{
  char *found = strchr (text, separator);

  if (found != NULL)
    *found++ = '\0';
  return found;
}

/* The result has no name if @text is no link. */
static Link
parse_link (const char *text)
{
  Link self = { 0 };

  if (*text != '&')
    return self;
  self.name = g_strchug (g_strdup (text + 1));
  self.length = cut_at (self.name, ':');
  self.start = cut_at (self.name, '+');
  g_strchomp (self.name);
  return self;
}

static gboolean
blame_binding (const char *name, const KilnBinding *binding, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (binding->value, -1);
  glong length = g_utf8_strlen (valid, -1);
  g_autofree char *quote = g_utf8_substring (valid, 0, MIN (length, MAX_QUOTED_CHARACTERS));

  g_prefix_error (error, "%s=%s%s: ", name, quote, length > MAX_QUOTED_CHARACTERS ? "…" : "");
  return FALSE;
}

static gboolean
override_type (KilnParameter *parameter, const char *name, GError **error)
{
  g_autofree char *bare = g_strstrip (g_strndup (name, strcspn (name, "*:")));
  KilnParameterKind kind = parameter->kind;

  if (parameter->record != NULL && g_str_equal (bare, parameter->type_name))
    return TRUE;
  return (kiln_parameter_take_type (parameter, bare) && parameter->kind == kind &&
          (kind == KILN_PARAMETER_IMAGE || strchr (name, ':') == NULL)) ||
         kiln_plan_refuse (error, _ ("“%s” is not a scalar or vector type, such as int or float4"),
                           name);
}

static gboolean
check_value (const KilnValue *value, const KilnParameter *parameter, GError **error)
{
  const KilnArray *array = value->array;

  if (parameter->kind == KILN_PARAMETER_VALUE && parameter->size > 0 &&
      value->size != parameter->size)
    return kiln_plan_refuse (
        error,
        /* Translators: the size that was given, a type, and the size of that type */
        ngettext ("this is %zu byte, but one %s has %zu", "these are %zu bytes, but one %s has %zu",
                  value->size),
        (gsize) value->size, parameter->type_name, parameter->size);
  if (parameter->kind == KILN_PARAMETER_IMAGE && (array->type.width == 3 || array->type.width > 4 ||
                                                  kiln_scalar_get_size (array->type.scalar) > 4))
    return kiln_plan_refuse (error,
                             _ ("an image has one, two or four channels of at most 32 bits"));
  return TRUE;
}

static gboolean
is_svm (const KilnBinding *binding, const KilnParameter *parameter)
{
  return parameter->kind == KILN_PARAMETER_BUFFER &&
         g_str_has_prefix (binding->value, KILN_SVM_PREFIX) &&
         binding->value[strlen (KILN_SVM_PREFIX)] != '\0';
}

gboolean
kiln_plan_read_value (const KilnBinding *binding,
                      const KilnParameter *parameter,
                      const KilnValueContext *context,
                      KilnValue *value,
                      GError **error)
{
  const char *text = binding->value + (is_svm (binding, parameter) ? strlen (KILN_SVM_PREFIX) : 0);
  KilnParameter typed = *parameter;
  KilnValueContext own = *context;

  own.has_type = binding->type != NULL;
  return ((binding->type == NULL || override_type (&typed, binding->type, error)) &&
          kiln_value_read (value, text, &typed, &own, error) &&
          check_value (value, parameter, error)) ||
         blame_binding (parameter->name, binding, error);
}

static KilnValueContext
make_context (const KilnPlanner *self,
              const KilnParameter *parameter,
              const KilnOptions *scope,
              guint seed)
{
  const KilnLimits *limits = self->limits;
  guint64 most = parameter->kind == KILN_PARAMETER_LOCAL ? limits->local_memory
                 : parameter->is_constant ? MIN (limits->constant_size, limits->global_memory)
                                          : MIN (limits->buffer_size, limits->global_memory);

  return (KilnValueContext){
    scope, self->plan->setup->folder, seed,
    most,  limits->file_size,         .is_recorded = kiln_setup_is_recorded (self->plan->setup)
  };
}

/* OpenCL has no format of normalized 32-bit channels. */
static gboolean
check_normalized (const KilnMemory *memory, GError **error)
{
  KilnElementType type = memory->value.array->type;
  g_autofree char *name = kiln_element_type_to_string (type);
  gboolean is_packed = memory->order != NULL && memory->order->type != NULL;

  if (!memory->is_normalized || is_packed || kiln_scalar_get_size (type.scalar) < 4)
    return TRUE;
  return kiln_plan_refuse (
      error,
      /* Translators: both are a type, such as uint4. Leave “:int” as it is. */
      _ ("the kernel seems to use this image’s pixels as floats, and %s cannot be normalized to floats. "
         "Choose floats, or integers of 8 or 16 bits. If the kernel does use integers, write “%s:int”"),
      name, name);
}

/* Reads the words that follow the type of an image's pixels, as in "uchar4:bgra:norm". */
static gboolean
read_pixel_format (KilnMemory *memory, const char *spelt, GError **error)
{
  g_auto (GStrv) words = g_strsplit (spelt != NULL ? spelt : "", ":", -1);
  KilnElementType type = memory->value.array->type;
  gboolean reads_floats = kiln_scalar_is_float (memory->parameter->type.scalar);

  for (guint i = 1; i < g_strv_length (words); i++)
    if (g_str_equal (words[i], "norm") || g_str_equal (words[i], "int"))
      reads_floats = g_str_equal (words[i], "norm");
    else if ((memory->order = kiln_channel_order_find (words[i], type, error)) == NULL)
      return FALSE;
  memory->is_normalized = reads_floats && !kiln_scalar_is_float (type.scalar);
  return check_normalized (memory, error);
}

static gboolean
add_memory (KilnPlanner *self,
            const char *name,
            const KilnBinding *binding,
            const KilnParameter *parameter,
            const KilnValueContext *context,
            GError **error)
{
  KilnMemory *memory = g_new0 (KilnMemory, 1);
  KilnParameter renamed = *parameter;
  KilnBinding sized = *binding;
  g_autofree char *one_element = g_strconcat (binding->value, ":1", NULL);

  if (g_strv_contains ((const char *[]){ "zeros", "iota", "random", NULL }, binding->value))
    {
      memory->unsized = g_intern_string (binding->value);
      sized.value = one_element;
    }
  renamed.name = memory->name = g_strdup (name);
  memory->parameter = parameter;
  memory->seed = context->seed;
  memory->is_svm = is_svm (binding, parameter);
  g_ptr_array_add (self->plan->memories, memory);

  if (!kiln_plan_read_value (&sized, &renamed, context, &memory->value, error))
    return FALSE;
  if (parameter->kind == KILN_PARAMETER_IMAGE && !read_pixel_format (memory, binding->type, error))
    return blame_binding (name, binding, error);
  if (memory->is_svm && !self->limits->has_svm)
    return kiln_plan_refuse (
        error, _ ("%s is to be in shared virtual memory, and the device has none"), name);
  return kiln_planner_count_memory (self, memory->value.size, error);
}

KilnParameter
kiln_memory_make_parameter (const KilnMemory *self, char *name)
{
  KilnParameter parameter = *self->parameter;

  parameter.name = name;
  parameter.type = self->value.array->type;
  parameter.size = self->value.element_size;
  parameter.record = self->value.array->record != NULL ? parameter.record : NULL;
  parameter.is_raw &= parameter.type.scalar == KILN_SCALAR_UCHAR;
  return parameter;
}

gboolean
kiln_planner_size_memory (KilnPlanner *self,
                          KilnMemory *memory,
                          const guint64 global[3],
                          GError **error)
{
  g_autofree char *sizes =
      kiln_sizes_to_string (global,
                            memory->parameter->kind == KILN_PARAMETER_IMAGE
                                ? kiln_image_kind_count_dimensions (memory->parameter->image_kind)
                                : 3,
                            ",");
  g_autofree char *text = g_strconcat (memory->unsized, ":", sizes, NULL);
  g_autoptr (KilnOptions) no_macros = kiln_options_new ();
  const KilnValueContext context = make_context (self, memory->parameter, no_macros, memory->seed);
  const KilnParameter parameter = kiln_memory_make_parameter (memory, memory->name);

  memory->unsized = NULL;
  self->global_memory -= memory->value.size;
  kiln_value_clear (&memory->value);
  return kiln_plan_read_value (&(KilnBinding){ .value = text }, &parameter, &context,
                               &memory->value, error) &&
         kiln_planner_count_memory (self, memory->value.size, error);
}

/* Named buffers */

/* Finds the first parameter that gets the buffer @name, and returns its step. */
static const KilnPlanStep *
find_taker (const KilnPlan *plan,
            const char *name,
            gboolean must_write,
            const KilnParameter **parameter)
{
  for (const KilnPlanStep *step = plan->steps; step < plan->steps + plan->schedule.n_steps; step++)
    for (guint i = 0; i < step->kernel.signature->n_parameters; i++)
      {
        const KilnParameter *candidate = &step->kernel.signature->parameters[i];
        const KilnBinding *binding =
            kiln_bindings_find (step->setup->arguments, candidate->name, i);
        g_auto (Link) link = parse_link (binding != NULL ? binding->value : "");

        if (g_strcmp0 (link.name, name) == 0 && kiln_parameter_is_memory (candidate) &&
            !(must_write && candidate->is_read_only))
          {
            *parameter = candidate;
            return step;
          }
      }
  return NULL;
}

static gboolean
add_named (KilnPlanner *self, guint index, GError **error)
{
  const KilnPlan *plan = self->plan;
  GPtrArray *buffers = plan->setup->buffers;
  const KilnBinding *binding = buffers->pdata[index];
  const KilnParameter *parameter = NULL;
  const KilnPlanStep *step = NULL;
  KilnValueContext context;
  guint other = index;

  /* A recorded result is best compared by the type as which it is written. */
  if (kiln_setup_is_recorded (plan->setup))
    step = find_taker (plan, binding->name, TRUE, &parameter);

  /* A buffer may reach a kernel only by being swapped. */
  if (step == NULL)
    do
      step =
          find_taker (plan, ((const KilnBinding *) buffers->pdata[other])->name, FALSE, &parameter);
    while (step == NULL && (other = kiln_schedule_follow (&plan->schedule, other, 1)) != index);
  if (step == NULL)
    return kiln_plan_refuse (error, _ ("no parameter gets the buffer %s; give it to one as &%s"),
                             binding->name, binding->name);

  context = make_context (self, parameter, step->kernel.scope, index);
  if (!add_memory (self, binding->name, binding, parameter, &context, error))
    return FALSE;
  kiln_plan_get_memory (plan, index)->is_named = TRUE;
  kiln_plan_get_memory (plan, index)->scope = step->kernel.scope;
  return TRUE;
}

static gboolean
are_same_kind (const KilnParameter *a, const KilnParameter *b)
{
  return a->kind == b->kind &&
         (a->kind != KILN_PARAMETER_IMAGE || a->image_kind == b->image_kind) &&
         (a->record == NULL || b->record == NULL || kiln_record_equal (a->record, b->record));
}

static gboolean
check_swap (const KilnMemory *a, const KilnMemory *b, GError **error)
{
  return (are_same_kind (a->parameter, b->parameter) &&
          a->value.element_size == b->value.element_size &&
          kiln_element_type_equal (a->value.array->type, b->value.array->type)) ||
         kiln_plan_refuse (error, _ ("%s and %s cannot be swapped, since their types differ"),
                           a->name, b->name);
}

/* A misspelt link is the likeliest reason why a buffer seems unused, so it is told first. */
static gboolean
check_links (const KilnPlan *plan, GError **error)
{
  for (guint i = 0; i < plan->schedule.n_steps; i++)
    for (guint j = 0; j < plan->steps[i].setup->arguments->len; j++)
      {
        const KilnBinding *binding = plan->steps[i].setup->arguments->pdata[j];
        g_auto (Link) link = parse_link (binding->value);

        if (link.name == NULL || kiln_bindings_lookup (plan->setup->buffers, link.name) != NULL)
          continue;
        kiln_plan_refuse (error, _ ("the run has no buffer named “%s”"), link.name);
        blame_binding (binding->name, binding, error);
        kiln_plan_blame_step (plan, i, error);
        return FALSE;
      }
  return TRUE;
}

gboolean
kiln_planner_add_named (KilnPlanner *self, GError **error)
{
  const KilnPlan *plan = self->plan;

  if (!check_links (plan, error))
    return FALSE;
  for (guint i = 0; i < plan->setup->buffers->len; i++)
    if (!add_named (self, i, error))
      return FALSE;
  for (guint i = 0; i < plan->schedule.n_swaps; i += 2)
    if (!check_swap (kiln_plan_get_memory (plan, plan->schedule.swaps[i]),
                     kiln_plan_get_memory (plan, plan->schedule.swaps[i + 1]), error))
      return FALSE;
  return TRUE;
}

/* Arguments */

static gboolean
read_bytes (const char *text,
            const KilnOptions *scope,
            const KilnMemory *memory,
            guint64 *bytes,
            GError **error)
{
  gint64 count = 0;

  if (text != NULL && kiln_parse_byte_count (text, bytes))
    return TRUE;
  if (text != NULL && !kiln_arithmetic_evaluate (text, scope, &count, error))
    return FALSE;
  if (count < 0 || !g_uint64_checked_mul (bytes, count, memory->value.element_size))
    *bytes = G_MAXUINT64;
  return TRUE;
}

static gboolean
check_link (const KilnPlanner *self,
            const KilnPlannedArgument *argument,
            const KilnMemory *memory,
            const KilnParameter *parameter,
            GError **error)
{
  const KilnValue *value = &memory->value;
  guint64 alignment = memory->is_svm ? 1 : self->limits->alignment;
  guint64 period = 1;

  if (argument->start >= value->size || argument->size > value->size - argument->start)
    return kiln_plan_refuse (error,
                             ngettext ("this reaches outside %s, which has %llu element",
                                       "this reaches outside %s, which has %llu elements",
                                       value->size / value->element_size),
                             memory->name,
                             (unsigned long long) (value->size / value->element_size));

  if (argument->start % alignment != 0)
    {
      while (period * value->element_size % alignment != 0)
        period *= 2;
      return kiln_plan_refuse (error,
                               _ ("the device cannot align this sub-buffer: its start must be a "
                                  "multiple of %llu elements"),
                               (unsigned long long) period);
    }

  return !parameter->is_constant ||
         kiln_planned_argument_measure (argument, memory) <= self->limits->constant_size ||
         kiln_plan_refuse (error, _ ("%s is too large for the device’s constant memory"),
                           memory->name);
}

static gboolean
read_link (const KilnPlanner *self,
           const Link *link,
           const KilnParameter *parameter,
           const KilnOptions *scope,
           KilnPlannedArgument *argument,
           GError **error)
{
  const KilnPlan *plan = self->plan;
  g_autofree char *type = kiln_parameter_describe_type (parameter);
  const KilnMemory *memory;
  guint index = 0;

  g_ptr_array_find (plan->setup->buffers, kiln_bindings_lookup (plan->setup->buffers, link->name),
                    &index);
  memory = kiln_plan_get_memory (plan, argument->memory = index);
  argument->is_part = link->start != NULL || link->length != NULL;

  /* An application may well give one buffer as two kinds of struct. */
  if (kiln_setup_is_recorded (plan->setup) ? parameter->kind != memory->parameter->kind
                                           : !are_same_kind (parameter, memory->parameter))
    return kiln_plan_refuse (error, _ ("%s does not suit a parameter of type %s"), link->name,
                             type);
  if (argument->is_part && parameter->kind == KILN_PARAMETER_IMAGE)
    return kiln_plan_refuse (error, _ ("a kernel cannot be given a part of an image"));
  if (!read_bytes (link->start, scope, memory, &argument->start, error) ||
      !read_bytes (link->length, scope, memory, &argument->size, error))
    return FALSE;
  if (link->length != NULL && argument->size == 0)
    return kiln_plan_refuse (error, _ ("a sub-buffer needs at least one element"));

  do
    if (!check_link (self, argument, kiln_plan_get_memory (plan, index), parameter, error))
      return FALSE;
  while ((index = kiln_schedule_follow (&plan->schedule, index, 1)) != argument->memory);
  return TRUE;
}

gboolean
kiln_planner_read_argument (KilnPlanner *self,
                            const KilnPlanKernel *kernel,
                            guint index,
                            const KilnBinding *binding,
                            KilnPlannedArgument *argument,
                            GError **error)
{
  const KilnParameter *parameter = &kernel->signature->parameters[index];
  const KilnValueContext context = make_context (self, parameter, kernel->scope, index);
  g_auto (Link) link = parse_link (binding->value);

  if (link.name != NULL && binding->type != NULL)
    {
      kiln_plan_refuse (error, _ ("a named buffer is given its type where it is made"));
      return blame_binding (parameter->name, binding, error);
    }
  if (link.name != NULL)
    return read_link (self, &link, parameter, kernel->scope, argument, error) ||
           blame_binding (parameter->name, binding, error);
  if (!kiln_parameter_is_memory (parameter))
    return kiln_plan_read_value (binding, parameter, &context, &argument->value, error);
  if (parameter->kind == KILN_PARAMETER_BUFFER && g_ascii_strcasecmp (binding->value, "null") == 0)
    return TRUE;

  argument->memory = self->plan->memories->len;
  return add_memory (self, parameter->name, binding, parameter, &context, error);
}
