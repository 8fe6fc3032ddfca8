/* bench-cook CLKILN: cooking hashcat's largest program, beside gcc's fastest way to inline it. */

#include "core/source/kiln-text.h"
#include "kiln-bench.h"
#include "kiln-test-cook.h"

static GStrv
make_command (const char *const *words, const char *options)
{
  g_autoptr (GStrvBuilder) command = g_strv_builder_new ();
  g_auto (GStrv) option_words = g_strsplit (options, " ", -1);

  g_strv_builder_addv (command, (const char **) words);
  g_strv_builder_addv (command, (const char **) option_words);
  return g_strv_builder_end (command);
}

static double
time_edit (KilnCooker *cooker,
           const char *entry,
           const KilnOptions *options,
           const char *edited,
           int round)
{
  g_autoptr (GBytes) saved = kiln_text_read (edited, NULL);
  GString *text = g_string_new_len (g_bytes_get_data (saved, NULL), g_bytes_get_size (saved));
  g_autoptr (GBytes) contents = NULL;
  g_autoptr (KilnCooked) cooked = NULL;
  double start;

  g_string_append_printf (text, "// edit %d\n", round);
  contents = g_string_free_to_bytes (text);

  start = kiln_bench_now ();
  kiln_cooker_set_unsaved (cooker, edited, contents);
  cooked = kiln_test_cook_file (cooker, entry, options, NULL);
  g_assert_cmpuint (kiln_cooked_get_faults (cooked)->len, ==, 0);
  return kiln_bench_now () - start;
}

static void
measure_commands (const char *clkiln,
                  const char *entry,
                  const char *options,
                  const char *const *gcc)
{
  g_auto (GStrv) cook = make_command ((const char *[]){ clkiln, "cook", entry, NULL }, options);
  KilnSamples own, peer, memory;

  for (int round = -1; round < KILN_BENCH_ROUNDS; round++)
    {
      kiln_samples_set (&peer, round, kiln_bench_run (NULL, gcc, NULL));
      kiln_samples_set (
          &own, round,
          kiln_bench_run (NULL, (const char *const *) cook, &memory.values[MAX (round, 0)]));
    }
  kiln_bench_report ("m14631-pure.cl: clkiln cook / gcc", own, peer, 0.6, 0);
  kiln_bench_report_figure ("  its peak memory", "MB", kiln_samples_get_median (memory), 40);
}

static void
measure_edits (const char *entry, const char *string, const char *const *gcc, const char *edited)
{
  g_autoptr (KilnCooker) cooker = kiln_cooker_new ();
  g_autoptr (KilnOptions) options = kiln_options_new ();
  g_autofree char *name = g_path_get_basename (edited);
  g_autofree char *work = g_strdup_printf ("again after an edit to %s / gcc", name);
  KilnSamples own, peer;

  g_assert_true (kiln_options_parse (options, string, NULL, NULL));
  for (int round = -1; round < KILN_BENCH_ROUNDS; round++)
    {
      kiln_samples_set (&peer, round, kiln_bench_run (NULL, gcc, NULL));
      kiln_samples_set (&own, round, time_edit (cooker, entry, options, edited, round));
    }
  kiln_bench_report (work, own, peer, 0.15, 0);
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = kiln_bench_find_in_corpus ("hashcat-data/usr/share/hashcat/OpenCL");
  g_autofree char *entry = g_build_filename (folder, "m14631-pure.cl", NULL);
  g_autofree char *header = g_build_filename (folder, "inc_types.h", NULL);
  g_autofree char *largest = g_build_filename (folder, "inc_common.cl", NULL);
  g_autofree char *options =
      g_strconcat (KILN_BENCH_HASHCAT_OPTIONS " -DINCLUDE_PATH=", folder, NULL);
  g_auto (GStrv) gcc = make_command (
      (const char *[]){ "gcc", "-E", "-fdirectives-only", "-xc", entry, NULL }, options);

  g_assert_cmpint (argc, ==, 2);
  measure_commands (argv[1], entry, options, (const char *const *) gcc);
  measure_edits (entry, options, (const char *const *) gcc, entry);
  measure_edits (entry, options, (const char *const *) gcc, header);
  measure_edits (entry, options, (const char *const *) gcc, largest);
  return kiln_bench_get_exit_status ();
}
