#include "config.h"

#include "kiln-hints.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* The first errors are the causes; the rest mostly follow from them. */
#define MAX_ERRORS 20

#define UNDECLARED                                                                                 \
  "(?:undeclared identifier|implicit declaration of function|undeclared function|no matching function for call to) '"
#define FOREIGN_HEADER                                                                             \
  "opencl-c(?:-base)?\\.h|cl_kernel\\.h|<built-in>|/clc/|_kernel(?:_c)?\\.h|pocl_\\w+\\.h|_builtin_renames\\.h"

typedef enum
{
  IN_ERROR, /* an error's message */
  IN_ANY,   /* that, or the rest of the log */
} Where;

/* "{}" in a text stands for what the pattern captures. Each hint is given once. */
static const struct
{
  const char *id;
  Where where;
  const char *pattern;
  const char *source; /* which the error's source line must match too, and then captures */
  const char *text;
  const char *unless; /* the ID of a hint that says it better */
} kinds[] = {
  { "option-spacing", IN_ERROR, "Invalid build options \".*(?:  | \")", NULL,
    N_ ("This driver rejects extra white space in the options. Join them with single spaces, and trim both ends.") },
  { "include-path-space", IN_ERROR, "Invalid build option: ([^-\\s]\\S*)", NULL,
    N_ ("The driver took “{}” for an option, so it probably split an -I path at a space. Give it the cooked source, which needs no -I.") },
  { "include-path-quotes", IN_ERROR, "Failed to open directory '\"", NULL,
    N_ ("This driver keeps the quotes around an -I path as part of it. Drop them, or give it the cooked source, which needs no -I.") },
  { "language-version", IN_ERROR,
    "(?:invalid value .* in '|Invalid build option: |Unrecognized build options: )(-cl-std=[^\\s']*)",
    NULL,
    N_ ("The device does not take {}. Pass a version that it lists, spelt like -cl-std=CL1.2.") },
  { "unknown-option", IN_ERROR,
    "(?:Don't understand command line argument \"|unknown argument:? '|Invalid build option: |Unrecognized build options: )(-(?!cl-std=)[^\\s\"']+)",
    NULL,
    N_ ("The driver does not know {}. Check its spelling, and pass a vendor’s option only to that vendor’s platform."),
    "rejected-option" },
  { "optional-feature", IN_ERROR,
    UNDECLARED
    "(work_group_(?:reduce|scan|all|any|broadcast)\\w*|sub_group_\\w+|get_sub_group_\\w+|enqueue_kernel|get_default_queue|\\w*(?:read|write)_pipe|to_(?:global|local|private))'",
    NULL,
    N_ ("{} is optional in OpenCL C 3.0, and absent before 2.0. Pass -cl-std, test the feature’s __opencl_c_… macro, and keep a fallback.") },
  { "newer-language", IN_ERROR,
    UNDECLARED
    "(atomic_(?:fetch_\\w+|load|store|init|exchange|compare_exchange_\\w+|u?int|flag)\\w*|memory_(?:order|scope)_\\w+|get_(?:global|local)_linear_id|get_enqueued_local_size|work_group_barrier|ctz)'",
    NULL,
    N_ ("{} came with OpenCL C 2.0, and drivers default to 1.x. Pass -cl-std=CL2.0 or -cl-std=CL3.0, whichever the device lists.") },
  { "host-header", IN_ERROR,
    "(?:['\"]|“)(std(?:int|io|lib|bool|def)\\.h|math\\.h|string\\.h|assert\\.h|limits\\.h|float\\.h)(?:['\"]|”) (?:file|was) not found",
    NULL,
    N_ ("{} is a header of the host’s C library, which OpenCL C does not have. Keep it out of kernels: their types and math functions are built in.") },
  { "header-not-found", IN_ERROR, "^'[^']+' file not found|cannot open source file", NULL,
    N_ ("Drivers differ in where they look for headers. Pass -I, or give the driver the cooked source.") },
  { "builtin-name", IN_ERROR, "'(?:_cl_)?(\\w+)' must have the 'overloadable' attribute", NULL,
    N_ ("The driver has a built-in called {}. Give your function another name.") },
  { "keyword-as-name", IN_ERROR,
    "^expected (?:identifier|member name|unqualified-id|expression)|^parameter name omitted",
    "\\w[\\s*]+(local|global|kernel|constant|private|generic|pipe|half|read_only|write_only)\\s*[,;=)[]",
    N_ ("“{}” is a keyword in OpenCL C, so it cannot be a name. Rename it.") },
  { "no-double", IN_ANY,
    "requires cl_khr_fp64 (?:support|extension)|Double type is not supported|" UNDECLARED
    "double\\d+'",
    NULL,
    N_ ("This device lacks double, or wants “#pragma OPENCL EXTENSION cl_khr_fp64 : enable”. Otherwise use float, and write 1.0f for 1.0.") },
  { "no-half", IN_ERROR,
    "(?:loading directly from|assigning directly to) pointer to type .*half|direct use of type \"half\"|of type '(?:__\\w+ )?half' is not allowed",
    NULL,
    N_ ("Without cl_khr_fp16, half is only a storage format. Enable the extension if the device has it, or use vload_half and vstore_half.") },
  { "no-atomics", IN_ERROR,
    "call to '(?:_cl_|__cl_)?(atom_\\w+)' is ambiguous|'(atom_\\w+)' requires|" UNDECLARED
    "(?:_cl_)?(atom_\\w+)'",
    NULL,
    N_ ("The device lacks {} for this type, or wants its extension enabled. 64-bit atomics need cl_khr_int64_base_atomics; without it, build them from 32-bit ones.") },
  { "vendor-code", IN_ERROR,
    UNDECLARED
    "(?:amd|intel|arm)_\\w+'|instruction not supported on this GPU|cannot compile inline asm|invalid (?:instruction|output constraint)",
    NULL,
    N_ ("This is code for one vendor or chip. Guard it with the extension’s macro, and keep a plain fallback.") },
  { "undefined-function", IN_ERROR,
    "(?:unsupported call to function|[Uu]ndefined external function:?|undefined (?:hidden )?symbol:|undefined reference to|Unresolved extern(?:al)? (?:function|reference to)|Cannot find symbol|Symbols not found: \\[|Unrecognized function call:) ['\"`]?(\\w+)",
    NULL,
    N_ ("The function {} is declared but has no body. If it is defined as plain “inline”, write “static inline”.") },
  { "ambiguous-call", IN_ERROR,
    "call to '(?:_cl_|__cl_)?(?!atom_|_cl_atom_|__cl_atom_)(\\w+)' is ambiguous", NULL,
    N_ ("The arguments of {} mix types, such as float, double and int. Cast them to one type.") },
  { "local-scope", IN_ERROR,
    "outermost scope of a kernel|non-kernel function variable|can only appear in __kernel functions",
    NULL,
    N_ ("Local memory may be declared only at the top of a kernel, though some drivers let it pass. Declare it there, and pass a pointer.") },
  { "generic-pointer", IN_ERROR, "passing '(?:const )?__generic .* changes address space", NULL,
    N_ ("Plain pointers are generic here, but array parameters stay private. Write “T *p” for “T p[N]”, or pass -cl-std=CL1.2.") },
  { "too-much-local-memory", IN_ANY,
    "uses too much shared data|local memory (?:\\(\\d+\\) )?(?:limit exceeded|exceeds)|newComputePipelineState failed",
    NULL, N_ ("The kernel needs more local memory than the device has. Shrink its local arrays.") },
  { "garbage-in-source", IN_ERROR, "source file is not valid UTF-8", NULL,
    N_ ("The source has stray bytes. If they vary from run to run, the host passes a buffer without its final NUL or with a wrong length.") },
  { "apple-compile-server", IN_ANY, "cvms_element_build|Compile Server Error", NULL,
    N_ ("Apple’s GPU compiler failed without saying why. Set CL_LOG_ERRORS=stdout for more, try the CPU device, and update macOS.") },
  { "compiler-bug", IN_ERROR,
    "Brig container validation|Arguments mismatch for instruction|Cannot select: ", NULL,
    N_ ("The compiler’s back end failed on its own output, which is a bug in the driver. Try -cl-opt-disable, or another driver.") },
  { "broken-driver", IN_ERROR,
    "cannot open file '.*\\.bc'|unknown target CPU|malformed or corrupted AST", NULL,
    N_ ("The driver’s installation is broken, or older than the chip, so every kernel will fail. Update or reinstall it.") },
  { "no-compiler", IN_ANY, "CL_COMPILER_NOT_AVAILABLE", NULL,
    N_ ("This platform has no compiler. Compile the kernel with the vendor’s offline tool, and load the binary.") },
  { "misleading-log", IN_ANY, "fcl build \\d+ succeeded", NULL,
    N_ ("“fcl build succeeded” is only the first stage. Trust the status code, and build on a second driver to get a message.") },
  { "qualifier-order", IN_ERROR, "syntax error at 'inline'", NULL,
    N_ ("This parser wants qualifiers in one order. Put “__kernel” and “inline” first.") },
  { "glsl-line", IN_ERROR, "invalid filename for #line", NULL,
    N_ ("“#line N M” is GLSL. In OpenCL C, the second part is a file’s name in quotes.") },
  { "define-clash", IN_ERROR, "definition of macro '(\\w+)' conflicts with an identifier", NULL,
    N_ ("The macro {} rewrites a name in the driver’s own header. Rename it, best in capitals with a prefix.") },
};

static void
hint_free (gpointer hint)
{
  g_free (((KilnHint *) hint)->text);
  g_free (hint);
}

GPtrArray *
kiln_hint_array_new (void)
{
  return g_ptr_array_new_with_free_func (hint_free);
}

void
kiln_hint_array_add (GPtrArray *hints, const char *id, const char *text)
{
  KilnHint *hint;

  for (guint i = 0; i < hints->len; i++)
    if (g_str_equal (((KilnHint *) hints->pdata[i])->text, text))
      return;

  hint = g_new (KilnHint, 1);
  *hint = (KilnHint){ id, g_utf8_make_valid (text, -1) };
  g_ptr_array_add (hints, hint);
}

static gboolean
has_id (gconstpointer hint, gconstpointer id)
{
  return g_strcmp0 (((const KilnHint *) hint)->id, id) == 0;
}

/* The last group that took part, "" if there is none, and NULL if there is no match. */
static char *
capture (GRegex *regex, const char *text)
{
  g_autoptr (GMatchInfo) match = NULL;
  int n_groups;

  if (text == NULL || !g_regex_match (regex, text, 0, &match))
    return NULL;
  n_groups = g_match_info_get_match_count (match);
  return n_groups > 1 ? g_match_info_fetch (match, n_groups - 1) : g_strdup ("");
}

static GRegex *
compile (const char *pattern)
{
  return g_regex_new (pattern, G_REGEX_RAW, 0, NULL);
}

static char *
find_evidence (gsize kind, GPtrArray *errors, const char *rest)
{
  g_autoptr (GRegex) regex = compile (kinds[kind].pattern);
  g_autoptr (GRegex) in_source = kinds[kind].source != NULL ? compile (kinds[kind].source) : NULL;

  for (guint i = 0; i < errors->len; i++)
    {
      const KilnDiagnostic *error = errors->pdata[i];
      g_autofree char *evidence = capture (regex, error->message);
      char *word = evidence != NULL && in_source != NULL ? capture (in_source, error->source_line)
                                                         : g_steal_pointer (&evidence);

      if (word != NULL)
        return word;
    }
  return kinds[kind].where == IN_ANY ? capture (regex, rest) : NULL;
}

/* Drivers' headers name their parameters in lower case, so such a define is the suspect. */
static void
find_define_clash (GPtrArray *hints, GPtrArray *errors, const char *options)
{
  g_autoptr (GRegex) header = compile (FOREIGN_HEADER);
  g_autoptr (GRegex) defines = compile ("(?:^|\\s)-D ?([a-z]\\w*)");
  const KilnDiagnostic *first = errors->len > 0 ? errors->pdata[0] : NULL;
  g_autoptr (GString) names = g_string_new (NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *text = NULL;

  if (first == NULL || options == NULL || first->place.path != NULL ||
      !g_regex_match (header, first->file != NULL ? first->file : first->message, 0, NULL))
    return;

  for (g_regex_match (defines, options, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *name = g_match_info_fetch (match, 1);

      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", name);
    }
  if (names->len == 0)
    return;

  text = g_strdup_printf (
      _ ("The errors are in the driver’s own header, where a -D option rewrites a name. Suspects: %s. Rename it, best in capitals with a prefix."),
      names->str);
  kiln_hint_array_add (hints, "define-clash", text);
}

/* The first character on the line that is not ASCII and in no comment or literal, or 0. */
static gunichar
find_odd_character (const char *line)
{
  g_autoptr (GRegex) harmless =
      g_regex_new ("/\\*.*?(?:\\*/|$)|^[^/]*\\*/|//.*|\"(?:\\\\.|[^\"])*\"", 0, 0, NULL);
  g_autofree char *code = g_regex_replace_literal (harmless, line, -1, 0, "", 0, NULL);

  for (const char *p = code; p != NULL && *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);
      gboolean hides_in_word =
          g_unichar_get_script (c) == G_UNICODE_SCRIPT_CYRILLIC &&
          (g_ascii_isalpha (*g_utf8_next_char (p)) || (p > code && g_ascii_isalpha (p[-1])));

      if (hides_in_word || (c > 0x7f && !g_unichar_isalpha (c)))
        return c;
    }
  return 0;
}

static void
find_look_alike (GPtrArray *hints, GPtrArray *errors)
{
  for (guint i = 0; i < errors->len; i++)
    {
      const KilnDiagnostic *error = errors->pdata[i];
      gunichar odd = error->source_line != NULL ? find_odd_character (error->source_line) : 0;
      g_autofree char *text = NULL;
      char spelt[7] = "";

      if (odd == 0)
        continue;

      g_unichar_to_utf8 (odd, spelt);
      if (g_unichar_isgraph (odd) && !g_unichar_isspace (odd))
        text = g_strdup_printf (
            _ ("Line %u has “%s” (U+%04X), which only looks like the ASCII character. Type it again."),
            error->line, spelt, odd);
      else
        text = g_strdup_printf (
            _ ("Line %u has the invisible character U+%04X. Delete it, or type the line again."),
            error->line, odd);
      kiln_hint_array_add (hints, "odd-character", text);
      return;
    }
}

void
kiln_hints_find (GPtrArray *hints, GPtrArray *diagnostics, const char *rest, const char *options)
{
  g_autoptr (GPtrArray) errors = g_ptr_array_new ();

  for (guint i = 0; i < diagnostics->len && errors->len < MAX_ERRORS; i++)
    if (((KilnDiagnostic *) diagnostics->pdata[i])->severity == KILN_SEVERITY_ERROR)
      g_ptr_array_add (errors, diagnostics->pdata[i]);

  find_define_clash (hints, errors, options);
  find_look_alike (hints, errors);
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autofree char *evidence = find_evidence (i, errors, rest);
      g_autoptr (GString) text = NULL;

      if (evidence == NULL ||
          g_ptr_array_find_with_equal_func (hints, kinds[i].unless, has_id, NULL))
        continue;
      text = g_string_new (_ (kinds[i].text));
      g_string_replace (text, "{}", evidence, 0);
      kiln_hint_array_add (hints, kinds[i].id, text->str);
    }
}
