#include <signal.h>
#include <unistd.h>

#include "kiln-test-rig.h"

static const char *
get_error (KilnBuild *build)
{
  return kiln_test_find_first (build, KILN_SEVERITY_ERROR)->message;
}

static const char *
get_hint (KilnBuild *build, const char *id)
{
  for (guint i = 0; i < build->hints->len; i++)
    if (g_str_equal (((KilnHint *) build->hints->pdata[i])->id, id))
      return ((KilnHint *) build->hints->pdata[i])->text;
  return NULL;
}

static void
assert_still_builds (KilnTestRig *rig)
{
  g_autoptr (KilnBuild) build = NULL;

  rig->timeout = KILN_DEFAULT_TIMEOUT;
  rig->flags = KILN_BUILD_FLAGS_NO_CACHE;
  kiln_test_rig_set_options (rig, "", NULL);
  build = kiln_test_rig_build (rig, KILN_TEST_KERNEL);
  kiln_assert_status (build, "ok");
}

static void
test_success (gconstpointer driver)
{
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new (driver);
  g_autoptr (GArray) discoverers = kiln_test_list_descendants (getpid ());
  g_autoptr (GArray) builders = NULL;
  g_autoptr (KilnBuild) build = NULL;
  g_autoptr (GPtrArray) kernels = NULL;
  g_autoptr (GBytes) binary = NULL;

  if (rig == NULL)
    return;

  kiln_test_rig_set_options (rig, "-I . -D TYPE=\"unsigned int\"", NULL);
  build = kiln_test_rig_build (rig, "kernel void b (global TYPE *p, TYPE n) { *p = n; }\n"
                                    "kernel void a (global int *p) { *p = 0; }\n");
  kiln_assert_status (build, "ok");
  g_assert_null (build->error);
  g_assert_null (strstr (build->options, "-I"));
  g_assert_cmpuint (build->diagnostics->len + build->hints->len, ==, 0);
  g_assert_cmpfloat (build->seconds, >, 0);

  /* The worker no longer holds the first program. */
  assert_still_builds (rig);
  kernels = kiln_test_rig_fetch_kernels (rig, build, NULL);
  g_assert_cmpuint (kernels->len, ==, 2);
  g_assert_cmpstr (((KilnKernel *) kernels->pdata[1])->name, ==, "b");
  g_assert_cmpuint (((KilnKernel *) kernels->pdata[1])->n_arguments, ==, 2);
  binary = kiln_test_rig_fetch_binary (rig, build, NULL);
  g_assert_cmpuint (g_bytes_get_size (binary), >, 0);

  builders = kiln_test_list_descendants (getpid ());
  g_assert_cmpmem (builders->data, builders->len * sizeof (GPid), discoverers->data,
                   discoverers->len * sizeof (GPid));
}

static void
test_no_kernel (gconstpointer driver)
{
  KilnTestRig *rig = kiln_test_rig_borrow (driver);
  g_autoptr (KilnBuild) build = NULL;

  if (rig == NULL)
    return;

  build = kiln_test_rig_build (rig, "int twice (int n) { return 2 * n; }\n");
  kiln_assert_status (build, "ok");
  g_assert_null (build->kernel_error);
}

static void
test_crash (gconstpointer driver)
{
  KilnTestRig *rig = kiln_test_rig_borrow (driver);
  g_autoptr (KilnBuild) build = NULL;

  if (rig == NULL)
    return;

  kiln_test_rig_set_options (rig, "-DINNOCENT", NULL);
  build = kiln_test_rig_build (rig, KILN_TEST_CRASH);
  kiln_assert_status (build, "crashed");
  /* Which signal a trap raises depends on the processor. */
  g_assert_true (g_regex_match_simple ("SIGILL|SIGTRAP", get_error (build), 0, 0));
  g_assert_null (get_hint (build, "rejected-option"));
  assert_still_builds (rig);
}

/* The values reach each driver's compiler as they were typed. */
static void
test_awkward_defines (gconstpointer driver)
{
  KilnTestRig *rig = kiln_test_rig_borrow (driver);
  g_autoptr (KilnBuild) build = NULL;

  if (rig == NULL)
    return;

  kiln_test_rig_set_options (
      rig, "'-DS=\"a, b\\n\"' -DC=' ' '-DF(a, b)=(a / b)' '-DP=4 / *p' -DGONE -UGONE", NULL);
  build = kiln_test_rig_build (rig, "#ifdef GONE\n#error\n#endif\n"
                                    "typedef char size[sizeof (S) == 6 ? 1 : -1];\n"
                                    "typedef char values[F (C, 2) == 16 ? 1 : -1];\n"
                                    "kernel void k (global int *p) { *p = P; }\n");
  kiln_assert_status (build, "ok");
}

static void
test_crash_at_the_kernels (void)
{
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("fake");
  g_autoptr (KilnBuild) build = kiln_test_rig_build (rig, KILN_TEST_LATE_CRASH);

  kiln_assert_status (build, "crashed");
  kiln_assert_contains (build->kernel_error->message, "SIGSEGV");
  assert_still_builds (rig);
}

static void
test_kill_is_no_crash (void)
{
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("fake");
  g_autoptr (KilnBuild) build = kiln_test_rig_build (rig, "KILLED");

  kiln_assert_status (build, "unavailable");
  kiln_assert_contains (get_error (build), "killed from outside");
  g_assert_cmpuint (build->hints->len, ==, 0);
}

static void
test_verbatim_option_that_crashes (void)
{
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("fake");
  g_autoptr (KilnBuild) build = NULL;

  kiln_test_rig_set_options (rig, "", "-DA  -DX=\"a SEGFAULT\"");
  build = kiln_test_rig_build (rig, KILN_TEST_KERNEL);
  kiln_assert_status (build, "crashed");
  g_assert_cmpstr (build->options, ==, "-DA  -DX=\"a SEGFAULT\"");
  kiln_assert_contains (get_hint (build, "rejected-option"), "“-DX=\"a SEGFAULT\"”");
}

static void
test_guilty_option (gconstpointer driver)
{
  KilnTestRig *rig = kiln_test_rig_borrow (driver);
  g_autoptr (KilnBuild) build = NULL;

  if (rig == NULL)
    return;

  kiln_test_rig_set_options (rig, "-DA=1 -Werror -cl-no-such-thing -cl-mad-enable", NULL);
  build = kiln_test_rig_build (rig, KILN_TEST_KERNEL);
  kiln_assert_status (build, "failed");
  g_assert_true (g_str_has_prefix (build->error, "CL_"));
  g_assert_cmpuint (build->hints->len, ==, 1);
  kiln_assert_contains (get_hint (build, "rejected-option"), "“-cl-no-such-thing”");
}

static void
test_link_error_blames_no_option (void)
{
  KilnTestRig *rig = kiln_test_rig_borrow ("pocl");
  g_autoptr (KilnBuild) build = NULL;

  if (rig == NULL)
    return;

  kiln_test_rig_set_options (rig, "-DA=1", NULL);
  build = kiln_test_rig_build (rig,
                               "int lost (void);\nkernel void k (global int *p) { *p = lost (); }");
  g_assert_cmpstr (build->error, ==, "CL_BUILD_PROGRAM_FAILURE");
  kiln_assert_contains (build->log, "lost");
  g_assert_null (get_hint (build, "rejected-option"));
}

static void
test_huge_log (void)
{
  const guint n_warnings = 20000;
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("quick");
  g_autoptr (GString) source = g_string_new (NULL);
  g_autoptr (KilnBuild) build = NULL;

  if (rig == NULL)
    return;

  for (guint i = 0; i < n_warnings; i++)
    g_string_append_printf (source, "#warning %0100u\n", i);

  /* rusticl keeps the log only of a build that fails. */
  g_string_append (source, "#error last\n");
  build = kiln_test_rig_build (rig, source->str);
  kiln_assert_status (build, "failed");
  g_assert_cmpuint (strlen (build->log), >, 2 << 20);
  g_assert_cmpuint (build->diagnostics->len, ==, n_warnings + 1);
  g_assert_cmpuint (((KilnDiagnostic *) build->diagnostics->pdata[n_warnings - 1])->line, ==,
                    n_warnings);
}

static const char *
set_trap (KilnTestRig *rig)
{
  const char *trap = kiln_test_make_trap (rig->folder);
  g_autofree char *option = g_strconcat ("-include ", trap, NULL);

  kiln_test_rig_set_options (rig, "", option);
  return trap;
}

static void
test_hang_times_out (void)
{
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("quick");
  g_autoptr (GArray) workers = kiln_test_list_descendants (getpid ());
  g_autoptr (KilnBuild) build = NULL;

  if (rig == NULL)
    return;

  set_trap (rig);
  rig->timeout = 0.3;
  build = kiln_test_rig_build (rig, KILN_TEST_KERNEL);
  kiln_assert_status (build, "timeout");
  kiln_assert_contains (get_error (build), "0.3 s");
  kiln_test_wait_until_gone (workers);
  assert_still_builds (rig);
}

static void
test_cancel (void)
{
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("quick");
  g_autoptr (GArray) workers = kiln_test_list_descendants (getpid ());
  g_autoptr (GCancellable) first = g_cancellable_new ();
  g_autoptr (GCancellable) second = g_cancellable_new ();
  GAsyncResult *results[2] = { NULL };
  g_autoptr (KilnBuild) running = NULL;
  g_autoptr (KilnBuild) waiting = NULL;
  const char *path, *trap;
  int caught;

  if (rig == NULL)
    return;

  path = kiln_test_folder_write (rig->folder, "main.cl", KILN_TEST_KERNEL);
  trap = set_trap (rig);
  rig->timeout = 1e6;
  kiln_test_rig_start_file (rig, path, first, &results[0]);
  caught = kiln_test_wait_for_catch (trap);
  kiln_test_rig_start_file (rig, path, second, &results[1]);

  g_cancellable_cancel (second);
  waiting = kiln_test_rig_finish (rig, &results[1]);
  kiln_assert_status (waiting, "cancelled");
  g_assert_null (results[0]);

  g_cancellable_cancel (first);
  running = kiln_test_rig_finish (rig, &results[0]);
  kiln_assert_status (running, "cancelled");

  /* It is killed even though no other build wants its place. */
  kiln_test_wait_until_gone (workers);
  close (caught);
  assert_still_builds (rig);
}

static void
test_each_of_many_builds_gets_its_own_result (void)
{
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("quick");
  GAsyncResult *results[40] = { NULL };
  g_autoptr (GCancellable) outdated = g_cancellable_new ();

  if (rig == NULL)
    return;

  for (guint i = 0; i < G_N_ELEMENTS (results); i++)
    {
      g_autofree char *source = g_strdup_printf ("#error number %u.\n", i);

      kiln_test_rig_start_file (rig, kiln_test_folder_write (rig->folder, "main.cl", source),
                                i % 2 == 0 ? outdated : NULL, &results[i]);
    }
  g_cancellable_cancel (outdated);

  for (guint i = 0; i < G_N_ELEMENTS (results); i++)
    {
      g_autoptr (KilnBuild) build = kiln_test_rig_finish (rig, &results[i]);
      g_autofree char *message = g_strdup_printf ("number %u.", i);

      kiln_assert_status (build, i % 2 == 0 ? "cancelled" : "failed");
      if (i % 2 != 0)
        kiln_assert_contains (get_error (build), message);
    }
}

static void
test_idle_worker_that_died_is_replaced (void)
{
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("fake");
  g_autoptr (GArray) workers = kiln_test_list_descendants (getpid ());

  g_assert_no_errno (kill (g_array_index (workers, GPid, 0), SIGTERM));
  kiln_test_wait_until_gone (workers);
  assert_still_builds (rig);
}

static void
test_odd_drivers (void)
{
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("fake");
  g_autoptr (KilnBuild) silent = kiln_test_rig_build (rig, "FAIL CHATTER");
  g_autoptr (KilnBuild) odd = kiln_test_rig_build (rig, "ODD_LOG");
  g_autoptr (KilnBuild) exited = kiln_test_rig_build (rig, "CHATTER EXIT");

  kiln_assert_contains (get_error (silent),
                        "CL_BUILD_PROGRAM_FAILURE, and the driver gave no reason");
  kiln_assert_contains (get_hint (silent, "empty-log"), "another device");
  kiln_assert_contains (silent->output, "to the callback");

  kiln_assert_status (odd, "ok");
  g_assert_cmpstr (odd->log, ==, "error: before�after �");

  kiln_assert_status (exited, "crashed");
  kiln_assert_contains (get_error (exited), "exit status 7");
  kiln_assert_contains (exited->output, "on stdout");
}

static void
test_no_context (void)
{
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("fake-busy");
  g_autoptr (KilnBuild) build = kiln_test_rig_build (rig, KILN_TEST_KERNEL);

  kiln_assert_status (build, "unavailable");
  g_assert_cmpstr (build->error, ==, "CL_DEVICE_NOT_AVAILABLE");
}

static void
test_fault_of_the_cook_asks_no_driver (void)
{
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("fake");
  g_autoptr (KilnBuild) build = kiln_test_rig_build (rig, "#include \"absent.h\"\nEXIT\n");

  kiln_assert_status (build, "failed");
  g_assert_null (build->error);
  kiln_assert_contains (get_error (build), "absent.h");
}

static void
test_each_device_has_its_worker (void)
{
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("fake");
  g_autoptr (GArray) one = kiln_test_list_descendants (getpid ());
  g_autoptr (GArray) two = NULL;

  assert_still_builds (rig);
  g_object_unref (rig->device);
  rig->device = g_list_model_get_item (G_LIST_MODEL (kiln_engine_get_devices (rig->engine)), 1);
  assert_still_builds (rig);
  two = kiln_test_list_descendants (getpid ());
  g_assert_cmpuint (two->len, ==, 2 * one->len);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_add_for_each_driver ("/build/success", test_success);
  kiln_test_add_for_each_driver ("/build/crash", test_crash);
  kiln_test_add_for_each_driver ("/build/awkward-defines", test_awkward_defines);
  kiln_test_add_for_each_driver ("/build/guilty-option", test_guilty_option);
  g_test_add_func ("/build/crash-at-the-kernels", test_crash_at_the_kernels);
  g_test_add_data_func ("/build/no-kernel/pocl", "pocl", test_no_kernel);
  g_test_add_data_func ("/build/no-kernel/rusticl", "rusticl", test_no_kernel);
  g_test_add_func ("/build/verbatim", test_verbatim_option_that_crashes);
  g_test_add_func ("/build/link-error/pocl", test_link_error_blames_no_option);
  g_test_add_func ("/build/huge-log", test_huge_log);
  g_test_add_func ("/build/hang", test_hang_times_out);
  g_test_add_func ("/build/cancel", test_cancel);
  g_test_add_func ("/build/many", test_each_of_many_builds_gets_its_own_result);
  g_test_add_func ("/build/idle-death", test_idle_worker_that_died_is_replaced);
  g_test_add_func ("/build/odd-drivers", test_odd_drivers);
  g_test_add_func ("/build/no-context", test_no_context);
  g_test_add_func ("/build/cook-fault", test_fault_of_the_cook_asks_no_driver);
  g_test_add_func ("/build/two-devices", test_each_device_has_its_worker);
  g_test_add_func ("/build/kill-is-no-crash", test_kill_is_no_crash);
  return g_test_run ();
}
