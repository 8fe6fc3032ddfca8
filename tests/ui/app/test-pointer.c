/* Real clicks and keys, since what goes wrong here is where an event ends up. */

#include "kiln-test-window.h"
#include "ui/editor/kiln-cursor.h"

static void xdotool (const char *format, ...) G_GNUC_PRINTF (1, 2);

static void
xdotool (const char *format, ...)
{
  g_autofree char *words = NULL;
  g_autofree char *command = NULL;
  va_list arguments;
  int status;

  va_start (arguments, format);
  words = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  command = g_strconcat ("xdotool ", words, NULL);
  g_assert_true (g_spawn_command_line_sync (command, NULL, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
}

/* Returns NULL if the test is skipped. */
static KilnTestWindow *
open_window (void)
{
  g_autofree char *program = g_find_program_in_path ("xdotool");

  if (program != NULL)
    return kiln_test_window_new ();
  g_test_skip ("xdotool is not installed");
  return NULL;
}

/* With no window manager, the window lies in the corner of the screen. */
static graphene_point_t
get_middle (KilnTestWindow *ui, GtkWidget *widget)
{
  graphene_rect_t bounds;
  graphene_point_t middle;
  double x, y;

  kiln_test_window_draw (ui);
  g_assert_true (gtk_widget_compute_bounds (widget, GTK_WIDGET (ui->window), &bounds));
  gtk_native_get_surface_transform (GTK_NATIVE (ui->window), &x, &y);
  graphene_rect_offset (&bounds, (float) x, (float) y);
  graphene_rect_get_center (&bounds, &middle);
  return middle;
}

static void
click (graphene_point_t place)
{
  xdotool ("mousemove %d %d click 1", (int) place.x, (int) place.y);
}

/* The divider that @panel has beside it. */
static graphene_point_t
find_divider (KilnTestWindow *ui, GtkWidget *panel)
{
  GtkWidget *paned = gtk_widget_get_ancestor (gtk_widget_get_parent (panel), GTK_TYPE_PANED);

  return get_middle (ui,
                     gtk_widget_get_next_sibling (gtk_paned_get_start_child (GTK_PANED (paned))));
}

static void
open_long_source (KilnTestWindow *ui)
{
  g_autofree char *lines = g_strnfill (100, '\n');
  g_autofree char *text = g_strconcat ("kernel void k(void) {", lines, "}\n", NULL);

  kiln_test_folder_write (ui->bench->folder, "long.cl", text);
  kiln_test_bench_open (ui->bench, "long.cl");
}

static void
assert_click_reaches_text (KilnTestWindow *ui, graphene_point_t place)
{
  GtkTextView *view = kiln_test_window_get_view (ui);

  kiln_cursor_go_to (view, (KilnPosition){ 1, 1 });
  kiln_test_window_draw (ui);
  click (place);
  kiln_wait_until (kiln_cursor_get_position (view).line > 1);
}

static void
test_closed_lesson (void)
{
  g_autoptr (KilnTestWindow) ui = open_window ();
  graphene_point_t divider;

  if (ui == NULL)
    return;

  kiln_test_click ("Adding Vectors");
  divider = find_divider (ui, kiln_test_await (GTK_TYPE_LABEL, "Your Task"));
  open_long_source (ui);
  assert_click_reaches_text (ui, divider);
}

static void
test_hidden_panels (void)
{
  g_autoptr (KilnTestWindow) ui = open_window ();
  graphene_point_t divider;
  GtkWidget *results;
  int height;

  if (ui == NULL)
    return;

  results = GTK_WIDGET (kiln_window_get_results_panel (ui->window));
  open_long_source (ui);
  divider = find_divider (ui, kiln_test_await (GTK_TYPE_LABEL, "Defines"));
  kiln_test_window_activate (ui, "show-options");
  assert_click_reaches_text (ui, divider);

  kiln_test_window_activate (ui, "show-results");
  divider = find_divider (ui, results);
  kiln_test_window_activate (ui, "show-results");
  assert_click_reaches_text (ui, divider);

  /* A divider that is back can be dragged again. */
  kiln_test_window_activate (ui, "show-results");
  divider = find_divider (ui, results);
  height = gtk_widget_get_height (results);
  xdotool ("mousemove %d %d mousedown 1 mousemove_relative -- 0 -100 mouseup 1", (int) divider.x,
           (int) divider.y);
  kiln_wait_until (gtk_widget_get_height (results) > height);
}

static void
test_beside_dividers (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  GtkWidget *panels[2];

  open_long_source (ui);
  panels[0] = kiln_test_await (GTK_TYPE_LABEL, "Defines");
  kiln_test_window_activate (ui, "show-results");
  panels[1] = GTK_WIDGET (kiln_window_get_results_panel (ui->window));
  kiln_test_window_draw (ui);
  for (gsize i = 0; i < G_N_ELEMENTS (panels); i++)
    {
      GtkWidget *paned =
          gtk_widget_get_ancestor (gtk_widget_get_parent (panels[i]), GTK_TYPE_PANED);
      GtkWidget *divider =
          gtk_widget_get_next_sibling (gtk_paned_get_start_child (GTK_PANED (paned)));
      graphene_rect_t bounds;

      g_assert_true (gtk_widget_compute_bounds (divider, paned, &bounds));
      g_assert_cmpfloat (MIN (bounds.size.width, bounds.size.height), ==, 1);
    }
}

static void
test_first_macro (void)
{
  g_autoptr (KilnTestWindow) ui = open_window ();
  KilnDocument *document;

  if (ui == NULL)
    return;

  document = kiln_test_bench_open (ui->bench, "main.cl");
  click (get_middle (ui, kiln_test_await (GTK_TYPE_LABEL, "Add a macro, as with -D")));
  kiln_wait_until (GTK_IS_TEXT (gtk_root_get_focus (GTK_ROOT (ui->window))));
  xdotool ("type N=4");
  kiln_test_await (GTK_TYPE_LABEL, "-DN=4");
  g_assert_false (kiln_document_is_modified (document));
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("oclgrind");
  g_test_add_func ("/pointer/beside-dividers", test_beside_dividers);
  g_test_add_func ("/pointer/closed-lesson", test_closed_lesson);
  g_test_add_func ("/pointer/hidden-panels", test_hidden_panels);
  g_test_add_func ("/pointer/first-macro", test_first_macro);
  return g_test_run ();
}
