/* bench-typing [long|hashcat|assembly|diagnostics]: the longest turn of the window's main loop
 * while someone types. */

#include "kiln-bench.h"
#include "kiln-test-offline.h"
#include "kiln-test-window.h"
#include "ui/app/kiln-assembly-places.h"

#define TARGET_MS 50
#define N_LINES_TYPED 4
#define KEY_SECONDS 0.08

/* Long enough for a build to start. */
#define PAUSE_SECONDS 1.0

typedef struct
{
  double seconds;
  double cpu_seconds;
} Stall;

static void
turn_loop (Stall *worst)
{
  double start = kiln_bench_now (), cpu_start = kiln_bench_get_cpu_seconds ();
  gboolean worked = g_main_context_iteration (NULL, FALSE);

  worst->seconds = MAX (worst->seconds, kiln_bench_now () - start);
  worst->cpu_seconds = MAX (worst->cpu_seconds, kiln_bench_get_cpu_seconds () - cpu_start);
  if (!worked)
    g_usleep (1000);
}

static void
run_loop (double seconds, Stall *worst)
{
  double end = kiln_bench_now () + seconds;

  while (kiln_bench_now () < end)
    turn_loop (worst);
}

typedef struct
{
  GtkTextView *view;
  char text[2];
} Key;

static gboolean
press (gpointer user_data)
{
  Key *key = user_data;

  g_signal_emit_by_name (key->view, "insert-at-cursor", key->text);
  gtk_text_view_scroll_mark_onscreen (
      key->view, gtk_text_buffer_get_insert (gtk_text_view_get_buffer (key->view)));
  key->view = NULL;
  return G_SOURCE_REMOVE;
}

static void
type_at (KilnTestWindow *ui, guint line, Stall *worst)
{
  KilnTabs *tabs = kiln_window_get_tabs (ui->window);

  kiln_document_list_reveal (kiln_workspace_get_documents (ui->bench->workspace),
                             kiln_tabs_get_document (tabs), (KilnPosition){ line, 1 });
  run_loop (PAUSE_SECONDS, &(Stall){ 0 });

  for (guint i = 0; i < N_LINES_TYPED; i++)
    {
      g_autofree char *text = g_strdup_printf ("typedef float typed_%u;\n", i);

      for (const char *p = text; *p != '\0'; p++)
        {
          Key key = { kiln_tabs_get_view (tabs), { *p } };

          g_idle_add_full (GDK_PRIORITY_EVENTS, press, &key, NULL);
          while (key.view != NULL)
            turn_loop (worst);
          run_loop (KEY_SECONDS, worst);
        }
      run_loop (PAUSE_SECONDS, worst);
    }
}

/* The results of the last edit arrive while a user would be typing on. */
static void
await_results (KilnTestWindow *ui, Stall *worst)
{
  while (kiln_scheduler_is_busy (ui->bench->scheduler))
    turn_loop (worst);
  run_loop (PAUSE_SECONDS, worst);
}

static void
report (const char *work, Stall worst)
{
  kiln_bench_report_figure (work, "longest turn, CPU ms", worst.cpu_seconds * 1000, TARGET_MS);
  kiln_bench_report_figure (work, "longest turn, ms", worst.seconds * 1000, TARGET_MS);
}

static KilnTestWindow *
start_on (const char *device, const char *path, const char *options)
{
  KilnTestWindow *ui = kiln_test_window_start (
      (const char *[]){ path, "--options", options, "-d", device, "--no-cache", NULL });

  kiln_wait_until (kiln_scheduler_get_cooked (ui->bench->scheduler) != NULL &&
                   !kiln_opener_is_busy (ui->bench->opener) &&
                   !kiln_device_selection_is_searching (ui->bench->devices));
  return ui;
}

static KilnTestWindow *
start (const char *path, const char *options)
{
  return start_on ("pocl", path, options);
}

static void
measure_long_file (KilnTestFolder *folder)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (KilnTestWindow) ui = NULL;
  Stall worst = { 0 };

  for (guint i = 0; i < 50000 / 5; i++)
    g_string_append_printf (text,
                            "/* Blends the value of step %u into the running sum. */\n"
                            "static inline float step_%u (global const float *values, float sum)\n"
                            "{\n"
                            "  return mad (values[get_global_id (0) + %u], 0.5f, sum);\n"
                            "}\n",
                            i, i, i);
  ui = start (kiln_test_folder_write (folder, "long.cl", text->str), "-w");
  type_at (ui, 25001, &worst);
  await_results (ui, &worst);
  g_assert_cmpint (kiln_test_bench_get_build (ui->bench)->status, ==, KILN_BUILD_OK);
  report ("Typing in 50,000 lines", worst);
}

static void
measure_hashcat (const char *kernels)
{
  g_autofree char *path = g_build_filename (kernels, "m00000_a0-pure.cl", NULL);
  g_autofree char *options =
      g_strconcat (KILN_BENCH_HASHCAT_OPTIONS " -DINCLUDE_PATH=", kernels, NULL);
  g_autoptr (KilnTestWindow) ui = start (path, options);
  Stall worst = { 0 };

  type_at (ui, 5, &worst);
  g_assert_true (kiln_scheduler_is_busy (ui->bench->scheduler));
  report ("Typing while hashcat builds", worst);
}

/* Two of AMD's chips stand side by side. */
static void
measure_assembly (const char *kernels)
{
  g_autofree char *path = g_build_filename (kernels, "m00000_a0-pure.cl", NULL);
  g_autofree char *options =
      g_strconcat (KILN_BENCH_HASHCAT_OPTIONS " -DINCLUDE_PATH=", kernels, NULL);
  g_autoptr (KilnTestWindow) ui = start_on ("offline:gfx900", path, options);
  KilnAsmWatch *watch = kiln_window_get_asm_watch (ui->window);
  g_autofree char *work = NULL;
  Stall worst = { 0 };

  g_object_set (watch, "comparing", TRUE, NULL);
  kiln_test_window_activate (ui, "show-assembly");
  kiln_wait_until (kiln_asm_watch_get_table (watch)->has_differences);
  type_at (ui, 5, &worst);
  while (kiln_asm_watch_is_busy (watch))
    turn_loop (&worst);
  await_results (ui, &worst);

  g_assert_false (kiln_asm_watch_is_stale (watch));
  work = g_strdup_printf ("Typing beside %u rows of assembly",
                          kiln_asm_watch_get_table (watch)->rows->len);
  report (work, worst);
}

static void
measure_diagnostics (KilnTestFolder *folder)
{
  g_autoptr (GString) text = g_string_new ("kernel void k (void) {}\n");
  g_autoptr (KilnTestWindow) ui = NULL;
  Stall worst = { 0 };

  for (guint i = 0; i < 10000; i++)
    g_string_append_printf (text, "#warning step %u is not done\n", i);
  ui = start (kiln_test_folder_write (folder, "warnings.cl", text->str), "");
  kiln_test_bench_settle (ui->bench);
  type_at (ui, 5000, &worst);
  await_results (ui, &worst);
  g_assert_cmpuint (kiln_test_bench_count_problems (ui->bench), >=, 10000);
  report ("Typing among 10,000 diagnostics", worst);
}

int
main (int argc, char **argv)
{
  g_autofree char *kernels = kiln_bench_find_in_corpus ("hashcat-data/usr/share/hashcat/OpenCL");
  g_autoptr (KilnTestFolder) folder = NULL;

  kiln_test_init (&argc, &argv);

  /* As in the program itself, the toolkit's criticals are printed and end nothing. */
  g_log_set_always_fatal (G_LOG_LEVEL_ERROR);
  g_log_set_default_handler (g_log_default_handler, NULL);

  folder = kiln_test_folder_new ();
  if (argc < 2 || g_str_equal (argv[1], "long"))
    measure_long_file (folder);
  if (argc < 2 || g_str_equal (argv[1], "hashcat"))
    measure_hashcat (kernels);
  if ((argc < 2 || g_str_equal (argv[1], "assembly")) && kiln_test_has_offline ("offline:gfx900"))
    measure_assembly (kernels);
  if (argc < 2 || g_str_equal (argv[1], "diagnostics"))
    measure_diagnostics (folder);
  return kiln_bench_get_exit_status ();
}
