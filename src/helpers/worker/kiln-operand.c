#include "helpers/worker/kiln-operand.h"

#include <string.h>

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

static const size_t origin[3];

/* A name that is unknown gives 0, which the driver refuses. */
static cl_uint
read_constant (GVariant *wire, const char *key, const Constant *constants)
{
  const char *name = "";

  g_variant_lookup (wire, key, "&s", &name);
  while (constants->name != NULL && !g_str_equal (constants->name, name))
    constants++;
  return constants->value;
}

static size_t
read_size (GVariant *wire, const char *key)
{
  guint64 size = 0;

  g_variant_lookup (wire, key, "t", &size);
  return size;
}

static gboolean
read_flag (GVariant *wire, const char *key)
{
  gboolean flag = FALSE;

  g_variant_lookup (wire, key, "b", &flag);
  return flag;
}

static gboolean
create_guarded_buffer (KilnOperand *self, cl_context context, size_t size)
{
  const cl_buffer_region region = { self->margin, size };

  self->whole = clCreateBuffer (context, CL_MEM_READ_WRITE, size + 2 * self->margin, NULL, NULL);
  if (self->whole != NULL)
    self->memory = clCreateSubBuffer (self->whole, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION,
                                      &region, NULL);
  if (self->memory == NULL)
    g_clear_pointer (&self->whole, clReleaseMemObject);
  return self->memory != NULL;
}

static gboolean
create_buffer (KilnOperand *self, GVariant *wire, cl_context context, KilnRefusal *failure)
{
  size_t size = g_variant_get_size (self->bytes);
  cl_int code;

  self->margin = read_size (wire, "margin");
  if (self->margin > 0 && create_guarded_buffer (self, context, size))
    return TRUE;

  self->margin = 0;
  self->memory = clCreateBuffer (context, CL_MEM_READ_WRITE, size, NULL, &code);
  return kiln_refusal_check (failure, "clCreateBuffer", code);
}

static gboolean
create_image (KilnOperand *self, GVariant *wire, cl_context context, KilnRefusal *failure)
{
  const cl_image_desc shape = { CL_MEM_OBJECT_IMAGE2D, read_size (wire, "width"),
                                read_size (wire, "height") };
  cl_image_format format = { CL_RGBA, read_constant (wire, "format", formats) };
  guint32 channels = 4;
  size_t pixel = 0;
  cl_int code;

  g_variant_lookup (wire, "channels", "u", &channels);
  if (channels < 4)
    format.image_channel_order = channels == 1 ? CL_R : CL_RG;
  self->region[0] = shape.image_width;
  self->region[1] = shape.image_height;
  self->region[2] = 1;
  self->memory = clCreateImage (context, self->is_writable ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY,
                                &format, &shape, NULL, &code);

  if (code == CL_SUCCESS)
    code = clGetImageInfo (self->memory, CL_IMAGE_ELEMENT_SIZE, sizeof pixel, &pixel, NULL);
  if (code == CL_SUCCESS &&
      pixel * shape.image_width * shape.image_height != g_variant_get_size (self->bytes))
    code = CL_INVALID_IMAGE_SIZE;
  return kiln_refusal_check (failure, "clCreateImage", code);
}

static gboolean
create_sampler (KilnOperand *self, GVariant *wire, cl_context context, KilnRefusal *failure)
{
  cl_int code;

  self->sampler = clCreateSampler (
      context, read_flag (wire, "normalized"), read_constant (wire, "addressing", addressings),
      read_flag (wire, "linear") ? CL_FILTER_LINEAR : CL_FILTER_NEAREST, &code);
  return kiln_refusal_check (failure, "clCreateSampler", code);
}

static gboolean
set_argument (KilnOperand *self,
              cl_kernel kernel,
              size_t size,
              const void *value,
              KilnRefusal *failure)
{
  return kiln_refusal_check (failure, "clSetKernelArg",
                             clSetKernelArg (kernel, self->index, size, value));
}

gboolean
kiln_operand_bind (KilnOperand *self,
                   GVariant *wire,
                   cl_context context,
                   cl_kernel kernel,
                   KilnRefusal *failure)
{
  guint32 kind = G_MAXUINT32;

  g_variant_lookup (wire, "kind", "u", &kind);
  self->kind = kind;
  self->is_writable = read_flag (wire, "writable");
  self->bytes = g_variant_lookup_value (wire, "bytes", G_VARIANT_TYPE_BYTESTRING);

  if (kind == KILN_WIRE_LOCAL)
    return set_argument (self, kernel, read_size (wire, "size"), NULL, failure);
  if (kind == KILN_WIRE_SAMPLER)
    return create_sampler (self, wire, context, failure) &&
           set_argument (self, kernel, sizeof (cl_sampler), &self->sampler, failure);
  if (self->bytes == NULL)
    return kiln_refusal_check (failure, "clSetKernelArg", CL_INVALID_ARG_VALUE);
  if (kind == KILN_WIRE_VALUE)
    return set_argument (self, kernel, g_variant_get_size (self->bytes),
                         g_variant_get_data (self->bytes), failure);
  return (kind == KILN_WIRE_IMAGE ? create_image : create_buffer) (self, wire, context, failure) &&
         set_argument (self, kernel, sizeof (cl_mem), &self->memory, failure);
}

void
kiln_operand_clear (KilnOperand *self)
{
  g_clear_pointer (&self->bytes, g_variant_unref);
  g_clear_pointer (&self->first_result, g_variant_unref);
  g_clear_pointer (&self->memory, clReleaseMemObject);
  g_clear_pointer (&self->whole, clReleaseMemObject);
  g_clear_pointer (&self->sampler, clReleaseSampler);
}

/* As numbers, the patterns are ordinary, very negative, very large and zero, so that no clamp
 * leaves them all alone. They differ between buffers, so that copying one margin to another shows.
 */
static guint8
get_pattern (const KilnOperand *self)
{
  static const guint8 patterns[KILN_WIRE_N_PATTERNS] = { 0x3f, 0xf7, 0x6f, 0 };

  return patterns[self->pattern] != 0 ? patterns[self->pattern] - self->index % 11 : 0;
}

static cl_int
write_buffer (KilnOperand *self,
              cl_command_queue queue,
              size_t offset,
              size_t size,
              const void *bytes)
{
  return clEnqueueWriteBuffer (queue, self->margin > 0 ? self->whole : self->memory, CL_TRUE,
                               offset, size, bytes, 0, NULL, NULL);
}

static cl_int
read_buffer (KilnOperand *self, cl_command_queue queue, size_t offset, size_t size, void *bytes)
{
  return clEnqueueReadBuffer (queue, self->margin > 0 ? self->whole : self->memory, CL_TRUE, offset,
                              size, bytes, 0, NULL, NULL);
}

static gboolean
fill_margins (KilnOperand *self, cl_command_queue queue, KilnRefusal *failure)
{
  g_autofree guint8 *margin = NULL;
  cl_int code;

  if (self->margin == 0)
    return TRUE;

  margin = memset (g_malloc (self->margin), get_pattern (self), self->margin);
  code = write_buffer (self, queue, 0, self->margin, margin);
  if (code == CL_SUCCESS)
    code = write_buffer (self, queue, self->margin + g_variant_get_size (self->bytes), self->margin,
                         margin);
  return kiln_refusal_check (failure, "clEnqueueWriteBuffer", code);
}

static gboolean
fill_content (KilnOperand *self, cl_command_queue queue, KilnRefusal *failure)
{
  if (self->memory == NULL)
    return TRUE;
  if (self->kind == KILN_WIRE_IMAGE)
    return kiln_refusal_check (
        failure, "clEnqueueWriteImage",
        clEnqueueWriteImage (queue, self->memory, CL_TRUE, origin, self->region, 0, 0,
                             g_variant_get_data (self->bytes), 0, NULL, NULL));
  return kiln_refusal_check (failure, "clEnqueueWriteBuffer",
                             write_buffer (self, queue, self->margin,
                                           g_variant_get_size (self->bytes),
                                           g_variant_get_data (self->bytes)));
}

gboolean
kiln_operand_fill (KilnOperand *self, cl_command_queue queue, KilnRefusal *failure)
{
  return fill_content (self, queue, failure) && fill_margins (self, queue, failure);
}

gboolean
kiln_operand_refill (KilnOperand *self, guint pattern, cl_command_queue queue, KilnRefusal *failure)
{
  gboolean has_pattern = self->pattern == pattern;

  self->pattern = pattern;
  return (!self->is_writable || fill_content (self, queue, failure)) &&
         (has_pattern || fill_margins (self, queue, failure));
}

gboolean
kiln_operand_find_stray (KilnOperand *self,
                         cl_command_queue queue,
                         gint64 *offset,
                         KilnRefusal *failure)
{
  g_autofree guint8 *before = g_malloc (self->margin);
  g_autofree guint8 *after = g_malloc (self->margin);
  guint8 pattern = get_pattern (self);
  gint64 size;
  cl_int code;

  if (self->margin == 0)
    return FALSE;

  size = g_variant_get_size (self->bytes);
  code = read_buffer (self, queue, 0, self->margin, before);
  if (code == CL_SUCCESS)
    code = read_buffer (self, queue, self->margin + size, self->margin, after);
  if (!kiln_refusal_check (failure, "clEnqueueReadBuffer", code))
    return FALSE;

  for (gint64 i = 0; i < (gint64) self->margin; i++)
    if (after[i] != pattern || before[self->margin - 1 - i] != pattern)
      {
        *offset = after[i] != pattern ? size + i : -1 - i;
        return TRUE;
      }
  return FALSE;
}

static void *
read_content (KilnOperand *self, cl_command_queue queue, KilnRefusal *failure)
{
  gboolean is_image = self->kind == KILN_WIRE_IMAGE;
  size_t size = g_variant_get_size (self->bytes);
  g_autofree void *bytes = g_try_malloc0 (size);
  cl_int code = bytes == NULL ? CL_OUT_OF_HOST_MEMORY
                : is_image ? clEnqueueReadImage (queue, self->memory, CL_TRUE, origin, self->region,
                                                 0, 0, bytes, 0, NULL, NULL)
                           : read_buffer (self, queue, self->margin, size, bytes);

  return kiln_refusal_check (failure, is_image ? "clEnqueueReadImage" : "clEnqueueReadBuffer", code)
             ? g_steal_pointer (&bytes)
             : NULL;
}

gboolean
kiln_operand_find_change (KilnOperand *self,
                          cl_command_queue queue,
                          gssize *offset,
                          KilnRefusal *failure)
{
  g_autofree guint8 *now = NULL;
  const guint8 *first;

  *offset = -1;
  if (self->first_result == NULL)
    return TRUE;
  if ((now = read_content (self, queue, failure)) == NULL)
    return FALSE;

  first = g_variant_get_data (self->first_result);
  if (memcmp (now, first, g_variant_get_size (self->first_result)) != 0)
    for (*offset = 0; now[*offset] == first[*offset];)
      ++*offset;
  return TRUE;
}

GVariant *
kiln_operand_read (KilnOperand *self, cl_command_queue queue, KilnRefusal *failure)
{
  g_auto (GVariantDict) result = G_VARIANT_DICT_INIT (NULL);
  gint64 offset;
  void *bytes;

  if (kiln_operand_find_stray (self, queue, &offset, failure))
    g_variant_dict_insert (&result, "stray", "x", offset);
  if (self->memory != NULL && self->is_writable &&
      (bytes = read_content (self, queue, failure)) != NULL)
    {
      g_clear_pointer (&self->first_result, g_variant_unref);
      self->first_result = g_variant_ref_sink (g_variant_new_from_data (
          G_VARIANT_TYPE_BYTESTRING, bytes, g_variant_get_size (self->bytes), TRUE, g_free, bytes));
      g_variant_dict_insert_value (&result, "bytes", self->first_result);
    }
  return failure->call == NULL ? g_variant_dict_end (&result) : NULL;
}
