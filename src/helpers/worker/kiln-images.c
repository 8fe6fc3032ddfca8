#include "helpers/worker/kiln-images.h"

typedef struct
{
  const char *name;
  cl_uint value;
} Constant;

static const Constant formats[] = {
  { "char", CL_SIGNED_INT8 },
  { "uchar", CL_UNSIGNED_INT8 },
  { "short", CL_SIGNED_INT16 },
  { "ushort", CL_UNSIGNED_INT16 },
  { "int", CL_SIGNED_INT32 },
  { "uint", CL_UNSIGNED_INT32 },
  { "half", CL_HALF_FLOAT },
  { "float", CL_FLOAT },
  { "normalized char", CL_SNORM_INT8 },
  { "normalized uchar", CL_UNORM_INT8 },
  { "normalized short", CL_SNORM_INT16 },
  { "normalized ushort", CL_UNORM_INT16 },
  { NULL },
};

static const Constant addressings[] = {
  { "none", CL_ADDRESS_NONE },
  { "edge", CL_ADDRESS_CLAMP_TO_EDGE },
  { "clamp", CL_ADDRESS_CLAMP },
  { "repeat", CL_ADDRESS_REPEAT },
  { "mirror", CL_ADDRESS_MIRRORED_REPEAT },
  { NULL },
};

static const Constant orders[] = {
  { "bgra", CL_BGRA },
  { "argb", CL_ARGB },
  { "srgba", CL_sRGBA },
  { "alpha", CL_A },
  { "luminance", CL_LUMINANCE },
  { "intensity", CL_INTENSITY },
  { NULL },
};

/* These hold red, green and blue in one number. */
static const Constant packings[] = {
  { "565", CL_UNORM_SHORT_565 },
  { "555", CL_UNORM_SHORT_555 },
  { "101010", CL_UNORM_INT_101010 },
  { NULL },
};

static const Constant types[] = {
  { "1d", CL_MEM_OBJECT_IMAGE1D },
  { "1d buffer", CL_MEM_OBJECT_IMAGE1D_BUFFER },
  { "1d array", CL_MEM_OBJECT_IMAGE1D_ARRAY },
  { "2d", CL_MEM_OBJECT_IMAGE2D },
  { "2d array", CL_MEM_OBJECT_IMAGE2D_ARRAY },
  { "3d", CL_MEM_OBJECT_IMAGE3D },
  { NULL },
};

/* A name that is unknown gives 0, which the driver refuses. */
static cl_uint
find_constant (const Constant *constants, const char *name)
{
  while (constants->name != NULL && !g_str_equal (constants->name, name))
    constants++;
  return constants->value;
}

static cl_uint
read_constant (GVariant *wire, const char *key, const Constant *constants)
{
  const char *name = "";

  g_variant_lookup (wire, key, "&s", &name);
  return find_constant (constants, name);
}

static cl_image_format
read_format (GVariant *wire)
{
  cl_image_format format = { read_constant (wire, "order", orders),
                             read_constant (wire, "format", formats) };
  cl_channel_type packing = read_constant (wire, "order", packings);
  guint32 channels = 4;

  g_variant_lookup (wire, "channels", "u", &channels);
  if (packing != 0)
    return (cl_image_format){ CL_RGB, packing };
  if (format.image_channel_order == 0)
    format.image_channel_order = channels == 1 ? CL_R : channels == 2 ? CL_RG : CL_RGBA;
  return format;
}

static cl_image_desc
describe (cl_mem_object_type type, const size_t region[3])
{
  cl_image_desc shape = { type, region[0] };

  if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
    shape.image_array_size = region[1];
  else if (type != CL_MEM_OBJECT_IMAGE1D && type != CL_MEM_OBJECT_IMAGE1D_BUFFER)
    shape.image_height = region[1];

  if (type == CL_MEM_OBJECT_IMAGE2D_ARRAY)
    shape.image_array_size = region[2];
  else if (type == CL_MEM_OBJECT_IMAGE3D)
    shape.image_depth = region[2];
  return shape;
}

/* Drivers refuse a format that they lack with various errors, and PoCL's does not name the cause.
 */
static gboolean
lacks_format (cl_context context,
              cl_mem_flags flags,
              cl_mem_object_type type,
              cl_image_format format)
{
  g_autofree cl_image_format *supported = NULL;
  cl_uint count = 0;

  if (clGetSupportedImageFormats (context, flags, type, 0, NULL, &count) != CL_SUCCESS)
    return FALSE;
  supported = g_new0 (cl_image_format, count);
  if (count > 0 &&
      clGetSupportedImageFormats (context, flags, type, count, supported, NULL) != CL_SUCCESS)
    return FALSE;

  for (cl_uint i = 0; i < count; i++)
    if (supported[i].image_channel_order == format.image_channel_order &&
        supported[i].image_channel_data_type == format.image_channel_data_type)
      return FALSE;
  return TRUE;
}

gboolean
kiln_image_create (KilnStorage *self, GVariant *wire, KilnRefusal *failure)
{
  const cl_image_format format = read_format (wire);
  gboolean is_writable = FALSE;
  guint64 sizes[3] = { 0 };
  cl_image_desc shape;
  cl_mem_flags flags;
  size_t pixel = 0;
  cl_int code = CL_SUCCESS;

  g_variant_lookup (wire, "writable", "b", &is_writable);
  flags = is_writable ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY;
  g_variant_lookup (wire, "shape", "(ttt)", &sizes[0], &sizes[1], &sizes[2]);
  for (guint i = 0; i < 3; i++)
    self->region[i] = sizes[i];
  shape = describe (read_constant (wire, "type", types), self->region);

  if (shape.image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER)
    shape.buffer = self->whole =
        clCreateBuffer (self->context, CL_MEM_READ_WRITE, self->size, NULL, &code);
  if (code == CL_SUCCESS)
    self->memory = clCreateImage (self->context, flags, &format, &shape, NULL, &code);
  if (code != CL_SUCCESS && lacks_format (self->context, flags, shape.image_type, format))
    code = CL_IMAGE_FORMAT_NOT_SUPPORTED;
  if (code == CL_SUCCESS)
    code = clGetImageInfo (self->memory, CL_IMAGE_ELEMENT_SIZE, sizeof pixel, &pixel, NULL);
  if (code == CL_SUCCESS && pixel * sizes[0] * sizes[1] * sizes[2] != self->size)
    code = CL_INVALID_IMAGE_SIZE;
  return kiln_refusal_check (failure, "clCreateImage", code);
}

cl_sampler
kiln_sampler_create (cl_context context, guint flags, const char *addressing, KilnRefusal *failure)
{
  cl_int code;
  cl_sampler sampler = clCreateSampler (
      context, (flags & KILN_WIRE_NORMALIZED) != 0, find_constant (addressings, addressing),
      (flags & KILN_WIRE_LINEAR) != 0 ? CL_FILTER_LINEAR : CL_FILTER_NEAREST, &code);

  return kiln_refusal_check (failure, "clCreateSampler", code) ? sampler : NULL;
}
