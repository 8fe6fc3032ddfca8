#include "kiln-bench.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "core/kiln-paths.h"

static gboolean missed_a_target;

void
kiln_samples_set (KilnSamples *self, int round, double value)
{
  self->values[MAX (round, 0)] = value;
}

static int
compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

double
kiln_samples_get_median (KilnSamples self)
{
  qsort (self.values, KILN_BENCH_ROUNDS, sizeof (double), compare_doubles);
  return self.values[KILN_BENCH_ROUNDS / 2];
}

char *
kiln_bench_find_in_corpus (const char *path)
{
  const char *corpus = g_getenv ("KILN_CORPUS");

  if (corpus == NULL)
    {
      g_print ("Set KILN_CORPUS to the folder of the corpus; see docs/reference/performance.md.\n");
      exit (KILN_BENCH_SKIPPED);
    }
  return kiln_path_normalize (path, corpus);
}

double
kiln_bench_now (void)
{
  return (double) g_get_monotonic_time () / G_USEC_PER_SEC;
}

double
kiln_bench_get_cpu_seconds (void)
{
  struct timespec time;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

double
kiln_bench_run (char **environment, const char *const *argv, double *megabytes)
{
  GSpawnFlags flags = G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH |
                      G_SPAWN_LEAVE_DESCRIPTORS_OPEN;
  double start = kiln_bench_now ();
  struct rusage usage = { 0 };
  int status = 0;
  GPid child;

  if (!g_spawn_async (NULL, (char **) argv, environment, flags, NULL, NULL, &child, NULL) ||
      wait4 (child, &status, 0, &usage) < 0 || status != 0)
    g_error ("%s failed", argv[0]);
  if (megabytes != NULL)
    *megabytes = usage.ru_maxrss * 1024 / 1e6;
  return kiln_bench_now () - start;
}

double
kiln_bench_read_megabytes (GPid pid, const char *field)
{
  g_autofree char *path = g_strdup_printf ("/proc/%d/status", pid);
  g_autofree char *label = g_strdup_printf ("\n%s:", field);
  g_autofree char *status = NULL;
  const char *line =
      g_file_get_contents (path, &status, NULL, NULL) ? strstr (status, label) : NULL;

  return line != NULL ? g_ascii_strtoll (line + strlen (label), NULL, 10) * 1024 / 1e6 : 0;
}

void
kiln_bench_report_figure (const char *work, const char *figure, double value, double target)
{
  g_print ("%-52s %25s = %6.3f  (at most %.3f: %s)\n", work, figure, value, target,
           value <= target ? "met" : "MISSED");
  missed_a_target |= value > target;
}

void
kiln_bench_report (const char *work, KilnSamples own, KilnSamples peer, double factor, double slack)
{
  double ours = kiln_samples_get_median (own), theirs = kiln_samples_get_median (peer);
  g_autofree char *figure = g_strdup_printf ("%.1f ms / %.1f ms", ours * 1000, theirs * 1000);

  kiln_bench_report_figure (work, figure, ours / theirs, factor + slack / theirs);
}

int
kiln_bench_get_exit_status (void)
{
  return missed_a_target ? EXIT_FAILURE : EXIT_SUCCESS;
}
