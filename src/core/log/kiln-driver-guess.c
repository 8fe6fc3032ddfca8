#include "core/log/kiln-driver-guess.h"

#include "core/kiln-regex.h"

typedef struct
{
  const char *driver;
  const char *pattern;
  gboolean is_vendor; /* The driver is only for its vendor's own chips. */
} Sign;

/* No other driver writes these. The first row that matches decides. */
static const Sign sure_signs[] = {
  { "PoCL",
    "<Spelling=|(?:/pocl/|\\\\pocl\\\\)(?:kcache|uncached|include)|tempfile[_-][\\w-]+\\.cl|symbol \\S+ in kernel library|^(?:.*: )?Device .* failed to build the program" },
  { "NVIDIA",
    "<kernel>:|ptxas (?:application|info|error|fatal|warning)|Don't understand command line" },
  { "Apple",
    "<program source>|program_source:|cl2Metal|cvms_|kernel referenced an external function|OpenCLErrorBreak|OpenCL (?:Build )?(?:Error|Warning) : |OpenCL\\.framework" },
  { "Qualcomm Adreno", "BC-src-code" },
  { "Arm Mali", "Compiler frontend failed|encountered invalid build options" },
  { "clvk", "clvk-\\w+/|\\bclspv: " },
  { "Vivante", "\\(\\d+:\\d+\\) ?: (?:error|warning)" },
  { "Xilinx", "\\[(?:v\\+\\+|XOCC) " },
  { "Intel FPGA", "\\baoc: " },
  { "AMD",
    "comgr-\\w+[/\\\\]|[/\\\\](?:OCL\\w+(?:\\.tmp)?|(?:t|AMD)_\\d+_\\d+)\\.cl\\b|hsa_\\w+ section|Brig container|Creating the executable|from CL (?:or HIP source )?to LLVM"
    "|Clang front-end compilation failed|(?:Frontend|Codegen) phase failed|Compiling CL to IR|HSAIL program" },
  { "Intel Beignet", "stringInput\\.cl" },
  { "Intel",
    "fcl build \\d|\\bIGC: |backend compiler failed|Double type is not supported on this platform|front end compiler failed|Failed to build device program" },
  { "Oclgrind", "^Oclgrind - |OCLGRIND FATAL" },
  { "Mesa", "-mesa3d|At word No\\.|Couldn't create Clang|Error executing LLVM compilation action" },
};

/* These are typical of one driver, but other programs write them too. */
static const Sign weak_signs[] = {
  { "PoCL", "^error: [^\\s<]\\S*:\\d+:\\d+: (?!(?:fatal )?error: |warning: )" },
  { "Arm Mali", "<source>:\\d", TRUE },
  { "Intel", "(?:^|: ?)\\d+:\\d+:\\d+: (?:fatal error|error|warning)|Compilation started$", TRUE },

  /* Both call the source input.cl, but only Oclgrind quotes it with a caret. */
  { "Oclgrind", "\\binput\\.cl:.*\\n.*\\n[ \\t~]*\\^" },
  { "Mesa", "\\binput\\.cl:" },
};

/* Platforms and devices, as a host program prints them. A vendor's name does not count beside that
 * of a driver for many vendors' chips, or in the name of a processor. */
static const Sign platforms[] = {
  { "PoCL", "Portable Computing Language|\\bPoCL\\b|\\bpthread-\\w" },
  { "Mesa", "\\b(?:[Rr]usticl|Clover|Mesa)\\b|(?:, |\\()DRM \\d" },
  { "Apple", "\\bApple\\b(?! (?:clang|LLVM))|Radeon .*Compute Engine" },
  { "Oclgrind", "\\bOclgrind\\b" },
  { "clvk", "\\bclvk\\b" },
  { "Microsoft OpenCLOn12", "\\bOpenCLOn12\\b" },
  { "NVIDIA", "\\b(?:NVIDIA|GeForce|Quadro)\\b", TRUE },
  { "AMD",
    "AMD Accelerated|AMD-APP|(?<!with )\\bRadeon\\b|\\bgfx\\d{3}|\\bROCm\\b|amd-amdhsa|amdgpu-pro",
    TRUE },
  { "Intel",
    "Intel(?:\\(R\\))? (?:OpenCL|CPU Runtime|Iris|Arc|.*Graphics)|(?<!Radeon )\\bU?HD Graphics",
    TRUE },
  { "Arm Mali", "\\bMali-|ARM Platform", TRUE },
  { "Qualcomm Adreno", "\\bAdreno\\b|QUALCOMM", TRUE },
};

/* Old drivers of several makers leave the file's name out. Such a log is most often NVIDIA's,
 * unless it speaks of another maker. */
#define NAMELESS "^(?:.*: )?:\\d+:\\d+: "
#define OTHER_MAKERS "(?i)\\b(?:Intel|AMD|ATI|Apple|Mali|Adreno)\\b"

/* On a Mac, the driver of every vendor's chip is Apple's. */
#define MAC "(?<![\\w:/.])/(?:Applications|Users)/|\\b(?:macOS|Mac OS X|MacBook|Darwin)\\b"

/* PyOpenCL says which of the devices it was. */
#define BUILT_ON "Build on <pyopencl\\.Device .*"

static const Sign *
find_first (const Sign *signs, gsize n_signs, const char *log)
{
  for (gsize i = 0; i < n_signs; i++)
    if (kiln_regex_matches (signs[i].pattern, log, G_REGEX_MULTILINE))
      return &signs[i];
  return NULL;
}

/* Returns the platform that @log names, or NULL if it names none or @is_one_of_many. */
static const Sign *
find_named (const char *log, gboolean *is_one_of_many)
{
  g_autoptr (GRegex) built_on = kiln_regex_new (BUILT_ON, 0);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *line =
      g_regex_match (built_on, log, 0, &match) ? g_match_info_fetch (match, 0) : NULL;
  const char *text = line != NULL ? line : log;
  const Sign *end = platforms + G_N_ELEMENTS (platforms);
  const Sign *named = find_first (platforms, G_N_ELEMENTS (platforms), text);
  const Sign *other = named != NULL ? find_first (named + 1, end - named - 1, text) : NULL;

  *is_one_of_many = other != NULL && other->is_vendor == named->is_vendor;
  return *is_one_of_many ? NULL : named;
}

const char *
kiln_guess_driver (const char *log)
{
  const Sign *sure = find_first (sure_signs, G_N_ELEMENTS (sure_signs), log);
  const Sign *weak, *named;
  gboolean is_one_of_many;

  if (sure != NULL)
    return sure->driver;

  weak = find_first (weak_signs, G_N_ELEMENTS (weak_signs), log);
  named = find_named (log, &is_one_of_many);
  if (named != NULL && (weak == NULL || !named->is_vendor))
    return named->is_vendor && kiln_regex_matches (MAC, log, 0) ? "Apple" : named->driver;
  if (weak != NULL)
    return named == NULL || !weak->is_vendor || g_str_equal (weak->driver, named->driver)
               ? weak->driver
               : NULL;

  return !is_one_of_many && kiln_regex_matches (NAMELESS, log, G_REGEX_MULTILINE) &&
                 !kiln_regex_matches (OTHER_MAKERS, log, 0)
             ? "NVIDIA"
             : NULL;
}
