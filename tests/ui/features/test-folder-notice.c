#include "config.h"

#include <unistd.h>

#include "kiln-test-window.h"
#include "ui/features/bars/kiln-folder-notice.h"

#define NOTICE "until you open its folder"
#define KERNEL "#include \"../w.h\"\nkernel void k(global float *x) { *x = W; }\n"

/* Its doc folder stands for the portal's. */
static KilnTestFolder *runtime;

static KilnTestWindow *
start (void)
{
  KilnTestWindow *ui = kiln_test_window_new ();

  kiln_test_bench_use_devices (ui->bench, "pocl:0");
  return ui;
}

static void
open_path (KilnTestWindow *ui, const char *path)
{
  kiln_opener_open (ui->bench->opener, (const char *[]){ path, NULL });
  kiln_test_bench_settle (ui->bench);
}

/* Writes a file of the folder "all", and shows it alone as well. */
static const char *
share (const char *name, const char *text, const char *id)
{
  g_autofree char *whole = g_strconcat ("doc/folder/all/", name, NULL);
  g_autofree char *base = g_path_get_basename (name);
  g_autofree char *alone = g_build_filename ("doc", id, base, NULL);
  const char *path = kiln_test_folder_write (runtime, alone, "");

  g_assert_no_errno (unlink (path));
  g_assert_no_errno (link (kiln_test_folder_write (runtime, whole, text), path));
  return path;
}

static void
choose (const char *folder)
{
  kiln_test_await (GTK_TYPE_BUTTON, "Open Folder…");
  kiln_folder_notice_use_folder (kiln_test_await (KILN_TYPE_FOLDER_NOTICE, NULL), folder);
}

static void
expect_built (KilnTestWindow *ui)
{
  kiln_wait_until (!kiln_test_shows (NOTICE));
  kiln_wait_until (kiln_scheduler_has_build (ui->bench->scheduler));
  kiln_test_bench_settle (ui->bench);
  g_assert_cmpint (kiln_test_bench_get_build (ui->bench)->status, ==, KILN_BUILD_OK);
  g_assert_cmpuint (
      g_list_model_get_n_items (G_LIST_MODEL (kiln_workspace_get_programs (ui->bench->workspace))),
      ==, 1);
}

static void
close_error (KilnTestWindow *ui, const char *text)
{
  kiln_wait_until (kiln_test_shows (text));
  kiln_test_click ("Close");
  kiln_wait_until (!kiln_test_shows ("Could Not Open"));
}

static void
test_source (void)
{
  g_autoptr (KilnTestWindow) ui = start ();
  const char *alone = share ("b/k.cl", KERNEL, "source");
  KilnDocument *document;
  g_autofree char *text = NULL;

  kiln_test_folder_write (runtime, "doc/folder/all/k.cl", "#error a namesake\n");
  open_path (ui, alone);
  kiln_wait_until (kiln_test_shows ("seeing “w.h” " NOTICE));
  document = kiln_document_list_find (kiln_workspace_get_documents (ui->bench->workspace), alone);
  kiln_test_replace (document, "= W", "= 2 * W");

  choose (kiln_test_folder_get (runtime, "doc/folder/all"));
  expect_built (ui);
  g_assert_cmpstr (kiln_document_get_path (document), ==,
                   kiln_test_folder_get (runtime, "doc/folder/all/b/k.cl"));
  g_assert_true (kiln_document_is_modified (document));
  kiln_assert_contains (text = kiln_document_dup_text (document), "2 * W");
}

static void
test_project (void)
{
  g_autoptr (KilnTestWindow) ui = start ();

  kiln_test_folder_write (runtime, "doc/folder/all/p/main.cl", KERNEL);
  open_path (ui, share ("p/p.kiln", "[Kiln Project]\nVersion=1\nEntry=main.cl\n", "project"));
  close_error (ui, "Flatpak shares only what was opened");
  kiln_wait_until (kiln_test_shows ("seeing “main.cl” " NOTICE));

  choose (kiln_test_bench_path (ui->bench, "lib"));
  kiln_wait_until (kiln_test_shows ("“p.kiln” is not in “lib”"));
  choose (kiln_test_folder_get (runtime, "doc/folder/all"));
  expect_built (ui);
  g_assert_nonnull (kiln_program_get_project (kiln_test_bench_get_program (ui->bench)));
}

static void
test_include_path (void)
{
  g_autoptr (KilnTestWindow) ui = start ();

  open_path (ui, share ("c/i.cl", "#include \"w.h\"\nkernel void k() {}\n", "includer"));
  kiln_test_folder_write (runtime, "doc/other/include/w.h", "");
  choose (kiln_test_folder_get (runtime, "doc/other/include"));
  kiln_wait_until (kiln_test_shows ("Added “include” to the include paths"));
  expect_built (ui);
}

static void
test_hidden_file (void)
{
  g_autoptr (KilnTestWindow) ui = start ();

  open_path (ui, "/no/such/folder/main.cl");
  close_error (ui, "Flatpak hides “/no/such/folder”");
  choose (ui->bench->folder->path);
  expect_built (ui);
}

int
main (int argc, char **argv)
{
  int status;

  runtime = kiln_test_folder_new ();
  kiln_test_folder_write (runtime, "doc/folder/all/w.h", "#define W 1\n");
  g_setenv ("XDG_RUNTIME_DIR", runtime->path, TRUE);
  g_setenv ("KILN_FLATPAK_INFO", kiln_test_folder_write (runtime, "info", "[Context]\n"), TRUE);
  g_setenv ("OCL_ICD_VENDORS", "pocl.icd", TRUE);

  kiln_test_init (&argc, &argv);
  g_test_add_func ("/folder-notice/source", test_source);
  g_test_add_func ("/folder-notice/project", test_project);
  g_test_add_func ("/folder-notice/include-path", test_include_path);
  g_test_add_func ("/folder-notice/hidden-file", test_hidden_file);
  status = g_test_run ();
  kiln_test_folder_free (runtime);
  return status;
}
