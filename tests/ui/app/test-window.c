#include "kiln-test-window.h"
#include "ui/editor/kiln-cursor.h"
#include "ui/editor/kiln-source-view.h"
#include "ui/features/bars/kiln-result-button.h"

static void
assert_caption (KilnTestWindow *ui, guint line, const char *part)
{
  g_autofree char *caption =
      kiln_source_view_dup_caption (KILN_SOURCE_VIEW (kiln_test_window_get_view (ui)), line, NULL);

  kiln_assert_contains (caption, part);
}

static gboolean
has_band (KilnTestWindow *ui, guint line)
{
  gboolean below;

  g_free (kiln_source_view_dup_caption (KILN_SOURCE_VIEW (kiln_test_window_get_view (ui)), line,
                                        &below));
  return below;
}

static char *
copy_cooked (KilnTestWindow *ui)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (ui->window));
  g_autoptr (GAsyncResult) result = NULL;

  gdk_clipboard_set_content (clipboard, NULL);
  kiln_test_window_activate (ui, "copy-cooked");
  kiln_wait_until (gdk_clipboard_get_content (clipboard) != NULL);
  gdk_clipboard_read_text_async (clipboard, NULL, kiln_test_store_result, &result);
  kiln_wait_until (result != NULL);
  return gdk_clipboard_read_text_finish (clipboard, result, NULL);
}

static void
assert_builds_alone (const char *text)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();

  kiln_test_folder_write (bench->folder, "empty/export.cl", text);
  kiln_test_bench_open (bench, "empty/export.cl");
  g_assert_cmpint (kiln_test_bench_get_build (bench)->status, ==, KILN_BUILD_OK);
}

static void
assert_log_is_a_click_away (KilnTestWindow *ui)
{
  g_autofree char *shown = NULL;
  GtkTextView *view;

  g_signal_emit_by_name (kiln_test_await (KILN_TYPE_RESULT_BUTTON, "PoCL"), "clicked");
  view = kiln_test_find_in (kiln_window_get_results_panel (ui->window), GTK_TYPE_TEXT_VIEW);
  kiln_wait_until (gtk_text_buffer_get_char_count (gtk_text_view_get_buffer (view)) > 0);
  shown = kiln_test_dup_text (gtk_text_view_get_buffer (view));
  kiln_assert_contains (shown, kiln_test_bench_get_build (ui->bench)->log);
}

static void
test_story (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnDocument *entry = kiln_test_bench_open (ui->bench, "main.cl");
  g_autofree char *exported = NULL;
  g_autofree char *bare = NULL;
  KilnDocument *header;
  GBytes *built;

  g_assert_true (gtk_widget_is_focus (GTK_WIDGET (kiln_test_window_get_view (ui))));
  gtk_widget_activate (kiln_test_await (GTK_TYPE_LIST_BOX_ROW, "lib/inner.h"));
  kiln_wait_until ((header = kiln_test_window_get_document (ui)) != entry);

  kiln_test_replace (header, "* factor", "* oops");
  kiln_test_await (GTK_TYPE_LABEL, "inner.h:3:18");
  assert_caption (ui, 3, "undeclared identifier 'oops'");

  kiln_test_bench_open (ui->bench, "main.cl");
  assert_caption (ui, 2, "In inner.h:3:18");
  kiln_test_window_activate (ui, "next-problem");
  g_assert_true (kiln_test_window_get_document (ui) == header);
  g_assert_cmpuint (kiln_cursor_get_position (kiln_test_window_get_view (ui)).character, ==, 18);

  assert_log_is_a_click_away (ui);

  kiln_test_replace (header, "* oops", "* factor /* unsaved */");
  exported = copy_cooked (ui);
  kiln_test_bench_settle (ui->bench);
  built = kiln_cooked_get_text (kiln_test_bench_get_build (ui->bench)->cooked);
  g_assert_cmpmem (exported, strlen (exported), g_bytes_get_data (built, NULL),
                   g_bytes_get_size (built));
  kiln_assert_contains (exported, "/* unsaved */");
  assert_builds_alone (exported);

  kiln_test_window_activate (ui, "keep-line-directives");
  bare = copy_cooked (ui);
  g_assert_null (strstr (bare, "#line"));
  assert_builds_alone (bare);
}

static void
test_problem_row_opens_file (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();

  kiln_test_folder_write (ui->bench->folder, "lib/inner.h",
                          "\n#error <b>a_b</b> & c\n#define scale(x, y) x\n");
  kiln_test_bench_open (ui->bench, "main.cl");
  kiln_wait_until (kiln_test_shows ("<b>a_b</b> & c"));
  g_signal_emit_by_name (kiln_test_await (GTK_TYPE_LIST_VIEW, NULL), "activate", 0);
  kiln_test_bench_settle (ui->bench);
  g_assert_cmpstr (kiln_document_get_title (kiln_test_window_get_document (ui)), ==, "inner.h");
  g_assert_cmpuint (kiln_cursor_get_position (kiln_test_window_get_view (ui)).line, ==, 2);
}

static void
test_long_line_gets_band (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnDocument *document = kiln_test_bench_open (ui->bench, "main.cl");
  g_autofree char *long_line = g_strdup_printf ("int b = %200s;\na;\n", "oops");

  kiln_test_replace (document, "\tout[0] =", long_line);
  kiln_wait_until (has_band (ui, 5));
  g_assert_false (has_band (ui, 6));

  kiln_test_replace (document, "", "\n");
  kiln_wait_until (has_band (ui, 6) && !has_band (ui, 5));
}

static void
test_cooked_tab (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  g_autoptr (GString) text = g_string_new (NULL);
  KilnDocument *header;
  guint line;

  for (guint i = 0; i < 5000; i++)
    g_string_append_printf (text, "#define FILLER_%u\n", i);
  g_string_append (text, "#define scale(x, y) x\n");
  kiln_test_folder_write (ui->bench->folder, "lib/inner.h", text->str);
  kiln_test_bench_open (ui->bench, "main.cl");
  header = kiln_test_bench_open (ui->bench, "lib/inner.h");
  line = kiln_cooked_find_cooked_line (kiln_scheduler_get_cooked (ui->bench->scheduler),
                                       kiln_document_get_path (header), 4000);

  kiln_cursor_go_to (kiln_test_window_get_view (ui), (KilnPosition){ 4000, 1 });
  kiln_test_window_activate (ui, "toggle-cooked");
  g_assert_false (gtk_text_view_get_editable (kiln_test_window_get_view (ui)));
  kiln_wait_until (kiln_cursor_get_position (kiln_test_window_get_view (ui)).line == line &&
                   kiln_cursor_is_in_view (kiln_test_window_get_view (ui)));

  kiln_cursor_go_to (kiln_test_window_get_view (ui), (KilnPosition){ line + 7, 1 });
  kiln_test_click ("Go to Source");
  g_assert_true (kiln_test_window_get_document (ui) == header);
  g_assert_cmpuint (kiln_cursor_get_position (kiln_test_window_get_view (ui)).line, ==, 4007);
}

static void
test_header_alone (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();

  kiln_test_folder_write (ui->bench->folder, "deep/er/a_b.cl",
                          "#include \"lone.h\"\nkernel void k(void) {}\n");
  kiln_test_folder_write (ui->bench->folder, "deep/er/lone.h", "\n");
  kiln_test_bench_open (ui->bench, "deep/er/lone.h");
  g_assert_null (kiln_test_bench_get_build (ui->bench));

  kiln_test_click ("Build a_b.cl");
  kiln_test_bench_settle (ui->bench);
  g_assert_cmpint (kiln_test_bench_get_build (ui->bench)->status, ==, KILN_BUILD_OK);
  g_assert_false (kiln_test_shows ("A header is"));
}

static void
test_untitled (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();

  kiln_test_await (GTK_TYPE_BUTTON, "Try an Example");
  kiln_test_window_activate (ui, "new");
  kiln_test_replace (kiln_test_window_get_document (ui), "", "kernel void k(void) { oops; }\n");
  kiln_test_bench_settle (ui->bench);
  assert_caption (ui, 1, "oops");

  kiln_test_window_activate (ui, "close-tab");
  kiln_test_click ("Discard");
  kiln_test_await (GTK_TYPE_BUTTON, "Try an Example");
  g_assert_cmpuint (kiln_test_bench_count_problems (ui->bench), ==, 0);
}

static void
test_no_device (void)
{
  g_autoptr (KilnTestFolder) vendors = kiln_test_folder_new ();
  g_autoptr (KilnTestWindow) ui = NULL;
  g_autofree char *exported = NULL;

  kiln_test_use_vendors (vendors);
  ui = kiln_test_window_new ();
  kiln_test_await (GTK_TYPE_LABEL, "No OpenCL Device");
  kiln_test_replace (kiln_test_bench_open (ui->bench, "main.cl"), "", "// edited\n");
  exported = copy_cooked (ui);
  kiln_assert_contains (exported, "// edited");
  kiln_assert_contains (exported, "float scale");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("pocl");
  g_test_add_func ("/window/story", test_story);
  g_test_add_func ("/window/problem-row-opens-file", test_problem_row_opens_file);
  g_test_add_func ("/window/long-line-gets-band", test_long_line_gets_band);
  g_test_add_func ("/window/cooked-tab", test_cooked_tab);
  g_test_add_func ("/window/header-alone", test_header_alone);
  g_test_add_func ("/window/untitled", test_untitled);
  g_test_add_func ("/window/no-device", test_no_device);
  return g_test_run ();
}
