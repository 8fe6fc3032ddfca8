#include "config.h"

#include "kiln-test-run.h"

#define SEED 1

static void
test_help (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  kiln_test_expect (folder, 0, "clkiln --version", "clkiln " KILN_VERSION "\n");
  kiln_test_expect (folder, 0, "clkiln --help", "  devices ");
  kiln_test_expect (folder, 0, "clkiln build -h", "--save-binary PATH");
  kiln_test_expect (folder, 0, "clkiln run -h", "Run this kernel; repeatable\n");
  kiln_test_expect (folder, 0, "clkiln trace -h", "Run this kernel\n");
  kiln_test_expect (folder, 0, "clkiln cook --help", "--no-line");
}

static void
test_mistakes_are_named (void)
{
  static const char *const cases[][2] = {
    { "clkiln biuld a.cl", "“biuld” is neither a command nor a file" },
    { "clkiln -d all build a.cl", "“build” must come first" },
    { "clkiln --frobnicate", "“--frobnicate”" },
    { "clkiln build", "No file" },
    { "clkiln build a.cl -x", "“-x”" },
    { "clkiln build a.cl -d", "--device needs a value" },
    { "clkiln build a.cl -d ''", "empty" },
    { "clkiln build a.cl -D", "-D" },
    { "clkiln build a.cl -D 1x", "1x" },
    { "clkiln build a.cl --no-cache=yes", "takes no value" },
    { "clkiln build a.cl --timeout 0", "“0”" },
    { "clkiln build a.cl --timeout=nan", "“nan”" },
    { "clkiln build a.cl --timeout 5s", "“5s”" },
    { "clkiln build a.cl --format xml", "“xml”" },
    { "clkiln build a.cl --options '-DX=\"a'", "--options" },
    { "clkiln build a.cl --profile Debug", "needs a .kiln project" },
    { "clkiln build a.cl a.cl --save-binary out", "single program" },
    { "clkiln build a.cl --save-binary /dev/stdout", "single program" },
    { "clkiln cook a.cl b.cl", "“b.cl” is one argument too many" },
    { "clkiln cook a.cl --save-binary out", "does not take" },
    { "clkiln devices -DX", "“-DX”" },
  };
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  kiln_test_use_vendors (folder);
  kiln_test_folder_write (folder, "a.cl", KILN_TEST_KERNEL);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (KilnTestRun) run = kiln_test_run (folder, 2, cases[i][0]);

      g_assert_cmpstr (run->out, ==, "");
      kiln_assert_contains (run->err, cases[i][1]);
    }
}

static void
test_random_words_cook_or_are_refused (void)
{
  static const char *const words[] = {
    "a.cl", "-",  "--",        "-D",         "-DX=1",     "-I",       "-U", "''",  "--options",
    "'\"'", "-w", "--no-line", "--verbatim", "--profile", "-cl-std=", "-=", "--=", "\xff",
  };
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  kiln_test_folder_write (folder, "a.cl", KILN_TEST_KERNEL);
  for (int round = 0; round < 100; round++)
    {
      g_autoptr (GString) script = g_string_new ("clkiln cook a.cl");
      g_autoptr (KilnTestRun) run = NULL;

      for (int n = g_rand_int_range (random, 1, 4); n > 0; n--)
        g_string_append_printf (script, " %s",
                                words[g_rand_int_range (random, 0, G_N_ELEMENTS (words))]);
      g_string_append (script, "; echo status $?");
      run = kiln_test_run (folder, 0, script->str);
      if (*run->err == '\0')
        kiln_assert_contains (run->out, KILN_TEST_KERNEL "status 0");
      else
        g_assert_cmpstr (run->out, ==, "status 2\n");
    }
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/usage/help", test_help);
  g_test_add_func ("/usage/mistakes", test_mistakes_are_named);
  g_test_add_func ("/usage/random", test_random_words_cook_or_are_refused);
  return g_test_run ();
}
