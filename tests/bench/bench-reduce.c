/* bench-reduce CLKILN BARE-BUILD: Clover's crash on recursion, buried in 300 lines, against C-Vise
 * on all cores. C-Vise takes minutes, so each runs once. */

#include <glib/gstdio.h>

#include "core/reduce/kiln-listing.h"
#include "kiln-bench.h"
#include "kiln-test-folder.h"
#include "kiln-test-haystack.h"

#define CLOVER "/etc/OpenCL/vendors/mesa.icd"

/* The quickest test there is: a bare program that loads this one driver must die of SIGSEGV. */
#define INTERESTING "#!/bin/sh\n%s '' theirs.cl > /dev/null 2>&1\ntest $? = 139\n"

typedef struct
{
  double seconds;
  double tokens;
  double bytes; /* white space aside */
} Outcome;

static Outcome
measure (const char *const *argv, const char *result)
{
  Outcome outcome = { kiln_bench_run (NULL, argv, NULL) };
  g_autofree char *text = NULL;
  g_autoptr (KilnListing) listing = NULL;

  if (!g_file_get_contents (result, &text, NULL, NULL))
    g_error ("%s left no result", argv[0]);
  g_print ("%s gives:\n%s\n", argv[0], text);

  listing = kiln_listing_new (text);
  outcome.tokens = listing->length;
  for (const char *p = text; *p != '\0'; p++)
    outcome.bytes += !g_ascii_isspace (*p);
  return outcome;
}

static void
report (const char *work, const char *unit, double ours, double theirs, double target)
{
  g_autofree char *figure = g_strdup_printf ("%.4g%s / %.4g%s", ours, unit, theirs, unit);

  kiln_bench_report_figure (work, figure, ours / theirs, target);
}

int
main (int argc, char **argv)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autofree char *text = kiln_test_haystack_new (1, 300, KILN_TEST_NEEDLE, KILN_TEST_NEEDLE_CALL);
  g_autofree char *cvise = g_find_program_in_path ("cvise");
  g_autofree char *clkiln = g_canonicalize_filename (argv[1], NULL);
  g_autofree char *bare = g_canonicalize_filename (argv[2], NULL);
  g_autofree char *quoted = g_shell_quote (bare);
  g_autofree char *script = g_strdup_printf (INTERESTING, quoted);
  g_autofree char *n_cores = g_strdup_printf ("%u", g_get_num_processors ());
  const char *test = kiln_test_folder_write (folder, "interesting", script);
  Outcome ours, theirs;

  if (cvise == NULL || !g_file_test (CLOVER, G_FILE_TEST_EXISTS))
    {
      g_print ("This needs C-Vise and Mesa's Clover.\n");
      return KILN_BENCH_SKIPPED;
    }

  g_setenv ("OCL_ICD_VENDORS", CLOVER, TRUE);
  g_setenv ("LP_CL", "1", TRUE);
  kiln_test_folder_write (folder, "main.cl", text);
  kiln_test_folder_write (folder, "theirs.cl", text);
  if (g_chmod (test, 0700) < 0 || g_chdir (folder->path) < 0)
    g_error ("%s cannot be used", folder->path);

  ours = measure (
      (const char *[]){ clkiln, "reduce", "main.cl", "-d", "clover", "-o", "ours.cl", NULL },
      "ours.cl");
  theirs =
      measure ((const char *[]){ cvise, "--n", n_cores, test, "theirs.cl", NULL }, "theirs.cl");

  report ("Reduce 300 lines: time / C-Vise", " s", ours.seconds, theirs.seconds, 0.1);
  report ("Reduce 300 lines: tokens left / C-Vise", "", ours.tokens, theirs.tokens, 1.25);
  report ("Reduce 300 lines: bytes left / C-Vise", "", ours.bytes, theirs.bytes, 1.25);
  return kiln_bench_get_exit_status ();
}
