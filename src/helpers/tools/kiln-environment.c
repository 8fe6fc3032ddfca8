#include "helpers/tools/kiln-environment.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/run/kiln-check-wire.h"

static const char *const driver_prefixes[] = {
  "ACO_",        "AMD_",
  "CCC_",        "CLC_",
  "CLOVER_",     "CLVK_",
  "CL_",         "CPATH=",
  "CUDA_",       "C_INCLUDE_PATH=",
  "GALLIUM_",    "GPU_",
  "HSA_",        "IGC_",
  "INTEL_",      "LD_LIBRARY_PATH=",
  "LD_PRELOAD=", "LLVM_",
  "LP_",         "MESA_",
  "NEO",         "NIR_",
  "NVIDIA_",     "NV_",
  "OCL",         "OPENCL_",
  "Override",    "POCL_",
  "ROC",         "RUSTICL_",
  "VOLCANO_",    "__NV",
};

static const struct
{
  const char *name;
  const char *value;  /* NULL stands for the scratch folder. */
  const char *unless; /* If the variable @unless is set, the user has made a choice. */
} defaults[] = {
  /* NVIDIA gives an empty log when its cache answers. */
  { "CUDA_CACHE_DISABLE", "1" },
  /* Intel's GPU driver does the same. */
  { "NEO_CACHE_PERSISTENT", "0" },
  /* PoCL leaves a file behind at each start, and has no device if it cannot write there. */
  { "POCL_CACHE_DIR", NULL, "POCL_KERNEL_CACHE" },
  /* The key of PoCL's cache leaves out blank lines and comments, so it replays warnings at their
   * old lines. */
  { "POCL_KERNEL_CACHE", "0" },
};

/* These describe the simulated device. Oclgrind's other variables skip work-groups, send its
 * reports elsewhere or print into the kernel's output. */
static const char *const harmless_to_oclgrind[] = {
  "OCLGRIND_BUILD_OPTIONS",     "OCLGRIND_COMPUTE_UNITS",
  "OCLGRIND_CONSTANT_MEM_SIZE", "OCLGRIND_DISABLE_PCH",
  "OCLGRIND_GLOBAL_MEM_SIZE",   "OCLGRIND_LOCAL_MEM_SIZE",
  "OCLGRIND_MAX_WGSIZE",        "OCLGRIND_NUM_THREADS",
  "OCLGRIND_PCH_DIR",           NULL,
};

/* A confined worker keeps these variables besides the drivers' own. */
static const char *const general_prefixes[] = {
  "ASAN_", "G_", "HWLOC_", "KMP_", "LANG", "LC_", "OMP_", "PATH=", "SYCL_", "TBB_", "UBSAN_",
};

static gboolean
has_any_prefix (const char *assignment, const char *const *prefixes, gsize count)
{
  for (gsize i = 0; i < count; i++)
    if (g_str_has_prefix (assignment, prefixes[i]))
      return TRUE;
  return FALSE;
}

static gboolean
concerns_drivers (const char *assignment)
{
  /* That variable only chooses among drivers. */
  return !g_str_has_prefix (assignment, "OCL_ICD_VENDORS=") &&
         has_any_prefix (assignment, driver_prefixes, G_N_ELEMENTS (driver_prefixes));
}

static int
compare_strings (const void *a, const void *b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

char *
kiln_environment_digest (void)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);

  /* Copies of the texts would outlast kiln_environment_confine(). */
  g_autofree char **environment =
      g_memdup2 (environ, (g_strv_length (environ) + 1) * sizeof *environ);

  qsort (environment, g_strv_length (environment), sizeof *environment, compare_strings);
  for (char **assignment = environment; *assignment != NULL; assignment++)
    if (concerns_drivers (*assignment))
      g_checksum_update (checksum, (const guchar *) *assignment, strlen (*assignment) + 1);
  return g_strdup (g_checksum_get_string (checksum));
}

static gboolean
may_use_every_processor (void)
{
  cpu_set_t allowed;

  return sched_getaffinity (0, sizeof allowed, &allowed) == 0 &&
         CPU_COUNT (&allowed) == sysconf (_SC_NPROCESSORS_CONF);
}

void
kiln_environment_prepare (const char *scratch, gboolean is_for_runs)
{
  g_auto (GStrv) names = g_listenv ();

  for (char **name = names; *name != NULL; name++)
    if (g_str_has_prefix (*name, "OCLGRIND_") && !g_strv_contains (harmless_to_oclgrind, *name))
      g_unsetenv (*name);

  /* Without its cache, NVIDIA's driver takes over a second more to build a small program. */
  if (is_for_runs)
    g_setenv ("CUDA_CACHE_DISABLE", "0", FALSE);

  for (gsize i = 0; i < G_N_ELEMENTS (defaults); i++)
    if (defaults[i].unless == NULL || g_getenv (defaults[i].unless) == NULL)
      g_setenv (defaults[i].name, defaults[i].value != NULL ? defaults[i].value : scratch, FALSE);

  /* In a worker that has been idle, Linux can wake PoCL's threads on one core, and a kernel then
   * takes longer than in a host program. */
  if (may_use_every_processor ())
    g_setenv ("POCL_AFFINITY", "1", FALSE);

  /* Oclgrind counts its reports over all launches, and would fall silent in a warm worker. */
  g_setenv ("OCLGRIND_MAX_ERRORS", "2000000000", TRUE);

  /* The scratch folder already lies in the user's TMPDIR. */
  g_setenv ("TMPDIR", scratch, TRUE);
}

void
kiln_environment_watch_races (KilnRigour rigour)
{
  g_setenv ("OCLGRIND_DATA_RACES", "1", TRUE);
  if (rigour >= KILN_RIGOUR_ARITHMETIC)
    g_setenv (KILN_ARITHMETIC_VARIABLE, "1", TRUE);
  if (rigour >= KILN_RIGOUR_SAME_WRITES)
    g_setenv ("OCLGRIND_UNIFORM_WRITES", "1", TRUE);
}

void
kiln_environment_confine (const char *scratch)
{
  char **kept = environ;

  /* The text is wiped too, since a kernel can read all of this process's memory. */
  for (char **assignment = environ; *assignment != NULL; assignment++)
    if (concerns_drivers (*assignment) ||
        has_any_prefix (*assignment, general_prefixes, G_N_ELEMENTS (general_prefixes)))
      *kept++ = *assignment;
    else
      explicit_bzero (*assignment, strlen (*assignment));
  *kept = NULL;

  /* No other folder can be written. */
  g_setenv ("HOME", scratch, TRUE);
  g_setenv ("TMPDIR", scratch, TRUE);
  g_setenv ("POCL_CACHE_DIR", scratch, TRUE);
  g_setenv ("MESA_SHADER_CACHE_DISABLE", "true", TRUE);
}
