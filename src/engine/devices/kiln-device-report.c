#include "config.h"

#include "engine/devices/kiln-device-report.h"

#include <glib/gi18n.h>

#include "engine/devices/kiln-device-private.h"

#define MAX_NAMES 8

typedef enum
{
  NAMED_VALUES,
  NAMED_BITS,
} Naming;

/* These names are indexed by value or by bit, as OpenCL numbers them. */
static const struct
{
  KilnFactKind kind;
  Naming naming;
  const char *names[MAX_NAMES];
} namings[] = {
  { KILN_FACT_BOOLEAN, NAMED_VALUES, { N_ ("No"), N_ ("Yes") } },
  { KILN_FACT_CACHE_TYPE, NAMED_VALUES, { N_ ("None"), N_ ("Read-only"), N_ ("Read and write") } },
  { KILN_FACT_LOCAL_TYPE,
    NAMED_VALUES,
    { N_ ("None"), N_ ("Dedicated"), N_ ("In global memory") } },
  { KILN_FACT_DEVICE_TYPE,
    NAMED_BITS,
    { N_ ("Default"), N_ ("CPU"), N_ ("GPU"), N_ ("Accelerator"), N_ ("Custom") } },
  { KILN_FACT_FLOAT_FLAGS,
    NAMED_BITS,
    { N_ ("Denormals"), N_ ("Infinity and NaN"), N_ ("Round to nearest"), N_ ("Round to zero"),
      N_ ("Round to infinity"), N_ ("Fused multiply-add"), N_ ("In software"),
      N_ ("Correctly rounded division and sqrt") } },
  { KILN_FACT_QUEUE_FLAGS, NAMED_BITS, { N_ ("Out of order"), N_ ("Profiling") } },
  { KILN_FACT_SVM_FLAGS,
    NAMED_BITS,
    { N_ ("Coarse-grained buffers"), N_ ("Fine-grained buffers"), N_ ("Fine-grained system"),
      N_ ("Atomics") } },
  { KILN_FACT_ATOMIC_FLAGS,
    NAMED_BITS,
    { N_ ("Relaxed"), N_ ("Acquire and release"), N_ ("Sequentially consistent"), N_ ("Work-item"),
      N_ ("Work-group"), N_ ("Device"), N_ ("All devices") } },
};

static const GVariantType *
get_type (KilnFactKind kind)
{
  static const char *const types[] = {
    [KILN_FACT_TEXT] = "s",
    [KILN_FACT_WORDS] = "as",
    [KILN_FACT_NAMES] = "as",
    [KILN_FACT_SIZES] = "at",
  };

  return G_VARIANT_TYPE (kind < G_N_ELEMENTS (types) ? types[kind] : "t");
}

GVariant *
kiln_device_dup_fact (KilnDevice *self, const KilnFact *fact)
{
  return g_variant_lookup_value (kiln_device_get_properties (self), fact->key,
                                 get_type (fact->kind));
}

guint64
kiln_device_get_local_memory (KilnDevice *self)
{
  guint64 bytes = 0;

  g_variant_lookup (kiln_device_get_properties (self), "CL_DEVICE_LOCAL_MEM_SIZE", "t", &bytes);
  return bytes;
}

static char *
name_bits (const char *const *names, guint64 bits)
{
  GString *text = g_string_new (bits == 0 ? _ ("None") : "");

  for (guint bit = 0; bit < 64; bit++)
    if ((bits >> bit & 1) != 0)
      {
        if (text->len > 0)
          g_string_append_c (text, '\n');
        if (bit < MAX_NAMES && names[bit] != NULL)
          g_string_append (text, _ (names[bit]));
        else
          g_string_append_printf (text, "1 << %u", bit);
      }
  return g_string_free (text, FALSE);
}

static char *
describe_number (KilnFactKind kind, guint64 number)
{
  g_autofree char *digits = g_strdup_printf ("%" G_GUINT64_FORMAT, number);

  for (gsize i = 0; i < G_N_ELEMENTS (namings); i++)
    if (namings[i].kind == kind && namings[i].naming == NAMED_BITS)
      return name_bits (namings[i].names, number);
    else if (namings[i].kind == kind && number < MAX_NAMES && namings[i].names[number] != NULL)
      return g_strdup (_ (namings[i].names[number]));

  switch (kind)
    {
    case KILN_FACT_BYTES:
      return g_format_size_full (number, G_FORMAT_SIZE_IEC_UNITS |
                                             (number >= 1024 ? G_FORMAT_SIZE_LONG_FORMAT : 0));
    case KILN_FACT_BITS:
      return g_strdup_printf (ngettext ("%s bit", "%s bits", number), digits);
    case KILN_FACT_MEGAHERTZ:
      return g_strdup_printf (_ ("%s MHz"), digits);
    case KILN_FACT_NANOSECONDS:
      return g_strdup_printf (_ ("%s ns"), digits);
    case KILN_FACT_ID:
      return g_strdup_printf ("0x%" G_GINT64_MODIFIER "x", number);
    default:
      return g_steal_pointer (&digits);
    }
}

static char *
describe_list (KilnFactKind kind, GVariant *list)
{
  GString *text = g_string_new (g_variant_n_children (list) == 0 ? _ ("None") : "");

  for (gsize i = 0; i < g_variant_n_children (list); i++)
    {
      g_autoptr (GVariant) item = g_variant_get_child_value (list, i);

      if (kind == KILN_FACT_SIZES)
        g_string_append_printf (text, "%s%" G_GUINT64_FORMAT, i > 0 ? ", " : "",
                                g_variant_get_uint64 (item));
      else
        g_string_append_printf (text, "%s%s", i > 0 ? "\n" : "", g_variant_get_string (item, NULL));
    }
  return g_string_free (text, FALSE);
}

char *
kiln_device_describe_fact (KilnDevice *self, const KilnFact *fact)
{
  g_autoptr (GVariant) value = kiln_device_dup_fact (self, fact);

  if (value == NULL)
    return NULL;
  if (fact->kind == KILN_FACT_TEXT)
    return g_variant_dup_string (value, NULL);
  if (g_variant_is_container (value))
    return describe_list (fact->kind, value);
  return describe_number (fact->kind, g_variant_get_uint64 (value));
}
