#include "engine/assist/kiln-assistant.h"
#include "kiln-test-window.h"
#include "ui/base/kiln-widgets.h"
#include "ui/editor/kiln-cursor.h"
#include "ui/features/search/kiln-rename-dialog.h"
#include "workbench/files/kiln-writes.h"

static void
put_cursor (KilnTestWindow *ui, guint line, guint character)
{
  kiln_cursor_go_to (kiln_test_window_get_view (ui), (KilnPosition){ line, character });
}

static gboolean
file_has (KilnTestWindow *ui, const char *name, const char *part)
{
  g_autofree char *text = kiln_test_dup_file (kiln_test_bench_path (ui->bench, name));

  return !kiln_writes_are_pending () && strstr (text, part) != NULL;
}

static GtkEditable *
open_dialog (KilnTestWindow *ui, const char *extent)
{
  kiln_test_window_activate (ui, "rename-symbol");
  kiln_wait_until (kiln_test_shows (extent));
  return kiln_test_find_in (kiln_test_await (KILN_TYPE_RENAME_DIALOG, NULL), GTK_TYPE_ENTRY);
}

static void
confirm (GtkEditable *entry)
{
  g_signal_emit_by_name (entry, "activate");
  kiln_wait_until (kiln_test_find (KILN_TYPE_RENAME_DIALOG, NULL) == NULL &&
                   !kiln_writes_are_pending ());
}

static KilnDocument *
open_project (KilnTestWindow *ui)
{
  kiln_test_folder_write (ui->bench->folder, "c.h",
                          "/* twice */\r\nint twice (int v) { return 2 * v; }\r\n");
  kiln_test_folder_write (ui->bench->folder, "a.cl",
                          "#include \"c.h\"\nkernel void a (global int *p) { *p = twice (1); }\n");
  kiln_test_folder_write (ui->bench->folder, "b.cl",
                          "#include \"c.h\"\nkernel void b (global int *p) { *p = twice (2); }\n");
  kiln_test_folder_write (ui->bench->folder, "p.kiln",
                          "[Kiln Project]\nVersion=2\nPrograms=a.cl;b.cl;\n");
  kiln_test_bench_open (ui->bench, "p.kiln");
  return kiln_test_window_get_document (ui);
}

/* The first complaint does not come back once the second is closed. */
static void
check_complaints (KilnTestWindow *ui)
{
  GtkWidget *toast;

  kiln_show_toast (GTK_WIDGET (ui->window), "Earlier");
  put_cursor (ui, 3, 1);
  kiln_test_window_activate (ui, "find-references");
  toast =
      gtk_widget_get_ancestor (kiln_test_await (GTK_TYPE_LABEL, "Put the cursor on a name first"),
                               g_type_from_name ("AdwToastWidget"));
  kiln_wait_until (!kiln_test_shows ("Earlier"));
  g_signal_emit_by_name (gtk_widget_get_last_child (toast), "clicked");
  kiln_test_window_draw (ui);
  g_assert_false (kiln_test_shows ("Earlier"));
}

static void
test_references (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnDocument *document = open_project (ui);
  GtkEditable *entry;

  check_complaints (ui);
  kiln_test_replace (document, "(1);", "(1) + twice (3);");
  put_cursor (ui, 2, 40);
  kiln_test_window_activate (ui, "find-references");
  kiln_test_await (GTK_TYPE_LABEL, "twice (function): 4 places in 3 files, and 1 doubtful place");
  kiln_test_await (GTK_TYPE_LABEL, "b.cl:2");

  /* The list follows a rename, which moves the second call on the line, and its undoing. */
  put_cursor (ui, 2, 51);
  kiln_test_window_activate (ui, "find-references");
  entry = open_dialog (ui, "4 places in 3 files");
  /* The page has those words too, but only the dialog has them alone. */
  kiln_test_await (GTK_TYPE_LABEL, "4 places in 3 files, and 1 doubtful place");
  gtk_editable_set_text (entry, "multiplied_by_two");
  confirm (entry);
  kiln_wait_until (kiln_test_shows ("multiplied_by_two (function): 4 places in 3 files"));
  kiln_test_window_activate (ui, "undo-rename");
  kiln_wait_until (kiln_test_shows ("twice (function): 4 places in 3 files"));
}

static void
test_one_undo (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnDocument *document = open_project (ui);
  GtkEditable *entry;

  put_cursor (ui, 2, 40);
  entry = open_dialog (ui, "3 places in 3 files");
  gtk_editable_set_text (entry, "b");
  kiln_wait_until (kiln_test_shows ("b.cl:2: "));
  gtk_editable_set_text (entry, "doubled");
  gtk_check_button_set_active (kiln_test_await (GTK_TYPE_CHECK_BUTTON, "All comments and strings"),
                               TRUE);
  confirm (entry);
  g_assert_true (file_has (ui, "c.h", "/* doubled */\r\nint doubled (int v)"));
  g_assert_true (file_has (ui, "a.cl", "doubled") && file_has (ui, "b.cl", "doubled"));
  kiln_wait_until (!kiln_document_is_modified (document));

  /* Later typing is undone first, and by itself. */
  kiln_test_replace (document, "", "// more");
  gtk_text_buffer_undo (GTK_TEXT_BUFFER (document));
  g_assert_true (kiln_test_text_contains (document, "doubled (1)") &&
                 file_has (ui, "b.cl", "doubled"));

  gtk_text_buffer_undo (GTK_TEXT_BUFFER (document));
  kiln_wait_until (file_has (ui, "b.cl", "twice") && !kiln_document_is_modified (document));
  g_assert_true (kiln_test_text_contains (document, "twice") &&
                 file_has (ui, "c.h", "/* twice */\r\nint twice"));
  gtk_text_buffer_redo (GTK_TEXT_BUFFER (document));
  kiln_wait_until (file_has (ui, "b.cl", "doubled") && !kiln_document_is_modified (document));

  kiln_test_folder_write (ui->bench->folder, "b.cl", "kernel void b (void) {}\n");
  kiln_test_window_activate (ui, "undo-rename");
  kiln_wait_until (kiln_test_shows ("b.cl has changed"));
  g_assert_true (kiln_test_text_contains (document, "doubled") && file_has (ui, "c.h", "doubled"));
  kiln_test_click ("Close");
}

static void
test_lone_file (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnSetupForm *form = kiln_launcher_get_form (kiln_window_get_launcher (ui->window));
  g_autoptr (KilnSetup) setup = kiln_setup_new ();
  KilnDocument *document;
  GtkEditable *entry;

  kiln_test_folder_write (ui->bench->folder, "k.cl", "kernel void k (global int *p) { *p = 1; }\n");
  document = kiln_test_bench_open (ui->bench, "k.cl");
  kiln_setup_set_text (&setup->kernel, "k");
  kiln_bindings_set (setup->arguments, "p", NULL, "zeros:7");
  g_assert_true (kiln_program_store_setup (kiln_setup_form_get_program (form), setup, NULL));
  kiln_test_replace (document, "= 1", "= p[1]");

  put_cursor (ui, 1, 28);
  entry = open_dialog (ui, "4 places in 2 files");
  gtk_editable_set_text (entry, "out");
  confirm (entry);
  g_assert_true (kiln_test_text_contains (document, "*out = out[1]") &&
                 file_has (ui, "k.cl", "*p = 1"));
  kiln_wait_until (kiln_setup_form_get_setup (form) != NULL &&
                   kiln_bindings_find (kiln_setup_form_get_setup (form)->arguments, "out", 9) !=
                       NULL);

  kiln_test_window_activate (ui, "undo-rename");
  g_assert_true (kiln_test_text_contains (document, "*p = p[1]"));
  kiln_wait_until (kiln_bindings_find (kiln_setup_form_get_setup (form)->arguments, "p", 9) !=
                       NULL &&
                   !kiln_writes_are_pending ());
}

static void
test_without_libclang (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();

  open_project (ui);
  put_cursor (ui, 2, 40);
  kiln_test_window_activate (ui, "find-references");
  kiln_wait_until (kiln_test_shows ("libclang"));
}

int
main (int argc, char **argv)
{
  g_autoptr (KilnAssistant) assistant = kiln_assistant_new ();

  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("oclgrind");
  if (assistant == NULL)
    g_test_add_func ("/rename/without-libclang", test_without_libclang);
  else
    {
      g_test_add_func ("/rename/references", test_references);
      g_test_add_func ("/rename/one-undo", test_one_undo);
      g_test_add_func ("/rename/lone-file", test_lone_file);
    }
  return g_test_run ();
}
