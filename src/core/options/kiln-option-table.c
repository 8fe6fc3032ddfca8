#include "config.h"

#include "core/options/kiln-option-table.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static const KilnSwitch switches[] = {
  { "-cl-mad-enable", KILN_SWITCH_GROUP_MATH, N_ ("Multiply-Add"),
    N_ ("Computes a * b + c in one step, with less accuracy") },
  { "-cl-no-signed-zeros", KILN_SWITCH_GROUP_MATH, N_ ("No Signed Zeros"),
    N_ ("Treats +0.0 and −0.0 as the same") },
  { "-cl-finite-math-only", KILN_SWITCH_GROUP_MATH, N_ ("Finite Math Only"),
    N_ ("Assumes that no value is NaN or infinite") },
  { "-cl-unsafe-math-optimizations", KILN_SWITCH_GROUP_MATH, N_ ("Unsafe Optimizations"),
    N_ ("Rearranges arithmetic in ways that IEEE 754 forbids") },
  { "-cl-fast-relaxed-math", KILN_SWITCH_GROUP_MATH, N_ ("Fast Relaxed Math"),
    N_ ("All of the above, and less accurate built-in functions") },
  { "-cl-denorms-are-zero", KILN_SWITCH_GROUP_MATH, N_ ("Denormals Are Zero"),
    N_ ("Lets the device flush the tiniest numbers to zero") },
  { "-cl-single-precision-constant", KILN_SWITCH_GROUP_MATH, N_ ("Single-Precision Constants"),
    N_ ("Reads 1.0 as 1.0f") },
  { "-cl-fp32-correctly-rounded-divide-sqrt", KILN_SWITCH_GROUP_MATH, N_ ("Correct Rounding"),
    N_ ("Rounds float division and sqrt exactly, if the device can") },

  { "-w", KILN_SWITCH_GROUP_WARNINGS, N_ ("No Warnings"), N_ ("Reports errors only") },
  { "-Werror", KILN_SWITCH_GROUP_WARNINGS, N_ ("Warnings Are Errors"),
    N_ ("Fails the build on any warning") },

  { "-cl-opt-disable", KILN_SWITCH_GROUP_CODE, N_ ("No Optimization"),
    N_ ("Turns the optimizer off, which can get round a compiler bug") },
  { "-g", KILN_SWITCH_GROUP_CODE, N_ ("Debug Information"),
    N_ ("Keeps source lines in the binary, if the driver can") },
  { "-cl-kernel-arg-info", KILN_SWITCH_GROUP_CODE, N_ ("Argument Information"),
    N_ ("Keeps the names and types of kernel arguments") },
  { "-cl-uniform-work-group-size", KILN_SWITCH_GROUP_CODE, N_ ("Uniform Work-Groups"),
    N_ ("Requires the local size to divide the global size") },
  { "-cl-no-subgroup-ifp", KILN_SWITCH_GROUP_CODE, N_ ("No Independent Sub-Groups"),
    N_ ("Promises that no sub-group waits for another to progress") },
  { "-cl-strict-aliasing", KILN_SWITCH_GROUP_CODE, N_ ("Strict Aliasing"),
    N_ ("Assumes that pointers of different types never overlap (OpenCL 1.0)") },

  { "-cl-nv-verbose", KILN_SWITCH_GROUP_VENDOR, N_ ("Register Report"),
    N_ ("Lists each kernel’s registers and spills in the log"), "NVIDIA*" },
  { "-cl-nv-maxrregcount=", KILN_SWITCH_GROUP_VENDOR, N_ ("Register Limit"),
    N_ ("Caps the registers that a kernel may use"), "NVIDIA*" },
  { "-cl-nv-opt-level=", KILN_SWITCH_GROUP_VENDOR, N_ ("Optimization Level"),
    N_ ("Chooses how hard the compiler optimizes"), "NVIDIA*" },
  { "-cl-intel-greater-than-4GB-buffer-required", KILN_SWITCH_GROUP_VENDOR, N_ ("Large Buffers"),
    N_ ("Uses 64-bit addresses, for buffers above 4 GB"), "Intel(R) OpenCL*Graphics" },
  { "-cl-intel-256-GRF-per-thread", KILN_SWITCH_GROUP_VENDOR, N_ ("Large Register File"),
    N_ ("Gives each thread twice the registers, and runs fewer threads"),
    "Intel(R) OpenCL*Graphics" },
};

const KilnSwitch *
kiln_switch_list (gsize *n_switches)
{
  *n_switches = G_N_ELEMENTS (switches);
  return switches;
}

const KilnSwitch *
kiln_switch_find (const char *flag)
{
  for (gsize i = 0; i < G_N_ELEMENTS (switches); i++)
    {
      const char *known = switches[i].flag;
      const char *rest = g_str_has_prefix (flag, known) ? flag + strlen (known) : NULL;

      if (rest == NULL)
        continue;
      if (g_str_has_suffix (known, "=")
              ? g_ascii_string_to_unsigned (rest, 10, 0, G_MAXINT, NULL, NULL)
              : *rest == '\0')
        return &switches[i];
    }
  return NULL;
}

gboolean
kiln_switch_suits_platform (const KilnSwitch *self, const char *platform)
{
  return self->platform == NULL ||
         (platform != NULL && g_pattern_match_simple (self->platform, platform));
}
