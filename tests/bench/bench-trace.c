/* bench-trace CLKILN BARE-GROUP: opening one work-group of a matrix product, and stepping in it. */

#include "core/trace/kiln-trace-moves.h"
#include "core/trace/kiln-trace-variables.h"
#include "kiln-bench.h"
#include "kiln-test-trace.h"

#define FRAME (1.0 / 60)

static const char source[] =
    "kernel void product (global const float *a, global const float *b, global float *c, int n)\n"
    "{\n"
    "  int x = get_global_id (0), y = get_global_id (1);\n"
    "  float sum = 0;\n"
    "  for (int k = 0; k < n; k++)\n"
    "    sum += a[y * n + k] * b[k * n + x];\n"
    "  c[y * n + x] = sum;\n"
    "}\n";

static void
measure_opening (KilnTestRig *rig, const char *clkiln, const char *bare)
{
  const char *path = kiln_test_folder_write (rig->folder, "product.cl", source);
  const char *trace[] = { clkiln,
                          "trace",
                          path,
                          "--global=256,256",
                          "--local=16,16",
                          "--arg=n=256",
                          "--arg=a=random:65536",
                          "--arg=b=random:65536",
                          "--arg=c=zeros:65536",
                          "--item=100,200",
                          NULL };
  const char *build[] = { clkiln, "build", path, "--no-cache", "-d", "oclgrind:0", NULL };
  const char *group[] = { bare, source, "256", "16", NULL };
  KilnSamples own, peer, builds;

  for (int round = -1; round < KILN_BENCH_ROUNDS; round++)
    {
      kiln_samples_set (&own, round, kiln_bench_run (NULL, trace, NULL));
      kiln_samples_set (&peer, round, kiln_bench_run (NULL, group, NULL));
      kiln_samples_set (&builds, round, kiln_bench_run (NULL, build, NULL));
    }
  kiln_bench_report ("Opening a group / running it bare", own, peer, 1.5,
                     kiln_samples_get_median (builds));
}

/* This asks for all that a debugger shows at a step. */
static void
look (const KilnTrace *trace, const KilnTraceStep *step)
{
  g_autoptr (GArray) bindings = kiln_trace_list_variables (trace, step, step->time);
  g_autofree KilnTraceValue *sums = kiln_trace_evaluate_across (trace, step, "sum", NULL);

  g_array_unref (kiln_trace_list_effects (trace, step));
  for (guint i = 0; i < bindings->len; i++)
    g_free (kiln_trace_value_format (trace, &g_array_index (bindings, KilnTraceBinding, i).value));
  for (guint i = 0; i < trace->n_items; i++)
    {
      kiln_trace_get_standing (trace, i, step->time);
      g_free (kiln_trace_value_format (trace, &sums[i]));
    }
  kiln_array_unref (kiln_trace_region_dup_array (
      trace, &g_array_index (trace->regions, KilnTraceRegion, 2), step->time, G_MAXSIZE, NULL));
}

static void
measure_steps (KilnTestRig *rig)
{
  g_autoptr (KilnRun) run = kiln_test_rig_trace (
      rig, source, "global=256,256 local=16,16 n=256 a=random:65536 b=random:65536 c=zeros:65536",
      (KilnTraceRequest){ .item = { 100, 200 }, 2 });
  const KilnTrace *trace = run->tracing->trace;
  g_autofree char *figure = NULL;
  double slowest = 0;

  for (const KilnTraceStep *step = run->tracing->focus; step != NULL;)
    {
      double start = kiln_bench_get_cpu_seconds ();

      look (trace, step);
      step = kiln_trace_move (trace, step, KILN_MOVE_OVER, KILN_FORWARDS);
      slowest = MAX (slowest, kiln_bench_get_cpu_seconds () - start);
    }
  figure = g_strdup_printf ("%.2f ms / %.1f ms", slowest * 1000, FRAME * 1000);
  kiln_bench_report_figure ("The slowest step / a frame", figure, slowest / FRAME, 1);
}

int
main (int argc, char **argv)
{
  g_autoptr (KilnTestRig) rig = NULL;

  kiln_test_init (&argc, &argv);
  g_assert_cmpint (argc, ==, 3);
  if (!kiln_test_need_recorder ())
    return KILN_BENCH_SKIPPED;

  rig = kiln_test_rig_new ("oclgrind");
  measure_opening (rig, argv[1], argv[2]);
  measure_steps (rig);
  return kiln_bench_get_exit_status ();
}
