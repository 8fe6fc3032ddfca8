/* bench-rounds: the memory of the window and its helpers over 1,000 rounds of edit and build. */

#include <unistd.h>

#include "kiln-bench.h"
#include "kiln-test-window.h"

#define N_ROUNDS 1000

/* Peaks are compared over stretches, as a worker may be replaced now and then. */
#define STRETCH 300
#define WARM_UP 100
#define ROUNDS_PER_SAMPLE 5
#define LEVEL 1.05

typedef struct
{
  double window;
  double helpers;
} Memory;

/* A direct child is only a helper's keeper, whose memory never grows. */
static double
sum_helpers (void)
{
  g_autoptr (GArray) pids = kiln_test_list_descendants (getpid ());
  double megabytes = 0;

  for (guint i = 0; i < pids->len; i++)
    megabytes += kiln_bench_read_megabytes (g_array_index (pids, GPid, i), "VmRSS");
  return megabytes;
}

static void
note_peak (Memory *peak)
{
  double window = kiln_bench_read_megabytes (getpid (), "VmRSS");
  double helpers = sum_helpers ();

  peak->window = MAX (peak->window, window);
  peak->helpers = MAX (peak->helpers, helpers);
}

/* Every other round has an error, and no two have the same text. */
static void
edit_and_build (KilnTestBench *bench, KilnDocument *document, guint round)
{
  g_autofree char *old = g_strdup_printf (round % 2 == 0 ? "= %u;" : "= x%u;", round);
  g_autofree char *new = g_strdup_printf (round % 2 == 0 ? "= x%u;" : "= %u;", round + 1);

  kiln_test_replace (document, old, new);
  kiln_scheduler_build (bench->scheduler, KILN_BUILD_FLAGS_NONE);
  kiln_test_bench_settle (bench);
  g_assert_cmpint (kiln_test_bench_get_build (bench)->status, ==,
                   round % 2 == 0 ? KILN_BUILD_FAILED : KILN_BUILD_OK);
}

static void
report (const char *work, double late, double early)
{
  g_autofree char *figure = g_strdup_printf ("%.1f MB / %.1f MB", late, early);

  g_assert_cmpfloat (early, >, 0);
  kiln_bench_report_figure (work, figure, late / early, LEVEL);
}

int
main (int argc, char **argv)
{
  g_autoptr (KilnTestWindow) ui = NULL;
  Memory early = { 0 }, late = { 0 };
  KilnDocument *document;

  kiln_test_init (&argc, &argv);
  ui = kiln_test_window_start ((const char *[]){ "-d", argc > 1 ? argv[1] : "oclgrind", NULL });
  kiln_test_folder_write (
      ui->bench->folder, "a.cl",
      "#include \"lib/outer.h\"\n"
      "kernel void k (global float *out) { out[0] = 0; out[1] = twice (2); }\n");
  document = kiln_test_bench_open (ui->bench, "a.cl");

  for (guint round = 0; round < N_ROUNDS; round++)
    {
      edit_and_build (ui->bench, document, round);
      if (round % ROUNDS_PER_SAMPLE != 0)
        continue;
      if (round >= WARM_UP && round < WARM_UP + STRETCH)
        note_peak (&early);
      else if (round >= N_ROUNDS - STRETCH)
        note_peak (&late);
    }

  report ("Window, rounds 701-1000 / rounds 101-400", late.window, early.window);
  report ("Helpers, rounds 701-1000 / rounds 101-400", late.helpers, early.helpers);
  return kiln_bench_get_exit_status ();
}
