/* bench-assembly [window [DEVICE]]: how soon an edit gives new assembly, against the bare compiler.
 *
 * The time runs from the end of the pause in typing until the page's rows are there. The peer is
 * the compiler's own command on the cooked text, or for PoCL a warm bare-build and objdump. Every
 * round is a new text, so no cache helps. With "window", the whole window is there too, and draws
 * its frames on the same cores. */

#include <glib/gstdio.h>

#include "core/options/kiln-compiler-commands.h"
#include "engine/devices/kiln-device-private.h"
#include "kiln-bench.h"
#include "kiln-test-offline.h"
#include "kiln-test-window.h"
#include "ui/app/kiln-assembly-places.h"

#define TARGET 1.1
#define POCL "pocl:0"

typedef struct
{
  KilnTestWindow *ui; /* @ui is NULL if there is no window. */
  KilnTestBench *bench;
  KilnAsmWatch *watch;
  GtkTextBuffer *buffer;
} Subject;

static void
settle (const Subject *subject)
{
  kiln_test_bench_settle (subject->bench);
  if (subject->ui != NULL)
    kiln_test_window_draw (subject->ui);
}

static double
time_edit (const Subject *subject, int round)
{
  g_autofree char *line = g_strdup_printf ("typedef float round_%d;\n", round + 1);
  GtkTextIter end;
  double start, seconds;

  /* The edit itself is drawn during the pause. */
  gtk_text_buffer_get_end_iter (subject->buffer, &end);
  gtk_text_buffer_insert (subject->buffer, &end, line, -1);
  settle (subject);

  start = kiln_bench_now ();
  kiln_scheduler_build (subject->bench->scheduler, KILN_BUILD_FLAGS_NONE);
  while (kiln_asm_watch_is_stale (subject->watch))
    g_main_context_iteration (NULL, TRUE);
  seconds = kiln_bench_now () - start;

  g_assert_false (kiln_test_bench_get_build (subject->bench)->cached);
  settle (subject);
  return seconds;
}

static double
time_compiler (const KilnBuild *build)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (GVariant) commands =
      g_variant_lookup_value (kiln_device_get_properties (build->device), "commands", NULL);
  g_autoptr (GPtrArray) filled = kiln_compiler_commands_fill (commands, build->options, NULL);
  double seconds;

  kiln_test_folder_write (folder, KILN_COMMANDS_INPUT,
                          g_bytes_get_data (kiln_cooked_get_text (build->cooked), NULL));
  g_assert_no_errno (g_chdir (folder->path));
  seconds = kiln_bench_run (NULL, filled->pdata[0], NULL);
  g_assert_no_errno (g_chdir ("/"));
  return seconds;
}

/* PoCL leaves a library for each kernel in its cache folder, until the program is released. */
static GSubprocess *
start_bare_pocl (KilnTestFolder *folder, const char *options)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  g_autofree char *program = g_test_build_filename (G_TEST_BUILT, "bench", "bare-build", NULL);

  g_subprocess_launcher_setenv (launcher, "OCL_ICD_VENDORS", "pocl.icd", TRUE);
  g_subprocess_launcher_setenv (launcher, "POCL_KERNEL_CACHE", "0", TRUE);
  g_subprocess_launcher_setenv (launcher, "POCL_CACHE_DIR", folder->path, TRUE);
  g_subprocess_launcher_setenv (
      launcher, "BARE_THEN",
      "objdump -dl --no-show-raw-insn -j .text $(find \"$POCL_CACHE_DIR\" -name '*.so') >/dev/null",
      TRUE);
  return g_subprocess_launcher_spawn (launcher, NULL, program, options, NULL);
}

static double
time_bare_pocl (GSubprocess *peer, KilnTestFolder *folder, const KilnBuild *build)
{
  const char *text = g_bytes_get_data (kiln_cooked_get_text (build->cooked), NULL);
  char answer[64] = "";

  g_output_stream_printf (g_subprocess_get_stdin_pipe (peer), NULL, NULL, NULL, "%s\n",
                          kiln_test_folder_write (folder, KILN_COMMANDS_INPUT, text));
  g_assert_cmpint (g_input_stream_read (g_subprocess_get_stdout_pipe (peer), answer,
                                        sizeof answer - 1, NULL, NULL),
                   >, 0);
  return g_ascii_strtod (answer, NULL);
}

static void
measure (Subject *subject, const char *name, const char *id)
{
  g_autofree char *path = kiln_bench_find_in_corpus (name);
  g_autofree char *work =
      g_strdup_printf ("edit to assembly, %s on %s", strrchr (name, '/') + 1, id);
  KilnAsmSide *side = kiln_asm_watch_get_side (subject->watch, 0);
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (GSubprocess) bare = NULL;
  KilnSamples own, peer;

  kiln_test_bench_use_devices (subject->bench, id);
  kiln_opener_open (subject->bench->opener, (const char *[]){ path, NULL });
  settle (subject);
  subject->buffer = GTK_TEXT_BUFFER (
      kiln_document_list_find (kiln_workspace_get_documents (subject->bench->workspace), path));
  kiln_scheduler_set_build_while_typing (subject->bench->scheduler, FALSE);

  if (subject->ui != NULL)
    kiln_test_window_activate (subject->ui, "show-assembly");
  else
    g_object_set (subject->watch, "wanted", TRUE, NULL);
  kiln_wait_until (kiln_asm_side_get_result (side) != NULL);

  if (g_str_equal (id, POCL))
    bare = start_bare_pocl (folder, kiln_asm_side_get_result (side)->build->options);

  for (int round = -1; round < KILN_BENCH_ROUNDS; round++)
    {
      const KilnBuild *build;

      kiln_samples_set (&own, round, time_edit (subject, round));
      build = kiln_asm_side_get_result (side)->build;
      kiln_samples_set (&peer, round,
                        bare != NULL ? time_bare_pocl (bare, folder, build)
                                     : time_compiler (build));
    }
  kiln_bench_report (work, own, peer, TARGET, 0);
}

static void
measure_models (const char *name, const char *id)
{
  g_autoptr (KilnTestBench) bench = kiln_test_bench_new ();
  g_autoptr (KilnAsmWatch) watch = kiln_asm_watch_new (bench->scheduler, bench->devices);

  measure (&(Subject){ NULL, bench, watch }, name, id);
}

static void
measure_window (const char *name, const char *id)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();

  measure (&(Subject){ ui, ui->bench, kiln_window_get_asm_watch (ui->window) }, name, id);
}

int
main (int argc, char **argv)
{
  static const char *const ids[] = { "offline:gfx1030", "offline:tgllp", POCL };
  static const char *const names[] = { "ufo-filters-data/usr/share/ufo/gaussian.cl",
                                       "darktable/usr/share/darktable/kernels/nlmeans.cl" };

  kiln_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (ids); i++)
    for (gsize j = 0; j < G_N_ELEMENTS (names); j++)
      if (argc > 2 && !g_str_equal (argv[2], ids[i]))
        continue;
      else if (!g_str_equal (ids[i], POCL) && !kiln_test_has_offline (ids[i]))
        return KILN_BENCH_SKIPPED;
      else if (argc > 1 && g_str_equal (argv[1], "window"))
        measure_window (names[j], ids[i]);
      else
        measure_models (names[j], ids[i]);
  return kiln_bench_get_exit_status ();
}
