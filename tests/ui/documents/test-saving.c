#include <glib/gstdio.h>

#include "kiln-test-window.h"
#include "workbench/files/kiln-writes.h"

static void
test_closing_tab (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnTabs *tabs = kiln_window_get_tabs (ui->window);
  KilnDocument *document = kiln_test_bench_open (ui->bench, "lib/inner.h");
  g_autofree char *saved = NULL;

  g_object_add_weak_pointer (G_OBJECT (document), (gpointer *) &document);
  kiln_test_replace (document, "", "// kept\n");
  kiln_test_window_activate (ui, "close-tab");
  kiln_test_answer_dialog ("Save Changes?", "Cancel");
  g_assert_true (kiln_tabs_get_document (tabs) == document);

  while (g_main_context_iteration (NULL, FALSE))
    continue;
  kiln_test_window_activate (ui, "close-tab");
  kiln_test_answer_dialog ("Save Changes?", "Save");
  kiln_wait_until (document == NULL);
  g_assert_null (kiln_tabs_get_document (tabs));
  saved = kiln_test_dup_file (kiln_test_bench_path (ui->bench, "lib/inner.h"));
  kiln_assert_contains (saved, "// kept");
}

static void
test_closing_window (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  const char *project = kiln_test_folder_write (ui->bench->folder, "p.kiln",
                                                "[Kiln Project]\nVersion=1\nEntry=main.cl\n");
  g_autofree char *saved_project = NULL;
  g_autofree char *saved_source = NULL;

  kiln_test_bench_open (ui->bench, "p.kiln");
  kiln_test_replace (kiln_test_bench_open (ui->bench, "main.cl"), "", "// kept\n");
  kiln_option_form_add_item (kiln_program_get_form (kiln_test_bench_get_program (ui->bench)),
                             KILN_OPTION_DEFINE, "KEPT");

  gtk_window_close (GTK_WINDOW (ui->window));
  kiln_wait_until (kiln_test_shows ("“main.cl”, “p.kiln”"));
  kiln_test_click ("Save All");
  kiln_wait_until (ui->window == NULL);

  saved_project = kiln_test_dup_file (project);
  saved_source = kiln_test_dup_file (kiln_test_bench_path (ui->bench, "main.cl"));
  kiln_assert_contains (saved_project, "-DKEPT");
  kiln_assert_contains (saved_source, "// kept");
}

static void
test_failure_keeps_text (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnDocument *document = kiln_test_bench_open (ui->bench, "lib/inner.h");

  kiln_test_replace (document, "", "// kept\n");
  g_assert_no_errno (
      g_rename (kiln_test_bench_path (ui->bench, "lib"), kiln_test_bench_path (ui->bench, "gone")));
  gtk_window_close (GTK_WINDOW (ui->window));
  kiln_test_click ("Save");
  kiln_wait_until (kiln_test_shows ("No such file or directory"));
  kiln_test_await (GTK_TYPE_LABEL, "Could Not Save “inner.h”");
  g_assert_true (kiln_document_is_modified (document));
}

static void
test_refused_files (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();

  kiln_test_folder_write_bytes (ui->bench->folder, "a<&>.cl", "\177ELF\0\0\1", 7);
  g_assert_null (kiln_test_bench_open (ui->bench, "a<&>.cl"));
  kiln_test_await (GTK_TYPE_LABEL, "Could Not Open “a<&>.cl”");

  kiln_test_folder_write (ui->bench->folder, "new.kiln",
                          "[Kiln Project]\nVersion=99\nEntry=main.cl\n");
  kiln_test_bench_open (ui->bench, "new.kiln");
  kiln_wait_until (kiln_test_shows ("version 99"));
  g_assert_null (kiln_test_bench_get_program (ui->bench));
}

static void
test_failed_overwrite (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnDocument *document = kiln_test_bench_open (ui->bench, "lib/inner.h");
  const char *path = kiln_test_bench_path (ui->bench, "lib/inner.h");
  g_autofree char *kept = NULL;

  kiln_test_replace (document, "", "// mine\n");
  kiln_test_folder_write (ui->bench->folder, "lib/inner.h", "// theirs\n");
  g_assert_no_errno (g_chmod (path, 0444));
  kiln_test_window_activate (ui, "save");
  kiln_test_answer_dialog ("Overwrite the Changed File?", "Overwrite");
  kiln_test_answer_dialog ("Could Not Save “inner.h”", "Close");

  g_assert_no_errno (g_chmod (path, 0644));
  kiln_test_window_activate (ui, "save");
  kiln_test_answer_dialog ("Overwrite the Changed File?", "Cancel");
  kept = kiln_test_dup_file (path);
  g_assert_cmpstr (kept, ==, "// theirs\n");
}

static void
test_save_as_takes_untitled_name (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  const char *path = kiln_test_bench_path (ui->bench, "reduced-1.cl");
  g_autoptr (KilnDocument) untitled = kiln_document_new (path, TRUE, NULL);
  KilnDocument *document;

  kiln_document_list_add (kiln_workspace_get_documents (ui->bench->workspace), untitled);
  document = kiln_test_bench_open (ui->bench, "main.cl");
  kiln_test_window_activate (ui, "save-as");
  gtk_editable_set_text (kiln_test_await (GTK_TYPE_ENTRY, "main.cl"), path);
  kiln_test_click ("Save");

  kiln_wait_until (g_str_equal (kiln_document_get_path (document), path));
  g_assert_true (g_file_test (path, G_FILE_TEST_IS_REGULAR));
  g_assert_true (kiln_document_is_untitled (untitled));
  g_assert_cmpstr (kiln_document_get_title (untitled), ==, "reduced-2.cl");
}

static void
test_closing_waits (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  const char *path = kiln_test_bench_path (ui->bench, "out.bin");
  g_autoptr (GBytes) contents = g_bytes_new_static ("whole", 5);
  g_autoptr (GAsyncResult) failed = NULL;
  g_autoptr (GAsyncResult) written = NULL;

  kiln_disk_write_async (kiln_test_bench_path (ui->bench, "absent/out.bin"), contents,
                         kiln_test_store_result, &failed);
  gtk_window_close (GTK_WINDOW (ui->window));
  kiln_wait_until (failed != NULL);
  while (g_main_context_iteration (NULL, FALSE))
    continue;
  g_assert_nonnull (ui->window);

  kiln_disk_write_async (path, contents, kiln_test_store_result, &written);
  gtk_window_close (GTK_WINDOW (ui->window));
  g_assert_true (gtk_widget_get_visible (GTK_WIDGET (ui->window)));
  kiln_wait_until (ui->window == NULL);
  g_assert_nonnull (written);
  g_assert_true (g_file_test (path, G_FILE_TEST_EXISTS));
}

static void
test_closing_anyway (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();

  kiln_writes_begin ();
  gtk_window_close (GTK_WINDOW (ui->window));
  gtk_window_close (GTK_WINDOW (ui->window));
  kiln_test_answer_dialog ("Close Before the File Is Written?", "Close Anyway");
  kiln_wait_until (!gtk_widget_get_visible (GTK_WIDGET (ui->window)));
  kiln_writes_end (TRUE);
  kiln_wait_until (ui->window == NULL);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("oclgrind");
  g_test_add_func ("/saving/closing-tab", test_closing_tab);
  g_test_add_func ("/saving/closing-window", test_closing_window);
  g_test_add_func ("/saving/failure-keeps-text", test_failure_keeps_text);
  g_test_add_func ("/saving/refused-files", test_refused_files);
  g_test_add_func ("/saving/failed-overwrite", test_failed_overwrite);
  g_test_add_func ("/saving/save-as-takes-untitled-name", test_save_as_takes_untitled_name);
  g_test_add_func ("/saving/closing-waits", test_closing_waits);
  g_test_add_func ("/saving/closing-anyway", test_closing_anyway);
  return g_test_run ();
}
