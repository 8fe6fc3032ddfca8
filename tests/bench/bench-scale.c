/* bench-scale: the time and memory that ten times the input takes. Each run is a process of its
 * own, "bench-scale ENTRY LOG", which cooks a program and maps a log of it. */

#include <glib/gprintf.h>

#include "core/log/kiln-log.h"
#include "kiln-bench.h"
#include "kiln-test-cook.h"
#include "kiln-test-folder.h"

typedef void (*Writer) (KilnTestFolder *folder, FILE *entry, FILE *log, int index);

static void
write_lines (KilnTestFolder *folder, FILE *entry, FILE *log, int i)
{
  g_fprintf (entry,
             "#ifdef USE_%d\n#define VALUE_%d (%d) /* why */\n#endif\n"
             "float f%d (float x)\n{\n  // a comment\n  x *= 2;\n  return x / 3;\n}\n\n",
             i, i, i, i);
}

static void
write_files (KilnTestFolder *folder, FILE *entry, FILE *log, int i)
{
  g_autofree char *name = g_strdup_printf ("%d.h", i);
  g_autofree char *text = g_strdup_printf (
      "#ifndef G%d\n#define G%d\n#include \"%d.h\"\nint x%d;\n#endif\n", i, i, i / 2, i);

  kiln_test_folder_write (folder, name, text);
  g_fprintf (entry, "#include \"%s\"\n", name);
}

static void
write_messages (KilnTestFolder *folder, FILE *entry, FILE *log, int i)
{
  g_fprintf (entry, "int x%d = oops;\n", i);
  g_fprintf (
      log,
      "<kernel>:%d:9: error: use of undeclared identifier 'oops'\nint x%d = oops;\n        ^\n",
      i + 2, i);
}

static KilnTestFolder *
make_input (Writer write, int count)
{
  KilnTestFolder *folder = kiln_test_folder_new ();
  FILE *entry = fopen (kiln_test_folder_get (folder, "main.cl"), "we");
  FILE *log = fopen (kiln_test_folder_get (folder, "log"), "we");

  g_assert_true (entry != NULL && log != NULL);
  for (int i = 0; i < count; i++)
    write (folder, entry, log, i);
  g_assert_no_errno (fclose (entry));
  g_assert_no_errno (fclose (log));
  return folder;
}

static void
measure (const char *program, const char *work, Writer write, int count)
{
  g_autoptr (KilnTestFolder) small = make_input (write, count);
  g_autoptr (KilnTestFolder) large = make_input (write, 10 * count);
  KilnTestFolder *inputs[] = { small, large };
  KilnSamples seconds[2], memory[2];
  g_autofree char *figure = NULL;

  for (int round = -1; round < KILN_BENCH_ROUNDS; round++)
    for (gsize i = 0; i < G_N_ELEMENTS (inputs); i++)
      {
        const char *argv[] = { program, kiln_test_folder_get (inputs[i], "main.cl"),
                               kiln_test_folder_get (inputs[i], "log"), NULL };

        kiln_samples_set (&seconds[i], round,
                          kiln_bench_run (NULL, argv, &memory[i].values[MAX (round, 0)]));
      }

  kiln_bench_report (work, seconds[1], seconds[0], 12, 0);
  figure = g_strdup_printf ("%.1f MB / %.1f MB", kiln_samples_get_median (memory[1]),
                            kiln_samples_get_median (memory[0]));
  kiln_bench_report_figure (
      "  peak memory", figure,
      kiln_samples_get_median (memory[1]) / kiln_samples_get_median (memory[0]), 12);
}

static void
cook_and_map (const char *entry, const char *log_path)
{
  g_autoptr (KilnCooker) cooker = kiln_cooker_new ();
  g_autoptr (KilnCooked) cooked = kiln_test_cook_file (cooker, entry, NULL, NULL);
  g_autoptr (GPtrArray) diagnostics = NULL;
  g_autofree char *log = NULL;

  g_assert_cmpuint (kiln_cooked_get_faults (cooked)->len, ==, 0);
  g_assert_true (g_file_get_contents (log_path, &log, NULL, NULL));
  diagnostics = kiln_log_map (log, cooked);
  g_assert_cmpint (diagnostics->len > 0, ==, *log != '\0');
}

int
main (int argc, char **argv)
{
  if (argc == 3)
    {
      cook_and_map (argv[1], argv[2]);
      return 0;
    }

  measure (argv[0], "1,000,000 lines / 100,000", write_lines, 10000);
  measure (argv[0], "10,000 files / 1,000", write_files, 1000);
  measure (argv[0], "100,000 log messages / 10,000", write_messages, 10000);
  return kiln_bench_get_exit_status ();
}
