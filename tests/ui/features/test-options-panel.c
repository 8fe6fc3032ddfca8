#include "kiln-test-window.h"

static void
test_editing (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  GtkWidget *entry;

  kiln_test_bench_open (ui->bench, "main.cl");
  kiln_test_await (GTK_TYPE_LABEL, "No options");
  g_assert_false (kiln_test_shows ("-cl-nv-"));

  kiln_test_click ("Add Define");
  entry = gtk_widget_get_ancestor (gtk_root_get_focus (GTK_ROOT (ui->window)), GTK_TYPE_ENTRY);
  gtk_editable_set_text (GTK_EDITABLE (entry), "1x");
  g_assert_true (gtk_widget_has_css_class (entry, "error"));
  g_assert_true (kiln_test_shows ("1x"));

  gtk_editable_set_text (GTK_EDITABLE (entry), "T=unsigned int");
  g_assert_false (gtk_widget_has_css_class (entry, "error"));
  gtk_drop_down_set_selected (kiln_test_await (GTK_TYPE_DROP_DOWN, "Default"), 1);
  gtk_widget_activate (
      kiln_test_await (ADW_TYPE_ACTION_ROW, kiln_switch_find ("-cl-mad-enable")->title));
  kiln_wait_until (kiln_test_shows ("int -cl-mad-enable"));

  kiln_test_bench_settle (ui->bench);
  kiln_assert_contains (kiln_test_bench_get_build (ui->bench)->options, "-cl-std=CL1.");
  g_assert_nonnull (
      kiln_test_find (GTK_TYPE_LABEL, kiln_test_bench_get_build (ui->bench)->options));

  kiln_test_click ("Remove");
  kiln_test_bench_settle (ui->bench);
  g_assert_null (strstr (kiln_test_bench_get_build (ui->bench)->options, "-DT"));
}

static void
test_foreign_project (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();

  kiln_test_folder_write (
      ui->bench->folder, "p.kiln",
      "[Kiln Project]\nVersion=1\nEntry=main.cl\nDevices=elsewhere;pocl;\n[Profile A]\nOptions=-DA -frob\n");
  kiln_test_bench_open (ui->bench, "p.kiln");
  g_assert_true (kiln_test_shows ("not available: elsewhere"));
  g_assert_cmpstr (kiln_test_bench_get_build (ui->bench)->options, ==, "-DA");

  kiln_test_click ("Review…");
  kiln_test_click ("Allow");
  kiln_test_await (GTK_TYPE_LABEL, "-DA -frob");
  kiln_test_bench_settle (ui->bench);
  g_assert_false (kiln_test_shows ("held back"));

  kiln_test_window_activate (ui, "show-builds");
  kiln_wait_until (kiln_test_shows ("Failed · CL_INVALID_BUILD_OPTIONS"));
}

static void
test_profiles (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  GtkWidget *button;

  kiln_test_folder_write (
      ui->bench->folder, "p.kiln",
      "[Kiln Project]\nVersion=1\nEntry=main.cl\n[Profile A]\nOptions=-DA\n[Profile B_2]\nOptions=-DB\n");
  kiln_test_bench_open (ui->bench, "p.kiln");
  button = kiln_test_await (GTK_TYPE_MENU_BUTTON, "p.kiln · A");

  gtk_widget_activate_action (button, "program.profile", "s", "B_2");
  kiln_test_await (GTK_TYPE_ENTRY, "B");
  kiln_test_bench_settle (ui->bench);
  g_assert_cmpstr (kiln_test_bench_get_build (ui->bench)->options, ==, "-DB");

  gtk_widget_activate_action (button, "program.remove-profile", NULL);
  kiln_test_await (GTK_TYPE_LABEL, "Remove Profile?");
  g_signal_emit_by_name (
      gtk_widget_get_ancestor (kiln_test_await (GTK_TYPE_LABEL, "Remove"), GTK_TYPE_BUTTON),
      "clicked");
  kiln_test_await (GTK_TYPE_LABEL, "• p.kiln · A");

  kiln_wait_until (kiln_test_find (GTK_TYPE_LABEL, "Remove Profile?") == NULL);
  gtk_widget_activate_action (button, "program.add-profile", NULL);
  gtk_editable_set_text (kiln_test_await (GTK_TYPE_ENTRY, "Name"), "<Mine>");
  kiln_test_click ("Add");
  kiln_test_await (GTK_TYPE_LABEL, "• p.kiln · <Mine>");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("pocl");
  g_test_add_func ("/options-panel/editing", test_editing);
  g_test_add_func ("/options-panel/foreign-project", test_foreign_project);
  g_test_add_func ("/options-panel/profiles", test_profiles);
  return g_test_run ();
}
