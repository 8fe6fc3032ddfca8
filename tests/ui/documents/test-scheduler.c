#include "kiln-test-bench.h"

static char *
dup_export (KilnTestBench *bench, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (KilnCooked) cooked = NULL;
  GBytes *text;

  kiln_scheduler_export_async (bench->scheduler, kiln_test_store_result, &result);
  kiln_wait_until (result != NULL);
  cooked = kiln_scheduler_export_finish (bench->scheduler, result, error);
  if (cooked == NULL)
    return NULL;
  text = kiln_cooked_get_text (cooked);
  return g_strndup (g_bytes_get_data (text, NULL), g_bytes_get_size (text));
}

static void
test_follows_header (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  KilnDocument *header;

  kiln_test_bench_open (bench, "main.cl");
  g_assert_cmpint (kiln_test_bench_get_build (bench)->status, ==, KILN_BUILD_OK);

  header = kiln_test_bench_open (bench, "lib/inner.h");
  kiln_test_replace (header, "* factor", "* oops");
  kiln_test_bench_settle (bench);
  g_assert_cmpint (kiln_test_bench_get_build (bench)->status, ==, KILN_BUILD_FAILED);

  kiln_document_list_remove (kiln_workspace_get_documents (bench->workspace), header);
  kiln_test_bench_settle (bench);
  g_assert_cmpint (kiln_test_bench_get_build (bench)->status, ==, KILN_BUILD_OK);
}

static void
test_outdated_build_is_dropped (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  KilnDocument *document = kiln_test_bench_open (bench, "main.cl");
  KilnResult *result = kiln_test_bench_get_result (bench, 0);
  g_autoptr (KilnOptions) options = kiln_options_new ();
  g_autoptr (KilnCooked) good = g_object_ref (kiln_scheduler_get_cooked (bench->scheduler));
  g_autoptr (KilnCooked) bad = NULL;
  guint n_finished = 0;

  kiln_test_replace (document, "twice", "oops + twice");
  kiln_test_bench_settle (bench);
  bad = g_object_ref (kiln_scheduler_get_cooked (bench->scheduler));

  /* The older build would end last, as the newer comes from the cache. */
  g_signal_connect_swapped (result, "finished", G_CALLBACK (kiln_test_count), &n_finished);
  kiln_result_start (result,
                     &(KilnJob){ bad, options, KILN_BUILD_FLAGS_NO_CACHE, KILN_DEFAULT_TIMEOUT });
  kiln_result_start (result,
                     &(KilnJob){ good, options, KILN_BUILD_FLAGS_NONE, KILN_DEFAULT_TIMEOUT });
  kiln_test_bench_settle (bench);
  g_assert_true (kiln_result_get_build (result)->cooked == good);

  kiln_result_start (result,
                     &(KilnJob){ good, options, KILN_BUILD_FLAGS_NO_CACHE, KILN_DEFAULT_TIMEOUT });
  kiln_test_bench_settle (bench);
  g_assert_cmpuint (n_finished, ==, 2);
  g_assert_cmpuint (kiln_test_bench_count_problems (bench), ==, 0);
}

static void
test_cache (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  g_autofree char *summary = NULL;

  kiln_test_bench_open (bench, "main.cl");
  kiln_scheduler_build (bench->scheduler, KILN_BUILD_FLAGS_NONE);
  kiln_test_bench_settle (bench);
  summary = kiln_result_dup_summary (kiln_test_bench_get_result (bench, 0));
  kiln_assert_contains (summary, "from the cache");

  kiln_scheduler_build (bench->scheduler, KILN_BUILD_FLAGS_NO_CACHE);
  kiln_test_bench_settle (bench);
  g_assert_false (kiln_test_bench_get_build (bench)->cached);
}

static void
test_cancel (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  KilnResult *result = kiln_test_bench_get_result (bench, 0);
  g_autofree char *summary = NULL;

  kiln_test_bench_open (bench, "main.cl");
  kiln_scheduler_build (bench->scheduler, KILN_BUILD_FLAGS_NO_CACHE);
  kiln_wait_until (kiln_result_is_building (result));
  kiln_scheduler_cancel (bench->scheduler);

  summary = kiln_result_dup_summary (result);
  g_assert_false (kiln_scheduler_is_busy (bench->scheduler));
  g_assert_cmpstr (summary, ==, "Cancelled");
}

static void
test_export_is_what_was_built (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  KilnDocument *document = kiln_test_bench_open (bench, "main.cl");
  g_autofree char *while_typing = NULL;
  g_autofree char *as_built = NULL;

  kiln_test_replace (document, "", "// first\n");
  while_typing = dup_export (bench, NULL);
  kiln_assert_contains (while_typing, "// first");
  kiln_test_bench_settle (bench);

  kiln_scheduler_set_build_while_typing (bench->scheduler, FALSE);
  kiln_test_replace (document, "", "// second\n");
  g_assert_false (kiln_scheduler_is_waiting (bench->scheduler));
  g_assert_true (kiln_scheduler_is_outdated (bench->scheduler));
  as_built = dup_export (bench, NULL);
  g_assert_cmpstr (as_built, ==, while_typing);
}

static void
test_without_device (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  KilnDocument *document = kiln_test_bench_open (bench, "main.cl");
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;

  kiln_scheduler_set_build_while_typing (bench->scheduler, FALSE);
  kiln_device_selection_set_chosen (bench->devices, kiln_test_bench_get_build (bench)->device,
                                    FALSE);
  kiln_test_replace (document, "", "// current\n");
  text = dup_export (bench, NULL);
  kiln_assert_contains (text, "// current");

  kiln_test_replace (document, "outer.h", "missing.h");
  g_assert_null (dup_export (bench, &error));
  kiln_assert_contains (error->message, "missing.h");
  g_assert_cmpuint (kiln_test_bench_count_problems (bench), ==, 1);
}

static void
test_crash_is_a_result (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  KilnDocument *document = kiln_test_bench_open (bench, "main.cl");

  kiln_test_replace (document, "", "#pragma clang __debug crash\n");
  kiln_test_bench_settle (bench);
  g_assert_cmpint (kiln_test_bench_get_build (bench)->status, ==, KILN_BUILD_CRASHED);
  g_assert_cmpuint (kiln_test_bench_count_problems (bench), >, 0);

  kiln_test_replace (document, "#pragma", "//");
  kiln_test_bench_settle (bench);
  g_assert_cmpuint (kiln_test_bench_count_problems (bench), ==, 0);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("pocl");
  g_test_add_func ("/scheduler/follows-header", test_follows_header);
  g_test_add_func ("/scheduler/outdated-build-is-dropped", test_outdated_build_is_dropped);
  g_test_add_func ("/scheduler/cache", test_cache);
  g_test_add_func ("/scheduler/cancel", test_cancel);
  g_test_add_func ("/scheduler/export-is-what-was-built", test_export_is_what_was_built);
  g_test_add_func ("/scheduler/without-device", test_without_device);
  g_test_add_func ("/scheduler/crash-is-a-result", test_crash_is_a_result);
  return g_test_run ();
}
