#include "kiln-test-window.h"
#include "ui/arrays/kiln-image-view.h"
#include "ui/features/run/kiln-binding-row.h"
#include "ui/features/run/kiln-setup-field.h"
#include "ui/features/session/kiln-restore.h"

#define SOURCE                                                                                     \
  "kernel void paint(global int *out, int by) {\n"                                                 \
  "  int x = get_global_id(0), y = get_global_id(1);\n"                                            \
  "  out[y * get_global_size(0) + x] = (x + y) * by + 0;\n}\n"
#define ENDLESS "kernel void k(global volatile int *out) { for (;;) out[get_global_id(0)]++; }"

static KilnDocument *
open_source (KilnTestWindow *ui, const char *text)
{
  kiln_test_bench_use_devices (ui->bench, kiln_test_get_quick_driver ());
  kiln_test_folder_write (ui->bench->folder, "a.cl", text);
  return kiln_test_bench_open (ui->bench, "a.cl");
}

/* The entry below a label. */
static GtkEditable *
await_field (const char *label)
{
  return kiln_test_find_in (kiln_test_await (KILN_TYPE_SETUP_FIELD, label), GTK_TYPE_ENTRY);
}

static GtkEditable *
await_argument (const char *name)
{
  return kiln_test_find_in (kiln_test_await (KILN_TYPE_BINDING_ROW, name), GTK_TYPE_ENTRY);
}

/* Returns how wide an element is drawn. */
static double
get_zoom (gpointer image)
{
  return KILN_DATA_VIEW_GET_CLASS (image)->locate (image, 0).width;
}

static void
test_image_follows (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnDocument *document = open_source (ui, SOURCE);
  KilnImageView *image;
  GtkEditable *by;
  double zoom;

  kiln_test_window_activate (ui, "show-run");
  gtk_editable_set_text (await_field ("Global Size"), "8,4");
  g_assert_cmpstr (gtk_entry_get_placeholder_text (GTK_ENTRY (await_argument ("out"))), ==,
                   "zeros:32");
  by = await_argument ("by");
  gtk_editable_set_text (by, "2");

  kiln_test_window_activate (ui, "run");
  kiln_wait_until (kiln_test_shows ("8 × 4 int · 0 to 20"));
  image = kiln_test_await (KILN_TYPE_IMAGE_VIEW, NULL);
  kiln_wait_until (gtk_widget_get_height (GTK_WIDGET (image)) > 0);
  g_assert_nonnull (kiln_test_find (GTK_TYPE_LABEL, "255"));
  kiln_test_click ("Stretch");
  g_assert_true (kiln_test_find (GTK_TYPE_LABEL, "20") != NULL); /* the end of the colour scale */
  kiln_test_click ("Add Define");
  kiln_test_window_tab_round (ui, KILN_TYPE_IMAGE_VIEW);
  kiln_test_click ("Zoom Out");
  zoom = get_zoom (image);

  kiln_test_replace (document, "+ 0;", "+ ;");
  kiln_test_await (GTK_TYPE_LABEL, "Cannot Run");
  kiln_test_bench_settle (ui->bench);
  g_assert_true (gtk_widget_get_mapped (GTK_WIDGET (image)));

  kiln_test_replace (document, "+ ;", "+ 100;");
  kiln_wait_until (kiln_test_shows ("100 to 120"));
  g_assert_cmpfloat (get_zoom (image), ==, zoom);
  g_assert_true (await_argument ("by") == by);

  gtk_editable_set_text (await_field ("Local Size"), "3,1");
  kiln_test_await (GTK_TYPE_LABEL, "Run Failed");
  g_assert_true (kiln_test_shows ("does not divide"));
}

static void
test_lesson (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnDocument *document;

  kiln_test_folder_write (ui->bench->folder, "a.cl",
                          "kernel void k(global int *out) {\n  int i = get_global_id(0);\n"
                          "  out[i] = i + i;\n  if (i == 0) printf(\"<b>hello\\n\");\n}\n");
  kiln_test_folder_write (ui->bench->folder, "squares.csv", "0;1;4;9");
  kiln_test_folder_write (ui->bench->folder, "p.kiln",
                          "[Kiln Project]\nVersion=1\nEntry=a.cl\n"
                          "[Run k]\nGlobal=4\nExpect.out=@squares.csv\n");
  kiln_test_bench_use_devices (ui->bench, kiln_test_get_quick_driver ());
  kiln_test_bench_open (ui->bench, "p.kiln");
  document = kiln_test_window_get_document (ui);

  kiln_results_panel_show_page (kiln_window_get_results_panel (ui->window), "output");
  kiln_test_click ("Run Kernel");
  kiln_test_await (GTK_TYPE_LABEL, "Wrong Result");
  kiln_test_await (GTK_TYPE_TOGGLE_BUTTON, "printf");
  kiln_test_click ("Go to First Difference");
  kiln_test_await (GTK_TYPE_LABEL, "out[1] = 2 (expected: 1)");

  kiln_test_replace (document, "i + i", "i * i");
  kiln_test_await (GTK_TYPE_LABEL, "Right Result");

  if (!kiln_test_need_driver ("oclgrind"))
    return;

  kiln_test_replace (document, "out[i]", "out[i + 1]");
  kiln_test_window_activate (ui, "check");
  kiln_test_click ("Go to Source");
  kiln_wait_until (kiln_test_shows ("Ln 3"));
  g_assert_true (kiln_test_shows ("but out has 4 elements"));
}

static void
save_output (const char *extension)
{
  g_autofree char *toast = g_strdup_printf ("Saved “out.%s”", extension);

  gtk_widget_activate_action (kiln_test_await (KILN_TYPE_DATA_VIEW, NULL), "buffer.save", "s",
                              extension);
  kiln_test_accept_chooser ();
  kiln_test_await (GTK_TYPE_LABEL, toast);
}

static void
test_save (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  g_autoptr (GdkTexture) picture = NULL;
  g_autofree char *csv = NULL;

  open_source (ui, "kernel void k(global uchar *out) {\n"
                   "  int i = get_global_id(1) * 3 + get_global_id(0);\n  out[i] = 10 * i;\n}\n");
  kiln_test_window_activate (ui, "show-run");
  gtk_editable_set_text (await_field ("Global Size"), "3,2");
  kiln_test_window_activate (ui, "run");

  save_output ("csv");
  csv = kiln_test_dup_file (kiln_test_bench_path (ui->bench, "out.csv"));
  g_assert_cmpstr (csv, ==, "0\n10\n20\n30\n40\n50\n");

  /* A picture takes the shape of the launch. */
  save_output ("png");
  picture = gdk_texture_new_from_filename (kiln_test_bench_path (ui->bench, "out.png"), NULL);
  g_assert_cmpint (gdk_texture_get_width (picture), ==, 3);
  g_assert_cmpint (gdk_texture_get_height (picture), ==, 2);
}

static void
test_save_large (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  g_autoptr (GMappedFile) file = NULL;

  open_source (ui, "kernel void k(global long *out) { out[8999999] = 7; }");
  kiln_test_window_activate (ui, "show-run");
  gtk_editable_set_text (await_field ("Global Size"), "1");
  gtk_editable_set_text (await_argument ("out"), "zeros:9000000");
  kiln_test_window_activate (ui, "run");
  kiln_test_await (GTK_TYPE_BUTTON, "Fetch All");

  save_output ("bin");
  file = g_mapped_file_new (kiln_test_bench_path (ui->bench, "out.bin"), FALSE, NULL);
  g_assert_cmpuint (g_mapped_file_get_length (file), ==, 72000000);
  g_assert_cmpint (g_mapped_file_get_contents (file)[71999992], ==, 7);
}

static const char *
get_default (GtkEditable *field)
{
  return gtk_entry_get_placeholder_text (GTK_ENTRY (field));
}

static void
test_defaults_follow_a_file (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();

  kiln_test_folder_write (ui->bench->folder, "in.csv", "1\n2\n3\n");
  open_source (ui,
               "kernel void k(global int *in, global int *out) { out[get_global_id(0)] = *in; }");
  kiln_test_window_activate (ui, "show-run");
  gtk_editable_set_text (await_argument ("in"), "@in.csv");
  kiln_test_window_activate (ui, "run");
  kiln_test_await (GTK_TYPE_LABEL, "Finished");
  g_assert_cmpstr (get_default (await_field ("Global Size")), ==, "3");
  g_assert_cmpstr (get_default (await_argument ("out")), ==, "zeros:3");

  gtk_editable_set_text (await_argument ("in"), "");
  g_assert_cmpstr (get_default (await_field ("Global Size")), ==, "1024");
}

static void
test_check_is_selected (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnLauncher *launcher = kiln_window_get_launcher (ui->window);

  if (!kiln_test_need_driver ("oclgrind"))
    return;

  open_source (ui, "kernel void k(global int *out) { out[get_global_id(0) + 1] = 1; }");
  kiln_test_bench_use_devices (ui->bench, "pocl");
  kiln_test_window_activate (ui, "run");
  kiln_test_await (GTK_TYPE_LABEL, "Bugs Found");
  kiln_test_window_activate (ui, "check");
  kiln_wait_until (!kiln_launcher_is_busy (launcher));
  g_assert_cmpuint (kiln_run_list_get_length (kiln_launcher_get_runs (launcher)), ==, 2);
  g_assert_true (kiln_run_list_get_selected (kiln_launcher_get_runs (launcher))->run->is_check);
}

static void
test_adopt_tolerance (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnRunList *runs = kiln_launcher_get_runs (kiln_window_get_launcher (ui->window));
  g_autofree char *passing = NULL;

  kiln_test_folder_write (ui->bench->folder, "a.cl",
                          "kernel void k(global float *out) { *out = 1.001f; }\n");
  kiln_test_folder_write (ui->bench->folder, "p.kiln",
                          "[Kiln Project]\nVersion=1\nEntry=a.cl\n"
                          "[Run k]\nGlobal=1\nExpect.out=fill:1:1\n");
  kiln_test_bench_use_devices (ui->bench, kiln_test_get_quick_driver ());
  kiln_test_bench_open (ui->bench, "p.kiln");
  kiln_test_window_activate (ui, "run");
  kiln_test_await (GTK_TYPE_LABEL, "Wrong Result");
  passing = g_strdup (kiln_run_list_get_selected (runs)->run->passing_tolerance);
  g_assert_true (kiln_test_shows ("Use Tolerance"));

  kiln_test_click ("Make It the Set-up’s Tolerance");
  kiln_test_await (GTK_TYPE_LABEL, "Right Result");
  g_assert_cmpstr (gtk_editable_get_text (await_field ("Tolerance")), ==, passing);
  g_assert_false (kiln_test_shows ("Use Tolerance"));
}

static void
test_notices (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();

  open_source (
      ui,
      "kernel void k(global int *out, int n) { for (int i = 0; i < n; i++) out[get_global_id(0)] += i; }");
  kiln_test_bench_use_devices (ui->bench, "pocl rusticl");
  kiln_test_window_activate (ui, "run");
  kiln_test_await (GTK_TYPE_LABEL, "Finished");
  g_assert_true (kiln_test_shows ("loop"));
}

static void
test_crash_at_the_kernels (void)
{
  g_autoptr (KilnTestFolder) drivers = kiln_test_use_fake_driver ();
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();

  kiln_test_folder_write (ui->bench->folder, "a.cl", KILN_TEST_LATE_CRASH);
  kiln_test_bench_use_devices (ui->bench, "fake:0");
  kiln_test_bench_open (ui->bench, "a.cl");
  kiln_test_await (GTK_TYPE_LABEL, "Crashed");
  kiln_wait_until (kiln_test_shows ("its kernels cannot be created"));
  kiln_test_window_activate (ui, "run");
  kiln_test_await (GTK_TYPE_LABEL, "Cannot Run");
}

static void
test_stop (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();

  /* llvmpipe would cut the loop short. */
  open_source (ui, ENDLESS);
  kiln_test_bench_use_devices (ui->bench, "pocl");
  kiln_test_window_activate (ui, "run");
  kiln_wait_until (kiln_test_shows ("Running on "));
  kiln_test_click ("Stop");
  kiln_test_await (GTK_TYPE_LABEL, "No Output Yet");

  /* Closing the window ends it too. */
  kiln_test_window_activate (ui, "run");
  kiln_wait_until (kiln_test_shows ("Running on "));
}

static void
test_stop_a_check (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();

  if (!kiln_test_need_driver ("oclgrind"))
    return;

  open_source (ui, ENDLESS);
  kiln_test_window_activate (ui, "check");
  kiln_test_await (GTK_TYPE_LABEL, "Checking…");
  kiln_test_click ("Stop");
  kiln_test_await (GTK_TYPE_LABEL, "No Output Yet");
}

static void
test_copy_and_remove (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  GtkEditable *global;

  open_source (ui, SOURCE);
  kiln_test_window_activate (ui, "show-run");
  global = await_field ("Global Size");
  gtk_editable_set_text (global, "2,2");

  gtk_widget_activate_action (GTK_WIDGET (global), "setup.duplicate", NULL);
  gtk_editable_set_text (kiln_test_await (GTK_TYPE_ENTRY, "Name"), "<Large>");
  kiln_test_click ("Copy");
  kiln_test_await (GTK_TYPE_DROP_DOWN, "<Large>");
  gtk_editable_set_text (global, "99,99");

  gtk_widget_activate_action (GTK_WIDGET (global), "setup.remove", NULL);
  kiln_test_click ("Remove");
  kiln_test_await (GTK_TYPE_DROP_DOWN, "paint");
  g_assert_cmpstr (gtk_editable_get_text (global), ==, "2,2");
}

static void
test_remedies (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnDocument *document = open_source (ui, SOURCE);

  kiln_test_window_activate (ui, "show-run");
  gtk_editable_set_text (await_field ("Global Size"), "8,4");
  gtk_editable_set_text (await_argument ("by"), "2");
  kiln_test_replace (document, "paint", "draw");
  kiln_test_click ("Keep Set-up for “draw”");
  kiln_test_window_activate (ui, "run");
  kiln_wait_until (kiln_test_shows ("8 × 4 int · 0 to 20"));

  kiln_test_replace (document, ", int by) {", ") { int by = 3;");
  kiln_test_await (GTK_TYPE_LABEL, "Run Failed");
  kiln_test_click ("Remove Argument by=2");
  kiln_wait_until (kiln_test_shows ("8 × 4 int · 0 to 30"));
}

static void
put_cursor_on_line (KilnDocument *document, int line)
{
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_line_offset (GTK_TEXT_BUFFER (document), &iter, line, 3);
  gtk_text_buffer_place_cursor (GTK_TEXT_BUFFER (document), &iter);
}

static void
test_many_kernels (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  g_autoptr (GString) text = g_string_new (NULL);
  KilnDocument *document;
  GtkWidget *choices;
  GListModel *matches;

  for (guint i = 0; i < 20; i++)
    g_string_append_printf (text, "kernel void step_%02u(global int *out) { *out = %u; }\n", i, i);
  document = open_source (ui, text->str);

  put_cursor_on_line (document, 5);
  kiln_test_window_activate (ui, "run");
  kiln_wait_until (kiln_test_shows ("0 to 5"));
  put_cursor_on_line (document, 7);
  kiln_test_window_activate (ui, "run-here");
  kiln_wait_until (kiln_test_shows ("0 to 7"));

  kiln_test_window_activate (ui, "show-run");
  put_cursor_on_line (document, 9);
  kiln_test_click ("Switch to “step_09”");
  choices = kiln_test_await (GTK_TYPE_DROP_DOWN, "step_09");

  gtk_widget_activate (choices);
  kiln_wait_until (kiln_test_find_in (choices, GTK_TYPE_SEARCH_ENTRY) != NULL);
  matches =
      G_LIST_MODEL (gtk_list_view_get_model (kiln_test_find_in (choices, GTK_TYPE_LIST_VIEW)));
  gtk_editable_set_text (kiln_test_find_in (choices, GTK_TYPE_SEARCH_ENTRY), "13");
  kiln_wait_until (g_list_model_get_n_items (matches) == 1);
  g_signal_emit_by_name (kiln_test_find_in (choices, GTK_TYPE_LIST_VIEW), "activate", 0);
  kiln_test_window_activate (ui, "run");
  kiln_wait_until (kiln_test_shows ("0 to 13"));
}

static void
test_session (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  const char *path =
      kiln_test_folder_write (ui->bench->folder, "a.cl", "kernel void a() {}\n" SOURCE);
  g_autofree char *text = g_strdup_printf (
      "[Kiln Session]\nVersion=1\nDevices=pocl;\n"
      "[Program 1]\nPath=%s\nActive=true\nOptions=\nChosenSetup=paint\n"
      "Setups=[Kiln%%20Project]%%0AVersion=1%%0AEntry=a.cl%%0A[Run%%20paint]%%0AKernel=paint%%0AGlobal=3,5%%0A\n"
      "[End]\nComplete=true\n",
      path);
  g_autoptr (GBytes) stored = g_bytes_new_static (text, strlen (text));
  KilnLauncher *launcher = kiln_window_get_launcher (ui->window);
  g_autoptr (GAsyncResult) result = NULL;
  g_autofree char *kept = NULL;

  kiln_restore_async (kiln_workspace_get_documents (ui->bench->workspace),
                      kiln_workspace_get_programs (ui->bench->workspace),
                      kiln_workspace_get_devices (ui->bench->workspace),
                      kiln_session_state_parse (stored, NULL), kiln_test_store_result, &result);
  kiln_wait_until (result != NULL);
  kiln_test_window_activate (ui, "show-run");
  g_assert_cmpstr (gtk_editable_get_text (await_field ("Global Size")), ==, "3,5");
  g_assert_false (kiln_launcher_is_busy (launcher));
  g_assert_cmpint (kiln_launcher_get_verdict (launcher), ==, KILN_VERDICT_NONE);

  gtk_widget_activate_action (GTK_WIDGET (await_argument ("out")), "binding.fill", "s", "iota:N");
  kept = kiln_program_dup_lone_setups (kiln_test_bench_get_program (ui->bench));
  kiln_assert_contains (kept, "iota:15");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/run-window/image-follows", test_image_follows);
  g_test_add_func ("/run-window/lesson", test_lesson);
  g_test_add_func ("/run-window/save", test_save);
  g_test_add_func ("/run-window/save-large", test_save_large);
  g_test_add_func ("/run-window/defaults-follow-a-file", test_defaults_follow_a_file);
  g_test_add_func ("/run-window/check-is-selected", test_check_is_selected);
  g_test_add_func ("/run-window/adopt-tolerance", test_adopt_tolerance);
  g_test_add_func ("/run-window/notices", test_notices);
  g_test_add_func ("/run-window/crash-at-the-kernels", test_crash_at_the_kernels);
  g_test_add_func ("/run-window/stop", test_stop);
  g_test_add_func ("/run-window/stop-a-check", test_stop_a_check);
  g_test_add_func ("/run-window/copy-and-remove", test_copy_and_remove);
  g_test_add_func ("/run-window/remedies", test_remedies);
  g_test_add_func ("/run-window/many-kernels", test_many_kernels);
  g_test_add_func ("/run-window/session", test_session);
  return g_test_run ();
}
