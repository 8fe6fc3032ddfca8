#include "core/kiln-error.h"
#include "core/options/kiln-cli-arguments.h"
#include "core/options/kiln-options.h"
#include "kiln-test-folder.h"

#define POCL "Portable Computing Language"

static char *
spell (const char *string, const char *platform, GError **error)
{
  g_autoptr (KilnOptions) options = kiln_options_new ();

  if (!kiln_options_parse (options, string, "/base", error))
    {
      g_assert_cmpuint (kiln_options_get_length (options), ==, 0);
      return NULL;
    }
  return kiln_options_spell (options, platform, error);
}

static void
test_spelling (void)
{
  static const char *const rows[][3] = {
    { "  -D A=1\n\t-cl-mad-enable  -w ", POCL, "-DA=1 -cl-mad-enable -w" },
    { "-I \"my libs\" -I'x y' -include a.h -cl-std=CL1.2", POCL, "-cl-std=CL1.2" },
    { "-DT=\"unsigned  int\" \"-DF(a, b)= a + b\"", "rusticl",
      "-DT=unsigned/**/int -DF(a,b)=a/**/+/**/b" },
    { "\"-DQ=a / b / *p\"", POCL, "-DQ=a/**//b/**//KILN_EMPTY*p -DKILN_EMPTY=" },
    { "\"-DS=\\\"a, b\\n\\\"\"", "rusticl",
      "-DS=KILN_STRING(a\\054\\040b\\n) -DKILN_STRING(x)=#x" },
    { "-DC=' ' -DD='\\n' -DE='\\x41'+'\\101'", POCL, "-DC=(32) -DD=(10) -DE=(65)+(65)" },
    { "\"-DS=\\\" \\\"\"", "Clover", "-DS=KILN_STRING(\\\\040) -DKILN_STRING(x)=#x" },
    { "-DA -DB=1 -UA -UB -DB=2 -UC", POCL, "-DB=2" },
    { "-Ucl_khr_fp64", "rusticl", "-Ucl_khr_fp64" },
    { "-cl-nv-verbose -Wall", POCL, "-cl-nv-verbose -Wall" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autofree char *spelt = spell (rows[i][0], rows[i][1], NULL);

      g_assert_cmpstr (spelt, ==, rows[i][2]);
    }
}

static void
test_refusals (void)
{
  static const char *const rows[][2] = {
    { "-w -D", "needs a value" },
    { "-w -D1x=2", "1x=2" },
    { "-DA=\"open", "not closed" },
    { "-DA=\\\"open", "not closed" },
    { "-DA=\"x\ny\"", "one line" },
    { "\"-cl-std=CL1.2 -load x\"", "spelt like CL1.2" },
    { "\"-foo bar\"", "verbatim" },
    { "-Ucl_khr_fp64", "#undef" },
    { "\"-DA='ab'\"", "one ASCII character" },
    { "-DA=\xff", "UTF-8" },
    { "-cl-std=CL1.2\u00a0-w", "no-break space" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (spell (rows[i][0], POCL, &error));
      g_assert_error (error, KILN_ERROR, KILN_ERROR_OPTION);
      kiln_assert_contains (error->message, rows[i][1]);
    }
}

static void
test_vendor_and_verbatim (void)
{
  g_autoptr (KilnOptions) options = kiln_options_new ();
  g_autofree char *for_nvidia = NULL;
  g_autofree char *for_clover = NULL;

  kiln_options_add (options, KILN_OPTION_VERBATIM, "-DX=\"a b\"  -I 'x'", NULL);
  kiln_options_add (options, KILN_OPTION_VENDOR_SWITCH, "-cl-nv-maxrregcount=32", NULL);
  for_nvidia = kiln_options_spell (options, "NVIDIA CUDA", NULL);
  for_clover = kiln_options_spell (options, "Clover", NULL);

  g_assert_cmpstr (for_nvidia, ==, "-cl-nv-maxrregcount=32 -DX=\"a b\"  -I 'x'");
  g_assert_cmpstr (for_clover, ==, "-DX=\"a b\"  -I 'x'");
}

static void
test_untrusted (void)
{
  g_autoptr (KilnOptions) options = kiln_options_new ();
  g_autofree char *untrusted = NULL;

  kiln_options_parse (options, "\"-DA=1 -load x\" -I a -Werror -cl-nv-opt-level=3", NULL, NULL);
  g_assert_null (kiln_options_dup_untrusted (options));

  kiln_options_parse (options, "-dependency-file out -cl-nv-opt-level=x", NULL, NULL);
  untrusted = kiln_options_dup_untrusted (options);
  g_assert_cmpstr (untrusted, ==, "-dependency-file out -cl-nv-opt-level=x");
}

static void
test_paths (void)
{
  g_autoptr (KilnOptions) options = kiln_options_new ();
  g_autofree char *string = NULL;

  kiln_options_parse (options, "-I../my\\ libs -I . -I C:\\sdk", "/no/where", NULL);
  g_assert_cmpstr (kiln_options_get (options, 0)->value, ==, "/no/my libs");
  string = kiln_options_to_string (options, "/no/where");
  g_assert_cmpstr (string, ==, "-I \"../my libs\" -I . -I \"C:\\\\sdk\"");
}

/* Any value survives being written and read, and no value can become a second option. */
static void
test_random_values (void)
{
  static const char alphabet[] = "ab1 \t\"'\\/*=-(),";
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int round = 0; round < 5000; round++)
    {
      g_autoptr (KilnOptions) options = kiln_options_new ();
      g_autoptr (KilnOptions) reread = kiln_options_new ();
      g_autoptr (GString) value = g_string_new ("X=");
      g_autofree char *string = NULL;
      g_autofree char *spelt = NULL;
      g_auto (GStrv) words = NULL;

      for (int n = g_rand_int_range (random, 0, 12); n > 0; n--)
        g_string_append_c (value, alphabet[g_rand_int_range (random, 0, sizeof alphabet - 1)]);
      g_assert_true (kiln_options_add (options, KILN_OPTION_DEFINE, value->str, NULL));

      string = kiln_options_to_string (options, NULL);
      g_assert_true (kiln_options_parse (reread, string, NULL, NULL));
      g_assert_cmpuint (kiln_options_get_length (reread), ==, 1);
      g_assert_cmpstr (kiln_options_get (reread, 0)->value, ==, value->str);

      spelt = kiln_options_spell (options, "rusticl", NULL);
      words = g_strsplit_set (spelt != NULL ? spelt : "", " \t\"'", -1);
      for (gsize i = 0; words[i] != NULL; i++)
        g_assert_true (g_str_has_prefix (words[i], i == 0 ? "-DX=" : "-DKILN_"));
    }
}

static void
test_repeated_flags (void)
{
  char *words[] = { (char *) "--arg=n=1", (char *) "--arg=n=2", (char *) "--arg=n=1", NULL };
  g_autoptr (KilnCliArguments) arguments =
      kiln_cli_arguments_parse (words, KILN_FLAGS_LAUNCH, NULL);

  g_assert_cmpstrv ((GStrv) arguments->launch.args->pdata,
                    ((const char *[]){ "n=1", "n=2", NULL }));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/options/spelling", test_spelling);
  g_test_add_func ("/options/refusals", test_refusals);
  g_test_add_func ("/options/vendor-and-verbatim", test_vendor_and_verbatim);
  g_test_add_func ("/options/untrusted", test_untrusted);
  g_test_add_func ("/options/paths", test_paths);
  g_test_add_func ("/options/random-values", test_random_values);
  g_test_add_func ("/options/repeated-flags", test_repeated_flags);
  return g_test_run ();
}
