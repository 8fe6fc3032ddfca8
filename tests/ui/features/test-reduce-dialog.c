#include <string.h>

#include "kiln-test-haystack.h"
#include "kiln-test-window.h"
#include "ui/base/kiln-dialogs.h"
#include "ui/features/reduce/kiln-reduce-dialog.h"

static KilnDocument *
open_dialog (KilnTestWindow *ui, const char *devices, const char *text, const char *options)
{
  KilnDocument *document;

  kiln_test_folder_write (ui->bench->folder, "big.cl", text);
  kiln_test_bench_use_devices (ui->bench, devices);
  document = kiln_test_bench_open (ui->bench, "big.cl");
  kiln_option_form_set_free_text (kiln_program_get_form (kiln_test_bench_get_program (ui->bench)),
                                  options, FALSE);
  kiln_test_bench_settle (ui->bench);
  kiln_test_window_activate (ui, "reduce");
  return document;
}

static void
test_result_opens (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  g_autofree char *text = kiln_test_haystack_new (1, 60, "", "sum += index / 0;");
  KilnDocument *original = open_dialog (ui, "rusticl", text, "-DFAST -Werror");
  g_autofree char *result = NULL;

  kiln_test_click ("Reduce");
  kiln_wait_until (kiln_test_shows ("Options: -Werror"));
  kiln_test_click ("Show Result");
  kiln_test_bench_settle (ui->bench);

  result = kiln_document_dup_text (kiln_test_window_get_document (ui));
  g_assert_cmpuint (kiln_text_count_lines (result, strlen (result)), <=, 5);
  g_assert_true (kiln_document_is_untitled (kiln_test_window_get_document (ui)));
  g_assert_true (kiln_document_is_modified (kiln_test_window_get_document (ui)));
  g_assert_false (kiln_document_is_modified (original));
  g_assert_cmpstr (kiln_test_bench_get_build (ui->bench)->options, ==, "-Werror");
  kiln_assert_contains (kiln_test_bench_get_build (ui->bench)->log, "division by zero");
}

static void
test_result_keeps_bytes (gconstpointer literal)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  g_autofree char *text = g_strdup_printf (
      "int unused (void) { return 1; }\n_Static_assert (0, \"%s\");\n", (const char *) literal);
  g_autoptr (GBytes) contents = NULL;

  open_dialog (ui, kiln_test_get_quick_driver (), text, "");
  kiln_test_click ("Reduce");
  kiln_test_click ("Show Result");
  contents = kiln_document_dup_contents (kiln_test_window_get_document (ui));
  g_assert_true (kiln_document_is_untitled (kiln_test_window_get_document (ui)));
  g_assert_nonnull (
      g_strstr_len (g_bytes_get_data (contents, NULL), g_bytes_get_size (contents), literal));
}

/* The result has no kernel, which Clover takes for an error. */
static void
test_report_follows (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();

  if (!kiln_test_need_driver ("mesa"))
    return;

  open_dialog (ui, "clover rusticl",
               "float f (float y) { double x = y; return x; }\n"
               "kernel void k (global float *p) { *p = f (*p); }\n",
               "");
  kiln_test_await (GTK_TYPE_LABEL, "use of type 'double' requires cl_khr_fp64 support");
  g_assert_false (kiln_test_shows ("&apos;"));
  kiln_test_click ("Reduce");
  kiln_test_click ("Show Result");
  kiln_test_bench_settle (ui->bench);
  for (guint i = 0; i < 2; i++)
    g_assert_cmpint (kiln_result_get_build (kiln_test_bench_get_result (ui->bench, i))->status, ==,
                     KILN_BUILD_FAILED);

  kiln_test_window_activate (ui, "report");
  kiln_wait_until (kiln_test_shows (", the build fails"));
  g_assert_true (kiln_test_shows ("On rusticl, the build fails"));
  kiln_test_click ("Cancel");
  kiln_wait_until (!kiln_test_shows ("On rusticl, the build fails"));
}

static void
test_no_failure (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnDocument *original =
      open_dialog (ui, kiln_test_get_quick_driver (), "kernel void k (void) {}\n", "");

  kiln_test_click ("Reduce");
  kiln_wait_until (kiln_test_shows ("There is no failure to reduce"));
  g_assert_true (kiln_test_window_get_document (ui) == original);
  kiln_close_dialog (kiln_test_find (KILN_TYPE_REDUCE_DIALOG, NULL));
}

/* Each worker that crashes has to be replaced, so the run is far from its end when it is seen. */
static void
test_closing_keeps_the_best (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  g_autofree char *text = kiln_test_haystack_new (1, 300, KILN_TEST_CRASH, "");
  KilnDocument *original = open_dialog (ui, kiln_test_get_quick_driver (), text, "");

  kiln_test_click ("Reduce");
  kiln_wait_until (kiln_test_shows ("lines left of"));
  kiln_close_dialog (kiln_test_find (KILN_TYPE_REDUCE_DIALOG, NULL));
  kiln_wait_until (kiln_test_window_get_document (ui) != original &&
                   kiln_document_is_modified (kiln_test_window_get_document (ui)));
  kiln_test_bench_settle (ui->bench);

  g_assert_cmpint (
      gtk_text_buffer_get_line_count (GTK_TEXT_BUFFER (kiln_test_window_get_document (ui))), >, 3);
  g_assert_cmpint (kiln_test_bench_get_build (ui->bench)->status, ==, KILN_BUILD_CRASHED);
}

/* Oclgrind numbers the variables in memory, and without optimization there are more of them. */
static void
test_difference (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  g_autofree char *result = NULL;

  if (!kiln_test_need_driver ("oclgrind"))
    return;

  open_dialog (ui, "oclgrind",
               "int unused (void) { return 1; }\n"
               "kernel void k (global int *p)\n"
               "{ int n; p[get_global_id (0)] = (ulong) &n >> 32; }\n",
               "");
  adw_combo_row_set_selected (kiln_test_await (ADW_TYPE_COMBO_ROW, NULL), 1);
  kiln_test_await (GTK_TYPE_LABEL, "Itself, Unoptimized");
  kiln_test_click ("Reduce");
  kiln_wait_until (kiln_test_shows (" on Oclgrind without optimization."));
  kiln_test_click ("Show Result");
  kiln_test_bench_settle (ui->bench);

  result = kiln_document_dup_text (kiln_test_window_get_document (ui));
  kiln_assert_contains (result, "(ulong) &n");
  g_assert_null (strstr (result, "unused"));
}

static void
test_offers_recorded_device (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();

  if (!kiln_test_need_driver ("oclgrind"))
    return;

  kiln_test_folder_write (ui->bench->folder, "k.cl", "kernel void k (global int *p) { *p = 1; }\n");
  kiln_test_folder_write (
      ui->bench->folder, "capture.kiln",
      "[Kiln Project]\nVersion=2\n[Capture]\nVersion=1\nCommand=app\nExitStatus=0\n"
      "[Capture Device 1]\nName=Oclgrind Simulator\nPlatform=Oclgrind\n"
      "[Program 1-k]\nSources=k.cl;\nRecorded.Status=ok\n"
      "[Run 1-k]\nKernel=k\nGlobal=1\nArg.0=zeros:1\nExpect.0=fill:1:2\n"
      "Recorded.Number=1\nRecorded.Status=ok\nRecorded.Device=1\n");
  kiln_test_bench_use_devices (ui->bench, "rusticl");
  kiln_test_bench_open (ui->bench, "capture.kiln");
  kiln_test_window_activate (ui, "run");
  kiln_test_await (GTK_TYPE_LABEL, "Not as Recorded");
  kiln_test_window_activate (ui, "reduce");
  kiln_test_await (GTK_TYPE_LABEL, "With the set-up “1-k”");
  g_assert_false (kiln_test_shows ("Itself, Unoptimized"));
  kiln_close_dialog (kiln_test_find (KILN_TYPE_REDUCE_DIALOG, NULL));
}

/* Of two devices that disagree, a report would otherwise take the first. */
static void
test_report_on_difference_follows (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  GtkWidget *kind;
  AdwComboRow *device;
  g_autofree char *headline = NULL;

  if (!kiln_test_need_driver ("oclgrind"))
    return;

  open_dialog (ui, "rusticl oclgrind",
               "kernel void k (global int *p) { p[get_global_id (0)] = __OPENCL_VERSION__; }\n",
               "");
  kind = kiln_test_await (ADW_TYPE_COMBO_ROW, NULL);
  device = ADW_COMBO_ROW (gtk_widget_get_next_sibling (kind));
  adw_combo_row_set_selected (ADW_COMBO_ROW (kind), 1);
  adw_combo_row_set_selected (device, 1);
  headline =
      g_strdup_printf ("On %s, the result differs",
                       gtk_string_object_get_string (adw_combo_row_get_selected_item (device)));
  kiln_test_click ("Reduce");
  kiln_test_click ("Show Result");
  kiln_test_await (GTK_TYPE_LABEL, "Devices Disagree");

  kiln_test_window_activate (ui, "report");
  kiln_wait_until (kiln_test_shows (", the result differs"));
  g_assert_true (kiln_test_shows (headline));
  kiln_test_click ("Cancel");
  kiln_wait_until (!kiln_test_shows (headline));
}

static void
test_without_oclgrind (void)
{
  g_autoptr (KilnTestFolder) vendors = kiln_test_folder_new ();
  g_autoptr (KilnTestWindow) ui = NULL;

  g_assert_true (kiln_test_register (vendors, "fake"));
  ui = kiln_test_window_new ();
  open_dialog (ui, "fake:0", "kernel void k (void) {}\n", "");
  adw_combo_row_set_selected (kiln_test_await (ADW_TYPE_COMBO_ROW, NULL), 1);
  kiln_wait_until (kiln_test_shows ("needs Oclgrind"));
  kiln_close_dialog (kiln_test_find (KILN_TYPE_REDUCE_DIALOG, NULL));
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_data_func ("/reduce-dialog/keeps-latin1", "caf\xe9", test_result_keeps_bytes);
  g_test_add_data_func ("/reduce-dialog/keeps-stray-byte", "größe \xe9", test_result_keeps_bytes);
  g_test_add_func ("/reduce-dialog/result-opens", test_result_opens);
  g_test_add_func ("/reduce-dialog/report-follows", test_report_follows);
  g_test_add_func ("/reduce-dialog/no-failure", test_no_failure);
  g_test_add_func ("/reduce-dialog/closing-keeps-the-best", test_closing_keeps_the_best);
  g_test_add_func ("/reduce-dialog/difference", test_difference);
  g_test_add_func ("/reduce-dialog/offers-recorded-device", test_offers_recorded_device);
  g_test_add_func ("/reduce-dialog/report-on-difference-follows",
                   test_report_on_difference_follows);
  g_test_add_func ("/reduce-dialog/without-oclgrind", test_without_oclgrind);
  return g_test_run ();
}
