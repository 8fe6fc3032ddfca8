#include "engine/report/kiln-report-environment.h"

#include <string.h>

#include "core/source/kiln-text.h"

static const struct
{
  const char *platform; /* @platform is part of the platform's name. */
  const char *prefixes[9];
} variables[] = {
  { "", { "CPATH=", "C_INCLUDE_PATH=", "LD_LIBRARY_PATH=", "LD_PRELOAD=" } },
  { "Portable Computing Language", { "POCL_" } },
  { "rusticl", { "RUSTICL_", "CLC_", "ACO_DEBUG=", "AMD_DEBUG=", "INTEL_DEBUG=" } },
  { "rusticl", { "GALLIUM_", "LP_", "MESA_", "NIR_" } },
  { "Clover", { "CLOVER_", "CLC_", "AMD_DEBUG=", "GALLIUM_", "LP_", "MESA_", "NIR_" } },
  { "Oclgrind", { "OCLGRIND_" } },
  { "NVIDIA", { "CUDA_", "__NV" } },
  { "AMD", { "AMD_", "GPU_", "HSA_", "ROCM_", "ROCR_", "ROC_" } },
  { "Intel", { "CL_CONFIG_", "IGC_", "NEO_", "NEORead", "Override", "VOLCANO_" } },
  { "clvk", { "CLVK_" } },
};

static const char *const secret_words[] = { "AUTH",     "CREDENTIAL", "_KEY", "LICENSE",
                                            "PASSWORD", "SECRET",     "TOKEN" };

static gboolean
concerns (const char *assignment, const char *platform)
{
  for (gsize i = 0; i < G_N_ELEMENTS (variables); i++)
    for (const char *const *prefix = variables[i].prefixes; *prefix != NULL; prefix++)
      if (strstr (platform, variables[i].platform) != NULL &&
          g_str_has_prefix (assignment, *prefix))
        return strchr (assignment, '=') != NULL;
  return FALSE;
}

static gboolean
looks_secret (const char *assignment)
{
  g_autofree char *name = g_ascii_strup (assignment, strcspn (assignment, "="));

  for (gsize i = 0; i < G_N_ELEMENTS (secret_words); i++)
    if (strstr (name, secret_words[i]) != NULL)
      return TRUE;
  return FALSE;
}

GStrv
kiln_report_environment_select (const char *const *environment, const char *platform)
{
  GPtrArray *selected = g_ptr_array_new ();

  for (; *environment != NULL; environment++)
    if (concerns (*environment, platform) && !looks_secret (*environment))
      g_ptr_array_add (selected, g_strdup (*environment));
  g_ptr_array_sort (selected, kiln_compare_strings);
  g_ptr_array_add (selected, NULL);
  return (GStrv) g_ptr_array_free (selected, FALSE);
}
