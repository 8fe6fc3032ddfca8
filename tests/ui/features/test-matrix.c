#include "kiln-test-window.h"
#include "ui/features/panels/kiln-hint-list.h"

#define PROJECT                                                                                    \
  "[Kiln Project]\nVersion=1\nEntry=a.cl\nDevices=rusticl;pocl;\n"                                 \
  "[Profile Float]\nOptions=-DT=float\n[Profile Double]\nOptions=-DT=double -frob\n"

static KilnDocument *
open_project (KilnTestBench *bench)
{
  kiln_test_folder_write (bench->folder, "a.cl",
                          "kernel void k (global float *f) { T x = f[1]; f[0] = x; }\n");
  kiln_test_folder_write (bench->folder, "p.kiln", PROJECT);
  kiln_test_bench_open (bench, "p.kiln");
  return kiln_test_bench_open (bench, "a.cl");
}

static KilnBuild *
get_build (KilnMatrix *matrix, guint row, guint column)
{
  return kiln_result_get_build (kiln_matrix_get_result (matrix, row, column));
}

static void
test_other_profiles (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  g_autoptr (KilnMatrix) matrix = kiln_matrix_new (bench->scheduler);
  KilnDocument *document = open_project (bench);

  g_assert_cmpuint (kiln_matrix_get_n_rows (matrix), ==, 2);
  g_assert_cmpuint (kiln_matrix_get_n_columns (matrix), ==, 2);
  g_assert_cmpint (get_build (matrix, 0, 0)->status, ==, KILN_BUILD_OK);
  g_assert_true (kiln_result_is_queued (kiln_matrix_get_result (matrix, 0, 1)));

  kiln_matrix_set_wanted (matrix, TRUE);
  kiln_wait_until (!kiln_matrix_is_busy (matrix));
  g_assert_cmpint (get_build (matrix, 1, 1)->status, ==, KILN_BUILD_FAILED);
  g_assert_cmpint (get_build (matrix, 0, 1)->status, ==, KILN_BUILD_OK);
  g_assert_cmpstr (get_build (matrix, 1, 1)->options, ==, "-DT=double");
  kiln_assert_contains (kiln_matrix_get_caveat (matrix, 1), "-frob");

  /* They follow unsaved text. */
  kiln_test_replace (document, "T x", "float x");
  kiln_test_bench_settle (bench);
  kiln_wait_until (!kiln_matrix_is_busy (matrix));
  g_assert_cmpint (get_build (matrix, 1, 1)->status, ==, KILN_BUILD_OK);

  g_assert_true (kiln_open_project_set_profile (
      kiln_program_get_owner (kiln_test_bench_get_program (bench)), "Double", NULL));
  g_assert_cmpuint (kiln_matrix_get_active_column (matrix), ==, 1);
  g_assert_true (kiln_matrix_get_result (matrix, 0, 1) == kiln_test_bench_get_result (bench, 0));
}

static void
test_giving_way (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  g_autoptr (KilnMatrix) matrix = kiln_matrix_new (bench->scheduler);
  KilnResult *other;

  open_project (bench);
  other = kiln_matrix_get_result (matrix, 0, 1);
  kiln_matrix_set_wanted (matrix, TRUE);
  kiln_wait_until (!kiln_result_is_queued (other));

  kiln_scheduler_build (bench->scheduler, KILN_BUILD_FLAGS_NO_CACHE);
  g_assert_true (kiln_result_is_queued (other));

  kiln_matrix_cancel (matrix);
  g_assert_true (kiln_result_was_cancelled (other));
  g_assert_false (kiln_matrix_is_busy (matrix));
}

static void
test_window (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnDocument *document = open_project (ui->bench);
  KilnMatrixPanel *panel =
      kiln_results_panel_get_builds (kiln_window_get_results_panel (ui->window));
  KilnResult *result = kiln_matrix_get_result (kiln_matrix_panel_get_matrix (panel), 1, 1);
  g_autofree char *details = NULL;
  GtkTextView *view;
  GtkLabel *hint;

  kiln_test_window_activate (ui, "show-matrix");
  g_signal_emit_by_name (
      gtk_widget_get_ancestor (kiln_test_await (GTK_TYPE_LABEL, "1 error (1 only here)"),
                               GTK_TYPE_BUTTON),
      "clicked");
  g_assert_true (kiln_test_shows ("rusticl · Double · Failed"));

  kiln_test_window_activate (ui, "repeat-build");
  gtk_spin_button_set_value (kiln_test_await (GTK_TYPE_SPIN_BUTTON, NULL), 2);
  kiln_test_click ("Repeat");
  view = kiln_test_find_in (panel, GTK_TYPE_TEXT_VIEW);
  kiln_wait_until (kiln_test_text_contains (gtk_text_view_get_buffer (view),
                                            "2 builds in fresh workers:\n2 × failed"));
  details = kiln_test_dup_text (gtk_text_view_get_buffer (view));
  kiln_assert_contains (details, "Only on This Device\na.cl:1: use of type 'double'");
  g_assert_true (g_pattern_match_simple ("*Hints\n*Only on This Device*", details));
  kiln_assert_contains (details, "Options\n-DT=double\n");
  kiln_assert_contains (details, kiln_result_get_build (result)->log);

  kiln_results_panel_show_page (kiln_window_get_results_panel (ui->window), "problems");
  kiln_test_replace (document, "T x", "double x");
  kiln_wait_until (kiln_test_shows (
      "rusticl: Doubles need cl_khr_fp64. This device lacks it. Devices that have it: "));
  g_assert_true (kiln_result_is_queued (result));

  /* The focus follows the page, and must not select what it lands on. */
  hint = kiln_test_find_in (kiln_test_await (KILN_TYPE_HINT_LIST, NULL), GTK_TYPE_LABEL);
  kiln_results_panel_show_page (kiln_window_get_results_panel (ui->window), "builds");
  g_assert_true (gtk_widget_child_focus (GTK_WIDGET (panel), GTK_DIR_TAB_FORWARD));
  kiln_results_panel_show_page (kiln_window_get_results_panel (ui->window), "problems");
  g_assert_false (gtk_label_get_selection_bounds (hint, NULL, NULL));
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("pocl rusticl");
  g_test_add_func ("/matrix/other-profiles", test_other_profiles);
  g_test_add_func ("/matrix/giving-way", test_giving_way);
  g_test_add_func ("/matrix/window", test_window);
  return g_test_run ();
}
