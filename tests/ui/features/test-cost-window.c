#include "kiln-test-window.h"
#include "ui/app/kiln-cost-places.h"
#include "ui/editor/kiln-cursor.h"
#include "ui/features/cost/kiln-cost-gutter.h"

#define SOURCE                                                                                     \
  "kernel void k(global const int *in, global int *out) {\n"                                       \
  "  int i = get_global_id(0);\n"                                                                  \
  "  if (i < 40)\n"                                                                                \
  "    out[i] = in[8 * i];\n"                                                                      \
  "}\n"
#define PROJECT                                                                                    \
  "[Kiln Project]\nVersion=2\nEntry=a.cl\n[Run R]\nGlobal=64\nLocal=32\n"                          \
  "Arg.in=fill:512:1\nArg.out=fill:40:0\nExpect.out=fill:40:1\nCostLimit.SectorRatio=1\n"          \
  "[Run S]\n"

static void
settle (KilnTestWindow *ui)
{
  kiln_wait_until (kiln_costing_get_activity (kiln_window_get_costing (ui->window)) == NULL);
  kiln_test_window_draw (ui);
}

static void
expect_verdict (KilnTestWindow *ui, KilnVerdict verdict)
{
  KilnLauncher *launcher = kiln_window_get_launcher (ui->window);

  kiln_test_window_activate (ui, "run");
  kiln_wait_until (!kiln_launcher_is_renewing (launcher) && !kiln_launcher_is_busy (launcher));
  g_assert_cmpint (kiln_launcher_get_verdict (launcher), ==, verdict);
}

/* Returns whether the start of the rates, which follow their button, is in sight. */
static gboolean
is_scrolled_to_rates (void)
{
  GtkWidget *button = kiln_test_find (GTK_TYPE_BUTTON, "Measure the Speed");
  GtkWidget *scroller = gtk_widget_get_ancestor (button, GTK_TYPE_SCROLLED_WINDOW);
  graphene_rect_t bounds;

  return gtk_widget_compute_bounds (gtk_widget_get_next_sibling (button), scroller, &bounds) &&
         bounds.size.height > 0 &&
         bounds.origin.y + MIN (bounds.size.height, 80) <= gtk_widget_get_height (scroller);
}

/* Afterwards R is the chosen set-up again. */
static void
edit_setup (KilnTestWindow *ui, const char *name)
{
  KilnSetupForm *form = kiln_launcher_get_form (kiln_window_get_launcher (ui->window));
  g_autoptr (KilnSetup) setup = NULL;

  kiln_setup_form_choose (form, name);
  setup = kiln_setup_copy (kiln_setup_form_get_setup (form));
  kiln_setup_set_text (&setup->offset, "0");
  kiln_setup_form_edit (form, setup);
  kiln_setup_form_choose (form, "R");
}

static void
edit_sweep (KilnTestWindow *ui)
{
  KilnLauncher *launcher = kiln_window_get_launcher (ui->window);
  GtkTextView *values;

  kiln_test_window_activate (ui, "show-tune");
  values = kiln_test_find_in (kiln_test_await (g_type_from_name ("KilnSweepForm"), NULL),
                              GTK_TYPE_TEXT_VIEW);
  g_assert_true (gtk_widget_is_focus (GTK_WIDGET (values)));
  gtk_text_buffer_set_text (gtk_text_view_get_buffer (values), "TILE=8,16", -1);
  g_assert_cmpuint (kiln_setup_form_get_setup (kiln_launcher_get_form (launcher))->tries->len, ==,
                    1);
  kiln_test_window_activate (ui, "hide-tune");
}

static void
test_mending (void)
{
  g_autoptr (KilnTestWindow) ui = NULL;
  KilnDocument *document;
  KilnCosting *costing;
  GtkWidget *gutter;
  const char *path;

  if (!kiln_test_need_recorder ())
    return;

  ui = kiln_test_window_new ();
  costing = kiln_window_get_costing (ui->window);
  kiln_test_bench_use_devices (ui->bench, "oclgrind");
  kiln_test_folder_write (ui->bench->folder, "a.cl", SOURCE);
  kiln_test_folder_write (ui->bench->folder, "p.kiln", PROJECT);
  kiln_test_bench_open (ui->bench, "p.kiln");
  document = kiln_test_window_get_document (ui);
  path = kiln_document_get_path (document);
  expect_verdict (ui, KILN_VERDICT_SLOW);

  kiln_test_window_activate (ui, "show-costs");
  settle (ui);
  gutter = kiln_test_await (KILN_TYPE_COST_GUTTER, NULL);
  g_assert_cmpint (gtk_widget_get_width (gutter), >, 30);
  g_assert_true (kiln_test_shows ("reading in: 32 sectors for each request, where 4 would do"));
  g_assert_true (kiln_test_shows ("32 bytes apart"));
  g_assert_true (kiln_test_shows ("work-groups of k differ"));

  /* The second group has the boundary, which the cursor then selects. */
  gtk_drop_down_set_selected (
      kiln_test_find_in (kiln_test_await (g_type_from_name ("KilnCostPage"), NULL),
                         GTK_TYPE_DROP_DOWN),
      1);
  kiln_opener_show (ui->bench->opener, path, (KilnPosition){ 3, 1 });
  kiln_wait_until (kiln_test_shows ("part at a boundary"));
  g_assert_cmpuint (kiln_costing_find_line (costing, path, 4)->executions, ==, 8);

  kiln_test_replace (document, "  if", "\n  if");
  g_assert_true (kiln_costing_is_stale (costing));
  g_assert_cmpuint (kiln_costing_find_line (costing, path, 5)->executions, ==, 8);
  kiln_test_replace (document, "8 * i", "i");
  kiln_test_click ("Update");
  settle (ui);
  g_assert_cmpstr (kiln_costing_get_failure (costing), ==, NULL);
  g_assert_false (kiln_costing_is_stale (costing));
  g_assert_false (kiln_test_shows ("would do"));

  kiln_test_replace (document, "in[i]", "in[j]");
  kiln_test_click ("Update");
  settle (ui);
  g_assert_nonnull (kiln_costing_get_failure (costing));
  g_assert_true (kiln_costing_is_stale (costing));
  kiln_test_replace (document, "in[j]", "in[i]");
  kiln_wait_until (!kiln_costing_is_stale (costing));

  edit_setup (ui, "S");
  g_assert_false (kiln_costing_is_stale (costing));

  kiln_test_click ("Measure the Speed");
  kiln_wait_until (kiln_test_shows ("its times give no rates"));
  kiln_wait_until (is_scrolled_to_rates ());
  edit_sweep (ui);
  g_assert_false (kiln_costing_is_stale (costing));
  edit_setup (ui, "R");
  g_assert_true (kiln_costing_is_stale (costing));
  kiln_test_window_activate (ui, "hide-costs");
  kiln_test_window_draw (ui);
  g_assert_cmpint (gtk_widget_get_width (gutter), ==, 0);
  expect_verdict (ui, KILN_VERDICT_RIGHT);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("oclgrind");
  g_test_add_func ("/cost-window/mending", test_mending);
  return g_test_run ();
}
