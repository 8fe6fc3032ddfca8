#include "kiln-test-run.h"

#define KERNEL(body) "kernel void k (global float *f, global long *l)\n{\n  " body "\n}\n"

/* NULL if the test has been skipped. */
static KilnTestFolder *
new_folder (const char *const *drivers)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  for (; *drivers != NULL; drivers++)
    if (!kiln_test_register (folder, *drivers))
      return NULL;
  return g_steal_pointer (&folder);
}

static void
test_define_clash (gconstpointer driver)
{
  g_autoptr (KilnTestFolder) folder = new_folder ((const char *[]){ driver, NULL });
  g_autoptr (KilnTestRun) json = NULL;
  g_autoptr (KilnTestRun) text = NULL;

  if (folder == NULL)
    return;

  /* The macro breaks the user's own line too, which must not hide the cause. */
  kiln_test_folder_write (folder, "a.cl", KERNEL ("int p;"));
  json = kiln_test_run (folder, 1, "clkiln build a.cl -Dharmless=2 -Dp=3 --format json");
  kiln_test_expect_json (json, "$.builds[0].hints[*].id", "[\"define-clash\"]");
  kiln_assert_contains (json->out, "The option -Dp=3 rewrites the name “p”");

  text = kiln_test_run (folder, 1, "clkiln build a.cl -Dp=3");
  g_assert_true (g_str_has_prefix (
      text->out, "a.cl: error: The option -Dp=3 breaks the driver’s own header: expected"));
  kiln_assert_contains (text->out, "more errors in the driver’s header");
  kiln_assert_contains (text->out, "a.cl:3:7: error");
  g_assert_cmpuint (strlen (text->out), <, 2000);

  /* A run prints the same diagnostics, whichever driver gave them. */
  if (g_str_equal (driver, "pocl"))
    kiln_test_expect (folder, 1, "clkiln run a.cl -Dp=3", "more errors in the driver’s header");
}

static void
test_missing_features (void)
{
  static const char *const rows[][2] = {
    { "cl_khr_fp64", KERNEL ("double4 d = f[0];") },
    { "cl_khr_fp16", KERNEL ("half4 h;") },
    { "cl_khr_int64_base_atomics", KERNEL ("atom_add (l, 1L);") },
    { "__opencl_c_read_write_images", "kernel void k (read_write image2d_t i) {}" },
    { "__opencl_c_work_group_collective_functions",
      KERNEL ("f[0] = work_group_reduce_add (f[1]);") },
  };
  g_autoptr (KilnTestFolder) folder = new_folder ((const char *[]){ "rusticl", "pocl", NULL });
  g_autoptr (GPtrArray) hints = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (KilnTestRun) build = NULL;

  if (folder == NULL)
    return;

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autofree char *name = g_strconcat (rows[i][0], ".cl", NULL);
      const char *others = kiln_test_driver_offers ("pocl", rows[i][0])
                               ? ". Devices that have it: PoCL."
                               : ", and so does every";

      if (kiln_test_driver_offers ("rusticl", rows[i][0]))
        continue;
      kiln_test_folder_write (folder, name, rows[i][1]);
      g_ptr_array_add (hints, g_strconcat (rows[i][0], ". This device lacks it", others, NULL));
    }
  if (hints->len == 0)
    {
      g_test_skip ("This version of rusticl has every feature that is tried");
      return;
    }

  build = kiln_test_run (folder, 1, "clkiln build -d rusticl:0 -cl-std=CL3.0 *.cl");
  for (guint i = 0; i < hints->len; i++)
    kiln_assert_contains (build->out, hints->pdata[i]);
  if (!kiln_test_driver_offers ("rusticl", "cl_khr_fp64"))
    kiln_test_expect (folder, 1, "clkiln run -d rusticl:0 cl_khr_fp64.cl", hints->pdata[0]);
}

static void
test_feature_needs_a_standard (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ((const char *[]){ "pocl", NULL });

  if (folder == NULL)
    return;

  kiln_test_folder_write (folder, "a.cl", "kernel void k (read_write image2d_t i) {}");
  kiln_test_expect (folder, 1, "clkiln build -cl-std=CL1.2 a.cl",
                    "This device has it, but wants -cl-std=CL3.0.");
}

static void
test_missing_standard (void)
{
  g_autoptr (KilnTestFolder) folder =
      new_folder ((const char *[]){ "rusticl", "pocl", "mesa", NULL });

  if (folder == NULL)
    return;

  kiln_test_folder_write (folder, "a.cl", KERNEL (""));
  kiln_test_expect (folder, 1, "clkiln build -d mesa:0 -cl-std=CL3.0 a.cl",
                    "Devices that have it: PoCL, rusticl.");
}

static void
test_link_error (gconstpointer driver)
{
  g_autoptr (KilnTestFolder) folder = new_folder ((const char *[]){ driver, NULL });
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;

  kiln_test_folder_write (folder, "damp.h", "float __attribute__ ((overloadable)) damp (float);\n");
  kiln_test_folder_write (folder, "a.cl",
                          "#include \"damp.h\"\n" KERNEL ("/* damp (1) */ f[0] = damp (f[1]);"));
  run = kiln_test_run (folder, 1, "clkiln build a.cl");
  g_assert_true (g_str_has_prefix (run->out, "a.cl:4:25: error: "));
  kiln_assert_contains (run->out, "Hint: The function damp is declared");
}

static void
test_odd_characters (void)
{
  static const char *const rows[][3] = {
    { "minus.cl", KERNEL ("f[0] = 1 \u2212 f[1];"),
      "minus.cl:3:12 has “\u2212” (U+2212), which only looks like “-”" },
    { "greek.cl", KERNEL ("f[0] = 1\n\n  \u037e"),
      "greek.cl:5:3 has “\u037e” (U+037E), which only looks like “;”" },
    { "bom.cl", "\n\ufeff" KERNEL (""), "bom.cl:2:1 has the invisible character U+FEFF" },
    { "name.cl", KERNEL ("int c\u043eunt = 1;\n\n  f[0] = count;"),
      "name.cl:3:8 has “\u043e” (U+043E)" },
    { "macro.cl", "#define ONE 1 \u2013 0\n\n\n" KERNEL ("f[0] = ONE;"),
      "macro.cl:1:15 has “\u2013” (U+2013)" },
  };
  g_autoptr (KilnTestFolder) folder = new_folder ((const char *[]){ "quick", NULL });
  g_autoptr (KilnTestRun) run = NULL;
  g_autoptr (KilnTestRun) innocent = NULL;

  if (folder == NULL)
    return;

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    kiln_test_folder_write (folder, rows[i][0], rows[i][1]);
  run = kiln_test_run (folder, 1, "clkiln build *.cl");
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    kiln_assert_contains (run->out, rows[i][2]);

  kiln_test_folder_write (folder, "innocent.cl",
                          "#if 0\nprose \u2014 here\n#endif\n" KERNEL (
                              "int \u0441\u0447\u0451\u0442 = /* \u2212 */ oops;"));
  innocent = kiln_test_run (folder, 1, "clkiln build innocent.cl --format json");
  kiln_test_expect_json (innocent, "$.builds[0].hints", "[[]]");
}

static void
test_driver_or_source (void)
{
  g_autoptr (KilnTestFolder) folder =
      new_folder ((const char *[]){ "fake", "fake-broken", "quick", NULL });
  g_autoptr (KilnTestRun) silent = NULL;
  g_autoptr (KilnTestRun) crash = NULL;

  if (folder == NULL)
    return;

  kiln_test_folder_write (folder, "silent.cl", "FAIL");
  silent = kiln_test_run (folder, 1,
                          "clkiln build silent.cl -DA -d fake:0 -d fake-broken:0 --format json");
  kiln_test_expect_json (silent, "$.builds[0].hints[*].id", "[\"empty-log\",\"driver-works\"]");
  kiln_test_expect_json (silent, "$.builds[1].hints[*].id", "[\"broken-driver\"]");

  kiln_test_folder_write (folder, "crash.cl", KILN_TEST_CRASH);
  crash = kiln_test_run (folder, 3, "clkiln build crash.cl -d quick:0 --format json");
  kiln_test_expect_json (crash, "$.builds[0].hints[*].id", "[\"driver-crashed\",\"driver-works\"]");
}

static void
test_host_header (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ((const char *[]){ "fake", NULL });

  kiln_test_folder_write (folder, "a.cl", "#include \"stdint.h\"\n");
  kiln_test_expect (folder, 1, "clkiln build a.cl",
                    "Hint: stdint.h is a header of the host’s C library");
}

static void
test_healthy (gconstpointer driver)
{
  g_autoptr (KilnTestFolder) folder = new_folder ((const char *[]){ driver, NULL });
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;

  kiln_test_folder_write (folder, "a.cl",
                          KERNEL ("/* \u2212 */ f[0] == 1; f[1] = f[2] * 0.1 + gain;"));
  run = kiln_test_run (folder, 0, "clkiln build a.cl -Dgain=2 --format json");
  kiln_test_expect_json (run, "$.builds[0].hints", "[[]]");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_data_func ("/blame/define-clash/pocl", "pocl", test_define_clash);
  g_test_add_data_func ("/blame/define-clash/mesa", "mesa", test_define_clash);
  g_test_add_func ("/blame/missing-features", test_missing_features);
  g_test_add_func ("/blame/feature-needs-a-standard", test_feature_needs_a_standard);
  g_test_add_func ("/blame/missing-standard", test_missing_standard);
  g_test_add_data_func ("/blame/link-error/pocl", "pocl", test_link_error);
  g_test_add_data_func ("/blame/link-error/mesa", "mesa", test_link_error);
  g_test_add_data_func ("/blame/link-error/rusticl", "rusticl", test_link_error);
  g_test_add_func ("/blame/odd-characters", test_odd_characters);
  g_test_add_func ("/blame/driver-or-source", test_driver_or_source);
  g_test_add_func ("/blame/host-header", test_host_header);
  kiln_test_add_for_each_driver ("/blame/healthy", test_healthy);
  return g_test_run ();
}
