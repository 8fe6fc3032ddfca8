#include "kiln-properties.h"

#include <CL/cl_ext.h>

#define MAX_VALUE_SIZE (1 << 20)

typedef cl_int (*QueryFunc) (void *object, cl_uint name, size_t size, void *value, size_t *needed);

/* @value is followed by a NUL. Gives NULL if its size does not suit the type. */
typedef GVariant *(*DecodeFunc) (const void *value, size_t size);

typedef struct
{
  const char *key;
  QueryFunc query;
  cl_uint name;
  DecodeFunc decode;
} Property;

static cl_int
query_device (void *device, cl_uint name, size_t size, void *value, size_t *needed)
{
  return clGetDeviceInfo (device, name, size, value, needed);
}

static cl_int
query_platform (void *device, cl_uint name, size_t size, void *value, size_t *needed)
{
  cl_platform_id platform;
  cl_int code = clGetDeviceInfo (device, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL);

  return code == CL_SUCCESS ? clGetPlatformInfo (platform, name, size, value, needed) : code;
}

static cl_int
query_kernel (void *kernel, cl_uint name, size_t size, void *value, size_t *needed)
{
  return clGetKernelInfo (kernel, name, size, value, needed);
}

static GVariant *
decode_string (const void *value, size_t size)
{
  return g_variant_new_take_string (g_strstrip (g_utf8_make_valid (value, -1)));
}

static GVariant *
decode_number (const void *value, size_t size)
{
  if (size == sizeof (cl_uint))
    return g_variant_new_uint64 (*(const cl_uint *) value);
  return size == sizeof (cl_ulong) ? g_variant_new_uint64 (*(const cl_ulong *) value) : NULL;
}

static GVariant *
decode_versions (const void *value, size_t size)
{
  const cl_name_version *versions = value;
  GVariantBuilder list;

  g_variant_builder_init (&list, G_VARIANT_TYPE ("a(uu)"));
  for (size_t i = 0; i < size / sizeof *versions; i++)
    g_variant_builder_add (&list, "(uu)", CL_VERSION_MAJOR (versions[i].version),
                           CL_VERSION_MINOR (versions[i].version));
  return g_variant_builder_end (&list);
}

static const Property device_properties[] = {
  { "platform", query_platform, CL_PLATFORM_NAME, decode_string },
  { "platform-version", query_platform, CL_PLATFORM_VERSION, decode_string },
  { "name", query_device, CL_DEVICE_NAME, decode_string },
  { "board-name", query_device, CL_DEVICE_BOARD_NAME_AMD, decode_string },
  { "vendor", query_device, CL_DEVICE_VENDOR, decode_string },
  { "type", query_device, CL_DEVICE_TYPE, decode_number },
  { "version", query_device, CL_DEVICE_VERSION, decode_string },
  { "driver-version", query_device, CL_DRIVER_VERSION, decode_string },
  { "language-version", query_device, CL_DEVICE_OPENCL_C_VERSION, decode_string },
  { "language-versions", query_device, CL_DEVICE_OPENCL_C_ALL_VERSIONS, decode_versions },
  { "extensions", query_device, CL_DEVICE_EXTENSIONS, decode_string },
};

static const Property kernel_properties[] = {
  { "name", query_kernel, CL_KERNEL_FUNCTION_NAME, decode_string },
  { "argument-count", query_kernel, CL_KERNEL_NUM_ARGS, decode_number },
};

static void
add_property (GVariantBuilder *properties, const Property *property, void *object)
{
  g_autofree void *value = NULL;
  GVariant *decoded;
  size_t size = 0;

  if (property->query (object, property->name, 0, NULL, &size) != CL_SUCCESS ||
      size > MAX_VALUE_SIZE)
    return;

  value = g_malloc0 (size + 1);
  if (property->query (object, property->name, size, value, NULL) == CL_SUCCESS &&
      (decoded = property->decode (value, size)) != NULL)
    g_variant_builder_add (properties, "{sv}", property->key, decoded);
}

void
kiln_properties_add_device (GVariantBuilder *properties, cl_device_id device)
{
  for (gsize i = 0; i < G_N_ELEMENTS (device_properties); i++)
    add_property (properties, &device_properties[i], device);
}

void
kiln_properties_add_kernel (GVariantBuilder *properties, cl_kernel kernel)
{
  for (gsize i = 0; i < G_N_ELEMENTS (kernel_properties); i++)
    add_property (properties, &kernel_properties[i], kernel);
}
