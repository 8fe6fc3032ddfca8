#include <sys/stat.h>

#include "engine/processes/kiln-worker.h"
#include "kiln-test-asker.h"

static void
assert_works (KilnTestAsker *asker)
{
  g_autoptr (KilnAnswer) answer = kiln_test_asker_ask (asker, KILN_QUESTION_DIAGNOSE, "#error x\n");

  g_assert_cmpuint (answer->diagnostics->len, ==, 1);
}

static void
assert_fails (KilnTestAsker *asker, KilnWorkerError code)
{
  g_autoptr (GError) error = NULL;
  GAsyncResult *result = NULL;

  kiln_test_asker_start (asker, KILN_QUESTION_DIAGNOSE, &result);
  g_assert_null (kiln_test_finish_asking (&result, &error));
  g_assert_error (error, KILN_WORKER_ERROR, (int) code);
}

/* A condition with 2^60 terms. */
static void
type_endless_source (KilnTestAsker *asker)
{
  g_autoptr (GString) source = g_string_new ("#define M0 1\n");

  for (guint i = 1; i <= 60; i++)
    g_string_append_printf (source, "#define M%u M%u + M%u\n", i, i - 1, i - 1);
  kiln_test_asker_type (asker, "main.cl", g_string_append (source, "#if M60\n#endif\n")->str);
}

static void
test_crash (void)
{
  g_autoptr (KilnTestAsker) asker = kiln_test_asker_new ("");

  kiln_test_asker_type (asker, "main.cl", KILN_TEST_CRASH);
  assert_fails (asker, KILN_WORKER_ERROR_CRASHED);
  g_assert_cmpuint (kiln_assistant_get_restart_delay (asker->assistant), ==, 0);
  assert_fails (asker, KILN_WORKER_ERROR_CRASHED);
  g_assert_cmpuint (kiln_assistant_get_restart_delay (asker->assistant), >, 0);

  assert_works (asker);
  g_assert_cmpuint (kiln_assistant_get_restart_delay (asker->assistant), ==, 0);
}

static void
test_hang (void)
{
  g_autoptr (KilnTestAsker) asker = kiln_test_asker_new ("");

  type_endless_source (asker);
  kiln_assistant_set_timeout (asker->assistant, 0.3);
  assert_fails (asker, KILN_WORKER_ERROR_TIMEOUT);
  kiln_assistant_set_timeout (asker->assistant, 120);
  assert_works (asker);
}

static void
test_fifo (void)
{
  g_autoptr (KilnTestAsker) asker = kiln_test_asker_new ("");
  g_autoptr (KilnAnswer) answer = NULL;

  g_assert_no_errno (mkfifo (kiln_test_folder_get (asker->folder, "pipe.h"), 0600));
  answer = kiln_test_asker_ask (asker, KILN_QUESTION_DIAGNOSE, "#include \"pipe.h\"\n");
  g_assert_cmpuint (answer->diagnostics->len, >, 0);
  kiln_assert_contains (((KilnDiagnostic *) answer->diagnostics->pdata[0])->message, "pipe.h");
}

static void
test_missing_entry (void)
{
  g_autoptr (KilnTestAsker) asker = kiln_test_asker_new ("");

  assert_fails (asker, KILN_WORKER_ERROR_REFUSED);
  assert_works (asker);
}

static void
test_only_newest_waits (void)
{
  g_autoptr (KilnTestAsker) asker = kiln_test_asker_new ("");
  GAsyncResult *results[3] = { NULL };

  for (guint i = 0; i < G_N_ELEMENTS (results); i++)
    {
      g_autofree char *source = g_strdup_printf ("void f%u (void) {}\n", i);

      kiln_test_asker_type (asker, "main.cl", source);
      kiln_test_asker_start (asker, KILN_QUESTION_SURVEY, &results[i]);
    }
  for (guint i = 0; i < G_N_ELEMENTS (results); i++)
    {
      g_autofree char *name = g_strdup_printf ("f%u", i);
      g_autoptr (GError) error = NULL;
      g_autoptr (KilnAnswer) answer = kiln_test_finish_asking (&results[i], &error);

      if (i == 1)
        g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
      else
        g_assert_nonnull (kiln_test_find_symbol (answer, name));
    }
}

static void
test_damaged_answer (void)
{
  g_autoptr (KilnAnswer) answer = kiln_answer_new (g_variant_new_parsed (
      "((@a" KILN_WIRE_SYMBOL
      " [(99, 0, 1, 1, 4000000000), (0, 0, 0, 0, 1)], @ay [97, 0, 255, 0, 98]),"
      " @a" KILN_WIRE_DIAGNOSTIC " [], @a(uu) [], @a" KILN_WIRE_USE " [])"));
  const KilnSymbol *symbol = kiln_answer_get_symbol (answer, 0);

  g_assert_cmpint (symbol->kind, <, KILN_N_SYMBOL_KINDS);
  g_assert_null (symbol->location.path);
  g_assert_cmpstr (symbol->name, ==, "");
  g_assert_cmpstr (symbol->value, ==, "");
  g_assert_null (symbol->signatures[0]);
}

/* The keeper removes the helper's folder last of all. */
static void
test_ends_with_assistant (gconstpointer data)
{
  const KilnTestFolder *scratch = data;
  g_autoptr (KilnTestAsker) asker = kiln_test_asker_new ("");
  g_autoptr (GError) error = NULL;
  GAsyncResult *result = NULL;

  assert_works (asker);
  g_assert_cmpuint (kiln_test_count_files (scratch->path), >, 0);

  type_endless_source (asker);
  kiln_test_asker_start (asker, KILN_QUESTION_DIAGNOSE, &result);
  g_clear_object (&asker->assistant);
  g_assert_null (kiln_test_finish_asking (&result, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  while (kiln_test_count_files (scratch->path) > 0)
    g_usleep (1000);
}

int
main (int argc, char **argv)
{
  g_autoptr (KilnTestFolder) scratch = NULL;

  g_test_init (&argc, &argv, NULL);
  scratch = kiln_test_folder_new ();
  g_setenv ("TMPDIR", scratch->path, TRUE);

  g_test_add_func ("/supervision/crash", test_crash);
  g_test_add_func ("/supervision/hang", test_hang);
  g_test_add_func ("/supervision/fifo", test_fifo);
  g_test_add_func ("/supervision/missing-entry", test_missing_entry);
  g_test_add_func ("/supervision/only-newest-waits", test_only_newest_waits);
  g_test_add_func ("/supervision/damaged-answer", test_damaged_answer);
  g_test_add_data_func ("/supervision/ends-with-assistant", scratch, test_ends_with_assistant);
  return g_test_run ();
}
