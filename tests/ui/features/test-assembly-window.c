#include "kiln-test-offline.h"
#include "kiln-test-window.h"
#include "ui/app/kiln-assembly-places.h"
#include "ui/base/kiln-dialogs.h"
#include "ui/editor/kiln-cursor.h"
#include "ui/features/assembly/kiln-asm-cell.h"
#include "ui/features/assembly/kiln-asm-list.h"
#include "ui/features/bars/kiln-offline-chooser.h"
#include "workbench/assembly/kiln-spills.h"

#define AMD "offline:gfx900"

/* The attribute leaves the kernel 24 registers, so that it takes few values to spill. */
#define SOURCE                                                                                     \
  "#include \"op.h\"\n"                                                                            \
  "#define N 4\n"                                                                                  \
  "kernel __attribute__ ((amdgpu_waves_per_eu (10, 10))) void k (global volatile float *x) {\n"    \
  "  float a[N];\n"                                                                                \
  "  _Pragma (\"unroll\") for (int i = 0; i < N; i++) a[i] = x[i];\n"                              \
  "  _Pragma (\"unroll\") for (int i = 0; i < N; i++) x[i] = a[i];\n"                              \
  "  x[0] = op (x[1]);\n"                                                                          \
  "}\n"                                                                                            \
  "kernel void\n"                                                                                  \
  "a_second_kernel (global int *x) {\n"                                                            \
  "  *x = 1;\n"                                                                                    \
  "}\n"
#define HEADER "static float op (float x) {\n  return OP (x);\n}\n"
#define PROJECT                                                                                    \
  "[Kiln Project]\nVersion=1\nEntry=a.cl\nDevices=" AMD ";\n"                                      \
  "[Profile A]\nOptions=-DOP=floor\n[Profile B]\nOptions=-DOP=ceil\n"

static KilnAsmWatch *
settle (KilnTestWindow *ui)
{
  KilnAsmWatch *watch = kiln_window_get_asm_watch (ui->window);

  kiln_test_bench_settle (ui->bench);
  kiln_wait_until (!kiln_asm_watch_is_busy (watch));
  kiln_test_window_draw (ui);
  return watch;
}

static guint
find_row (KilnAsmWatch *watch, guint side, const char *part)
{
  const GArray *rows = kiln_asm_watch_get_table (watch)->rows;

  for (guint i = 0; i < rows->len; i++)
    {
      const KilnAsmLine *line = g_array_index (rows, KilnAsmRow, i).lines[side];

      if (line != NULL && strstr (line->text, part) != NULL)
        return i;
    }
  g_error ("No row has “%s”", part);
}

/* Returns the text of the first cell on show that has the CSS class @style, or NULL. */
static const char *
find_cell (GtkWidget *widget, const char *style)
{
  const char *text = NULL;

  if (KILN_IS_ASM_CELL (widget) && gtk_widget_get_mapped (widget) &&
      gtk_widget_has_css_class (widget, style))
    return gtk_inscription_get_text (GTK_INSCRIPTION (gtk_widget_get_last_child (widget)));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && text == NULL;
       child = gtk_widget_get_next_sibling (child))
    text = find_cell (child, style);
  return text;
}

static gboolean
spills_at (KilnTestWindow *ui, KilnDocument *document, guint line)
{
  g_autoptr (GHashTable) lines =
      kiln_spills_find (ui->bench->scheduler, kiln_window_get_asm_watch (ui->window),
                        kiln_document_get_path (document));

  return g_hash_table_contains (lines, GUINT_TO_POINTER (line));
}

static void
check_links (KilnTestWindow *ui, GtkWidget *list)
{
  KilnTabs *tabs = kiln_window_get_tabs (ui->window);

  g_signal_emit_by_name (kiln_test_find_in (list, GTK_TYPE_LIST_VIEW), "activate",
                         find_row (kiln_window_get_asm_watch (ui->window), 0, "v_floor"));
  settle (ui);
  g_assert_true (
      g_str_has_suffix (kiln_document_get_path (kiln_tabs_get_document (tabs)), "/op.h"));
  g_assert_cmpuint (kiln_cursor_get_position (kiln_tabs_get_view (tabs)).line, ==, 2);
  kiln_assert_contains (find_cell (list, "linked"), "v_floor");

  kiln_cursor_go_to (kiln_tabs_get_view (tabs), (KilnPosition){ 1, 1 });
  g_assert_null (find_cell (list, "linked"));
}

/* The first line of a signature has no instruction. */
static void
check_signature (KilnTestWindow *ui, KilnDocument *document, GtkWidget *list)
{
  kiln_opener_show (ui->bench->opener, kiln_document_get_path (document), (KilnPosition){ 9, 1 });
  g_assert_cmpstr (kiln_asm_list_get_function (KILN_ASM_LIST (list)), ==, "a_second_kernel");
  kiln_opener_show (ui->bench->opener, kiln_document_get_path (document), (KilnPosition){ 7, 1 });
  g_assert_cmpstr (kiln_asm_list_get_function (KILN_ASM_LIST (list)), ==, "k");
}

static void
check_whole_names (KilnTestWindow *ui)
{
  gtk_window_set_default_size (GTK_WINDOW (ui->window), 1024, 600);
  kiln_wait_until (gtk_widget_get_width (GTK_WIDGET (ui->window)) <= 1024);
  kiln_test_window_draw (ui);
  g_assert_false (pango_layout_is_ellipsized (
      gtk_label_get_layout (kiln_test_await (GTK_TYPE_LABEL, "All Kernels"))));
}

static void
check_search (KilnTestWindow *ui)
{
  GtkWidget *targets = kiln_test_await (GTK_TYPE_DROP_DOWN, "Target");
  KilnAsmSide *side = kiln_asm_watch_get_side (kiln_window_get_asm_watch (ui->window), 0);
  GtkEditable *search;

  gtk_widget_activate (targets);
  search = kiln_test_await (GTK_TYPE_SEARCH_ENTRY, NULL);
  gtk_editable_set_text (search, "x103");
  g_signal_emit_by_name (search, "activate");
  g_assert_cmpstr (kiln_device_get_id (kiln_asm_side_get_target (side)->device), ==,
                   "offline:gfx1030");
}

static void
check_comparison (KilnTestWindow *ui, GtkWidget *list)
{
  GtkToggleButton *compare =
      kiln_test_find (GTK_TYPE_TOGGLE_BUTTON, "Compare with Another Target or Profile");

  gtk_toggle_button_set_active (compare, TRUE);
  g_assert_cmpuint (kiln_asm_watch_get_table (settle (ui))->n_other_instructions, ==, 1);
  kiln_wait_until (kiln_test_shows ("Rows with other instructions: 1."));
  kiln_assert_contains (find_cell (list, "removed"), "v_floor");
  kiln_assert_contains (find_cell (list, "added"), "v_ceil");
  gtk_toggle_button_set_active (compare, FALSE);
}

static void
test_following (void)
{
  g_autoptr (KilnTestWindow) ui = NULL;
  g_autoptr (KilnAsmTable) before = NULL;
  KilnDocument *document;
  KilnAsmWatch *watch;
  GtkWidget *list;

  if (!kiln_test_need_offline (AMD))
    return;

  ui = kiln_test_window_new ();
  kiln_test_folder_write (ui->bench->folder, "a.cl", SOURCE);
  kiln_test_folder_write (ui->bench->folder, "op.h", HEADER);
  kiln_test_folder_write (ui->bench->folder, "p.kiln", PROJECT);
  kiln_test_bench_open (ui->bench, "p.kiln");
  document = kiln_test_window_get_document (ui);
  g_assert_cmpstr (kiln_device_get_id (kiln_test_bench_get_build (ui->bench)->device), ==, AMD);

  kiln_test_window_activate (ui, "show-assembly");
  list = kiln_test_await (KILN_TYPE_ASM_LIST, NULL);
  watch = settle (ui);
  g_assert_true (kiln_test_shows ("Spills: 0 bytes · Occupancy: 10 of 10 waves"));
  g_assert_false (spills_at (ui, document, 5));
  check_links (ui, list);
  check_comparison (ui, list);
  check_signature (ui, document, list);
  check_whole_names (ui);

  kiln_test_replace (document, "N 4", "N 40");
  g_assert_true (kiln_asm_watch_is_stale (watch));
  settle (ui);
  g_assert_false (kiln_asm_watch_is_stale (watch));
  g_assert_true (kiln_test_shows ("Registers: 24 (+"));
  g_assert_true (spills_at (ui, document, 5));

  /* The marks move with the text, before any build. */
  kiln_test_replace (document, "kernel", "\n\n\n\n\nbroken kernel");
  g_assert_true (spills_at (ui, document, 10) && !spills_at (ui, document, 5));
  before = kiln_asm_table_ref (kiln_asm_watch_get_table (settle (ui)));
  g_assert_true (kiln_test_shows ("The program does not build"));
  g_assert_true (kiln_asm_watch_is_stale (watch) && before->totals[0] > 0);

  /* A page that is out of sight builds nothing, and catches up when it is back. */
  kiln_test_window_activate (ui, "hide-assembly");
  kiln_test_replace (document, "broken ", "");
  g_assert_true (kiln_asm_watch_get_table (settle (ui)) == before);
  kiln_wait_until (spills_at (ui, document, 10));
  kiln_test_window_activate (ui, "show-assembly");
  kiln_test_await (KILN_TYPE_ASM_LIST, NULL);
  g_assert_false (kiln_asm_watch_is_stale (settle (ui)));
  check_search (ui);

  kiln_test_window_activate (ui, "run");
  kiln_wait_until (kiln_test_shows ("AMD gfx900 only builds"));
}

static void
test_choosing (void)
{
  g_autoptr (KilnTestWindow) ui = NULL;
  GtkCheckButton *check;

  if (!kiln_test_need_offline (AMD))
    return;

  ui = kiln_test_window_new ();
  kiln_offline_chooser_show (GTK_WIDGET (ui->window), ui->bench->devices);
  kiln_wait_until (!kiln_device_selection_is_searching_offline (ui->bench->devices));
  kiln_wait_until (kiln_test_shows ("gfx900 (Vega"));
  check = GTK_CHECK_BUTTON (gtk_widget_get_ancestor (
      kiln_test_find (GTK_TYPE_LABEL, "gfx900 (Vega, Radeon RX Vega 64)"), GTK_TYPE_CHECK_BUTTON));
  gtk_check_button_set_active (check, TRUE);

  g_assert_true (g_strv_contains (kiln_device_selection_get_patterns (ui->bench->devices), AMD));
  g_assert_cmpuint (kiln_device_selection_get_devices (ui->bench->devices)->len, ==, 2);
  g_assert_cmpuint (kiln_device_selection_get_runners (ui->bench->devices)->len, ==, 1);

  g_signal_emit_by_name (kiln_test_await (GTK_TYPE_BUTTON, "Look Again"), "clicked");
  g_assert_true (kiln_device_selection_is_searching_offline (ui->bench->devices));
  kiln_close_dialog (kiln_test_find (KILN_TYPE_OFFLINE_CHOOSER, NULL));
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("oclgrind");
  g_test_add_func ("/assembly-window/following", test_following);
  g_test_add_func ("/assembly-window/choosing", test_choosing);
  return g_test_run ();
}
