/* Runs the lessons as a teacher would. With KILN_WRITE_LESSONS set, /lessons/files writes their
 * data files anew. */

#include "core/data/kiln-array-file.h"
#include "core/kiln-write.h"
#include "engine/processes/kiln-install.h"
#include "kiln-test-answers.h"
#include "kiln-test-run.h"

/* What a broken lesson says. A race shows only under a check. */
typedef struct
{
  const char *lesson;
  const char *place;
  const char *run;
  const char *check;
} Fault;

static const Fault faults[] = {
  { "header", "units.h:6:", "celcius", "celcius" },
  { "stray", "stray.cl:", "out[100]", "work-item 100 writes out[100], but out has 100 elements" },
  { "race", "race.cl:9:", NULL, "data race" },
  { "extension", "error: ", "amd_median3", "amd_median3" },
};

static char *
find_file (const char *lesson, const char *name)
{
  g_autofree char *relative = g_build_filename ("lessons", lesson, name, NULL);

  return kiln_install_find_data (relative);
}

static const Fault *
find_fault (const char *lesson)
{
  for (gsize i = 0; i < G_N_ELEMENTS (faults); i++)
    if (g_str_equal (faults[i].lesson, lesson))
      return &faults[i];
  return NULL;
}

static void
assert_holds (const char *path, const KilnTestAnswer *answer, double tolerance)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnArray) computed = kiln_test_answer_compute (answer);
  g_autoptr (KilnArray) stored = kiln_array_load (path, computed->type, G_MAXUINT64, &error);

  g_test_message ("%s", path);
  g_assert_no_error (error);
  g_assert_cmpuint (stored->n_values, ==, computed->n_values);
  for (gsize i = 0; i < stored->n_values; i++)
    g_assert_cmpfloat (
        ABS (kiln_array_get_double (stored, i) - kiln_array_get_double (computed, i)), <=,
        tolerance);
}

static void
test_files (void)
{
  for (const KilnTestAnswer *answer = kiln_test_answers; answer->lesson != NULL; answer++)
    {
      g_autofree char *path = find_file (answer->lesson, answer->file);
      g_autoptr (KilnArray) computed = kiln_test_answer_compute (answer);

      if (g_getenv ("KILN_WRITE_LESSONS") != NULL)
        {
          g_autoptr (GBytes) file =
              kiln_array_encode (computed, kiln_array_format_for_path (path), NULL);

          g_assert_true (kiln_write_file (path, file, KILN_WRITE_FLAGS_NONE, NULL));
        }
      assert_holds (path, answer, 0);
    }
}

static const KilnTestAnswer *
find_answer (const char *lesson)
{
  for (const KilnTestAnswer *answer = kiln_test_answers; answer->lesson != NULL; answer++)
    if (answer->output != NULL && g_str_equal (answer->lesson, lesson))
      return answer;
  g_error ("The lesson “%s” has no row in kiln_test_answers", lesson);
}

/* The drivers here show only some of the ways to round that a GPU may take. */
static void
test_mandelbrot_rounding (void)
{
  const KilnTestAnswer *answer = find_answer ("mandelbrot");

  for (int y = 0; y < answer->height; y++)
    for (int x = 0; x < answer->width; x++)
      {
        double exact = answer->compute (x, y);

        for (guint fusing = 0; fusing < KILN_TEST_N_FUSINGS; fusing++)
          g_assert_cmpfloat (ABS (kiln_test_count_steps_fused (x, y, fusing) - exact), <=,
                             answer->tolerance);
      }
}

static void
copy_files (KilnTestFolder *folder, const char *from)
{
  g_autofree char *quoted = g_shell_quote (from);
  g_autofree char *script = g_strdup_printf ("cp %s/* . && chmod u+w *", quoted);

  kiln_test_run_free (kiln_test_run (folder, 0, script));
}

static void
run_lesson (const char *lesson, const char *driver)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnTestRun) run = NULL;
  const KilnTestAnswer *answer = find_answer (lesson);
  const Fault *fault = find_fault (lesson);
  gboolean is_check = g_str_equal (driver, "oclgrind");
  g_autofree char *original = find_file (lesson, NULL);
  g_autofree char *command =
      g_strdup_printf ("clkiln run %s.kiln --timeout 300 --repeat 1 --save %s=result.npy %s 2>&1",
                       lesson, answer->output, is_check ? "--check" : "");
  g_autofree char *as_json = g_strconcat (command, " --format json", NULL);

  if (g_str_equal (lesson, "histogram") && g_str_equal (driver, "mesa"))
    {
      g_test_skip ("Clover 22.3 crashes on building atomic functions");
      return;
    }

  kiln_test_use_vendors (folder);
  if (!kiln_test_register (folder, driver))
    return;
  copy_files (folder, original);

  if (fault != NULL)
    {
      const char *complaint = is_check ? fault->check : fault->run;

      if (complaint != NULL)
        {
          g_autoptr (KilnTestRun) broken = kiln_test_run (folder, 1, command);

          kiln_assert_contains (broken->out, fault->place);
          kiln_assert_contains (broken->out, complaint);
        }
      copy_files (folder,
                  g_test_get_filename (G_TEST_DIST, "data", "mended-lessons", lesson, NULL));
    }

  run = kiln_test_run (folder, 0, as_json);
  kiln_test_expect_json (run, "$.runs[*].arguments[*].as_expected", "[true]");
  kiln_test_expect_json (run, "$.runs[*].diagnostics[*]", "[]");
  assert_holds (kiln_test_folder_get (folder, "result.npy"), answer, answer->tolerance);
}

/* The test's path ends in the lesson and the driver. */
static void
test_lesson (void)
{
  g_auto (GStrv) parts = g_strsplit (g_test_get_path (), "/", -1);

  run_lesson (parts[3], parts[4]);
}

static void
add_lessons (void)
{
  g_autofree char *folder = kiln_install_find_data ("lessons");
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  g_assert_nonnull (dir);
  while ((name = g_dir_read_name (dir)) != NULL)
    for (gsize i = 0; strchr (name, '.') == NULL && i < G_N_ELEMENTS (kiln_test_drivers); i++)
      {
        g_autofree char *path = g_strdup_printf ("/lessons/run/%s/%s", name, kiln_test_drivers[i]);

        /* Clover is slow to build, and has something new to show only on the extension. */
        if (g_test_thorough () || !g_str_equal (kiln_test_drivers[i], "mesa") ||
            g_str_equal (name, "extension"))
          g_test_add_func (path, test_lesson);
      }
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/lessons/files", test_files);
  g_test_add_func ("/lessons/mandelbrot-rounding", test_mandelbrot_rounding);
  add_lessons ();
  return g_test_run ();
}
