#include "kiln-test-window.h"
#include "ui/features/report/kiln-report-dialog.h"

static KilnReportDialog *
open_dialog (KilnTestWindow *ui)
{
  kiln_test_window_activate (ui, "report");
  return kiln_test_await (KILN_TYPE_REPORT_DIALOG, NULL);
}

static gboolean
previews (KilnReportDialog *dialog, const char *part)
{
  GtkTextView *view = kiln_test_find_in (dialog, GTK_TYPE_TEXT_VIEW);

  return view != NULL && kiln_test_text_contains (gtk_text_view_get_buffer (view), part);
}

static void
select_file (const char *name)
{
  GtkWidget *row =
      gtk_widget_get_ancestor (kiln_test_await (GTK_TYPE_LABEL, name), GTK_TYPE_LIST_BOX_ROW);

  gtk_list_box_select_row (GTK_LIST_BOX (gtk_widget_get_parent (row)), GTK_LIST_BOX_ROW (row));
}

/* Waits until it is freed. */
static void
wait_until_gone (gpointer dialog)
{
  g_object_add_weak_pointer (dialog, &dialog);
  kiln_wait_until (dialog == NULL);
}

static void
test_story (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnTestFolder *folder = ui->bench->folder;
  g_autofree char *source = NULL;
  g_autofree char *kept = NULL;
  GtkWidget *toast;
  KilnReportDialog *dialog;
  KilnDocument *document;

  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (ui->window), "report"));
  kiln_test_folder_write (folder, "far <b>.h", "// from afar\n");
  kiln_test_folder_write (folder, "p/k-report/mine", "mine");
  kiln_test_folder_write (folder, "p/k.cl",
                          "#include \"../far <b>.h\"\nkernel void k (global int *o) { *o = 1; }\n");
  document = kiln_test_bench_open (ui->bench, "p/k.cl");

  /* The edit is neither saved nor built. */
  kiln_scheduler_set_build_while_typing (ui->bench->scheduler, FALSE);
  kiln_test_replace (document, "= 1", "= nope");
  dialog = open_dialog (ui);
  kiln_wait_until (previews (dialog, "undeclared identifier 'nope'"));
  g_assert_true (kiln_test_shows ("1 file from outside the project"));
  g_assert_true (kiln_test_shows ("/far <b>.h"));
  select_file ("repro.c");
  kiln_wait_until (previews (dialog, "clBuildProgram"));

  kiln_report_dialog_write (dialog, kiln_test_bench_path (ui->bench, "p/k.cl"));
  kiln_wait_until (kiln_test_shows ("Not a directory"));
  kiln_test_click ("Close");

  kiln_report_dialog_write (dialog, kiln_test_bench_path (ui->bench, "p"));
  wait_until_gone (dialog);
  kiln_wait_until (kiln_test_shows ("k-report-2"));
  toast = gtk_widget_get_ancestor (
      kiln_test_await (GTK_TYPE_LABEL, "Wrote the report to the folder “k-report-2”"),
      g_type_from_name ("AdwToastWidget"));
  g_signal_emit_by_name (kiln_test_find_in (toast, GTK_TYPE_BUTTON), "clicked");
  source = kiln_test_dup_file (kiln_test_bench_path (ui->bench, "p/k-report-2/cooked.cl"));
  kiln_assert_contains (source, "= nope");
  kept = kiln_test_dup_file (kiln_test_bench_path (ui->bench, "p/k-report/mine"));
  g_assert_cmpstr (kept, ==, "mine");

  kiln_wait_until (!kiln_opener_is_busy (ui->bench->opener));
  kiln_test_bench_settle (ui->bench);
  kiln_assert_contains (kiln_program_get_entry (kiln_test_bench_get_program (ui->bench)),
                        "cooked.cl");
  kiln_assert_contains (kiln_test_bench_get_build (ui->bench)->log, "'nope'");
}

static void
test_devices (void)
{
  g_autoptr (KilnTestFolder) drivers = kiln_test_use_fake_driver ();
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnReportDialog *dialog;
  GtkDropDown *devices;

  kiln_test_folder_write (ui->bench->folder, "k.cl", KILN_TEST_LATE_CRASH);
  kiln_test_bench_use_devices (ui->bench, "fake:0 pocl");
  kiln_test_bench_open (ui->bench, "k.cl");
  dialog = open_dialog (ui);
  kiln_wait_until (kiln_test_shows (", the kernels cannot be created"));

  devices = kiln_test_find_in (dialog, GTK_TYPE_DROP_DOWN);
  gtk_drop_down_set_selected (devices, 1 - gtk_drop_down_get_selected (devices));
  kiln_wait_until (kiln_test_shows ("On PoCL, the program builds"));

  /* It closes while it prepares. */
  gtk_drop_down_set_selected (devices, 1 - gtk_drop_down_get_selected (devices));
  g_object_add_weak_pointer (G_OBJECT (dialog), (gpointer *) &dialog);
  kiln_test_click ("Cancel");
  kiln_wait_until (dialog == NULL);
}

static void
test_nothing_to_report (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnReportDialog *dialog;

  kiln_test_folder_write (ui->bench->folder, "k.cl", "#include <lost.h>\nkernel void k () {}\n");
  kiln_test_bench_use_devices (ui->bench, "pocl rusticl");
  kiln_test_bench_open (ui->bench, "k.cl");
  dialog = open_dialog (ui);
  kiln_wait_until (kiln_test_shows ("No driver has seen the program"));
  g_assert_false (gtk_widget_get_sensitive (kiln_test_await (GTK_TYPE_BUTTON, "Write…")));

  gtk_drop_down_set_selected (kiln_test_find_in (dialog, GTK_TYPE_DROP_DOWN), 1);
  g_assert_true (kiln_test_shows ("Preparing the Report"));
  kiln_wait_until (kiln_test_shows ("No driver has seen the program"));
}

static void
test_private_file (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnReportDialog *dialog;

  kiln_test_folder_write (ui->bench->folder, "notes.txt", "hunter2 x;\n");
  kiln_test_folder_write (ui->bench->folder, "p/k.cl", "#include \"../notes.txt\"\n");
  kiln_test_bench_open (ui->bench, "p/k.cl");
  kiln_assert_contains (kiln_test_bench_get_build (ui->bench)->log, "hunter2");

  dialog = open_dialog (ui);
  kiln_wait_until (previews (dialog, "was left out"));
  g_assert_false (previews (dialog, "hunter2"));
  g_assert_true (kiln_test_shows ("may be private"));

  kiln_test_click ("Include");
  kiln_wait_until (previews (dialog, "hunter2"));
  g_assert_true (kiln_test_shows ("1 file from outside the project"));
  g_assert_false (kiln_test_shows ("may be private"));
}

#define SQUARES "kernel void k (global int *out) { int i = get_global_id (0); out[i] = i + i; }\n"

static KilnDocument *
open_squares (KilnTestWindow *ui)
{
  kiln_test_folder_write (ui->bench->folder, "p/k.cl", SQUARES);
  kiln_test_folder_write (ui->bench->folder, "p/k.kiln",
                          "[Kiln Project]\nVersion=1\nEntry=k.cl\n[Run Squares]\nKernel=k\n"
                          "Global=4\nArg.out=zeros:4\nExpect.out=0,1,4,9\n");
  kiln_test_bench_use_devices (ui->bench, kiln_test_get_quick_driver ());
  kiln_test_bench_open (ui->bench, "p/k.kiln");
  return kiln_test_bench_open (ui->bench, "p/k.cl");
}

static void
test_export (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  g_autofree char *source = NULL;
  g_autofree char *program = NULL;
  KilnReportDialog *dialog;

  kiln_test_replace (open_squares (ui), "i + i", "i * i");
  kiln_test_window_activate (ui, "export-run");
  dialog = kiln_test_await (KILN_TYPE_REPORT_DIALOG, NULL);
  kiln_wait_until (previews (dialog, "cl_int out_expected[] = {0, 1, 4, 9};"));

  gtk_drop_down_set_selected (kiln_test_await (GTK_TYPE_DROP_DOWN, "Language"), 1);
  kiln_wait_until (previews (dialog, "import pyopencl"));
  kiln_report_dialog_write (dialog, kiln_test_bench_path (ui->bench, "p"));
  wait_until_gone (dialog);
  source = kiln_test_dup_file (kiln_test_bench_path (ui->bench, "p/k-host/k.cl"));
  kiln_assert_contains (source, "i * i");
  program = kiln_test_dup_file (kiln_test_bench_path (ui->bench, "p/k-host/main.py"));
  kiln_assert_contains (program, "[0, 1, 4, 9]");
}

static void
test_wrong_result (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnDocument *document = open_squares (ui);
  KilnReportDialog *dialog;

  kiln_test_window_activate (ui, "run");
  kiln_test_await (GTK_TYPE_LABEL, "Wrong Result");
  dialog = open_dialog (ui);
  kiln_wait_until (previews (dialog, "out[1] is 2, but 1 was expected"));
  select_file ("main.c");
  kiln_wait_until (previews (dialog, "clEnqueueNDRangeKernel"));
  g_object_add_weak_pointer (G_OBJECT (dialog), (gpointer *) &dialog);
  kiln_test_click ("Cancel");
  kiln_wait_until (dialog == NULL);

  /* The run is of another text now. */
  kiln_test_replace (document, "i + i", "nope");
  dialog = open_dialog (ui);
  kiln_wait_until (previews (dialog, "undeclared identifier 'nope'"));
}

static void
test_private_data (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();

  kiln_test_folder_write (ui->bench->folder, "start.csv", "0,0,0,0\n");
  kiln_test_folder_write (ui->bench->folder, "p/k.cl", SQUARES);
  kiln_test_folder_write (ui->bench->folder, "p/k.kiln",
                          "[Kiln Project]\nVersion=1\nEntry=k.cl\n[Run Squares]\nKernel=k\n"
                          "Global=4\nArg.0=@../start.csv\nExpect.0=0,1,4,9\n");
  kiln_test_bench_use_devices (ui->bench, kiln_test_get_quick_driver ());
  kiln_test_bench_open (ui->bench, "p/k.kiln");
  kiln_test_window_activate (ui, "run");
  kiln_test_await (GTK_TYPE_LABEL, "Wrong Result");

  open_dialog (ui);
  kiln_test_await (GTK_TYPE_LABEL, "Include the Data to Go On");
  kiln_test_click ("Include");
  kiln_test_await (GTK_TYPE_LABEL, "out.csv");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/report-window/story", test_story);
  g_test_add_func ("/report-window/devices", test_devices);
  g_test_add_func ("/report-window/nothing-to-report", test_nothing_to_report);
  g_test_add_func ("/report-window/private-file", test_private_file);
  g_test_add_func ("/report-window/export", test_export);
  g_test_add_func ("/report-window/wrong-result", test_wrong_result);
  g_test_add_func ("/report-window/private-data", test_private_data);
  return g_test_run ();
}
