#include <unistd.h>

#include "kiln-test-window.h"
#include "ui/arrays/kiln-image-view.h"
#include "ui/features/run/kiln-binding-row.h"
#include "ui/features/run/kiln-setup-field.h"
#include "ui/features/run/kiln-step-card.h"
#include "ui/features/run/kiln-timeline.h"
#include "workbench/runs/sequences/kiln-result-files.h"

#define FILL "kernel void fill(global int *a) { a[get_global_id(0)] = 2; }\n"
#define SUM                                                                                        \
  "kernel void sum(global const int *a, global int *total) { *total = a[0] + a[1] + 0; }\n"
#define GROW                                                                                       \
  "kernel void grow(global const int *src, global int *dst) {\n"                                   \
  "  int i = get_global_id(1) * 4 + get_global_id(0);\n  dst[i] = src[i] + 1;\n}\n"
#define HEADING "[Kiln Project]\nVersion=2\n"
#define TWO_PROGRAMS(first, second)                                                                \
  HEADING "Programs=*.cl;\n[Run r]\nBuffer.a=zeros:2\nExpect.total=fill:1:4\nArg.a=&a\n"           \
          "[Step r 1]\n" first "Kernel=fill\nGlobal=2\n[Step r 2]\n" second                        \
          "Kernel=sum\nGlobal=1\n"

/* Takes the names and the texts of files in turn, and opens the first. */
static KilnTestWindow *G_GNUC_NULL_TERMINATED
open_files (const char *first, ...)
{
  KilnTestWindow *ui = kiln_test_window_new ();
  va_list files;

  kiln_test_bench_use_devices (ui->bench, kiln_test_get_quick_driver ());
  va_start (files, first);
  for (const char *name = first; name != NULL; name = va_arg (files, const char *))
    kiln_test_folder_write (ui->bench->folder, name, va_arg (files, const char *));
  va_end (files);
  kiln_test_bench_open (ui->bench, first);
  kiln_test_window_activate (ui, "show-run");
  return ui;
}

#define OPEN(...) open_files (__VA_ARGS__, NULL)

static KilnLauncher *
get_launcher (KilnTestWindow *ui)
{
  return kiln_window_get_launcher (ui->window);
}

static void
type_into (GType type, const char *label, const char *text)
{
  gtk_editable_set_text (kiln_test_find_in (kiln_test_await (type, label), GTK_TYPE_ENTRY), text);
}

static void
run (KilnTestWindow *ui, const char *verdict)
{
  kiln_test_window_activate (ui, "run");
  kiln_wait_until (!kiln_launcher_is_busy (get_launcher (ui)));
  kiln_test_await (GTK_TYPE_LABEL, verdict);
}

static void
seek (double position)
{
  gtk_range_set_value (
      kiln_test_find_in (kiln_test_await (KILN_TYPE_TIMELINE, NULL), GTK_TYPE_SCALE), position);
}

static void
test_build (void)
{
  g_autoptr (KilnTestWindow) ui = OPEN ("a.cl", FILL SUM GROW);
  g_autofree char *kept = NULL;
  GtkWidget *card;

  type_into (KILN_TYPE_SETUP_FIELD, "Global Size", "2");
  g_assert_null (kiln_test_find (KILN_TYPE_SETUP_FIELD, "Rounds"));
  kiln_test_click ("Make a Sequence");
  kiln_test_click ("Add Step");
  card = kiln_test_await (KILN_TYPE_STEP_CARD, "sum");
  gtk_editable_set_text (kiln_test_find_in (card, GTK_TYPE_ENTRY), "1");
  run (ui, "Finished");
  kiln_wait_until (kiln_test_shows ("1 int · 4 to 4"));

  gtk_widget_activate_action (card, "step.move-up", NULL);
  kiln_test_await (GTK_TYPE_LABEL, "1  sum");
  kept = kiln_program_dup_lone_setups (kiln_scheduler_get_program (ui->bench->scheduler));
  kiln_assert_contains (kept, "Version=2");
  kiln_assert_contains (kept, "Buffer.a=iota\n");
  kiln_assert_contains (kept, "[Step fill 1]\nKernel=sum");

  gtk_widget_activate_action (card, "step.remove", NULL);
  kiln_test_click ("Remove");
  kiln_wait_until (kiln_test_find (KILN_TYPE_STEP_CARD, "sum") == NULL);
  gtk_widget_activate_action (kiln_test_await (KILN_TYPE_STEP_CARD, NULL), "setup.end-sequence",
                              NULL);
  kiln_test_await (GTK_TYPE_BUTTON, "Make a Sequence");
  kiln_wait_until (kiln_test_shows ("2 int · 2 to 2"));
}

static void
test_after_a_step (void)
{
  g_autoptr (KilnTestWindow) ui = OPEN (
      "p.kiln",
      HEADING
      "Entry=a.cl\n[Run r]\nGlobal=4,2\nBuffer.x=fill:8:10\nRounds=2\nLoop=2-3\nArg.src=&x\nArg.dst=&x\n"
      "[Step r 1]\nKernel=fill\nGlobal=8\nArg.a=&x\n[Step r 2]\nKernel=grow\n[Step r 3]\nKernel=grow\n",
      "a.cl", FILL GROW);
  GtkWidget *row;

  run (ui, "Finished");
  kiln_wait_until (kiln_test_shows ("6 to 6"));
  row = kiln_test_await (GTK_TYPE_LIST_BOX_ROW, "2  grow");
  gtk_list_box_select_row (GTK_LIST_BOX (gtk_widget_get_parent (row)), GTK_LIST_BOX_ROW (row));
  kiln_wait_until (kiln_test_shows ("Round 1, after step 2"));
  kiln_wait_until (kiln_test_shows ("5 to 5"));
  seek (1);
  kiln_wait_until (kiln_test_shows ("2 to 2"));
  seek (0);
  kiln_wait_until (kiln_test_shows ("10 to 10"));

  /* What is out of date cannot be looked into. */
  kiln_launcher_set_follows (get_launcher (ui), FALSE);
  type_into (KILN_TYPE_SETUP_FIELD, "Rounds", "3");
  seek (2);
  kiln_wait_until (kiln_test_shows ("Run again to see more of it"));
  run (ui, "Finished");
  kiln_wait_until (kiln_test_shows ("3 to 3"));
}

static void
test_lost_kernel (void)
{
  g_autoptr (KilnTestWindow) ui =
      OPEN ("p.kiln", HEADING "Entry=a.cl\n[Run r]\n[Step r 1]\nKernel=gone\n", "a.cl", FILL);
  GtkWidget *card = kiln_test_await (KILN_TYPE_STEP_CARD, "gone");

  run (ui, "Run Failed");
  gtk_drop_down_set_selected (kiln_test_find_in (card, GTK_TYPE_DROP_DOWN), 0);
  kiln_test_await (GTK_TYPE_LABEL, "Finished");
}

static void
test_film (void)
{
  g_autoptr (KilnTestWindow) ui = OPEN ("a.cl", GROW);
  KilnImageView *image;

  type_into (KILN_TYPE_SETUP_FIELD, "Global Size", "4,2");
  kiln_test_click ("Make a Sequence");
  type_into (KILN_TYPE_SETUP_FIELD, "Rounds", "3");
  type_into (KILN_TYPE_SETUP_FIELD, "Swap After Each Round", "src,dst");
  run (ui, "Finished");
  kiln_wait_until (kiln_test_shows ("4 × 2 int · 3 to 10"));
  image = kiln_test_await (KILN_TYPE_IMAGE_VIEW, NULL);

  seek (1);
  kiln_wait_until (kiln_test_shows ("1 to 8"));
  kiln_wait_until (kiln_image_view_get_range (image).max == 10);
  g_assert_cmpfloat (kiln_image_view_get_range (image).min, ==, 0);

  kiln_test_click ("Play the Rounds");
  kiln_wait_until (kiln_test_shows ("After 3 of 3 rounds"));
  kiln_test_await (GTK_TYPE_BUTTON, "Play the Rounds");
}

static void
test_reference (void)
{
  g_autoptr (KilnTestWindow) ui =
      OPEN ("p.kiln", HEADING "Entry=a.cl\n[Run r]\nGlobal=1\nArg.a=3,4\nReference=right.cl\n",
            "a.cl", SUM, "right.cl", SUM);

  run (ui, "Right Result");
  kiln_test_folder_write (
      ui->bench->folder, "right.cl",
      "kernel void sum(global const int *a, global int *total) { *total = 8; }");
  kiln_test_await (GTK_TYPE_LABEL, "Wrong Result");

  kiln_test_click ("Input, Output and Expectation Side by Side");
  kiln_wait_until (kiln_test_shows ("Input: a"));
  kiln_wait_until (kiln_test_shows ("Expected: total"));
}

static void
test_other_program (void)
{
  g_autoptr (KilnTestWindow) ui = OPEN (
      "p.kiln",
      HEADING
      "Programs=*.cl;\n[Run r]\nProgram=a.cl\nBuffer.a=zeros:2\nExpect.total=fill:1:4\nArg.a=&a\n"
      "[Step r 1]\nKernel=fill\nGlobal=2\n[Step r 2]\nProgram=b.cl\nKernel=sum\nGlobal=1\n"
      "[Run only b]\nProgram=b.cl\n",
      "a.cl", FILL, "b.cl", SUM);
  KilnSetupForm *form = kiln_launcher_get_form (get_launcher (ui));
  KilnDocument *other;

  kiln_test_await (KILN_TYPE_BINDING_ROW, "total");
  g_assert_false (g_strv_contains (kiln_setup_form_get_choices (form), "only b"));
  kiln_launcher_set_follows (get_launcher (ui), FALSE);
  run (ui, "Right Result");
  kiln_test_folder_write (ui->bench->folder, "b.cl", "\n" SUM);
  kiln_wait_until (kiln_launcher_is_outdated (get_launcher (ui)));

  /* The sequence stays chosen, and follows the edits, in its other program too. */
  kiln_launcher_set_follows (get_launcher (ui), TRUE);
  other = kiln_test_bench_open (ui->bench, "b.cl");
  kiln_wait_until (g_strv_contains (kiln_setup_form_get_choices (form), "only b"));
  kiln_test_replace (other, "+ 0", "+ 1");
  kiln_test_await (GTK_TYPE_LABEL, "Wrong Result");
}

static void
go_to_program (KilnTestWindow *ui, const char *name, const char *kernel)
{
  KilnSetupForm *form = kiln_launcher_get_form (get_launcher (ui));

  kiln_test_bench_open (ui->bench, name);
  kiln_wait_until (g_strv_contains (kiln_setup_form_get_choices (form), kernel));
}

static void
test_switch_tabs (gconstpointer project)
{
  g_autoptr (KilnTestWindow) ui = OPEN ("p.kiln", project, "a.cl", FILL, "b.cl", SUM);
  KilnLauncher *launcher = get_launcher (ui);
  guint n_changes = 0;

  go_to_program (ui, "a.cl", "fill");
  run (ui, "Right Result");
  g_signal_connect_swapped (launcher, "notify::outdated", G_CALLBACK (kiln_test_count), &n_changes);
  g_signal_connect_swapped (launcher, "notify::busy", G_CALLBACK (kiln_test_count), &n_changes);
  go_to_program (ui, "b.cl", "sum");
  go_to_program (ui, "a.cl", "fill");
  g_assert_cmpuint (n_changes, ==, 0);
  g_assert_cmpint (kiln_launcher_get_verdict (launcher), ==, KILN_VERDICT_RIGHT);
  g_signal_handlers_disconnect_by_data (launcher, &n_changes);

  /* An edit counts even if its tab is left before it has been built. */
  kiln_scheduler_set_build_while_typing (ui->bench->scheduler, FALSE);
  kiln_test_replace (kiln_test_bench_open (ui->bench, "a.cl"), "= 2", "= 3");
  go_to_program (ui, "b.cl", "sum");
  kiln_test_await (GTK_TYPE_LABEL, "Wrong Result");
}

static void
test_default_follows_launch (void)
{
  g_autoptr (KilnTestWindow) ui = OPEN ("a.cl", GROW, "start.csv", "1,2,3,4\n5,6,7,8\n");

  kiln_test_click ("Make a Sequence");
  gtk_widget_activate_action (kiln_test_await (KILN_TYPE_BINDING_ROW, "dst"), "binding.fill", "s",
                              "iota:N");
  type_into (KILN_TYPE_BINDING_ROW, "src", "@start.csv");
  type_into (KILN_TYPE_SETUP_FIELD, "Rounds", "3");
  type_into (KILN_TYPE_SETUP_FIELD, "Swap After Each Round", "src,dst");
  run (ui, "Finished");
  kiln_wait_until (kiln_test_shows ("4 × 2 int · 4 to 11"));
}

static void
rename_with (GtkWidget *widget, const char *action, const char *name)
{
  GtkWidget *around;

  gtk_widget_activate_action (widget, action, NULL);

  /* A newer libadwaita shows the dialog inside the window, which has other entries. */
  around = kiln_test_await (GTK_TYPE_BUTTON, "Rename");
  while (kiln_test_find_in (around, GTK_TYPE_ENTRY) == NULL)
    around = gtk_widget_get_parent (around);
  gtk_editable_set_text (kiln_test_find_in (around, GTK_TYPE_ENTRY), name);
  kiln_test_click ("Rename");
  kiln_wait_until (kiln_test_find (GTK_TYPE_BUTTON, "Rename") == NULL);
}

static void
test_names (void)
{
  g_autoptr (KilnTestWindow) ui = OPEN ("a.cl", GROW);
  KilnSetupForm *form = kiln_launcher_get_form (get_launcher (ui));
  g_autofree char *kept = NULL;

  kiln_test_click ("Make a Sequence");
  rename_with (kiln_test_await (KILN_TYPE_BINDING_ROW, "src"), "binding.rename", "now");
  rename_with (kiln_test_await (KILN_TYPE_BINDING_ROW, "now"), "setup.rename", "Life");
  kiln_wait_until (g_str_equal (kiln_setup_form_get_setup (form)->name, "Life"));
  kept = kiln_program_dup_lone_setups (kiln_setup_form_get_program (form));
  kiln_assert_contains (kept, "Buffer.now=iota\nBuffer.dst=zeros\n");
  kiln_assert_contains (kept, "[Step Life 1]\nKernel=grow\nArg.src=&now\n");

  gtk_widget_activate_action (kiln_test_await (KILN_TYPE_BINDING_ROW, "now"), "binding.remove",
                              NULL);
  kiln_test_click ("Remove");
  kiln_wait_until (kiln_setup_form_get_setup (form)->buffers->len == 1);
  g_assert_null (kiln_bindings_lookup (
      kiln_setup_get_step (kiln_setup_form_get_setup (form), 0)->arguments, "src"));
}

static void
test_create_expected (void)
{
  g_autoptr (KilnTestWindow) ui = OPEN (
      "p.kiln", HEADING "Entry=a.cl\n[Run r]\nGlobal=2\nExpect.a=@right/a.csv\n", "a.cl", FILL);
  KilnSetupForm *form = kiln_launcher_get_form (get_launcher (ui));
  g_autoptr (KilnSetup) setup = kiln_setup_copy (kiln_setup_form_get_setup (form));
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GPtrArray) missing = NULL;
  g_autofree char *written = NULL;

  /* A stranger's set-up must not choose where a file is written. */
  kiln_bindings_set (setup->expectations, "b", NULL, "@.hidden/b.csv");
  kiln_bindings_set (setup->expectations, "c", NULL, "@../c.csv");
  kiln_bindings_set (setup->expectations, "d", NULL, "@a.cl");
  kiln_bindings_set (setup->expectations, "e", NULL, "@up/new/e.csv");
  g_assert_no_errno (symlink ("..", kiln_test_bench_path (ui->bench, "up")));
  kiln_missing_results_find_async (setup, NULL, kiln_test_store_result, &result);
  kiln_wait_until (result != NULL);
  missing = kiln_missing_results_find_finish (result, NULL);
  g_assert_cmpuint (missing->len, ==, 1);

  run (ui, "Run Failed");
  gtk_widget_grab_focus (kiln_test_await (GTK_TYPE_BUTTON, "Create right/a.csv from the Result"));
  kiln_test_window_draw (ui);
  kiln_test_click ("Create right/a.csv from the Result");
  kiln_test_await (GTK_TYPE_LABEL, "Right Result");
  g_assert_nonnull (
      gtk_widget_get_focus_child (kiln_test_await (g_type_from_name ("KilnRunSummary"), NULL)));
  written = kiln_test_dup_file (kiln_test_bench_path (ui->bench, "right/a.csv"));
  g_assert_cmpstr (written, ==, "2\n2\n");

  gtk_expander_set_expanded (kiln_test_await (GTK_TYPE_EXPANDER, "More Settings"), TRUE);
  type_into (KILN_TYPE_SETUP_FIELD, "Time Limit", "1e-12");
  kiln_test_await (GTK_TYPE_LABEL, "Too Slow");
}

static void
test_large_buffer (void)
{
  g_autoptr (KilnTestWindow) ui =
      OPEN ("p.kiln", HEADING "Entry=a.cl\n[Run r]\nGlobal=1\nRepeat=1\nArg.a=zeros:9000000\n",
            "a.cl", "kernel void k(global long *a) { a[8999999] = 7; }");
  GtkWidget *button;

  run (ui, "Finished");
  kiln_wait_until (kiln_test_shows ("The first 131072 of 9000000"));

  /* The main loop does not turn between these two, so the fetch cannot have ended. */
  button = kiln_test_await (GTK_TYPE_BUTTON, "Fetch All");
  gtk_widget_activate_action (button, "buffer.fetch", NULL);
  gtk_widget_activate_action (button, "buffer.stop-fetching", NULL);
  g_assert_null (kiln_test_find (GTK_TYPE_BUTTON, "Stop Fetching"));
  g_assert_true (kiln_test_shows ("The first"));

  kiln_test_click ("Fetch All");
  kiln_wait_until (kiln_test_shows ("9000000 long · 0 to 7"));
  g_assert_false (kiln_test_shows ("The first"));
}

static void
test_struct (void)
{
  g_autoptr (KilnTestWindow) ui = OPEN (
      "a.cl",
      "typedef struct { char c; int n; } P;\nkernel void k(global int *out, P p) { *out = p.n; }");

  kiln_wait_until (kiln_test_shows ("padding"));
  type_into (KILN_TYPE_BINDING_ROW, "p", "{c=1, n=42}");
  run (ui, "Finished");
  kiln_wait_until (kiln_test_shows ("0 to 42"));
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("oclgrind");
  g_test_add_func ("/sequence-window/build", test_build);
  g_test_add_func ("/sequence-window/after-a-step", test_after_a_step);
  g_test_add_func ("/sequence-window/lost-kernel", test_lost_kernel);
  g_test_add_func ("/sequence-window/film", test_film);
  g_test_add_func ("/sequence-window/reference", test_reference);
  g_test_add_func ("/sequence-window/other-program", test_other_program);
  g_test_add_data_func ("/sequence-window/switch-tabs/named",
                        TWO_PROGRAMS ("Program=a.cl\n", "Program=b.cl\n"), test_switch_tabs);
  g_test_add_data_func ("/sequence-window/switch-tabs/found", TWO_PROGRAMS ("", ""),
                        test_switch_tabs);
  g_test_add_func ("/sequence-window/default-follows-launch", test_default_follows_launch);
  g_test_add_func ("/sequence-window/names", test_names);
  g_test_add_func ("/sequence-window/create-expected", test_create_expected);
  g_test_add_func ("/sequence-window/large-buffer", test_large_buffer);
  g_test_add_func ("/sequence-window/struct", test_struct);
  return g_test_run ();
}
