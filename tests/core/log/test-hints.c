#include <string.h>

#include "core/cook/kiln-dump.h"
#include "core/log/kiln-explanation.h"
#include "core/log/kiln-hint-kinds.h"
#include "core/log/kiln-hints.h"
#include "core/log/kiln-log.h"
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
  { AT "use of type 'double' requires cl_khr_fp64\nsupport", "no-double", "1.0f" },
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
  { "Build options: -DA  -DB\nclBuildProgram: CL_INVALID_BUILD_OPTIONS", "option-spacing",
    "single spaces" },
  { AT "use of undeclared identifier 'get_sub_group_id'", "optional-feature",
    "__opencl_c_subgroups" },
  { AT "use of undeclared identifier 'enqueue_kernel'", "optional-feature",
    "__opencl_c_device_enqueue" },
  { AT "OpenCL C version 3.0 does not support the 'pipe' type qualifier", "optional-feature",
    "__opencl_c_pipes" },
  { AT "access qualifier can only be used for pipe and image type\nread_only pipe int p\n^",
    "optional-feature", "__opencl_c_pipes" },
  { AT "use of undeclared identifier 'to_global'", "optional-feature", "generic_address_space" },
  { AT
    "passing '__global int *__private' to parameter of type '__private int *' changes address space of pointer",
    "optional-feature", "declare the parameter" },
  { AT "access qualifier 'read_write' can not be used for '__read_write image2d_t' prior to",
    "optional-feature", "__opencl_c_read_write_images" },
  { AT "program scope variable must reside in constant address space", "optional-feature",
    "program_scope_global_variables" },
  { AT "use of undeclared identifier 'ctz'", "newer-language", "ctz came with OpenCL C 2.0" },
  { AT "conflicting types for 'popcount'", "builtin-name", "called popcount" },
  { AT "use of type 'double' requires cl_khr_fp64 and __opencl_c_fp64 support", "no-double",
    "cl_khr_fp64" },
  { AT "use of undeclared identifier 'half4'", "no-half", "cl_khr_fp16" },
  { AT "call to '_cl_atom_max' is ambiguous", "no-atomics", "cl_khr_int64_extended_atomics" },
  { AT "use of declaration 'atom_inc' requires cl_khr_global_int32_base_atomics", "no-atomics",
    "lacks atom_inc" },
  { "Cannot find symbol _Z4dampf in kernel library", "undefined-function", "function damp " },
  { AT "expected ';'\n<U+FEFF>int x;\n^", "odd-character", "invisible character U+FEFF" },
  { "\"a.cl\", line 1: error: unrecognized token", "odd-character", "byte order mark" },
  { "OpenCL Error : Error: Build Program driver returned (517)", "apple-compile-server",
    "CPU device" },
  { "Error: Failed to compile opencl source (from CL to LLVM IR).", "unclear-log",
    "another device" },
  { "ld.lld: error: undefined symbol: схема", "undefined-function", "function схема " },
  { "Invalid build option: Déjà/Åsa", "include-path-space", "“Déjà/Åsa”" },
  { "-D lanes=4 -D width=64\n<built-in>:90:9: error: expected member name\nint width;\n    ^",
    "define-clash", "Suspects: width." },
  { AT "call to 'atomic_cmpxchg' is ambiguous", "atomic-type", "atom_…" },
  { AT "call to '_cl_atomic_add' is ambiguous", "atomic-type", "atomic_add takes" },
  { "error: unsupported call to function get_num_groups", "missing-builtin", "get_num_groups is" },
  { "Cannot find symbol _Z8_cl_sqrtf in kernel library", "missing-builtin", "sqrt is" },
  { "error: unable to execute command: Segmentation fault", "driver-crashed", "crashed" },
  { AT "OpenCL extension 'cl_khr_fp64' is unsupported", "no-double", "1.0f" },
  { AT "OpenCL extension 'cl_khr_fp16' is unsupported", "no-half", "vload_half" },
  { AT "implicit conversion from address space \"generic\" to address space \"private\" is not",
    "generic-pointer", "T *p" },
  { AT "cannot open file '/tmp/tone.h': No such file or directory", "header-not-found", "-I" },
  { "error: cannot open file '/usr/lib/clc/gfx.bc': No such file", "broken-driver", "reinstall" },
  { "<built-in>:9:9: error: expected member name\nint T, w;\n    ^\n"
    "<built-in>:3:11: note: expanded from here\n#define T 4\n          ^\nOptions: -Dw=1 -DT=4",
    "define-clash", "Suspects: T." },
  { AT "'stdint.h' file not found", "host-header", "stdint.h" },
  { "-Dw=1\n<built-in>:1:10: fatal error: 'opencl-c.h' file not found", "broken-driver",
    "reinstall" },
  { AT "call to 'sqrt' is ambiguous", "ambiguous-call", "floating-point" },
  { "error: undefined reference to `__truncsfhf2'", "missing-builtin", "driver’s library" },
  { "Instruction does not dominate all uses!\n  %3 = load i32* %p", "compiler-bug", "bug in the" },
  { "error: Alloca is odd!\n  %3 = alloca i32\n", "compiler-bug", "bug in the" },
  { "Error: Clang front-end compilation failed!", "unclear-log", "another device" },
  { "2 errors generated.", "unclear-log", "another device" },
  { "Status -43\n-cl-odd -DA", "rejected-option", "one at a time" },
  { AT "passing 'real *' to parameter of type 'real *' changes address space of pointer",
    "generic-pointer", "T *p" },
  { "Status -43\nOptions: -I /opt/my kernels/cl -DA", "include-path-space", "“kernels/cl”" },
  { "Status -43\nOptions: -I \"/opt/my kernels\" -I /a -DA", "rejected-option", "one at a time" },
  { "Log: kernel referenced an external function exp, that could not be found.", "missing-builtin",
    "exp is" },
  { "a.cl:1:1: warning: implicit declaration of function 'amd_bfe'\n" AT "expected ';'",
    "vendor-code", "one vendor" },
  { AT "use of undeclared identifier 'asm'", "vendor-code", "one vendor" },
  { "error: undefined reference to `amd_bitalign'", "vendor-code", "one vendor" },
  { AT "OpenCL C version 1.1 does not support the 'static' storage class specifier",
    "newer-language", "“static”" },
  { AT "pointer arguments to kernel functions must reside in '__global', '__constant' or '__local'",
    "missing-global", "global float" },
  { AT "kernel parameter cannot be declared as a pointer to the __private address space",
    "missing-global", "global float" },
  { AT "invalid address space for pointee of pointer argument to __kernel function",
    "missing-global", "global float" },
  { "\"/tmp/OCL1.cl\", line 1: error: kernel pointer arguments must point to\n"
    "          addrSpace global, local, or constant",
    "missing-global", "global float" },
  { AT
    "initializing 'float *' with an expression of type 'const __global float *' changes address space",
    "missing-global", "put “global”" },
  { AT
    "casting '__local T *' (aka '__local int *') to type '__private int4 *' changes address space",
    "missing-global", "put “local”" },

  /* These only look like a known failure. */
  { AT "assigning '__global int *' to '__local int *__private' changes address space of pointer" },
  { AT "pointer arguments to kernel functions must reside in '__global'\nint n, queue_t q)\n  ^" },
  { "a.cl:1:1: warning: implicit declaration of function 'amd_bfe'" },
  { "a.cl:1:1: warning: implicit declaration of function 'dmap'\nerror: undefined symbol: dmap" },
  { AT "OpenCL C version 1.2 does not support the 'register' storage class specifier" },
  { AT "use of undeclared identifier 'arm_length'" },
  { AT "use of undeclared identifier 'sub_group_size'" },
  { AT "use of undeclared identifier 'atom_count'" },
  { AT "use of undeclared identifier 'atomic_flags'" },
  { AT "no matching function for call to 'work_group_reduce_add'" },
  { "Options: -cl-std=CL2.0\n" AT "use of undeclared identifier 'ctz'" },
  { AT "conflicting types for 'atomic_add_float'" },
  { AT
    "no matching function for call to 'atom_add'\n"
    "a.h:1:1: note: candidate function not viable: no known conversion from '__global float *'" },
  { AT "call to 'convert_int4' is ambiguous" },
  { AT "non-kernel function variable cannot be declared in constant address space" },
  { AT "passing '__generic int *' to parameter of type '__global int *' changes address space" },
  { "main.o: undefined reference to `clGetPlatformIDs'" },
  { "newComputePipelineState failed" },
  { "Build Program driver returned (10015)\n" AT "expected ';'" },
  { "fcl build 1 succeeded.\n" AT "expected ';'" },
  { "fcl build 1 succeeded.\nbcl build succeeded." },
  { "case CL_COMPILER_NOT_AVAILABLE:\n" AT "expected ';'" },
  { "LLVM ERROR: out of memory" },
  { "Linux 5.15.0-43-generic\nOptions: -DA  -DB" },
  { "Options: -DA=1 2\nInvalid build option: 2" },
  { "-Dw=1\n<built-in>:9:9: error: expected ';'\nint x;\n    ^" },

  /* Healthy builds and ordinary slips. */
  { "ptxas info    : Used 8 registers" },
  { "a.cl:1:1: warning: double precision constant requires cl_khr_fp64, casting to single precision" },
  { AT "use of undeclared identifier 'pixl'\n/* größe € */ x = pixl; puts (\"−\");\n ^" },
  { "Build options: -DA  -DB\n" AT "conflicting types for 'mine'" },
  { "-Dflags=1\n" AT "expected expression\nlocal int x = ;\n ^" },
};

static void
test_kinds (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (GBytes) log = g_bytes_new_static (rows[i][0], strlen (rows[i][0]));
      g_autoptr (KilnExplanation) explanation = kiln_explanation_new (log, NULL, NULL, NULL);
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

/* A row of the table that no log above matches is a row without a test. */
static void
test_every_kind_is_tried (void)
{
  gsize n_kinds;
  const KilnHintKind *kinds = kiln_hint_kind_list (&n_kinds);

  for (const KilnHintKind *kind = kinds; kind < kinds + n_kinds; kind++)
    {
      gboolean tried = FALSE;

      for (gsize i = 0; !tried && i < G_N_ELEMENTS (rows); i++)
        {
          const char *message = strstr (rows[i][0], "rror: ");

          tried =
              g_strcmp0 (rows[i][1], kind->id) == 0 &&
              (g_regex_match_simple (kind->pattern, rows[i][0], 0, 0) ||
               (message != NULL && g_regex_match_simple (kind->pattern, message + strlen ("rror: "),
                                                         G_REGEX_MULTILINE, 0)));
        }
      if (!tried)
        g_test_fail_printf ("No log for %s: %s", kind->id, kind->pattern);
    }
}

static void
test_link_errors (void)
{
  static const char source[] = "float damp (float); /* damp () */\n"
                               "kernel void k (global float *dampen)\n"
                               "{ dampen[0] = damp (1); }\n";
  static const char *const logs[] = {
    "Cannot find symbol damp in kernel library",
    "[Error] At word No.0: \"Unresolved external reference to \"_Z4dampf\".\"",
    "ptxas fatal   : Unresolved extern function 'damp'",
    "ld.lld: error: undefined hidden symbol: damp",
    "<unknown>:0:0: in function k void (float addrspace(1)*): unsupported call to function damp",
    "error: undefined reference to `_Z4dampf'",
    "undefined reference to `damp()'",
    "JIT session error: Symbols not found: [ damp ]",
    "Error: unimplemented function(s) used:\ndamp is undefined",
    "error: Undefined external function: damp",
  };
  g_autoptr (GBytes) text = g_bytes_new_static (source, strlen (source));
  g_autoptr (KilnCooked) cooked = kiln_dump_read (text, "a.cl");

  for (gsize i = 0; i < G_N_ELEMENTS (logs); i++)
    {
      g_autoptr (GPtrArray) diagnostics = kiln_log_map (logs[i], cooked);

      g_test_message ("%s", logs[i]);
      g_assert_cmpuint (diagnostics->len, ==, 1);
      g_assert_cmpuint (((KilnDiagnostic *) diagnostics->pdata[0])->line, ==, 3);
      g_assert_cmpuint (((KilnDiagnostic *) diagnostics->pdata[0])->column, ==, 15);
    }
}

static void
test_assembler_errors (void)
{
  static const char *const logs[] = {
    "ptxas application ptx input, line 31; error   : Arguments mismatch for instruction 'add'\n"
    "ptxas fatal   : Ptx assembly aborted due to errors\n",
    "ptxas application ptx input, line 31; fatal   : Parsing error near 'x': syntax error\n",
    "LLVM ERROR: Error parsing inline asm\n",
  };
  static const char *const sources[][3] = {
    { "void f (int x) { asm (\"add.s32 %0;\" : \"=r\" (x)); }", "inline-assembly",
      "asm statements" },
    { "#define BAD __asm__ volatile (\"x\")\nvoid f (void) { BAD; }", "inline-assembly",
      "asm statements" },
    { "void plasma (void) { /* asm */ printf (\"asm\"); }", "compiler-bug", "bug in the driver" },
    { "void f (void) {}", "compiler-bug", "bug in the driver" },
    { NULL, "compiler-bug", "If the source has inline assembly" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (logs); i++)
    for (gsize j = 0; j < G_N_ELEMENTS (sources); j++)
      {
        const char *text = sources[j][0];
        g_autoptr (GBytes) log = g_bytes_new_static (logs[i], strlen (logs[i]));
        g_autoptr (GBytes) source = text != NULL ? g_bytes_new_static (text, strlen (text)) : NULL;
        g_autoptr (KilnExplanation) explanation = kiln_explanation_new (log, source, "a.cl", NULL);
        const KilnHint *hint;

        g_assert_cmpuint (explanation->hints->len, ==, 1);
        hint = explanation->hints->pdata[0];
        g_assert_cmpstr (hint->id, ==, sources[j][1]);
        kiln_assert_contains (hint->text, sources[j][2]);
      }
}

/* Among any comments and literals, the one in the code is found, at its byte. */
static void
test_odd_character_anywhere (void)
{
  static const char *const pieces[] = {
    "a", " ", "+", "größe ", "/* \u2212 */", "\"\u201c\\\"\"", "'\"'", "/ "
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (5);

  for (guint round = 0; round < 300; round++)
    {
      g_autoptr (GString) source = g_string_new ("x ");
      g_autoptr (GPtrArray) hints = kiln_hint_array_new ();
      g_autoptr (GPtrArray) diagnostics = NULL;
      g_autoptr (KilnCooked) cooked = NULL;
      g_autoptr (GBytes) text = NULL;
      g_autofree char *place = NULL;
      int turn = g_rand_int_range (random, 0, 12);

      for (int i = 0; i < 8; i++)
        {
          g_string_append (source, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
          if (i != turn)
            continue;
          place =
              g_strdup_printf ("a.cl:1:%zu has the invisible character U+200B", source->len + 1);
          g_string_append (source, "\u200b");
        }

      text = g_bytes_new (source->str, source->len);
      cooked = kiln_dump_read (text, "a.cl");
      diagnostics = kiln_log_map ("input.cl:1:1: error: expected ';'", cooked);
      kiln_hints_find_in_source (hints, diagnostics, cooked);
      g_assert_cmpuint (hints->len, ==, place != NULL);
      if (place != NULL)
        kiln_assert_contains (((KilnHint *) hints->pdata[0])->text, place);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/hints/kinds", test_kinds);
  g_test_add_func ("/hints/every-kind-is-tried", test_every_kind_is_tried);
  g_test_add_func ("/hints/link-errors", test_link_errors);
  g_test_add_func ("/hints/odd-character-anywhere", test_odd_character_anywhere);
  g_test_add_func ("/hints/assembler-errors", test_assembler_errors);
  return g_test_run ();
}
