#include "core/kiln-error.h"
#include "engine/devices/kiln-device-list-private.h"
#include "kiln-test-folder.h"
#include "workbench/devices/kiln-device-choice.h"

#define POCL                                                                                       \
  "[{'platform': <'Portable Computing Language'>, 'name': <'Größe CPU'>, 'type': <@t 2>}]"
#define LLVMPIPE "[{'platform': <'rusticl'>, 'name': <'llvmpipe (LLVM 15)'>, 'type': <@t 4>}]"
#define OCLGRIND "[{'platform': <'Oclgrind'>, 'name': <'Oclgrind Simulator'>, 'type': <@t 15>}]"
#define NVIDIA "[{'platform': <'NVIDIA CUDA'>, 'name': <'H200'>, 'type': <@t 4>}]"

static void
add (KilnDeviceList *list, const char *name, const char *devices)
{
  g_autofree char *library = g_strconcat ("lib", name, NULL);
  g_autoptr (KilnDriver) driver = kiln_driver_new (name, library);
  g_autoptr (GVariant) parsed =
      g_variant_parse (G_VARIANT_TYPE ("aa{sv}"), devices, NULL, NULL, NULL);

  kiln_device_list_set_devices (list, driver, parsed);
}

static KilnDeviceList *
new_list (void)
{
  KilnDeviceList *list = kiln_device_list_new ();

  add (list, "oclgrind", OCLGRIND);
  add (list, "rusticl", LLVMPIPE);
  add (list, "pocl", POCL);
  return list;
}

static void
assert_names (GPtrArray *devices, const char *(*get_name) (KilnDevice *), const char *expected)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < devices->len; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? " " : "", get_name (devices->pdata[i]));
  g_assert_cmpstr (names->str, ==, expected);
}

static void
test_match (void)
{
  static const char *const cases[][2] = {
    { "all", "pocl:0 rusticl:0 oclgrind:0" },
    { "pocl:0", "pocl:0" },
    { "POCL", "pocl:0" },
    { "portable comp", "pocl:0" },
    { "GRÖSSE", "pocl:0" },
    { "cl", "pocl:0 rusticl:0 oclgrind:0" },
  };
  static const char *const absent[] = { "pocl:1", "", "cuda", "\xff" };
  g_autoptr (KilnDeviceList) list = new_list ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GPtrArray) matches = kiln_device_list_match (list, cases[i][0], NULL);

      assert_names (matches, kiln_device_get_id, cases[i][1]);
    }

  for (gsize i = 0; i < G_N_ELEMENTS (absent); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (kiln_device_list_match (list, absent[i], &error));
      g_assert_error (error, KILN_ERROR, KILN_ERROR_NO_DEVICE);
      kiln_assert_contains (error->message, "pocl:0, rusticl:0, oclgrind:0");
    }
}

static void
test_default (void)
{
  static const char *const arrivals[][3] = {
    { "oclgrind", OCLGRIND, "oclgrind:0" },
    { "rusticl", LLVMPIPE, "rusticl:0" },
    { "tpocl", POCL, "tpocl:0" },
    { "znvidia", NVIDIA, "znvidia:0" },
  };
  g_autoptr (KilnDeviceList) list = kiln_device_list_new ();

  g_assert_null (kiln_device_list_get_default (list));
  for (gsize i = 0; i < G_N_ELEMENTS (arrivals); i++)
    {
      add (list, arrivals[i][0], arrivals[i][1]);
      g_assert_cmpstr (kiln_device_get_id (kiln_device_list_get_default (list)), ==,
                       arrivals[i][2]);
    }
}

static void
test_labels_are_unique (void)
{
  g_autoptr (KilnDeviceList) list = new_list ();
  g_autoptr (GPtrArray) all = NULL;

  add (list, "pocl-2", POCL);
  all = kiln_device_list_match (list, "all", NULL);
  assert_names (all, kiln_device_get_label, "PoCL PoCL (pocl-2:0) rusticl Oclgrind");
}

static void
test_standards (void)
{
  static const char *const cases[][2] = {
    { "[{'language-version': <'OpenCL C 2.0 AMD'>}]", "CL1.1 CL1.2 CL2.0" },
    { "[{'language-version': <'OpenCL C 1.2'>, 'language-versions': <[(@u 3, @u 0), (1, 2)]>}]",
      "CL1.2 CL3.0" },
    { "[{'language-version': <7>, 'language-versions': <'many'>, 'name': <false>}]", "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (KilnDeviceList) list = kiln_device_list_new ();
      g_autofree char *standards = NULL;

      add (list, "some", cases[i][0]);
      standards = g_strjoinv (
          " ", (char **) kiln_device_get_standards (kiln_device_list_get_default (list)));
      g_assert_cmpstr (standards, ==, cases[i][1]);
    }
}

static void
test_choose (void)
{
  static const struct
  {
    const char *requested[4];
    const char *preferred[4];
    const char *chosen;
    guint n_missing;
    guint n_skipped;
  } cases[] = {
    { { NULL }, { NULL }, "pocl:0" },
    { { "oclgrind", "all" }, { "cuda" }, "oclgrind:0 pocl:0 rusticl:0" },
    { { "cuda", "rusticl" }, { "pocl" }, "rusticl:0", 1 },
    { { "cuda" }, { NULL }, "", 1 },
    { { NULL }, { "cuda", "rusticl" }, "rusticl:0", 0, 1 },
    { { NULL }, { "cuda" }, "pocl:0", 0, 1 },
  };
  g_autoptr (KilnDeviceList) list = new_list ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (KilnDeviceChoice) choice =
          kiln_device_list_choose (list, cases[i].requested, cases[i].preferred);

      assert_names (choice->devices, kiln_device_get_id, cases[i].chosen);
      g_assert_cmpuint (choice->missing->len, ==, cases[i].n_missing);
      g_assert_cmpuint (choice->skipped->len, ==, cases[i].n_skipped);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/device-list/match", test_match);
  g_test_add_func ("/device-list/default", test_default);
  g_test_add_func ("/device-list/labels", test_labels_are_unique);
  g_test_add_func ("/device-list/standards", test_standards);
  g_test_add_func ("/device-list/choose", test_choose);
  return g_test_run ();
}
