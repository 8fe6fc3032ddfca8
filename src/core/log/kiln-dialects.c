#include "core/log/kiln-dialects.h"

#include "core/kiln-regex.h"

#define MESSAGE KILN_LINE_IS_MESSAGE
#define NOISE KILN_LINE_IS_NOISE
#define TRAILER KILN_LINE_IS_TRAILER

#define SEVERITY "(?<severity>(?i:(?:fatal |catastrophic |internal )?error|warning|note|remark))"
#define POSITION "(?<file>.*?):(?<line>\\d+):(?<column>\\d+)"
#define TEXT "(?<message>.*)"
#define SAYS(start) "(?<message>(?:" start ").*)"

/* The first row that matches decides. Without a severity, a message is an error. */
static const struct
{
  KilnLineRole role;
  const char *pattern;
} dialects[] = {
  /* These rows read clang's format, which most drivers pass on. PoCL puts the severity first. */
  { NOISE, "In file included from |\\s+from .*:\\d+[:,]$" },
  { MESSAGE, SEVERITY
    ": " POSITION
    "(?: <Spelling=(?<sfile>.*?):(?<sline>\\d+):(?<scolumn>\\d+)>)?: (?!(?:fatal )?error: |warning: )" TEXT },
  { MESSAGE, POSITION ": " SEVERITY ":\\s?" TEXT },
  { MESSAGE, "(?<file>.*?)\\((?<line>\\d+),(?<column>\\d+)\\) ?: " SEVERITY ": " TEXT },
  { MESSAGE, "(?<file>.*?):(?<line>\\d+): " SEVERITY ": " TEXT },
  { NOISE, "(?:fatal )?error: too many errors emitted|\\d+ warnings? generated" },
  { TRAILER, SAYS ("\\d+ (?:warnings? and \\d+ )?errors? generated") },

  /* PoCL */
  { MESSAGE, SAYS ("Invalid build option|Unknown build option|Cannot find symbol") },
  { TRAILER, SAYS ("Device .* failed to build the program") },

  /* Mesa */
  { MESSAGE, "\\[" SEVERITY "\\] At word No\\.\\d+: \"(?<message>.*)\"" },
  { MESSAGE, "\\(file=.*?,index=\\d+\\): " TEXT },
  { MESSAGE, SAYS ("Couldn't create Clang invocation") },

  /* NVIDIA. The lines that ptxas gives are not the source's. */
  { NOISE, "\\(\\): Warning: Function .* overriding noinline attribute|ptxas (?:info| +\\.) " },
  { MESSAGE, "\\(\\): " SEVERITY ": " TEXT },
  { TRAILER, "ptxas fatal +: " SAYS ("Ptx assembly aborted") },
  { MESSAGE, "ptxas (?:[^;]*; )?(?<severity>error|fatal|warning) *: " TEXT },
  { MESSAGE, "Error in processing command line: " TEXT },

  /* AMD */
  { MESSAGE, "\"(?<file>.*?)\", line (?<line>\\d+): " SEVERITY "(?: #[\\w-]+)?:\\s?" TEXT },
  { MESSAGE, POSITION ": in function .*\\): " TEXT },
  { MESSAGE, SAYS ("Error in \\w+ section, at offset") },
  { TRAILER,
    SAYS ("\\d+ (?:catastrophic )?errors? detected in the compilation|Frontend phase failed") },
  { TRAILER,
    "(?i:internal )?(?i:error): " SAYS (
        "Failed to compile |Creating the executable|Compiling CL to IR|clc compiler invocation failed|Linking bitcode failed") },

  /* Intel */
  { NOISE, "Error: unimplemented function\\(s\\) used:$" },
  { MESSAGE, "(?<message>\\S+ is undefined)\\s*$" },
  { MESSAGE, "JIT session error: " TEXT },
  { MESSAGE, SAYS ("Unrecognized build options: ") },
  { MESSAGE, "Compiler " SEVERITY ": " TEXT },
  { TRAILER, SAYS ("Compilation failed|Failed to build device program|CompilerException ") },
  { TRAILER,
    "(?i:error): " SAYS (
        "backend compiler failed|(?:Optimizer|OpenCL parser) FAILED|front end compiler failed") },

  /* Apple */
  { NOISE,
    ".*(?:Build Program driver returned|could not build program for 0x|Compiler build log:$)" },
  { MESSAGE, SAYS ("Error returned by cvms_|Compile Server Error|undefined reference to ") },

  /* Arm */
  { TRAILER,
    "error: " SAYS (
        "Compiler frontend failed|Failed to handle \\w+ build options|encountered invalid build options") },

  /* Vivante */
  { MESSAGE, "\\((?<line>\\d+):(?<column>\\d+)\\) ?: " SEVERITY " ?: " TEXT },

  /* Xilinx */
  { MESSAGE, SEVERITY ": \\[(?:v\\+\\+|XOCC|HLS) [\\d-]+\\] (?<message>.*): " POSITION "\\s*$" },
  { TRAILER, "ERROR: \\[(?:v\\+\\+|XOCC) 60-\\d+\\] " TEXT },

  /* What is left is the host program's if it speaks of the call or its code. */
  { NOISE,
    "(?i).*\\b(?:cl(?:Build|Compile|Link|Create)\\w+|CL_(?-i)[A-Z_]{8,}|(?i)(?:failed to|could not|unable to|cannot) (?:build|compile) (?:the )?(?:opencl )?(?:program|kernel))" },
  { MESSAGE, "(?:[\\w.]+: |LLVM )?" SEVERITY ":(?: |$)" TEXT },

  /* These rows read LLVM's back ends, where a driver has dropped the “LLVM ERROR”. */
  { MESSAGE,
    SAYS (
        "Cannot select: |Do not know how to (?:split|expand|promote|widen|scalarize) |Broken (?:module|function) found|UNREACHABLE executed") },
};

/* The first row that matches anywhere decides. */
static const struct
{
  const char *driver;
  const char *pattern;
} makers[] = {
  { "NVIDIA", "<kernel>|ptxas |Don't understand command line|'NVIDIA " },
  { "PoCL",
    "<Spelling=|/pocl/|in kernel library|failed to build the program|^error: \\S+:\\d+:\\d+: " },
  { "Apple",
    "<program source>|program_source:|cl2Metal|cvms_|OpenCLErrorBreak|OpenCL Error : |OpenCL\\.framework" },
  { "Qualcomm Adreno", "BC-src-code" },
  { "Arm Mali", "<source>|Compiler frontend failed|encountered invalid build options" },
  { "clvk", "clvk-\\w+/|clspv" },
  { "Vivante", "\\(\\d+:\\d+\\) ?: (?:error|warning)" },
  { "Xilinx", "\\[(?:v\\+\\+|XOCC) " },
  { "Intel FPGA", "\\baoc: " },
  { "AMD",
    "comgr|\\bOCL\\w+(?:\\.tmp)?\\.cl|hsa_\\w+ section|Brig container|Creating the executable|from CL (?:or HIP source )?to LLVM" },
  { "Intel",
    "fcl build|backend compiler failed|(?:^|: )\\d+:\\d+:\\d+: (?:error|warning)|Compilation started|Double type is not supported on this platform|front end compiler failed" },
  { "Oclgrind", "Oclgrind" },
  { "Mesa", "mesa3d|At word No\\.|Couldn't create Clang|Error executing LLVM compilation action" },

  /* Both call the source input.cl, but only Oclgrind quotes it with a caret. */
  { "Oclgrind", "\\binput\\.cl:.*\\n.*\\n[ \\t~]*\\^" },
  { "Mesa", "\\binput\\.cl:" },
};

/* Platforms and devices, as a host program prints them. A vendor's name does not count beside that
 * of a driver for many vendors' chips, or in the name of a processor. */
static const struct
{
  const char *driver;
  const char *pattern;
  gboolean is_vendor;
} platforms[] = {
  { "PoCL", "Portable Computing Language|\\bPoCL\\b" },
  { "Mesa", "\\b(?:[Rr]usticl|Clover|Mesa)\\b" },
  { "Apple", "\\bApple\\b" },
  { "NVIDIA", "\\b(?:NVIDIA|GeForce|Quadro)\\b", TRUE },
  { "AMD", "AMD Accelerated|AMD-APP|\\bRadeon\\b|\\bgfx\\d{3}|\\bROCm\\b", TRUE },
  { "Intel", "Intel\\(R\\) (?:OpenCL|CPU Runtime|Iris|Arc|.*Graphics)", TRUE },
  { "Arm Mali", "\\bMali-|ARM Platform", TRUE },
  { "Qualcomm Adreno", "\\bAdreno\\b|QUALCOMM", TRUE },
};

/* Old drivers of several makers leave the file's name out. Such a log is most often NVIDIA's. */
#define NAMELESS "^(?:.*: )?:\\d+:\\d+: "

/* Returns the driver that @log names, or NULL unless it names exactly one. */
static const char *
find_named_driver (const char *log)
{
  const char *named = NULL;
  gboolean is_vendor = TRUE;

  for (gsize i = 0; i < G_N_ELEMENTS (platforms); i++)
    if ((is_vendor || !platforms[i].is_vendor) && kiln_regex_matches (platforms[i].pattern, log, 0))
      {
        if (named != NULL)
          return NULL;
        named = platforms[i].driver;
        is_vendor = platforms[i].is_vendor;
      }
  return named;
}

const char *
kiln_dialects_name_driver (const char *log)
{
  const char *named;

  for (gsize i = 0; i < G_N_ELEMENTS (makers); i++)
    if (kiln_regex_matches (makers[i].pattern, log, G_REGEX_MULTILINE))
      return makers[i].driver;

  named = find_named_driver (log);
  return named == NULL && kiln_regex_matches (NAMELESS, log, G_REGEX_MULTILINE) ? "NVIDIA" : named;
}

static GRegex *const *
get_regexes (void)
{
  static GRegex *regexes[G_N_ELEMENTS (dialects)];
  static gsize compiled;

  if (g_once_init_enter (&compiled))
    {
      for (gsize i = 0; i < G_N_ELEMENTS (dialects); i++)
        regexes[i] = kiln_regex_new (dialects[i].pattern, G_REGEX_ANCHORED);
      g_once_init_leave (&compiled, 1);
    }
  return regexes;
}

static guint
fetch_number (const GMatchInfo *match, const char *group)
{
  g_autofree char *digits = g_match_info_fetch_named (match, group);
  guint64 number = 0;

  if (digits != NULL)
    g_ascii_string_to_unsigned (digits, 10, 0, G_MAXUINT, &number, NULL);
  return number;
}

static KilnLogPosition
fetch_position (const GMatchInfo *match, const char *file, const char *line, const char *column)
{
  return (KilnLogPosition){ g_match_info_fetch_named (match, file), fetch_number (match, line),
                            fetch_number (match, column) };
}

static KilnLineRole
read_match (const GMatchInfo *match, KilnLineRole role, KilnLogEntry *entry)
{
  g_autofree char *severity = g_match_info_fetch_named (match, "severity");
  char initial = severity != NULL ? g_ascii_tolower (*severity) : 'e';

  if (role == NOISE || initial == 'r')
    return NOISE;

  *entry = (KilnLogEntry){
    .severity = initial == 'w'   ? KILN_SEVERITY_WARNING
                : initial == 'n' ? KILN_SEVERITY_NOTE
                                 : KILN_SEVERITY_ERROR,
    .message = g_strchomp (g_match_info_fetch_named (match, "message")),
    .position = fetch_position (match, "file", "line", "column"),
    .spelling = fetch_position (match, "sfile", "sline", "scolumn"),
  };
  return role;
}

KilnLineRole
kiln_dialects_read (const char *const *starts, KilnLogEntry *entry)
{
  for (gsize i = 0; **starts != '\0' && i < G_N_ELEMENTS (dialects); i++)
    for (const char *const *start = starts; *start != NULL; start++)
      {
        g_autoptr (GMatchInfo) match = NULL;

        if (g_regex_match (get_regexes ()[i], *start, 0, &match))
          return entry != NULL ? read_match (match, dialects[i].role, entry) : dialects[i].role;
      }
  return KILN_LINE_IS_UNKNOWN;
}
