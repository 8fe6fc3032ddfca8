/* bench-large CLKILN BARE-HOST: what `clkiln run` adds to a bare host program, for large buffers
 * and for many rounds. It runs on PoCL, or on the one driver in the folder that KILN_BENCH_VENDORS
 * names.
 *
 * Each figure is a ratio of medians of whole processes, taken in turns. Each round has a new
 * kernel, so no cache helps either side. */

#include <sys/wait.h>

#include "kiln-bench.h"
#include "kiln-test-drivers.h"

#define COUNT "100000000"
#define POLL_INTERVAL (20 * G_TIME_SPAN_MILLISECOND)

static const char kernels[] =
    "kernel void copy%d (global const float *in, global float *out)\n"
    "{ out[get_global_id (0)] = in[get_global_id (0)]; }\n"
    "kernel void heat%d (global const float *in, global float *out)\n"
    "{\n"
    "  int x = get_global_id (0), y = get_global_id (1), w = 64, h = 48;\n"
    "  out[y * w + x] = 0.25f * (in[y * w + max (x - 1, 0)] + in[y * w + min (x + 1, w - 1)]\n"
    "                            + in[max (y - 1, 0) * w + x] + in[min (y + 1, h - 1) * w + x]);\n"
    "}\n";

static const char project[] = "[Kiln Project]\nVersion=2\nEntry=main.cl\n"
                              "[Run copy]\nKernel=copy%d\nGlobal=" COUNT "\nRepeat=10\n"
                              "Arg.in=iota:" COUNT "\nArg.out=zeros:" COUNT "\n"
                              "[Run heat]\nKernel=heat%d\nGlobal=64,48\nRounds=1000\nSwap=a,b\n"
                              "Buffer.a=iota:64,48\nBuffer.b=zeros:64,48\nArg.in=&a\nArg.out=&b\n";

static char *
number (const char *text, int round)
{
  g_auto (GStrv) pieces = g_strsplit (text, "%d", -1);
  g_autofree char *digits = g_strdup_printf ("%d", round + 1);

  return g_strjoinv (digits, pieces);
}

/* Returns the greatest sum of the resident memory of a program and its helpers. */
static double
measure_peak (const char *const *argv)
{
  double peak = 0;
  int status;
  GPid pid;

  g_assert_true (g_spawn_async (NULL, (char **) argv, NULL,
                                G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL,
                                &pid, NULL));
  while (waitpid (pid, &status, WNOHANG) == 0)
    {
      g_autoptr (GArray) helpers = kiln_test_list_descendants (pid);
      double sum = kiln_bench_read_megabytes (pid, "VmHWM");

      for (guint i = 0; i < helpers->len; i++)
        sum += kiln_bench_read_megabytes (g_array_index (helpers, GPid, i), "VmHWM");
      peak = MAX (peak, sum);
      g_usleep (POLL_INTERVAL);
    }
  g_assert_cmpint (status, ==, 0);
  return peak;
}

typedef struct
{
  const char *name;
  const char *sizes[4];
  const char *title;
  double target;
  gboolean weighs_memory;
} Job;

static void
measure (KilnTestFolder *folder, const char *clkiln, const char *bare, const Job *job)
{
  const char *ours[] = { clkiln,    "run",     kiln_test_folder_get (folder, "main.kiln"),
                         "--setup", job->name, NULL };
  const char *theirs[] = { bare,          kiln_test_folder_get (folder, "main.cl"),
                           NULL,          job->sizes[0],
                           job->sizes[1], job->sizes[2],
                           job->sizes[3], NULL };
  g_autofree char *kernel = NULL;
  KilnSamples own, peer;

  for (int round = -1; round < KILN_BENCH_ROUNDS; round++)
    {
      int tag = round + (job->weighs_memory ? 0 : 100);
      g_autofree char *source = number (kernels, tag);
      g_autofree char *keys = number (project, tag);

      kiln_test_folder_write (folder, "main.cl", source);
      kiln_test_folder_write (folder, "main.kiln", keys);
      g_free (kernel);
      theirs[2] = kernel = g_strdup_printf ("%s%d", job->name, tag + 1);
      kiln_samples_set (&own, round, kiln_bench_run (NULL, ours, NULL));
      kiln_samples_set (&peer, round, kiln_bench_run (NULL, theirs, NULL));
    }
  kiln_bench_report (job->title, own, peer, job->target, 0);

  if (job->weighs_memory)
    {
      double own_peak = measure_peak (ours), peer_peak = measure_peak (theirs);
      g_autofree char *figure = g_strdup_printf ("%.0f MB, %.0f MB", own_peak, peer_peak);

      kiln_bench_report_figure ("its peak memory", figure, own_peak / peer_peak, job->target);
    }
}

int
main (int argc, char **argv)
{
  static const Job jobs[] = {
    { "copy", { COUNT, "1", "11" }, "copying 400 MB, 11 times", 1.5, TRUE },
    { "heat", { "64", "48", "1000", "swap" }, "1,000 rounds of a small stencil", 1.3 },
  };
  const char *vendors = g_getenv ("KILN_BENCH_VENDORS");
  g_autoptr (KilnTestFolder) folder = NULL;

  kiln_test_init (&argc, &argv);
  g_assert_cmpint (argc, ==, 3);
  folder = kiln_test_folder_new ();
  kiln_test_use_vendors (folder);
  if (vendors != NULL)
    g_setenv ("OCL_ICD_VENDORS", vendors, TRUE);
  else if (!kiln_test_register (folder, "pocl"))
    return KILN_BENCH_SKIPPED;

  for (gsize i = 0; i < G_N_ELEMENTS (jobs); i++)
    measure (folder, argv[1], argv[2], &jobs[i]);
  return kiln_bench_get_exit_status ();
}
