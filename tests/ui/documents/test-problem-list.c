#include "kiln-test-bench.h"
#include "ui/editor/kiln-mark-style.h"

static void
assert_underlined (KilnTestBench *bench, KilnDocument *document, guint line, const char *expected)
{
  guint n_marks;
  const KilnMark *marks = kiln_problem_list_get_marks (
      bench->problems, kiln_document_get_path (document), line, line, &n_marks);
  g_autofree char *text = NULL;
  GtkTextIter start, end;

  g_assert_cmpuint (n_marks, ==, 1);
  kiln_mark_get_range (marks, GTK_TEXT_BUFFER (document), &start, &end);
  text = gtk_text_iter_get_text (&start, &end);
  g_assert_cmpstr (text, ==, expected);
}

static void
test_marks_follow_edits (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  KilnDocument *document = kiln_test_bench_open (bench, "main.cl");
  g_autofree char *location = NULL;

  /* The line has a tab and accents before the token. */
  kiln_test_replace (document, "twice(out[0])", "oops");
  kiln_test_bench_settle (bench);
  assert_underlined (bench, document, 5, "oops");

  kiln_test_replace (document, "", "\n\n");
  kiln_test_replace (document, "größe", "é");
  assert_underlined (bench, document, 7, "oops");
  location = kiln_problem_dup_location (kiln_test_bench_get_problem (bench, 0));
  g_assert_cmpstr (location, ==, "main.cl:7:19");
}

static void
test_edits_during_build (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  KilnDocument *document = kiln_test_bench_open (bench, "main.cl");

  kiln_scheduler_set_build_while_typing (bench->scheduler, FALSE);
  kiln_test_replace (document, "twice(out[0])", "oops");
  kiln_scheduler_build (bench->scheduler, KILN_BUILD_FLAGS_NONE);
  kiln_test_replace (document, "größe", "one\ntwo");
  kiln_test_bench_settle (bench);
  assert_underlined (bench, document, 6, "oops");
}

static void
test_marks_includes (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  KilnDocument *entry = kiln_test_bench_open (bench, "main.cl");
  KilnDocument *outer = kiln_test_bench_open (bench, "lib/outer.h");
  KilnDocument *inner = kiln_test_bench_open (bench, "lib/inner.h");

  kiln_test_replace (inner, "* factor", "* oops");
  kiln_test_bench_settle (bench);
  assert_underlined (bench, inner, 3, "oops");
  assert_underlined (bench, outer, 1, "#include \"inner.h\"");
  assert_underlined (bench, entry, 2, "#include \"lib/outer.h\"");
  g_assert_cmpuint (kiln_problem_list_count (bench->problems, kiln_document_get_path (inner),
                                             KILN_SEVERITY_ERROR),
                    ==, 1);
  g_assert_cmpuint (kiln_problem_list_count (bench->problems, kiln_document_get_path (entry),
                                             KILN_SEVERITY_ERROR),
                    ==, 0);
}

static void
test_merges_devices (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  KilnDocument *header;
  g_autofree char *shared = NULL;
  g_autofree char *single = NULL;

  kiln_test_bench_use_devices (bench, "pocl rusticl");
  kiln_test_bench_open (bench, "main.cl");
  header = kiln_test_bench_open (bench, "lib/inner.h");
  kiln_test_replace (header, "* factor;",
                     "* factr;\n#ifdef POCL_DEVICE_ADDRESS_BITS\npicky;\n#endif");
  kiln_test_bench_settle (bench);

  g_assert_cmpuint (kiln_test_bench_count_problems (bench), ==, 2);
  shared = kiln_problem_dup_description (kiln_test_bench_get_problem (bench, 0));
  single = kiln_problem_dup_device_names (kiln_test_bench_get_problem (bench, 1));
  kiln_assert_contains (shared, "both devices");
  kiln_assert_contains (shared, "declared here");
  g_assert_true (strstr (shared, "declared here") == g_strrstr (shared, "declared here"));
  g_assert_cmpstr (single, ==, "PoCL");

  kiln_test_bench_use_devices (bench, "rusticl");
  g_assert_cmpuint (kiln_test_bench_count_problems (bench), ==, 1);
}

static void
test_steps_round (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  KilnDocument *document = kiln_test_bench_open (bench, "main.cl");

  g_assert_cmpuint (kiln_problem_list_get_neighbour (bench->problems, TRUE), ==,
                    GTK_INVALID_LIST_POSITION);
  kiln_test_replace (document, "", "#warning c\n#error a\n#error b\n");
  kiln_test_bench_settle (bench);
  g_assert_cmpint (kiln_problem_get_severity (kiln_test_bench_get_problem (bench, 2)), ==,
                   KILN_SEVERITY_WARNING);
  g_assert_cmpuint (kiln_problem_list_get_neighbour (bench->problems, TRUE), ==, 0);
  g_assert_cmpuint (kiln_problem_list_get_neighbour (bench->problems, FALSE), ==, 2);

  kiln_problem_list_set_current (bench->problems, 2);
  g_assert_cmpuint (kiln_problem_list_get_neighbour (bench->problems, TRUE), ==, 0);

  kiln_test_replace (document, "#error a\n", "");
  kiln_test_bench_settle (bench);
  g_assert_cmpuint (kiln_problem_list_get_current (bench->problems), ==, 1);
}

static void
test_findings_outlive_builds (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  KilnDocument *document = kiln_test_bench_open (bench, "main.cl");
  g_autoptr (GPtrArray) findings = kiln_diagnostic_array_new ();
  KilnDiagnostic *finding = kiln_diagnostic_new (KILN_SEVERITY_ERROR, "a race");
  g_autofree char *finder = NULL;

  finding->place = (KilnPlace){ g_strdup (kiln_document_get_path (document)), 5 };
  g_ptr_array_add (findings, finding);
  kiln_problem_list_set_findings (bench->problems, "check", "Check", findings,
                                  kiln_scheduler_get_revision (bench->scheduler));

  for (guint i = 0; i < 3; i++)
    {
      kiln_test_replace (document, "", "\n");
      kiln_test_bench_settle (bench);
    }
  g_assert_cmpuint (kiln_problem_get_position (kiln_test_bench_get_problem (bench, 0)).line, ==, 8);
  finder = kiln_problem_dup_device_names (kiln_test_bench_get_problem (bench, 0));
  g_assert_cmpstr (finder, ==, "Check");

  kiln_problem_list_set_findings (bench->problems, "check", NULL, NULL, 0);
  g_assert_cmpuint (kiln_test_bench_count_problems (bench), ==, 0);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("pocl rusticl");
  g_test_add_func ("/problem-list/marks-follow-edits", test_marks_follow_edits);
  g_test_add_func ("/problem-list/edits-during-build", test_edits_during_build);
  g_test_add_func ("/problem-list/marks-includes", test_marks_includes);
  g_test_add_func ("/problem-list/merges-devices", test_merges_devices);
  g_test_add_func ("/problem-list/steps-round", test_steps_round);
  g_test_add_func ("/problem-list/findings-outlive-builds", test_findings_outlive_builds);
  return g_test_run ();
}
