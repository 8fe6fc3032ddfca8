#include <glib/gstdio.h>
#include <signal.h>
#include <sys/prctl.h>

#include "kiln-test-window.h"
#include "ui/base/kiln-settings.h"

#define RESTORED "Unsaved changes were restored"
#define WORDS(...) ((const char *[]){ __VA_ARGS__, NULL })
#define NO_WORDS ((const char *[]){ NULL })

static const char *program_path;
static KilnTestFolder sessions;

static KilnDocument *
find (KilnTestWindow *ui, const char *path)
{
  return kiln_document_list_find (kiln_workspace_get_documents (ui->bench->workspace), path);
}

static KilnDocument *
await_open (KilnTestWindow *ui, const char *path)
{
  kiln_wait_until (find (ui, path) != NULL && !kiln_opener_is_busy (ui->bench->opener));
  return find (ui, path);
}

static void
assert_draft (KilnDocument *document, const char *expected)
{
  g_autofree char *text = kiln_document_dup_text (document);

  g_assert_cmpstr (text, ==, expected);
  g_assert_true (kiln_document_is_modified (document));
}

static void
assert_cursor (KilnDocument *document, guint line, guint character)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (document);
  GtkTextIter cursor;

  gtk_text_buffer_get_iter_at_mark (buffer, &cursor, gtk_text_buffer_get_insert (buffer));
  g_assert_cmpuint (kiln_position_from_iter (&cursor).line, ==, line);
  g_assert_cmpuint (kiln_position_from_iter (&cursor).character, ==, character);
}

/* Counts the sessions whose state file has @part in it. */
static guint
count_sessions (const char *part)
{
  g_autoptr (GDir) dir = g_dir_open (sessions.path, 0, NULL);
  const char *name;
  guint count = 0;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *path = g_build_filename (sessions.path, name, "session.ini", NULL);
      g_autofree char *data = NULL;

      count += g_file_get_contents (path, &data, NULL, NULL) && strstr (data, part) != NULL;
    }
  return count;
}

/* The process to be killed. It types @mark at the top of the file or project's entry in front and
 * into a new tab, allows what is held back, and last of all defines @mark. */
static void
work_until_killed (const char *mark, const char *const *words)
{
  KilnTestWindow *ui;
  KilnDocument *document;
  KilnProgram *program;

  g_assert_no_errno (prctl (PR_SET_PDEATHSIG, SIGKILL));
  ui = kiln_test_window_start (words);
  kiln_test_folder_free (ui->bench->folder);
  kiln_wait_until ((document = kiln_test_window_get_document (ui)) != NULL &&
                   !kiln_opener_is_busy (ui->bench->opener));
  program = kiln_test_bench_get_program (ui->bench);

  kiln_test_replace (document, "", mark);
  kiln_test_replace (kiln_opener_open_untitled (ui->bench->opener), "", mark);
  kiln_program_list_activate (kiln_workspace_get_programs (ui->bench->workspace), program);
  kiln_document_list_reveal (kiln_workspace_get_documents (ui->bench->workspace), document,
                             (KilnPosition){ 2, 3 });
  kiln_program_trust (program);
  if (kiln_program_is_on_trial (program))
    kiln_program_end_trial (program, TRUE);
  kiln_option_form_add_item (kiln_program_get_form (program), KILN_OPTION_DEFINE, mark);
  kiln_wait_until (ui->window == NULL);
}

static GSubprocess *
start_other_copy (const char *mark, const char *path)
{
  g_autofree char *last_change =
      g_strconcat (kiln_path_is_project (path) ? "-D" : "define:", mark, NULL);
  GSubprocess *copy = g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE, NULL, program_path,
                                        "--work", mark, path, "-d", "pocl", "-DGIVEN", NULL);

  kiln_wait_until (count_sessions (last_change) == 1);
  return copy;
}

static void
kill_copy (GSubprocess *copy)
{
  g_subprocess_send_signal (copy, SIGKILL);
  g_assert_true (g_subprocess_wait (copy, NULL, NULL));
  g_assert_cmpint (g_subprocess_get_term_sig (copy), ==, SIGKILL);
  g_object_unref (copy);
}

static void
test_odd_bytes (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *path = kiln_test_folder_write (folder, "a.cl", "// é \xe9\r\n// two\n// 3\r");
  g_autofree char *saved = NULL;
  KilnTestWindow *ui;

  /* The draft alone must know the bytes. */
  kill_copy (start_other_copy ("ONE", path));
  g_assert_no_errno (unlink (path));
  ui = kiln_test_window_start (NO_WORDS);
  kiln_test_await (GTK_TYPE_LABEL, RESTORED);

  kiln_test_window_activate (ui, "save");
  kiln_wait_until (!kiln_document_is_modified (find (ui, path)));
  saved = kiln_test_dup_file (path);
  g_assert_cmpstr (saved, ==, "ONE// é \xe9\r\n// two\n// 3\r");

  gtk_window_close (GTK_WINDOW (ui->window));
  kiln_test_click ("Discard");
  kiln_test_window_free (ui);
}

static void
test_after_kill (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *path = kiln_test_folder_write (folder, "a.cl", "// \xe9\r\n// two\r\n");
  g_autoptr (GPtrArray) documents = NULL;
  g_autofree char *saved = NULL;
  KilnDocument *document;
  KilnTestWindow *ui;

  kill_copy (start_other_copy ("ONE", path));
  ui = kiln_test_window_start (NO_WORDS);
  kiln_test_await (GTK_TYPE_LABEL, RESTORED);

  documents = kiln_tabs_dup_documents (kiln_window_get_tabs (ui->window));
  document = kiln_test_window_get_document (ui);
  g_assert_cmpuint (documents->len, ==, 2);
  g_assert_true (document == g_ptr_array_index (documents, 0));
  assert_draft (document, "ONE// é\n// two\n");
  assert_cursor (document, 2, 3);
  assert_draft (g_ptr_array_index (documents, 1), "ONE");
  assert_cursor (g_ptr_array_index (documents, 1), 1, 4);
  g_assert_true (kiln_document_is_untitled (g_ptr_array_index (documents, 1)));
  kiln_test_assert_options (kiln_test_bench_get_program (ui->bench), "-DGIVEN -DONE");
  g_assert_cmpstrv (kiln_device_selection_get_patterns (ui->bench->devices), WORDS ("pocl"));

  /* Undoing must not make a draft pass for saved. */
  kiln_test_replace (document, "", "x");
  gtk_text_buffer_undo (GTK_TEXT_BUFFER (document));
  assert_draft (document, "ONE// é\n// two\n");

  kiln_test_window_activate (ui, "save");
  kiln_wait_until (!kiln_document_is_modified (document));
  saved = kiln_test_dup_file (path);
  g_assert_cmpstr (saved, ==, "ONE// \xe9\r\n// two\r\n");

  gtk_window_close (GTK_WINDOW (ui->window));
  kiln_test_click ("Discard");
  kiln_test_window_free (ui);
  g_assert_cmpuint (count_sessions ("Draft="), ==, 0);
}

static void
test_start_names_file (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *old = kiln_test_folder_write (folder, "old.cl", "\n");
  const char *new = kiln_test_folder_write (folder, "new.cl", "\n");
  g_autoptr (KilnTestWindow) ui = NULL;

  kill_copy (start_other_copy ("ONE", old));
  kiln_test_folder_write (folder, "old.cl", "// changed meanwhile\n");
  ui = kiln_test_window_start (WORDS (new, "-DNEW"));

  g_assert_true (await_open (ui, new) == kiln_test_window_get_document (ui));
  kiln_test_assert_options (kiln_test_bench_get_program (ui->bench), "-DNEW");
  kiln_wait_until (kiln_document_get_file_state (find (ui, old)) == KILN_FILE_CHANGED);
  assert_draft (find (ui, old), "ONE\n");
}

static void
test_two_copies (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *path = kiln_test_folder_write (folder, "a.cl", "\n");
  GSubprocess *first = start_other_copy ("ONE", path);
  GSubprocess *second = start_other_copy ("TWO", path);
  KilnTestWindow *ui = kiln_test_window_start (WORDS (path));
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (ui->window));
  g_autofree char *texts = NULL;
  g_autofree char *own = NULL;
  g_autofree char *others = NULL;
  KilnDocumentList *documents;
  GList *windows;
  KilnWindow *other;

  g_assert_false (kiln_document_is_modified (await_open (ui, path)));
  kiln_wait_until (count_sessions ("") == 3);
  g_object_set (kiln_settings_get_default (), "restore-session", FALSE, NULL);
  kiln_test_window_free (ui);
  g_object_set (kiln_settings_get_default (), "restore-session", TRUE, NULL);
  g_assert_cmpuint (count_sessions ("Draft="), ==, 2);

  kill_copy (first);
  kill_copy (second);
  ui = kiln_test_window_start (NO_WORDS);
  own = kiln_document_dup_text (await_open (ui, path));
  windows = gtk_application_get_windows (application);
  g_assert_cmpuint (g_list_length (windows), ==, 2);
  other = windows->data != ui->window ? windows->data : windows->next->data;
  documents = kiln_workspace_get_documents (kiln_window_get_workspace (other));
  kiln_wait_until (kiln_program_list_get_active (
                       kiln_workspace_get_programs (kiln_window_get_workspace (other))) != NULL &&
                   kiln_test_bench_get_program (ui->bench) != NULL);
  others = kiln_document_dup_text (kiln_document_list_find (documents, path));
  texts = g_strconcat (own, others, NULL);
  kiln_assert_contains (texts, "ONE\n");
  kiln_assert_contains (texts, "TWO\n");

  while (g_main_context_iteration (NULL, FALSE))
    continue;
  gtk_window_destroy (GTK_WINDOW (other));
  kiln_test_window_free (ui);
  kiln_wait_until (count_sessions ("Draft=") == 0);
}

static void
test_project_is_not_trusted (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *path = kiln_test_folder_write (
      folder, "p.kiln", "[Kiln Project]\nVersion=1\nEntry=a.cl\n[Profile P]\nOptions=-unknown\n");
  g_autoptr (KilnTestWindow) ui = NULL;
  g_autofree char *held_back = NULL;
  KilnProgram *program;

  kiln_test_folder_write (folder, "a.cl", "\n");
  kill_copy (start_other_copy ("ONE", path));
  ui = kiln_test_window_start (NO_WORDS);
  kiln_test_await (GTK_TYPE_LABEL, RESTORED);

  program = kiln_test_bench_get_program (ui->bench);
  held_back = kiln_program_dup_held_back (program);
  g_assert_cmpstr (held_back, ==, "-unknown");
  kiln_test_assert_options (program, "-DGIVEN -DONE");
  g_assert_true (kiln_open_project_is_modified (kiln_program_get_owner (program)));

  kiln_test_window_activate (ui, "save-project");
  kiln_wait_until (!kiln_open_project_is_modified (kiln_program_get_owner (program)));
}

static void
copy_sample (const char *name)
{
  g_autofree char *text = kiln_test_dup_file (
      g_test_get_filename (G_TEST_DIST, "data", "formats", "session-1", name, NULL));
  g_autofree char *target = g_build_filename ("sample", name, NULL);

  kiln_test_folder_write (&sessions, target, text);
}

static void
test_version_1 (void)
{
  const char *path = "/nonexistent/gr\366\337e.cl";
  g_autoptr (KilnTestWindow) ui = NULL;
  const KilnTextFormat *format;
  KilnProgram *program;

  copy_sample ("session.ini");
  copy_sample ("0f3a5c7e9b1d2468.txt");
  ui = kiln_test_window_start (NO_WORDS);
  kiln_test_await (GTK_TYPE_LABEL, RESTORED);

  assert_draft (find (ui, path), "// größe\nkernel void k(void) {}\n");
  assert_cursor (find (ui, path), 2, 4);
  format = kiln_document_get_format (find (ui, path));
  g_assert_true (format->encoding == KILN_ENCODING_UTF16LE && format->bom &&
                 format->line_end == KILN_LINE_END_CRLF);
  kiln_wait_until (kiln_document_get_file_state (find (ui, path)) == KILN_FILE_DELETED);
  g_assert_true (kiln_test_window_get_document (ui) == find (ui, "/nonexistent/Untitled 1"));
  g_assert_cmpstrv (kiln_device_selection_get_patterns (ui->bench->devices),
                    WORDS ("pocl:0", "GeForce RTX"));

  program = kiln_test_bench_get_program (ui->bench);
  g_assert_cmpstr (kiln_program_get_profile (program), ==, "Debug");
  kiln_test_assert_options (program, "-DN=4 -DEXTRA");
  kiln_test_assert_options (
      kiln_program_list_ensure (kiln_workspace_get_programs (ui->bench->workspace), path),
      "-cl-std=CL1.2 -D\"T=unsigned int\" -UN -I /nonexistent/lib -include first.h "
      "-cl-mad-enable -cl-nv-verbose -O5");
  program = kiln_program_list_ensure (kiln_workspace_get_programs (ui->bench->workspace),
                                      "/nonexistent/Untitled 1");
  g_assert_cmpstr (kiln_option_form_get_free_text (kiln_program_get_form (program)), ==,
                   "-O5  -x;");
}

static void
test_name_is_taken (void)
{
  g_autoptr (KilnTestWindow) ui = NULL;
  g_autoptr (KilnDocument) quicker = kiln_document_new ("/nonexistent/gr\366\337e.cl", TRUE, NULL);

  copy_sample ("session.ini");
  copy_sample ("0f3a5c7e9b1d2468.txt");
  ui = kiln_test_window_start (NO_WORDS);
  kiln_document_list_add (kiln_workspace_get_documents (ui->bench->workspace), quicker);
  assert_draft (await_open (ui, "/nonexistent/gr\366\337e.cl (Draft)"),
                "// größe\nkernel void k(void) {}\n");
  kiln_test_await (GTK_TYPE_LABEL, RESTORED);
}

static void
test_unreadable_sessions (void)
{
  static const struct
  {
    const char *name, *data, *reason;
  } cases[] = {
    { "newer/session.ini", "[Kiln Session]\nVersion=3\n", "It has format version 3" },
    { "empty/session.ini", "", "It is damaged" },
    { "cut/session.ini", "[Kiln Session]\nVersion=1\n[Tab 1]\nPath=/a", "It is damaged" },
  };
  KilnTestWindow *ui;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    kiln_test_folder_write (&sessions, cases[i].name, cases[i].data);
  ui = kiln_test_window_start (NO_WORDS);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *line = g_strdup_printf ("%s” cannot be restored, and is left as it is. %s",
                                               cases[i].name, cases[i].reason);

      kiln_wait_until (kiln_test_shows (line));
    }
  kiln_test_window_free (ui);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const char *path = kiln_test_folder_get (&sessions, cases[i].name);
      g_autofree char *kept = kiln_test_dup_file (path);

      g_assert_cmpstr (kept, ==, cases[i].data);
      g_assert_no_errno (g_unlink (path));
    }
}

static void
test_failed_write (void)
{
  g_autofree char *aside = g_strconcat (sessions.path, ".aside", NULL);
  g_autoptr (KilnTestWindow) ui = NULL;

  g_assert_no_errno (g_mkdir_with_parents (sessions.path, 0700));
  g_assert_no_errno (g_rename (sessions.path, aside));
  g_assert_true (g_file_set_contents (sessions.path, "", 0, NULL));
  ui = kiln_test_window_start (NO_WORDS);
  kiln_test_replace (kiln_opener_open_untitled (ui->bench->opener), "", "// kept");
  kiln_wait_until (kiln_test_shows ("Drafts cannot be written"));

  g_assert_no_errno (g_unlink (sessions.path));
  kiln_wait_until (!kiln_test_shows ("Drafts cannot be written"));
  g_assert_cmpuint (count_sessions ("Draft="), ==, 1);
}

/* Each start loads the drivers anew, and any driver will do. */
static void
use_quick_driver (gpointer fixture, gconstpointer test)
{
  KilnTestFolder *drivers = kiln_test_folder_new ();

  g_test_queue_destroy ((GDestroyNotify) kiln_test_folder_free, drivers);
  g_assert_true (kiln_test_register (drivers, "quick"));
}

/* A window that is closed leaves its session, which the next test would get. */
static void
forget_sessions (gpointer fixture, gconstpointer test)
{
  g_autoptr (KilnTestFolder) trash = kiln_test_folder_new ();

  g_assert_no_errno (g_rename (sessions.path, kiln_test_folder_get (trash, "sessions")));
}

static void
add_test (const char *path, GTestFunc test)
{
  g_test_add_vtable (path, 0, NULL, use_quick_driver, (GTestFixtureFunc) test, forget_sessions);
}

int
main (int argc, char **argv)
{
  program_path = argv[0];
  kiln_test_init (&argc, &argv);
  if (argc > 3 && g_str_equal (argv[1], "--work"))
    {
      work_until_killed (argv[2], (const char *const *) argv + 3);
      return EXIT_FAILURE;
    }

  sessions.path = g_build_filename (g_get_user_state_dir (), "clkiln", "sessions", NULL);
  sessions.strings = g_ptr_array_new_with_free_func (g_free);
  add_test ("/drafts/after-kill", test_after_kill);
  add_test ("/drafts/odd-bytes", test_odd_bytes);
  add_test ("/drafts/start-names-file", test_start_names_file);
  add_test ("/drafts/two-copies", test_two_copies);
  add_test ("/drafts/project-is-not-trusted", test_project_is_not_trusted);
  add_test ("/drafts/version-1", test_version_1);
  add_test ("/drafts/name-is-taken", test_name_is_taken);
  add_test ("/drafts/unreadable-sessions", test_unreadable_sessions);
  add_test ("/drafts/failed-write", test_failed_write);
  return g_test_run ();
}
