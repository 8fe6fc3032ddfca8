#include "kiln-test-asker.h"

#define TOP                                                                                        \
  "#include \"lib/util.h\"\n"                                                                      \
  "typedef uint8 word;\n"                                                                          \
  "kernel void run (global float4 *out, global Ray *rays, int count)\n"                            \
  "{\n"                                                                                            \
  "\tword bits = 0; float3 tint = sqrt (out[0].xyz); /* größe */ "

typedef struct
{
  const char *name;
  const char *text;
  const char *offered;
  const char *signature; /* the first, or NULL */
  const char *not_offered;
} Case;

static const Case cases[] = {
  { "builtin", TOP "get_gl$\n}", "get_global_id", "size_t get_global_id(uint dimindx)", "count" },
  { "used-builtin", TOP "sq$\n}", "sqrt", "gentype sqrt(gentype x)" },
  { "conversion", TOP "con$\n}", "convert_float4", "float4 convert_float4(gentype4 x)" },
  { "load", TOP "vl$\n}", "vload4", "gentype4 vload4(size_t offset, const constant gentype *p)" },
  { "newer-builtin", TOP "work$\n}", "word", NULL, "work_group_reduce_add" },
  { "parameter", TOP "cou$\n}", "count", "int count" },
  { "shadow", TOP "int step = 1; ste$\n}", "step", "int step" },
  { "function", TOP "sc$\n}", "scale", "float scale(float value, float factor)" },
  { "in-call", TOP "scale (sq$\n}", "sqrt" },
  { "macro", TOP "int n = TW$\n}", "TWICE", "TWICE(x)" },
  { "option", TOP "int n = RA$\n}", "RADIUS" },
  { "constant", TOP "barrier (CLK$\n}", "CLK_LOCAL_MEM_FENCE" },
  { "qualifier", "ker$", "kernel" },
  { "member", TOP "rays[0].$\n}", "origin", "float3 origin", "sqrt" },
  { "arrow", TOP "rays->d$\n}", "depth", "int depth", "dot" },
  { "component", TOP "float a = tint.$\n}", "z", "float z", "w" },
  { "component-of-element", TOP "out[count].l$\n}", "lo", "float2 lo", "s4" },
  { "component-of-member", TOP "sqrt (rays->origin.$", "xy", "float2 xy", "w" },
  { "component-of-typedef", TOP "bits.$\n}", "s7", "uint s7", "x" },
  { "dot-out-of-place", "float4 q;\nq.$", NULL, NULL, "extern" },
  { "folder", "#include \"$", "lib", NULL, "main.cl" },
  { "header", "#include \"lib/u$\"\n", "util.h", NULL, "notes.txt" },
  { "include-path", "  # include <$", "shared.cl", NULL, "lib" },
};

static KilnTestAsker *
make_program (const char *options)
{
  KilnTestAsker *asker = kiln_test_asker_new (options);

  kiln_test_folder_write (asker->folder, "main.cl", "");
  kiln_test_folder_write (asker->folder, "lib/notes.txt", "");
  kiln_test_folder_write (asker->folder, "other/shared.cl", "");
  kiln_test_folder_write (asker->folder, "lib/util.h",
                          "#define TWICE(x) (2 * (x))\n"
                          "typedef struct { float3 origin; int depth; } Ray;\n"
                          "float scale (float value, float factor) { return value * factor; }\n");
  return asker;
}

static void
test_cases (void)
{
  g_autoptr (KilnTestAsker) asker = make_program ("-DRADIUS=4 -I other");

  for (const Case *c = cases; c < cases + G_N_ELEMENTS (cases); c++)
    {
      g_autoptr (KilnAnswer) answer = kiln_test_asker_ask (asker, KILN_QUESTION_COMPLETE, c->text);
      const KilnSymbol *symbol =
          c->offered != NULL ? kiln_test_find_symbol (answer, c->offered) : NULL;

      g_test_message ("%s", c->name);
      g_assert_true (symbol != NULL || c->offered == NULL);
      if (symbol != NULL && c->signature != NULL)
        g_assert_cmpstr (symbol->signatures[0], ==, c->signature);
      if (c->not_offered != NULL)
        g_assert_null (kiln_test_find_symbol (answer, c->not_offered));
    }
}

static void
test_standard (void)
{
  g_autoptr (KilnTestAsker) asker = make_program ("-cl-std=CL2.0");
  g_autoptr (KilnAnswer) answer = kiln_test_asker_ask (asker, KILN_QUESTION_COMPLETE, TOP "wo$\n}");

  g_assert_nonnull (kiln_test_find_symbol (answer, "work_group_reduce_add"));
}

static void
test_header_in_program (void)
{
  g_autoptr (KilnTestAsker) asker = make_program ("");
  g_autoptr (KilnAnswer) answer = NULL;

  g_assert_true (
      kiln_options_parse (asker->options, "-include lib/util.h", asker->folder->path, NULL));
  kiln_test_folder_write (asker->folder, "part.h", "");
  kiln_test_asker_type (asker, "part.h", "void part (Scene scene) { scene.first.$ }\n");
  answer = kiln_test_asker_ask (asker, KILN_QUESTION_COMPLETE,
                                "typedef struct { Ray first; } Scene;\n#include \"part.h\"\n");
  g_assert_nonnull (kiln_test_find_symbol (answer, "origin"));
}

static void
test_callee (void)
{
  g_autoptr (KilnTestAsker) asker = make_program ("");
  g_autoptr (KilnAnswer) own = kiln_test_asker_ask (asker, KILN_QUESTION_CALLEE, TOP "scale$ (1,");
  g_autoptr (KilnAnswer) builtin = kiln_test_asker_ask (asker, KILN_QUESTION_CALLEE, TOP "clamp$(");
  const char *forms[] = { "gentype clamp(gentype x, gentype minval, gentype maxval)",
                          "gentype clamp(gentype x, sgentype minval, sgentype maxval)", NULL };

  g_assert_cmpuint (own->symbols->len, ==, 1);
  g_assert_cmpstr (kiln_answer_get_symbol (own, 0)->name, ==, "scale");
  g_assert_cmpuint (builtin->symbols->len, ==, 1);
  g_assert_cmpstrv (kiln_answer_get_symbol (builtin, 0)->signatures, forms);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/complete/cases", test_cases);
  g_test_add_func ("/complete/standard", test_standard);
  g_test_add_func ("/complete/header-in-program", test_header_in_program);
  g_test_add_func ("/complete/callee", test_callee);
  return g_test_run ();
}
