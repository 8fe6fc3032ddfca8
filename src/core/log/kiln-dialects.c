#include "core/log/kiln-dialects.h"

#include "core/kiln-regex.h"
#include "core/log/kiln-wordings.h"

#define MESSAGE KILN_LINE_IS_MESSAGE
#define NOISE KILN_LINE_IS_NOISE
#define TRAILER KILN_LINE_IS_TRAILER
#define VAGUE KILN_LINE_IS_VAGUE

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
  { MESSAGE,
    "[^:]{0,80}?" SEVERITY ": " POSITION
    "(?: <Spelling=(?<sfile>.*?):(?<sline>\\d+):(?<scolumn>\\d+)>)?: (?!(?:fatal )?error: |warning: )" TEXT },
  { MESSAGE, POSITION ": " SEVERITY ":\\s?" TEXT },
  { MESSAGE, "(?<file>.*?)\\((?<line>\\d+),(?<column>\\d+)\\) ?: " SEVERITY ": " TEXT },
  { NOISE, ".*?\\.(?:c|cc|cpp|cxx|hpp|cs|go|java|jl|mm?|py|rs):\\d+: " SEVERITY ": " },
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
  { MESSAGE, "[^\"]*\"(?<file>.*?)\", line (?<line>\\d+): " SEVERITY "(?: #[\\w-]+)?:\\s?" TEXT },
  { MESSAGE, POSITION ": in function .*\\): " TEXT },
  { MESSAGE, SAYS ("Error in \\w+ section, at offset") },
  { TRAILER,
    SAYS (
        "\\d+ (?:catastrophic )?errors? detected in the compilation|(?:Frontend|Codegen) phase failed|Clang front-end compilation failed") },
  { TRAILER,
    "(?i:internal )?(?i:error): " SAYS (
        "Failed to compile |Creating the executable|Compiling CL to IR|clc compiler invocation failed|Linking bitcode failed|HSAIL program is not finalized|The binary is incorrect or incomplete") },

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
  { MESSAGE,
    SAYS (
        "Error returned by cvms_|Compile Server Error|undefined reference to |kernel referenced an external function ") },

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
  { TRAILER, "(?:[\\w.-]+: )?(?i:(?:internal |fatal )?error ?): " SAYS (KILN_STAGE_FAILED) },

  /* These rows read LLVM's back ends. A driver may have dropped the “LLVM ERROR”. */
  { TRAILER, "(?:LLVM ERROR: |(?:fatal )?error: error in backend: )?" SAYS (
                 "Broken (?:module|function) found") },
  { MESSAGE, "(?:LLVM |(?:ld\\.lld|lld?|llc|opt|clang[\\w.-]*): )" SEVERITY ":(?: |$)" TEXT },
  { MESSAGE, SAYS (KILN_BACK_END_FAILURE "|UNREACHABLE executed") },
  { MESSAGE, SAYS ("unsupported (?:initializer for address space|call to function \\S+) in \\w") },

  { VAGUE, "(?:[\\w.]+: )?" SEVERITY ":(?: |$)" TEXT },
};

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
