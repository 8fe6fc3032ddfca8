#include "kiln-test-run.h"
#include "kiln-test-window.h"
#include "ui/app/kiln-explain-actions.h"
#include "ui/base/kiln-dialogs.h"
#include "ui/editor/kiln-cursor.h"
#include "ui/features/capture/kiln-capture-dialog.h"
#include "ui/features/capture/kiln-capture-page.h"
#include "ui/features/capture/kiln-capture-row.h"
#include "ui/features/run/kiln-binding-row.h"

#define PROJECT "capture/capture.kiln"
#define STALE "Out of date"

/* The positions of the sample's items. */
enum
{
  FAILED_BUILD,
  GOOD_BUILD,
  FIRST_SCALE,
  SHIFT,
  SCALE_WITHOUT_DATA,
  FATAL_SCALE,
  N_ITEMS,
};

static KilnTestWindow *
open_window (void)
{
  KilnTestWindow *ui = kiln_test_window_new ();

  kiln_test_bench_use_devices (ui->bench, kiln_test_get_quick_driver ());
  return ui;
}

static KilnTestWindow *
open_sample (void)
{
  KilnTestWindow *ui = open_window ();
  g_autofree char *script =
      g_strdup_printf ("cp -R '%s' capture && chmod -R u+w capture",
                       g_test_get_filename (G_TEST_DIST, "data", "formats", "capture-1", NULL));

  kiln_test_run_free (kiln_test_run (ui->bench->folder, 0, script));
  kiln_test_bench_open (ui->bench, PROJECT);
  return ui;
}

static gpointer
find_in_page (KilnTestWindow *ui, GType type)
{
  kiln_test_window_activate (ui, "show-capture");
  return kiln_test_find_in (kiln_test_await (KILN_TYPE_CAPTURE_PAGE, NULL), type);
}

static GListModel *
get_items (KilnTestWindow *ui)
{
  return G_LIST_MODEL (gtk_list_view_get_model (find_in_page (ui, GTK_TYPE_LIST_VIEW)));
}

static KilnCaptureItem *
get_item (KilnTestWindow *ui, guint position)
{
  g_autoptr (KilnCaptureItem) item = g_list_model_get_item (get_items (ui), position);

  return item;
}

static void
open_item (KilnTestWindow *ui, guint position)
{
  g_signal_emit_by_name (find_in_page (ui, GTK_TYPE_LIST_VIEW), "activate", position);
  kiln_test_bench_settle (ui->bench);
}

static gboolean
is_at (KilnTestWindow *ui, const char *file, guint line)
{
  return g_str_has_suffix (kiln_document_get_path (kiln_test_window_get_document (ui)), file) &&
         kiln_cursor_get_position (kiln_test_window_get_view (ui)).line == line;
}

static const char *
get_setup (KilnTestWindow *ui)
{
  KilnLauncher *launcher = kiln_window_get_launcher (ui->window);

  return kiln_setup_form_get_setup (kiln_launcher_get_form (launcher))->name;
}

static void
test_list (void)
{
  g_autoptr (KilnTestWindow) ui = open_sample ();
  GtkEditable *search = find_in_page (ui, GTK_TYPE_SEARCH_ENTRY);
  GListModel *items = get_items (ui);
  const struct
  {
    const char *text;
    guint n_matches;
  } searches[] = { { "SHIFT", 1 }, { "scale", 4 }, { "5", 1 }, { "scale never", 1 }, { "zz", 0 } };

  g_assert_cmpuint (g_list_model_get_n_items (items), ==, N_ITEMS);
  g_assert_cmpstr (kiln_capture_item_get_name (get_item (ui, FAILED_BUILD)), ==, "2-sum");
  g_assert_nonnull (kiln_test_await (KILN_TYPE_CAPTURE_ROW, "34.0 µs"));
  g_assert_true (
      gtk_widget_has_css_class (kiln_test_await (KILN_TYPE_CAPTURE_ROW, "never ended"), "fatal"));
  kiln_wait_until (kiln_test_shows ("The application ended during launch 6, of scale."));

  gtk_menu_button_popup (kiln_test_await (GTK_TYPE_MENU_BUTTON, "About This Capture"));
  kiln_wait_until (kiln_test_shows ("./filter --twice 'my photo.png'"));
  kiln_wait_until (kiln_test_shows ("2 launches are left out"));
  gtk_menu_button_popdown (kiln_test_await (GTK_TYPE_MENU_BUTTON, "About This Capture"));

  for (gsize i = 0; i < G_N_ELEMENTS (searches); i++)
    {
      gtk_editable_set_text (search, searches[i].text);
      g_signal_emit_by_name (search, "search-changed");
      g_assert_cmpuint (g_list_model_get_n_items (items), ==, searches[i].n_matches);
    }
  kiln_wait_until (kiln_test_shows ("No build or launch matches"));

  kiln_test_click ("Show");
  g_assert_cmpuint (g_list_model_get_n_items (items), ==, N_ITEMS);
  g_assert_cmpstr (get_setup (ui), ==, "6-scale");

  /* Enter comes before the entry has told of its change. */
  gtk_editable_set_text (search, "shift");
  g_signal_emit_by_name (search, "activate");
  g_assert_cmpstr (get_setup (ui), ==, "2-shift");

  /* The recorded command is only ever shown. */
  kiln_test_window_activate (ui, "capture");
  g_assert_cmpstr (gtk_editable_get_text (kiln_test_await (ADW_TYPE_ENTRY_ROW, NULL)), ==, "");
  kiln_close_dialog (kiln_test_await (KILN_TYPE_CAPTURE_DIALOG, NULL));

  kiln_test_window_activate (ui, "close-tab");
  kiln_wait_until (
      !g_action_group_get_action_enabled (G_ACTION_GROUP (ui->window), "show-capture"));
  g_assert_null (kiln_test_find (KILN_TYPE_CAPTURE_PAGE, NULL));
}

static guint
count_recorded_problems (KilnTestWindow *ui, guint line)
{
  guint count = 0;

  for (guint i = 0; i < kiln_test_bench_count_problems (ui->bench); i++)
    {
      KilnProblem *problem = kiln_test_bench_get_problem (ui->bench, i);
      g_autofree char *names = kiln_problem_dup_device_names (problem);
      g_autofree char *location = kiln_problem_dup_location (problem);
      g_autofree char *place = g_strdup_printf ("2-sum.cl:%u:", line);

      count +=
          strstr (names, "recorded on Example GPU") != NULL && strstr (location, place) != NULL;
    }
  return count;
}

static void
test_recorded_log (void)
{
  g_autoptr (KilnTestWindow) ui = open_sample ();

  open_item (ui, FAILED_BUILD);
  kiln_wait_until (is_at (ui, "2-sum.cl", 4));
  g_assert_cmpuint (count_recorded_problems (ui, 4), ==, 1);

  /* The mark follows the edits, also while another program is active. */
  kiln_test_replace (kiln_test_window_get_document (ui), "kernel", "\n\nkernel");
  open_item (ui, GOOD_BUILD);
  g_assert_cmpuint (count_recorded_problems (ui, 6), ==, 0);
  open_item (ui, FAILED_BUILD);
  kiln_wait_until (is_at (ui, "2-sum.cl", 6));
  g_assert_cmpuint (count_recorded_problems (ui, 6), ==, 1);

  kiln_test_click ("Log");
  kiln_wait_until (gtk_text_buffer_get_char_count (
                       kiln_foreign_log_get_buffer (kiln_window_get_foreign_log (ui->window))) > 0);
}

static void
test_launch (void)
{
  g_autoptr (KilnTestWindow) ui = open_sample ();
  KilnLauncher *launcher = kiln_window_get_launcher (ui->window);

  open_item (ui, SHIFT);
  kiln_wait_until (is_at (ui, "1-scale.cl", 8));
  g_assert_cmpstr (get_setup (ui), ==, "2-shift");
  g_assert_false (kiln_launcher_is_busy (launcher));
  g_assert_cmpint (kiln_launcher_get_verdict (launcher), ==, KILN_VERDICT_NONE);

  kiln_test_window_activate (ui, "run");
  kiln_test_await (GTK_TYPE_LABEL, "As Recorded");
  kiln_test_replace (kiln_test_window_get_document (ui), "+ STEP", "+ 2");
  kiln_test_await (GTK_TYPE_LABEL, "Not as Recorded");
  kiln_wait_until (kiln_test_shows ("Input: in"));
  kiln_wait_until (kiln_test_shows ("Recorded: out"));

  open_item (ui, SCALE_WITHOUT_DATA);
  g_assert_cmpstr (gtk_editable_get_text (kiln_test_find_in (
                       kiln_test_await (KILN_TYPE_BINDING_ROW, "factor"), GTK_TYPE_ENTRY)),
                   ==, "2");
  kiln_test_window_activate (ui, "run");
  kiln_test_await (GTK_TYPE_LABEL, "Not Compared");
  kiln_wait_until (kiln_test_shows ("the budget for data was used up"));
}

static void
test_compiled_definition (void)
{
  g_autoptr (KilnTestWindow) ui = open_sample ();

  if (!g_action_group_has_action (G_ACTION_GROUP (ui->window), "seek-function"))
    {
      g_test_skip ("Kiln was built without code assistance");
      return;
    }

  kiln_test_replace (kiln_test_window_get_document (ui), "kernel",
                     "#ifndef STEP\nkernel void shift (int n) {}\n#endif\nkernel");
  kiln_test_bench_settle (ui->bench);
  open_item (ui, SHIFT);
  kiln_wait_until (is_at (ui, "1-scale.cl", 11));
}

static void
test_namesakes (void)
{
  g_autoptr (KilnTestWindow) ui = open_window ();
  AdwTabView *view;

  kiln_test_folder_write (ui->bench->folder, "a/source.cl", KILN_TEST_KERNEL);
  kiln_test_folder_write (ui->bench->folder, "b/source.cl", KILN_TEST_KERNEL);
  kiln_test_bench_open (ui->bench, "a/source.cl");
  kiln_test_bench_open (ui->bench, "b/source.cl");
  view = kiln_test_await (ADW_TYPE_TAB_VIEW, NULL);
  g_assert_cmpstr (adw_tab_page_get_title (adw_tab_view_get_nth_page (view, 0)), ==, "a/source.cl");
  kiln_test_window_activate (ui, "close-tab");
  g_assert_cmpstr (adw_tab_page_get_title (adw_tab_view_get_nth_page (view, 0)), ==, "source.cl");
}

static void
assert_command_line_agrees (KilnTestWindow *ui)
{
  g_autofree char *script =
      g_strdup_printf ("clkiln run " PROJECT " -d %s", kiln_test_get_quick_driver ());
  g_autoptr (KilnTestRun) run = kiln_test_run (ui->bench->folder, 1, script);
  g_auto (GStrv) lines = g_strsplit (g_strchomp (run->out), "\n", -1);
  guint n_lines = g_strv_length (lines);
  g_autofree char *note = kiln_capture_item_dup_note (get_item (ui, SHIFT));

  /* The counts and the verdict come last. */
  kiln_test_await (GTK_TYPE_LABEL, lines[n_lines - 2]);
  kiln_test_await (GTK_TYPE_LABEL, lines[n_lines - 1]);
  kiln_assert_contains (lines[n_lines - 1], "is 2-shift.");
  kiln_assert_contains (run->out, note);
}

static void
test_replay (void)
{
  g_autoptr (KilnTestWindow) ui = open_sample ();
  KilnProgram *program = kiln_scheduler_get_program (ui->bench->scheduler);
  KilnDocument *document = kiln_test_window_get_document (ui);

  kiln_test_replace (document, "+ STEP", "+ STEP + (i == 5)");
  kiln_test_window_activate (ui, "save");
  kiln_wait_until (!kiln_document_is_modified (document));

  kiln_test_click ("Replay");
  kiln_test_click ("Stop");
  kiln_wait_until (kiln_test_shows ("was stopped"));
  kiln_test_click ("Replay");
  kiln_wait_until (kiln_test_shows ("4 launches · "));
  g_assert_cmpint (kiln_capture_item_get_tone (get_item (ui, FIRST_SCALE)), ==,
                   KILN_CAPTURE_TONE_GOOD);
  g_assert_cmpint (kiln_capture_item_get_tone (get_item (ui, SCALE_WITHOUT_DATA)), ==,
                   KILN_CAPTURE_TONE_UNTRIED);
  assert_command_line_agrees (ui);
  g_assert_false (kiln_test_shows (STALE));

  kiln_test_click ("Show Where");
  kiln_test_await (GTK_TYPE_LABEL, "Not as Recorded");
  kiln_wait_until (kiln_test_shows ("(recorded: "));
  kiln_launcher_cancel (kiln_window_get_launcher (ui->window));

  kiln_test_window_activate (ui, "show-capture");
  kiln_test_replace (document, "== 5", "== 6");
  kiln_wait_until (kiln_test_shows (STALE));
  kiln_test_replace (document, "== 6", "== 5");
  kiln_wait_until (!kiln_test_shows (STALE));

  kiln_option_form_set_switch (kiln_program_get_form (program),
                               kiln_switch_find ("-cl-opt-disable"), TRUE);
  kiln_wait_until (kiln_test_shows (STALE));
  kiln_option_form_set_switch (kiln_program_get_form (program),
                               kiln_switch_find ("-cl-opt-disable"), FALSE);
  kiln_wait_until (!kiln_test_shows (STALE));

  kiln_test_folder_write (ui->bench->folder, "capture/programs/2-sum.cl", KILN_TEST_KERNEL);
  kiln_wait_until (kiln_test_shows (STALE));

  kiln_test_click ("Replay");
  kiln_wait_until (kiln_test_shows ("4 launches · "));
  kiln_device_selection_set_patterns (ui->bench->devices, (const char *[]){ "pocl", NULL });
  kiln_wait_until (kiln_test_shows (STALE));
}

static void
type_into (const char *title, const char *text)
{
  gtk_editable_set_text (kiln_test_await (ADW_TYPE_ENTRY_ROW, title), text);
}

/* Fills in the dialog for the sample application with these @modes, and starts it. */
static void
start_capture (KilnTestWindow *ui, const char *modes)
{
  KilnTestFolder *folder = ui->bench->folder;
  g_autofree char *command = g_strdup_printf (
      "'%s' %s", g_test_get_filename (G_TEST_BUILT, "support", "sample-app", NULL), modes);

  g_assert_true (kiln_test_register (folder, "quick"));
  type_into ("Command with Arguments", command);
  type_into ("Working Folder", folder->path);
  type_into ("Save in the New Folder", "capture");
  kiln_test_click ("Capture");
}

static void
await_output (const char *part)
{
  GtkTextView *view =
      kiln_test_find_in (kiln_test_await (KILN_TYPE_CAPTURE_DIALOG, "Stop"), GTK_TYPE_TEXT_VIEW);

  kiln_wait_until (kiln_test_text_contains (gtk_text_view_get_buffer (view), part));
}

static char *
reopen_for_folder (KilnTestWindow *ui)
{
  kiln_close_dialog (kiln_test_await (KILN_TYPE_CAPTURE_DIALOG, NULL));
  kiln_wait_until (kiln_test_find (KILN_TYPE_CAPTURE_DIALOG, NULL) == NULL);
  kiln_test_window_activate (ui, "capture");
  return g_strdup (
      gtk_editable_get_text (kiln_test_await (ADW_TYPE_ENTRY_ROW, "Save in the New Folder")));
}

static void
test_proposed_folder (void)
{
  g_autoptr (KilnTestWindow) ui = open_window ();
  g_autofree char *first = NULL;
  g_autofree char *later = NULL;
  g_autofree char *own = NULL;

  kiln_test_window_activate (ui, "capture");
  first = reopen_for_folder (ui);
  g_usleep (G_USEC_PER_SEC); /* The name counts seconds. */
  later = reopen_for_folder (ui);
  g_assert_cmpstr (later, !=, first);

  type_into ("Save in the New Folder", "mine");
  own = reopen_for_folder (ui);
  g_assert_cmpstr (own, ==, "mine");
}

static void
test_dialog (void)
{
  g_autoptr (KilnTestWindow) ui = open_window ();

  kiln_test_click ("Capture an Application…");
  type_into ("Command with Arguments", "./no-such-program");
  type_into ("Save in the New Folder", kiln_test_bench_path (ui->bench, "capture"));
  kiln_test_click ("Capture");
  kiln_wait_until (gtk_widget_has_css_class (
      kiln_test_await (ADW_TYPE_ENTRY_ROW, "./no-such-program"), "error"));

  type_into ("Command with Arguments", "true");
  kiln_test_click ("Capture");
  kiln_test_await (GTK_TYPE_LABEL, "Nothing Was Captured");
  kiln_test_click ("Capture Again…");

  start_capture (ui, "basic hang");
  await_output ("waiting");
  kiln_wait_until (kiln_test_shows ("3 launches"));

  kiln_close_dialog (kiln_test_await (KILN_TYPE_CAPTURE_DIALOG, NULL));
  kiln_wait_until (kiln_test_shows ("The capture goes on"));
  kiln_test_window_activate (ui, "capture");
  await_output ("waiting");
  kiln_test_click ("Stop");
  kiln_test_click ("Show Capture");
  kiln_test_await (KILN_TYPE_CAPTURE_PAGE, "1 build · 3 launches");
}

static void
test_cached_binaries (void)
{
  g_autoptr (KilnTestWindow) ui = open_window ();
  g_autofree char *script = g_strdup_printf (
      "'%s' cached", g_test_get_filename (G_TEST_BUILT, "support", "sample-app", NULL));

  g_assert_true (kiln_test_register (ui->bench->folder, "quick"));
  kiln_test_run_free (kiln_test_run (ui->bench->folder, 0, script));
  kiln_test_window_activate (ui, "capture");
  start_capture (ui, "cached");
  kiln_wait_until (kiln_test_shows ("again with “Refuse Cached Binaries”"));
  kiln_wait_until (kiln_test_shows ("PYOPENCL_NO_CACHE=1"));

  kiln_test_click ("Capture Again…");
  adw_action_row_activate (kiln_test_await (ADW_TYPE_ACTION_ROW, "Refuse Cached Binaries"));
  kiln_wait_until (gtk_switch_get_active (kiln_test_find_in (
      kiln_test_await (ADW_TYPE_ACTION_ROW, "Refuse Cached Binaries"), GTK_TYPE_SWITCH)));
  kiln_test_click ("Capture");
  kiln_test_click ("Show Capture");
  kiln_test_await (KILN_TYPE_CAPTURE_PAGE, "1 build · 1 launch");
}

static void
test_quitting (void)
{
  g_autoptr (KilnTestWindow) ui = open_window ();
  g_autofree char *project = NULL;

  kiln_test_window_activate (ui, "capture");
  start_capture (ui, "basic hang");
  await_output ("waiting");

  g_action_group_activate_action (
      G_ACTION_GROUP (gtk_window_get_application (GTK_WINDOW (ui->window))), "quit", NULL);
  kiln_test_click ("Stop and Close");
  kiln_wait_until (ui->window == NULL);

  project = kiln_test_dup_file (kiln_test_bench_path (ui->bench, PROJECT));
  kiln_assert_contains (project, "Recorded.Number=3");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("oclgrind pocl");
  g_test_add_func ("/capture-window/list", test_list);
  g_test_add_func ("/capture-window/recorded-log", test_recorded_log);
  g_test_add_func ("/capture-window/launch", test_launch);
  g_test_add_func ("/capture-window/compiled-definition", test_compiled_definition);
  g_test_add_func ("/capture-window/namesakes", test_namesakes);
  g_test_add_func ("/capture-window/replay", test_replay);
  g_test_add_func ("/capture-window/proposed-folder", test_proposed_folder);
  g_test_add_func ("/capture-window/dialog", test_dialog);
  g_test_add_func ("/capture-window/cached-binaries", test_cached_binaries);
  g_test_add_func ("/capture-window/quitting", test_quitting);
  return g_test_run ();
}
