#include "engine/processes/kiln-install.h"
#include "kiln-test-bench.h"
#include "ui/features/lessons/kiln-lesson.h"
#include "ui/features/lessons/kiln-prose.h"

static char *
dup_shown (const char *prose)
{
  g_autofree char *markup = kiln_prose_to_markup (prose);
  g_autoptr (GError) error = NULL;
  char *shown = NULL;

  pango_parse_markup (markup, -1, 0, NULL, &shown, NULL, &error);
  g_assert_no_error (error);
  return shown;
}

static void
test_prose (void)
{
  static const char *const cases[][2] = {
    { "", "" },
    { "\n  one\n  line \n", "one line" },
    { "one\n \ntwo", "one\n\ntwo" },
    { "`a * b < c` & *term*", "a * b < c & term" },
    { "`a\nb`", "a b" },
    { "<b>2 * 3</b> `", "<b>2 * 3</b> `" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *shown = dup_shown (cases[i][0]);

      g_assert_cmpstr (shown, ==, cases[i][1]);
    }
}

static char *
dup_without_marks (const char *text)
{
  g_auto (GStrv) parts = g_strsplit_set (text, "`* \n", -1);

  return g_strjoinv ("", parts);
}

static void
test_any_prose_keeps_its_text (void)
{
  static const char *const pieces[] = { "`", "*", " ", "\n", "<", ">", "&", "'", "é", "a", "&lt;" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint i = 0; i < 500; i++)
    {
      g_autoptr (GString) prose = g_string_new (NULL);
      g_autofree char *shown = NULL;
      g_autofree char *before = NULL;
      g_autofree char *after = NULL;

      for (guint j = 0; j < i % 20; j++)
        g_string_append (prose, pieces[g_rand_int_range (rand, 0, G_N_ELEMENTS (pieces))]);
      shown = dup_shown (prose->str);
      before = dup_without_marks (prose->str);
      after = dup_without_marks (shown);
      g_assert_cmpstr (after, ==, before);
    }
}

static void
test_every_lesson_is_described (void)
{
  g_autofree char *folder = kiln_install_find_data (KILN_LESSONS_FOLDER);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GPtrArray) lessons = NULL;
  g_autoptr (GError) error = NULL;
  guint n_folders = 0;
  const char *name;

  kiln_lessons_load_async (NULL, kiln_test_keep_result, &result);
  kiln_wait_until (result != NULL);
  lessons = kiln_lessons_load_finish (result, &error);
  g_assert_no_error (error);

  while ((name = g_dir_read_name (dir)) != NULL)
    n_folders += strchr (name, '.') == NULL;
  g_assert_cmpuint (lessons->len, ==, n_folders);
  g_assert_cmpstr (KILN_LESSON (g_ptr_array_index (lessons, 0))->name, ==, "add");

  for (guint i = 0; i < lessons->len; i++)
    {
      const KilnLesson *lesson = g_ptr_array_index (lessons, i);
      const char *texts[] = { lesson->title, lesson->summary, lesson->explanation, lesson->task,
                              lesson->answer };
      const char *mended =
          g_test_get_filename (G_TEST_DIST, "data", "mended-lessons", lesson->name, NULL);

      g_assert_cmpint (lesson->broken, ==, g_file_test (mended, G_FILE_TEST_IS_DIR));
      for (gsize j = 0; j < G_N_ELEMENTS (texts); j++)
        {
          g_autofree char *shown = dup_shown (texts[j]);

          g_assert_cmpstr (shown, !=, "");
          g_assert_null (strchr (shown, '`'));
        }
    }
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/lesson-texts/prose", test_prose);
  g_test_add_func ("/lesson-texts/any-prose-keeps-its-text", test_any_prose_keeps_its_text);
  g_test_add_func ("/lesson-texts/every-lesson-is-described", test_every_lesson_is_described);
  return g_test_run ();
}
