#include "kiln-test-window.h"
#include "ui/base/kiln-appearance.h"
#include "ui/base/kiln-shortcuts.h"
#include "ui/editor/kiln-cursor.h"
#include "ui/editor/kiln-snippets.h"
#include "ui/features/search/kiln-search-entry.h"

static GtkTextBuffer *
get_buffer (KilnTestWindow *ui)
{
  return gtk_text_view_get_buffer (kiln_test_window_get_view (ui));
}

static KilnTestWindow *
open_text (const char *text)
{
  KilnTestWindow *ui = kiln_test_window_new ();

  kiln_test_folder_write (ui->bench->folder, "text.h", text);
  kiln_test_bench_open (ui->bench, "text.h");

  return ui;
}

static GtkSourceSearchSettings *
find (const char *text)
{
  KilnSearchEntry *entry = kiln_test_await (KILN_TYPE_SEARCH_ENTRY, NULL);

  gtk_editable_set_text (kiln_test_find_in (entry, GTK_TYPE_ENTRY), text);
  return kiln_search_entry_get_query (entry);
}

static void
test_find (void)
{
  g_autoptr (KilnTestWindow) ui = open_text ("sum\nsums\nSum\n");
  GtkSourceSearchSettings *query;

  kiln_test_window_activate (ui, "find");
  query = find ("sum");
  kiln_test_await (GTK_TYPE_LABEL, "1 of 3");
  kiln_test_window_activate (ui, "find-previous");
  kiln_test_await (GTK_TYPE_LABEL, "3 of 3");
  g_assert_cmpuint (kiln_cursor_get_position (kiln_test_window_get_view (ui)).line, ==, 3);

  g_object_set (query, "case-sensitive", TRUE, "at-word-boundaries", TRUE, NULL);
  kiln_test_await (GTK_TYPE_LABEL, "1 of 1");
  find ("sum(");
  kiln_test_await (GTK_TYPE_LABEL, "No matches");
  g_object_set (query, "regex-enabled", TRUE, NULL);
  kiln_wait_until (kiln_test_shows ("parenthesis") || kiln_test_shows ("missing terminating )"));
}

static void
test_replace (void)
{
  g_autoptr (KilnTestWindow) ui = open_text ("a[1] b[2] c[3]\n");
  GtkEditable *replacement;

  kiln_test_window_activate (ui, "replace");
  g_object_set (find ("(\\w)\\[(\\d)\\]"), "regex-enabled", TRUE, NULL);
  kiln_test_await (GTK_TYPE_LABEL, "1 of 3");
  replacement = kiln_test_await (GTK_TYPE_ENTRY, "");
  gtk_editable_set_text (replacement, "\\1.s\\2");
  kiln_test_click ("Replace");
  kiln_test_await (GTK_TYPE_LABEL, "1 of 2");
  kiln_test_assert_text (get_buffer (ui), "a.s1 b[2] c[3]\n");

  kiln_test_click ("Replace All");
  kiln_test_assert_text (get_buffer (ui), "a.s1 b.s2 c.s3\n");
  gtk_text_buffer_undo (get_buffer (ui));
  kiln_test_assert_text (get_buffer (ui), "a.s1 b[2] c[3]\n");
}

static void
test_find_in_cooked (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  KilnDocument *entry = kiln_test_bench_open (ui->bench, "main.cl");

  kiln_test_window_activate (ui, "toggle-cooked");
  kiln_wait_until (kiln_test_shows ("Read-only"));
  kiln_test_window_activate (ui, "find");
  find ("factor");
  kiln_test_await (GTK_TYPE_LABEL, "1 of 2");
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (ui->window), "replace"));

  kiln_test_replace (entry, "Doubles", "By a factor, doubles");
  kiln_test_await (GTK_TYPE_LABEL, "3 matches");
}

/* As the Cooked tab does with each cook. The view is not shown: a screen reader would keep the old
 * buffer alive. */
static void
test_find_outlives_buffer (void)
{
  g_autoptr (KilnTestWindow) ui = open_text ("");
  g_autoptr (GtkTextView) view = g_object_ref_sink (GTK_TEXT_VIEW (gtk_source_view_new ()));
  g_autoptr (GtkSourceBuffer) next = g_object_new (GTK_SOURCE_TYPE_BUFFER, "text", "one two", NULL);
  KilnFindBar *bar = kiln_tabs_get_find_bar (kiln_window_get_tabs (ui->window));

  kiln_test_window_activate (ui, "find");
  kiln_find_bar_set_view (bar, view);
  gtk_text_view_set_buffer (view, GTK_TEXT_BUFFER (next));
  kiln_find_bar_set_view (bar, view);

  find ("two");
  kiln_test_await (GTK_TYPE_LABEL, "1 of 1");
  kiln_find_bar_set_view (bar, NULL);
}

static void
go_to_line (KilnTestWindow *ui, const char *text)
{
  GtkEditable *entry;

  kiln_test_window_activate (ui, "go-to-line");
  entry = kiln_test_find_in (kiln_test_await (KILN_TYPE_LINE_BAR, NULL), GTK_TYPE_ENTRY);
  gtk_editable_set_text (entry, text);
  g_signal_emit_by_name (entry, "activate");
}

static void
test_go_to (void)
{
  g_autoptr (KilnTestWindow) ui = open_text ("one\nf(a,\n  b)\nlast");

  go_to_line (ui, "2:2");
  g_assert_cmpuint (kiln_cursor_get_position (kiln_test_window_get_view (ui)).character, ==, 2);
  kiln_test_window_activate (ui, "go-to-bracket");
  g_assert_cmpuint (kiln_cursor_get_position (kiln_test_window_get_view (ui)).line, ==, 3);
  go_to_line (ui, "99:99");
  g_assert_cmpuint (kiln_cursor_get_position (kiln_test_window_get_view (ui)).line, ==, 4);
  go_to_line (ui, "");
  g_assert_true (kiln_test_shows ("Type a line"));
}

static void
test_comment (void)
{
  const char *text = "  a;\n\n    // b;\nc;\n";
  g_autoptr (KilnTestWindow) ui = open_text (text);
  GtkTextIter start, end;

  gtk_text_buffer_get_start_iter (get_buffer (ui), &start);
  gtk_text_buffer_get_iter_at_line (get_buffer (ui), &end, 3);
  gtk_text_buffer_select_range (get_buffer (ui), &start, &end);
  kiln_test_window_activate (ui, "toggle-comment");
  kiln_test_assert_text (get_buffer (ui), "  // a;\n\n  //   // b;\nc;\n");
  kiln_test_window_activate (ui, "toggle-comment");
  kiln_test_assert_text (get_buffer (ui), text);
  gtk_text_buffer_undo (get_buffer (ui));
  kiln_test_assert_text (get_buffer (ui), "  // a;\n\n  //   // b;\nc;\n");
}

/* As the view does for keys. */
static void
type (KilnTestWindow *ui, const char *text)
{
  GtkSourceView *view = GTK_SOURCE_VIEW (kiln_test_window_get_view (ui));
  GtkSourceIndenter *indenter = gtk_source_view_get_indenter (view);
  GtkTextBuffer *buffer = get_buffer (ui);
  GtkTextIter iter;

  for (; *text != '\0'; text++)
    {
      gtk_text_buffer_insert_at_cursor (buffer, text, 1);
      gtk_text_buffer_get_iter_at_mark (buffer, &iter, gtk_text_buffer_get_insert (buffer));
      if (gtk_source_indenter_is_trigger (indenter, view, &iter, 0,
                                          *text == '\n' ? GDK_KEY_Return
                                                        : gdk_unicode_to_keyval (*text)))
        gtk_source_indenter_indent (indenter, view, &iter);
      gtk_text_buffer_place_cursor (buffer, &iter);
    }
}

static void
test_indent (void)
{
  g_autoptr (KilnTestWindow) ui = open_text ("");

  type (ui, "void f(int a,\n       int b) {\nif (a) { // why\nb = '}'; // {\nb++;\n}\n}");
  kiln_test_assert_text (
      get_buffer (ui),
      "void f(int a,\n       int b) {\n    if (a) { // why\n        b = '}'; // {\n        b++;\n    }\n}");

  g_object_set (kiln_settings_get_default (), "insert-spaces", FALSE, NULL);
  gtk_text_buffer_set_text (get_buffer (ui), "{}", -1);
  kiln_cursor_go_to (kiln_test_window_get_view (ui), (KilnPosition){ 1, 2 });
  type (ui, "\nx");
  kiln_test_assert_text (get_buffer (ui), "{\n\tx\n}");
  g_object_set (kiln_settings_get_default (), "insert-spaces", TRUE, NULL);
}

static void
test_snippets_build (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  g_autoptr (GMenuModel) menu = kiln_snippets_create_menu ();
  g_autofree char *text = NULL;
  g_auto (GStrv) parts = NULL;

  kiln_test_window_activate (ui, "new");
  for (int i = 0; i < g_menu_model_get_n_items (menu); i++)
    {
      g_autoptr (GVariant) trigger =
          g_menu_model_get_item_attribute_value (menu, i, "target", NULL);
      GtkTextIter end;

      gtk_text_buffer_get_end_iter (get_buffer (ui), &end);
      gtk_text_buffer_place_cursor (get_buffer (ui), &end);
      g_action_group_activate_action (G_ACTION_GROUP (ui->window), "insert-snippet", trigger);
    }
  kiln_test_bench_settle (ui->bench);

  text = kiln_test_dup_text (get_buffer (ui));
  parts = g_strsplit (text, "kernel void", -1);
  g_assert_cmpint (g_strv_length (parts) - 1, ==, g_menu_model_get_n_items (menu));
  g_assert_cmpint (g_list_model_get_n_items (gtk_source_snippet_manager_list_all (
                       gtk_source_snippet_manager_get_default ())),
                   ==, g_menu_model_get_n_items (menu));
  g_assert_null (strchr (text, '\t'));
  g_assert_cmpint (kiln_test_bench_get_build (ui->bench)->status, ==, KILN_BUILD_OK);
  g_assert_cmpuint (kiln_test_bench_count_problems (ui->bench), ==, 0);
}

static int
measure_digits (KilnTestWindow *ui)
{
  g_autoptr (PangoLayout) layout =
      gtk_widget_create_pango_layout (GTK_WIDGET (kiln_test_window_get_view (ui)), "0123456789");
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  return width;
}

static void
test_font (void)
{
  g_autoptr (KilnTestWindow) ui = open_text ("");
  int normal;

  g_object_set (kiln_settings_get_default (), "use-custom-font", TRUE, "font", "a\"; } 40", NULL);
  kiln_wait_until ((normal = measure_digits (ui)) > 250);
  kiln_test_window_activate (ui, "zoom-in");
  kiln_wait_until (measure_digits (ui) > normal);
  kiln_test_window_activate (ui, "zoom-reset");
  kiln_wait_until (measure_digits (ui) == normal);
  g_object_set (kiln_settings_get_default (), "use-custom-font", FALSE, NULL);
  kiln_wait_until (measure_digits (ui) < 250);
}

static void
test_preferences (void)
{
  g_autoptr (KilnTestWindow) ui = open_text ("");
  GtkSourceBuffer *buffer = GTK_SOURCE_BUFFER (get_buffer (ui));

  gtk_widget_activate_action (GTK_WIDGET (ui->window), "app.preferences", NULL);
  gtk_spin_button_set_value (kiln_test_await (GTK_TYPE_SPIN_BUTTON, "4"), 2);
  g_assert_cmpuint (
      gtk_source_view_get_tab_width (GTK_SOURCE_VIEW (kiln_test_window_get_view (ui))), ==, 2);

  g_object_set (kiln_settings_get_default (), "scheme", "solarized-light", NULL);
  adw_combo_row_set_selected (kiln_test_await (ADW_TYPE_COMBO_ROW, NULL), 2);
  g_assert_cmpstr (gtk_source_style_scheme_get_id (gtk_source_buffer_get_style_scheme (buffer)), ==,
                   "solarized-dark");
  g_assert_cmpstr (gtk_source_style_scheme_get_id (kiln_scheme_find ("gone", TRUE)), ==,
                   "Adwaita-dark");

  gtk_spin_button_set_value (kiln_test_await (GTK_TYPE_SPIN_BUTTON, "120"), 200);
  kiln_test_bench_open (ui->bench, "main.cl");
  g_assert_cmpfloat (kiln_test_bench_get_build (ui->bench)->timeout, ==, 200);
  g_object_set (kiln_settings_get_default (), "tab-width", 4, "style", "system", "time-limit", 120,
                NULL);
}

static void
test_shortcuts (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (ui->window));
  gboolean has_libclang = g_action_group_has_action (G_ACTION_GROUP (ui->window), "describe");
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);

  for (const KilnShortcut *row = kiln_shortcuts_get (); row->title != NULL; row++)
    {
      for (const char *const *key = row->keys; *key != NULL; key++)
        {
          g_assert_true (gtk_accelerator_parse (*key, NULL, NULL));
          g_assert_true (g_hash_table_add (taken, (gpointer) *key));
        }
      if (row->action != NULL && g_str_has_prefix (row->action, "app."))
        g_assert_true (g_action_group_has_action (G_ACTION_GROUP (application), row->action + 4));
      else if (has_libclang)
        g_assert_true (kiln_shortcut_is_available (row, G_ACTION_GROUP (ui->window)));
    }

  gtk_widget_activate_action (GTK_WIDGET (ui->window), "app.shortcuts", NULL);
  kiln_test_await (GTK_TYPE_LABEL, "Close tab");
}

static int
get_top_line (GtkTextView *view)
{
  GdkRectangle visible;
  GtkTextIter iter;

  gtk_text_view_get_visible_rect (view, &visible);
  gtk_text_view_get_line_at_y (view, &iter, visible.y, NULL);
  return gtk_text_iter_get_line (&iter);
}

static int
get_line_top (GtkTextView *view, int line)
{
  GtkTextIter iter;
  int top;

  gtk_text_buffer_get_iter_at_line (gtk_text_view_get_buffer (view), &iter, line);
  gtk_text_view_get_line_yrange (view, &iter, &top, NULL);
  return top;
}

static void
test_far_jump_stays (void)
{
  g_autofree char *text = g_strnfill (30000, '\n');
  g_autoptr (KilnTestWindow) ui = open_text ("");
  GtkTextView *view = kiln_test_window_get_view (ui);
  int top_line;

  gtk_text_buffer_set_text (get_buffer (ui), text, -1);
  kiln_cursor_go_to (view, (KilnPosition){ 29000, 1 });
  kiln_wait_until (kiln_cursor_is_in_view (view));
  top_line = get_top_line (view);

  /* GTK measures the lines above meanwhile. */
  while (get_line_top (view, 28000) < 28000 * get_line_top (view, 1))
    {
      g_main_context_iteration (NULL, TRUE);
      g_assert_cmpint (get_top_line (view), ==, top_line);
    }
  g_assert_true (kiln_cursor_is_in_view (view));
}

static void
test_jump_shows_whole_line (void)
{
  g_autofree char *text = g_strnfill (200, '\n');
  g_autoptr (KilnTestWindow) ui = open_text (text);
  GtkTextView *view = kiln_test_window_get_view (ui);
  GtkAdjustment *scrolling = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (view));
  GdkRectangle line;
  GtkTextIter iter;
  double bottom;

  kiln_cursor_go_to (view, (KilnPosition){ 100, 1 });
  kiln_wait_until (get_line_top (view, 150) == 150 * get_line_top (view, 1) &&
                   kiln_cursor_is_in_view (view));
  gtk_text_buffer_get_iter_at_line (get_buffer (ui), &iter, 99);
  gtk_text_view_get_iter_location (view, &iter, &line);
  bottom = line.y + line.height + gtk_text_view_get_top_margin (view);

  /* The lowest pixels of the line go below the edge. */
  gtk_adjustment_set_value (scrolling, bottom - 3 - gtk_adjustment_get_page_size (scrolling));
  kiln_cursor_go_to (view, (KilnPosition){ 100, 1 });
  kiln_wait_until (
      gtk_adjustment_get_value (scrolling) + gtk_adjustment_get_page_size (scrolling) >= bottom);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("oclgrind");
  g_test_add_func ("/editing/find", test_find);
  g_test_add_func ("/editing/replace", test_replace);
  g_test_add_func ("/editing/find-in-cooked", test_find_in_cooked);
  g_test_add_func ("/editing/find-outlives-buffer", test_find_outlives_buffer);
  g_test_add_func ("/editing/go-to", test_go_to);
  g_test_add_func ("/editing/comment", test_comment);
  g_test_add_func ("/editing/indent", test_indent);
  g_test_add_func ("/editing/snippets-build", test_snippets_build);
  g_test_add_func ("/editing/font", test_font);
  g_test_add_func ("/editing/preferences", test_preferences);
  g_test_add_func ("/editing/shortcuts", test_shortcuts);
  g_test_add_func ("/editing/far-jump-stays", test_far_jump_stays);
  g_test_add_func ("/editing/jump-shows-whole-line", test_jump_shows_whole_line);
  return g_test_run ();
}
