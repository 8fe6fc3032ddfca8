/* bench-run BARE-RUN RERUN.PY: how soon an edit gives a new result on PoCL, and how true the
 * kernel's time is.
 *
 * Each figure is a ratio of medians, taken in turns with its peer. Every round is a new kernel, so
 * no cache helps either side. */

#include <math.h>

#include "kiln-bench.h"
#include "kiln-test-launch.h"

/* The one that Debian's python3-pyopencl is for. */
#define PYTHON "/usr/bin/python3"

#define SMALL_COUNT "1024"
#define LARGE_COUNT "65536"
#define LAUNCHES "5"

static const char slow_kernel[] = "kernel void work (global float *values)\n"
                                  "{\n"
                                  "  float x = values[get_global_id (0)];\n"
                                  "  for (int i = 0; i < 500; i++)\n"
                                  "    x = x * 0.999f + 1;\n"
                                  "  values[get_global_id (0)] = x;\n"
                                  "}\n";

static char *
edit (int factor)
{
  return g_strdup_printf ("kernel void work (global float *values)\n"
                          "{\n"
                          "  values[get_global_id (0)] *= %d;\n"
                          "}\n",
                          factor);
}

/* As in the window, the build for the verdict goes on beside the run. */
static double
time_edit (KilnTestRig *rig, const char *source, int factor)
{
  double start = kiln_bench_now ();
  g_autoptr (KilnBuild) build = NULL;
  g_autoptr (KilnRun) run = NULL;
  GAsyncResult *result = NULL;

  kiln_test_rig_start_file (rig, kiln_test_folder_write (rig->folder, "main.cl", source), NULL,
                            &result);
  run = kiln_test_rig_run (rig, source, "global=" SMALL_COUNT, KILN_RUN_FLAGS_NONE);
  build = kiln_test_rig_finish (rig, &result);

  g_assert_true (build->status == KILN_BUILD_OK && !build->cached && run->status == KILN_RUN_OK);
  g_assert_cmpfloat (kiln_array_get_double (kiln_run_find_buffer (run, "values")->array, 1), ==,
                     factor);
  return kiln_bench_now () - start;
}

static void
measure_edits (KilnTestRig *rig, const char *script)
{
  const char *argv[] = { PYTHON, script, kiln_test_folder_get (rig->folder, "main.cl"), SMALL_COUNT,
                         NULL };
  KilnSamples own, peer;
  int status = 0;

  if (!g_spawn_command_line_sync (PYTHON " -c 'import pyopencl'", NULL, NULL, &status, NULL) ||
      status != 0)
    {
      g_print ("Install python3-pyopencl to measure edits.\n");
      return;
    }

  for (int round = -1; round < KILN_BENCH_ROUNDS; round++)
    {
      g_autofree char *source = edit (round + 3);

      kiln_samples_set (&own, round, time_edit (rig, source, round + 3));
      kiln_samples_set (&peer, round, kiln_bench_run (NULL, argv, NULL));
    }
  kiln_bench_report ("edit to new result, against a pyopencl script", own, peer, 1.0 / 3, 0);
}

static void
measure_kernel_time (KilnTestRig *rig, const char *bare)
{
  const char *argv[] = { bare, slow_kernel, LARGE_COUNT, LAUNCHES, NULL };
  g_autofree char *figure = NULL;
  KilnSamples own, peer;
  double ours, theirs;

  for (int round = -1; round < KILN_BENCH_ROUNDS; round++)
    {
      g_autoptr (KilnRun) run = kiln_test_rig_run (
          rig, slow_kernel, "global=" LARGE_COUNT " repeat=" LAUNCHES, KILN_RUN_FLAGS_NONE);
      g_autofree char *printed = NULL;
      int status = 0;

      g_assert_true (g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_DEFAULT, NULL, NULL,
                                   &printed, NULL, &status, NULL));
      g_assert_true (status == 0 && run->status == KILN_RUN_OK);
      kiln_samples_set (&own, round, run->timing.median);
      kiln_samples_set (&peer, round, g_ascii_strtod (printed, NULL));
    }

  ours = kiln_samples_get_median (own);
  theirs = kiln_samples_get_median (peer);
  figure = g_strdup_printf ("%.1f ms, %.1f ms", ours * 1000, theirs * 1000);
  kiln_bench_report_figure ("kernel time, off a bare host program's by", figure,
                            fabs (ours / theirs - 1), 0.1);
}

int
main (int argc, char **argv)
{
  g_autoptr (KilnTestRig) rig = NULL;

  kiln_test_init (&argc, &argv);
  g_assert_cmpint (argc, ==, 3);
  rig = kiln_test_rig_new ("pocl");
  if (rig == NULL)
    return KILN_BENCH_SKIPPED;

  measure_edits (rig, argv[2]);
  measure_kernel_time (rig, argv[1]);
  return kiln_bench_get_exit_status ();
}
