#include <glib/gstdio.h>

#include "engine/processes/kiln-install.h"
#include "engine/run/kiln-runner.h"
#include "kiln-test-window.h"
#include "ui/base/kiln-settings.h"
#include "ui/features/lessons/kiln-lesson-pane.h"
#include "ui/features/lessons/kiln-welcome-page.h"
#include "ui/features/panels/kiln-files-panel.h"
#include "workbench/projects/kiln-example.h"

#define ADD_GAP "// Write element i of sum here."
#define BARRIER "barrier(CLK_LOCAL_MEM_FENCE);"

static void
await_lesson (KilnTestWindow *ui, const char *title)
{
  kiln_test_await (KILN_TYPE_LESSON_PANE, title);
  kiln_test_bench_settle (ui->bench);
}

static KilnTestWindow *
open_lesson_on (const char *driver, const char *title)
{
  KilnTestWindow *ui = kiln_test_window_new ();

  kiln_test_bench_use_devices (ui->bench, driver);
  kiln_test_click (title);
  await_lesson (ui, title);
  return ui;
}

static KilnTestWindow *
open_lesson (const char *title)
{
  return open_lesson_on (kiln_test_get_default_driver (), title);
}

static void
assert_grade (KilnTestWindow *ui, const char *grade)
{
  kiln_test_bench_settle (ui->bench);
  kiln_wait_until (!kiln_launcher_is_busy (kiln_window_get_launcher (ui->window)));
  g_test_message ("Expecting “%s”", grade);
  g_assert_nonnull (kiln_test_find (KILN_TYPE_LESSON_PANE, grade));
}

static void
take_step (const char *label)
{
  GtkWidget *button = NULL;

  for (GtkWidget *widget = kiln_test_await (KILN_TYPE_LESSON_PANE, NULL); widget != NULL;
       widget = gtk_widget_get_last_child (widget))
    if (GTK_IS_BUTTON (widget))
      button = widget;
  g_assert_cmpstr (gtk_button_get_label (GTK_BUTTON (button)), ==, label);
  g_signal_emit_by_name (button, "clicked");
}

static void
save (KilnTestWindow *ui)
{
  kiln_test_window_activate (ui, "save");
  kiln_wait_until (!kiln_document_is_modified (kiln_test_window_get_document (ui)));
}

static void
test_first_lesson (void)
{
  g_autoptr (KilnTestWindow) ui = open_lesson_on ("pocl", "Adding Vectors");
  KilnLauncher *launcher = kiln_window_get_launcher (ui->window);

  assert_grade (ui, "Not Run Yet");
  g_assert_cmpuint (kiln_run_list_get_length (kiln_launcher_get_runs (launcher)), ==, 0);
  g_assert_true (kiln_test_shows ("A kernel is the body of that loop"));
  g_assert_null (kiln_test_find (KILN_TYPE_FILES_PANEL, NULL));

  take_step ("Run");
  assert_grade (ui, "Not as Expected");
  kiln_test_window_activate (ui, "show-run");
  kiln_test_replace (kiln_test_window_get_document (ui), ADD_GAP, "sum[i] = i + b[i] + 0.5f;");
  kiln_wait_until (kiln_test_shows ("the largest error is 0.5"));
  g_assert_false (kiln_test_shows ("would pass"));
  g_assert_false (kiln_test_shows ("Use Tolerance"));

  /* The bar sends the student to the Output page, so the hint must be there. */
  kiln_test_replace (kiln_test_window_get_document (ui), "global float *sum", "float *sum");
  assert_grade (ui, "Cannot Run");
  kiln_assert_contains (kiln_launcher_get_obstacle (launcher), "put “global” before the type");
  kiln_test_replace (kiln_test_window_get_document (ui), "float *sum", "global float *sum");
  kiln_test_replace (kiln_test_window_get_document (ui), " + 0.5f", "");
  assert_grade (ui, "Not Solved Yet");
  g_assert_true (kiln_test_shows ("the lesson’s test “Other numbers”"));
  kiln_test_replace (kiln_test_window_get_document (ui), "i + b[i]", "b[i] + a[i]");
  assert_grade (ui, "Right");

  /* A projector's zoom gives the side panel's room to the code. */
  g_assert_true (kiln_test_shows ("Global Size"));
  g_object_set (kiln_settings_get_default (), "zoom", 200, NULL);
  g_assert_false (kiln_test_shows ("Global Size"));
  kiln_test_window_activate (ui, "zoom-reset");

  /* Neither the grade nor the leave to run carries over. */
  take_step ("Next");
  await_lesson (ui, "Work-Groups");
  assert_grade (ui, "Not Run Yet");

  kiln_test_bench_open (ui->bench, "main.cl");
  g_assert_null (kiln_test_find (KILN_TYPE_LESSON_PANE, NULL));
  kiln_test_await (KILN_TYPE_FILES_PANEL, NULL);
}

static gboolean
is_ticked (KilnTestWindow *ui, const char *title)
{
  kiln_test_window_activate (ui, "show-welcome");
  return kiln_test_find_in (kiln_test_await (GTK_TYPE_BUTTON, title), GTK_TYPE_IMAGE) != NULL;
}

static void
test_solved (void)
{
  g_autoptr (KilnTestWindow) ui = NULL;

  g_object_set (kiln_settings_get_default (), "solved-lessons", (const char *[]){ "race", NULL },
                NULL);
  ui = open_lesson ("Adding Vectors");
  kiln_test_replace (kiln_test_window_get_document (ui), ADD_GAP, "sum[i] = a[i] - b[i];");
  take_step ("Run");
  assert_grade (ui, "Not as Expected");
  take_step ("Run");
  kiln_test_replace (kiln_test_window_get_document (ui), "a[i] - b[i]", "a[i] + b[i]");
  assert_grade (ui, "Right");

  /* Playing with it afterwards takes nothing away. */
  kiln_test_replace (kiln_test_window_get_document (ui), "a[i] + b[i]", "a[i] * b[i]");
  assert_grade (ui, "Not as Expected");
  g_assert_nonnull (kiln_test_find (KILN_TYPE_LESSON_PANE, "Next"));
  g_assert_true (is_ticked (ui, "Adding Vectors"));
  g_assert_false (is_ticked (ui, "Work-Groups"));

  kiln_test_window_activate (ui, "reset-lesson");
  kiln_test_click ("Start Afresh");
  kiln_wait_until (!is_ticked (ui, "Adding Vectors"));
  g_assert_true (is_ticked (ui, "A Race"));
}

static void
test_luck_is_not_right (void)
{
  g_autoptr (KilnTestWindow) ui = open_lesson_on ("pocl", "A Race");

  if (!kiln_test_need_driver ("oclgrind"))
    return;

  /* Each writes the value that it will read, so the result is right although they race. */
  kiln_test_replace (kiln_test_window_get_document (ui), "pad[me] = in[i];",
                     "pad[me] = in[i]; pad[partner] = in[i - me + partner];");
  take_step ("Run");
  assert_grade (ui, "Not Checked Yet");
  g_assert_false (kiln_test_shows ("Right Result"));
  take_step ("Check");
  assert_grade (ui, "There Is a Bug");

  kiln_test_replace (kiln_test_window_get_document (ui), "pad[partner] = in[i - me + partner];",
                     BARRIER);
  assert_grade (ui, "Right");
  g_assert_true (kiln_test_shows ("Right Result"));

  /* The clean check was of another text. */
  kiln_test_replace (kiln_test_window_get_document (ui), BARRIER,
                     "pad[partner] = in[i - me + partner];");
  assert_grade (ui, "Not Checked Yet");
}

static void
test_no_oclgrind (void)
{
  g_autoptr (KilnTestFolder) drivers = kiln_test_folder_new ();
  g_autoptr (KilnTestWindow) ui = NULL;

  g_assert_true (kiln_test_register (drivers, "pocl"));
  ui = open_lesson ("A Race");
  kiln_wait_until (kiln_test_shows ("cannot be solved here. A check needs Oclgrind"));
  kiln_test_replace (kiln_test_window_get_document (ui), "pad[me] = in[i];",
                     "pad[me] = in[i]; " BARRIER);
  take_step ("Run");
  assert_grade (ui, "Cannot Be Checked");
  g_assert_nonnull (kiln_test_find (KILN_TYPE_LESSON_PANE, "Next"));

  kiln_launcher_check (kiln_window_get_launcher (ui->window));
  assert_grade (ui, "Cannot Check");
  kiln_test_await (g_type_from_name ("KilnRunSummary"), "Cannot Check");
}

static KilnSetupForm *
get_form (KilnTestWindow *ui)
{
  return kiln_launcher_get_form (kiln_window_get_launcher (ui->window));
}

static KilnSetup *
dup_setup (KilnTestWindow *ui)
{
  return kiln_setup_copy (kiln_setup_form_get_setup (get_form (ui)));
}

static void
forget_ticks (void)
{
  g_object_set (kiln_settings_get_default (), "solved-lessons", (const char *[]){ NULL }, NULL);
}

static void
test_other_sizes_earn_nothing (void)
{
  g_autoptr (KilnTestWindow) ui = open_lesson_on ("pocl", "A Stray Write");
  g_autoptr (KilnSetup) setup = dup_setup (ui);

  if (!kiln_test_need_driver ("oclgrind"))
    return;

  forget_ticks ();
  kiln_setup_set_text (&setup->global, "100");
  kiln_setup_set_text (&setup->local, "4");
  kiln_setup_form_edit (get_form (ui), setup);
  take_step ("Run");
  assert_grade (ui, "Not Checked Yet");
  take_step ("Check");
  assert_grade (ui, "Not Solved Yet");
  g_assert_true (kiln_test_shows ("but not the lesson’s test"));
  g_assert_false (kiln_test_shows ("Right Result"));
  g_assert_false (is_ticked (ui, "A Stray Write"));

  /* The code counts, so the sizes need not go back. */
  kiln_tabs_close_selected (kiln_window_get_tabs (ui->window));
  kiln_test_replace (kiln_test_window_get_document (ui), "out[i] =", "if (i < n) out[i] =");
  kiln_test_window_activate (ui, "check");
  assert_grade (ui, "Right");
  g_assert_true (is_ticked (ui, "A Stray Write"));
}

static void
test_other_expectations_earn_nothing (void)
{
  g_autoptr (KilnTestWindow) ui = open_lesson ("Adding Vectors");
  g_autoptr (KilnSetup) own = dup_setup (ui);
  g_autoptr (KilnSetup) setup = dup_setup (ui);
  g_autofree char *expected = g_build_filename (setup->folder, "expected.csv", NULL);
  g_autoptr (GString) zeros = g_string_new (NULL);

  forget_ticks ();
  kiln_bindings_set (setup->expectations, "sum", NULL, "zeros:64");
  kiln_setup_form_edit (get_form (ui), setup);
  take_step ("Run");
  assert_grade (ui, "Not Solved Yet");

  kiln_bindings_set (setup->expectations, "sum", NULL, "@expected.csv");
  kiln_setup_set_text (&setup->tolerance, "1e9,1e9");
  kiln_setup_form_edit (get_form (ui), setup);
  assert_grade (ui, "Not Solved Yet");

  for (guint i = 0; i < 64; i++)
    g_string_append (zeros, "0\n");
  g_assert_true (g_file_set_contents (expected, zeros->str, -1, NULL));
  kiln_setup_form_edit (get_form (ui), own);
  assert_grade (ui, "Not Solved Yet");
  g_assert_false (is_ticked (ui, "Adding Vectors"));
  g_assert_no_errno (g_unlink (expected));
}

static void
test_other_options_earn_nothing (void)
{
  g_autoptr (KilnTestWindow) ui = open_lesson ("An Error in a Header");
  KilnProgram *program = kiln_test_bench_get_program (ui->bench);

  forget_ticks ();
  kiln_option_form_add_item (kiln_program_get_form (program), KILN_OPTION_DEFINE,
                             "celcius=celsius");
  take_step ("Run");
  assert_grade (ui, "Not Solved Yet");
  g_assert_false (is_ticked (ui, "An Error in a Header"));
}

static void
test_unwritten_memory_earns_nothing (void)
{
  g_autoptr (KilnTestWindow) ui = open_lesson ("Adding It All Up");

  if (!kiln_test_need_driver ("oclgrind"))
    return;

  forget_ticks ();
  kiln_test_replace (kiln_test_window_get_document (ui), "pad[me] = ", "pad[me] += ");
  kiln_test_window_activate (ui, "check");
  assert_grade (ui, "There Is a Bug");
  g_assert_false (is_ticked (ui, "Adding It All Up"));
}

static void
test_mend_a_header (void)
{
  g_autoptr (KilnTestWindow) ui = open_lesson ("An Error in a Header");

  take_step ("Run");
  assert_grade (ui, "Cannot Run");
  kiln_test_window_activate (ui, "next-problem");
  kiln_test_bench_settle (ui->bench);
  g_assert_cmpstr (kiln_document_get_title (kiln_test_window_get_document (ui)), ==, "units.h");

  kiln_test_replace (kiln_test_window_get_document (ui), "celcius", "celsius");
  assert_grade (ui, "Right");
}

static gboolean
has_text (KilnTestWindow *ui, const char *expected)
{
  g_autofree char *text = kiln_test_dup_text (kiln_test_window_get_document (ui));

  return g_str_equal (text, expected);
}

static void
test_work_is_kept_until_reset (void)
{
  g_autoptr (KilnTestWindow) ui = open_lesson ("A Blur");
  KilnSetupForm *form = kiln_launcher_get_form (kiln_window_get_launcher (ui->window));
  g_autofree char *installed = kiln_install_find_data ("lessons/blur/blur.cl");
  g_autofree char *original = kiln_test_dup_file (installed);
  g_autofree char *copy = g_strdup (kiln_document_get_path (kiln_test_window_get_document (ui)));
  g_autofree char *mine = NULL;
  g_autofree char *restored = NULL;
  g_autoptr (KilnSetup) setup = NULL;
  g_autoptr (GPtrArray) unsaved = NULL;

  g_assert_cmpstr (copy, !=, installed);
  kiln_test_replace (kiln_test_window_get_document (ui), "// This only", "int sum = 4; //");
  mine = kiln_test_dup_text (kiln_test_window_get_document (ui));
  save (ui);
  kiln_test_window_close_tab (ui);
  kiln_test_click ("A Blur");
  await_lesson (ui, "A Blur");
  g_assert_true (has_text (ui, mine));

  kiln_test_window_activate (ui, "reset-lesson");
  kiln_test_click ("Cancel");
  kiln_wait_until (!kiln_test_shows ("Start Afresh?"));
  g_assert_true (has_text (ui, mine));

  kiln_test_replace (kiln_test_window_get_document (ui), "int sum = 4;", "int sum = 5;");
  setup = kiln_setup_copy (kiln_setup_form_get_setup (form));
  kiln_setup_set_text (&setup->global, "8,8");
  kiln_setup_form_edit (form, setup);

  kiln_test_window_activate (ui, "reset-lesson");
  kiln_test_click ("Start Afresh");
  kiln_wait_until (has_text (ui, original));
  restored = kiln_test_dup_file (copy);
  g_assert_cmpstr (restored, ==, original);
  g_assert_cmpstr (kiln_setup_form_get_setup (form)->global, ==, "64,48");
  unsaved = kiln_workspace_dup_unsaved (ui->bench->workspace);
  g_assert_cmpuint (unsaved->len, ==, 0);
  assert_grade (ui, "Not Run Yet");
}

static void
test_copy_of_an_earlier_release (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  const char *sample = g_test_get_filename (G_TEST_DIST, "data", "formats", "lesson-copy-1", NULL);
  g_autofree char *project = kiln_example_dup_project ("lessons/add");
  g_autofree char *folder = g_path_get_dirname (project);
  g_autofree char *installed = kiln_install_find_data ("lessons/add/add.cl");
  g_autofree char *start = kiln_test_dup_file (installed);

  g_assert_true (kiln_copy_tree (sample, folder, kiln_copy_is_missing, NULL, NULL));
  kiln_opener_open (ui->bench->opener, (const char *[]){ project, NULL });
  await_lesson (ui, "Adding Vectors");
  kiln_wait_until (has_text (ui, start));
  take_step ("Run");
  assert_grade (ui, "Not as Expected");
}

static void
test_copy_fails (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  g_autofree char *project = kiln_example_dup_project ("lessons/paint");
  g_autofree char *folder = g_path_get_dirname (project);
  g_autofree char *parent = g_path_get_dirname (folder);

  g_assert_no_errno (g_mkdir_with_parents (parent, 0700));
  g_assert_true (g_file_set_contents (folder, "in the way", -1, NULL));
  kiln_test_click ("Painting Pixels");
  kiln_wait_until (kiln_test_shows ("Could Not Copy the Lesson"));
  g_assert_true (kiln_test_shows (folder));
  g_assert_no_errno (g_unlink (folder));
}

static KilnTestWindow *
open_teachers_lesson (void)
{
  static const char *const names[] = { "cubes.cl",    "cubes.kiln", "lesson.md",
                                       "numbers.csv", "number.h",   "solution/cubes.cl" };
  KilnTestWindow *ui = kiln_test_window_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *text = kiln_test_dup_file (
          g_test_get_filename (G_TEST_DIST, "data", "formats", "lesson-1", names[i], NULL));
      g_autofree char *path = g_build_filename ("cubes", names[i], NULL);

      kiln_test_folder_write (ui->bench->folder, path, text);
    }
  kiln_test_bench_use_devices (ui->bench, kiln_test_get_quick_driver ());
  kiln_test_bench_open (ui->bench, "cubes");
  await_lesson (ui, "Cubes");
  return ui;
}

static void
test_teachers_lesson (void)
{
  g_autoptr (KilnTestWindow) ui = open_teachers_lesson ();

  assert_grade (ui, "Not Run Yet");
  g_assert_true (kiln_test_shows ("See <b>the notes (notes.txt)</b> & more."));
  g_assert_false (kiln_test_shows ("Multiply twice"));
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (ui->window), "reset-lesson"));
  take_step ("Run");
  assert_grade (ui, "Not as Expected");
  kiln_test_replace (kiln_test_window_get_document (ui), "= in[i]", "= i * i * i");
  assert_grade (ui, "Not Solved Yet");

  kiln_test_window_activate (ui, "hand-out-lesson");
  kiln_wait_until (kiln_test_shows ("Save your changes first"));
  kiln_test_click ("Close");

  kiln_test_folder_write (ui->bench->folder, "cubes/lesson.md", "# Dice\n");
  await_lesson (ui, "Dice");
  assert_grade (ui, "Not Solved Yet");
}

static void
test_writing_the_text (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  const char *path = kiln_test_bench_path (ui->bench, "p/lesson.md");
  g_autofree char *text = NULL;

  kiln_test_folder_write (ui->bench->folder, "p/k.cl", "kernel void k (global int *out) {}\n");
  kiln_test_folder_write (ui->bench->folder, "p/k.kiln",
                          "[Kiln Project]\nVersion=1\nEntry=k.cl\n"
                          "[Run One]\nGlobal=1\nArg.out=zeros:1\nExpect.out=7\n");
  kiln_test_bench_open (ui->bench, "p/k.kiln");
  kiln_wait_until (g_action_group_get_action_enabled (G_ACTION_GROUP (ui->window), "edit-lesson"));
  kiln_test_window_activate (ui, "edit-lesson");
  await_lesson (ui, "A New Lesson");
  kiln_wait_until (
      g_str_has_suffix (kiln_document_get_path (kiln_test_window_get_document (ui)), "lesson.md"));
  g_assert_false (kiln_test_shows ("not a part of the active program"));

  kiln_test_replace (kiln_test_window_get_document (ui), "A New Lesson", "Sevens");
  save (ui);
  await_lesson (ui, "Sevens");

  /* The text is no program when it is opened either, and no outline replaces it. */
  kiln_test_bench_open (ui->bench, "p/lesson.md");
  g_assert_nonnull (kiln_test_find (KILN_TYPE_LESSON_PANE, "Sevens"));
  kiln_test_window_close_tab (ui);
  kiln_test_window_activate (ui, "edit-lesson");
  kiln_wait_until (
      g_str_has_suffix (kiln_document_get_path (kiln_test_window_get_document (ui)), "lesson.md"));
  text = kiln_test_dup_file (path);
  kiln_assert_contains (text, "# Sevens");
}

static GtkMenuButton *
find_main_menu (GtkWidget *widget)
{
  GtkMenuButton *found = NULL;

  if (GTK_IS_MENU_BUTTON (widget) && gtk_menu_button_get_primary (GTK_MENU_BUTTON (widget)))
    return GTK_MENU_BUTTON (widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_main_menu (child);
  return found;
}

static gboolean
is_focus_in_popover (KilnTestWindow *ui)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (ui->window));

  return focus != NULL && gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER) != NULL;
}

static void
test_keyboard (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  GtkWidget *editor;
  GtkPopover *menu;

  kiln_wait_until (gtk_widget_is_focus (kiln_test_await (GTK_TYPE_BUTTON, "Adding Vectors")));
  kiln_test_click ("Adding Vectors");
  await_lesson (ui, "Adding Vectors");
  kiln_test_window_activate (ui, "focus-files");
  kiln_test_window_tab_round (ui, KILN_TYPE_LESSON_PANE);

  /* A menu that closes from a submenu must not keep the focus. */
  editor = gtk_window_get_focus (GTK_WINDOW (ui->window));
  menu = gtk_menu_button_get_popover (find_main_menu (GTK_WIDGET (ui->window)));
  gtk_popover_popup (menu);
  g_object_set (menu, "visible-submenu", "_Lessons", NULL);
  g_assert_false (gtk_widget_is_focus (editor));
  gtk_popover_popdown (menu);
  kiln_wait_until (!is_focus_in_popover (ui));
}

static void
test_handout (void)
{
  g_autoptr (KilnTestWindow) ui = open_teachers_lesson ();
  const char *private = kiln_test_folder_write (ui->bench->folder, "private", "mine");
  g_autofree char *kept = NULL;

  kiln_test_window_activate (ui, "hand-out-lesson");
  kiln_test_accept_chooser ();
  kiln_test_await (GTK_TYPE_LABEL, "The Handout Is Ready");
  g_assert_true (kiln_test_shows ("Left behind:\n    solution/cubes.cl"));
  kiln_test_click ("Close");

  kiln_test_bench_open (ui->bench, "cubes-handout");
  kiln_wait_until (g_action_group_get_action_enabled (G_ACTION_GROUP (ui->window), "reset-lesson"));
  kiln_test_replace (kiln_test_window_get_document (ui), "= in[i]", "= in[i] * in[i] * in[i]");
  take_step ("Run");
  assert_grade (ui, "Right");
  g_assert_nonnull (kiln_test_find (KILN_TYPE_LESSON_PANE, "Export…"));

  /* Starting afresh writes through no link that came with the lesson. */
  kiln_test_folder_write (ui->bench->folder, "cubes-handout/.original/link", "theirs");
  g_assert_no_errno (
      symlink (private, kiln_test_folder_get (ui->bench->folder, "cubes-handout/link")));
  kiln_test_window_activate (ui, "reset-lesson");
  kiln_test_click ("Start Afresh");
  kiln_wait_until (!kiln_document_is_modified (kiln_test_window_get_document (ui)));
  kept = kiln_test_dup_file (private);
  g_assert_cmpstr (kept, ==, "mine");
}

static void
test_welcome_among_tabs (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();

  kiln_test_bench_open (ui->bench, "main.cl");
  g_assert_null (kiln_test_find (KILN_TYPE_WELCOME_PAGE, NULL));

  kiln_test_window_activate (ui, "show-welcome");
  kiln_test_window_activate (ui, "show-welcome");
  kiln_test_await (KILN_TYPE_WELCOME_PAGE, "main.cl");
  g_assert_null (kiln_test_window_get_document (ui));
  g_assert_true (gtk_widget_is_focus (kiln_test_await (GTK_TYPE_BUTTON, "Adding Vectors")));

  kiln_test_click ("Work-Groups");
  await_lesson (ui, "Work-Groups");
  g_assert_cmpint (adw_tab_view_get_n_pages (kiln_test_await (ADW_TYPE_TAB_VIEW, NULL)), ==, 2);
}

/* In a process of its own, where the types of the page's parts exist only once it has been made. */
static void
test_start_with_a_file (void)
{
  g_autoptr (KilnTestFolder) folder = NULL;
  g_autoptr (KilnTestWindow) ui = NULL;

  if (!g_test_subprocess ())
    {
      g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
      g_test_trap_assert_passed ();
      return;
    }

  folder = kiln_test_folder_new ();
  g_assert_true (kiln_test_register (folder, "quick"));
  ui =
      kiln_test_window_start ((const char *[]){ kiln_test_folder_write (folder, "a.h", ""), NULL });
  kiln_wait_until (kiln_test_window_get_document (ui) != NULL);
  kiln_test_bench_settle (ui->bench);
  g_assert_cmpuint (g_type_from_name ("KilnLessonCard"), ==, 0);
  g_assert_cmpuint (g_type_from_name ("KilnRecentList"), ==, 0);

  kiln_test_window_close_tab (ui);
  kiln_test_await (GTK_TYPE_BUTTON, "A Race");
  g_assert_cmpuint (g_type_from_name ("KilnRecentList"), !=, 0);
}

static void
test_start_with_a_bad_file (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnTestWindow) ui = NULL;

  g_assert_true (kiln_test_register (folder, "quick"));
  ui = kiln_test_window_start ((const char *[]){ kiln_test_folder_get (folder, "no.kiln"), NULL });
  kiln_wait_until (kiln_test_shows ("Could Not Open"));
  kiln_test_await (KILN_TYPE_WELCOME_PAGE, "A Race");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("oclgrind pocl");
  g_test_add_func ("/lesson-window/first-lesson", test_first_lesson);
  g_test_add_func ("/lesson-window/solved", test_solved);
  g_test_add_func ("/lesson-window/luck-is-not-right", test_luck_is_not_right);
  g_test_add_func ("/lesson-window/other-sizes-earn-nothing", test_other_sizes_earn_nothing);
  g_test_add_func ("/lesson-window/other-expectations-earn-nothing",
                   test_other_expectations_earn_nothing);
  g_test_add_func ("/lesson-window/other-options-earn-nothing", test_other_options_earn_nothing);
  g_test_add_func ("/lesson-window/unwritten-memory-earns-nothing",
                   test_unwritten_memory_earns_nothing);
  g_test_add_func ("/lesson-window/mend-a-header", test_mend_a_header);
  g_test_add_func ("/lesson-window/work-is-kept-until-reset", test_work_is_kept_until_reset);
  g_test_add_func ("/lesson-window/copy-of-an-earlier-release", test_copy_of_an_earlier_release);
  g_test_add_func ("/lesson-window/copy-fails", test_copy_fails);
  g_test_add_func ("/lesson-window/teachers-lesson", test_teachers_lesson);
  g_test_add_func ("/lesson-window/writing-the-text", test_writing_the_text);
  g_test_add_func ("/lesson-window/no-oclgrind", test_no_oclgrind);
  g_test_add_func ("/lesson-window/keyboard", test_keyboard);
  g_test_add_func ("/lesson-window/handout", test_handout);
  g_test_add_func ("/lesson-window/welcome-among-tabs", test_welcome_among_tabs);
  g_test_add_func ("/lesson-window/start-with-a-file", test_start_with_a_file);
  g_test_add_func ("/lesson-window/start-with-a-bad-file", test_start_with_a_bad_file);
  return g_test_run ();
}
