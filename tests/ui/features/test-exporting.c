#include "kiln-test-window.h"

#include "ui/documents/kiln-share-question.h"
#include "ui/documents/kiln-target-check.h"
#include "ui/editor/kiln-cooked-page.h"

#define QUESTION "Include Files From Outside the Project?"

static gboolean
holds (KilnCooked *cooked, const char *part)
{
  return strstr (g_bytes_get_data (kiln_cooked_get_text (cooked), NULL), part) != NULL;
}

/* With no @question, none may come. */
static KilnCooked *
share (KilnTestWindow *ui, const char *question, const char *response)
{
  g_autoptr (GAsyncResult) result = NULL;

  kiln_share_cooked_async (GTK_WIDGET (ui->window), ui->bench->scheduler, kiln_test_store_result,
                           &result);
  if (question != NULL)
    {
      kiln_wait_until (kiln_test_shows ("/far <b>."));
      kiln_test_answer_dialog (question, response);
    }
  kiln_wait_until (result != NULL);
  return kiln_share_cooked_finish (result, NULL);
}

static void
open_private_program (KilnTestWindow *ui)
{
  kiln_test_folder_write (ui->bench->folder, "far <b>.txt", "// hunter2\n");
  kiln_test_folder_write (ui->bench->folder, "p/k.cl", "#include \"../far <b>.txt\"\n");
  kiln_test_bench_open (ui->bench, "p/k.cl");
}

static void
test_private_file (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  g_autoptr (KilnCooked) without = NULL;
  g_autoptr (KilnCooked) with = NULL;

  open_private_program (ui);
  g_assert_null (share (ui, QUESTION, "Cancel"));
  with = share (ui, QUESTION, "Include");
  without = share (ui, QUESTION, "Leave Out");
  g_assert_true (holds (with, "hunter2"));
  g_assert_false (holds (without, "hunter2"));

  kiln_test_window_activate (ui, "copy-cooked");
  kiln_test_answer_dialog (QUESTION, "Leave Out");
  kiln_wait_until (kiln_test_shows ("Copied the cooked source"));
}

static void
test_cooked_view (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  g_autofree char *text = NULL;

  open_private_program (ui);
  kiln_test_window_activate (ui, "toggle-cooked");
  kiln_wait_until (kiln_test_shows ("without private files"));
  text = kiln_test_dup_text (gtk_text_view_get_buffer (
      kiln_cooked_page_get_view (kiln_test_await (KILN_TYPE_COOKED_PAGE, NULL))));
  kiln_assert_contains (text, "#error");
  g_assert_null (strstr (text, "hunter2"));
}

static void
test_outside_header_is_named_once (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  g_autoptr (KilnCooked) first = NULL;
  g_autoptr (KilnCooked) second = NULL;

  kiln_test_folder_write (ui->bench->folder, "far <b>.h", "// from afar\n");
  kiln_test_folder_write (ui->bench->folder, "p/k.cl", "#include \"../far <b>.h\"\n");
  kiln_test_bench_open (ui->bench, "p/k.cl");
  first = share (ui, "Files From Outside the Project", "Continue");
  second = share (ui, NULL, NULL);
  g_assert_true (holds (first, "from afar") && holds (second, "from afar"));
}

static gboolean
may_write (KilnTestWindow *ui, const char *name, const char *question, const char *response)
{
  g_autoptr (GAsyncResult) result = NULL;

  kiln_check_target_async (
      GTK_WIDGET (ui->window), kiln_workspace_get_documents (ui->bench->workspace),
      kiln_workspace_get_programs (ui->bench->workspace), kiln_test_bench_path (ui->bench, name),
      KILN_FILE_ROLE_DATA, kiln_test_store_result, &result);
  if (question != NULL)
    kiln_test_answer_dialog (question, response);
  kiln_wait_until (result != NULL);
  return kiln_check_target_finish (result);
}

static void
test_targets (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();

  kiln_test_folder_write (ui->bench->folder, "in.csv", "1\n");
  kiln_test_folder_write (ui->bench->folder, "other.csv", "1\n");
  kiln_test_folder_write (ui->bench->folder, "p.kiln",
                          "[Kiln Project]\nVersion=1\nEntry=main.cl\n[Run A]\nArg.in=@in.csv\n");
  kiln_test_bench_open (ui->bench, "p.kiln");

  g_assert_true (may_write (ui, "other.csv", NULL, NULL));
  g_assert_false (may_write (ui, "lib/inner.h", "Choose Another Name", "Close"));
  g_assert_false (may_write (ui, "p.kiln", "Choose Another Name", "Close"));
  g_assert_false (may_write (ui, "in.csv", "Replace a File of the Program?", "Cancel"));
  g_assert_true (may_write (ui, "in.csv", "Replace a File of the Program?", "Replace"));
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("oclgrind");
  g_test_add_func ("/exporting/private-file", test_private_file);
  g_test_add_func ("/exporting/cooked-view", test_cooked_view);
  g_test_add_func ("/exporting/outside-header", test_outside_header_is_named_once);
  g_test_add_func ("/exporting/targets", test_targets);
  return g_test_run ();
}
