#include "kiln-test-window.h"

#define SMALL_WIDTH 1024
#define SMALL_HEIGHT 600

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
  static const char *const pages[] = { "problems", "builds", "kernels", "log", "search", "output" };

  for (gsize i = 0; i < G_N_ELEMENTS (pages); i++)
    {
      kiln_bottom_panel_show_page (kiln_window_get_bottom_panel (ui->window), pages[i]);
      assert_fits (ui);
    }
}

static KilnTestWindow *
open_small_window (void)
{
  KilnTestWindow *ui = kiln_test_window_new ();

  gtk_window_set_default_size (GTK_WINDOW (ui->window), SMALL_WIDTH, SMALL_HEIGHT);
  kiln_wait_until (gtk_widget_get_width (GTK_WIDGET (ui->window)) <= SMALL_WIDTH);
  return ui;
}

static void
test_lesson (void)
{
  g_autoptr (KilnTestWindow) ui = open_small_window ();

  g_action_group_activate_action (G_ACTION_GROUP (ui->window), "open-lesson",
                                  g_variant_new_bytestring ("add"));
  kiln_test_await (GTK_TYPE_LABEL, "Try This");
  kiln_test_bench_settle (ui->bench);
  kiln_test_window_activate (ui, "run");
  kiln_test_await (GTK_TYPE_LABEL, "Right Result");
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
test_crowded (void)
{
  g_autoptr (KilnTestWindow) ui = open_small_window ();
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
      scroller = gtk_widget_get_parent (
          GTK_WIDGET (kiln_tabs_get_view (kiln_window_get_tabs (ui->window))));
      kiln_wait_until (gtk_widget_get_child_visible (gtk_scrolled_window_get_hscrollbar (
                           GTK_SCROLLED_WINDOW (scroller))) == (order[i] == 0));
      kiln_wait_until (gtk_widget_get_child_visible (gtk_scrolled_window_get_vscrollbar (
                           GTK_SCROLLED_WINDOW (scroller))) == (order[i] == 1));
    }
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/layout/lesson", test_lesson);
  g_test_add_func ("/layout/crowded", test_crowded);
  g_test_add_func ("/layout/tab-switches", test_tab_switches);
  return g_test_run ();
}
