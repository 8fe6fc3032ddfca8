#include "kiln-test-window.h"
#include "ui/editor/kiln-cursor.h"
#include "ui/features/opening/kiln-file-finder.h"
#include "ui/features/opening/kiln-open-popover.h"
#include "ui/features/opening/kiln-path-row.h"
#include "ui/features/panels/kiln-file-row.h"
#include "ui/features/search/kiln-program-search.h"
#include "ui/features/search/kiln-search-panel.h"

static const char *
get_title (KilnTestWindow *ui)
{
  KilnDocument *document = kiln_test_window_get_document (ui);

  return document != NULL ? kiln_document_get_title (document) : "";
}

static char *
dup_places (KilnProgramSearch *search)
{
  GListModel *matches = kiln_program_search_get_matches (search);
  GString *places = g_string_new (NULL);

  kiln_wait_until (!kiln_program_search_is_busy (search));
  for (guint i = 0; i < g_list_model_get_n_items (matches); i++)
    {
      g_autoptr (KilnMatch) match = g_list_model_get_item (matches, i);
      g_autofree char *place = NULL;

      g_object_get (match, "place", &place, NULL);
      g_string_append_printf (places, "%s ", place);
    }
  return g_strchomp (g_string_free (places, FALSE));
}

static void
assert_finds (KilnProgramSearch *search,
              GtkSourceSearchSettings *query,
              const char *text,
              const char *expected)
{
  g_autofree char *places = NULL;

  gtk_source_search_settings_set_search_text (query, text);
  g_assert_true (kiln_program_search_start (search, query, NULL));
  places = dup_places (search);
  g_assert_cmpstr (places, ==, expected);
}

static void
test_program_search (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  KilnDocument *entry = kiln_test_bench_open (bench, "main.cl");
  g_autoptr (KilnProgramSearch) search =
      kiln_program_search_new (kiln_workspace_get_documents (bench->workspace),
                               kiln_workspace_get_programs (bench->workspace));
  g_autoptr (GtkSourceSearchSettings) query = gtk_source_search_settings_new ();
  g_autoptr (GError) error = NULL;
  g_autofree char *moved = NULL;

  assert_finds (search, query, "TWICE(", "main.cl:5 lib/outer.h:2");
  kiln_test_replace (entry, "", "// unsaved values\n");
  moved = dup_places (search);
  g_assert_cmpstr (moved, ==, "main.cl:6 lib/outer.h:2");
  assert_finds (search, query, "unsaved", "main.cl:1");

  g_object_set (query, "at-word-boundaries", TRUE, "regex-enabled", TRUE, NULL);
  assert_finds (search, query, "val.e|x*y", "main.cl:2 lib/inner.h:1 lib/inner.h:3");

  gtk_source_search_settings_set_search_text (query, "a)(b");
  g_assert_false (kiln_program_search_start (search, query, &error));
  g_assert_true (error->domain == G_REGEX_ERROR);
  assert_finds (search, query, "", "");
}

static void
test_search_panel (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  GtkEditable *entry;
  KilnPosition cursor;

  kiln_test_bench_open (ui->bench, "main.cl");
  kiln_test_window_activate (ui, "search-program");
  entry = kiln_test_find_in (kiln_test_await (KILN_TYPE_SEARCH_PANEL, NULL), GTK_TYPE_ENTRY);
  gtk_editable_set_text (entry, "* factor");
  kiln_test_await (GTK_TYPE_LABEL, "return value * factor;");
  g_signal_emit_by_name (entry, "activate");
  kiln_wait_until (g_str_equal (get_title (ui), "inner.h"));
  cursor = kiln_cursor_get_position (kiln_test_window_get_view (ui));
  g_assert_cmpuint (cursor.line, ==, 3);
  g_assert_cmpuint (cursor.character, ==, 16);
}

static guint
get_depth (const char *name)
{
  GtkTreeExpander *expander =
      kiln_test_find_in (kiln_test_await (KILN_TYPE_FILE_ROW, name), GTK_TYPE_TREE_EXPANDER);

  return gtk_tree_list_row_get_depth (gtk_tree_expander_get_list_row (expander));
}

static void
test_include_tree (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnDocument *entry;
  GtkWidget *outer;

  kiln_test_folder_write (ui->bench->folder, "lib/inner.h",
                          "#pragma once\n#error broken\nfloat scale(float a, float b);\n");
  entry = kiln_test_bench_open (ui->bench, "main.cl");
  g_assert_cmpuint (get_depth ("lib/inner.h"), ==, 2);
  g_assert_true (kiln_test_await (KILN_TYPE_FILE_ROW, "1") ==
                 kiln_test_find (KILN_TYPE_FILE_ROW, "lib/inner.h"));

  /* A closed row answers for those it hides, and stays closed through a build. */
  outer = kiln_test_await (KILN_TYPE_FILE_ROW, "lib/outer.h");
  gtk_widget_activate_action (kiln_test_find_in (outer, GTK_TYPE_TREE_EXPANDER),
                              "listitem.collapse", NULL);
  kiln_test_replace (entry, "", "\n");
  kiln_test_bench_settle (ui->bench);
  g_assert_null (kiln_test_find (KILN_TYPE_FILE_ROW, "lib/inner.h"));
  g_assert_true (kiln_test_await (KILN_TYPE_FILE_ROW, "1") == outer);

  kiln_test_replace (entry, "", "#include \"lib/inner.h\"\n");
  g_assert_cmpuint (get_depth ("lib/inner.h"), ==, 1);
}

static gboolean
has_names (GtkStringList *paths, const char *expected)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; gtk_string_list_get_string (paths, i) != NULL; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? " " : "",
                            strrchr (gtk_string_list_get_string (paths, i), '/') + 1);
  return g_str_equal (names->str, expected);
}

static void
assert_names (GtkStringList *paths, const char *expected)
{
  g_assert_true (has_names (paths, expected));
}

static void
assert_recent (KilnRecents *recents, const char *expected)
{
  kiln_wait_until (has_names (kiln_recents_get_paths (recents), expected));
}

static void
test_recents_version_1 (void)
{
  g_autoptr (KilnRecents) recents =
      kiln_recents_new (g_test_get_filename (G_TEST_DIST, "data", "formats", "recent-1.ini", NULL));

  assert_recent (recents, "sh");
}

static void
test_recents_are_shared (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *store = kiln_test_folder_get (folder, "state/recent.ini");
  const char *odd = kiln_test_folder_write (folder, "a;\xff.cl", "");
  g_autoptr (KilnRecents) one = kiln_recents_new (store);
  g_autoptr (KilnRecents) other = kiln_recents_new (store);

  kiln_recents_add (one, odd);
  assert_recent (one, "a;\xff.cl");
  kiln_recents_add (other, kiln_test_folder_write (folder, "b.cl", ""));
  assert_recent (other, "b.cl a;\xff.cl");
  kiln_recents_add (one, odd);
  assert_recent (one, "a;\xff.cl b.cl");
  kiln_recents_clear (one);
  assert_recent (one, "");
}

static void
test_recents_spare_newer_version (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *store = kiln_test_folder_write (folder, "recent.ini", "[Recent]\nversion=2\n");
  g_autoptr (KilnRecents) recents = kiln_recents_new (store);
  g_autofree char *text = NULL;

  kiln_recents_add (recents, kiln_test_folder_write (folder, "a.cl", ""));
  assert_recent (recents, "a.cl");
  text = kiln_test_dup_file (store);
  g_assert_cmpstr (text, ==, "[Recent]\nversion=2\n");
}

static void
test_finder (void)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  g_autoptr (KilnRecents) recents = kiln_recents_new (kiln_test_bench_path (bench, "recent.ini"));
  g_autoptr (KilnFileFinder) finder =
      kiln_file_finder_new (kiln_workspace_get_programs (bench->workspace), recents);
  GtkStringList *paths = kiln_file_finder_get_paths (finder);

  kiln_test_folder_write (bench->folder, "more/sort.cl", "");
  kiln_test_folder_write (bench->folder, "more/sort.txt", "");
  kiln_test_folder_write (bench->folder, ".git/sort.h", "");
  kiln_recents_watch (recents, kiln_workspace_get_documents (bench->workspace),
                      kiln_workspace_get_programs (bench->workspace));
  kiln_test_bench_open (bench, "main.cl");
  kiln_test_bench_open (bench, "lib/inner.h");
  assert_recent (recents, "main.cl");

  kiln_file_finder_refresh (finder);
  assert_names (paths, "main.cl outer.h inner.h");
  kiln_file_finder_set_query (finder, "SRT");
  kiln_wait_until (gtk_string_list_get_string (paths, 0) != NULL);
  assert_names (paths, "sort.cl");
  kiln_file_finder_set_query (finder, "lib/out");
  assert_names (paths, "outer.h");
}

static void
test_quick_open_and_welcome (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  GtkEditable *entry;

  kiln_test_bench_open (ui->bench, "main.cl");
  kiln_test_window_activate (ui, "close-tab");
  gtk_widget_activate (kiln_test_await (KILN_TYPE_PATH_ROW, "main.cl"));
  kiln_test_bench_settle (ui->bench);
  g_assert_cmpstr (get_title (ui), ==, "main.cl");

  kiln_test_window_activate (ui, "quick-open");
  entry = kiln_test_find_in (kiln_test_await (KILN_TYPE_OPEN_POPOVER, NULL), GTK_TYPE_SEARCH_ENTRY);
  gtk_editable_set_text (entry, "inr");
  g_signal_emit_by_name (entry, "activate");
  kiln_wait_until (g_str_equal (get_title (ui), "inner.h"));
  g_assert_null (kiln_test_find (KILN_TYPE_OPEN_POPOVER, NULL));
}

static void
test_drop (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (GTK_WIDGET (ui->window));
  g_autoptr (GFile) file = g_file_new_for_path (kiln_test_bench_path (ui->bench, "main.cl"));
  g_auto (GValue) value = G_VALUE_INIT;
  gboolean accepted = FALSE;

  g_value_init (&value, GDK_TYPE_FILE_LIST);
  g_value_take_boxed (&value, gdk_file_list_new_from_array (&file, 1));
  for (guint i = 0; !accepted && i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_DROP_TARGET (controller))
        g_signal_emit_by_name (controller, "drop", &value, 0.0, 0.0, &accepted);
    }
  kiln_test_bench_settle (ui->bench);
  g_assert_cmpstr (get_title (ui), ==, "main.cl");
}

static const char *
get_active_name (KilnTestWindow *ui)
{
  return kiln_program_get_name (kiln_scheduler_get_program (ui->bench->scheduler));
}

static void
test_broken_folder (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  g_autoptr (GString) many = g_string_new ("kernel void a (global int *p) {\n");
  GtkWidget *list;
  GtkAdjustment *scroll;

  for (int i = 0; i < 15; i++)
    g_string_append_printf (many, "  *p = missing_%d;\n", i);
  kiln_test_folder_write (ui->bench->folder, "k/a.cl", g_string_append (many, "}\n")->str);
  kiln_test_folder_write (ui->bench->folder, "k/b.cl",
                          "kernel void b (global int *p) { *p = lost; }\n");
  kiln_test_folder_write (ui->bench->folder, "lone.cl", "kernel void c (void) {}\n");
  kiln_test_bench_open (ui->bench, "k");
  kiln_wait_until (kiln_test_bench_count_problems (ui->bench) == 16);
  kiln_test_window_activate (ui, "next-problem");
  kiln_test_window_draw (ui);
  list = kiln_test_find_in (kiln_test_await (g_type_from_name ("KilnProblemsPanel"), NULL),
                            GTK_TYPE_LIST_VIEW);
  scroll = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (list));

  /* The list and F8 go to the errors of the program that the user has gone to. */
  kiln_test_bench_open (ui->bench, "k/b.cl");
  kiln_wait_until (gtk_adjustment_get_value (scroll) > 0);
  kiln_test_window_activate (ui, "next-problem");
  g_assert_cmpstr (get_title (ui), ==, "b.cl");

  /* A project that comes back has the file in front as its active program. */
  kiln_test_bench_open (ui->bench, "k/a.cl");
  kiln_test_bench_open (ui->bench, "lone.cl");
  kiln_test_window_activate (ui, "close-tab");
  kiln_wait_until (!g_str_equal (get_title (ui), "lone.cl"));
  g_assert_cmpstr (get_title (ui), ==, "b.cl");
  g_assert_cmpstr (get_active_name (ui), ==, "b.cl");
}

/* A switch of the profile makes the items of the menu anew. */
static void
test_renewed_menu (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  GtkMenuButton *button;
  GtkWidget *item;

  kiln_test_folder_write (ui->bench->folder, "p.kiln",
                          "[Kiln Project]\nVersion=1\nEntry=main.cl\n[Profile A]\n[Profile B]\n");
  kiln_test_bench_open (ui->bench, "p.kiln");
  button = kiln_test_await (GTK_TYPE_MENU_BUTTON, "Program and Profile");
  gtk_menu_button_popup (button);
  item = gtk_widget_get_parent (kiln_test_await (GTK_TYPE_LABEL, "B"));
  gtk_widget_grab_focus (item);
  gtk_widget_activate_action (item, "program.profile", "s", "B");
  gtk_menu_button_popdown (button);
  kiln_tabs_focus_editor (kiln_window_get_tabs (ui->window));

  gtk_menu_button_popup (button);
  g_assert_true (gtk_widget_is_ancestor (gtk_window_get_focus (GTK_WINDOW (ui->window)),
                                         GTK_WIDGET (gtk_menu_button_get_popover (button))));
  gtk_menu_button_popdown (button);
}

static void
test_arrow_ticks_nothing (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  GtkWidget *popover;
  GtkCheckButton *device;

  kiln_test_window_activate (ui, "choose-devices");
  popover = kiln_test_await (GTK_TYPE_POPOVER, NULL);
  kiln_test_window_draw (ui);
  device = kiln_test_find_in (popover, GTK_TYPE_CHECK_BUTTON);
  g_assert_true (gtk_check_button_get_active (device));

  gtk_widget_grab_focus (GTK_WIDGET (device));
  gtk_widget_child_focus (popover, GTK_DIR_DOWN);
  g_assert_true (gtk_check_button_get_active (device));
  g_assert_false (gtk_widget_is_focus (GTK_WIDGET (device)));
  gtk_popover_popdown (GTK_POPOVER (popover));
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("oclgrind");
  g_test_add_func ("/navigation/program-search", test_program_search);
  g_test_add_func ("/navigation/search-panel", test_search_panel);
  g_test_add_func ("/navigation/include-tree", test_include_tree);
  g_test_add_func ("/navigation/recents-version-1", test_recents_version_1);
  g_test_add_func ("/navigation/recents-are-shared", test_recents_are_shared);
  g_test_add_func ("/navigation/recents-spare-newer-version", test_recents_spare_newer_version);
  g_test_add_func ("/navigation/finder", test_finder);
  g_test_add_func ("/navigation/quick-open-and-welcome", test_quick_open_and_welcome);
  g_test_add_func ("/navigation/drop", test_drop);
  g_test_add_func ("/navigation/broken-folder", test_broken_folder);
  g_test_add_func ("/navigation/renewed-menu", test_renewed_menu);
  g_test_add_func ("/navigation/arrow-ticks-nothing", test_arrow_ticks_nothing);
  return g_test_run ();
}
