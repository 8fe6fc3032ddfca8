#include "helpers/worker/kiln-properties.h"

#include <CL/cl_ext.h>
#include <string.h>

#include "protocol/kiln-device-facts.h"

#define MAX_VALUE_SIZE (1 << 20)
#define MAX_ARGUMENTS 4096

/* This query comes from cl_intel_required_subgroup_size. */
#define KERNEL_SPILL_SIZE 0x4109

typedef cl_int (*QueryFunc) (void *object, cl_uint name, size_t size, void *value, size_t *needed);

/* @value is followed by a NUL. A decoder returns NULL if its size does not suit the type. */
typedef GVariant *(*DecodeFunc) (const void *value, size_t size);

typedef struct
{
  const char *key;
  QueryFunc query;
  cl_uint name;
  DecodeFunc decode;
} Property;

typedef struct
{
  cl_kernel kernel;
  cl_device_id device;
  cl_uint argument;
} KernelQuery;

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
query_kernel (void *object, cl_uint name, size_t size, void *value, size_t *needed)
{
  return clGetKernelInfo (((KernelQuery *) object)->kernel, name, size, value, needed);
}

static cl_int
query_work_group (void *object, cl_uint name, size_t size, void *value, size_t *needed)
{
  const KernelQuery *query = object;

  return clGetKernelWorkGroupInfo (query->kernel, query->device, name, size, value, needed);
}

static cl_int
query_argument (void *object, cl_uint name, size_t size, void *value, size_t *needed)
{
  const KernelQuery *query = object;

  return clGetKernelArgInfo (query->kernel, query->argument, name, size, value, needed);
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

static GVariant *
decode_words (const void *value, size_t size)
{
  g_autofree char *text = g_utf8_make_valid (value, -1);
  g_auto (GStrv) words = g_strsplit_set (text, " ;", -1);
  GVariantBuilder list;

  g_variant_builder_init (&list, G_VARIANT_TYPE_STRING_ARRAY);
  for (gsize i = 0; words[i] != NULL; i++)
    if (*words[i] != '\0')
      g_variant_builder_add (&list, "s", words[i]);
  return g_variant_builder_end (&list);
}

static GVariant *
decode_names (const void *value, size_t size)
{
  const cl_name_version *items = value;
  GVariantBuilder list;

  g_variant_builder_init (&list, G_VARIANT_TYPE_STRING_ARRAY);
  for (size_t i = 0; i < size / sizeof *items; i++)
    {
      g_autofree char *name =
          g_utf8_make_valid (items[i].name, strnlen (items[i].name, sizeof items[i].name));

      g_variant_builder_add_value (
          &list, g_variant_new_printf ("%s %u.%u", name, CL_VERSION_MAJOR (items[i].version),
                                       CL_VERSION_MINOR (items[i].version)));
    }
  return g_variant_builder_end (&list);
}

static GVariant *
decode_sizes (const void *value, size_t size)
{
  const size_t *sizes = value;
  GVariantBuilder list;

  g_variant_builder_init (&list, G_VARIANT_TYPE ("at"));
  for (size_t i = 0; i < size / sizeof *sizes; i++)
    g_variant_builder_add (&list, "t", (guint64) sizes[i]);
  return g_variant_builder_end (&list);
}

/* Facts of any other kind are numbers. */
static const DecodeFunc fact_decoders[] = {
  [KILN_FACT_TEXT] = decode_string,
  [KILN_FACT_WORDS] = decode_words,
  [KILN_FACT_NAMES] = decode_names,
  [KILN_FACT_SIZES] = decode_sizes,
};

/* The engine itself goes by these properties. */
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
  { "work-group-size", query_work_group, CL_KERNEL_WORK_GROUP_SIZE, decode_number },
  { "work-group-multiple", query_work_group, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE,
    decode_number },
  { "local-memory", query_work_group, CL_KERNEL_LOCAL_MEM_SIZE, decode_number },
  { "private-memory", query_work_group, CL_KERNEL_PRIVATE_MEM_SIZE, decode_number },
  { "required-size", query_work_group, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, decode_sizes },
};

static const Property spill_property = { "spills", query_work_group, KERNEL_SPILL_SIZE,
                                         decode_number };

static const Property argument_properties[] = {
  { "name", query_argument, CL_KERNEL_ARG_NAME, decode_string },
  { "type", query_argument, CL_KERNEL_ARG_TYPE_NAME, decode_string },
  { "address-space", query_argument, CL_KERNEL_ARG_ADDRESS_QUALIFIER, decode_number },
  { "access", query_argument, CL_KERNEL_ARG_ACCESS_QUALIFIER, decode_number },
  { "qualifiers", query_argument, CL_KERNEL_ARG_TYPE_QUALIFIER, decode_number },
};

/* Returns the value followed by a NUL, or NULL. */
static void *
ask (QueryFunc query, void *object, cl_uint name, size_t *size)
{
  g_autofree void *value = NULL;

  if (query (object, name, 0, NULL, size) != CL_SUCCESS || *size > MAX_VALUE_SIZE)
    return NULL;

  value = g_malloc0 (*size + 1);
  return *size == 0 || query (object, name, *size, value, NULL) == CL_SUCCESS
             ? g_steal_pointer (&value)
             : NULL;
}

static void
add_properties (GVariantBuilder *list, const Property *properties, gsize count, void *object)
{
  for (gsize i = 0; i < count; i++)
    {
      size_t size = 0;
      g_autofree void *value = ask (properties[i].query, object, properties[i].name, &size);
      GVariant *decoded = value != NULL ? properties[i].decode (value, size) : NULL;

      if (decoded != NULL)
        g_variant_builder_add (list, "{sv}", properties[i].key, decoded);
    }
}

static char *
dup_device_text (cl_device_id device, cl_uint name)
{
  size_t size = 0;
  char *text = ask (query_device, device, name, &size);

  return text != NULL ? text : g_strdup ("");
}

static gboolean
is_at_least (const char *device_version, const char *version)
{
  return strncmp (device_version + strcspn (device_version, "0123456789"), version,
                  strlen (version)) >= 0;
}

void
kiln_properties_add_device (GVariantBuilder *properties, cl_device_id device)
{
  g_autofree char *version = dup_device_text (device, CL_DEVICE_VERSION);
  g_autofree char *extensions = dup_device_text (device, CL_DEVICE_EXTENSIONS);
  gsize n_facts;
  const KilnFact *facts = kiln_fact_list (&n_facts);

  add_properties (properties, device_properties, G_N_ELEMENTS (device_properties), device);
  for (const KilnFact *fact = facts; fact < facts + n_facts; fact++)
    {
      Property property = { fact->key, query_device, fact->query,
                            fact->kind < G_N_ELEMENTS (fact_decoders) ? fact_decoders[fact->kind]
                                                                      : decode_number };

      if ((fact->since == NULL || is_at_least (version, fact->since)) &&
          (fact->extension == NULL || strstr (extensions, fact->extension) != NULL))
        add_properties (properties, &property, 1, device);
    }
}

static GVariant *
list_arguments (KernelQuery *query)
{
  GVariantBuilder list;
  cl_uint count = 0;

  clGetKernelInfo (query->kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
  g_variant_builder_init (&list, G_VARIANT_TYPE ("aa{sv}"));
  for (query->argument = 0; query->argument < MIN (count, MAX_ARGUMENTS); query->argument++)
    {
      g_variant_builder_open (&list, G_VARIANT_TYPE_VARDICT);
      add_properties (&list, argument_properties, G_N_ELEMENTS (argument_properties), query);
      g_variant_builder_close (&list);
    }
  return g_variant_builder_end (&list);
}

void
kiln_properties_add_kernel (GVariantBuilder *properties, cl_kernel kernel, cl_device_id device)
{
  g_autofree char *extensions = dup_device_text (device, CL_DEVICE_EXTENSIONS);
  KernelQuery query = { kernel, device };

  add_properties (properties, kernel_properties, G_N_ELEMENTS (kernel_properties), &query);
  if (strstr (extensions, "cl_intel_required_subgroup_size") != NULL)
    add_properties (properties, &spill_property, 1, &query);
  g_variant_builder_add (properties, "{sv}", "arguments", list_arguments (&query));
}
