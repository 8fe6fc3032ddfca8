#include <stdlib.h>
#include <unistd.h>

#include "engine/devices/kiln-driver.h"
#include "engine/processes/kiln-install.h"
#include "engine/processes/kiln-worker.h"
#include "kiln-test-drivers.h"

#define LONG_ENOUGH 120.0

static GVariant *
new_build (const char *source, const char *options)
{
  return g_variant_new ("(u@ay@ay)", 0, kiln_variant_new_bytes (source, strlen (source)),
                        kiln_variant_new_bytes (options, strlen (options)));
}

static KilnWorker *
start (KilnTestFolder *folder, const char *name)
{
  g_autofree char *program = kiln_install_find_helper ("clkiln-worker");
  g_autoptr (GPtrArray) drivers = NULL;
  g_autoptr (GVariant) devices = NULL;
  g_autoptr (GError) error = NULL;
  KilnWorker *worker;

  if (!kiln_test_register (folder, name))
    return NULL;

  drivers = kiln_driver_list_installed ();
  worker = kiln_worker_new (
      (const char *[]){ program, ((KilnDriver *) drivers->pdata[0])->library, NULL }, &error);
  g_assert_no_error (error);
  g_assert_true (kiln_worker_greet (worker, LONG_ENOUGH, NULL, NULL));
  devices = kiln_worker_call (worker, KILN_MESSAGE_LOAD, NULL, LONG_ENOUGH, NULL, &error);
  g_assert_no_error (error);
  return worker;
}

static char *
build_for_output (KilnWorker *worker, const char *source)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) verdict = kiln_worker_call (
      worker, KILN_MESSAGE_BUILD, new_build (source, ""), LONG_ENOUGH, NULL, &error);

  g_assert_no_error (error);
  return kiln_worker_dup_output (worker);
}

static void
test_bad_greetings (void)
{
  static const struct
  {
    const char *script;
    KilnWorkerError error;
    const char *message;
  } cases[] = {
    { "printf '\\4\\0\\0\\0\\0\\0\\0\\0\\143\\0\\0\\0'; exec cat >/dev/null",
      KILN_WORKER_ERROR_UNAVAILABLE, "protocol 99" },
    { "echo Welcome to this machine; exec cat >/dev/null", KILN_WORKER_ERROR_CRASHED, "malformed" },
    { "printf '\\377\\377\\377\\377\\0\\0\\0\\0'; exec cat >/dev/null", KILN_WORKER_ERROR_CRASHED,
      "larger than" },
    { "printf '\\0\\0\\0\\0\\11\\0\\0\\0'; exec cat >/dev/null", KILN_WORKER_ERROR_CRASHED,
      "another request" },
    { "printf '\\4\\0\\0'; exit 5", KILN_WORKER_ERROR_CRASHED, "exit status 5" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (KilnWorker) worker =
          kiln_worker_new ((const char *[]){ "/bin/sh", "-c", cases[i].script, NULL }, NULL);
      g_autoptr (GError) error = NULL;

      g_assert_false (kiln_worker_greet (worker, LONG_ENOUGH, NULL, &error));
      g_assert_error (error, KILN_WORKER_ERROR, (int) cases[i].error);
      kiln_assert_contains (error->message, cases[i].message);
      g_assert_false (kiln_worker_is_ready (worker));
      kiln_worker_wait (worker);
    }
}

static void
test_missing_program (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (kiln_worker_new ((const char *[]){ "/nonexistent/clkiln-worker", NULL }, &error));
  g_assert_error (error, KILN_WORKER_ERROR, KILN_WORKER_ERROR_UNAVAILABLE);
  kiln_assert_contains (error->message, "/nonexistent/clkiln-worker");
}

static void
test_backtraces (void)
{
  static const char *const cases[][4] = {
    { "SEGFAULT", "SIGSEGV", " clkiln-worker+0x", "" },
    { "HANDLED ASSERT", "SIGABRT", " abort+0x", "fake.c:1: Assertion `width > 0' failed.\n" },
    { "DEEP", "SIGSEGV", " fake_descend+0x", "" },
    { "HANDLED DEEP_THREAD", "SIGSEGV", " fake_descend+0x", "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
      g_autoptr (KilnWorker) worker = start (folder, "fake");
      g_autoptr (GError) error = NULL;
      g_autofree char *backtrace = NULL;
      g_autofree char *output = NULL;

      g_assert_null (kiln_worker_call (worker, KILN_MESSAGE_BUILD, new_build (cases[i][0], ""),
                                       LONG_ENOUGH, NULL, &error));
      backtrace = kiln_worker_dup_backtrace (worker);
      output = kiln_worker_dup_output (worker);
      kiln_assert_contains (error->message, cases[i][1]);
      kiln_assert_contains (backtrace, cases[i][2]);
      g_assert_true (g_str_has_prefix (backtrace, "#0 "));
      g_assert_null (strstr (backtrace, "\n#0 "));
      g_assert_cmpstr (output, ==, cases[i][3]);
    }
}

static void
test_output_belongs_to_its_call (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnWorker) worker = start (folder, "fake");
  g_autofree char *chatter = build_for_output (worker, "CHATTER");
  g_autofree char *flood = build_for_output (worker, "FLOOD");
  g_autofree char *silence = build_for_output (worker, "");

  g_assert_cmpstr (chatter, ==, "on stdout, read -1\non stderr\nto the callback\n");
  g_assert_true (g_str_has_prefix (flood, "[Earlier output is left out.]"));
  g_assert_true (g_str_has_suffix (flood, "050000\n"));
  g_assert_cmpuint (strlen (flood), <, 3 << 20);
  g_assert_cmpstr (silence, ==, "");
  kiln_worker_wait (worker);
}

static void
test_children_of_the_driver_end_too (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnWorker) worker = start (folder, "fake");
  g_autofree char *output = build_for_output (worker, "SPAWN");
  GPid child = strtol (output, NULL, 10);

  g_assert_cmpint (child, >, 0);
  g_assert_no_errno (kill (child, 0));
  kiln_worker_wait (worker);
  g_assert_cmpint (kill (child, 0), ==, -1);
}

typedef struct
{
  const char *trap;
  GCancellable *cancellable;
} Interruption;

static gpointer
cancel_once_caught (gpointer data)
{
  Interruption *interruption = data;
  int fd = kiln_test_wait_for_catch (interruption->trap);

  g_cancellable_cancel (interruption->cancellable);
  return GINT_TO_POINTER (fd);
}

static void
test_settle (gconstpointer is_short)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnWorker) worker = start (folder, "quick");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  Interruption interruption = { kiln_test_make_trap (folder), cancellable };
  g_autofree char *source = g_strdup_printf ("#include \"%s\"\n", interruption.trap);
  g_autoptr (GError) error = NULL;
  GThread *thread;
  int trap;

  if (worker == NULL)
    return;

  thread = g_thread_new ("cancel", cancel_once_caught, &interruption);
  g_assert_null (kiln_worker_call (worker, KILN_MESSAGE_BUILD, new_build (source, ""), LONG_ENOUGH,
                                   cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_true (kiln_worker_is_busy (worker));

  trap = GPOINTER_TO_INT (g_thread_join (thread));
  if (is_short)
    close (trap);
  kiln_worker_settle (worker, is_short ? LONG_ENOUGH : 0.01);
  g_assert_false (kiln_worker_is_busy (worker));
  g_assert_cmpint (kiln_worker_is_ready (worker), ==, is_short != NULL);

  kiln_worker_wait (worker);
  if (!is_short)
    close (trap);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/worker/bad-greetings", test_bad_greetings);
  g_test_add_func ("/worker/missing-program", test_missing_program);
  g_test_add_func ("/worker/output", test_output_belongs_to_its_call);
  g_test_add_func ("/worker/backtraces", test_backtraces);
  g_test_add_func ("/worker/children", test_children_of_the_driver_end_too);
  g_test_add_data_func ("/worker/outdated/short-build-finishes", "short", test_settle);
  g_test_add_data_func ("/worker/outdated/long-build-is-killed", NULL, test_settle);
  return g_test_run ();
}
