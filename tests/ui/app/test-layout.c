#include "kiln-test-window.h"
#include "ui/arrays/kiln-table-view.h"
#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-settings.h"
#include "ui/editor/kiln-cursor.h"
#include "ui/features/bars/kiln-program-finder.h"
#include "ui/features/capture/kiln-capture-dialog.h"
#include "ui/features/capture/kiln-capture-page.h"

#define SMALL_WIDTH 1024
#define SMALL_HEIGHT 600

typedef struct
{
  int width;
  int height;
  int n_lines;
} Screen;

static const Screen small = { SMALL_WIDTH, SMALL_HEIGHT, 15 };
static const Screen usual = { 1280, 800, 25 };
static const char *const pages[] = { "problems", "builds", "kernels", "log", "search", "output" };

static gboolean
is_on (KilnTestWindow *ui, const char *action)
{
  g_autoptr (GVariant) state =
      g_action_group_get_action_state (G_ACTION_GROUP (ui->window), action);

  return g_variant_get_boolean (state);
}

static void
assert_fits (KilnTestWindow *ui)
{
  int width, height;

  gtk_widget_measure (GTK_WIDGET (ui->window), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL,
                      NULL);
  g_assert_cmpint (width, <=, SMALL_WIDTH);
  gtk_widget_measure (GTK_WIDGET (ui->window), GTK_ORIENTATION_VERTICAL, SMALL_WIDTH, &height, NULL,
                      NULL, NULL);
  g_assert_cmpint (height, <=, SMALL_HEIGHT);
}

static void
assert_pages_fit (KilnTestWindow *ui)
{
  for (gsize i = 0; i < G_N_ELEMENTS (pages); i++)
    {
      kiln_results_panel_show_page (kiln_window_get_results_panel (ui->window), pages[i]);
      assert_fits (ui);
    }
}

static KilnTestWindow *
open_window (const Screen *screen)
{
  KilnTestWindow *ui = kiln_test_window_new ();

  gtk_window_set_default_size (GTK_WINDOW (ui->window), screen->width, screen->height);
  kiln_wait_until (gtk_widget_get_width (GTK_WIDGET (ui->window)) <= screen->width);
  return ui;
}

static graphene_rect_t
get_bounds (KilnTestWindow *ui, gpointer widget)
{
  graphene_rect_t bounds;

  kiln_test_window_draw (ui);
  g_assert_true (gtk_widget_get_mapped (widget));
  g_assert_true (gtk_widget_compute_bounds (widget, GTK_WIDGET (ui->window), &bounds));
  return bounds;
}

static GdkRectangle
get_line (KilnTestWindow *ui, int line)
{
  GdkRectangle place = { 0, 0, 1, 0 };
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_line (gtk_text_view_get_buffer (kiln_test_window_get_view (ui)),
                                    &iter, line - 1);
  gtk_text_view_get_line_yrange (kiln_test_window_get_view (ui), &iter, &place.y, &place.height);
  return place;
}

static gboolean
is_in_view (KilnTestWindow *ui, int line)
{
  GdkRectangle place = get_line (ui, line), visible;

  gtk_text_view_get_visible_rect (kiln_test_window_get_view (ui), &visible);
  return place.height > 0 && place.y >= visible.y &&
         place.y + place.height <= visible.y + visible.height;
}

static void
assert_lines (KilnTestWindow *ui, const Screen *screen)
{
  for (gsize i = 0; i < G_N_ELEMENTS (pages); i++)
    {
      float height;

      kiln_results_panel_show_page (kiln_window_get_results_panel (ui->window), pages[i]);
      height = get_bounds (ui, kiln_test_window_get_view (ui)).size.height;
      g_test_message ("%s leaves %d pixels", pages[i], (int) height);
      g_assert_cmpint ((int) height / get_line (ui, 1).height, >=, screen->n_lines);
      g_assert_cmpint (gtk_widget_get_height (GTK_WIDGET (ui->window)), <=, screen->height);
      g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (ui->window)), <=, screen->width);
    }
}

static void
run_lesson (KilnTestWindow *ui, const char *name)
{
  g_action_group_activate_action (G_ACTION_GROUP (ui->window), "open-lesson",
                                  g_variant_new_bytestring (name));
  kiln_wait_until (g_str_has_prefix (gtk_window_get_title (GTK_WINDOW (ui->window)), name));
  kiln_test_await (GTK_TYPE_LABEL, "Your Task");
  kiln_test_bench_settle (ui->bench);
  kiln_test_window_activate (ui, "run");
  kiln_test_await (GTK_TYPE_LABEL, "Wrong Result");
}

static void
run_main (KilnTestWindow *ui)
{
  kiln_test_bench_open (ui->bench, "main.cl");
  kiln_test_window_activate (ui, "run");
  kiln_test_await (GTK_TYPE_LABEL, "Finished");
}

static void
test_lines_in_lesson (gconstpointer screen)
{
  g_autoptr (KilnTestWindow) ui = open_window (screen);

  run_lesson (ui, "mandelbrot");
  assert_lines (ui, screen);
  run_lesson (ui, "add");
  assert_lines (ui, screen);
}

static void
test_lines (gconstpointer screen)
{
  g_autoptr (KilnTestWindow) ui = open_window (screen);

  run_main (ui);
  assert_lines (ui, screen);
  kiln_test_window_activate (ui, "results-beside");
  assert_lines (ui, screen);
}

static void
test_places (void)
{
  g_autoptr (KilnTestWindow) ui = open_window (&usual);
  gpointer results = kiln_window_get_results_panel (ui->window);
  graphene_rect_t code;

  /* The list of files gives way, although the program has a header. */
  run_main (ui);
  code = get_bounds (ui, kiln_test_window_get_view (ui));
  g_assert_cmpfloat (get_bounds (ui, results).origin.x, >=, code.origin.x + code.size.width);
  g_assert_nonnull (kiln_test_find (GTK_TYPE_LABEL, "Defines"));
  g_assert_nonnull (kiln_test_find (GTK_TYPE_LABEL, "Global Size"));

  gtk_menu_button_popup (kiln_test_await (GTK_TYPE_MENU_BUTTON, "All Pages"));
  gtk_widget_activate (gtk_widget_get_parent (kiln_test_await (GTK_TYPE_LABEL, "Problems")));
  kiln_test_await (GTK_TYPE_LABEL, "No problems. Ctrl+E exports the cooked source.");

  /* The user's choice outlasts the next run. */
  kiln_test_window_activate (ui, "results-beside");
  kiln_test_window_activate (ui, "run");
  code = get_bounds (ui, kiln_test_window_get_view (ui));
  g_assert_cmpfloat (get_bounds (ui, results).origin.y, >=, code.origin.y + code.size.height);

  /* The tabs are back in place of the menu. */
  g_assert_cmpfloat (get_bounds (ui, kiln_test_await (GTK_TYPE_LABEL, "Log")).size.width, >, 0);

  kiln_test_window_activate (ui, "results-fill");
  g_assert_cmpint ((int) get_bounds (ui, results).size.width, ==,
                   gtk_widget_get_width (GTK_WIDGET (ui->window)));
  g_assert_false (gtk_widget_get_mapped (GTK_WIDGET (kiln_test_window_get_view (ui))));
  kiln_test_window_activate (ui, "find");
  g_assert_false (is_on (ui, "results-fill"));

  kiln_test_window_activate (ui, "results-fill");
  kiln_test_window_activate (ui, "show-results");
  g_assert_true (gtk_widget_get_mapped (GTK_WIDGET (kiln_test_window_get_view (ui))));
  g_assert_true (is_on (ui, "show-options"));
}

static void
open_with_line (KilnTestWindow *ui, int line, const char *statement)
{
  g_autofree char *gap = g_strnfill (line - 1, '\n');
  g_autofree char *text =
      g_strconcat ("kernel void k(global int *v) {", gap, statement, gap, "}\n", NULL);

  kiln_test_folder_write (ui->bench->folder, "far.cl", text);
  kiln_test_bench_open (ui->bench, "far.cl");
  kiln_test_window_draw (ui);
}

static void
test_marked_line (void)
{
  g_autoptr (KilnTestWindow) ui = open_window (&small);

  open_with_line (ui, 200, "v[0] = missing;");
  kiln_wait_until (is_in_view (ui, 200));
  g_assert_cmpuint (kiln_cursor_get_position (kiln_test_window_get_view (ui)).line, ==, 1);

  kiln_cursor_go_to (kiln_test_window_get_view (ui), (KilnPosition){ 2, 1 });
  kiln_wait_until (is_in_view (ui, 2));
  kiln_test_window_activate (ui, "build");
  kiln_test_bench_settle (ui->bench);
  kiln_wait_until (is_in_view (ui, 200));
  g_assert_cmpuint (kiln_cursor_get_position (kiln_test_window_get_view (ui)).line, ==, 2);
}

static void
test_cursor_line (void)
{
  g_autoptr (KilnTestWindow) ui = open_window (&small);

  open_with_line (ui, 21, "v[0] = 1;");
  kiln_cursor_go_to (kiln_test_window_get_view (ui), (KilnPosition){ 21, 1 });
  kiln_wait_until (is_in_view (ui, 21));
  kiln_test_window_activate (ui, "show-results");
  kiln_test_window_draw (ui);
  kiln_wait_until (is_in_view (ui, 21));
}

static int
get_font_size (gpointer widget)
{
  return pango_font_description_get_size (
      pango_context_get_font_description (gtk_widget_get_pango_context (widget)));
}

static void
test_zoom (void)
{
  g_autoptr (KilnTestWindow) ui = open_window (&small);
  gpointer widgets[4];
  int sizes[G_N_ELEMENTS (widgets)];

  run_lesson (ui, "add");
  kiln_test_click ("Table");
  widgets[0] = kiln_test_window_get_view (ui);
  widgets[1] = kiln_test_await (GTK_TYPE_LABEL, "Your Task");
  widgets[2] = kiln_test_await (GTK_TYPE_LABEL, "Wrong Result");
  widgets[3] = kiln_test_await (KILN_TYPE_TABLE_VIEW, NULL);
  kiln_test_window_draw (ui);
  for (gsize i = 0; i < G_N_ELEMENTS (widgets); i++)
    sizes[i] = get_font_size (widgets[i]);

  g_object_set (kiln_settings_get_default (), "zoom", 200, NULL);
  kiln_test_window_draw (ui);
  for (gsize i = 0; i < G_N_ELEMENTS (widgets); i++)
    g_assert_cmpfloat_with_epsilon ((double) get_font_size (widgets[i]) / sizes[i], 2, 0.1);
  assert_pages_fit (ui);
  kiln_test_window_activate (ui, "zoom-reset");
}

static void
test_deep_includes (void)
{
  g_autoptr (KilnTestWindow) ui = open_window (&small);
  GtkLabel *deepest;

  for (int level = 0; level <= 14; level++)
    {
      g_autofree char *name = g_strdup_printf ("level_%d.h", level);
      g_autofree char *text = g_strdup_printf ("#include \"level_%d.h\"\n", level + 1);

      kiln_test_folder_write (ui->bench->folder, name, level < 14 ? text : "\n");
    }
  kiln_test_folder_write (ui->bench->folder, "deep.cl", "#include \"level_0.h\"\n");
  kiln_test_bench_open (ui->bench, "deep.cl");
  deepest = kiln_test_await (GTK_TYPE_LABEL, "level_14.h");
  kiln_test_window_draw (ui);
  g_assert_false (pango_layout_is_ellipsized (gtk_label_get_layout (deepest)));
}

static gboolean
shows_tab (KilnTestWindow *ui, const char *title)
{
  GtkWidget *bar = kiln_test_await (ADW_TYPE_TAB_BAR, NULL);
  GtkWidget *tab = kiln_test_await (g_type_from_name ("AdwTab"), title);
  graphene_rect_t room = get_bounds (ui, bar), place = get_bounds (ui, tab);

  return place.origin.x >= room.origin.x &&
         place.origin.x + place.size.width <= room.origin.x + room.size.width;
}

static void
test_many_programs (void)
{
  g_autoptr (KilnTestWindow) ui = open_window (&small);
  GtkWidget *finder, *entry;

  for (int i = 0; i < 12; i++)
    {
      g_autofree char *name = g_strdup_printf ("filter_%d.cl", i);

      kiln_test_folder_write (ui->bench->folder, name, "kernel void k(void) {}\n");
      kiln_test_bench_open (ui->bench, name);
    }
  kiln_test_window_activate (ui, "show-options");
  kiln_wait_until (shows_tab (ui, "filter_11.cl"));
  kiln_test_window_activate (ui, "show-options");
  g_assert_true (is_on (ui, "show-options"));
  kiln_wait_until (shows_tab (ui, "filter_11.cl"));

  gtk_menu_button_popup (kiln_test_await (GTK_TYPE_MENU_BUTTON, "Program and Profile"));
  gtk_widget_activate (
      gtk_widget_get_parent (kiln_test_await (GTK_TYPE_LABEL, "Find Another Program…")));
  finder = kiln_test_await (KILN_TYPE_PROGRAM_FINDER, NULL);
  entry = kiln_test_find_in (finder, GTK_TYPE_SEARCH_ENTRY);

  gtk_editable_set_text (GTK_EDITABLE (entry), "blur");
  kiln_test_await (GTK_TYPE_LABEL, "No open program has that name.");
  g_signal_emit_by_name (entry, "activate");
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (ui->window)), ==, "filter_11.cl – Kiln");

  gtk_editable_set_text (GTK_EDITABLE (entry), "ER_7");
  g_signal_emit_by_name (entry, "activate");
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (ui->window)), ==, "filter_7.cl – Kiln");
  g_assert_false (gtk_widget_get_visible (finder));
}

static void
test_lesson (void)
{
  g_autoptr (KilnTestWindow) ui = open_window (&small);

  run_lesson (ui, "add");
  kiln_test_window_activate (ui, "replace");
  g_assert_true (is_on (ui, "show-options"));
  assert_pages_fit (ui);

  kiln_test_window_activate (ui, "show-files");
  g_assert_false (is_on (ui, "show-options"));
  assert_pages_fit (ui);

  kiln_test_window_activate (ui, "show-run");
  g_assert_false (is_on (ui, "show-files"));
}

static void
test_capture (void)
{
  g_autoptr (KilnTestWindow) ui = open_window (&small);
  const char *project =
      g_test_get_filename (G_TEST_DIST, "data", "formats", "capture-1", "capture.kiln", NULL);
  GtkWidget *page, *dialog;
  int width, height;

  kiln_test_bench_use_devices (ui->bench, kiln_test_get_quick_driver ());
  kiln_opener_open (ui->bench->opener, (const char *[]){ project, NULL });
  page = kiln_test_await (KILN_TYPE_CAPTURE_PAGE, NULL);
  kiln_wait_until (kiln_test_window_get_view (ui) != NULL);
  for (guint i = 0; i < 2; i++)
    {
      kiln_test_window_activate (ui, "results-beside");
      assert_fits (ui);
      g_assert_cmpfloat (get_bounds (ui, kiln_test_find_in (page, GTK_TYPE_LIST_VIEW)).size.height,
                         >=, 3 * get_line (ui, 1).height);
      g_assert_cmpint ((int) get_bounds (ui, kiln_test_window_get_view (ui)).size.height /
                           get_line (ui, 1).height,
                       >=, small.n_lines);
    }

  kiln_test_window_activate (ui, "capture");
  dialog = kiln_test_await (KILN_TYPE_CAPTURE_DIALOG, NULL);
  gtk_expander_set_expanded (kiln_test_find_in (dialog, GTK_TYPE_EXPANDER), TRUE);
  gtk_widget_measure (dialog, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  gtk_widget_measure (dialog, GTK_ORIENTATION_VERTICAL, width, &height, NULL, NULL, NULL);
  g_assert_cmpint (width, <=, SMALL_WIDTH);
  g_assert_cmpint (height, <=, SMALL_HEIGHT);
  kiln_close_dialog (dialog);
}

static void
test_task_is_in_reach (void)
{
  g_autoptr (KilnTestWindow) ui = open_window (&small);

  kiln_test_click ("A Tiled Matrix Product");
  kiln_test_click ("Show the Task");
  kiln_wait_until (kiln_test_find (GTK_TYPE_BUTTON, "Show the Task") == NULL);
}

static void
test_crowded (void)
{
  g_autoptr (KilnTestWindow) ui = open_window (&small);
  g_autoptr (GString) complaints = g_string_new ("The first of many");

  kiln_test_folder_write (
      ui->bench->folder, "p.kiln",
      "[Kiln Project]\nVersion=1\nEntry=main.cl\nDevices=elsewhere;pocl;\n[Profile A]\nOptions=-frob\n");
  kiln_test_bench_open (ui->bench, "p.kiln");
  kiln_test_window_activate (ui, "run");
  kiln_test_await (GTK_TYPE_LABEL, "Finished");
  kiln_test_window_activate (ui, "replace");
  g_assert_true (is_on (ui, "show-files") && is_on (ui, "show-options"));
  assert_pages_fit (ui);

  /* The panels give way to tools, and come back with the last of them. */
  kiln_test_window_activate (ui, "show-assembly");
  kiln_test_window_activate (ui, "show-tune");
  kiln_test_window_activate (ui, "hide-assembly");
  g_assert_false (is_on (ui, "show-files") || is_on (ui, "show-options"));
  kiln_test_window_activate (ui, "hide-tune");
  g_assert_true (is_on (ui, "show-files") && is_on (ui, "show-options"));

  for (guint i = 0; i < 50; i++)
    g_string_append (complaints, "\nAnother file of the session has gone");
  kiln_session_notices_show_complaints (kiln_window_get_session_notices (ui->window),
                                        complaints->str);
  assert_pages_fit (ui);
}

static void
open_overflowing (KilnTestWindow *ui, const char *name, const char *filler)
{
  g_autoptr (GString) text = g_string_new ("kernel void k(global int *v) {");

  for (guint i = 0; i < 200; i++)
    g_string_append (text, filler);
  kiln_test_folder_write (ui->bench->folder, name, g_string_append (text, "}\n")->str);
  kiln_test_bench_open (ui->bench, name);
  kiln_test_window_draw (ui);
}

/* GTK warns when it comes to draw what has no layout, and leaves that blank. */
static void
test_tab_switches (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  static const int order[] = { 0, 2, 1, 2, 3, 0, 3, 1, 0 };
  AdwTabView *tabs;

  open_overflowing (ui, "wide.cl", " v[0]++;");
  open_overflowing (ui, "long.cl", "\n  v[0]++;");
  open_overflowing (ui, "small.cl", "");
  kiln_test_window_activate (ui, "toggle-cooked");
  kiln_test_window_draw (ui);

  tabs = kiln_test_await (ADW_TYPE_TAB_VIEW, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (order); i++)
    {
      GtkWidget *scroller;

      adw_tab_view_set_selected_page (tabs, adw_tab_view_get_nth_page (tabs, order[i]));
      kiln_test_window_draw (ui);
      scroller = gtk_widget_get_parent (GTK_WIDGET (kiln_test_window_get_view (ui)));
      kiln_wait_until (gtk_widget_get_child_visible (gtk_scrolled_window_get_hscrollbar (
                           GTK_SCROLLED_WINDOW (scroller))) == (order[i] == 0));
      kiln_wait_until (gtk_widget_get_child_visible (gtk_scrolled_window_get_vscrollbar (
                           GTK_SCROLLED_WINDOW (scroller))) == (order[i] == 1));
    }
}

static void
test_program_name_fits (void)
{
  g_autoptr (KilnTestWindow) ui = open_window (&small);
  GtkLabel *name;

  kiln_test_folder_write (ui->bench->folder, "filters_of_the_darkroom/a.cl", KILN_TEST_KERNEL);
  kiln_test_folder_write (ui->bench->folder, "filters_of_the_darkroom/b.cl", KILN_TEST_KERNEL);
  kiln_test_bench_open (ui->bench, "filters_of_the_darkroom");
  kiln_test_await (GTK_TYPE_LABEL, "filters_of_the_darkroom · Default");
  name = kiln_test_find_in (kiln_test_await (GTK_TYPE_MENU_BUTTON, "Program and Profile"),
                            GTK_TYPE_LABEL);
  kiln_test_window_draw (ui);
  g_assert_cmpstr (gtk_label_get_text (name), ==, "a.cl");
  g_assert_false (pango_layout_is_ellipsized (gtk_label_get_layout (name)));
}

/* A menu that is too tall scrolls, and hides its last entries. */
static void
test_main_menu_fits (void)
{
  const int header_height = 50;
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  GtkPopover *menu;
  int height;

  kiln_test_folder_write (ui->bench->folder, "k.cl", "kernel void k (void) {}\n");
  kiln_test_bench_open (ui->bench, "k.cl");
  menu = gtk_menu_button_get_popover (kiln_test_await (GTK_TYPE_MENU_BUTTON, "Main Menu"));
  gtk_widget_measure (gtk_popover_get_child (menu), GTK_ORIENTATION_VERTICAL, -1, NULL, &height,
                      NULL, NULL);
  g_assert_cmpint (height, >, SMALL_HEIGHT / 2);
  g_assert_cmpint (height, <=, SMALL_HEIGHT - header_height);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("oclgrind pocl");
  g_test_add_data_func ("/layout/lines/small", &small, test_lines);
  g_test_add_data_func ("/layout/lines/usual", &usual, test_lines);
  g_test_add_data_func ("/layout/lines/lesson-small", &small, test_lines_in_lesson);
  g_test_add_data_func ("/layout/lines/lesson-usual", &usual, test_lines_in_lesson);
  g_test_add_func ("/layout/places", test_places);
  g_test_add_func ("/layout/marked-line", test_marked_line);
  g_test_add_func ("/layout/cursor-line", test_cursor_line);
  g_test_add_func ("/layout/zoom", test_zoom);
  g_test_add_func ("/layout/deep-includes", test_deep_includes);
  g_test_add_func ("/layout/many-programs", test_many_programs);
  g_test_add_func ("/layout/program-name-fits", test_program_name_fits);
  g_test_add_func ("/layout/lesson", test_lesson);
  g_test_add_func ("/layout/task-is-in-reach", test_task_is_in_reach);
  g_test_add_func ("/layout/capture", test_capture);
  g_test_add_func ("/layout/crowded", test_crowded);
  g_test_add_func ("/layout/tab-switches", test_tab_switches);
  g_test_add_func ("/layout/main-menu-fits", test_main_menu_fits);
  return g_test_run ();
}
