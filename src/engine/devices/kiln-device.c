#include "config.h"

#include "engine/devices/kiln-device-private.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>

#include "core/kiln-memory.h"
#include "engine/devices/kiln-offline.h"
#include "engine/remote/kiln-host.h"

struct _KilnDevice
{
  GObject parent_instance;

  KilnDriver *driver;
  guint index;
  GVariant *properties;

  char *id;
  char *label;
  GStrv standards;
};

G_DEFINE_FINAL_TYPE (KilnDevice, kiln_device, G_TYPE_OBJECT)

/* The first row that is part of the platform's name wins. */
static const struct
{
  const char *platform;
  const char *family;
} families[] = {
  { "Portable Computing Language", "PoCL" },
  { "rusticl", "rusticl" },
  { "Clover", "Clover" },
  { "Oclgrind", "Oclgrind" },
  { "NVIDIA", "NVIDIA" },
  { "AMD", "AMD" },
  { "Intel(R) FPGA", "Intel FPGA" },
  { "Intel(R) OpenCL Graphics", "Intel GPU" },
  { "Intel(R) OpenCL HD Graphics", "Intel GPU" },
  { "Intel", "Intel" },
};

/* Devices with these words in their names may call themselves GPUs. */
static const char *const simulators[] = { "Oclgrind", "llvmpipe", "softpipe", "SwiftShader" };

static const struct
{
  const char *name;
  guint64 type_bit; /* @type_bit is a bit of cl_device_type. */
} kinds[] = {
  [KILN_DEVICE_KIND_GPU] = { "gpu", 1 << 2 },
  [KILN_DEVICE_KIND_CPU] = { "cpu", 1 << 1 },
  [KILN_DEVICE_KIND_ACCELERATOR] = { "accelerator", 1 << 3 },
  [KILN_DEVICE_KIND_SIMULATOR] = { "simulator" },
  [KILN_DEVICE_KIND_OTHER] = { "other" },
};

static const struct
{
  guint major;
  guint minor;
  const char *name;
} standards[] = {
  /* -cl-std came with OpenCL 1.1, and has no value for 1.0. */
  { 1, 1, "CL1.1" }, { 1, 2, "CL1.2" }, { 2, 0, "CL2.0" }, { 3, 0, "CL3.0" }, { 3, 1, "CL3.1" },
};

static void
kiln_device_finalize (GObject *object)
{
  KilnDevice *self = KILN_DEVICE (object);

  kiln_driver_unref (self->driver);
  g_variant_unref (self->properties);
  g_free (self->id);
  g_free (self->label);
  g_strfreev (self->standards);

  G_OBJECT_CLASS (kiln_device_parent_class)->finalize (object);
}

static void
kiln_device_class_init (KilnDeviceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_device_finalize;
}

static void
kiln_device_init (KilnDevice *self)
{
}

static gboolean
supports_standard (KilnDevice *self, guint major, guint minor)
{
  const char *newest = kiln_device_get_text (self, "language-version");
  g_autoptr (GVariantIter) listed = NULL;
  guint its_major, its_minor;
  char *rest;

  if (g_variant_lookup (self->properties, "language-versions", "a(uu)", &listed) &&
      g_variant_iter_n_children (listed) > 0)
    {
      while (g_variant_iter_next (listed, "(uu)", &its_major, &its_minor))
        if (its_major == major && its_minor == minor)
          return TRUE;
      return FALSE;
    }

  /* Before OpenCL 3.0, each version holds those before it. */
  its_major = strtoul (newest + strcspn (newest, "0123456789"), &rest, 10);
  its_minor = *rest == '.' ? strtoul (rest + 1, NULL, 10) : 0;
  return its_major > major || (its_major == major && its_minor >= minor);
}

static char *
dup_short_label (KilnDevice *self)
{
  const char *family = kiln_device_get_family (self);

  if (self->driver->offline_kind != NULL)
    return g_strdup (kiln_device_get_text (self, "label"));
  if (self->driver->host == NULL)
    return g_strdup (family);
  if (kiln_host_is_remote (self->driver->host))
    /* Translators: a driver and a host, as in “PoCL on gpubox” */
    return g_strdup_printf (_ ("%s on %s"), family, self->driver->host);
  /* Translators: a driver that is installed outside the Flatpak sandbox */
  return g_strdup_printf (_ ("%s (system)"), family);
}

KilnDevice *
kiln_device_new (KilnDriver *driver, guint index, GVariant *properties)
{
  KilnDevice *self = g_object_new (KILN_TYPE_DEVICE, NULL);
  g_autoptr (GStrvBuilder) supported = g_strv_builder_new ();
  g_autofree char *local_id = NULL;

  self->driver = kiln_driver_ref (driver);
  self->index = index;
  self->properties = g_variant_ref_sink (properties);
  /* Strings are borrowed from the variant, which is safe only once it is serialized. */
  g_variant_get_data (properties);

  local_id = kiln_device_dup_local_id (self);
  self->id = g_strjoin ("@", local_id, driver->host, NULL);
  self->label = dup_short_label (self);
  for (gsize i = 0; i < G_N_ELEMENTS (standards); i++)
    if (supports_standard (self, standards[i].major, standards[i].minor))
      g_strv_builder_add (supported, standards[i].name);
  self->standards = g_strv_builder_end (supported);
  return self;
}

char *
kiln_device_dup_local_id (KilnDevice *self)
{
  return self->driver->offline_kind != NULL
             ? g_strconcat (KILN_OFFLINE_PREFIX, kiln_device_get_text (self, "target"), NULL)
             : g_strdup_printf ("%s:%u", self->driver->stem, self->index);
}

void
kiln_device_lengthen_label (KilnDevice *self)
{
  kiln_take_string (&self->label,
                    g_strdup_printf ("%s (%s)", kiln_device_get_family (self), self->id));
}

const char *
kiln_device_get_family (KilnDevice *self)
{
  if (self->driver->offline_kind != NULL)
    return kiln_device_get_text (self, "label");

  for (gsize i = 0; i < G_N_ELEMENTS (families); i++)
    if (strstr (kiln_device_get_platform (self), families[i].platform) != NULL)
      return families[i].family;
  return self->driver->stem;
}

KilnDriver *
kiln_device_get_driver (KilnDevice *self)
{
  return self->driver;
}

guint
kiln_device_get_index (KilnDevice *self)
{
  return self->index;
}

GVariant *
kiln_device_get_properties (KilnDevice *self)
{
  return self->properties;
}

const char *
kiln_device_get_text (KilnDevice *self, const char *key)
{
  const char *text = "";

  g_return_val_if_fail (KILN_IS_DEVICE (self), NULL);

  g_variant_lookup (self->properties, key, "&s", &text);
  return text;
}

const char *
kiln_device_get_id (KilnDevice *self)
{
  g_return_val_if_fail (KILN_IS_DEVICE (self), NULL);

  return self->id;
}

const char *
kiln_device_get_name (KilnDevice *self)
{
  const char *board = kiln_device_get_text (self, "board-name");

  return *board != '\0' ? board : kiln_device_get_text (self, "name");
}

const char *
kiln_device_get_platform (KilnDevice *self)
{
  return kiln_device_get_text (self, "platform");
}

const char *
kiln_device_get_label (KilnDevice *self)
{
  g_return_val_if_fail (KILN_IS_DEVICE (self), NULL);

  return self->label;
}

const char *
kiln_device_get_driver_version (KilnDevice *self)
{
  return kiln_device_get_text (self, "driver-version");
}

const char *
kiln_device_get_host (KilnDevice *self)
{
  g_return_val_if_fail (KILN_IS_DEVICE (self), NULL);

  return self->driver->host;
}

KilnDeviceKind
kiln_device_get_kind (KilnDevice *self)
{
  guint64 type = 0;

  g_return_val_if_fail (KILN_IS_DEVICE (self), KILN_DEVICE_KIND_OTHER);

  for (gsize i = 0; i < G_N_ELEMENTS (simulators); i++)
    if (strstr (kiln_device_get_name (self), simulators[i]) != NULL)
      return KILN_DEVICE_KIND_SIMULATOR;

  g_variant_lookup (self->properties, "type", "t", &type);
  for (gsize kind = 0; kind < G_N_ELEMENTS (kinds); kind++)
    if ((type & kinds[kind].type_bit) != 0)
      return kind;
  return KILN_DEVICE_KIND_OTHER;
}

gboolean
kiln_device_can (KilnDevice *self, KilnCapability capability)
{
  g_return_val_if_fail (KILN_IS_DEVICE (self), FALSE);

  if (capability == KILN_CAN_SIMULATE)
    return g_str_equal (kiln_device_get_platform (self), "Oclgrind");
  if (capability == KILN_CAN_GIVE_ASSEMBLY)
    return kiln_device_get_syntax (self) < KILN_N_SYNTAXES;
  return self->driver->offline_kind == NULL;
}

char *
kiln_device_explain_no_runs (KilnDevice *self)
{
  return g_strdup_printf (_ ("%s only builds, and cannot run kernels."), self->label);
}

char *
kiln_device_explain_no_assembly (KilnDevice *self)
{
  return g_strdup_printf (
      _ ("%s gives no assembly. PoCL and NVIDIA do, and so do offline compilers such as offline:gfx1030."),
      self->label);
}

KilnAsmSyntax
kiln_device_get_syntax (KilnDevice *self)
{
  guint32 syntax = KILN_N_SYNTAXES;

  g_return_val_if_fail (KILN_IS_DEVICE (self), KILN_N_SYNTAXES);

  if (self->driver->offline_kind != NULL)
    g_variant_lookup (self->properties, "syntax", "u", &syntax);
  else if (g_str_equal (kiln_device_get_family (self), "NVIDIA"))
    syntax = KILN_SYNTAX_PTX;
  else if (g_str_equal (kiln_device_get_family (self), "PoCL") &&
           kiln_device_get_kind (self) == KILN_DEVICE_KIND_CPU)
    syntax = KILN_SYNTAX_OBJDUMP;
  return MIN (syntax, KILN_N_SYNTAXES);
}

gboolean
kiln_device_gives_syntax (KilnDevice *self, KilnAsmSyntax syntax)
{
  return syntax < KILN_N_SYNTAXES &&
         kiln_device_get_syntax (self) == (syntax == KILN_SYNTAX_SASS ? KILN_SYNTAX_PTX : syntax);
}

gboolean
kiln_device_runs_in_process (KilnDevice *self)
{
  /* Intel's FPGA emulator calls itself an accelerator. */
  return kiln_device_get_kind (self) == KILN_DEVICE_KIND_CPU ||
         kiln_device_get_kind (self) == KILN_DEVICE_KIND_SIMULATOR ||
         strstr (kiln_device_get_name (self), "FPGA Emulation") != NULL;
}

const char *const *
kiln_device_get_standards (KilnDevice *self)
{
  g_return_val_if_fail (KILN_IS_DEVICE (self), NULL);

  return (const char *const *) self->standards;
}

const char *
kiln_device_kind_to_string (KilnDeviceKind kind)
{
  g_return_val_if_fail (kind < G_N_ELEMENTS (kinds), NULL);

  return kinds[kind].name;
}

/* Each item of a list is a name, which a version may follow. */
static gboolean
lists (KilnDevice *device, const char *fact, const char *name)
{
  g_autofree const char **items = NULL;

  g_variant_lookup (kiln_device_get_properties (device), fact, "^a&s", &items);
  for (const char **item = items; item != NULL && *item != NULL; item++)
    if (g_str_has_prefix (*item, name) && strcspn (*item, " ") == strlen (name))
      return TRUE;
  return FALSE;
}

static gboolean
has_standard (KilnDevice *device, const char *standard)
{
  return g_strv_contains (kiln_device_get_standards (device), standard);
}

gboolean
kiln_device_has_feature (KilnDevice *self, const char *feature)
{
  if (!g_str_has_prefix (feature, "__opencl_c_"))
    return lists (self, "CL_DEVICE_EXTENSIONS", feature) || has_standard (self, feature);
  if (lists (self, "CL_DEVICE_OPENCL_C_FEATURES", feature))
    return TRUE;

  /* What 3.0 made optional is part of 2.0, except for subgroups. */
  if (g_str_equal (feature, "__opencl_c_subgroups"))
    return lists (self, "CL_DEVICE_EXTENSIONS", "cl_khr_subgroups");
  return has_standard (self, "CL2.0");
}
