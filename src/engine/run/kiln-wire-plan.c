#include "engine/run/kiln-wire-plan.h"

#include "engine/devices/kiln-device-private.h"
#include "engine/run/kiln-runner.h"
#include "protocol/kiln-launch-wire.h"
#include "protocol/kiln-message.h"

/* A buffer has this much room on each side, where a stray write does no harm and is seen. Any
 * device's alignment divides it. */
#define MARGIN ((guint64) 64 << 10)

/* This limit leaves room in a message for everything that is not a buffer. */
#define MAX_TOTAL_SIZE (KILN_MESSAGE_MAX_SIZE - ((gsize) 16 << 20))

static guint64
read_limit (KilnDevice *device, const char *key)
{
  guint64 limit = G_MAXUINT64;

  g_variant_lookup (kiln_device_get_properties (device), key, "t", &limit);
  return limit;
}

KilnLimits
kiln_device_get_limits (KilnDevice *device)
{
  g_autoptr (GVariant) sizes = g_variant_lookup_value (
      kiln_device_get_properties (device), "CL_DEVICE_MAX_WORK_ITEM_SIZES", G_VARIANT_TYPE ("at"));
  KilnLimits limits = {
    .group_size = read_limit (device, "CL_DEVICE_MAX_WORK_GROUP_SIZE"),
    .group_sizes = { G_MAXUINT64, G_MAXUINT64, G_MAXUINT64 },
    .local_memory = read_limit (device, "CL_DEVICE_LOCAL_MEM_SIZE"),
    .global_memory = MIN (read_limit (device, "CL_DEVICE_GLOBAL_MEM_SIZE"), MAX_TOTAL_SIZE),
    .buffer_size = read_limit (device, "CL_DEVICE_MAX_MEM_ALLOC_SIZE"),
    .constant_size = read_limit (device, "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE"),
    .needs_local_size = kiln_device_is_oclgrind (device),
  };

  for (gsize i = 0; sizes != NULL && i < MIN (g_variant_n_children (sizes), 3); i++)
    g_variant_get_child (sizes, i, "t", &limits.group_sizes[i]);
  if (read_limit (device, "CL_DEVICE_IMAGE_SUPPORT") != 0)
    {
      limits.image_width = read_limit (device, "CL_DEVICE_IMAGE2D_MAX_WIDTH");
      limits.image_height = read_limit (device, "CL_DEVICE_IMAGE2D_MAX_HEIGHT");
    }
  return limits;
}

static void
add_image (GVariantDict *wire, const KilnParameter *parameter, const KilnArray *image)
{
  /* The kernel reads floats from such an image, although it holds integers. */
  gboolean is_normalized =
      kiln_scalar_is_float (parameter->type.scalar) && !kiln_scalar_is_float (image->type.scalar);
  g_autofree char *format = g_strconcat (is_normalized ? "normalized " : "",
                                         kiln_scalar_get_name (image->type.scalar), NULL);

  g_variant_dict_insert (wire, "width", "t", (guint64) image->shape.x);
  g_variant_dict_insert (wire, "height", "t", (guint64) image->shape.y);
  g_variant_dict_insert (wire, "channels", "u", image->type.width);
  g_variant_dict_insert (wire, "format", "s", format);
}

static GVariant *
describe_argument (const KilnParameter *parameter, const KilnValue *value, KilnDevice *device)
{
  static const KilnWireKind kinds[] = {
    [KILN_PARAMETER_VALUE] = KILN_WIRE_VALUE,     [KILN_PARAMETER_BUFFER] = KILN_WIRE_BUFFER,
    [KILN_PARAMETER_LOCAL] = KILN_WIRE_LOCAL,     [KILN_PARAMETER_IMAGE] = KILN_WIRE_IMAGE,
    [KILN_PARAMETER_SAMPLER] = KILN_WIRE_SAMPLER,
  };
  g_auto (GVariantDict) wire = G_VARIANT_DICT_INIT (NULL);

  g_variant_dict_insert (&wire, "kind", "u", kinds[parameter->kind]);
  g_variant_dict_insert (&wire, "writable", "b", !parameter->is_read_only);
  if (value->array != NULL)
    g_variant_dict_insert_value (
        &wire, "bytes",
        g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, value->array->bytes, TRUE));

  /* Margins would hide a stray access from Oclgrind. */
  if (parameter->kind == KILN_PARAMETER_BUFFER && !parameter->is_constant &&
      !kiln_device_is_oclgrind (device))
    g_variant_dict_insert (&wire, "margin", "t", MARGIN);
  else if (parameter->kind == KILN_PARAMETER_LOCAL)
    g_variant_dict_insert (&wire, "size", "t", value->size);
  else if (parameter->kind == KILN_PARAMETER_IMAGE && value->array != NULL)
    add_image (&wire, parameter, value->array);
  else if (parameter->kind == KILN_PARAMETER_SAMPLER)
    {
      g_variant_dict_insert (&wire, "normalized", "b", value->is_normalized);
      g_variant_dict_insert (&wire, "linear", "b", value->is_linear);
      g_variant_dict_insert (&wire, "addressing", "s", value->addressing);
    }
  return g_variant_dict_end (&wire);
}

static GVariant *
describe_sizes (const guint64 sizes[3], guint count)
{
  return g_variant_new_fixed_array (G_VARIANT_TYPE_UINT64, sizes, sizes[0] > 0 ? count : 0,
                                    sizeof *sizes);
}

GVariant *
kiln_plan_to_wire (const KilnPlan *plan, KilnDevice *device)
{
  GVariantBuilder arguments;

  g_variant_builder_init (&arguments, G_VARIANT_TYPE ("aa{sv}"));
  for (guint i = 0; i < plan->signature->n_parameters; i++)
    g_variant_builder_add_value (
        &arguments, describe_argument (&plan->signature->parameters[i], &plan->values[i], device));
  return g_variant_new ("(s@at@atbaa{sv})", plan->signature->symbol,
                        describe_sizes (plan->global, plan->n_dimensions),
                        describe_sizes (plan->local, plan->n_dimensions),
                        kiln_device_is_oclgrind (device), &arguments);
}
