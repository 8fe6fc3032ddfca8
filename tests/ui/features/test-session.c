#include <glib/gstdio.h>

#include "kiln-test-window.h"
#include "ui/app/kiln-explain-actions.h"
#include "ui/base/kiln-settings.h"
#include "ui/features/lessons/kiln-welcome-page.h"

#define WORDS(...) ((const char *[]){ __VA_ARGS__, NULL })
#define NO_WORDS ((const char *[]){ NULL })
#define KERNEL "kernel void k (global int *p)\n{\n  *p = 1;\n}\n"
#define LOG "Options used: -DTRIED\n<kernel>:3:3: error: something is wrong\n"
#define ON_TRIAL "These options are on trial"

/* Each test starts with both empty. */
static KilnTestFolder *work;
static KilnTestFolder *state;

static void
set_up (gpointer fixture, gconstpointer test)
{
  work = kiln_test_folder_new ();
  state = g_new (KilnTestFolder, 1);
  state->path = g_build_filename (g_get_user_state_dir (), "clkiln", NULL);
  state->strings = g_ptr_array_new_with_free_func (g_free);
  g_assert_no_errno (g_mkdir_with_parents (state->path, 0700));
  g_assert_no_errno (g_chdir (work->path));

  /* Each start loads the drivers anew, and any driver will do. */
  g_assert_true (kiln_test_register (state, "quick"));
  kiln_test_folder_write (work, "a.cl", KERNEL);
  kiln_test_folder_write (work, "b.cl", KERNEL);
}

static void
tear_down (gpointer fixture, gconstpointer test)
{
  g_assert_no_errno (g_chdir ("/"));
  kiln_test_folder_free (work);
  kiln_test_folder_free (state);
}

static void
settle (KilnTestWindow *ui)
{
  kiln_wait_until (!kiln_opener_is_busy (ui->bench->opener) &&
                   !kiln_foreign_log_is_busy (kiln_window_get_foreign_log (ui->window)));
}

/* A start is over once there is a tab, or else the welcome page. */
static KilnTestWindow *
start (const char *const *words)
{
  KilnTestWindow *ui = kiln_test_window_start (words);

  kiln_wait_until (kiln_test_window_get_document (ui) != NULL ||
                   kiln_test_find_in (ui->window, KILN_TYPE_WELCOME_PAGE) != NULL);
  settle (ui);
  return ui;
}

static void
quit (KilnTestWindow *ui)
{
  gtk_widget_activate_action (GTK_WIDGET (ui->window), "app.quit", NULL);
  kiln_test_window_free (ui);
}

static KilnTestWindow *
restart (KilnTestWindow *ui, const char *const *words)
{
  quit (ui);
  return start (words);
}

static void
open_file (KilnTestWindow *ui, const char *name)
{
  kiln_opener_open (ui->bench->opener, WORDS (kiln_test_folder_get (work, name)));
  settle (ui);
}

static void
assert_tabs (KilnWindow *window, const char *expected)
{
  g_autoptr (GPtrArray) documents = kiln_tabs_dup_documents (kiln_window_get_tabs (window));
  g_autoptr (GString) titles = g_string_new (NULL);

  for (guint i = 0; i < documents->len; i++)
    g_string_append_printf (titles, "%s%s", i > 0 ? " " : "",
                            kiln_document_get_title (documents->pdata[i]));
  g_assert_cmpstr (titles->str, ==, expected);
}

static void
set_options (KilnTestWindow *ui, const char *text)
{
  kiln_option_form_set_free_text (kiln_program_get_form (kiln_test_bench_get_program (ui->bench)),
                                  text, FALSE);
}

static void
add_setup (KilnTestWindow *ui)
{
  g_autoptr (KilnSetup) setup = kiln_setup_new ();

  kiln_setup_set_text (&setup->name, "Large");
  kiln_setup_set_text (&setup->global, "4096");
  g_assert_true (kiln_program_store_setup (kiln_test_bench_get_program (ui->bench), setup, NULL));
  kiln_program_choose_setup (kiln_test_bench_get_program (ui->bench), "Large");
}

static void
assert_setup (KilnProgram *program)
{
  g_autoptr (KilnSetup) setup =
      kiln_project_dup_setup (kiln_program_get_setups (program), "Large", NULL);

  g_assert_nonnull (setup);
  g_assert_cmpstr (setup->global, ==, "4096");
  g_assert_cmpstr (kiln_program_get_chosen_setup (program), ==, "Large");
}

static GtkTextBuffer *
get_log (KilnTestWindow *ui)
{
  return kiln_foreign_log_get_buffer (kiln_window_get_foreign_log (ui->window));
}

static void
paste_log (KilnTestWindow *ui)
{
  kiln_test_window_activate (ui, "explain-log");
  gtk_text_buffer_set_text (get_log (ui), LOG, -1);
  settle (ui);
}

static void
test_quit (void)
{
  g_autoptr (KilnTestWindow) ui = start (WORDS ("a.cl", "b.cl", "-d", "pocl", "-d", "pocl:0@far"));

  set_options (ui, "-DA");
  add_setup (ui);
  open_file (ui, "b.cl");
  kiln_document_list_reveal (kiln_workspace_get_documents (ui->bench->workspace),
                             kiln_test_window_get_document (ui), (KilnPosition){ 3, 4 });
  paste_log (ui);
  kiln_foreign_log_use_dump (kiln_window_get_foreign_log (ui->window), "b.cl");

  /* Twice, as a window that was restored must be kept as well. */
  ui = restart (restart (ui, NO_WORDS), NO_WORDS);
  assert_tabs (ui->window, "a.cl b.cl");
  g_assert_cmpstr (kiln_document_get_title (kiln_test_window_get_document (ui)), ==, "b.cl");
  g_assert_cmpuint (
      kiln_position_from_cursor (GTK_TEXT_BUFFER (kiln_test_window_get_document (ui))).line, ==, 3);
  g_assert_cmpstrv (kiln_device_selection_get_patterns (ui->bench->devices),
                    WORDS ("pocl", "pocl:0@far"));
  kiln_test_assert_text (get_log (ui), LOG);
  kiln_test_await (GTK_TYPE_LABEL, "Source: b.cl");
  kiln_test_assert_options (kiln_test_bench_get_program (ui->bench), "");
  open_file (ui, "a.cl");
  kiln_test_assert_options (kiln_test_bench_get_program (ui->bench), "-DA");
  assert_setup (kiln_test_bench_get_program (ui->bench));

  kiln_test_bench_settle (ui->bench);
  g_assert_null (kiln_device_selection_get_hosts (ui->bench->devices)[0]);
  g_assert_false (kiln_launcher_is_busy (kiln_window_get_launcher (ui->window)));
  g_assert_cmpint (kiln_launcher_get_verdict (kiln_window_get_launcher (ui->window)), ==,
                   KILN_VERDICT_NONE);
}

static void
test_discarded_changes_stay_away (void)
{
  g_autoptr (KilnTestWindow) ui = start (WORDS ("a.cl"));

  kiln_test_replace (kiln_test_window_get_document (ui), "", "// discarded");
  kiln_test_replace (kiln_opener_open_untitled (ui->bench->opener), "", "// discarded");
  gtk_window_close (GTK_WINDOW (ui->window));
  kiln_test_click ("Discard");
  kiln_wait_until (ui->window == NULL);
  kiln_test_window_free (ui);

  ui = start (NO_WORDS);
  assert_tabs (ui->window, "a.cl");
  kiln_test_assert_text (kiln_test_window_get_document (ui), KERNEL);
  g_assert_cmpstr (kiln_program_get_entry (kiln_test_bench_get_program (ui->bench)), ==,
                   kiln_document_get_path (kiln_test_window_get_document (ui)));
}

static void
test_closed_tab (void)
{
  g_autoptr (KilnTestWindow) ui = start (WORDS ("a.cl"));

  set_options (ui, "-DA");
  add_setup (ui);
  kiln_test_window_close_tab (ui);
  open_file (ui, "b.cl");
  kiln_option_form_set_standard (kiln_program_get_form (kiln_test_bench_get_program (ui->bench)),
                                 "CL1.2");

  for (guint round = 0; round < 2; round++)
    {
      open_file (ui, "a.cl");
      kiln_test_assert_options (kiln_test_bench_get_program (ui->bench), "-DA");
      assert_setup (kiln_test_bench_get_program (ui->bench));
      kiln_test_window_close_tab (ui);
      ui = restart (ui, NO_WORDS);
      assert_tabs (ui->window, "b.cl");
    }
}

static void
test_command_line_options (void)
{
  g_autoptr (KilnTestWindow) ui = start (WORDS ("a.cl", "-DOWN"));

  add_setup (ui);
  ui = restart (ui, WORDS ("b.cl"));
  assert_tabs (ui->window, "a.cl b.cl");
  kiln_test_assert_options (kiln_test_bench_get_program (ui->bench), "");

  ui = restart (ui, WORDS ("a.cl", "-DONCE"));
  kiln_test_assert_options (kiln_test_bench_get_program (ui->bench), "-DONCE");
  assert_setup (kiln_test_bench_get_program (ui->bench));
  kiln_wait_until (kiln_test_shows (ON_TRIAL));

  ui = restart (ui, WORDS ("a.cl"));
  kiln_test_assert_options (kiln_test_bench_get_program (ui->bench), "-DOWN");
  ui = restart (ui, WORDS ("a.cl", "-DOWN"));
  g_assert_false (kiln_program_is_on_trial (kiln_test_bench_get_program (ui->bench)));

  ui = restart (ui, WORDS ("-DKEPT"));
  kiln_test_click ("Keep");
  ui = restart (ui, NO_WORDS);
  kiln_test_assert_options (kiln_test_bench_get_program (ui->bench), "-DKEPT");
}

static void
test_try_options (void)
{
  g_autoptr (KilnTestWindow) ui = start (WORDS ("a.cl", "-DOWN"));

  paste_log (ui);
  kiln_test_click ("Try Options");
  kiln_test_assert_options (kiln_test_bench_get_program (ui->bench), "-DTRIED");
  kiln_test_click ("Revert");
  kiln_test_assert_options (kiln_test_bench_get_program (ui->bench), "-DOWN");
  g_assert_false (kiln_test_shows (ON_TRIAL));

  kiln_test_click ("Try Options");
  kiln_test_click ("Try Options");
  set_options (ui, "-DEDITED");
  open_file (ui, "b.cl");
  kiln_test_assert_options (kiln_test_bench_get_program (ui->bench), "-DOWN");

  ui = restart (ui, WORDS ("a.cl"));
  kiln_test_assert_options (kiln_test_bench_get_program (ui->bench), "-DOWN");
}

static void
test_project (void)
{
  g_autoptr (KilnTestWindow) ui = NULL;

  kiln_test_folder_write (work, "p.kiln",
                          "[Kiln Project]\nVersion=1\nEntry=a.cl\n[Profile P]\nOptions=-DP\n");
  ui = start (WORDS ("p.kiln", "-DONCE"));
  paste_log (ui);
  kiln_test_click ("Try Options");
  kiln_test_assert_options (kiln_test_bench_get_program (ui->bench), "-DTRIED");
  kiln_test_click ("Revert");
  kiln_test_assert_options (kiln_test_bench_get_program (ui->bench), "-DP -DONCE");

  kiln_test_click ("Try Options");
  ui = restart (ui, WORDS ("p.kiln"));
  kiln_test_assert_options (kiln_test_bench_get_program (ui->bench), "-DP");
  g_assert_cmpuint (
      g_list_model_get_n_items (G_LIST_MODEL (kiln_workspace_get_programs (ui->bench->workspace))),
      ==, 1);

  /* The project of an earlier start does not take over a file that is named alone. */
  ui = restart (ui, WORDS ("a.cl", "-DALONE"));
  kiln_test_assert_options (kiln_test_bench_get_program (ui->bench), "-DALONE");
}

static void
test_dump_has_new_options (void)
{
  const char *dump = kiln_test_folder_write (work, "CLI_0000_0A1B2C3D_source.cl", KERNEL);
  const char *options = "CLI_0000_0A1B2C3D_0000_11111111_options.txt";
  g_autoptr (KilnTestWindow) ui = NULL;

  kiln_test_folder_write (work, options, "-DOLD");
  ui = start (WORDS (dump));
  kiln_test_assert_options (kiln_test_bench_get_program (ui->bench), "-DOLD");
  kiln_test_folder_write (work, options, "-DNEW");
  ui = restart (ui, WORDS (dump, "-DGIVEN"));
  kiln_test_assert_options (kiln_test_bench_get_program (ui->bench), "-DNEW -DGIVEN");
}

static void
test_vanished_file (void)
{
  g_autoptr (KilnTestWindow) ui = start (WORDS ("a.cl", "b.cl", "-DBOTH"));

  quit (ui);
  g_assert_no_errno (g_rename ("a.cl", "away"));
  ui = start (NO_WORDS);
  assert_tabs (ui->window, "b.cl");
  kiln_wait_until (kiln_test_shows ("a.cl”"));
  g_assert_true (
      g_str_has_suffix (kiln_program_get_entry (kiln_test_bench_get_program (ui->bench)), "b.cl"));

  g_assert_no_errno (g_rename ("away", "a.cl"));
  set_options (ui, "-DB");
  open_file (ui, "a.cl");
  kiln_test_assert_options (kiln_test_bench_get_program (ui->bench), "-DBOTH");
}

static void
test_several_windows (void)
{
  KilnTestWindow *first = start (WORDS ("a.cl"));
  KilnTestWindow *second = start (WORDS ("b.cl"));
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (first->window));
  GList *windows;
  KilnWindow *other;

  assert_tabs (second->window, "b.cl");
  quit (first);
  kiln_test_window_free (second);

  first = start (NO_WORDS);
  windows = gtk_application_get_windows (application);
  g_assert_cmpuint (g_list_length (windows), ==, 2);
  other = windows->data != first->window ? windows->data : windows->next->data;
  kiln_wait_until (kiln_tabs_get_document (kiln_window_get_tabs (other)) != NULL);
  while (g_main_context_iteration (NULL, FALSE))
    continue;

  /* Of windows that are closed one by one, a single one comes back. */
  g_object_add_weak_pointer (G_OBJECT (other), (gpointer *) &other);
  gtk_window_close (GTK_WINDOW (other));
  kiln_wait_until (other == NULL);
  kiln_test_window_free (first);
  first = start (NO_WORDS);
  g_assert_cmpuint (g_list_length (gtk_application_get_windows (application)), ==, 1);
  g_assert_nonnull (kiln_test_window_get_document (first));
  kiln_test_window_free (first);
}

static void
test_preference (void)
{
  g_autoptr (KilnTestWindow) ui = start (WORDS ("a.cl", "-DOWN"));

  g_object_set (kiln_settings_get_default (), "restore-session", FALSE, NULL);
  ui = restart (ui, NO_WORDS);
  assert_tabs (ui->window, "");
  open_file (ui, "a.cl");
  kiln_test_assert_options (kiln_test_bench_get_program (ui->bench), "-DOWN");
  g_object_set (kiln_settings_get_default (), "restore-session", TRUE, NULL);
}

static void
copy_sample (const char *name, const char *target)
{
  g_autofree char *text =
      kiln_test_dup_file (g_test_get_filename (G_TEST_DIST, "data", "formats", name, NULL));

  kiln_test_folder_write (state, target, text);
}

static void
test_version_2 (void)
{
  g_autoptr (KilnTestWindow) ui = NULL;

  copy_sample ("session-2/session.ini", "sessions/s/session.ini");
  copy_sample ("session-2/log.txt", "sessions/s/log.txt");
  copy_sample ("session-2/1a2b3c4d5e6f7081.txt", "sessions/s/1a2b3c4d5e6f7081.txt");
  ui = start (NO_WORDS);
  kiln_test_assert_text (kiln_test_window_get_document (ui), "kernel void k(void) { oops; }\n");
  kiln_test_assert_options (kiln_test_bench_get_program (ui->bench), "-DN=4");
  assert_setup (kiln_test_bench_get_program (ui->bench));
  kiln_test_await (GTK_TYPE_LABEL, "dump.cl:1: use of undeclared identifier 'oops'");
  kiln_test_await (GTK_TYPE_LABEL, "-DFACTOR=3");
}

static char *
name_record (const char *path)
{
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, path, -1);

  return g_strdup_printf ("files/%s.ini", hash);
}

static void
test_record_version_1 (void)
{
  const char *path = "/nonexistent/gr\366\337e.cl";
  g_autofree char *name = name_record (path);
  g_autoptr (KilnFileMemory) memory = kiln_file_memory_new (kiln_test_folder_get (state, "files"));
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (KilnProgram) program = NULL;

  copy_sample ("file-1.ini", name);
  kiln_file_memory_recall (memory, path);
  kiln_file_memory_settle_async (memory, kiln_test_store_result, &result);
  kiln_wait_until (result != NULL);
  program = kiln_file_memory_create_program (memory, path);
  kiln_test_assert_options (program, "-cl-std=CL1.2 -D\"T=unsigned int\" -I /nonexistent/lib");
  assert_setup (program);
}

static void
test_unreadable_records (void)
{
  const char *newer = "[Kiln File]\nVersion=2\n";
  g_autofree char *of_a = name_record (kiln_test_folder_get (work, "a.cl"));
  g_autofree char *of_b = name_record (kiln_test_folder_get (work, "b.cl"));
  g_autofree char *kept = NULL;
  g_autofree char *mended = NULL;

  kiln_test_folder_write (state, of_a, newer);
  kiln_test_folder_write (state, of_b, "\377[");
  quit (start (WORDS ("a.cl", "b.cl", "-DOWN")));
  kept = kiln_test_dup_file (kiln_test_folder_get (state, of_a));
  mended = kiln_test_dup_file (kiln_test_folder_get (state, of_b));
  g_assert_cmpstr (kept, ==, newer);
  kiln_assert_contains (mended, "define:OWN");
}

static gboolean
keeps_file (const char *folder, const char *part)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  while ((name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autofree char *text = kiln_test_dup_file (path);

      if (strstr (text, part) != NULL)
        return TRUE;
    }
  return FALSE;
}

static void
test_damaged_drafts (void)
{
  const char *folder = kiln_test_folder_get (state, "sessions/s");
  g_autofree char *text = g_strdup_printf (
      "[Kiln Session]\nVersion=2\n"
      "[Tab 1]\nPath=%s/a.cl\nDraft=garbled.txt\nEncoding=UTF-8\nLineEnd=LF\n"
      "[Tab 2]\nPath=/Untitled\nUntitled=true\nDraft=missing.txt\nEncoding=UTF-8\nLineEnd=LF\n"
      "[Tab 3]\nPath=/c.cl\nDraft=orphan.txt\nEncoding=UTF-9\nLineEnd=LF\n"
      "[Tab 4]\nPath=%s/b.cl\nInFront=true\nDraft=good.txt\nEncoding=UTF-8\nLineEnd=LF\n"
      "[Program 1]\nPath=%s/p.kiln\nProject=true\nDraft=NoProject\n"
      "[Log]\nDraft=log.txt\n[End]\nComplete=true\n",
      work->path, work->path, work->path);
  KilnTestWindow *ui;

  kiln_test_folder_write (work, "p.kiln", "[Kiln Project]\nVersion=1\nEntry=a.cl\n");
  kiln_test_folder_write (state, "sessions/s/session.ini", text);
  kiln_test_folder_write (state, "sessions/s/garbled.txt", "// garbled \377");
  kiln_test_folder_write (state, "sessions/s/orphan.txt", "// orphan");
  kiln_test_folder_write (state, "sessions/s/good.txt", "// good");
  ui = start (NO_WORDS);

  assert_tabs (ui->window, "a.cl b.cl");
  kiln_test_assert_text (kiln_test_window_get_document (ui), "// good");
  g_assert_nonnull (kiln_program_get_project (kiln_test_bench_get_program (ui->bench)));
  kiln_wait_until (kiln_test_shows ("changes to “a.cl” cannot be restored"));
  g_assert_true (kiln_test_shows ("changes to “Untitled” cannot be restored"));
  g_assert_true (kiln_test_shows ("changes to “p.kiln” cannot be restored"));
  g_assert_true (kiln_test_shows ("The pasted log cannot be restored"));
  g_assert_true (kiln_test_shows (folder));
  kiln_test_window_free (ui);

  ui = start (NO_WORDS);
  g_assert_false (kiln_test_shows ("cannot be restored"));
  kiln_test_window_free (ui);
  g_assert_true (keeps_file (folder, "// garbled \377"));
  g_assert_true (keeps_file (folder, "// orphan"));
  g_assert_true (keeps_file (folder, "Draft=NoProject"));
}

static KilnDocument *
open_reduced (KilnTestWindow *ui)
{
  g_autoptr (KilnOptions) options = kiln_options_new ();
  KilnDocument *document;

  kiln_options_add (options, KILN_OPTION_DEFINE, "REDUCED", NULL);
  document = kiln_opener_open_untitled_with_options (ui->bench->opener, "reduced", options);
  kiln_test_replace (document, "", "#error untitled\n");
  return document;
}

static void
test_untitled_hides_no_tab (void)
{
  g_autoptr (KilnTestWindow) ui = start (WORDS ("a.cl", "-DOWN"));
  KilnDocument *untitled = open_reduced (ui);

  kiln_test_folder_write (work, "reduced-1.cl", KERNEL);
  open_file (ui, "reduced-1.cl");
  assert_tabs (ui->window, "a.cl reduced-2.cl reduced-1.cl");
  kiln_test_assert_text (kiln_test_window_get_document (ui), KERNEL);
  kiln_test_assert_text (untitled, "#error untitled\n");
  kiln_test_assert_options (
      kiln_program_list_find (kiln_workspace_get_programs (ui->bench->workspace),
                              kiln_document_get_path (untitled)),
      "-DREDUCED");
}

static void
test_untitled_hides_no_include (void)
{
  g_autoptr (KilnTestWindow) ui = start (WORDS ("a.cl"));
  KilnDocument *untitled;

  kiln_test_folder_write (work, "reduced-1.cl", KERNEL);
  kiln_test_folder_write (work, "reduced-2.cl", KERNEL);
  kiln_test_folder_write (work, "b.cl", "#include \"reduced-1.cl\"\n");
  untitled = open_reduced (ui);
  kiln_wait_until (g_str_equal (kiln_document_get_title (untitled), "reduced-3.cl"));
  kiln_test_folder_write (work, "reduced-3.cl", KERNEL);
  kiln_wait_until (g_str_equal (kiln_document_get_title (untitled), "reduced-4.cl"));

  open_file (ui, "b.cl");
  kiln_test_bench_settle (ui->bench);
  g_assert_cmpint (kiln_test_bench_get_build (ui->bench)->status, ==, KILN_BUILD_OK);
}

static void
test_sequence (void)
{
  KilnTestWindow *ui = start (WORDS ("a.cl"));
  g_autofree char *built = NULL;
  g_autofree char *restored = NULL;

  kiln_test_window_activate (ui, "show-run");
  kiln_test_click ("Make a Sequence");
  kiln_test_click ("Add Step");
  kiln_wait_until (
      kiln_setup_form_get_setup (kiln_launcher_get_form (kiln_window_get_launcher (ui->window)))
          ->steps->len == 2);
  built = kiln_program_dup_lone_setups (kiln_test_bench_get_program (ui->bench));
  kiln_assert_contains (built, "[Step k 2]");

  ui = restart (ui, NO_WORDS);
  restored = kiln_program_dup_lone_setups (kiln_test_bench_get_program (ui->bench));
  g_assert_cmpstr (restored, ==, built);
  quit (ui);
}

static void
test_capture_behind (void)
{
  KilnTestWindow *ui;

  kiln_test_folder_write (work, "capture.kiln",
                          "[Kiln Project]\nVersion=2\n[Capture]\nVersion=1\nCommand=app\n"
                          "ExitStatus=0\n[Program 1-k]\nSources=a.cl;\nRecorded.Status=ok\n");
  ui = start (WORDS ("capture.kiln"));
  open_file (ui, "b.cl");
  ui = restart (ui, NO_WORDS);
  kiln_wait_until (g_action_group_get_action_enabled (G_ACTION_GROUP (ui->window), "show-capture"));
  quit (ui);
}

static void
run (gpointer fixture, gconstpointer test)
{
  (*(const GTestFunc *) test) ();
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *path;
    GTestFunc function;
  } tests[] = {
    { "/session/quit", test_quit },
    { "/session/discarded-changes-stay-away", test_discarded_changes_stay_away },
    { "/session/closed-tab", test_closed_tab },
    { "/session/command-line-options", test_command_line_options },
    { "/session/try-options", test_try_options },
    { "/session/project", test_project },
    { "/session/capture-behind", test_capture_behind },
    { "/session/sequence", test_sequence },
    { "/session/dump-has-new-options", test_dump_has_new_options },
    { "/session/vanished-file", test_vanished_file },
    { "/session/several-windows", test_several_windows },
    { "/session/preference", test_preference },
    { "/session/version-2", test_version_2 },
    { "/session/record-version-1", test_record_version_1 },
    { "/session/unreadable-records", test_unreadable_records },
    { "/session/damaged-drafts", test_damaged_drafts },
    { "/session/untitled-hides-no-tab", test_untitled_hides_no_tab },
    { "/session/untitled-hides-no-include", test_untitled_hides_no_include },
  };

  kiln_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add_vtable (tests[i].path, 0, &tests[i].function, set_up, run, tear_down);
  return g_test_run ();
}
