#include "kiln-test-rig.h"

static void
test_details (gconstpointer driver)
{
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new (driver);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (KilnBuild) build = NULL;
  g_autoptr (GPtrArray) kernels = NULL;
  g_autoptr (GPtrArray) warnings = NULL;
  g_autofree char *arguments = NULL;
  const KilnDiagnostic *warning;
  const KilnKernel *big;

  if (rig == NULL)
    return;

  kiln_test_rig_set_options (rig, "-DN=16777216", NULL);
  build = kiln_test_rig_build (rig, "// big (x) {\nkernel void big (global float4 *out, int n);\n"
                                    "kernel void small (global int *p) { *p = 1; }\n"
                                    "kernel void big (global float4 *out, int n)\n"
                                    "{ local float tile[N]; tile[get_local_id (0)] = n;\n"
                                    "  barrier (CLK_LOCAL_MEM_FENCE); *out = tile[n]; }\n");
  kiln_engine_fetch_kernel_details_async (rig->engine, build, NULL, kiln_test_store_result,
                                          &result);
  kernels = kiln_engine_fetch_kernels_finish (rig->engine, kiln_test_await_result (&result), NULL);
  g_assert_cmpstr (build->options, ==, "-DN=16777216");

  big = kernels->pdata[0];
  g_assert_cmpuint (big->n_arguments, ==, 2);
  g_assert_cmpint (big->work_group_size, >=, big->work_group_multiple);
  g_assert_cmpint (big->work_group_multiple, >, 0);
  g_assert_cmpint (big->registers, ==, KILN_UNTOLD);

  /* Clover tells neither types nor a kernel's own local memory. */
  if (g_str_equal (kiln_device_get_platform (rig->device), "Clover"))
    return;

  arguments = kiln_kernel_describe_arguments (big);
  g_assert_cmpstr (arguments, ==, "global float4 *out, int n");

  if (g_str_equal (driver, "pocl") && big->local_memory == 0)
    {
      g_test_skip ("This version of PoCL does not tell a kernel's own local memory");
      return;
    }

  warnings = kiln_kernel_check_list (kernels, NULL, build);
  g_assert_cmpuint (warnings->len, ==, 1);
  warning = warnings->pdata[0];
  kiln_assert_contains (warning->message, "“big” cannot run");
  g_assert_cmpuint (warning->line, ==, 4);
  g_assert_cmpuint (warning->column, ==, 13);
}

static void
test_recorded_registers (void)
{
  g_autoptr (GVariant) list =
      g_variant_ref_sink (g_variant_new_parsed ("[{'name': <'other'>}, {'name': <'k'>}]"));
  g_autoptr (GPtrArray) kernels = NULL;
  g_autofree char *log = NULL;

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "data", "logs", "nvidia-580-verbose-warning.log", NULL),
      &log, NULL, NULL));
  kernels = kiln_kernel_read_list (list, log);

  g_assert_cmpint (((KilnKernel *) kernels->pdata[0])->registers, ==, 8);
  g_assert_cmpint (((KilnKernel *) kernels->pdata[0])->spills, ==, 0);
  g_assert_cmpint (((KilnKernel *) kernels->pdata[1])->registers, ==, KILN_UNTOLD);
}

/* A line that the driver has cut short would seem to tell of no local memory. */
static void
test_cut_report (void)
{
  static const char report[] = "ptxas info : Compiling entry function 'k' for 'sm_90a'\n"
                               "ptxas info : Used 24 registers, used 1 barriers, 40000 bytes smem";
  g_autoptr (GVariant) list = g_variant_ref_sink (
      g_variant_new_parsed ("[{'name': <'k'>, 'required-size': <[uint64 16, 4, 1]>}]"));
  g_autofree char *log = g_strdup_printf ("%4095.*s", (int) strlen (report) - 6, report);
  g_autoptr (GPtrArray) whole = kiln_kernel_read_list (list, report);
  g_autoptr (GPtrArray) cut = kiln_kernel_read_list (list, log);

  g_assert_cmpint (((KilnKernel *) whole->pdata[0])->occupancy, ==, 10);
  g_assert_cmpint (((KilnKernel *) cut->pdata[0])->occupancy, ==, KILN_UNTOLD);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  kiln_test_add_for_each_driver ("/kernel/details", test_details);
  g_test_add_func ("/kernel/recorded-registers", test_recorded_registers);
  g_test_add_func ("/kernel/cut-report", test_cut_report);
  return g_test_run ();
}
