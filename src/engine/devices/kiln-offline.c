#include "config.h"

#include "engine/devices/kiln-offline.h"

#include <glib/gi18n.h>
#include <string.h>

/* Each row has a KilnTargetKind of the same ID in clkiln-offline. A target belongs to the first row
 * whose glob it matches. */
static const struct
{
  const char *id;
  const char *name;
  const char *targets;
  const char *advice;
} kinds[] = {
  { "amd", "offline-amd", "gfx*",
    N_ ("To build for AMD’s GPUs, install the ROCm device libraries and the clang that they were made for. Debian 12 has them as rocm-device-libs, and Debian 13 as rocm-device-libs-17.") },
  { "spirv", "offline-spirv", "spirv*",
    N_ ("To build SPIR-V, install spirv-tools, and clang and llvm-spirv of the same version.") },
  { "intel", "offline-intel", "*",
    N_ ("To build for Intel’s GPUs, install ocloc and Intel’s graphics compiler. They come with intel-opencl-icd or intel-ocloc.") },
};

const char *
kiln_offline_get_target (const char *pattern)
{
  return pattern != NULL && g_str_has_prefix (pattern, KILN_OFFLINE_PREFIX)
             ? pattern + strlen (KILN_OFFLINE_PREFIX)
             : NULL;
}

GPtrArray *
kiln_offline_list_drivers (void)
{
  GPtrArray *drivers = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_driver_unref);

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      KilnDriver *driver = kiln_driver_new (kinds[i].name, NULL);

      driver->offline_kind = kinds[i].id;
      g_ptr_array_add (drivers, driver);
    }
  return drivers;
}

gboolean
kiln_offline_may_match (const char *name, const char *pattern)
{
  const char *target = kiln_offline_get_target (pattern);
  gsize i = 0;

  if (target == NULL)
    return FALSE;
  while (!g_pattern_match_simple (kinds[i].targets, target))
    i++;
  return g_str_equal (kinds[i].name, name);
}

const char *
kiln_offline_get_advice (const KilnDriver *driver)
{
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_strcmp0 (kinds[i].id, driver->offline_kind) == 0)
      return _ (kinds[i].advice);
  g_return_val_if_reached (NULL);
}
