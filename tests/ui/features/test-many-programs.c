#include "kiln-test-window.h"
#include "ui/features/bars/kiln-status-bar.h"

static KilnOverview *
get_overview (KilnTestWindow *ui)
{
  return kiln_workspace_get_overview (ui->bench->workspace);
}

static const char *
get_active_name (KilnTestWindow *ui)
{
  return kiln_program_get_name (kiln_scheduler_get_program (ui->bench->scheduler));
}

static void
await_verdicts (KilnTestWindow *ui, guint n_programs, guint n_broken)
{
  KilnOverview *overview = get_overview (ui);

  kiln_wait_until (g_list_model_get_n_items (G_LIST_MODEL (overview)) == n_programs &&
                   kiln_overview_count_broken (overview) == n_broken &&
                   kiln_overview_count_unbuilt (overview) == 0 &&
                   !kiln_overview_is_busy (overview));
}

static gboolean
has_green_tick (GtkWidget *widget)
{
  if (!gtk_widget_get_visible (widget))
    return FALSE;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (has_green_tick (child))
      return TRUE;
  return gtk_widget_has_css_class (widget, "success");
}

static gboolean
is_status_green (void)
{
  return has_green_tick (kiln_test_await (KILN_TYPE_STATUS_BAR, NULL));
}

static KilnTestWindow *
open_folder (void)
{
  KilnTestWindow *ui = kiln_test_window_new ();
  KilnTestFolder *folder = ui->bench->folder;

  kiln_test_folder_write (folder, "k/common.h", "int one (void) { return 1; }\n");
  kiln_test_folder_write (folder, "k/a.cl", "#include \"common.h\"\nkernel void a (void) {}\n");
  kiln_test_folder_write (
      folder, "k/b.cl", "#include \"common.h\"\nkernel void b (global int *p) { *p = one (); }\n");
  kiln_test_bench_use_devices (ui->bench, kiln_test_get_quick_driver ());
  kiln_test_bench_open (ui->bench, "k");
  await_verdicts (ui, 2, 0);
  return ui;
}

static void
test_edit_reaches_others (void)
{
  g_autoptr (KilnTestWindow) ui = open_folder ();
  KilnDocument *header = kiln_test_bench_open (ui->bench, "k/common.h");
  g_autofree char *finder = NULL;

  g_assert_true (is_status_green ());
  kiln_test_replace (header, "int one (void) { return 1; }", "int one (int x) { return x; }");
  g_assert_false (is_status_green ());
  await_verdicts (ui, 2, 1);
  g_assert_false (is_status_green ());
  g_assert_true (kiln_test_shows ("1 of 2 programs is broken"));
  g_assert_cmpstr (get_active_name (ui), ==, "a.cl");

  finder = kiln_problem_dup_device_names (kiln_test_bench_get_problem (ui->bench, 0));
  g_assert_cmpstr (finder, ==, "b.cl");

  /* Going to the problem makes its program the active one. */
  kiln_test_window_activate (ui, "next-problem");
  kiln_wait_until (g_str_equal (get_active_name (ui), "b.cl"));

  kiln_test_replace (header, "(int x) { return x; }", "(void) { return 2; }");
  await_verdicts (ui, 2, 0);
  g_assert_cmpuint (kiln_test_bench_count_problems (ui->bench), ==, 0);
  g_assert_true (is_status_green ());
}

/* Clang accepts a function that is never defined. */
static void
test_devices_have_last_word (void)
{
  g_autoptr (KilnTestWindow) ui = open_folder ();

  kiln_test_bench_use_devices (ui->bench, "pocl");
  kiln_test_replace (kiln_test_bench_open (ui->bench, "k/common.h"), " { return 1; }", ";");
  await_verdicts (ui, 2, 1);
  g_assert_false (is_status_green ());
}

static void
test_fragment_of_other (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnTestFolder *folder = ui->bench->folder;

  kiln_test_folder_write (folder, "k/a.cl", "kernel void a (void) {}\n");
  kiln_test_folder_write (folder, "k/b.cl",
                          "typedef int cell;\n#include \"inc.cl\"\nkernel void b (void) {}\n");
  kiln_test_folder_write (folder, "k/inc.cl", "cell one (void) { return 1; }\n");
  kiln_test_bench_use_devices (ui->bench, kiln_test_get_quick_driver ());
  kiln_test_bench_open (ui->bench, "k");
  await_verdicts (ui, 2, 0);

  kiln_test_bench_open (ui->bench, "k/inc.cl");
  g_assert_cmpstr (get_active_name (ui), ==, "b.cl");
  await_verdicts (ui, 2, 0);
}

static void
test_folder_changes (void)
{
  g_autoptr (KilnTestWindow) ui = open_folder ();

  kiln_test_bench_open (ui->bench, "k/b.cl");
  kiln_test_folder_write (ui->bench->folder, "k/a.cl", "kernel void a (void) { oops; }\n");
  await_verdicts (ui, 2, 1);
  kiln_test_folder_write (ui->bench->folder, "k/c.cl", "#include \"nowhere.h\"\n");
  await_verdicts (ui, 3, 2);
  g_assert_cmpstr (get_active_name (ui), ==, "b.cl");
}

static void
test_flood_of_errors (void)
{
  g_autoptr (KilnTestWindow) ui = open_folder ();
  g_autoptr (GString) flood = g_string_new (NULL);

  for (guint i = 0; i < 100; i++)
    g_string_append_printf (flood, "#include \"%u.h\"\n", i);
  for (char name[] = "k/c.cl"; name[2] <= 'h'; name[2]++)
    kiln_test_folder_write (ui->bench->folder, name, flood->str);
  await_verdicts (ui, 8, 6);
  g_assert_cmpuint (kiln_test_bench_count_problems (ui->bench), ==, 501);
}

static void
test_switch_keeps_verdicts (void)
{
  g_autoptr (KilnTestWindow) ui = open_folder ();
  g_autoptr (KilnProgram) other = NULL;

  kiln_test_folder_write (ui->bench->folder, "k/c.cl", "kernel void c (void) {}\n");
  await_verdicts (ui, 3, 0);
  other =
      kiln_program_find_sibling (kiln_scheduler_get_program (ui->bench->scheduler), "b.cl", NULL);
  kiln_program_list_activate (kiln_workspace_get_programs (ui->bench->workspace), other);
  g_assert_cmpuint (kiln_overview_count_unbuilt (get_overview (ui)), <, 3);
  await_verdicts (ui, 3, 0);
}

static void
test_literals (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnDocument *host;

  kiln_test_folder_write (ui->bench->folder, "host.py",
                          "A = 'kernel void a (void) {}'\nB = 'kernel void b (void) { oops; }'\n");
  kiln_test_bench_use_devices (ui->bench, kiln_test_get_quick_driver ());
  host = kiln_test_bench_open (ui->bench, "host.py");
  await_verdicts (ui, 2, 1);
  g_assert_cmpint (kiln_test_bench_get_build (ui->bench)->status, ==, KILN_BUILD_OK);

  kiln_opener_show (ui->bench->opener, kiln_document_get_path (host), (KilnPosition){ 2, 9 });
  kiln_test_bench_settle (ui->bench);
  g_assert_cmpint (kiln_test_bench_get_build (ui->bench)->status, ==, KILN_BUILD_FAILED);
  g_assert_cmpstr (kiln_program_standing_get_name (kiln_overview_get_active (get_overview (ui))),
                   ==, "host.py:2");

  kiln_test_replace (host, "oops;", "");
  await_verdicts (ui, 2, 0);
}

static void
test_named_literal (void)
{
  g_autoptr (KilnTestFolder) drivers = kiln_test_folder_new ();
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *host = kiln_test_folder_write (
      folder, "host.py", "A = 'kernel void a (void) {}'\nB = 'kernel void b (void) {}'\n");
  const char *const paths[] = { folder->path, host };

  g_assert_true (kiln_test_register (drivers, kiln_test_get_quick_driver ()));
  kiln_test_folder_write (folder, "a.cl", "kernel void k (void) {}\n");
  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_autoptr (KilnTestWindow) ui = kiln_test_window_start ((const char *[]){
          paths[i], "--program", "host.py:2", "-d", kiln_test_get_quick_driver (), NULL });
      KilnOverview *overview = get_overview (ui);

      kiln_wait_until (
          kiln_overview_get_active (overview) != NULL &&
          g_str_equal (kiln_program_standing_get_name (kiln_overview_get_active (overview)),
                       "host.py:2"));
    }
}

static void
test_misnamed_literal (void)
{
  g_autoptr (KilnTestFolder) drivers = kiln_test_folder_new ();
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnTestWindow) ui = NULL;

  g_assert_true (kiln_test_register (drivers, kiln_test_get_quick_driver ()));
  kiln_test_folder_write (folder, "host.py",
                          "A = 'kernel void a (void) {}'\nB = 'kernel void b (void) {}'\n");
  ui = kiln_test_window_start ((const char *[]){ folder->path, "--program", "host.py:7", "-d",
                                                 kiln_test_get_quick_driver (), NULL });
  kiln_wait_until (kiln_test_shows ("no program “host.py:7”; it has: host.py:1, host.py:2"));
}

static void
test_header_above (void)
{
  g_autoptr (KilnTestWindow) ui = open_folder ();

  kiln_test_folder_write (ui->bench->folder, "k/b.cl", "#include \"lib/outer.h\"\n");
  await_verdicts (ui, 2, 1);
  g_assert_true (kiln_test_shows ("A header that was not found is in"));

  kiln_test_click ("Add Include Path");
  await_verdicts (ui, 2, 0);
  g_assert_false (kiln_test_shows ("A header that was not found is in"));
}

/* Returns the process that the fake driver forks when it builds SPAWN, or 0. */
static GPid
find_spawned (void)
{
  g_autoptr (GArray) pids = kiln_test_list_descendants (getpid ());

  for (guint i = 0; i < pids->len; i++)
    {
      g_autofree char *path = g_strdup_printf ("/proc/%d/maps", g_array_index (pids, GPid, i));
      g_autoptr (GArray) children = kiln_test_list_descendants (g_array_index (pids, GPid, i));
      g_autofree char *maps = NULL;

      if (children->len > 0 && g_file_get_contents (path, &maps, NULL, NULL) &&
          strstr (maps, "/fake") != NULL)
        return g_array_index (children, GPid, 0);
    }
  return 0;
}

static void
test_pause_ends_build (void)
{
  g_autoptr (KilnTestFolder) vendors = kiln_test_folder_new ();
  g_autoptr (KilnTestWindow) ui = NULL;

  g_assert_true (kiln_test_register (vendors, "fake"));
  ui = kiln_test_window_new ();
  kiln_test_folder_write (ui->bench->folder, "k/a.cl", "kernel void a (void) {}\n");
  kiln_test_folder_write (ui->bench->folder, "k/b.cl", "kernel void SPAWN_AND_HANG (void) {}\n");
  kiln_test_bench_use_devices (ui->bench, "fake:0");
  kiln_test_bench_open (ui->bench, "k");
  kiln_wait_until (find_spawned () != 0);

  g_object_set (get_overview (ui), "paused", TRUE, NULL);
  kiln_wait_until (find_spawned () == 0);
  g_assert_cmpuint (kiln_overview_count_broken (get_overview (ui)), ==, 0);
  g_assert_cmpuint (kiln_overview_count_unbuilt (get_overview (ui)), ==, 1);

  g_object_set (get_overview (ui), "paused", FALSE, NULL);
  kiln_wait_until (find_spawned () != 0);

  kiln_test_window_activate (ui, "cancel-build");
  g_assert_false (kiln_overview_is_busy (get_overview (ui)));
  kiln_wait_until (find_spawned () == 0);
  kiln_test_window_activate (ui, "build");
  kiln_wait_until (!kiln_scheduler_is_busy (ui->bench->scheduler));
  kiln_wait_until (kiln_overview_is_busy (get_overview (ui)));
}

/* Closing frees the devices for the program that has been waiting for them. */
static void
test_close_during_build (void)
{
  g_autoptr (KilnTestFolder) vendors = kiln_test_folder_new ();
  g_autoptr (KilnTestWindow) ui = NULL;

  g_assert_true (kiln_test_register (vendors, "fake"));
  ui = kiln_test_window_new ();
  kiln_test_folder_write (ui->bench->folder, "k/a.cl", "kernel void SPAWN_AND_HANG (void) {}\n");
  kiln_test_folder_write (ui->bench->folder, "k/b.py",
                          "SOURCE = \"\"\"kernel void b (void) {}\"\"\"\n");
  kiln_test_bench_use_devices (ui->bench, "fake:0");
  kiln_opener_open (ui->bench->opener,
                    (const char *[]){ kiln_test_bench_path (ui->bench, "k"), NULL });
  kiln_wait_until (!kiln_opener_is_busy (ui->bench->opener) && find_spawned () != 0 &&
                   g_list_model_get_n_items (G_LIST_MODEL (get_overview (ui))) == 2);

  kiln_test_window_activate (ui, "close-tab");
  g_assert_null (kiln_scheduler_get_program (ui->bench->scheduler));
  kiln_wait_until (find_spawned () == 0);
  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (get_overview (ui))), ==, 0);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("oclgrind pocl");
  g_test_add_func ("/many-programs/edit-reaches-others", test_edit_reaches_others);
  g_test_add_func ("/many-programs/devices-have-last-word", test_devices_have_last_word);
  g_test_add_func ("/many-programs/fragment-of-other", test_fragment_of_other);
  g_test_add_func ("/many-programs/folder-changes", test_folder_changes);
  g_test_add_func ("/many-programs/flood-of-errors", test_flood_of_errors);
  g_test_add_func ("/many-programs/switch-keeps-verdicts", test_switch_keeps_verdicts);
  g_test_add_func ("/many-programs/literals", test_literals);
  g_test_add_func ("/many-programs/header-above", test_header_above);
  g_test_add_func ("/many-programs/pause-ends-build", test_pause_ends_build);
  g_test_add_func ("/many-programs/close-during-build", test_close_during_build);
  g_test_add_func ("/many-programs/named-literal", test_named_literal);
  g_test_add_func ("/many-programs/misnamed-literal", test_misnamed_literal);
  return g_test_run ();
}
