#include <string.h>

#include "kiln-explanation.h"
#include "kiln-hints.h"
#include "kiln-test-folder.h"

#define AT "a.cl:1:1: error: "

/* A log, the one hint that it draws, and a part of the hint's text. */
static const char *const rows[][3] = {
  { "Invalid build options \"-I cl  -DA\"", "option-spacing", "single spaces" },
  { "Invalid build option: Files/kernels", "include-path-space", "“Files/kernels”" },
  { "error: Failed to open directory '\"/k\"'", "include-path-quotes", "quotes" },
  { "error: unknown argument: '-cl-nv-verbose'", "unknown-option", "-cl-nv-verbose" },
  { "error: invalid value 'CL2.2' in '-cl-std=CL2.2'", "language-version", "-cl-std=CL2.2" },
  { AT "use of undeclared identifier 'atomic_fetch_add'", "newer-language", "atomic_fetch_add" },
  { AT "implicit declaration of function 'work_group_reduce_add'", "optional-feature",
    "work_group_reduce_add" },
  { AT "'mine.h' file not found", "header-not-found", "-I" },
  { "error: The header “stdint.h” was not found.", "host-header", "stdint.h" },
  { "-DN=1 -D depth=6\n<built-in>:152:9: error: expected member name", "define-clash",
    "Suspects: depth." },
  { AT "definition of macro 'K' conflicts with an identifier used", "define-clash", "macro K" },
  { AT "redeclaration of '_cl_atom_add' must have the 'overloadable' attribute", "builtin-name",
    "called atom_add" },
  { AT "expected identifier or '('\nint local = 1;\n          ^", "keyword-as-name", "“local”" },
  { "error: Double type is not supported on this platform.", "no-double", "1.0f" },
  { AT "loading directly from pointer to type 'const __global half' requires cl_khr_fp16",
    "no-half", "vload_half" },
  { AT "call to 'atom_add' is ambiguous", "no-atomics", "atom_add" },
  { AT "implicit declaration of function 'amd_bfe'", "vendor-code", "fallback" },
  { "ld.lld: error: undefined hidden symbol: damp", "undefined-function", "function damp " },
  { "JIT session error: Symbols not found: [ f ]", "undefined-function", "function f " },
  { AT "call to '__cl_fmax' is ambiguous", "ambiguous-call", "of fmax" },
  { AT "non-kernel function variable cannot be declared in local address space", "local-scope",
    "top of a kernel" },
  { AT
    "passing '__generic float *' to parameter of type 'float *' changes address space of pointer",
    "generic-pointer", "T *p" },
  { "ptxas error   : Entry function 'k' uses too much shared data", "too-much-local-memory",
    "Shrink" },
  { AT "expected ';'\nx = 1 − g; // é\n     ^", "odd-character", "U+2212" },
  { AT "expected ';'\nx =\xe2\x80\x8b 1;\n     ^", "odd-character", "invisible character U+200B" },
  { AT "source file is not valid UTF-8", "garbage-in-source", "NUL" },
  { "fcl build 1 succeeded.", "misleading-log", "status code" },
  { "Error returned by cvms_element_build_from_source", "apple-compile-server", "CL_LOG_ERRORS" },
  { "LLVM ERROR: Brig container validation has failed", "compiler-bug", "-cl-opt-disable" },
  { "error: unknown target CPU 'generic'", "broken-driver", "reinstall" },
  { "clBuildProgram: CL_COMPILER_NOT_AVAILABLE", "no-compiler", "offline" },
  { "(3:0) : error : syntax error at 'inline'", "qualifier-order", "first" },
  { AT "invalid filename for #line directive", "glsl-line", "GLSL" },

  /* Healthy builds and ordinary slips. */
  { "ptxas info    : Used 8 registers" },
  { "a.cl:1:1: warning: double precision constant requires cl_khr_fp64, casting to single precision" },
  { AT "use of undeclared identifier 'pixl'\n/* größe € */ x = pixl; puts (\"−\");\n ^" },
  { "-Dflags=1\n" AT "expected expression\nlocal int x = ;\n ^" },
};

static void
test_kinds (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (GBytes) log = g_bytes_new_static (rows[i][0], strlen (rows[i][0]));
      g_autoptr (KilnExplanation) explanation = kiln_explanation_new (log, NULL, NULL);
      g_autoptr (GPtrArray) hints = kiln_hint_array_new ();

      g_test_message ("%s", rows[i][0]);
      kiln_hints_find (hints, explanation->diagnostics, explanation->unread, explanation->options);
      g_assert_cmpuint (hints->len, ==, rows[i][1] != NULL);
      if (rows[i][1] == NULL)
        continue;
      g_assert_cmpstr (((KilnHint *) hints->pdata[0])->id, ==, rows[i][1]);
      kiln_assert_contains (((KilnHint *) hints->pdata[0])->text, rows[i][2]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/hints/kinds", test_kinds);
  return g_test_run ();
}
