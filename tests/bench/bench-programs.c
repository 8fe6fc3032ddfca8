/* bench-programs: how long after an edit to darktable's common.h all its programs have
 * clang's verdict, against "clang -fsyntax-only" on every core. The window builds the active
 * program on PoCL meanwhile. CLANG names the compiler, which should be that of Kiln's libclang. */

#include <sys/resource.h>

#include "kiln-bench.h"
#include "kiln-test-window.h"

#define N_PROGRAMS 36

static double
get_children_seconds (void)
{
  struct rusage usage;

  getrusage (RUSAGE_CHILDREN, &usage);
  return (double) (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         (double) (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static double
get_assistants_seconds (void)
{
  g_autoptr (GArray) pids = kiln_test_list_descendants (getpid ());
  double seconds = 0;

  for (guint i = 0; i < pids->len; i++)
    {
      g_autofree char *path = g_strdup_printf ("/proc/%d/comm", g_array_index (pids, GPid, i));
      g_autofree char *name = NULL;
      struct timespec time;
      clockid_t clock;

      if (g_file_get_contents (path, &name, NULL, NULL) &&
          g_str_has_prefix (name, "clkiln-assist") &&
          clock_getcpuclockid (g_array_index (pids, GPid, i), &clock) == 0 &&
          clock_gettime (clock, &time) == 0)
        seconds += (double) time.tv_sec + (double) time.tv_nsec / 1e9;
    }
  return seconds;
}

static double
run_clang (const char *folder)
{
  g_autofree char *script = g_strdup_printf (
      "cd \"$0\" && ls *.cl | xargs -n 1 -P %u \"${CLANG:-clang}\" -cl-std=CL1.2 -fsyntax-only -w",
      g_get_num_processors ());

  return kiln_bench_run (NULL, (const char *[]){ "/bin/sh", "-c", script, folder, NULL }, NULL);
}

/* The active program's verdict is the device's, which this does not wait for. */
static gboolean
have_verdicts (KilnOverview *overview)
{
  guint n_programs = g_list_model_get_n_items (G_LIST_MODEL (overview));

  for (guint i = 0; i < n_programs; i++)
    {
      g_autoptr (KilnProgramStanding) standing = g_list_model_get_item (G_LIST_MODEL (overview), i);

      if (standing != kiln_overview_get_active (overview) &&
          kiln_program_standing_get_state (standing) == KILN_PROGRAM_PENDING)
        return FALSE;
    }
  return n_programs == N_PROGRAMS;
}

/* The time counts from the end of the pause in typing, as clang's counts from a save. */
static double
edit (KilnTestBench *bench, KilnDocument *header)
{
  KilnOverview *overview = kiln_workspace_get_overview (bench->workspace);
  g_autofree char *line = g_strdup_printf ("#define EDIT_%u\n#pragma once", g_random_int ());
  double seconds;

  kiln_test_replace (header, "#pragma once", line);
  kiln_wait_until (!kiln_scheduler_is_waiting (bench->scheduler));
  seconds = kiln_bench_now ();
  kiln_wait_until (have_verdicts (overview));
  seconds = kiln_bench_now () - seconds;

  g_assert_cmpuint (kiln_overview_count_broken (overview), ==, 0);
  return seconds;
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = kiln_bench_find_in_corpus ("darktable/usr/share/darktable/kernels");
  g_autofree char *path = g_build_filename (folder, "common.h", NULL);
  g_autoptr (KilnTestWindow) ui = NULL;
  KilnSamples own, peer;
  KilnDocument *header;
  double own_seconds, peer_seconds;

  kiln_test_init (&argc, &argv);
  run_clang (folder);
  peer_seconds = get_children_seconds ();
  for (int round = 0; round < KILN_BENCH_ROUNDS; round++)
    kiln_samples_set (&peer, round, run_clang (folder));
  peer_seconds = get_children_seconds () - peer_seconds;

  ui = kiln_test_window_new ();
  kiln_opener_open (ui->bench->opener, (const char *[]){ folder, path, NULL });
  kiln_test_bench_settle (ui->bench);
  header = kiln_document_list_find (kiln_workspace_get_documents (ui->bench->workspace), path);
  edit (ui->bench, header);
  own_seconds = get_assistants_seconds ();
  for (int round = 0; round < KILN_BENCH_ROUNDS; round++)
    {
      kiln_test_bench_settle (ui->bench);
      kiln_samples_set (&own, round, edit (ui->bench, header));
    }
  own_seconds = get_assistants_seconds () - own_seconds;

  g_print ("For each edit, libclang takes %.2f s of CPU time, and clang takes %.2f s.\n",
           own_seconds / KILN_BENCH_ROUNDS, peer_seconds / KILN_BENCH_ROUNDS);
  kiln_bench_report ("Verdicts on 36 programs after an edit", own, peer, 1, 0);
  return kiln_bench_get_exit_status ();
}
