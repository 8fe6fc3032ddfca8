#include "kiln-test-bench.h"
#include "ui/base/kiln-settings.h"

#define GROUP "[io/github/clkiln/Kiln]\n"
#define STORE "glib-2.0/settings/keyfile"

static char *
read_sample (const char *name)
{
  return kiln_test_dup_file (g_test_get_filename (G_TEST_DIST, "data", "formats", name, NULL));
}

static int
get_int (KilnSettings *settings, const char *name)
{
  int value;

  g_object_get (settings, name, &value, NULL);
  return value;
}

static void
assert_sample_values (KilnTestFolder *folder)
{
  g_autoptr (KilnSettings) settings = kiln_settings_new (folder->path);
  g_auto (GStrv) hosts = kiln_settings_dup_hosts (settings);
  g_autofree char *style = NULL, *scheme = NULL, *font = NULL;
  gboolean custom, spaces, indent;

  g_object_get (settings, "style", &style, "scheme", &scheme, "use-custom-font", &custom, "font",
                &font, "insert-spaces", &spaces, "auto-indent", &indent, NULL);
  g_assert_false (kiln_settings_get_build_while_typing (settings));
  g_assert_cmpint (kiln_settings_get_time_limit (settings), ==, 30);
  g_assert_cmpstr (style, ==, "dark");
  g_assert_cmpstr (scheme, ==, "cobalt");
  g_assert_cmpstr (font, ==, "Source Code Pro 12");
  g_assert_cmpint (get_int (settings, "zoom"), ==, 120);
  g_assert_cmpint (get_int (settings, "tab-width"), ==, 8);
  g_assert_true (custom && !spaces && !indent);
  g_assert_cmpstrv (hosts, ((const char *[]){ "one", "me@two", NULL }));
}

static void
test_skips_bad_values (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnSettings) settings = NULL;
  g_autofree char *style = NULL;

  kiln_test_folder_write (folder, STORE,
                          GROUP "tab-width=0\ntime-limit=soon\nstyle='pink'\n"
                                "build-while-typing=perhaps\nfuture=Big\nzoom=290\n");
  settings = kiln_settings_new (folder->path);
  g_object_get (settings, "style", &style, NULL);
  g_assert_cmpstr (style, ==, "system");
  g_assert_cmpint (get_int (settings, "tab-width"), ==, 4);
  g_assert_cmpint (kiln_settings_get_time_limit (settings), ==, KILN_DEFAULT_TIMEOUT);
  g_assert_true (kiln_settings_get_build_while_typing (settings));

  kiln_settings_step_zoom (settings, 5);
  g_assert_cmpint (get_int (settings, "zoom"), ==, 300);
}

static void
test_reads_version_1 (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autofree char *sample = read_sample ("gsettings-1.keyfile");

  kiln_test_folder_write (folder, STORE, sample);
  assert_sample_values (folder);
}

static void
test_stores_and_notifies (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnSettings) settings = NULL;
  g_autoptr (KilnSettings) other = NULL;
  guint n_own = 0, n_other = 0;

  settings = kiln_settings_new (folder->path);
  other = kiln_settings_new (folder->path);
  g_signal_connect_swapped (settings, "notify::zoom", G_CALLBACK (kiln_test_count), &n_own);
  g_signal_connect_swapped (other, "notify::zoom", G_CALLBACK (kiln_test_count), &n_other);

  g_object_set (settings, "zoom", 150, NULL);
  g_object_set (settings, "zoom", 150, NULL);
  g_assert_cmpuint (n_own, ==, 1);
  kiln_wait_until (n_other > 0);
  g_assert_cmpint (get_int (other, "zoom"), ==, 150);
}

static void
test_keeps_the_last_of_quick_changes (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnSettings) settings = kiln_settings_new (folder->path);
  g_autoptr (KilnSettings) reread = NULL;
  guint n_changes = 0;

  g_signal_connect_swapped (settings, "notify::zoom", G_CALLBACK (kiln_test_count), &n_changes);
  for (int i = 0; i < 5; i++)
    kiln_settings_step_zoom (settings, 1);
  kiln_settings_flush (settings);
  while (g_main_context_iteration (NULL, FALSE))
    continue;

  reread = kiln_settings_new (folder->path);
  g_assert_cmpint (get_int (reread, "zoom"), ==, 150);
  g_assert_cmpuint (n_changes, ==, 5);
}

static void
test_works_without_a_place_to_store (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnSettings) settings = NULL;

  kiln_test_folder_write (folder, "glib-2.0", "a file where the folder would be");
  g_test_expect_message ("Kiln", G_LOG_LEVEL_MESSAGE, "*cannot be stored*");
  settings = kiln_settings_new (folder->path);
  g_test_assert_expected_messages ();

  kiln_settings_step_zoom (settings, 1);
  g_assert_cmpint (get_int (settings, "zoom"), ==, 110);
}

static void
test_hosts (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnSettings) settings = NULL;
  g_autoptr (KilnSettings) reread = NULL;
  g_auto (GStrv) hosts = NULL;

  kiln_test_folder_write (folder, STORE, GROUP "hosts=['one', '-v', 'a;b', 'two', 'one']\n");
  settings = kiln_settings_new (folder->path);
  g_assert_false (kiln_settings_add_host (settings, "two", NULL));
  g_assert_false (kiln_settings_add_host (settings, "three four", NULL));
  g_assert_true (kiln_settings_add_host (settings, "me@three", NULL));
  kiln_settings_remove_host (settings, "one");
  kiln_settings_flush (settings);

  reread = kiln_settings_new (folder->path);
  hosts = kiln_settings_dup_hosts (reread);
  g_assert_cmpstrv (hosts, ((const char *[]){ "two", "me@three", NULL }));
}

int
main (int argc, char **argv)
{
  g_unsetenv ("GSETTINGS_BACKEND");
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/settings/skips-bad-values", test_skips_bad_values);
  g_test_add_func ("/settings/reads-version-1", test_reads_version_1);
  g_test_add_func ("/settings/stores-and-notifies", test_stores_and_notifies);
  g_test_add_func ("/settings/keeps-the-last-of-quick-changes",
                   test_keeps_the_last_of_quick_changes);
  g_test_add_func ("/settings/works-without-a-place-to-store", test_works_without_a_place_to_store);
  g_test_add_func ("/settings/hosts", test_hosts);
  return g_test_run ();
}
