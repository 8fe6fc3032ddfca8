#include <glib/gstdio.h>
#include <unistd.h>

#include "kiln-test-rig.h"

static const char *
get_reason (KilnEngine *engine, const char *name)
{
  GPtrArray *problems = kiln_device_list_get_problems (kiln_engine_get_devices (engine));

  for (guint i = 0; i < problems->len; i++)
    if (g_str_equal (((KilnDriverProblem *) problems->pdata[i])->name, name))
      return ((KilnDriverProblem *) problems->pdata[i])->reason;
  return NULL;
}

static guint
count_devices (KilnEngine *engine)
{
  return g_list_model_get_n_items (G_LIST_MODEL (kiln_engine_get_devices (engine)));
}

static KilnDevice *
get_device (KilnEngine *engine, guint position)
{
  g_autoptr (KilnDevice) device =
      g_list_model_get_item (G_LIST_MODEL (kiln_engine_get_devices (engine)), position);

  return device;
}

static void
test_real_driver (gconstpointer driver)
{
  static const struct
  {
    const char *id;
    const char *label;
    KilnDeviceKind kind;
  } known[] = {
    { "mesa:0", "Clover", KILN_DEVICE_KIND_SIMULATOR },
    { "pocl:0", "PoCL", KILN_DEVICE_KIND_CPU },
    { "rusticl:0", "rusticl", KILN_DEVICE_KIND_SIMULATOR },
    { "oclgrind:0", "Oclgrind", KILN_DEVICE_KIND_SIMULATOR },
  };
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnEngine) engine = kiln_engine_new ();
  KilnDevice *device;
  gsize row = 0;

  if (!kiln_test_register (folder, driver))
    return;
  while (!g_str_has_prefix (known[row].id, driver))
    row++;

  kiln_test_discover (engine);
  g_assert_cmpuint (count_devices (engine), ==, 1);
  device = get_device (engine, 0);
  g_assert_cmpstr (kiln_device_get_id (device), ==, known[row].id);
  g_assert_cmpstr (kiln_device_get_label (device), ==, known[row].label);
  g_assert_cmpint (kiln_device_get_kind (device), ==, known[row].kind);
  g_assert_cmpstr (kiln_device_get_driver_version (device), !=, "");
  g_assert_cmpstr (kiln_device_get_standards (device)[0], ==, "CL1.1");
  kiln_test_stop (engine);
}

static void
test_broken_drivers_spoil_no_other (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnEngine) engine = kiln_engine_new ();

  kiln_test_register (folder, "fake");
  kiln_test_register (folder, "fake-crashing");
  kiln_test_register (folder, "fake-empty");
  kiln_test_register (folder, "fake-failing");
  kiln_test_folder_write (folder, "vendors/gone.icd", "libgone.so");
  kiln_test_folder_write (folder, "vendors/stranger.icd", "libm.so.6");
  kiln_test_discover (engine);

  kiln_assert_contains (get_reason (engine, "fake-crashing"), "SIGSEGV");
  kiln_assert_contains (get_reason (engine, "fake-crashing"), "last words");
  kiln_assert_contains (get_reason (engine, "fake-empty"), "no device");
  kiln_assert_contains (get_reason (engine, "fake-failing"), "CL_OUT_OF_HOST_MEMORY");
  kiln_assert_contains (get_reason (engine, "gone"), "libgone.so: cannot open");
  kiln_assert_contains (get_reason (engine, "stranger"), "CL_PLATFORM_NOT_FOUND_KHR");

  g_assert_cmpuint (count_devices (engine), ==, 2);
  g_assert_cmpstr (kiln_device_get_name (get_device (engine, 0)), ==, "Radeon Fake 100");
  g_assert_cmpstr (kiln_device_get_name (get_device (engine, 1)), ==, "gfx000�");
  kiln_test_stop (engine);
}

static void
test_hanging_driver_times_out (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnEngine) engine = kiln_engine_new ();

  kiln_test_register (folder, "fake-hanging");
  kiln_engine_set_load_timeout (engine, 0.2);
  kiln_test_discover (engine);
  kiln_assert_contains (get_reason (engine, "fake-hanging"), "timed out");
  kiln_test_stop (engine);
}

static void
test_devices_come_while_another_driver_hangs (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnEngine) engine = kiln_engine_new ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;

  kiln_test_register (folder, "fake-hanging");
  kiln_test_register (folder, "fake");
  kiln_engine_set_load_timeout (engine, 1e6);
  kiln_engine_discover_machine_async (engine, NULL, cancellable, kiln_test_store_result, &result);
  while (count_devices (engine) == 0)
    g_main_context_iteration (NULL, TRUE);

  g_cancellable_cancel (cancellable);
  kiln_engine_discover_finish (engine, kiln_test_await_result (&result), &error);
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_null (get_reason (engine, "fake-hanging"));
  kiln_test_stop (engine);
}

static void
test_an_id_starts_one_driver (void)
{
  static const char *const patterns[] = { "fake:1", "fake:9" };
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  kiln_test_register (folder, "fake");
  kiln_test_register (folder, "fake-other");
  for (guint i = 0; i < G_N_ELEMENTS (patterns); i++)
    {
      g_autoptr (KilnEngine) engine = kiln_engine_new ();
      g_autoptr (GAsyncResult) result = NULL;

      kiln_engine_discover_async (engine, &patterns[i], 1, NULL, kiln_test_store_result, &result);
      g_assert_true (kiln_engine_discover_finish (engine, kiln_test_await_result (&result), NULL));
      /* Only for an ID that is not there does it look further. */
      g_assert_cmpuint (count_devices (engine), ==, i == 0 ? 2 : 4);
      kiln_test_stop (engine);
    }
}

static void
test_looking_again (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnEngine) engine = kiln_engine_new ();
  g_autoptr (KilnDevice) first = NULL;

  kiln_test_register (folder, "fake");
  kiln_test_register (folder, "fake-old");
  kiln_test_register (folder, "fake-empty");
  kiln_test_discover (engine);
  first = g_object_ref (get_device (engine, 0));

  g_assert_no_errno (g_unlink (kiln_test_folder_get (folder, "vendors/fake-old.icd")));
  g_assert_no_errno (g_unlink (kiln_test_folder_get (folder, "vendors/fake-empty.icd")));
  kiln_test_register (folder, "fake-new");
  kiln_test_discover (engine);

  g_assert_cmpuint (count_devices (engine), ==, 4);
  g_assert_true (get_device (engine, 0) == first);
  g_assert_cmpstr (kiln_device_get_id (get_device (engine, 2)), ==, "fake-new:0");
  g_assert_null (get_reason (engine, "fake-empty"));
  kiln_test_stop (engine);
}

static void
test_mesa_says_how_to_turn_it_on (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnEngine) engine = kiln_engine_new ();

  if (!kiln_test_register (folder, "rusticl"))
    return;

  g_setenv ("RUSTICL_ENABLE", "none", TRUE);
  kiln_test_discover (engine);
  kiln_assert_contains (get_reason (engine, "rusticl"), "RUSTICL_ENABLE");
  kiln_test_stop (engine);
  g_setenv ("RUSTICL_ENABLE", "llvmpipe", TRUE);
}

static void
test_workers_end_with_the_engine (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  KilnEngine *engine = kiln_engine_new ();
  g_autoptr (GArray) workers = NULL;

  kiln_test_register (folder, "fake");
  kiln_test_discover (engine);
  workers = kiln_test_list_descendants (getpid ());
  g_assert_cmpuint (workers->len, >, 0);

  g_object_unref (engine);
  kiln_test_wait_until_gone (workers);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_add_for_each_driver ("/discovery/real", test_real_driver);
  g_test_add_func ("/discovery/broken", test_broken_drivers_spoil_no_other);
  g_test_add_func ("/discovery/time-out", test_hanging_driver_times_out);
  g_test_add_func ("/discovery/one-by-one", test_devices_come_while_another_driver_hangs);
  g_test_add_func ("/discovery/some", test_an_id_starts_one_driver);
  g_test_add_func ("/discovery/again", test_looking_again);
  g_test_add_func ("/discovery/mesa-advice", test_mesa_says_how_to_turn_it_on);
  g_test_add_func ("/discovery/workers-end", test_workers_end_with_the_engine);
  return g_test_run ();
}
