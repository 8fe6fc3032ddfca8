/* bench-tabs [COUNT]: what the main thread spends on opening 600 files, against 60. With a count,
 * it opens that many once, for a profiler. */

#include <math.h>

#include "kiln-bench.h"
#include "kiln-test-window.h"

#define FEW 60
#define MANY 600
#define ROUNDS 3

/* Linear growth gives 10. */
#define TARGET_RATIO 12

static GStrv
write_files (KilnTestFolder *folder, guint count)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (guint i = 0; i < count; i++)
    {
      g_autofree char *name = g_strdup_printf ("kernel-%u.cl", i);
      g_autofree char *text =
          g_strdup_printf ("kernel void k%u (global float *a)\n{\n  a[0] = %u;\n}\n", i, i);

      g_strv_builder_add (paths, kiln_test_folder_write (folder, name, text));
    }
  return g_strv_builder_end (paths);
}

/* Returns the CPU seconds until all are open, the first is built, and the window has been drawn. */
static double
measure (guint count)
{
  g_autoptr (KilnTestWindow) ui = kiln_test_window_new ();
  g_auto (GStrv) paths = write_files (ui->bench->folder, count);
  GListModel *documents = G_LIST_MODEL (kiln_workspace_get_documents (ui->bench->workspace));
  double start;

  kiln_test_window_draw (ui);
  start = kiln_bench_get_cpu_seconds ();
  kiln_opener_open (ui->bench->opener, (const char *const *) paths);
  kiln_test_bench_settle (ui->bench);
  kiln_test_window_draw (ui);
  g_assert_cmpuint (g_list_model_get_n_items (documents), ==, count);
  return kiln_bench_get_cpu_seconds () - start;
}

int
main (int argc, char **argv)
{
  double few = G_MAXDOUBLE, many = G_MAXDOUBLE;

  kiln_test_init (&argc, &argv);

  /* What only the first window pays would flatter the ratio. */
  measure (1);
  if (argc > 1)
    {
      g_print ("%.2f s\n", measure (g_ascii_strtoull (argv[1], NULL, 10)));
      return 0;
    }

  for (guint i = 0; i < ROUNDS; i++)
    {
      few = fmin (few, measure (FEW));
      many = fmin (many, measure (MANY));
    }
  g_print ("60 tabs take %.2f s of CPU time, and 600 take %.2f s.\n", few, many);
  kiln_bench_report_figure ("Opening 600 tabs", "times 60 tabs", many / few, TARGET_RATIO);
  return kiln_bench_get_exit_status ();
}
