/* bench-capture APP LAYER: what the layer adds to each of 20,000 small launches when data is off.
 * The sample application times them itself, so its start and its build are left out. */

#include "kiln-bench.h"
#include "kiln-test-folder.h"
#include "protocol/kiln-journal-format.h"

#define N_LAUNCHES 20000
#define TARGET_MICROSECONDS 25

static double
time_launches (const char *app, char **environment)
{
  g_autofree char *output = NULL;
  int status;

  if (!g_spawn_sync (NULL, (char **) (const char *[]){ app, "many", NULL }, environment, 0, NULL,
                     NULL, &output, NULL, &status, NULL) ||
      status != 0)
    g_error ("%s failed", app);
  return g_ascii_strtod (output, NULL);
}

static double
time_captured_launches (const char *app, const char *layer)
{
  g_autoptr (KilnTestFolder) record = kiln_test_folder_new ();
  g_autofree char *path = g_canonicalize_filename (layer, NULL);
  g_auto (GStrv) environment = g_get_environ ();
  g_autofree char *journal = NULL;
  double seconds;

  environment = g_environ_setenv (environment, "OPENCL_LAYERS", path, TRUE);
  environment = g_environ_setenv (environment, KILN_LAYER_FOLDER, record->path, TRUE);
  environment = g_environ_setenv (environment, KILN_LAYER_NO_DATA, "1", TRUE);
  seconds = time_launches (app, environment);

  /* A layer that did not load would be quick too. */
  g_assert_true (g_file_get_contents (kiln_test_folder_get (record, "1" KILN_JOURNAL_SUFFIX),
                                      &journal, NULL, NULL));
  g_assert_nonnull (strstr (journal, "done launch=" G_STRINGIFY (N_LAUNCHES) " status=0 nano"));
  return seconds;
}

int
main (int argc, char **argv)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autofree char *figure = NULL;
  KilnSamples own, peer;
  double captured, bare;

  g_assert_cmpint (argc, ==, 3);
  g_setenv ("XDG_CACHE_HOME", folder->path, TRUE);
  if (g_getenv ("KILN_BENCH_VENDORS") != NULL)
    g_setenv ("OCL_ICD_VENDORS", g_getenv ("KILN_BENCH_VENDORS"), TRUE);
  else
    g_setenv ("OCL_ICD_VENDORS", "pocl.icd", TRUE);

  for (int round = -1; round < KILN_BENCH_ROUNDS; round++)
    {
      kiln_samples_set (&peer, round, time_launches (argv[1], NULL));
      kiln_samples_set (&own, round, time_captured_launches (argv[1], argv[2]));
    }

  captured = kiln_samples_get_median (own) / N_LAUNCHES * G_USEC_PER_SEC;
  bare = kiln_samples_get_median (peer) / N_LAUNCHES * G_USEC_PER_SEC;
  figure = g_strdup_printf ("%.1f us - %.1f us", captured, bare);
  kiln_bench_report_figure ("a small launch: captured - bare", figure, captured - bare,
                            TARGET_MICROSECONDS);
  return kiln_bench_get_exit_status ();
}
