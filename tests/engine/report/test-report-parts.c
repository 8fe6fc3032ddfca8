#include <string.h>

#include "engine/report/kiln-markdown.h"
#include "engine/report/kiln-redactor.h"
#include "engine/report/kiln-report-environment.h"
#include "engine/report/kiln-repro.h"
#include "kiln-test-run.h"

static char *
make_text (GRand *dice, const char *const *pieces, int n_pieces, gsize length)
{
  GString *text = g_string_new (NULL);

  while (text->len < length)
    if (g_rand_int_range (dice, 0, 4) == 0)
      g_string_append_c (text, g_rand_int_range (dice, 1, 256));
    else
      g_string_append (text, pieces[g_rand_int_range (dice, 0, n_pieces)]);
  return g_string_free (text, FALSE);
}

static void
test_redact (void)
{
  static const char *const cases[][3] = {
    { "/home/ann", "-I/home/ann/inc \"/home/ann\" /home/ann", "-I/HOME/inc \"/HOME\" /HOME" },
    { "/home/ann/", "/home/anna /home/ann_2 /home/ann.", "/home/anna /home/ann_2 /HOME." },
    { "/home//ann", "../../home/ann/a.h", "../../HOME/a.h" },
    { "/sqrt", "x/sqrt (x)/sqrt -I/sqrt/a '/sqrt'", "x/sqrt (x)/sqrt -I/HOME/a '/HOME'" },
    { "/", "/usr/a", "/usr/a" },
    { "/h/a b", "/h/a b /h/a\\ b /h/a%20b /h/a\\040b /h/a/**/b", "/HOME /HOME /HOME /HOME /HOME" },
    { "/h/\xe9", "/h/\xe9 /h/� /h/\\351", "/HOME /HOME /HOME" },
    { "/home/ann", "", "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (KilnRedactor) redactor = kiln_redactor_new (cases[i][0]);
      g_autofree char *redacted = kiln_redact (redactor, cases[i][1]);

      g_assert_cmpstr (redacted, ==, cases[i][2]);
    }
}

static void
test_redact_random (void)
{
  static const char *const pieces[] = { "/home/ann/", "/home", "/", "ann", " ", "\n" };
  g_autoptr (KilnRedactor) redactor = kiln_redactor_new ("/home/ann");
  g_autoptr (GRand) dice = g_rand_new_with_seed (5);

  for (int i = 0; i < 500; i++)
    {
      g_autofree char *text = make_text (dice, pieces, G_N_ELEMENTS (pieces), 80);
      g_autofree char *redacted = kiln_redact (redactor, text);
      g_autoptr (GString) restored = g_string_new (redacted);

      g_assert_null (strstr (redacted, "/home/ann/"));
      g_string_replace (restored, KILN_REDACTED_HOME, "/home/ann", 0);
      g_assert_cmpstr (restored->str, ==, text);
    }
}

static void
test_markdown_spans (void)
{
  static const char *const cases[][2] = {
    { "a_b *c* <b> @you #1", "`a_b *c* <b> @you #1`" },
    { "a|b\n# c", "`a\\|b # c`" },
    { "`a``", "``` `a`` ```" },
    { "\xe9\x1b[1m", "`� [1m`" },
    { " \n", "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) page = g_string_new (NULL);

      kiln_markdown_add_cell (page, cases[i][0]);
      g_assert_cmpstr (page->str, ==, cases[i][1]);
    }
}

/* Whatever the text, a block is small and its own fence is the first to close it. */
static void
test_markdown_blocks (void)
{
  static const char *const pieces[] = { "```", "`", "word ", "é", "\r", "~~~", "\n" };
  g_autoptr (GRand) dice = g_rand_new_with_seed (5);

  for (int i = 0; i < 200; i++)
    {
      gsize length = g_rand_int_range (dice, 0, i % 2 == 0 ? 300 : 30000);
      g_autofree char *text = make_text (dice, pieces, G_N_ELEMENTS (pieces) - i % 3 / 2, length);
      g_autoptr (GString) page = g_string_new (NULL);
      gboolean whole = kiln_markdown_add_block (page, "text", text);
      g_autofree char *fence = g_strndup (page->str, strspn (page->str, "`"));
      const char *closing = strstr (strchr (page->str, '\n'), fence);

      g_assert_true (g_utf8_validate (page->str, page->len, NULL));
      g_assert_cmpuint (page->len, <, 8000);
      g_assert_cmpint (whole, ==, strstr (page->str, "…") == NULL);
      g_assert_true (whole || length > 300);
      g_assert_true (closing[-1] == '\n');
      g_assert_cmpstr (closing + strlen (fence), ==, "\n");
    }
}

static void
test_environment (void)
{
  static const char *const environment[] = {
    "POCL_EXTRA_BUILD_FLAGS=-DX", "LP_CL=1",  "CPATH=/a",           "POCL_REMOTE_TOKEN=hush",
    "NEO4J_URI=somewhere",        "USER=ann", "RUSTICL_ENABLE=any", NULL,
  };
  g_auto (GStrv) pocl = kiln_report_environment_select (environment, "Portable Computing Language");
  g_auto (GStrv) intel = kiln_report_environment_select (environment, "Intel(R) OpenCL");

  g_assert_cmpstrv (pocl, ((const char *[]){ "CPATH=/a", "POCL_EXTRA_BUILD_FLAGS=-DX", NULL }));
  g_assert_cmpstrv (intel, ((const char *[]){ "CPATH=/a", NULL }));
}

/* The C compiler judges: it must give back each byte, with trigraphs on and no warning. */
static void
test_repro_keeps_bytes (void)
{
  static const char *const pieces[] = { "?\?/",  "?\?=", "?",  "\\", "\"",    "\n",
                                        "\0017", "*/",   "%n", "\r", "\\u00", "@SOURCE@" };
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (GRand) dice = g_rand_new_with_seed (5);
  g_autofree char *source = make_text (dice, pieces, G_N_ELEMENTS (pieces), 1 << 20);
  g_autofree char *odd = make_text (dice, pieces, G_N_ELEMENTS (pieces), 300);
  g_autofree char *options = g_strnfill (10000, '?');
  g_autofree char *variable = g_strconcat ("POCL_X=", odd, NULL);
  const char *environment[] = { "LD_PRELOAD=left-out", variable, NULL };
  g_autofree char *code =
      kiln_repro_to_c (&(KilnRepro){ odd, odd, odd, environment, options, source, 0.2 });
  g_autofree char *expected = g_strconcat (odd, odd, odd, odd, options, source, "1", NULL);

  g_assert_true (g_str_is_ascii (code));
  kiln_test_folder_write (folder, "repro.c", code);
  kiln_test_folder_write (folder, "expected", expected);
  kiln_test_folder_write (
      folder, "print.c",
      "#define main unused\n#include \"repro.c\"\n#undef main\n"
      "int main (void) { printf (\"%s%s%s%s%s%s%u\", platform_name, device_name, driver_library,\n"
      "  environment[1], join (options), join (source), time_limit); }\n");
  kiln_test_expect (folder, 0,
                    "cc -std=c99 -pedantic -Wall -Wextra -Werror print.c -lOpenCL && "
                    "./a.out | cmp - expected && echo same",
                    "same");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/report/redact", test_redact);
  g_test_add_func ("/report/redact-random", test_redact_random);
  g_test_add_func ("/report/markdown-spans", test_markdown_spans);
  g_test_add_func ("/report/markdown-blocks", test_markdown_blocks);
  g_test_add_func ("/report/environment", test_environment);
  g_test_add_func ("/report/repro-keeps-bytes", test_repro_keeps_bytes);
  return g_test_run ();
}
