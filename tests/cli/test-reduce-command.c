#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "kiln-test-haystack.h"
#include "kiln-test-run.h"

/* A folder whose main.cl has the fault buried in it; NULL if the test is skipped. */
static KilnTestFolder *
prepare (const char *driver, guint n_lines, const char *declaration, const char *statement)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autofree char *text = kiln_test_haystack_new (1, n_lines, declaration, statement);

  kiln_test_folder_write (folder, "main.cl", text);
  return kiln_test_register (folder, driver) ? g_steal_pointer (&folder) : NULL;
}

static char *
read_file (KilnTestFolder *folder, const char *name)
{
  char *text = NULL;

  g_file_get_contents (kiln_test_folder_get (folder, name), &text, NULL, NULL);
  return text;
}

static void
assert_file (KilnTestFolder *folder, const char *name, const char *expected)
{
  g_autofree char *text = read_file (folder, name);

  g_assert_cmpstr (text, ==, expected);
}

static void
test_crash (void)
{
  g_autoptr (KilnTestFolder) folder = prepare ("quick", 300, "#include \"steps.h\"\n", "");
  g_autofree char *source = NULL;

  if (folder == NULL)
    return;

  source = read_file (folder, "main.cl");
  kiln_test_folder_write (folder, "lib/steps.h", "#pragma once\n" KILN_TEST_CRASH);
  kiln_test_expect (folder, 0, "clkiln reduce main.cl -I lib -DRADIUS=3 -o out.cl",
                    "It needs no options.");
  assert_file (folder, "out.cl", KILN_TEST_CRASH);
  assert_file (folder, "main.cl", source);
  kiln_test_expect (folder, 3, "clkiln build out.cl", "crashed with SIG");
}

static void
test_crash_at_kernels (void)
{
  g_autoptr (KilnTestFolder) folder = prepare ("fake", 0, KILN_TEST_LATE_CRASH, "");
  g_autoptr (KilnTestRun) run = NULL;

  run = kiln_test_run (folder, 0, "clkiln reduce main.cl -o out.cl --format json");
  kiln_test_expect_json (run, "$.status", "[\"complete\"]");
  kiln_test_expect_json (run, "$.failure.stage", "[\"kernels\"]");
  kiln_test_expect_json (run, "$.lines", "[1]");
  assert_file (folder, "out.cl", "void LATE_CRASH() {}\n");
}

static void
test_message (void)
{
  g_autoptr (KilnTestFolder) folder =
      prepare ("quick", 100, "float early (void) { return first; }", "sum += 2 * pixl;");
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;

  kiln_test_expect (folder, 0, "clkiln reduce main.cl -o out.cl", "identifier 'first'");
  assert_file (folder, "out.cl", "void early() { first; }\n");

  run = kiln_test_run (folder, 0, "clkiln reduce - --match pixl -o - < main.cl");
  g_assert_cmpstr (run->out, ==, "void filter1() { pixl; }\n");
  kiln_test_expect (folder, 2, "clkiln reduce main.cl --match nowhere -o out.cl",
                    "matches “nowhere”. It fails with: use of undeclared identifier 'first'");
}

static void
test_options (void)
{
  g_autoptr (KilnTestFolder) folder = prepare ("rusticl", 0, "", "sum = index / 0;");
  g_autoptr (KilnTestRun) run = NULL;
  g_autofree char *result = NULL;

  if (folder == NULL)
    return;

  run = kiln_test_run (folder, 0,
                       "clkiln reduce main.cl -d rusticl -DFAST -Werror -cl-mad-enable -o out.cl "
                       "--match zero --format json");
  kiln_test_expect_json (run, "$.options", "[\"-Werror\"]");
  result = read_file (folder, "out.cl");
  g_assert_true (g_str_has_prefix (result, "// Build options: -Werror\n"));
  kiln_test_expect (folder, 1, "clkiln build out.cl -d rusticl -Werror", "division by zero");
}

/* The fake driver fails on a word, so only the second device keeps the code valid. */
static void
test_second_device (void)
{
  g_autoptr (KilnTestFolder) folder = prepare ("quick", 0, "", "float FAIL = sum + 1;");

  if (folder == NULL || !kiln_test_register (folder, "fake"))
    return;

  kiln_test_expect (folder, 0, "clkiln reduce main.cl -d fake:0 --builds-on quick -o out.cl",
                    "an empty log");
  assert_file (folder, "out.cl", "void filter0() { float FAIL; }\n");

  kiln_test_folder_write (folder, "bad.cl", "FAIL");
  kiln_test_expect (folder, 1, "clkiln reduce bad.cl -d fake:0 --builds-on quick -o out.cl",
                    " to begin with");
  kiln_test_expect (folder, 2, "clkiln reduce bad.cl -d fake:0 --builds-on fake:0 -o out.cl",
                    "other than the one that fails");
  kiln_test_expect (folder, 3, "clkiln reduce bad.cl -d fake:0 --builds-on absent -o out.cl",
                    "absent");
}

/* The fake driver fails on a word, and would let the rest become nonsense. */
static void
test_stays_valid (void)
{
  g_autoptr (KilnTestFolder) folder = prepare (
      "fake", 30, "int twice (int n) { int FAIL = 2; return FAIL * n; }", "sum += twice (index);");
  g_autoptr (KilnTestRun) run = NULL;

  if (!kiln_test_register (folder, "quick"))
    return;

  run = kiln_test_run (folder, 0, "clkiln reduce main.cl -d fake:0 -o out.cl --format json");
  kiln_test_expect (folder, 0, "clkiln build out.cl -d quick -Werror", "ok");
  assert_file (folder, "out.cl", "void twice() { int FAIL; }\n");
  g_assert_nonnull (strstr (run->out, "\"valid_for\" : [\n"));

  kiln_test_folder_write (folder, "bad.cl", "int FAIL (void) { nonsense }");
  kiln_test_expect (folder, 0, "clkiln reduce bad.cl -d fake:0 -o out.cl", "It may be invalid");
}

static void
test_time_out (void)
{
  g_autoptr (KilnTestFolder) folder = prepare ("fake", 0, "", "");

  kiln_test_folder_write (folder, "main.cl", "int a (void);\n");
  kiln_test_expect (folder, 0, "clkiln reduce main.cl --verbatim -DHANG --timeout 0.3 -o out.cl",
                    "timed out");
  kiln_test_expect (folder, 0, "grep -c 'int a' out.cl; test -f out.cl", "0");
}

static void
test_stopping (void)
{
  g_autoptr (KilnTestFolder) folder = prepare ("quick", 0, "", "");
  g_autoptr (GSubprocess) process = NULL;
  g_autofree char *script = NULL;
  g_autofree char *said = NULL;
  const char *trap;
  int caught;

  if (folder == NULL)
    return;

  trap = kiln_test_make_trap (folder);
  script = g_strdup_printf ("exec clkiln reduce main.cl --verbatim '-include%s' -o out.cl", trap);
  process = kiln_test_spawn (folder, script);
  caught = kiln_test_wait_for_catch (trap);
  g_subprocess_send_signal (process, SIGINT);
  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, &said, NULL, NULL));
  g_assert_true (g_subprocess_get_successful (process));
  kiln_assert_contains (said, "stopped before a failure was confirmed");
  kiln_test_expect (folder, 0, "cat out.cl", "filter0");

  kiln_test_expect (folder, 0,
                    "clkiln reduce main.cl --verbatim \"-include$(find \"$PWD\" -type p)\" "
                    "--max-time 0.2 -o out.cl --format json",
                    "\"unconfirmed\"");
  close (caught);
}

static void
test_refusals (void)
{
  g_autoptr (KilnTestFolder) folder = prepare ("quick", 0, "#include \"empty.h\"", "");

  if (folder == NULL)
    return;

  kiln_test_expect (folder, 1, "clkiln reduce main.cl -o out.cl", "cannot be cooked");
  kiln_test_folder_write (folder, "empty.h", "");
  kiln_test_expect (folder, 2, "clkiln reduce main.cl -o out.cl", "There is no failure to reduce");
  kiln_test_expect (folder, 2, "clkiln reduce main.cl -o out.cl --format json", "\"no-failure\"");
  kiln_test_expect (folder, 2, "clkiln reduce main.cl", "with -o");
  kiln_test_expect (folder, 2, "clkiln reduce main.cl -o main.cl", "it is a source");
  kiln_test_expect (folder, 2, "ln -s empty.h link; clkiln reduce main.cl -o link", "is a source");
  kiln_test_expect (folder, 2, "clkiln reduce main.cl -o no/out.cl", "Cannot write no/out.cl");
  kiln_test_expect (folder, 3, "clkiln reduce main.cl -o out.cl -d absent", "absent");
  assert_file (folder, "out.cl", NULL);
}

/* The header is a FIFO whose first reader gets an error. After that it is an empty file. */
static void
test_unstable (void)
{
  g_autoptr (KilnTestFolder) folder = prepare ("quick", 0, "", "");

  if (folder == NULL)
    return;

  kiln_test_expect (
      folder, 3,
      "mkfifo once.h; : > empty.h; (mv empty.h once.h; echo '#error now' >&3) 3> once.h & "
      "clkiln reduce main.cl --verbatim \"-include$PWD/once.h\" -o out.cl",
      "not stable: it came in only 1 of 3 builds");
  assert_file (folder, "out.cl", NULL);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/reduce/crash", test_crash);
  g_test_add_func ("/reduce/crash-at-kernels", test_crash_at_kernels);
  g_test_add_func ("/reduce/message", test_message);
  g_test_add_func ("/reduce/options", test_options);
  g_test_add_func ("/reduce/second-device", test_second_device);
  g_test_add_func ("/reduce/stays-valid", test_stays_valid);
  g_test_add_func ("/reduce/time-out", test_time_out);
  g_test_add_func ("/reduce/stopping", test_stopping);
  g_test_add_func ("/reduce/refusals", test_refusals);
  g_test_add_func ("/reduce/unstable", test_unstable);
  return g_test_run ();
}
