/* Tries the built-in lessons on real drivers. With KILN_WRITE_LESSONS set, /lessons/files writes
 * their data files anew. */

#include "core/data/kiln-array-file.h"
#include "core/kiln-write.h"
#include "engine/processes/kiln-install.h"
#include "kiln-test-answers.h"
#include "kiln-test-run.h"
#include "workbench/lessons/kiln-course.h"

static char *
find_file (const char *lesson, const char *name)
{
  g_autofree char *relative = g_build_filename ("lessons", lesson, name, NULL);

  return kiln_install_find_data (relative);
}

static void
assert_holds (const char *path, const KilnTestAnswer *answer)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnArray) computed = kiln_test_answer_compute (answer);
  g_autoptr (KilnArray) stored = kiln_array_load (path, computed->type, G_MAXUINT64, &error);

  g_test_message ("%s", path);
  g_assert_no_error (error);
  g_assert_cmpuint (stored->n_values, ==, computed->n_values);
  for (gsize i = 0; i < stored->n_values; i++)
    g_assert_cmpfloat (kiln_array_get_double (stored, i), ==, kiln_array_get_double (computed, i));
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
      assert_holds (path, answer);
    }
}

static const KilnTestAnswer *
find_answer (const char *lesson)
{
  for (const KilnTestAnswer *answer = kiln_test_answers; answer->lesson != NULL; answer++)
    if (g_str_equal (answer->lesson, lesson))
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
          g_assert_cmpfloat (ABS (kiln_test_count_steps_fused (x, y, fusing) - exact), <=, 1);
      }
}

static JsonArray *
get_lessons (KilnTestRun *run)
{
  run->json = json_from_string (run->out, NULL);
  return json_object_get_array_member (json_node_get_object (run->json), "lessons");
}

/* Returns the first test in the list @member that has failed, or NULL. */
static JsonObject *
find_failure (JsonObject *lesson, const char *member)
{
  JsonArray *tests = json_object_get_array_member (lesson, member);

  for (guint i = 0; i < json_array_get_length (tests); i++)
    if (!json_object_get_boolean_member (json_array_get_object_element (tests, i), "passed"))
      return json_array_get_object_element (tests, i);
  return NULL;
}

static gboolean
has_oclgrind (void)
{
  return g_str_equal (kiln_test_get_quick_driver (), "oclgrind");
}

static gboolean
limits_costs (const KilnLesson *lesson)
{
  GPtrArray *setups = kiln_exam_get_setups (lesson->exam);

  for (guint i = 0; i < setups->len; i++)
    if (((const KilnSetup *) setups->pdata[i])->cost_limits->len > 0)
      return TRUE;
  return FALSE;
}

static gboolean
suits (const KilnLesson *lesson, const char *driver)
{
  if (limits_costs (lesson) && !kiln_test_has_recorder ())
    return FALSE;

  /* Clover is slow to build, and version 22.3 crashes on atomic functions. */
  return !g_str_equal (driver, "mesa") ||
         (g_test_thorough () ? !g_str_equal (lesson->name, "histogram")
                             : g_str_equal (lesson->name, "extension"));
}

static void
test_fair (gconstpointer driver)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (GPtrArray) course = kiln_course_load (NULL);
  g_autoptr (GString) command = g_string_new ("clkiln lesson verify --timeout 300 --format json");
  g_autoptr (KilnTestRun) run = NULL;
  JsonArray *lessons;
  guint count = 0;

  if (!kiln_test_register (folder, driver))
    return;
  if (has_oclgrind () && !g_str_equal (driver, "oclgrind"))
    kiln_test_register (folder, "oclgrind");

  g_string_append_printf (command, " -d %s:0", (const char *) driver);
  for (guint i = 0; i < course->len; i++)
    if (suits (course->pdata[i], driver))
      {
        g_string_append_printf (command, " %s", KILN_LESSON (course->pdata[i])->name);
        count++;
      }

  run = kiln_test_run (folder, has_oclgrind () ? 0 : 3, command->str);
  lessons = get_lessons (run);
  g_assert_cmpuint (json_array_get_length (lessons), ==, count);
  for (guint i = 0; i < count; i++)
    {
      JsonObject *lesson = json_array_get_object_element (lessons, i);

      g_test_message ("%s", json_object_get_string_member (lesson, "name"));
      g_assert_null (find_failure (lesson, "solution"));
      if (has_oclgrind () || !json_object_get_boolean_member (lesson, "needs_check"))
        g_assert_nonnull (find_failure (lesson, "start"));
    }
}

/* Each of these edits spoils a solution in a way that a student might, and a test must notice. */
static const struct
{
  const char *lesson;
  const char *edit; /* This is a script for sed. */
  const char *test;
  const char *reason;
} mistakes[] = {
  { "add", "s/a.i. + b.i./i + (i % 2 ? 200 : 100)/", "Other numbers", "sum[0]" },
  { "add", "s/sum.i. =/sum[i] +=/", "Other numbers", "sum[0]" },
  { "groups", "s/100 .*/100 * (i >> 3) + i % 8;/", "Groups of 3", "room[3]" },
  { "paint", "s/get_global_size(0)/get_global_size(1)/", "Not square", "picture" },
  { "mandelbrot", "s/int n = 0/int n = 0; limit = 32/", "Exact points", "steps" },
  { "mandelbrot", "s/<= 4/< 4/", "Exact points", "steps" },
  { "blur", "s/(side . side)/9/", "Radius 2", "out" },
  { "blur", "s/clamp(x + dx.*/x + dx;/", "Lesson", "in" },
  { "histogram", "s/atomic_inc(&\\(.*\\));/\\1++;/", "Lesson", "race" },
  { "sum", "s/get_local_size(0) . 2/16/", "Groups of 4", "pad" },
  { "sum", "/^        barrier/d", "Lesson", "race" },
  { "matrix", "/sum += /{n;d}", "Lesson", "race" },
  { "sum",
    "s/gap = get_local_size(0) . 2/gap = get_local_size(0) - 1/; s/gap .= 2/gap--/; s/me < gap/me == 0/",
    "Five rounds", "BankPasses" },
  { "matrix", "s/sum += .*/sum += a[row * n + start + k] * b[(start + k) * n + column];/",
    "Shared fetches", "Sectors" },
  { "stray", "s/i < n/i < 100/", "Five squares", "out[5]" },
  { "stray", "s/i < n/i <= n/", "Lesson", "out[100]" },
  { "race", "s/barrier/mem_fence/", "Lesson", "race" },
  { "extension", "s/return .*/return min(a, max(b, c));/", "Lesson", "out" },
  { "stepping", "s/>= 10/> 10/; s/sum + rest/sum + (number > 999 ? rest % 9 : rest)/",
    "Short and long", "out" },
  { "coalescing", "s/everyone + me/64 + me/", "Three each", "out" },
  { "coalescing", "s/k < each/!me \\&\\& k < each * everyone/; s/k . everyone + me/k/", "Lesson",
    "Requests" },
  { "banks", "s/\\[33/[34/", "Lesson", "BankWays" },
  { "banks", "s/= tile.me..row./= in[me * 32 + row]/", "Lesson", "Sector" },
  { "divergence", "s/int pairs = .*/int pairs = 32;/", "Six groups", "out" },
  { "divergence", "s/int i = .*/int i = me ^ 1;/", "Lesson", "Divergence" },
  { "launches", "s/out.i. = .*/out[i] = i * (i + 1) >> 1;/", "Ten numbers", "now" },
  { "launches", "s/out.i. = .*/out[i] = 0; for (int j = 0; j <= i; j++) out[i] += in[j];/",
    "Lesson", "now" },
  { "host", "/i < n/d", "Lesson", "12 elements" },
};

static void
test_mistakes (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (GString) script = g_string_new (NULL);
  g_autoptr (KilnTestRun) run = NULL;
  JsonArray *lessons;

  if (!kiln_test_need_recorder () || !kiln_test_register (folder, "oclgrind"))
    return;

  for (gsize i = 0; i < G_N_ELEMENTS (mistakes); i++)
    {
      g_autofree char *original = find_file (mistakes[i].lesson, NULL);
      g_autofree char *quoted = g_shell_quote (original);

      g_string_append_printf (script,
                              "l=try%02zu; cp -R %s $l && chmod -R u+w $l &&"
                              "sed '%s' $l/solution/*.cl >$l/%s.cl || exit\n",
                              i, quoted, mistakes[i].edit, mistakes[i].lesson);
    }
  g_string_append (script, "clkiln lesson test --timeout 300 --format json try*");

  run = kiln_test_run (folder, 1, script->str);
  lessons = get_lessons (run);
  for (gsize i = 0; i < G_N_ELEMENTS (mistakes); i++)
    {
      JsonObject *failure = find_failure (json_array_get_object_element (lessons, i), "tests");

      g_test_message ("%s: %s", mistakes[i].lesson, mistakes[i].edit);
      g_assert_nonnull (failure);
      g_assert_cmpstr (json_object_get_string_member (failure, "name"), ==, mistakes[i].test);
      kiln_assert_contains (json_object_get_string_member (failure, "reason"), mistakes[i].reason);
    }
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/lessons/files", test_files);
  g_test_add_func ("/lessons/mandelbrot-rounding", test_mandelbrot_rounding);
  g_test_add_func ("/lessons/mistakes", test_mistakes);
  kiln_test_add_for_each_driver ("/lessons/fair", test_fair);
  return g_test_run ();
}
