#include "kiln-test-asker.h"

static void
assert_survey (KilnTestAsker *asker, const char *main, const char *expected)
{
  g_autoptr (KilnAnswer) answer = kiln_test_asker_ask (asker, KILN_QUESTION_SURVEY, main);
  g_autoptr (GString) found = g_string_new (NULL);

  for (guint i = 0; i < answer->symbols->len; i++)
    {
      const KilnSymbol *symbol = kiln_answer_get_symbol (answer, i);

      g_string_append_printf (found, "%s%s:%u ",
                              symbol->kind == KILN_SYMBOL_KERNEL ? "kernel " : "", symbol->name,
                              symbol->location.line);
    }
  for (guint i = 0; i < answer->inactive->len; i++)
    g_string_append_printf (found, "%u-%u ",
                            g_array_index (answer->inactive, KilnLineRange, i).first,
                            g_array_index (answer->inactive, KilnLineRange, i).last);
  g_assert_cmpstr (g_strchomp (found->str), ==, expected);
}

static void
test_entry (void)
{
  static const char source[] = "#ifndef FAST\n"
                               "#define SLOW\n"
                               "#endif\n"
                               "#define ENTRY __kernel\n"
                               "int declared (void);\n"
                               "int kernel_size (int my_kernel) { return 1; }\n"
                               "#ifdef FAST\n"
                               "ENTRY void fast (void) {}\n"
                               "#else\n"
                               "\n"
                               "kernel void slow (void) {}\n"
                               "#endif\n";
  g_autoptr (KilnTestAsker) asker = kiln_test_asker_new ("");

  assert_survey (asker, source, "kernel_size:6 kernel slow:11 8-8");
  g_assert_true (kiln_options_parse (asker->options, "-DFAST", NULL, NULL));
  assert_survey (asker, source, "kernel_size:6 kernel fast:8 2-2 10-11");
}

static void
test_header (void)
{
  g_autoptr (KilnTestAsker) asker = kiln_test_asker_new ("");

  kiln_test_folder_write (asker->folder, "main.cl", "");
  asker->location.path = kiln_test_folder_write (asker->folder, "a.h",
                                                 "#if N == 1\n"
                                                 "void one (void) {}\n"
                                                 "#endif\n"
                                                 "#if N == 2\n"
                                                 "void two (void) {}\n"
                                                 "#endif\n");
  assert_survey (asker, "#define N 2\n#include \"a.h\"\nvoid own (void) {}\n", "two:5 2-2");
  /* This edit keeps the precompiled headers. */
  assert_survey (asker, "#define N 2\n#include \"a.h\"\nvoid edited (void) {}\n", "two:5 2-2");
  assert_survey (asker, "#define N 2\n#include \"a.h\"\n#undef N\n#define N 1\n#include \"a.h\"\n",
                 "two:5 one:2");
  assert_survey (asker, "void own (void) {}\n", "");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/survey/entry", test_entry);
  g_test_add_func ("/survey/header", test_header);
  return g_test_run ();
}
