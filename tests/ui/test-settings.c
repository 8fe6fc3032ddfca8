#include "kiln-settings.h"
#include "kiln-test-bench.h"

static void
turn_off (const char *path)
{
  g_autoptr (KilnSettings) settings = kiln_settings_new (path);

  g_assert_true (kiln_settings_get_build_while_typing (settings));
  g_object_set (settings, "build-while-typing", FALSE, NULL);
  kiln_wait_until (!kiln_settings_is_storing (settings));
}

static void
assert_off (const char *path)
{
  g_autoptr (KilnSettings) settings = kiln_settings_new (path);

  g_assert_false (kiln_settings_get_build_while_typing (settings));
}

static void
test_reads_version_1 (void)
{
  assert_off (g_test_get_filename (G_TEST_DIST, "ui", "settings-version-1.ini", NULL));
}

static void
test_reads_every_key_of_version_1 (void)
{
  g_autoptr (KilnSettings) settings =
      kiln_settings_new (g_test_get_filename (G_TEST_DIST, "ui", "settings-version-1.ini", NULL));
  g_autofree char *style = NULL, *scheme = NULL, *font = NULL;
  gboolean custom, spaces, indent;
  int zoom, tab_width;

  g_object_get (settings, "style", &style, "scheme", &scheme, "use-custom-font", &custom, "font",
                &font, "zoom", &zoom, "tab-width", &tab_width, "insert-spaces", &spaces,
                "auto-indent", &indent, NULL);
  g_assert_cmpint (kiln_settings_get_time_limit (settings), ==, 30);
  g_assert_cmpstr (style, ==, "dark");
  g_assert_cmpstr (scheme, ==, "cobalt");
  g_assert_cmpstr (font, ==, "Source Code Pro 12");
  g_assert_cmpint (zoom, ==, 120);
  g_assert_cmpint (tab_width, ==, 8);
  g_assert_true (custom && !spaces && !indent);
}

static void
test_ignores_bad_values (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnSettings) settings = kiln_settings_new (kiln_test_folder_write (
      folder, "bad.ini", "[Kiln]\ntab-width=0\ntime-limit=soon\nzoom=290\n"));
  int tab_width, zoom;

  kiln_settings_step_zoom (settings, 5);
  g_object_get (settings, "tab-width", &tab_width, "zoom", &zoom, NULL);
  g_assert_cmpint (tab_width, ==, 4);
  g_assert_cmpint (zoom, ==, 300);
  g_assert_cmpint (kiln_settings_get_time_limit (settings), ==, KILN_DEFAULT_TIMEOUT);
  kiln_wait_until (!kiln_settings_is_storing (settings));
}

static void
test_stores (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *fresh = kiln_test_folder_get (folder, "new/settings.ini");
  const char *damaged = kiln_test_folder_write (folder, "damaged.ini", "\x01 what");

  turn_off (fresh);
  assert_off (fresh);
  turn_off (damaged);
  assert_off (damaged);
}

static void
test_spares_what_it_does_not_know (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *same = kiln_test_folder_write (folder, "same.ini", "[Kiln]\nversion=1\nfuture=Big\n");
  const char *newer = kiln_test_folder_write (folder, "newer.ini", "[Kiln]\nversion=2\n");
  g_autofree char *same_text = NULL;
  g_autofree char *newer_text = NULL;

  turn_off (same);
  turn_off (newer);
  same_text = kiln_test_dup_file (same);
  newer_text = kiln_test_dup_file (newer);
  kiln_assert_contains (same_text, "future=Big");
  g_assert_cmpstr (newer_text, ==, "[Kiln]\nversion=2\n");
}

static void
test_hosts (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *path =
      kiln_test_folder_write (folder, "a.ini", "[Kiln]\nversion=1\nhosts=one  -v a;b two one\n");
  g_autoptr (KilnSettings) settings = kiln_settings_new (path);
  g_autoptr (KilnSettings) reread = NULL;
  g_auto (GStrv) hosts = NULL;

  g_assert_false (kiln_settings_add_host (settings, "two", NULL));
  g_assert_false (kiln_settings_add_host (settings, "three four", NULL));
  g_assert_true (kiln_settings_add_host (settings, "me@three", NULL));
  kiln_settings_remove_host (settings, "one");
  kiln_wait_until (!kiln_settings_is_storing (settings));

  reread = kiln_settings_new (path);
  hosts = kiln_settings_dup_hosts (reread);
  g_assert_cmpstrv (hosts, ((const char *[]){ "two", "me@three", NULL }));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/settings/reads-version-1", test_reads_version_1);
  g_test_add_func ("/settings/reads-every-key-of-version-1", test_reads_every_key_of_version_1);
  g_test_add_func ("/settings/ignores-bad-values", test_ignores_bad_values);
  g_test_add_func ("/settings/stores", test_stores);
  g_test_add_func ("/settings/spares-what-it-does-not-know", test_spares_what_it_does_not_know);
  g_test_add_func ("/settings/hosts", test_hosts);
  return g_test_run ();
}
