#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "kiln-test-window.h"

#define CHANGED "Another program has changed this file."
#define PROJECT "[Kiln Project]\nVersion=1\nEntry=n.cl\n[Profile Default]\n"
#define DELETED "This file has been deleted or moved."

static gboolean
holds (KilnDocument *document, const char *expected)
{
  g_autofree char *text = kiln_document_dup_text (document);

  return g_str_equal (text, expected);
}

/* The file is never empty on the way, since a comparison may be reading it in a thread. */
static void
write_in_place (const char *path, const char *text)
{
  int fd = open (path, O_WRONLY | O_CLOEXEC);

  g_assert_cmpint (write (fd, text, strlen (text)), ==, strlen (text));
  g_assert_no_errno (ftruncate (fd, strlen (text)));
  close (fd);
}

static void
replace_by_rename (KilnTestBench *bench, const char *name, const char *text)
{
  g_assert_no_errno (g_rename (kiln_test_folder_write (bench->folder, "next", text),
                               kiln_test_bench_path (bench, name)));
}

static void
await_status (KilnTestBench *bench, KilnBuildStatus status)
{
  kiln_wait_until (kiln_test_bench_get_build (bench) != NULL &&
                   kiln_test_bench_get_build (bench)->status == status);
  kiln_test_bench_settle (bench);
}

static void
test_clean_reloads (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  const char *path = kiln_test_folder_write (bench->folder, "a.h", "// ä\n// two\n");
  KilnDocument *document = kiln_test_bench_open (bench, "a.h");
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (document);
  GtkTextIter cursor;

  kiln_position_to_iter ((KilnPosition){ 2, 5 }, buffer, &cursor);
  gtk_text_buffer_place_cursor (buffer, &cursor);
  write_in_place (path, "// ö\n// Ĥ\n// two\n");
  kiln_wait_until (holds (document, "// ö\n// Ĥ\n// two\n"));
  g_assert_false (kiln_document_is_modified (document));
  gtk_text_buffer_get_iter_at_mark (buffer, &cursor, gtk_text_buffer_get_insert (buffer));
  g_assert_cmpuint (kiln_position_from_iter (&cursor).line, ==, 3);
  g_assert_cmpuint (kiln_position_from_iter (&cursor).character, ==, 5);

  replace_by_rename (bench, "a.h", "// \xe9\r\n");
  kiln_wait_until (holds (document, "// é\n"));
  g_assert_cmpint (kiln_document_get_format (document)->encoding, ==, KILN_ENCODING_LATIN1);
}

static void
test_modified_asks (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  const char *path = kiln_test_folder_write (ui->bench->folder, "a.h", "old\n");
  KilnDocument *document = kiln_test_bench_open (ui->bench, "a.h");

  kiln_test_replace (document, "old", "mine");
  replace_by_rename (ui->bench, "a.h", "theirs\n");
  kiln_test_await (GTK_TYPE_LABEL, CHANGED);
  g_assert_true (holds (document, "mine\n"));
  kiln_test_click ("Reload");
  kiln_wait_until (holds (document, "theirs\n"));
  g_assert_false (kiln_document_is_modified (document));
  g_assert_false (kiln_test_shows (CHANGED));

  gtk_text_buffer_undo (GTK_TEXT_BUFFER (document));
  g_assert_true (holds (document, "mine\n"));
  replace_by_rename (ui->bench, "a.h", "theirs again\n");
  kiln_test_click ("Keep Mine");
  g_assert_false (kiln_test_shows (CHANGED));
  kiln_test_window_activate (ui, "save");
  kiln_wait_until (!kiln_document_is_modified (document));
  kiln_test_assert_file (path, "mine\n");
}

static void
test_save_asks (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  const char *path = kiln_test_folder_write (ui->bench->folder, "a.h", "old\n");
  KilnDocument *document = kiln_test_bench_open (ui->bench, "a.h");

  kiln_test_replace (document, "old", "mine");
  write_in_place (path, "new\n");
  kiln_test_window_activate (ui, "save");
  kiln_test_await (GTK_TYPE_LABEL, "Overwrite the Changed File?");
  kiln_test_assert_file (path, "new\n");
  kiln_test_click ("Overwrite");
  kiln_wait_until (!kiln_document_is_modified (document));
  kiln_test_assert_file (path, "mine\n");

  /* Kiln's own saves are no outside change, however close together. */
  kiln_test_replace (document, "mine", "first");
  kiln_test_window_activate (ui, "save");
  kiln_test_replace (document, "first", "second");
  kiln_test_window_activate (ui, "save");
  kiln_wait_until (!kiln_document_is_modified (document));
  kiln_test_assert_file (path, "second\n");
}

static void
test_project_save_asks (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  const char *path = kiln_test_folder_write (ui->bench->folder, "p.kiln",
                                             "[Kiln Project]\nVersion=1\nEntry=main.cl\n");
  g_autofree char *saved = NULL;
  KilnProgram *program;

  kiln_test_bench_open (ui->bench, "p.kiln");
  program = kiln_test_bench_get_program (ui->bench);
  kiln_option_form_add_item (kiln_program_get_form (program), KILN_OPTION_DEFINE, "MINE");
  write_in_place (path, "# theirs\n");
  kiln_test_window_activate (ui, "save-project");
  kiln_test_await (GTK_TYPE_LABEL, "Overwrite the Changed File?");
  kiln_test_assert_file (path, "# theirs\n");
  kiln_test_click ("Overwrite");
  kiln_wait_until (!kiln_open_project_is_modified (kiln_program_get_owner (program)));
  saved = kiln_test_dup_file (path);
  kiln_assert_contains (saved, "-DMINE");
}

static void
test_deleted (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  const char *path = kiln_test_folder_write (ui->bench->folder, "a.h", "old\n");
  KilnDocument *document = kiln_test_bench_open (ui->bench, "a.h");

  g_assert_no_errno (g_unlink (path));
  kiln_test_await (GTK_TYPE_LABEL, DELETED);
  g_assert_true (kiln_document_is_modified (document));
  replace_by_rename (ui->bench, "a.h", "back\n");
  kiln_wait_until (holds (document, "back\n"));
  g_assert_false (kiln_document_is_modified (document));

  g_assert_no_errno (g_unlink (path));
  kiln_test_click ("Save Again");
  kiln_wait_until (!kiln_test_shows (DELETED));
  kiln_test_assert_file (path, "back\n");
}

static void
test_closed_header_rebuilds (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  const char *path = kiln_test_bench_path (bench, "lib/inner.h");
  g_autofree char *good = kiln_test_dup_file (path);
  const char *target = kiln_test_folder_write (bench->folder, "far/target.h", "#error linked\n");

  kiln_test_bench_open (bench, "main.cl");
  await_status (bench, KILN_BUILD_OK);
  write_in_place (path, "#error written\n");
  await_status (bench, KILN_BUILD_FAILED);
  replace_by_rename (bench, "lib/inner.h", good);
  await_status (bench, KILN_BUILD_OK);

  g_assert_no_errno (g_unlink (path));
  g_assert_no_errno (symlink (target, path));
  await_status (bench, KILN_BUILD_FAILED);
  write_in_place (target, good);
  await_status (bench, KILN_BUILD_OK);
}

static void
delete_once_cooked (KilnScheduler *scheduler, GParamSpec *pspec, const char *path)
{
  if (kiln_scheduler_get_cooked (scheduler) == NULL)
    return;

  g_signal_handlers_disconnect_by_func (scheduler, delete_once_cooked, (gpointer) path);
  g_assert_no_errno (g_unlink (path));
}

/* No file time shows this change, just as none shows one within a clock tick of the cook. */
static void
test_change_before_watch (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();

  g_signal_connect (bench->scheduler, "notify::cooking", G_CALLBACK (delete_once_cooked),
                    (gpointer) kiln_test_bench_path (bench, "lib/inner.h"));
  kiln_test_bench_open (bench, "main.cl");
  await_status (bench, KILN_BUILD_FAILED);
  kiln_assert_contains (
      kiln_problem_get_diagnostic (kiln_test_bench_get_problem (bench, 0))->message, "inner.h");
}

static void
test_missing_header_appears (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();

  kiln_test_folder_write (bench->folder, "a.cl",
                          "#include \"made/by/tool.h\"\nkernel void k(void) {}\n");
  kiln_test_bench_open (bench, "a.cl");
  await_status (bench, KILN_BUILD_FAILED);
  kiln_test_folder_write (bench->folder, "made/by/tool.h", "\n");
  await_status (bench, KILN_BUILD_OK);
}

static void
test_project_reloads (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnTestBench *bench = ui->bench;
  g_autoptr (KilnProgram) edited = NULL;

  kiln_test_folder_write (bench->folder, "n.cl", "kernel void k (global int *p) { *p = N; }\n");
  replace_by_rename (bench, "n.kiln", PROJECT "Options=-DN=1\n");
  kiln_test_bench_open (bench, "n.kiln");
  await_status (bench, KILN_BUILD_OK);

  kiln_program_choose_setup (kiln_test_bench_get_program (bench), "k");
  replace_by_rename (bench, "n.kiln", PROJECT "Options=-DN=oops\n");
  await_status (bench, KILN_BUILD_FAILED);
  g_assert_cmpstr (kiln_program_get_chosen_setup (kiln_test_bench_get_program (bench)), ==, "k");
  g_assert_cmpuint (
      g_list_model_get_n_items (G_LIST_MODEL (kiln_workspace_get_programs (bench->workspace))), ==,
      1);

  replace_by_rename (bench, "n.kiln", "<<<<<<< ours\n");
  kiln_wait_until (kiln_test_shows ("The project was not reloaded."));

  /* A change to a tab that is reported later shows that the project's has been seen. */
  edited = g_object_ref (kiln_test_bench_get_program (bench));
  kiln_open_project_mark_modified (kiln_program_get_owner (edited));
  replace_by_rename (bench, "n.kiln", PROJECT "Options=-DN=2\n");
  replace_by_rename (bench, "n.cl", "kernel void k (void) {}\n");
  await_status (bench, KILN_BUILD_OK);
  g_assert_true (kiln_test_bench_get_program (bench) == edited);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("oclgrind");
  g_test_add_func ("/outside-changes/clean-reloads", test_clean_reloads);
  g_test_add_func ("/outside-changes/modified-asks", test_modified_asks);
  g_test_add_func ("/outside-changes/save-asks", test_save_asks);
  g_test_add_func ("/outside-changes/project-save-asks", test_project_save_asks);
  g_test_add_func ("/outside-changes/deleted", test_deleted);
  g_test_add_func ("/outside-changes/closed-header-rebuilds", test_closed_header_rebuilds);
  g_test_add_func ("/outside-changes/change-before-watch", test_change_before_watch);
  g_test_add_func ("/outside-changes/missing-header-appears", test_missing_header_appears);
  g_test_add_func ("/outside-changes/project-reloads", test_project_reloads);
  return g_test_run ();
}
