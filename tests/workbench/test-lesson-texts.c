#include <locale.h>

#include "core/kiln-error.h"
#include "engine/processes/kiln-install.h"
#include "kiln-test-drivers.h"
#include "workbench/lessons/kiln-course.h"

static const KilnPassage *
get_passage (const KilnLessonText *text, guint index)
{
  g_assert_cmpuint (index, <, text->passages->len);
  return text->passages->pdata[index];
}

static void
test_layout (void)
{
  g_autoptr (KilnLessonText) text = kiln_lesson_text_parse (
      "# The `title`\n\n*In short*\n\nOne\nline\n\n---\n\n## Why?\n\n3. a\n4. b\n   - c\n\n"
      "## Do\n\n    x < 1;\n\n---\n\n## Hint\n\nh\n\n## Answer\n\na\n",
      NULL);
  static const KilnPassageRole roles[] = { KILN_PASSAGE_EXPLANATION, KILN_PASSAGE_EXPLANATION,
                                           KILN_PASSAGE_TASK, KILN_PASSAGE_FOLDED,
                                           KILN_PASSAGE_FOLDED };

  g_assert_cmpstr (text->title, ==, "The title");
  g_assert_cmpstr (text->summary, ==, "In short");
  g_assert_cmpuint (text->passages->len, ==, G_N_ELEMENTS (roles));
  for (guint i = 0; i < G_N_ELEMENTS (roles); i++)
    g_assert_cmpint (get_passage (text, i)->role, ==, roles[i]);
  g_assert_cmpstr (get_passage (text, 0)->markup, ==, "One line");
  g_assert_cmpstr (get_passage (text, 1)->plain, ==, "3. a\n\n4. b\n\n  • c");
  g_assert_cmpstr (get_passage (text, 2)->heading, ==, "Do");
  g_assert_cmpstr (get_passage (text, 2)->plain, ==, "x < 1;");
}

static void
test_text_stays_text (void)
{
  static const char *const cases[][2] = {
    { "a <a href='x'>b</a>", "a &lt;a href=&apos;x&apos;&gt;b&lt;/a&gt;" },
    { "[a](file:///b) <c:d>", "a (file:///b) &lt;c:d&gt;" },
    { "![a *b*](c.png)", "a <i>b</i> (c.png)" },
    { "<mailto:a>", "mailto:a" },
    { "100%s &amp;lt; **b**", "100%s &amp;lt; <b>b</b>" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (KilnLessonText) text = kiln_lesson_text_parse (cases[i][0], NULL);

      g_assert_cmpstr (get_passage (text, 0)->markup, ==, cases[i][1]);
    }
}

static void
check_element (GMarkupParseContext *context,
               const char *name,
               const char **attributes,
               const char **values,
               gpointer user_data,
               GError **error)
{
  g_assert_true (g_strv_contains ((const char *[]){ "markup", "span", "i", "b", NULL }, name));
}

static void
test_any_text_gives_markup (void)
{
  static const char *const pieces[] = { "`",  "*",    " ",    "\n",  "\n\n", "<a>", ">",    "&",
                                        "é",  "a",    "## ",  "# ",  "- ",   "---", "[x](", ")",
                                        "\1", "\377", "&#0;", "```", "!",    "1. " };
  static const GMarkupParser parser = { check_element };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint i = 0; i < 2000; i++)
    {
      g_autoptr (GString) markdown = g_string_new (NULL);
      g_autoptr (KilnLessonText) text = NULL;

      for (guint j = 0; j < i % 30; j++)
        g_string_append (markdown, pieces[g_rand_int_range (rand, 0, G_N_ELEMENTS (pieces))]);
      text = kiln_lesson_text_parse (markdown->str, NULL);
      for (guint j = 0; j < text->passages->len; j++)
        {
          g_autoptr (GMarkupParseContext) context =
              g_markup_parse_context_new (&parser, 0, NULL, NULL);
          g_autofree char *markup =
              g_strconcat ("<markup>", get_passage (text, j)->markup, "</markup>", NULL);
          g_autoptr (GError) error = NULL;

          g_markup_parse_context_parse (context, markup, -1, &error);
          g_assert_no_error (error);
        }
    }
}

static void
test_limits (void)
{
  g_autofree char *deep = g_strnfill (60000, '>');
  g_autofree char *large = g_strnfill (70000, 'a');
  g_autoptr (KilnLessonText) text = kiln_lesson_text_parse (deep, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_nonnull (text);
  g_assert_null (kiln_lesson_text_parse (large, &error));
  g_assert_error (error, KILN_ERROR, KILN_ERROR_LIMIT);
}

/* Each name in code type of the English task must be in the other, or that is out of date. */
static void
assert_translates (const KilnLessonText *text, const KilnLessonText *english)
{
  g_assert_cmpuint (text->passages->len, ==, english->passages->len);
  for (guint i = 0; i < text->passages->len; i++)
    {
      g_auto (GStrv) parts = g_strsplit (get_passage (english, i)->plain, "`", -1);

      g_assert_cmpint (get_passage (text, i)->role, ==, get_passage (english, i)->role);
      for (guint j = 1; j < g_strv_length (parts); j += 2)
        kiln_assert_contains (get_passage (text, i)->plain, parts[j]);
    }
}

static GPtrArray *
load_course (const char *language)
{
  g_autoptr (GError) error = NULL;
  GPtrArray *lessons;

  g_assert_nonnull (setlocale (LC_MESSAGES, "C.UTF-8"));
  g_setenv ("LANGUAGE", language, TRUE);
  lessons = kiln_course_load (&error);
  g_assert_no_error (error);
  return lessons;
}

static void
test_course (void)
{
  g_autofree char *folder = kiln_install_find_data ("lessons");
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autoptr (GPtrArray) german = load_course ("de_AT");
  g_autoptr (GPtrArray) lessons = load_course ("en_GB:de");
  guint n_folders = 0;
  const char *name;

  while ((name = g_dir_read_name (dir)) != NULL)
    n_folders += strchr (name, '.') == NULL;
  g_assert_cmpuint (lessons->len, ==, n_folders);
  kiln_assert_contains (get_passage (KILN_LESSON (lessons->pdata[0])->text, 1)->plain, "iota:64");

  for (guint i = 0; i < lessons->len; i++)
    {
      const KilnLesson *lesson = lessons->pdata[i], *other = german->pdata[i];

      g_test_message ("%s", lesson->name);
      g_assert_cmpint (get_passage (lesson->text, 1)->role, ==, KILN_PASSAGE_TASK);
      g_assert_cmpint (get_passage (lesson->text, 2)->role, ==, KILN_PASSAGE_FOLDED);
      g_assert_cmpuint (kiln_exam_get_setups (lesson->exam)->len, >=, 2);
      g_assert_nonnull (other->text->summary);
      g_assert_cmpstr (lesson->text->summary, !=, other->text->summary);
      assert_translates (other->text, lesson->text);
    }
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/lesson-texts/layout", test_layout);
  g_test_add_func ("/lesson-texts/text-stays-text", test_text_stays_text);
  g_test_add_func ("/lesson-texts/any-text-gives-markup", test_any_text_gives_markup);
  g_test_add_func ("/lesson-texts/limits", test_limits);
  g_test_add_func ("/lesson-texts/course", test_course);
  return g_test_run ();
}
