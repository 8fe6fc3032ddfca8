#include "config.h"

#include <glib/gstdio.h>

#include "engine/processes/kiln-install.h"
#include "kiln-test-window.h"

/* This holds the user's data and configuration, which name a mock as the default browser. */
static KilnTestFolder *home;

/* The mock links "opened" to the page. It cannot start until its working folder exists. */
static void
register_browser (void)
{
  g_autofree char *entry = g_strdup_printf ("[Desktop Entry]\n"
                                            "Type=Application\n"
                                            "Name=Browser\n"
                                            "Exec=ln -s %%f opened\n"
                                            "Path=%s/browser\n"
                                            "MimeType=text/html;\n",
                                            home->path);

  kiln_test_folder_write (home, "applications/browser.desktop", entry);
  kiln_test_folder_write (home, "mimeapps.list",
                          "[Default Applications]\ntext/html=browser.desktop\n");
  g_setenv ("XDG_CONFIG_HOME", home->path, TRUE);
  g_setenv ("XDG_DATA_HOME", home->path, TRUE);
}

static void
activate (KilnTestWindow *ui, const char *action)
{
  g_assert_true (gtk_widget_activate_action (GTK_WIDGET (ui->window), action, NULL));
}

static void
assert_opens_manual (KilnTestWindow *ui, const char *action)
{
  const char *folder = kiln_test_folder_get (home, "browser");
  const char *link = kiln_test_folder_get (home, "browser/opened");
  g_autofree char *manual = kiln_install_find_manual ();
  g_autofree char *opened = NULL;

  g_assert_no_errno (g_mkdir (folder, 0700));
  activate (ui, action);
  kiln_wait_until (g_file_test (link, G_FILE_TEST_EXISTS));
  opened = g_file_read_link (link, NULL);
  g_assert_cmpstr (opened, ==, manual);
  g_assert_no_errno (g_remove (link));
  g_assert_no_errno (g_rmdir (folder));
}

static void
test_open (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();

  assert_opens_manual (ui, "app.help");
  assert_opens_manual (ui, "app.context-help");
}

static void
test_failure (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();

  activate (ui, "app.help");
  kiln_test_await (GTK_TYPE_LABEL, "Could Not Open the Manual");
  g_assert_true (kiln_test_shows ("docs/manual.html"));
  kiln_test_click ("Close");
}

static void
test_in_editor (void)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  g_autoptr (GSimpleAction) describe = g_simple_action_new ("describe", NULL);
  guint described = 0;

  g_signal_connect_swapped (describe, "activate", G_CALLBACK (kiln_test_count), &described);
  g_action_map_add_action (G_ACTION_MAP (ui->window), G_ACTION (describe));
  kiln_test_bench_open (ui->bench, "main.cl");
  gtk_widget_grab_focus (GTK_WIDGET (kiln_test_window_get_view (ui)));

  activate (ui, "app.context-help");
  g_assert_cmpuint (described, ==, 1);
  assert_opens_manual (ui, "app.help");

  /* The window is like this without libclang. */
  g_action_map_remove_action (G_ACTION_MAP (ui->window), "describe");
  assert_opens_manual (ui, "app.context-help");
}

int
main (int argc, char **argv)
{
  int status;

  home = kiln_test_folder_new ();
  register_browser ();

  kiln_test_init (&argc, &argv);
  kiln_test_set_drivers ("oclgrind");
  g_test_add_func ("/help/open", test_open);
  g_test_add_func ("/help/failure", test_failure);
  g_test_add_func ("/help/in-editor", test_in_editor);
  status = g_test_run ();
  kiln_test_folder_free (home);
  return status;
}
