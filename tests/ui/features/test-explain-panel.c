#include "kiln-test-window.h"
#include "ui/app/kiln-explain-actions.h"

#define HEADER "// weights\nint twice (int x) {\treturn x * FACTOR; }\n"
#define DUMP "#line 1 \"lib/weights.h\"\n" HEADER "#line 2 \"k.cl\"\nkernel void k (void) {}\n"
#define ERROR "error: use of undeclared identifier 'FACTOR'\n"

static KilnForeignLog *
settle (KilnTestWindow *ui)
{
  KilnForeignLog *log = kiln_window_get_foreign_log (ui->window);

  kiln_wait_until (!kiln_opener_is_busy (ui->bench->opener) && !kiln_foreign_log_is_busy (log));
  kiln_test_bench_settle (ui->bench);
  return log;
}

static KilnForeignLog *
paste (KilnTestWindow *ui, const char *text)
{
  KilnForeignLog *log = kiln_window_get_foreign_log (ui->window);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (ui->window)), text);
  kiln_test_window_activate (ui, "explain-log");
  kiln_test_click ("Paste a Log");
  kiln_wait_until (kiln_foreign_log_is_busy (log));
  return settle (ui);
}

/* The character that is marked on that line, or -1. */
static int
find_mark (KilnTestWindow *ui, const char *name, guint line)
{
  guint n_marks;
  const KilnMark *marks = kiln_problem_list_get_marks (
      ui->bench->problems, kiln_test_bench_path (ui->bench, name), line, line, &n_marks);

  return n_marks > 0 ? (int) marks->position.character : -1;
}

static const char *
get_front_title (KilnTestWindow *ui)
{
  return kiln_document_get_title (kiln_test_window_get_document (ui));
}

static void
test_dump_and_original (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnForeignLog *log;

  kiln_test_folder_write (ui->bench->folder, "lib/weights.h", HEADER);
  kiln_test_folder_write (ui->bench->folder, "dump.cl", DUMP);
  log = paste (ui, "> Options used: -DFACTOR=<b>\r\n> <kernel>:3:32: " ERROR);
  g_assert_true (kiln_test_shows ("Likely driver: NVIDIA"));
  g_assert_true (kiln_test_shows ("-DFACTOR=<b>"));
  g_assert_true (kiln_test_shows ("choose the source"));

  kiln_foreign_log_use_dump (log, kiln_test_bench_path (ui->bench, "dump.cl"));
  settle (ui);
  g_assert_cmpint (find_mark (ui, "dump.cl", 3), ==, 32);
  g_assert_cmpint (find_mark (ui, "lib/weights.h", 2), ==, 32);
  g_assert_cmpuint (kiln_test_bench_count_problems (ui->bench), ==, 1);

  kiln_foreign_log_reveal (log, kiln_foreign_log_get_explanation (log)->diagnostics->pdata[0]);
  settle (ui);
  g_assert_cmpstr (get_front_title (ui), ==, "weights.h");

  kiln_test_click ("Forget the Log");
  kiln_wait_until (kiln_test_bench_count_problems (ui->bench) == 0);
}

static void
test_no_guess (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnForeignLog *log = paste (ui, "<kernel>:3:32: " ERROR);

  kiln_test_folder_write (ui->bench->folder, "lib/weights.h", "// a newer version\n" HEADER);
  kiln_foreign_log_use_dump (log, kiln_test_folder_write (ui->bench->folder, "dump.cl", DUMP));
  settle (ui);
  g_assert_cmpint (find_mark (ui, "dump.cl", 3), ==, 32);
  g_assert_cmpint (find_mark (ui, "lib/weights.h", 2), ==, -1);

  paste (ui, "<kernel>:3:32: " ERROR "some other line;\n^\n");
  g_assert_true (kiln_test_shows ("does not fit"));
  g_assert_cmpint (find_mark (ui, "dump.cl", 3), ==, -1);
}

static void
test_without_dump (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnForeignLog *log;

  kiln_test_folder_write (ui->bench->folder, "lib/weights.h", HEADER);
  kiln_test_folder_write (ui->bench->folder, "k.cl",
                          "#define FACTOR 2\n#include \"lib/weights.h\"\n");
  kiln_test_bench_open (ui->bench, "k.cl");

  paste (ui, "C:\\app\\lib\\weights.h:2:32: " ERROR
             "int twice (int x) {     return x * FACTOR; }\n   ^\n");
  g_assert_cmpint (find_mark (ui, "lib/weights.h", 2), ==, 32);

  /* The word that the message names is not on that line, so the log is of another version. */
  paste (ui, "lib/weights.h:1:4: " ERROR);
  g_assert_cmpint (find_mark (ui, "lib/weights.h", 1), ==, -1);
  g_assert_cmpint (find_mark (ui, "lib/weights.h", 2), ==, -1);

  log = paste (ui, "lib/weights.h:2:32: " ERROR);
  kiln_foreign_log_use_cooked (log);
  settle (ui);
  g_assert_cmpint (find_mark (ui, "lib/weights.h", 2), ==, 32);

  /* The cooked source does not fit, but the quote is still found. */
  paste (ui, "<kernel>:4:32: " ERROR "int twice (int x) { return x * FACTOR; }\n   ^\n");
  g_assert_true (kiln_test_shows ("does not fit"));
  g_assert_cmpint (find_mark (ui, "lib/weights.h", 1), ==, -1);
  g_assert_cmpint (find_mark (ui, "lib/weights.h", 2), ==, 32);
}

static void
activate_row (KilnTestWindow *ui, const char *text)
{
  GtkWidget *label = kiln_test_await (GTK_TYPE_LABEL, text);

  gtk_widget_activate (gtk_widget_get_ancestor (label, GTK_TYPE_LIST_BOX_ROW));
  settle (ui);
}

/* The program is opened only after the log was pasted. */
static void
test_candidates (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();

  kiln_test_folder_write (ui->bench->folder, "a.h", "int twin (void);\n");
  kiln_test_folder_write (ui->bench->folder, "k.cl", "#include \"a.h\"\nint twin (void);\n");
  paste (ui, "<kernel>:70:5: error: e\nint twin (void);\n    ^\n");
  kiln_test_bench_open (ui->bench, "k.cl");
  kiln_wait_until (kiln_test_shows ("Perhaps at k.cl:2"));
  g_assert_true (kiln_test_shows ("Line 70: e"));
  g_assert_cmpint (find_mark (ui, "k.cl", 2), ==, -1);
  g_assert_cmpint (find_mark (ui, "a.h", 1), ==, -1);

  activate_row (ui, "Perhaps at a.h:1");
  g_assert_cmpstr (get_front_title (ui), ==, "a.h");
}

static void
test_saved_source (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  const char *path = kiln_test_folder_write (ui->bench->folder, "tmp1.cl", DUMP);
  g_autofree char *log = g_strdup_printf ("<kernel>:3:32: " ERROR "(source saved as %s)\n", path);
  g_autofree char *offer = g_strconcat ("Open the source that the application saved: ", path, NULL);

  paste (ui, log);
  g_assert_cmpint (find_mark (ui, "tmp1.cl", 3), ==, -1);
  activate_row (ui, offer);
  g_assert_cmpint (find_mark (ui, "tmp1.cl", 3), ==, 32);
}

static void
test_intercept_dump (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnTestBench *bench = ui->bench;

  kiln_test_folder_write (bench->folder, "CLI_0000_0A1B2C3D_source.cl", DUMP);
  kiln_test_folder_write (bench->folder, "CLI_0000_0A1B2C3D_0000_11111111_options.txt",
                          "-DFACTOR=3 -odd");
  kiln_test_folder_write (bench->folder, "CLI_0000_0A1B2C3D_0000_11111111_GPU_build_log.txt",
                          "<kernel>:3:32: " ERROR);
  kiln_test_bench_open (bench, "CLI_0000_0A1B2C3D_source.cl");
  settle (ui);
  g_assert_cmpint (find_mark (ui, "CLI_0000_0A1B2C3D_source.cl", 3), ==, 32);
  g_assert_cmpstr (kiln_test_bench_get_build (bench)->options, ==, "-DFACTOR=3");

  kiln_test_click ("Try Options");
  kiln_test_click ("Allow");
  kiln_wait_until (kiln_test_bench_get_build (bench) != NULL &&
                   strstr (kiln_test_bench_get_build (bench)->options, "-odd") != NULL);
}

static void
test_dump_after_dump (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnTestBench *bench = ui->bench;
  KilnDocument *first;

  kiln_test_folder_write (bench->folder, "CLI_0000_0A1B2C3D_source.cl", DUMP);
  kiln_test_folder_write (bench->folder, "CLI_0000_0A1B2C3D_0000_11111111_options.txt",
                          "-DFACTOR=3");
  kiln_test_folder_write (bench->folder, "CLI_0001_0A1B2C3E_source.cl", DUMP);
  kiln_test_folder_write (bench->folder, "CLI_0001_0A1B2C3E_0000_22222222_options.txt",
                          "-DFACTOR=4");
  first = kiln_test_bench_open (bench, "CLI_0000_0A1B2C3D_source.cl");
  settle (ui);
  kiln_document_list_remove (kiln_workspace_get_documents (bench->workspace), first);

  kiln_test_bench_open (bench, "CLI_0001_0A1B2C3E_source.cl");
  settle (ui);
  g_assert_cmpstr (kiln_test_bench_get_build (bench)->options, ==, "-DFACTOR=4");
}

static void
test_dump_opened_as_log (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();

  kiln_test_folder_write (ui->bench->folder, "CLI_0000_0A1B2C3D_0000_11111111_GPU_build_log.txt",
                          "<kernel>:3:32: " ERROR);
  kiln_foreign_log_load (
      kiln_window_get_foreign_log (ui->window),
      kiln_test_folder_write (ui->bench->folder, "CLI_0000_0A1B2C3D_source.cl", DUMP));
  settle (ui);
  g_assert_cmpint (find_mark (ui, "CLI_0000_0A1B2C3D_source.cl", 3), ==, 32);
}

static void
test_trial_keeps_setups (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  g_autoptr (KilnSetup) setup = kiln_setup_new ();
  g_autoptr (KilnSetup) kept = NULL;
  KilnProgram *program;

  kiln_test_bench_open (ui->bench, "main.cl");
  program = kiln_test_bench_get_program (ui->bench);
  kiln_setup_set_text (&setup->name, "Large");
  kiln_setup_set_text (&setup->global, "4096");
  g_assert_true (kiln_program_store_setup (program, setup, NULL));
  kiln_program_choose_setup (program, "Large");

  paste (ui, "Options used: -DFACTOR=2\n<kernel>:3:32: " ERROR);
  kiln_test_click ("Try Options");
  kiln_wait_until (kiln_test_bench_get_build (ui->bench) != NULL &&
                   g_str_equal (kiln_test_bench_get_build (ui->bench)->options, "-DFACTOR=2"));

  program = kiln_test_bench_get_program (ui->bench);
  kept = kiln_project_dup_setup (kiln_program_get_setups (program), "Large", NULL);
  g_assert_nonnull (kept);
  g_assert_cmpstr (kept->global, ==, "4096");
  g_assert_cmpstr (kiln_program_get_chosen_setup (program), ==, "Large");
}

static void
test_try_options (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnForeignLog *log = paste (ui, "Options used: -DFACTOR=2 -odd\n<kernel>:3:32: " ERROR);

  kiln_foreign_log_use_dump (log, kiln_test_folder_write (ui->bench->folder, "dump.cl", DUMP));
  settle (ui);
  g_assert_null (kiln_test_bench_get_program (ui->bench));

  kiln_test_click ("Try Options");
  kiln_test_click ("Leave Out");
  kiln_wait_until (kiln_test_bench_get_program (ui->bench) != NULL);
  settle (ui);
  g_assert_cmpstr (kiln_test_bench_get_build (ui->bench)->options, ==, "-DFACTOR=2");
  g_assert_cmpint (kiln_test_bench_get_build (ui->bench)->status, ==, KILN_BUILD_OK);
}

static void
test_try_several_sources (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnTestFolder *folder = ui->bench->folder;

  kiln_test_folder_write (folder, "first.cl", "#if FACTOR == 2\n#error two\n#endif\n");
  kiln_test_folder_write (folder, "last.cl", KILN_TEST_KERNEL);
  kiln_test_folder_write (folder, "joined.kiln",
                          "[Kiln Project]\nVersion=2\n[Program p]\nSources=first.cl;last.cl;\n");
  kiln_test_folder_write (folder, "linked.kiln",
                          "[Kiln Project]\nVersion=2\n[Program p]\nObjects=a;b;\n"
                          "[Object a]\nSources=first.cl;\n[Object b]\nSources=last.cl;\n");

  kiln_test_bench_open (ui->bench, "joined.kiln");
  paste (ui, "Options used: -DFACTOR=2\n<kernel>:3:32: " ERROR);
  kiln_test_click ("Try Options");
  kiln_wait_until (kiln_test_bench_get_build (ui->bench) != NULL &&
                   g_str_equal (kiln_test_bench_get_build (ui->bench)->options, "-DFACTOR=2"));
  g_assert_cmpint (kiln_test_bench_get_build (ui->bench)->status, ==, KILN_BUILD_FAILED);

  kiln_test_bench_open (ui->bench, "linked.kiln");
  kiln_test_click ("Try Options");
  kiln_wait_until (kiln_test_shows ("linked from several objects"));
  kiln_test_click ("Close");
}

static void
test_from_welcome_page (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();

  g_assert_false (kiln_test_shows ("Paste a build log"));
  kiln_test_click ("Explain a Log…");
  kiln_wait_until (kiln_test_shows ("Paste a build log"));
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("oclgrind");
  g_test_add_func ("/explain-panel/dump-and-original", test_dump_and_original);
  g_test_add_func ("/explain-panel/no-guess", test_no_guess);
  g_test_add_func ("/explain-panel/without-dump", test_without_dump);
  g_test_add_func ("/explain-panel/candidates", test_candidates);
  g_test_add_func ("/explain-panel/saved-source", test_saved_source);
  g_test_add_func ("/explain-panel/intercept-dump", test_intercept_dump);
  g_test_add_func ("/explain-panel/dump-after-dump", test_dump_after_dump);
  g_test_add_func ("/explain-panel/dump-opened-as-log", test_dump_opened_as_log);
  g_test_add_func ("/explain-panel/trial-keeps-setups", test_trial_keeps_setups);
  g_test_add_func ("/explain-panel/try-options", test_try_options);
  g_test_add_func ("/explain-panel/try-several-sources", test_try_several_sources);
  g_test_add_func ("/explain-panel/from-welcome-page", test_from_welcome_page);
  return g_test_run ();
}
