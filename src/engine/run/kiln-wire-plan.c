#include "engine/run/kiln-wire-plan.h"

#include <string.h>

#include "core/kiln-memory.h"
#include "engine/devices/kiln-device-private.h"
#include "protocol/kiln-launch-wire.h"
#include "protocol/kiln-message.h"

/* A buffer has this much room on each side, where a stray write does no harm and is seen. Any
 * device's alignment divides it. */
#define MARGIN ((guint64) 64 << 10)

/* Even a slow machine makes and moves this many bytes in a second. */
#define SLOWEST_TRANSFER 50e6

#define SVM_COARSE_GRAIN_BUFFER 1

static guint64
read_number (KilnDevice *device, const char *key, guint64 otherwise)
{
  g_variant_lookup (kiln_device_get_properties (device), key, "t", &otherwise);
  return otherwise;
}

static guint64
read_limit (KilnDevice *device, const char *key)
{
  return read_number (device, key, G_MAXUINT64);
}

KilnLimits
kiln_device_get_limits (KilnDevice *device)
{
  g_autoptr (GVariant) sizes = g_variant_lookup_value (
      kiln_device_get_properties (device), "CL_DEVICE_MAX_WORK_ITEM_SIZES", G_VARIANT_TYPE ("at"));
  guint64 width = read_limit (device, "CL_DEVICE_IMAGE2D_MAX_WIDTH");
  guint64 height = read_limit (device, "CL_DEVICE_IMAGE2D_MAX_HEIGHT");
  guint64 layers = read_limit (device, "CL_DEVICE_IMAGE_MAX_ARRAY_SIZE");
  KilnLimits limits = {
    .group_size = read_limit (device, "CL_DEVICE_MAX_WORK_GROUP_SIZE"),
    .group_sizes = { G_MAXUINT64, G_MAXUINT64, G_MAXUINT64 },
    .local_memory = read_limit (device, "CL_DEVICE_LOCAL_MEM_SIZE"),
    .global_memory = read_limit (device, "CL_DEVICE_GLOBAL_MEM_SIZE"),
    .buffer_size = read_limit (device, "CL_DEVICE_MAX_MEM_ALLOC_SIZE"),
    .constant_size = read_limit (device, "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE"),
    .file_size = kiln_memory_measure_available (),
    .alignment = MAX (read_number (device, "CL_DEVICE_MEM_BASE_ADDR_ALIGN", 0) / 8, 1),
    .has_images = read_limit (device, "CL_DEVICE_IMAGE_SUPPORT") != 0,
    .image_sizes = {
      [KILN_IMAGE_1D] = { width },
      [KILN_IMAGE_1D_BUFFER] = { read_limit (device, "CL_DEVICE_IMAGE_MAX_BUFFER_SIZE") },
      [KILN_IMAGE_1D_ARRAY] = { width, layers },
      [KILN_IMAGE_2D] = { width, height },
      [KILN_IMAGE_2D_ARRAY] = { width, height, layers },
      [KILN_IMAGE_3D] = { read_limit (device, "CL_DEVICE_IMAGE3D_MAX_WIDTH"),
                          read_limit (device, "CL_DEVICE_IMAGE3D_MAX_HEIGHT"),
                          read_limit (device, "CL_DEVICE_IMAGE3D_MAX_DEPTH") },
    },
    .has_svm = kiln_device_is_oclgrind (device) || (read_number (device, "CL_DEVICE_SVM_CAPABILITIES", 0) & SVM_COARSE_GRAIN_BUFFER) != 0,
    .has_uneven_groups =
        read_number (device, "CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT",
                     g_str_has_prefix (kiln_device_get_text (device, "version"), "OpenCL 2.")) != 0,
    .needs_local_size = kiln_device_is_oclgrind (device),
  };

  for (gsize i = 0; sizes != NULL && i < MIN (g_variant_n_children (sizes), 3); i++)
    g_variant_get_child (sizes, i, "t", &limits.group_sizes[i]);
  return limits;
}

gboolean
kiln_device_shares_memory (KilnDevice *device)
{
  return kiln_device_get_kind (device) == KILN_DEVICE_KIND_CPU ||
         kiln_device_get_kind (device) == KILN_DEVICE_KIND_SIMULATOR ||
         read_number (device, "CL_DEVICE_HOST_UNIFIED_MEMORY", 0) != 0;
}

static GVariant *
describe_bytes (GBytes *bytes)
{
  return bytes != NULL ? g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, bytes, TRUE)
                       : kiln_variant_new_bytes (NULL, 0);
}

static void
add_image (GVariantDict *wire, const KilnMemory *image)
{
  static const char *const types[] = {
    [KILN_IMAGE_1D] = "1d",
    [KILN_IMAGE_1D_BUFFER] = "1d buffer",
    [KILN_IMAGE_1D_ARRAY] = "1d array",
    [KILN_IMAGE_2D] = "2d",
    [KILN_IMAGE_2D_ARRAY] = "2d array",
    [KILN_IMAGE_3D] = "3d",
  };
  KilnElementType type = image->value.array->type;
  KilnShape shape = image->value.shape;
  g_autofree char *format = g_strconcat (image->is_normalized ? "normalized " : "",
                                         kiln_scalar_get_name (type.scalar), NULL);

  g_variant_dict_insert (wire, "kind", "u", KILN_WIRE_IMAGE);
  g_variant_dict_insert (wire, "type", "s", types[image->parameter->image_kind]);
  g_variant_dict_insert (wire, "shape", "(ttt)", (guint64) shape.x, (guint64) shape.y,
                         (guint64) shape.z);
  g_variant_dict_insert (wire, "channels", "u", type.width);
  g_variant_dict_insert (wire, "format", "s", format);
  if (image->order != NULL)
    g_variant_dict_insert (wire, "order", "s", image->order->word);
}

static GVariant *
describe_memory (const KilnMemory *memory, KilnMemoryUse use, const KilnRunTarget *target)
{
  KilnDevice *device = target->device;
  const KilnGenerator *generator = &memory->value.generator;
  g_auto (GVariantDict) wire = G_VARIANT_DICT_INIT (NULL);

  g_variant_dict_insert (&wire, "size", "t", memory->value.size);
  g_variant_dict_insert (&wire, "writable", "b", (use & KILN_MEMORY_IS_WRITTEN) != 0);
  g_variant_dict_insert (&wire, "fresh", "b", !memory->is_named);
  g_variant_dict_insert (&wire, "recurs", "b", target->testbed > 0);
  if (generator->kind != KILN_GENERATOR_NONE)
    g_variant_dict_insert (&wire, "generator", KILN_WIRE_GENERATOR, generator->kind,
                           generator->type.scalar, generator->type.width, generator->seed,
                           describe_bytes (generator->pattern));

  if (memory->parameter->kind == KILN_PARAMETER_IMAGE)
    {
      add_image (&wire, memory);
      return g_variant_dict_end (&wire);
    }

  /* Margins would hide a stray access from Oclgrind. It has no shared virtual memory, but its
   * buffers keep their addresses just as well. */
  g_variant_dict_insert (&wire, "kind", "u",
                         memory->is_svm && !kiln_device_is_oclgrind (device) ? KILN_WIRE_SVM
                                                                             : KILN_WIRE_BUFFER);
  g_variant_dict_insert (&wire, "can-fill", "b",
                         strcmp (kiln_device_get_text (device, "version"), "OpenCL 1.2") >= 0);
  if ((use & KILN_MEMORY_IS_CONSTANT) == 0 && !kiln_device_is_oclgrind (device))
    g_variant_dict_insert (&wire, "margin", "t", MARGIN);
  return g_variant_dict_end (&wire);
}

static gboolean
starts_before_end (const KilnPlannedArgument *a, const KilnPlannedArgument *b)
{
  return b->size == 0 || a->start < b->start + b->size;
}

/* Oclgrind knows only the bounds of a whole buffer. A copy has its own, and serves as well as long
 * as nothing else reaches the same bytes. */
static gboolean
can_be_copied (const KilnPlan *plan,
               const KilnPlannedLaunch *launch,
               const KilnPlannedArgument *part)
{
  for (const KilnPlannedArgument *other = launch->arguments;
       other < launch->arguments + launch->signature->n_parameters; other++)
    if (other != part && other->memory == part->memory && starts_before_end (other, part) &&
        starts_before_end (part, other))
      return FALSE;
  return !kiln_plan_get_memory (plan, part->memory)->is_svm;
}

static GVariant *
describe_argument (const KilnParameter *parameter,
                   const KilnPlannedArgument *argument,
                   gboolean is_copy)
{
  const KilnValue *value = &argument->value;
  KilnWireArgument kind = argument->memory == KILN_NO_MEMORY ? KILN_WIRE_NULL
                          : is_copy                          ? KILN_WIRE_COPY
                          : argument->is_part                ? KILN_WIRE_PART
                                                             : KILN_WIRE_WHOLE;

  if (parameter->kind == KILN_PARAMETER_SAMPLER)
    return g_variant_new ("(uutt@ay)", KILN_WIRE_SAMPLER,
                          (value->is_normalized ? KILN_WIRE_NORMALIZED : 0) |
                              (value->is_linear ? KILN_WIRE_LINEAR : 0),
                          (guint64) 0, (guint64) 0,
                          kiln_variant_new_bytes (value->addressing, strlen (value->addressing)));
  if (!kiln_parameter_is_memory (parameter))
    kind = parameter->kind == KILN_PARAMETER_LOCAL ? KILN_WIRE_LOCAL : KILN_WIRE_VALUE;
  return g_variant_new ("(uutt@ay)", kind, argument->memory, argument->start,
                        kind == KILN_WIRE_LOCAL ? value->size : argument->size,
                        describe_bytes (kind == KILN_WIRE_VALUE ? value->array->bytes : NULL));
}

static GVariant *
describe_sizes (const guint64 sizes[3], guint count)
{
  return g_variant_new_fixed_array (G_VARIANT_TYPE_UINT64, sizes, count, sizeof *sizes);
}

static GVariant *
describe_launch (const KilnPlan *plan, guint step, guint index, guint program, KilnDevice *device)
{
  const KilnPlannedLaunch *launch = plan->launches->pdata[plan->steps[step].first_launch + index];
  GVariantBuilder arguments;

  g_variant_builder_init (&arguments, G_VARIANT_TYPE ("a" KILN_WIRE_ARGUMENT));
  for (guint i = 0; i < launch->signature->n_parameters; i++)
    {
      const KilnPlannedArgument *argument = &launch->arguments[i];
      gboolean is_copy = argument->is_part && kiln_device_is_oclgrind (device) &&
                         can_be_copied (plan, launch, argument);

      g_variant_builder_add_value (
          &arguments, describe_argument (&launch->signature->parameters[i], argument, is_copy));
    }
  return g_variant_new (
      "(uus@at@at@ata" KILN_WIRE_ARGUMENT ")", step, program, launch->signature->symbol,
      describe_sizes (launch->global, launch->n_dimensions),
      describe_sizes (launch->local, launch->local[0] > 0 ? launch->n_dimensions : 0),
      describe_sizes (launch->offset, launch->n_dimensions), &arguments);
}

GVariant *
kiln_plan_to_wire (const KilnPlan *plan,
                   const guint8 *uses,
                   const guint *programs,
                   const KilnRunTarget *target)
{
  gboolean is_untimed = target->testbed > 0 && !target->wants_quiet;
  KilnDevice *device = target->device;
  GVariantBuilder memories, launches;

  g_variant_builder_init (&memories, G_VARIANT_TYPE ("aa{sv}"));
  for (guint i = 0; i < plan->memories->len; i++)
    g_variant_builder_add_value (&memories,
                                 describe_memory (kiln_plan_get_memory (plan, i), uses[i], target));

  g_variant_builder_init (&launches, G_VARIANT_TYPE ("a" KILN_WIRE_LAUNCH));
  for (guint i = 0; i < plan->schedule.n_steps; i++)
    for (guint j = 0; j < plan->steps[i].n_launches; j++)
      g_variant_builder_add_value (&launches, describe_launch (plan, i, j, programs[i], device));

  return g_variant_new ("(bbaa{sv}a" KILN_WIRE_LAUNCH "@au)", kiln_device_is_oclgrind (device),
                        is_untimed, &memories, &launches,
                        g_variant_new_fixed_array (G_VARIANT_TYPE_UINT32, plan->schedule.swaps,
                                                   plan->schedule.n_swaps, sizeof (guint32)));
}

GVariant *
kiln_plan_beats_to_wire (const KilnPlan *plan, guint64 first, guint64 count)
{
  g_autofree guint32 *beats = g_new (guint32, count);

  for (guint64 i = 0; i < count; i++)
    {
      KilnBeat beat = kiln_schedule_get_beat (&plan->schedule, first + i);

      beats[i] = beat.ends_round ? KILN_WIRE_END_OF_ROUND : kiln_plan_get_launch_index (plan, beat);
    }
  return g_variant_new_fixed_array (G_VARIANT_TYPE_UINT32, beats, count, sizeof *beats);
}

double
kiln_plan_estimate_transfer (const KilnPlan *plan)
{
  double size = 0;

  for (guint i = 0; i < plan->memories->len; i++)
    size += (double) kiln_plan_get_memory (plan, i)->value.size;
  return size / SLOWEST_TRANSFER;
}

gboolean
kiln_wire_time_add (GVariant *time, double *seconds, guint n_steps, gboolean *by_clock)
{
  g_autoptr (GVariant) list = NULL;
  const guint64 *nanoseconds;
  gboolean is_by_clock;
  gsize count;

  g_variant_get (time, "(@atb)", &list, &is_by_clock);
  nanoseconds = g_variant_get_fixed_array (list, &count, sizeof *nanoseconds);
  for (guint i = 0; count == n_steps && i < n_steps; i++)
    seconds[i] += (double) nanoseconds[i] / 1e9;
  *by_clock |= is_by_clock;
  return count == n_steps;
}
