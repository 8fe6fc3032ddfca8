#include "kiln-test-window.h"
#include "ui/features/marking/kiln-marks-page.h"

#define KERNEL(body) "kernel void k (global int *out)\n{\n  " body "\n}\n"
#define ENDLESS KERNEL ("for (volatile int i = 0; i < 1;) out[0] = i;")

static KilnTestWindow *
open_project (const char *source)
{
  KilnTestWindow *ui = kiln_test_window_new ();

  kiln_test_bench_use_devices (ui->bench, "oclgrind");
  kiln_test_folder_write (ui->bench->folder, "p/k.kiln",
                          "[Kiln Project]\nVersion=1\nEntry=k.cl\n"
                          "[Run One]\nGlobal=1\nArg.out=zeros:1\nExpect.out=7\n");
  kiln_test_folder_write (ui->bench->folder, "p/k.cl", source);
  kiln_test_bench_open (ui->bench, "p/k.kiln");
  return ui;
}

static void
test_marking (void)
{
  g_autoptr (KilnTestWindow) ui = NULL;
  g_autofree char *csv = NULL;
  KilnMarksPage *page;
  KilnDocument *document;

  if (!kiln_test_need_driver ("oclgrind"))
    return;
  ui = open_project (KERNEL (""));
  kiln_test_folder_write (ui->bench->folder, "class/a.cl", KERNEL ("out[0] = 7;"));
  kiln_test_folder_write (ui->bench->folder, "class/b.cl",
                          KERNEL ("out[1] = 7; float half_way = 1/2;"));
  kiln_test_folder_write (ui->bench->folder, "class/c.cl", ENDLESS);

  /* The code is not at ease beside the table here, but the table needs the height. */
  gtk_window_set_default_size (GTK_WINDOW (ui->window), 900, 600);
  kiln_wait_until (gtk_widget_get_width (GTK_WIDGET (ui->window)) <= 900);
  kiln_test_window_activate (ui, "mark");
  page = kiln_test_await (KILN_TYPE_MARKS_PAGE, NULL);
  kiln_marks_page_mark (page, (const char *[]){ kiln_test_bench_path (ui->bench, "class"), NULL });
  kiln_wait_until (kiln_test_shows ("Marked 2 of 3"));
  kiln_wait_until (kiln_test_shows ("b.cl:3: out of bounds"));
  g_assert_true (kiln_test_shows ("write 1.0f/2"));
  kiln_test_click ("Stop");
  kiln_wait_until (kiln_test_shows ("Stopped after 2 of 3"));
  kiln_wait_until (gtk_widget_get_height (GTK_WIDGET (page)) > 400);
  g_assert_nonnull (gtk_widget_get_focus_child (kiln_test_find_in (page, GTK_TYPE_LIST_VIEW)));

  kiln_marks_page_save (page, kiln_test_bench_path (ui->bench, "marks.csv"));
  kiln_wait_until (kiln_test_shows ("Saved the marks"));
  csv = kiln_test_dup_file (kiln_test_bench_path (ui->bench, "marks.csv"));
  kiln_assert_contains (csv, "\"class/a.cl\",1,1,ok,");
  kiln_assert_contains (csv, "\"class/c.cl\",,1,unmarked,");

  gtk_widget_activate_action (kiln_test_find_in (page, GTK_TYPE_LIST_VIEW), "list.activate-item",
                              "u", 1);
  kiln_wait_until ((document = kiln_test_window_get_document (ui)) != NULL &&
                   g_str_has_suffix (kiln_document_get_path (document), "b.cl"));
  kiln_wait_until (kiln_test_shows ("Ln 3"));
  kiln_test_replace (document, "out[1]", "out[0]");
  kiln_wait_until (kiln_test_shows ("Mark again"));
}

static void
test_marking_again (void)
{
  g_autoptr (KilnTestWindow) ui = NULL;
  KilnMarksPage *page;

  if (!kiln_test_need_driver ("oclgrind"))
    return;
  ui = open_project (KERNEL (""));
  kiln_test_folder_write (ui->bench->folder, "class/a.cl", KERNEL ("out[0] = 8;"));
  kiln_test_window_activate (ui, "mark");
  page = kiln_test_await (KILN_TYPE_MARKS_PAGE, NULL);
  kiln_marks_page_mark (page, (const char *[]){ kiln_test_bench_path (ui->bench, "class"), NULL });
  kiln_wait_until (kiln_test_shows ("0 of 1 submission passed"));

  /* The teacher mends the test in another editor, and the new marks must follow it. */
  kiln_test_folder_write (ui->bench->folder, "p/k.kiln",
                          "[Kiln Project]\nVersion=1\nEntry=k.cl\n"
                          "[Run One]\nGlobal=1\nArg.out=zeros:1\nExpect.out=8\n");
  kiln_wait_until (kiln_test_shows ("Mark again for new results"));
  kiln_test_replace (kiln_test_window_get_document (ui), "{", "{ ");
  gtk_widget_activate_action (GTK_WIDGET (page), "marks.checks", NULL);
  gtk_widget_activate_action (GTK_WIDGET (page), "marks.again", NULL);
  kiln_wait_until (kiln_test_shows ("1 of 1 submission passed"));
  g_assert_true (kiln_test_shows ("Unsaved changes do not count"));
  g_assert_true (kiln_test_shows ("Nothing was checked"));
}

static void
test_endless_loop (void)
{
  g_autoptr (KilnTestWindow) ui = NULL;

  if (!kiln_test_need_driver ("oclgrind"))
    return;
  ui = open_project (ENDLESS);
  kiln_test_window_activate (ui, "run");
  kiln_wait_until (kiln_test_shows ("a loop may never end"));
  kiln_test_click ("Stop");
  kiln_wait_until (!kiln_test_shows ("a loop may never end"));
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("oclgrind");
  g_test_add_func ("/marks-window/marking", test_marking);
  g_test_add_func ("/marks-window/marking-again", test_marking_again);
  g_test_add_func ("/marks-window/endless-loop", test_endless_loop);
  return g_test_run ();
}
