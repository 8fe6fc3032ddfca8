#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "kiln-test-run.h"

#define PROJECT "[Kiln Project]\nVersion=1\nEntry=good.cl\n"

/* NULL if the test has been skipped. */
static KilnTestFolder *
new_folder (const char *driver, const char *second_driver)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  kiln_test_folder_write (folder, "good.cl", KILN_TEST_KERNEL);
  kiln_test_folder_write (folder, "bad.cl", "#include \"lib/bad.h\"\n");
  kiln_test_folder_write (folder, "lib/bad.h", "\t/* größe 日本 */ constant int n = oops_zq;\n");
  kiln_test_folder_write (folder, "crash.cl", KILN_TEST_CRASH);
  if (!kiln_test_register (folder, driver) ||
      (second_driver != NULL && !kiln_test_register (folder, second_driver)))
    return NULL;
  return g_steal_pointer (&folder);
}

static void
test_json (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("pocl", "rusticl");
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;

  run = kiln_test_run (folder, 1, "clkiln build good.cl bad.cl -D A=1 -I lib --format json");
  g_assert_cmpstr (run->err, ==, "");
  kiln_test_expect_json (run, "$.version", "[1]");
  kiln_test_expect_json (run, "$.builds[*].file", "[\"good.cl\",\"bad.cl\"]");
  kiln_test_expect_json (run, "$.builds[*].device.id", "[\"pocl:0\",\"pocl:0\"]");
  kiln_test_expect_json (run, "$.builds[*].status", "[\"ok\",\"failed\"]");
  kiln_test_expect_json (run, "$.builds[*].error", "[null,\"CL_BUILD_PROGRAM_FAILURE\"]");
  kiln_test_expect_json (run, "$.builds[0].options", "[\"-DA=1\"]");
  kiln_test_expect_json (run, "$.builds[0].profile", "[null]");
  kiln_test_expect_json (run, "$.builds[*].kernels[*].name", "[\"fill\"]");
  kiln_test_expect_json (run, "$.builds[*].kernels[*].argument_count", "[1]");
  kiln_test_expect_json (run, "$.builds[1].diagnostics[0]",
                         "[{\"severity\":\"error\",\"file\":\"lib/bad.h\",\"line\":1,\"column\":40,"
                         "\"message\":\"use of undeclared identifier 'oops_zq'\"}]");
}

static void
test_stray_bytes (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("pocl", "rusticl");
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;

  kiln_test_folder_write (folder, "stray.cl", "/* ö \xe9 */ constant int n = oops_zq;\n");
  run = kiln_test_run (folder, 1, "clkiln build stray.cl -d all --format json");
  kiln_test_expect_json (run, "$.builds[*].diagnostics[0].column", "[29,29]");
  kiln_test_expect (folder, 1, "clkiln build stray.cl",
                    "    1 | /* ö � */ constant int n = oops_zq;\n"
                    "      |                            ^~~~~~~\n");

  kiln_test_folder_write (folder, "space.cl", "constant int\xa0n = 1;\n");
  kiln_test_expect (folder, 1, "clkiln build space.cl",
                    "space.cl:1:13 has a byte that is not UTF-8");
}

static void
test_text (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("pocl", "rusticl");
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;

  run = kiln_test_run (folder, 1, "clkiln build bad.cl -d all");
  g_assert_true (g_str_has_prefix (run->out,
                                   "In file included from bad.cl:1:\n"
                                   "lib/bad.h:1:40: error: use of undeclared identifier 'oops_zq'\n"
                                   "    1 |         /* größe 日本 */ constant int n = oops_zq;\n"
                                   "      |                                           ^~~~~~~\n"
                                   "bad.cl · pocl:0 · failed · CL_BUILD_PROGRAM_FAILURE"));

  kiln_test_folder_write (folder, "one.cl", KILN_TEST_IF_POCL "#error only here\n#endif\n");
  kiln_test_expect (folder, 1, "clkiln build one.cl -d all", "error: only here [PoCL]\n");
}

static void
test_differing_words_are_merged (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("pocl", "oclgrind");

  if (folder == NULL)
    return;

  /* Only Oclgrind guesses at "cos", and it lists every overload of max(). */
  kiln_test_folder_write (folder, "guess.cl",
                          "kernel void k (global float *a) { *a = (oops) * 2; max (1, a); }");
  kiln_test_expect (folder, 1, "clkiln build guess.cl -d oclgrind", "'oops'; did you mean");
  kiln_test_expect (
      folder, 0, "clkiln build guess.cl -d all | grep -c \"identifier 'oops'\" | grep -x 1", "1");
  kiln_test_expect (folder, 0, "clkiln build guess.cl -d all | grep -c candidate | grep -x 4", "4");
}

static void
test_paths_open_from_the_working_folder (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("quick", NULL);

  if (folder == NULL)
    return;

  kiln_test_expect (folder, 1, "cd lib && clkiln build ../bad.cl", "\nbad.h:1:40: ");
  kiln_test_expect (folder, 1, "cd vendors && clkiln build ../bad.cl",
                    kiln_test_folder_get (folder, "lib/bad.h:1:40: "));
  kiln_test_expect (folder, 1, "clkiln build - <bad.cl", "from <stdin>:1:\nlib/bad.h:1:40: ");
  kiln_test_expect (folder, 2, "clkiln build - - <good.cl", "only once");
}

static void
test_long_line_is_cut (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("quick", NULL);
  g_autofree char *source = g_strdup_printf ("%3000s constant int n = oops_zq; %3000s\n", "", ";");
  g_autofree char *caret = g_strdup_printf ("\n      | %101s^~~~~~~\n", "");
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;

  kiln_test_folder_write (folder, "long.cl", source);
  run = kiln_test_run (folder, 1, "clkiln build long.cl");
  kiln_assert_contains (run->out, caret);
  g_assert_cmpuint (strlen (run->out), <, 1000);
}

static void
test_control_characters_stay_in (void)
{
  static const char *const scripts[] = { "clkiln build -v odd*.cl",
                                         "clkiln build --format json odd*.cl" };
  g_autoptr (KilnTestFolder) folder = new_folder ("quick", NULL);

  if (folder == NULL)
    return;

  kiln_test_folder_write (folder, "odd\033\xff.cl", "#error \033]0;title\007 \037 \xc2\x9b\n");
  for (gsize i = 0; i < G_N_ELEMENTS (scripts); i++)
    {
      g_autoptr (KilnTestRun) run = kiln_test_run (folder, 1, scripts[i]);

      kiln_assert_contains (run->out, "title");
      for (const char *p = run->out; *p != '\0'; p = g_utf8_next_char (p))
        g_assert_true (*p == '\n' || *p == '\t' || !g_unichar_iscntrl (g_utf8_get_char (p)));
    }
}

static void
test_worst_status_wins (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("quick", NULL);
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;

  kiln_test_expect (folder, 1, "clkiln build bad.cl good.cl", "good.cl · quick:0 · ok");
  kiln_test_expect (folder, 2, "clkiln build absent.cl bad.cl", "bad.cl · quick:0 · failed");
  kiln_test_expect (folder, 3, "clkiln build crash.cl absent.cl good.cl", "good.cl · quick:0 · ok");
  kiln_test_expect (folder, 2, "clkiln build good.cl >/dev/full", "No space left");
  kiln_test_expect (folder, 1, "clkiln build good.cl -w -cl-bogus", "rejects “-cl-bogus”");

  kiln_test_make_trap (folder);
  kiln_test_expect (folder, 3,
                    "clkiln build good.cl --timeout .2 --verbatim \"-include $PWD/trap.h\"",
                    "timed out");

  run = kiln_test_run (folder, 3, "clkiln build good.cl -d cuda -d quick --format json");
  kiln_test_expect_json (run, "$.builds[*].status", "[\"ok\",\"unavailable\"]");
  kiln_assert_contains (run->err, "“cuda”");
  kiln_test_expect (folder, 3, "rm vendors/*; clkiln build good.cl", "no OpenCL device");
}

static void
test_unclear_failure_shows_all (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("fake", NULL);

  kiln_test_expect (folder, 1, "echo FAIL ODD_LOG | clkiln build -", "  Log:\n    error: before");
  kiln_test_expect (folder, 1, "echo FAIL CHATTER | clkiln build -", "printed:\n    on stdout");
}

static void
test_crash_at_the_kernels_is_a_crash (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("fake", NULL);

  kiln_test_folder_write (folder, "late.cl", KILN_TEST_LATE_CRASH);
  for (int round = 0; round < 2; round++)
    kiln_test_expect (
        folder, 3, "clkiln build late.cl",
        "error: The program builds, but its kernels cannot be created. The driver crashed with SIGSEGV");
}

static void
test_project (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("fake", NULL);
  g_autoptr (KilnTestRun) run = NULL;

  kiln_test_folder_write (folder, "p.kiln",
                          PROJECT "DefaultProfile=B\nDevices=cuda;fake:1\n"
                                  "[Profile A]\nOptions=-DA\n[Profile B]\nOptions=-DB\n");
  kiln_test_expect (folder, 0, "clkiln build p.kiln", "p.kiln (B) · fake:1 · ok");
  kiln_test_expect (folder, 0, "clkiln build p.kiln", "absent. No device matches “cuda”");

  run = kiln_test_run (folder, 0,
                       "clkiln build p.kiln --profile A --profile=B -DC -d fake:0 --format json");
  g_assert_cmpstr (run->err, ==, "");
  kiln_test_expect_json (run, "$.builds[*].profile", "[\"A\",\"B\"]");
  kiln_test_expect_json (run, "$.builds[*].options", "[\"-DA -DC\",\"-DB -DC\"]");
  kiln_test_expect_json (run, "$.builds[*].device.id", "[\"fake:0\",\"fake:0\"]");

  kiln_test_folder_write (folder, "new.kiln", "[Kiln Project]\nVersion=99\nEntry=good.cl\n");
  kiln_test_expect (folder, 2, "clkiln build new.kiln", "99");
}

static void
test_unknown_options_of_a_project_need_trust (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("oclgrind", NULL);
  g_autofree char *project = NULL;
  const char *written;

  if (folder == NULL)
    return;

  written = kiln_test_folder_get (folder, "written.d");
  project = g_strdup_printf (PROJECT "[Profile A]\nOptions=-MT x -dependency-file %s\n", written);
  kiln_test_folder_write (folder, "p.kiln", project);
  kiln_test_expect (folder, 2, "clkiln build p.kiln", "-dependency-file");
  g_assert_false (g_file_test (written, G_FILE_TEST_EXISTS));
  kiln_test_expect (folder, 0, "clkiln build p.kiln --trust", "Options: -MT x -dependency-file");
}

static void
test_trusted_options_reach_the_driver (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("fake", NULL);

  kiln_test_folder_write (folder, "p.kiln", PROJECT "[Profile A]\nOptions=-SEGFAULT\n");
  kiln_test_expect (folder, 2, "clkiln build p.kiln", "--trust");
  kiln_test_expect (folder, 3, "clkiln build p.kiln --trust", "SIGSEGV");
}

static void
test_cache (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("quick", NULL);

  if (folder == NULL)
    return;

  kiln_test_expect (folder, 0, "clkiln build good.cl -v", "Cache: miss. There is no entry");
  kiln_test_expect (folder, 0, "clkiln build good.cl -v",
                    kiln_test_folder_get (folder, "cache/clkiln/builds/"));
  kiln_test_expect (folder, 0, "clkiln build good.cl", "ok · 1 kernel · cached");
  kiln_test_expect (folder, 0, "clkiln build good.cl -v --no-cache", "Cache: bypassed");
  kiln_test_expect (folder, 0,
                    "for f in cache/clkiln/*/*.build; do echo >$f; done; clkiln build good.cl",
                    ".build is damaged");
  kiln_test_expect (folder, 0,
                    "for f in cache/clkiln/*/*.kernels; do echo >$f; done; clkiln build good.cl",
                    ".kernels is damaged");
  kiln_test_expect (folder, 0, "clkiln build good.cl -v -DX", "miss. The options have changed.");
  kiln_test_expect (folder, 0, "clkiln cache", "Builds: 2\n");
  kiln_test_expect (folder, 0, "clkiln cache --clear --format json", "\"bytes\" : 0,");
  kiln_test_expect (
      folder, 0,
      "clkiln build good.cl & clkiln build good.cl && wait $! && clkiln build good.cl | tail -1",
      "cached");
}

static void
test_save_binary (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("quick", "fake");

  if (folder == NULL)
    return;

  /* The second build is a hit that lacks the binary. */
  kiln_test_expect (folder, 0, "clkiln build good.cl -d quick:0", "ok");
  kiln_test_expect (folder, 0, "clkiln build good.cl -d quick:0 --save-binary out && test -s out",
                    "cached");
  kiln_test_expect (folder, 2, "clkiln build good.cl -d all --save-binary out", "single device");
  kiln_test_expect (folder, 2, "clkiln build good.cl -d quick:0 --save-binary good.cl",
                    "is a source");
  kiln_test_expect (folder, 1, "clkiln build bad.cl -d quick:0 --save-binary none", "failed");
  g_assert_false (g_file_test (kiln_test_folder_get (folder, "none"), G_FILE_TEST_EXISTS));
}

static void
test_no_worker_outlives_a_killed_program (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("quick", NULL);
  g_autoptr (GSubprocess) process = NULL;
  g_autoptr (GArray) workers = NULL;
  const char *trap;
  int caught;

  if (folder == NULL)
    return;

  trap = kiln_test_make_trap (folder);
  process =
      kiln_test_spawn (folder, "exec clkiln build good.cl --verbatim \"-include $PWD/trap.h\"");
  caught = kiln_test_wait_for_catch (trap);
  workers = kiln_test_list_descendants (strtol (g_subprocess_get_identifier (process), NULL, 10));
  g_assert_cmpuint (workers->len, >, 0);
  g_assert_cmpuint (kiln_test_count_files (kiln_test_folder_get (folder, "tmp")), ==, 1);

  g_subprocess_force_exit (process);
  g_subprocess_wait (process, NULL, NULL);
  kiln_test_wait_until_gone (workers);
  g_assert_cmpuint (kiln_test_count_files (kiln_test_folder_get (folder, "tmp")), ==, 0);
  close (caught);
}

static void
test_colour_on_a_terminal (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("fake", NULL);
  int terminal = posix_openpt (O_RDWR | O_NOCTTY | O_CLOEXEC);
  g_autofree char *script = NULL;
  char shown[1024] = "";

  g_assert_no_errno (terminal);
  g_assert_no_errno (unlockpt (terminal));
  script = g_strdup_printf ("TERM=xterm NO_COLOR= clkiln build good.cl >%s", ptsname (terminal));
  kiln_test_run_free (kiln_test_run (folder, 0, script));
  for (gssize length = 1, used = 0; length > 0; used += length)
    length = read (terminal, shown + used, sizeof shown - 1 - used);
  kiln_assert_contains (shown, "\033[1;32mok\033[0m");
  close (terminal);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/build/json", test_json);
  g_test_add_func ("/build/text", test_text);
  g_test_add_func ("/build/differing-words", test_differing_words_are_merged);
  g_test_add_func ("/build/stray-bytes", test_stray_bytes);
  g_test_add_func ("/build/paths", test_paths_open_from_the_working_folder);
  g_test_add_func ("/build/long-line", test_long_line_is_cut);
  g_test_add_func ("/build/control-characters", test_control_characters_stay_in);
  g_test_add_func ("/build/exit-status", test_worst_status_wins);
  g_test_add_func ("/build/unclear-failure", test_unclear_failure_shows_all);
  g_test_add_func ("/build/kernel-crash", test_crash_at_the_kernels_is_a_crash);
  g_test_add_func ("/build/project", test_project);
  g_test_add_func ("/build/trust", test_unknown_options_of_a_project_need_trust);
  g_test_add_func ("/build/trusted-options", test_trusted_options_reach_the_driver);
  g_test_add_func ("/build/cache", test_cache);
  g_test_add_func ("/build/save-binary", test_save_binary);
  g_test_add_func ("/build/killed", test_no_worker_outlives_a_killed_program);
  g_test_add_func ("/build/colour", test_colour_on_a_terminal);
  return g_test_run ();
}
