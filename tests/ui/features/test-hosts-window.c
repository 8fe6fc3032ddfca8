#include "config.h"

#include "core/kiln-sandbox.h"
#include "kiln-test-sshd.h"
#include "kiln-test-window.h"
#include "ui/features/hosts/kiln-host-row.h"
#include "ui/features/hosts/kiln-hosts-group.h"

static KilnTestSshd *
start_server (void)
{
  KilnTestSshd *sshd = kiln_test_sshd_new ();

  if (sshd != NULL)
    kiln_test_sshd_set_login (sshd, "OCL_ICD_VENDORS=pocl.icd");
  return sshd;
}

static void
be_patient (KilnTestBench *bench)
{
  kiln_engine_set_load_timeout (kiln_workspace_get_engine (bench->workspace), 9999);
}

static gboolean
has_device (KilnTestBench *bench, const char *id)
{
  g_autoptr (GPtrArray) found =
      kiln_device_list_match (kiln_device_selection_get_available (bench->devices), id, NULL);

  return found != NULL;
}

static void
enter_host (GtkWidget *group, const char *name)
{
  GtkWidget *entry = kiln_test_find_in (group, GTK_TYPE_ENTRY);

  gtk_editable_set_text (GTK_EDITABLE (entry), name);
  g_signal_emit_by_name (entry, "activate");
}

static void
test_preferences (void)
{
  g_autoptr (KilnTestSshd) sshd = start_server ();
  g_autoptr (KilnTestWindow) ui = NULL;
  GtkWidget *group;

  if (sshd == NULL)
    return;

  ui = kiln_test_window_new ();
  be_patient (ui->bench);
  gtk_widget_activate_action (GTK_WIDGET (ui->window), "app.add-host", NULL);
  group = kiln_test_await (KILN_TYPE_HOSTS_GROUP, NULL);

  enter_host (group, "-v <b>");
  kiln_wait_until (kiln_test_shows ("“-v <b>” is not a host name"));
  enter_host (group, "closed");
  kiln_wait_until (kiln_test_shows ("The host cannot be reached."));
  enter_host (group, " box ");
  kiln_wait_until (has_device (ui->bench, "pocl:0@box"));

  kiln_test_bench_use_devices (ui->bench, "pocl:0@box");
  kiln_test_bench_open (ui->bench, "main.cl");
  g_assert_cmpint (kiln_test_bench_get_build (ui->bench)->status, ==, KILN_BUILD_OK);
  g_assert_cmpstr (kiln_device_get_host (kiln_test_bench_get_build (ui->bench)->device), ==, "box");

  kiln_test_click ("Remove closed");
  kiln_wait_until (!kiln_test_shows ("The host cannot be reached."));
  kiln_test_click ("Remove box");
  kiln_wait_until (kiln_test_find (KILN_TYPE_HOST_ROW, NULL) == NULL);
  g_assert_false (has_device (ui->bench, "pocl:0@box"));
  if (gtk_widget_get_root (group) != GTK_ROOT (ui->window))
    gtk_window_close (GTK_WINDOW (gtk_widget_get_root (group)));
}

static void
test_silent_host_holds_up_nothing (void)
{
  g_autoptr (KilnTestSshd) sshd = start_server ();
  g_autoptr (KilnTestBench) bench = NULL;
  g_auto (GStrv) absent = NULL;

  if (sshd == NULL)
    return;

  bench = kiln_test_bench_new ();
  be_patient (bench);
  kiln_device_selection_set_hosts (bench->devices, (const char *[]){ "silent", NULL });
  kiln_test_bench_use_devices (bench, "pocl:0 pocl:0@silent pocl:0@box");
  kiln_test_bench_open (bench, "main.cl");
  g_assert_cmpint (kiln_test_bench_get_build (bench)->status, ==, KILN_BUILD_OK);
  g_assert_true (kiln_device_selection_is_connecting (bench->devices, "silent"));

  /* A pattern, as from a project or a session, adds no host. */
  absent = kiln_device_selection_dup_absent (bench->devices);
  g_assert_cmpstrv (absent, ((const char *[]){ "pocl:0@box", NULL }));
  kiln_wait_until (kiln_test_sshd_count_calls (sshd) > 0);
  g_assert_cmpuint (kiln_test_sshd_count_calls (sshd), ==, 1);
}

static void
test_command_line (void)
{
  g_autoptr (KilnTestSshd) sshd = start_server ();
  g_autoptr (KilnTestWindow) ui = NULL;

  if (sshd == NULL)
    return;

  ui = kiln_test_window_start ((const char *[]){ "--host", "box", "--host=unknown", NULL });
  be_patient (ui->bench);
  kiln_wait_until (has_device (ui->bench, "pocl:0@box"));
  gtk_menu_button_popup (kiln_test_await (GTK_TYPE_MENU_BUTTON, "Devices"));
  kiln_test_await (GTK_TYPE_LABEL, "PoCL on box");
  kiln_wait_until (kiln_test_shows ("unknown: The host’s key is not known."));

  kiln_device_selection_set_hosts (ui->bench->devices, (const char *[]){ NULL });
  g_assert_true (has_device (ui->bench, "pocl:0@box"));
}

static void
test_closed_sandbox (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnTestWindow) ui = NULL;
  g_auto (GValue) copied = G_VALUE_INIT;

  g_setenv ("KILN_FLATPAK_INFO", kiln_test_folder_write (folder, "info", "[Application]\n"), TRUE);
  ui = kiln_test_window_new ();
  g_unsetenv ("KILN_FLATPAK_INFO");

  gtk_menu_button_popup (kiln_test_await (GTK_TYPE_MENU_BUTTON, "Devices"));
  kiln_wait_until (kiln_test_shows ("A GPU may be missing"));
  g_signal_emit_by_name (kiln_test_await (GTK_TYPE_BUTTON, "Copy the Flatpak Command"), "clicked");
  g_value_init (&copied, G_TYPE_STRING);
  g_assert_true (gdk_content_provider_get_value (
      gdk_clipboard_get_content (gtk_widget_get_clipboard (GTK_WIDGET (ui->window))), &copied,
      NULL));
  g_assert_cmpstr (g_value_get_string (&copied), ==, KILN_SANDBOX_OPENING_COMMAND);
}

int
main (int argc, char **argv)
{
  g_setenv ("OCL_ICD_VENDORS", "pocl.icd", TRUE);
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/hosts/preferences", test_preferences);
  g_test_add_func ("/hosts/silent-host-holds-up-nothing", test_silent_host_holds_up_nothing);
  g_test_add_func ("/hosts/closed-sandbox", test_closed_sandbox);
  g_test_add_func ("/hosts/command-line", test_command_line);
  return g_test_run ();
}
