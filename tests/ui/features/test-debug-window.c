#include "kiln-test-window.h"
#include "ui/app/kiln-debug-places.h"
#include "ui/arrays/kiln-array-viewer.h"
#include "ui/editor/kiln-cursor.h"
#include "ui/features/debug/kiln-breakpoint-gutter.h"
#include "ui/features/debug/kiln-group-view.h"
#include "ui/features/debug/kiln-memory-view.h"
#include "workbench/debugging/kiln-debugger-private.h"
#include "workbench/debugging/kiln-line-values.h"
#include "workbench/debugging/kiln-variable-list.h"

#define HEADER "int twice(int x) {\n  int y = 2 * x;\n  return y;\n}\n"
#define SOURCE                                                                                     \
  "#include \"twice.h\"\n"                                                                         \
  "kernel void k(global const int *in, global int *out) {\n"                                       \
  "  local int tile[4];\n"                                                                         \
  "  int i = get_global_id(0), l = get_local_id(0);\n"                                             \
  "  int2 sum = (int2)(0, 7);\n"                                                                   \
  "  for (int n = 0; n < 3; n++)\n"                                                                \
  "    sum.x += twice(in[i]) + n;\n"                                                               \
  "  tile[l] = sum.x;\n"                                                                           \
  "  barrier(CLK_LOCAL_MEM_FENCE);\n"                                                              \
  "  if (l > 0)\n"                                                                                 \
  "    out[i] = tile[3 - l];\n"                                                                    \
  "}\n"
#define LAUNCH "Global=8\nLocal=4\nArg.in=iota:8\nArg.out=zeros:8\n"

/* Returns NULL if the test is skipped. */
static KilnTestWindow *
open_project (const char *source, const char *setup)
{
  g_autofree char *project =
      g_strconcat ("[Kiln Project]\nVersion=2\nEntry=a.cl\n[Run R]\n", setup, NULL);
  KilnTestWindow *ui;

  if (!kiln_test_need_recorder ())
    return NULL;

  ui = kiln_test_window_new ();
  kiln_test_bench_use_devices (ui->bench, "oclgrind");
  kiln_test_folder_write (ui->bench->folder, "a.cl", source);
  kiln_test_folder_write (ui->bench->folder, "twice.h", HEADER);
  kiln_test_folder_write (ui->bench->folder, "p.kiln", project);
  kiln_test_bench_open (ui->bench, "p.kiln");
  return ui;
}

static KilnDebugger *
get_debugger (KilnTestWindow *ui)
{
  return kiln_window_get_debugger (ui->window);
}

static void
settle (KilnTestWindow *ui)
{
  kiln_wait_until (!kiln_debugger_is_recording (get_debugger (ui)) &&
                   get_debugger (ui)->searching == NULL &&
                   !kiln_opener_is_busy (ui->bench->opener));
}

/* The editor, and not only the model, has to be there. */
static void
assert_place (KilnTestWindow *ui, const char *file, guint line)
{
  settle (ui);
  g_assert_cmpstr (kiln_debugger_get_failure (get_debugger (ui)), ==, NULL);
  g_assert_cmpstr (kiln_document_get_title (kiln_test_window_get_document (ui)), ==, file);
  g_assert_cmpuint (kiln_cursor_get_position (kiln_test_window_get_view (ui)).line, ==, line);
}

static void
move (KilnTestWindow *ui, const char *action, const char *file, guint line)
{
  g_test_message ("%s to %s:%u", action, file, line);
  kiln_test_window_activate (ui, action);
  assert_place (ui, file, line);
}

static KilnVariableList *
get_variables (void)
{
  GtkListView *list = kiln_test_find_in (
      kiln_test_await (g_type_from_name ("KilnVariablesView"), NULL), GTK_TYPE_LIST_VIEW);

  return KILN_VARIABLE_LIST (
      gtk_single_selection_get_model (GTK_SINGLE_SELECTION (gtk_list_view_get_model (list))));
}

static guint
find_row (const char *expression)
{
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (get_variables ())); i++)
    if (g_strcmp0 (kiln_variable_list_get (get_variables (), i)->expression, expression) == 0)
      return i;
  g_error ("No row has %s", expression);
}

static const KilnShownVariable *
get_row (const char *expression)
{
  return kiln_variable_list_get (get_variables (), find_row (expression));
}

static void
set_breakpoint (KilnTestWindow *ui, guint line, const char *condition)
{
  GtkEditable *entry;

  kiln_cursor_go_to (kiln_test_window_get_view (ui), (KilnPosition){ line, 1 });
  kiln_test_window_activate (ui, "edit-breakpoint");
  entry = kiln_test_find_in (kiln_test_await (g_type_from_name ("KilnConditionPopover"), NULL),
                             GTK_TYPE_ENTRY);
  gtk_editable_set_text (entry, condition);
  g_signal_emit_by_name (entry, "activate");
}

static void
test_stepping (void)
{
  g_autoptr (KilnTestWindow) ui = open_project (SOURCE, LAUNCH);
  KilnDebugger *debugger;
  g_autofree char *read = NULL;

  if (ui == NULL)
    return;
  debugger = get_debugger (ui);
  g_assert_null (kiln_test_find (KILN_TYPE_BREAKPOINT_GUTTER, NULL));

  move (ui, "step-over", "a.cl", 4);
  move (ui, "next-item", "a.cl", 4);
  move (ui, "step-over", "a.cl", 5);
  move (ui, "step-over", "a.cl", 6);
  move (ui, "step-over", "a.cl", 7);
  read = kiln_line_values_dup_read (kiln_debugger_get_trace (debugger),
                                    kiln_debugger_get_step (debugger),
                                    kiln_debugger_get_step (debugger));
  g_assert_cmpstr (read, ==, "sum.x = 0, in[1] = 1, i = 1, n = 0");

  move (ui, "step-into", "twice.h", 2);
  move (ui, "step-over", "twice.h", 3);
  g_assert_cmpstr (get_row ("y")->text, ==, "2");
  kiln_test_click ("Calls");
  kiln_test_await (GTK_TYPE_LABEL, "a.cl:7");
  move (ui, "step-out", "a.cl", 7);

  kiln_variable_list_expand (get_variables (), find_row ("sum"), TRUE);
  kiln_variable_list_add_watch (get_variables (), "sum.y * 2");
  kiln_variable_list_add_watch (get_variables (), "missing");
  move (ui, "step-over", "a.cl", 6);
  g_assert_cmpstr (get_row ("sum.x")->text, ==, "2");
  g_assert_true (get_row ("sum.x")->has_changed);
  g_assert_false (get_row ("sum.y")->has_changed);
  g_assert_cmpstr (get_row ("sum.y * 2")->text, ==, "14");
  g_assert_cmpint (get_row ("missing")->kind, ==, KILN_ROW_FAULT);
  move (ui, "step-back", "a.cl", 7);
  g_assert_cmpstr (get_row ("sum")->text, ==, "(0, 7)");

  set_breakpoint (ui, 7, "n == 2");
  move (ui, "continue", "a.cl", 7);
  g_assert_cmpstr (get_row ("sum.x")->text, ==, "5");
  move (ui, "continue", "a.cl", 12);
  kiln_test_await (GTK_TYPE_LABEL, "The work-item ends here.");
  move (ui, "continue-back", "a.cl", 7);

  /* The breakpoint and the present line follow an edit, and a new record keeps the moment. */
  kiln_test_replace (kiln_test_window_get_document (ui), "(0, 7);\n", "(100, 7);\n\n");
  kiln_test_await (GTK_TYPE_LABEL, "This record is out of date.");
  g_assert_cmpuint (
      kiln_breakpoints_get (kiln_debugger_get_breakpoints (debugger), 0)->position.line, ==, 8);
  move (ui, "continue", "a.cl", 13);
  move (ui, "continue-back", "a.cl", 8);
  kiln_test_click ("Record Again");
  assert_place (ui, "a.cl", 8);
  g_assert_false (kiln_debugger_is_stale (debugger));
  g_assert_cmpstr (get_row ("sum.x")->text, ==, "105");

  kiln_test_replace (kiln_test_window_get_document (ui), "100", "101");
  g_assert_true (kiln_debugger_is_stale (debugger));
  kiln_test_replace (kiln_test_window_get_document (ui), "101", "100");
  kiln_wait_until (!kiln_debugger_is_stale (debugger));

  set_breakpoint (ui, 8, "i == 3");
  move (ui, "continue", "a.cl", 8);
  kiln_test_await (GTK_TYPE_LABEL, "Work-item 1 never stops there, but work-item 3 does.");

  /* A breakpoint in a call stops a step over it, if its condition holds. */
  kiln_test_window_activate (ui, "clear-breakpoints");
  move (ui, "step-into", "twice.h", 2);
  set_breakpoint (ui, 3, "y == 6");
  move (ui, "step-back-out", "a.cl", 8);
  move (ui, "step-over", "twice.h", 3);
  set_breakpoint (ui, 3, "y == 7");
  move (ui, "step-back-out", "a.cl", 8);
  move (ui, "step-over", "a.cl", 7);

  kiln_test_window_activate (ui, "clear-breakpoints");
  kiln_test_window_activate (ui, "end-debugging");
  g_assert_null (kiln_test_find (KILN_TYPE_BREAKPOINT_GUTTER, NULL));
  g_assert_null (
      kiln_results_panel_get_page (kiln_window_get_results_panel (ui->window), "debugger"));
}

static gpointer
find_cells (GType view)
{
  return kiln_test_find_in (kiln_test_await (view, NULL), KILN_TYPE_DATA_VIEW);
}

static void
test_from_a_wrong_cell (void)
{
  g_autoptr (KilnTestWindow) ui =
      open_project (SOURCE, LAUNCH "Expect.out=fill:8:0,15,9,3,0,39,1,27\n");

  if (ui == NULL)
    return;

  kiln_test_window_activate (ui, "run");
  kiln_test_click ("Debug First Difference");
  assert_place (ui, "a.cl", 11);
  kiln_test_await (GTK_TYPE_LABEL, "Work-item 6");
  kiln_test_await (GTK_TYPE_LABEL, "before line 11 sets out[6] = 33");

  /* The first work-item of the group does not come into the branch. */
  kiln_group_view_show (kiln_test_await (KILN_TYPE_GROUP_VIEW, NULL), "sum.x");
  kiln_test_await (GTK_TYPE_LABEL, "group[2] = 39");
  g_assert_cmpint (
      kiln_digest_get_gap (kiln_data_view_get_digest (find_cells (KILN_TYPE_GROUP_VIEW)), 0), ==,
      '-');

  kiln_test_click ("Memory");
  kiln_test_await (GTK_TYPE_LABEL, "out[6] = 0");
  kiln_variable_list_expand (get_variables (), find_row ("tile"), TRUE);
  kiln_debugger_go_to_store (get_debugger (ui), &get_row ("tile[1]")->value);
  assert_place (ui, "a.cl", 8);
  kiln_test_await (GTK_TYPE_LABEL, "Work-item 5");
  kiln_test_await (GTK_TYPE_LABEL, "tile[1] = ?");

  kiln_data_view_set_cursor (find_cells (KILN_TYPE_MEMORY_VIEW), 0);
  kiln_test_click ("Who Wrote This?");
  kiln_test_await (GTK_TYPE_LABEL, "Work-item 4");

  kiln_test_click ("Group");
  kiln_test_await (GTK_TYPE_LABEL, "4 wait at the barrier at a.cl:9: 4–7");
  kiln_test_window_tab_round (ui, KILN_TYPE_GROUP_VIEW);
  kiln_group_view_show (kiln_test_await (KILN_TYPE_GROUP_VIEW, NULL), "");
  kiln_test_await (GTK_TYPE_LABEL, "group[0] = (27, 7)");
  kiln_data_view_set_cursor (find_cells (KILN_TYPE_GROUP_VIEW), 3);
  kiln_test_await (GTK_TYPE_LABEL, "Work-item 7");

  kiln_test_window_activate (ui, "end-debugging");
  kiln_data_view_set_cursor (find_cells (KILN_TYPE_ARRAY_VIEWER), 4);
  kiln_test_click ("Who Wrote This?");
  kiln_test_await (GTK_TYPE_LABEL, "Cannot Debug");
  kiln_assert_contains (kiln_debugger_get_failure (get_debugger (ui)), "out[4]");
}

/* These are the sizes that every page of the results has to do with. */
static void
assert_page_fits (KilnTestWindow *ui)
{
  GtkWidget *page =
      kiln_results_panel_get_page (kiln_window_get_results_panel (ui->window), "debugger");
  int width, height;

  kiln_test_window_draw (ui);
  gtk_widget_measure (page, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  gtk_widget_measure (page, GTK_ORIENTATION_VERTICAL, 740, &height, NULL, NULL, NULL);
  g_assert_cmpint (width, <=, 330);
  g_assert_cmpint (height, <=, 145);
}

static void
test_from_a_finding (void)
{
  g_autoptr (KilnTestWindow) ui =
      open_project ("kernel void k(global const int *in, global int *out) {\n"
                    "  int i = get_global_id(0);\n"
                    "  for (int n = 0; n < 2; n++)\n"
                    "    out[i] += in[i + n];\n}\n",
                    LAUNCH);

  if (ui == NULL)
    return;

  kiln_test_window_activate (ui, "check");
  kiln_test_await (GTK_TYPE_LABEL, "Bugs Found");
  kiln_results_panel_show_page (kiln_window_get_results_panel (ui->window), "problems");
  kiln_test_click ("Go to This Moment in the Debugger");
  assert_place (ui, "a.cl", 4);
  g_assert_cmpstr (get_row ("i")->text, ==, "7");
  g_assert_cmpstr (get_row ("n")->text, ==, "1");
  assert_page_fits (ui);
  kiln_test_replace (kiln_test_window_get_document (ui), "n < 2", "n < 1");
  assert_page_fits (ui);
}

static void
test_from_a_race (void)
{
  g_autoptr (KilnTestWindow) ui =
      open_project ("kernel void k(global const int *in, global int *out) {\n"
                    "  local int pad[4];\n"
                    "  int l = get_local_id(0);\n"
                    "  pad[l] = in[l];\n"
                    "  out[get_global_id(0)] = pad[3 - l];\n}\n",
                    LAUNCH);
  g_autofree char *notes = NULL;
  g_autofree char *words = NULL;

  if (ui == NULL)
    return;

  kiln_test_window_activate (ui, "check");
  kiln_test_await (GTK_TYPE_LABEL, "Bugs Found");
  kiln_results_panel_show_page (kiln_window_get_results_panel (ui->window), "problems");
  kiln_test_click ("Go to This Moment in the Debugger");
  assert_place (ui, "a.cl", 5);
  notes = kiln_debugger_dup_notes (get_debugger (ui));
  words = g_strdup_printf ("data race: work-item %s reads", get_row ("l")->text);
  kiln_assert_contains (notes, words);
  g_assert_null (strstr (notes, "never written"));
}

static void
test_sequence_and_endless_loop (void)
{
  g_autoptr (KilnTestWindow) ui = open_project (
      "kernel void add(global uint *v) {\n  uint old = v[get_global_id(0)];\n"
      "  v[get_global_id(0)] = old + 10;\n}\n"
      "kernel void spin(global uint *v) {\n  for (uint n = 0; n >= 0; n++)\n    v[0] = n;\n}\n",
      "Buffer.v=iota:2\nArg.v=&v\nRounds=3\nLoop=1\n"
      "[Step R 1]\nKernel=add\nGlobal=2\nLocal=1\n[Step R 2]\nKernel=spin\nGlobal=1\n");
  KilnTraceRequest request;

  if (ui == NULL)
    return;

  move (ui, "debug", "a.cl", 2);
  move (ui, "step-over", "a.cl", 3);
  request = kiln_debugger_describe_item (get_debugger (ui));
  request.launch.rounds = 2;
  request.item[0] = 1;
  kiln_debugger_go_to_item (get_debugger (ui), &request);
  assert_place (ui, "a.cl", 3);
  g_assert_cmpstr (get_row ("old")->text, ==, "21");

  kiln_debugger_go_to_item (get_debugger (ui), &(KilnTraceRequest){ { 0, 2 }, .limit = 1 << 20 });
  settle (ui);
  kiln_wait_until (kiln_test_shows ("in the loop at a.cl:6"));
  g_assert_cmpuint (g_ascii_strtoull (get_row ("n")->text, NULL, 10), >, 100);

  /* The window closes while it records. */
  kiln_debugger_go_to_item (get_debugger (ui), &(KilnTraceRequest){ { 0, 2 } });
}

static void
test_host_string (void)
{
  g_autoptr (KilnTestWindow) ui = open_project (KILN_TEST_KERNEL, "");

  if (ui == NULL)
    return;

  kiln_test_folder_write (ui->bench->folder, "host.c",
                          "#include <CL/cl.h>\n\nconst char *source =\n"
                          "  \"__kernel void k(__global int *out) {\\n\"\n"
                          "  \"  int n = 4;\\n\"\n\n"
                          "  \"  out[0] = n + 1;\\n\"\n  \"}\\n\";\n");
  kiln_test_bench_open (ui->bench, "host.c");
  set_breakpoint (ui, 7, "");
  move (ui, "debug", "host.c", 7);
  kiln_test_await (GTK_TYPE_LABEL, "before line 7 sets out[0] = 5");
  move (ui, "step-back", "host.c", 5);

  /* An edit outside the string moves its lines. */
  kiln_test_replace (kiln_test_window_get_document (ui), "\nconst", "\n\nconst");
  kiln_test_bench_settle (ui->bench);
  move (ui, "continue", "host.c", 8);
}

static void
test_without_oclgrind (void)
{
  g_autoptr (KilnTestFolder) vendors = kiln_test_use_fake_driver ();
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();

  kiln_test_folder_write (ui->bench->folder, "a.cl", KILN_TEST_KERNEL);
  kiln_test_bench_open (ui->bench, "a.cl");
  kiln_test_window_activate (ui, "debug");
  kiln_test_await (GTK_TYPE_LABEL, "Cannot Debug");
  g_assert_true (kiln_test_shows ("need Oclgrind"));
  kiln_test_click ("Close");
  g_assert_false (kiln_debugger_is_open (get_debugger (ui)));
}

/* A caret stands before the character under the pointer. */
static void
test_expression_at (void)
{
  static const char *const cases[][2] = {
    { "x = ^p->v[i].y;", "p" },
    { "x = p->^v[i].y;", "p->v[i]" },
    { "x = p->v[^i].y;", "i" },
    { "x = p->v[i].^y;", "p->v[i].y" },
    { "^a[b[1] + 2][3] = 1", "a[b[1] + 2][3]" },
    { "^a[b", "a" },
    { "x ^= 1", NULL },
    { "x = 1.5^f;", NULL },
    { "x; // ^y", NULL },
    { "/* y */ ^z", "z" },
    { "f(x).^y", NULL },
    { "x^", NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      gsize offset = strcspn (cases[i][0], "^");
      g_autoptr (GString) text = g_string_erase (g_string_new (cases[i][0]), (gssize) offset, 1);
      g_autofree char *found = kiln_line_values_dup_expression_at (text->str, offset);

      g_assert_cmpstr (found, ==, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("oclgrind");
  g_test_add_func ("/debug-window/expression-at", test_expression_at);
  g_test_add_func ("/debug-window/stepping", test_stepping);
  g_test_add_func ("/debug-window/from-a-wrong-cell", test_from_a_wrong_cell);
  g_test_add_func ("/debug-window/from-a-finding", test_from_a_finding);
  g_test_add_func ("/debug-window/from-a-race", test_from_a_race);
  g_test_add_func ("/debug-window/sequence-and-endless-loop", test_sequence_and_endless_loop);
  g_test_add_func ("/debug-window/host-string", test_host_string);
  g_test_add_func ("/debug-window/without-oclgrind", test_without_oclgrind);
  return g_test_run ();
}
