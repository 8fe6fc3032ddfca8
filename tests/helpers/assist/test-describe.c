#include "kiln-test-asker.h"

#define TOP                                                                                        \
  "#include \"util.h\"\n"                                                                          \
  "#define WIDTH (2 * RADIUS + 1)\n"                                                               \
  "kernel void run (global float *out, Ray ray)\n"                                                 \
  "{\n"                                                                                            \
  "\t/* größe */ "

typedef struct
{
  const char *text;
  const char *signature; /* NULL if nothing is there */
  const char *place;
  const char *value;
  const char *documentation;
} Case;

static const Case cases[] = {
  { TOP "*out = sc$ale (1);}", "float scale(float value)", "util.h:4:7", "", "Doubles à value." },
  { TOP "*out = scale$ (1);}", "float scale(float value)", "util.h:4:7" },
  { TOP "*$out = 1;}", "global float *out", "main.cl:3:32" },
  { TOP "int é, n = 1; *out = $n;}", "int n", "main.cl:5:21", "" },
  { TOP "const int n = 6 * 7; *out = $n;}", "const int n", NULL, "42" },
  { TOP "*out = ray.$depth;}", "int depth", "util.h:1:31" },
  { TOP "$Ray copy = ray;}", "typedef struct Ray Ray", "util.h:1:40" },
  { TOP "*out = $WIDTH;}", "#define WIDTH (2 * RADIUS + 1)", "main.cl:2:9", "9" },
  { TOP "*out = $RADIUS;}", "#define RADIUS 4", "", "4" },
  { TOP "*out = $FAR;}", NULL },
  { TOP "*out = $rsqrt (2.0f);}", "gentype rsqrt(gentype x)", NULL, "", "inverse square root" },
  { TOP "*out = $rsqrt (", "gentype rsqrt(gentype x)" },
  { TOP "*out = 1 $+ 2;}", NULL },
  { "#define S(x) #x\n#define NAME S(util.h)\n  #include NA$ME\n", "", "util.h:1:1" },
  { "#define N (1 << 3)\nconstant int table[] = { $N };", "#define N (1 << 3)", NULL, "8" },
  { "#define N 2\n#if $N\n#endif\n", "#define N 2", "main.cl:1:9" },
  { "constant sampler_t s = 0;\nfloat4 f (read_only image2d_t i) { return read_imagef (i, $s, (int2) 0); }",
    "constant sampler_t s", "main.cl:1:20" },
  { TOP "/* the $out */}", NULL },
  { "#include \"ut$il.h\"\n", "", "util.h:1:1" },
};

static void
assert_case (const Case *c, const KilnSymbol *symbol)
{
  const KilnPlace *at = &symbol->location;
  g_autofree char *place =
      at->path != NULL
          ? g_strdup_printf ("%s:%u:%u", strrchr (at->path, '/') + 1, at->line, at->character)
          : g_strdup ("");

  if (*c->signature != '\0')
    g_assert_cmpstr (symbol->signatures[0], ==, c->signature);
  if (c->place != NULL)
    g_assert_cmpstr (place, ==, c->place);
  if (c->value != NULL)
    g_assert_cmpstr (symbol->value, ==, c->value);
  if (c->documentation != NULL)
    kiln_assert_contains (symbol->documentation, c->documentation);
}

static void
test_cases (void)
{
  g_autoptr (KilnTestAsker) asker = kiln_test_asker_new ("-DRADIUS=4");

  /* In Latin-1, with CRLF. */
  kiln_test_folder_write (asker->folder, "util.h",
                          "/* \xe9\xe9 */ typedef struct { int depth; } Ray;\r\n"
                          "// Doubles \xe0\r\n"
                          "// value.\r\n"
                          "float scale (float value) { return 2 * value; }\r\n");

  for (const Case *c = cases; c < cases + G_N_ELEMENTS (cases); c++)
    {
      g_autoptr (KilnAnswer) answer = kiln_test_asker_ask (asker, KILN_QUESTION_DEFINE, c->text);

      g_test_message ("%s", strchr (c->text, '$'));
      g_assert_cmpuint (answer->symbols->len, ==, c->signature != NULL);
      if (c->signature != NULL)
        assert_case (c, kiln_answer_get_symbol (answer, 0));
    }
}

static void
test_from_saved_header (void)
{
  static const char *const headers[] = {
    "/* \xe9\xe9\xe9\xe9 */ real f (void);\r\n",
    "\xef\xbb\xbf/* éééé */ real f (void);\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (headers); i++)
    {
      g_autoptr (KilnTestAsker) asker = kiln_test_asker_new ("");
      g_autoptr (KilnAnswer) answer = NULL;
      const KilnSymbol *symbol;

      kiln_test_folder_write (asker->folder, "main.cl",
                              "\xef\xbb\xbftypedef float real;\r\n#include \"a.h\"\r\n");
      asker->location =
          (KilnPlace){ kiln_test_folder_write (asker->folder, "a.h", headers[i]), 1, 12 };
      answer = kiln_test_asker_ask (asker, KILN_QUESTION_DESCRIBE, NULL);
      symbol = kiln_test_find_symbol (answer, "real");
      g_assert_nonnull (symbol);
      g_assert_cmpstr (symbol->location.path, ==, asker->subject.entry);
      g_assert_cmpuint (symbol->location.line, ==, 1);
      g_assert_cmpuint (symbol->location.character, ==, 15);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/describe/cases", test_cases);
  g_test_add_func ("/describe/from-saved-header", test_from_saved_header);
  return g_test_run ();
}
