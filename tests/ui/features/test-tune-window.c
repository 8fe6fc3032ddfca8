#include "kiln-test-window.h"
#include "ui/features/tune/kiln-heat-map.h"

#define SOURCE                                                                                     \
  "kernel void k(global int *out) {\n"                                                             \
  "  out[get_global_id(0)] = MODE == 1 ? 5 : 7;\n"                                                 \
  "}\n"
#define PROJECT                                                                                    \
  "[Kiln Project]\nVersion=1\nEntry=a.cl\n[Profile P]\nOptions=-DMODE=0 -w\n"                      \
  "[Run R]\nGlobal=8\nArg.out=zeros:8\n"
#define STALE "has changed since"

static void
type_values (const char *text)
{
  GtkWidget *form = kiln_test_await (g_type_from_name ("KilnSweepForm"), NULL);

  gtk_text_buffer_set_text (gtk_text_view_get_buffer (kiln_test_find_in (form, GTK_TYPE_TEXT_VIEW)),
                            text, -1);
}

static GtkColumnView *
await_table (void)
{
  return kiln_test_find_in (kiln_test_await (g_type_from_name ("KilnVariantTable"), NULL),
                            GTK_TYPE_COLUMN_VIEW);
}

static void
sort_and_select_first (guint column_index)
{
  GtkColumnView *table = await_table ();
  g_autoptr (GtkColumnViewColumn) column =
      g_list_model_get_item (gtk_column_view_get_columns (table), column_index);

  gtk_column_view_sort_by_column (table, column, GTK_SORT_ASCENDING);
  gtk_selection_model_select_item (gtk_column_view_get_model (table), 0, TRUE);
}

static void
test_sweep (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  g_autofree char *stored = NULL;
  KilnDocument *document;
  KilnProgram *program;

  kiln_test_bench_use_devices (ui->bench, kiln_test_get_quick_driver ());
  kiln_test_folder_write (ui->bench->folder, "a.cl", SOURCE);
  kiln_test_folder_write (ui->bench->folder, "p.kiln", PROJECT);
  kiln_test_bench_open (ui->bench, "p.kiln");
  document = kiln_test_window_get_document (ui);
  program = kiln_scheduler_get_program (ui->bench->scheduler);

  kiln_test_window_activate (ui, "show-tune");
  kiln_wait_until (kiln_test_shows ("Values to Try in “R”"));
  type_values ("MODE=1,1");
  kiln_wait_until (kiln_test_shows ("has the value 1 twice"));
  type_values ("MODE=10,1");
  gtk_widget_activate_action (kiln_test_await (g_type_from_name ("KilnTunePage"), NULL),
                              "tune.start", NULL);
  kiln_test_await (GTK_TYPE_BUTTON, "Keep as a Profile");
  g_assert_true (kiln_test_shows ("Winner: MODE=10"));

  sort_and_select_first (1);
  kiln_wait_until (kiln_test_shows ("MODE=1 · wrong result\nout[0] is 5, but 7 was expected"));
  kiln_test_click ("Map");
  kiln_test_await (KILN_TYPE_HEAT_MAP, NULL);
  kiln_test_window_draw (ui);

  /* A winner of other code cannot be kept, until the edit is taken back. */
  kiln_test_replace (document, "7", "8");
  kiln_wait_until (kiln_test_shows (STALE));
  g_assert_null (kiln_test_find (GTK_TYPE_BUTTON, "Keep as a Profile"));
  kiln_test_replace (document, ": 8", ": 7");
  kiln_test_click ("Keep as a Profile");
  kiln_wait_until (kiln_test_shows ("Kept the winner"));
  stored = kiln_project_to_data (kiln_program_get_project (program));
  kiln_assert_contains (stored, "Options=-w -DMODE=10");
  kiln_assert_contains (stored, "Try.MODE=10,1");
  g_assert_cmpstr (kiln_program_get_profile (program), ==, "P");

  /* A new page finds the results again, and runs nothing for that. */
  kiln_test_window_activate (ui, "hide-tune");
  kiln_wait_until (!kiln_test_shows ("Winner"));
  kiln_test_window_activate (ui, "show-tune");
  kiln_wait_until (kiln_test_shows ("2 from an earlier sweep"));
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("oclgrind");
  g_test_add_func ("/tune-window/sweep", test_sweep);
  return g_test_run ();
}
