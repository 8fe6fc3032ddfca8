#include "engine/devices/kiln-device-list-private.h"
#include "engine/remote/kiln-host.h"
#include "kiln-test-folder.h"
#include "workbench/devices/kiln-device-choice.h"

#define SEED 1

#define POCL                                                                                       \
  "[{'platform': <'Portable Computing Language'>, 'name': <'Xeon @ 2GHz'>, 'type': <@t 2>}]"
#define GPU "[{'platform': <'NVIDIA CUDA'>, 'name': <'H200'>, 'type': <@t 4>}]"

static void
test_names (void)
{
  static const char *const good[] = {
    "box",    "gpu-2.lab.test",    "me@box",   "first.last@realm@box", "127.0.0.1", "::1",
    "me@::1", "ssh://me@box:2222", "jump+box",
  };
  static const char *const bad[] = {
    "",
    "-v",
    "-oBatchMode=no",
    "me@-v",
    "ssh://-v",
    "box ",
    "box\n",
    "a;b",
    "$(a)",
    "`a`",
    "a'b",
    "%h",
    "me@",
    "@box",
    "box:22",
    "a/b",
    "bäx",
    "\xff",
    KILN_HOST_OUTSIDE,
  };

  for (gsize i = 0; i < G_N_ELEMENTS (good); i++)
    g_assert_true (kiln_host_check_name (good[i], NULL));
  for (gsize i = 0; i < G_N_ELEMENTS (bad); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (kiln_host_check_name (bad[i], &error));
      g_assert_true (g_utf8_validate (error->message, -1, NULL));
    }
}

static void
test_random_names_stay_names (void)
{
  static const char *const pieces[] = { "a", "b1", "ssh://", "@", ":",  "-", ".", "_",
                                        " ", "'",  "$",      ";", "\n", "%", "*", "22" };
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_NONE);
  guint n_taken = 0;

  for (int round = 0; round < 3000; round++)
    {
      g_autoptr (GString) name = g_string_new (NULL);
      g_auto (GStrv) argv = NULL;
      guint argc;

      for (int n = g_rand_int_range (random, 1, 5); n > 0; n--)
        g_string_append (name, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
      if (!kiln_host_check_name (name->str, NULL))
        continue;

      n_taken++;
      g_assert_null (strpbrk (name->str, " '$;\n%*"));
      g_assert_true (*name->str != '-' && !strstr (name->str, "@-") && !strstr (name->str, "/-"));
      argv = kiln_host_prepare_command (name->str, NULL, 1, launcher, NULL);
      argc = g_strv_length (argv);
      g_assert_cmpstr (argv[argc - 3], ==, "--");
      g_assert_cmpstr (argv[argc - 2], ==, name->str);
    }
  g_assert_cmpuint (n_taken, >, 100);
}

static void
add (KilnDeviceList *list, const char *host, const char *stem, const char *devices)
{
  g_autoptr (GPtrArray) drivers =
      g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_driver_unref);
  g_autoptr (GVariant) parsed =
      g_variant_parse (G_VARIANT_TYPE ("aa{sv}"), devices, NULL, NULL, NULL);
  g_autoptr (GVariant) packed = NULL;
  g_autoptr (GPtrArray) unpacked = NULL;

  g_ptr_array_add (drivers, kiln_driver_new (stem, "lib.so"));
  packed = g_variant_ref_sink (kiln_driver_list_pack (drivers));
  unpacked = host != NULL ? kiln_driver_list_unpack (packed, host) : g_ptr_array_ref (drivers);
  kiln_device_list_set_devices (list, unpacked->pdata[0], parsed);
}

/* What is absent follows a question mark. */
static void
assert_choice (KilnDeviceList *list, const char *pattern, const char *expected)
{
  g_autoptr (KilnDeviceChoice) choice =
      kiln_device_list_choose (list, (const char *[]){ pattern, NULL }, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < choice->devices->len; i++)
    g_string_append_printf (text, "%s ", kiln_device_get_id (choice->devices->pdata[i]));
  for (guint i = 0; i < choice->missing->len; i++)
    {
      const KilnAbsence *absence = choice->missing->pdata[i];

      g_string_append_printf (text, "?%s ", absence->pattern != NULL ? absence->pattern : "");
    }
  g_assert_cmpstr (g_strchomp (text->str), ==, expected);
}

static void
test_patterns (void)
{
  g_autoptr (KilnDeviceList) list = kiln_device_list_new ();

  add (list, "nvidia-box", "pocl", POCL);
  add (list, "me@box", "pocl", POCL);
  add (list, "me@box", "nvidia", GPU);
  assert_choice (list, NULL, "?");

  add (list, NULL, "pocl", POCL);
  assert_choice (list, NULL, "pocl:0");
  assert_choice (list, "pocl:0", "pocl:0");
  assert_choice (list, "pocl:0@me@box", "pocl:0@me@box");
  assert_choice (list, "h200@me@box", "nvidia:0@me@box");
  assert_choice (list, "me@box", "nvidia:0@me@box pocl:0@me@box");
  assert_choice (list, "@NVIDIA-box", "pocl:0@nvidia-box");
  assert_choice (list, "nvidia", "nvidia:0@me@box");
  assert_choice (list, "xeon @ 2", "pocl:0 pocl:0@me@box pocl:0@nvidia-box");
  assert_choice (list, "pocl:0@box", "?pocl:0@box");

  kiln_device_list_set_host_problem (list, "me@box", "Gone.");
  assert_choice (list, "all", "pocl:0 pocl:0@nvidia-box ?me@box");
  assert_choice (list, "pocl:0", "pocl:0");
  assert_choice (list, "pocl:0@me@box", "?pocl:0@me@box");

  kiln_device_list_retain (list, "me@box", NULL);
  assert_choice (list, "all", "pocl:0 pocl:0@nvidia-box");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/names/good-and-bad", test_names);
  g_test_add_func ("/names/random", test_random_names_stay_names);
  g_test_add_func ("/names/patterns", test_patterns);
  return g_test_run ();
}
