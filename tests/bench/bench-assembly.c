/* bench-assembly: how soon an edit gives new assembly in the window, against the bare compiler.
 *
 * The time runs from the end of the pause in typing until the page has its rows. The peer is the
 * compiler's own command on the cooked text. Every round is a new text, so no cache helps. */

#include <glib/gstdio.h>

#include "core/options/kiln-compiler-commands.h"
#include "engine/devices/kiln-device-private.h"
#include "kiln-bench.h"
#include "kiln-test-offline.h"
#include "kiln-test-window.h"
#include "ui/app/kiln-assembly-places.h"

#define TARGET 1.1

static gboolean
is_current (KilnAsmWatch *watch)
{
  return !kiln_asm_watch_is_busy (watch) && !kiln_asm_watch_is_stale (watch);
}

static double
time_edit (KilnTestWindow *ui, int round)
{
  KilnAsmWatch *watch = kiln_window_get_asm_watch (ui->window);
  GtkTextBuffer *buffer =
      GTK_TEXT_BUFFER (kiln_tabs_get_document (kiln_window_get_tabs (ui->window)));
  g_autofree char *line = g_strdup_printf ("typedef float round_%d;\n", round + 1);
  GtkTextIter end;
  double start, seconds;

  gtk_text_buffer_get_end_iter (buffer, &end);
  gtk_text_buffer_insert (buffer, &end, line, -1);
  start = kiln_bench_now ();
  kiln_scheduler_build (ui->bench->scheduler, KILN_BUILD_FLAGS_NONE);
  while (!is_current (watch))
    g_main_context_iteration (NULL, TRUE);
  seconds = kiln_bench_now () - start;

  kiln_test_bench_settle (ui->bench);
  kiln_test_window_draw (ui);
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

static void
measure (const char *name, const char *id)
{
  g_autofree char *path = kiln_bench_find_in_corpus (name);
  g_autofree char *work =
      g_strdup_printf ("edit to assembly, %s on %s", strrchr (name, '/') + 1, id);
  g_autoptr (KilnTestWindow) ui =
      kiln_test_window_start ((const char *[]){ path, "-w", "-d", id, NULL });
  KilnAsmWatch *watch = kiln_window_get_asm_watch (ui->window);
  KilnAsmSide *side = kiln_asm_watch_get_side (watch, 0);
  KilnSamples own, peer;

  kiln_test_bench_settle (ui->bench);
  kiln_test_window_activate (ui, "show-assembly");
  kiln_wait_until (kiln_asm_side_get_result (side) != NULL &&
                   !kiln_device_selection_is_searching_offline (ui->bench->devices));

  for (int round = -1; round < KILN_BENCH_ROUNDS; round++)
    {
      kiln_samples_set (&own, round, time_edit (ui, round));
      kiln_samples_set (&peer, round, time_compiler (kiln_asm_side_get_result (side)->build));
    }
  kiln_bench_report (work, own, peer, TARGET, 0);
}

int
main (int argc, char **argv)
{
  static const char *const ids[] = { "offline:gfx1030", "offline:tgllp" };

  kiln_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (ids); i++)
    {
      if (!kiln_test_has_offline (ids[i]))
        return KILN_BENCH_SKIPPED;
      measure ("ufo-filters-data/usr/share/ufo/gaussian.cl", ids[i]);
      measure ("darktable/usr/share/darktable/kernels/nlmeans.cl", ids[i]);
    }
  return kiln_bench_get_exit_status ();
}
