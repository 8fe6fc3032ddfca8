#include "core/run/kiln-arithmetic.h"
#include "core/run/kiln-source-macros.h"
#include "kiln-test-folder.h"
#include "kiln-test-judge.h"

#define SEED 14

/* @wanted is the value, or a part of the error after a "~". */
static void
assert_reads (const KilnOptions *options, KilnScalar scalar, const char *text, const char *wanted)
{
  char shown[KILN_SCALAR_TEXT_SIZE];
  g_autoptr (GError) error = NULL;
  guint64 value;

  g_test_message ("%s", text);
  if (kiln_arithmetic_read_scalar (text, options, scalar, &value, &error))
    g_assert_cmpstr (kiln_scalar_format (scalar, &value, shown), ==, wanted);
  else
    {
      g_assert_true (*wanted == '~');
      kiln_assert_contains (error->message, wanted + 1);
    }
}

static void
test_wholes (void)
{
  static const char *const rows[][2] = {
    { "N>4", "1" },
    { "N>=6", "0" },
    { "1+1==2&&N!=5||N<=5", "1" },
    { "!N", "0" },
    { "N&1|8^2", "11" },
    { "1<<2<5", "1" },
    { "N==5||1/0", "1" },
    { "N<5&&1/0", "0" },
    { "roundup(1000, 64)", "1024" },
    { "roundup(N*2,N)", "10" },
    { "roundup(-7,4)", "-4" },
    { "max(1,min(N,3))", "3" },
    { "N/2", "2" },
    { "N*1.2", "6" },
    { "1e3/3", "333" },
    { "OCTAL", "8" },
    { "010+0", "10" },
    { "N*0.5", "~not a whole number" },
    { "roundup(N)", "~two numbers" },
    { "roundup(N,0)", "~more than zero" },
    { "1.5%2", "~only whole" },
    { "N=5", "~only operators" },
    { "N//2", "~only operators" },
    { "8 /* 2", "~only operators" },
    { "2 N", "~only operators" },
    { "1<<31", "~does not fit" },
  };
  g_autoptr (KilnOptions) options = kiln_test_options_new ("-DN=5 -DOCTAL=010");

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    assert_reads (options, KILN_SCALAR_INT, rows[i][0], rows[i][1]);
}

static void
test_fractions (void)
{
  static const char *const rows[][2] = {
    { "1.0/N", "0.2" },
    { "1/2", "0.5" },
    { "-GAIN*2.5f", "-3.75" },
    { "HALF", "2" },
    { "HALF/4", "0.5" },
    { "(N%2)/4", "0.25" },
    { "1/0.0", "~divides by zero" },
    { "1e30*1e30", "~too large" },
    { "HUGE", "inf" },
  };
  g_autoptr (KilnOptions) options =
      kiln_test_options_new ("-DN=5 -DGAIN=1.5f -DHALF=(N/2) -DHUGE=INFINITY");

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    assert_reads (options, KILN_SCALAR_FLOAT, rows[i][0], rows[i][1]);
}

static void
test_sizes_and_offsets (void)
{
  g_autoptr (KilnOptions) options = kiln_test_options_new ("-DN=5");
  guint64 read[3];

  g_assert_cmpuint (kiln_arithmetic_read_sizes ("roundup (N, max(2,4)), 3", options, read, NULL),
                    ==, 2);
  g_assert_cmpmem (read, sizeof read, ((guint64[]){ 8, 3, 1 }), sizeof read);
  g_assert_cmpuint (kiln_arithmetic_read_offsets ("0,N", options, read, NULL), ==, 2);
  g_assert_cmpmem (read, sizeof read, ((guint64[]){ 0, 5, 0 }), sizeof read);
  g_assert_cmpuint (kiln_arithmetic_read_offsets ("1-N", options, read, NULL), ==, 0);
}

/* The condition of a tuning is expanded first and evaluated later. */
static void
test_expanded_comment (void)
{
  g_autoptr (KilnOptions) options = kiln_test_options_new ("-DN=5");
  g_autofree char *expanded = kiln_arithmetic_expand ("N//2 == 4", options);
  gint64 value;

  g_assert_false (kiln_arithmetic_evaluate (expanded, options, &value, NULL));
}

/* Writes an expression that needs no brackets as an operand, and gives its value. */
static gint64
write_expression (GString *text, GRand *random, guint depth)
{
  gint64 a, b;
  char sign;

  if (depth == 0 || g_rand_boolean (random))
    {
      a = g_rand_int_range (random, 1, 20);
      g_string_append_printf (text, a == 7 ? "SEVEN" : a % 2 ? "%d" : "0x%xu", (int) a);
      return a;
    }

  /* Two operators in a row, so that precedence counts. */
  sign = "+-"[g_rand_boolean (random)];
  g_string_append (text, "(");
  a = write_expression (text, random, depth - 1);
  g_string_append_printf (text, " %c ", sign);
  b = write_expression (text, random, depth - 1);
  g_string_append (text, "*");
  b *= write_expression (text, random, 0);
  g_string_append (text, "/3-1)");
  return (sign == '+' ? a + b / 3 : a - b / 3) - 1;
}

static void
test_random_expressions (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (KilnOptions) options = kiln_test_options_new ("-DSEVEN=1 -DSEVEN=(HALF+4) -DHALF=3");

  for (int i = 0; i < 300; i++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      gint64 wanted = write_expression (text, random, 4), value;

      g_assert_true (kiln_arithmetic_evaluate (text->str, options, &value, NULL));
      g_assert_cmpint (value, ==, wanted);
    }
}

/* Whatever the text, splitting loses nothing and evaluating ends in a value or an error. */
static void
test_any_text (void)
{
  static const char *const pieces[] = {
    "roundup(", "min", "(",  ")",  ",", " ", "N",  "0",  "1.5",
    "/",        "%",   "<<", "&&", "-", "!", "\"", "/*", "9223372036854775807"
  };
  g_autoptr (KilnOptions) options = kiln_test_options_new ("-DN=5");
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  for (int i = 0; i < 2000; i++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (GError) error = NULL;
      g_autofree char *joined = NULL;
      g_auto (GStrv) parts = NULL;
      gboolean is_read;
      gint64 value;

      for (int n = g_rand_int_range (random, 0, 9); n > 0; n--)
        g_string_append (text, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
      parts = kiln_arithmetic_split (text->str);
      joined = g_strjoinv (",", parts);
      g_assert_cmpstr (joined, ==, text->str);
      is_read = kiln_arithmetic_evaluate (text->str, options, &value, &error);
      g_assert_true (is_read == (error == NULL));
    }
}

static void
test_source_macros (void)
{
  static const char source[] =
      "#include \"sizes.h\"\n"
      "#ifndef TILE\n#define TILE 16\n#endif\n"
      "#ifndef DEPTH\n#define DEPTH 3 // layers\n#endif\n"
      "#if TILE > 16\n#define PAD 1\n#else\n#define PAD 2\n#endif\n"
      "#define AREA (TILE * \\\n WIDTH)\n"
      "#ifdef cl_khr_fp64\n#define BYTES 8\n#else\n#define BYTES 4\n#endif\n"
      "#ifdef cl_khr_fp16\n#define SOMETIMES 1\n#endif\n"
      "#define CHANGING 1\n#undef CHANGING\n#define CHANGING 2\n"
      "#define TWICE(x) 2\n/*\n#define HIDDEN 1\n*/\n";
  static const char *const rows[][2] = {
    { "TILE", "32" },
    { "DEPTH", "3" },
    { "PAD", "1" },
    { "AREA+1", "65" },
    { "BYTES", "~“BYTES”" },
    { "SOMETIMES", "~“SOMETIMES”" },
    { "CHANGING", "~“CHANGING”" },
    { "TWICE", "~“TWICE”" },
    { "HIDDEN", "~“HIDDEN”" },
  };
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnOptions) options = kiln_test_options_new ("-DTILE=32");
  g_autoptr (KilnOptions) scope = NULL;
  g_autoptr (KilnCooked) cooked = NULL;

  kiln_test_folder_write (folder, "sizes.h",
                          "#ifndef SIZES_H\n#define SIZES_H\n#define WIDTH 2u\n#endif\n");
  cooked = kiln_test_cook (kiln_test_folder_write (folder, "main.cl", source), "-DTILE=32");
  scope = kiln_source_macros_dup_scope (options, cooked);
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    assert_reads (scope, KILN_SCALAR_INT, rows[i][0], rows[i][1]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/arithmetic/wholes", test_wholes);
  g_test_add_func ("/arithmetic/fractions", test_fractions);
  g_test_add_func ("/arithmetic/sizes-and-offsets", test_sizes_and_offsets);
  g_test_add_func ("/arithmetic/expanded-comment", test_expanded_comment);
  g_test_add_func ("/arithmetic/random-expressions", test_random_expressions);
  g_test_add_func ("/arithmetic/any-text", test_any_text);
  g_test_add_func ("/arithmetic/source-macros", test_source_macros);
  return g_test_run ();
}
