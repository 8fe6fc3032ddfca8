#include "config.h"

#include "cli/output/kiln-lesson-printer.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-console.h"

static void
add_identity (JsonBuilder *json, KilnLesson *lesson)
{
  kiln_json_add_string (json, "name", lesson->name);
  kiln_json_add_string (json, "title", lesson->text->title);
  kiln_json_add_string (json, "summary", lesson->text->summary);
  kiln_json_add_string (json, "folder", lesson->folder);
  kiln_json_add_boolean (json, "needs_check", kiln_exam_needs_check (lesson->exam));
}

void
kiln_lesson_print_row (JsonBuilder *json, KilnLesson *lesson)
{
  if (json != NULL)
    add_identity (json, lesson);
  else
    kiln_print (stdout, "%2u  %-11s %s\n", lesson->number, lesson->name, lesson->text->title);
}

void
kiln_lesson_print_title (JsonBuilder *json, KilnLesson *lesson)
{
  if (json != NULL)
    add_identity (json, lesson);
  else
    kiln_print_styled (stdout, KILN_STYLE_BOLD, "%s\n", lesson->text->title);
}

static void
add_passage (JsonBuilder *json, const KilnPassage *passage)
{
  static const char *const roles[] = {
    [KILN_PASSAGE_EXPLANATION] = "explanation",
    [KILN_PASSAGE_TASK] = "task",
    [KILN_PASSAGE_FOLDED] = "folded",
  };

  json_builder_begin_object (json);
  kiln_json_add_string (json, "role", roles[passage->role]);
  kiln_json_add_string (json, "heading", passage->heading);
  kiln_json_add_string (json, "text", passage->plain);
  json_builder_end_object (json);
}

static void
print_passage (const KilnPassage *passage, const char *path)
{
  if (passage->role == KILN_PASSAGE_FOLDED)
    {
      /* Translators: the heading of a hint, and the path of a file */
      kiln_print (stdout, _ ("“%s” is at the end of %s.\n"), passage->heading, path);
      return;
    }

  if (passage->heading != NULL)
    kiln_print_styled (stdout, KILN_STYLE_BOLD, "%s\n\n", passage->heading);
  kiln_print (stdout, "%s\n\n", passage->plain);
}

void
kiln_lesson_print_text (JsonBuilder *json, KilnLesson *lesson)
{
  GPtrArray *passages = lesson->text->passages;

  if (json != NULL)
    {
      kiln_json_begin_array (json, "passages");
      for (guint i = 0; i < passages->len; i++)
        add_passage (json, passages->pdata[i]);
      json_builder_end_array (json);
      return;
    }

  if (lesson->text->summary != NULL)
    kiln_print (stdout, "%s\n", lesson->text->summary);
  kiln_print (stdout, "\n");
  for (guint i = 0; i < passages->len; i++)
    print_passage (passages->pdata[i], lesson->text_path);
}

static void
add_result (JsonBuilder *json, const KilnExamResult *result)
{
  json_builder_begin_object (json);
  kiln_json_add_string (json, "name", result->name);
  kiln_json_add_boolean (json, "passed", result->reason == NULL);
  kiln_json_add_string (json, "reason", result->reason);
  json_builder_end_object (json);
}

static void
print_result (const KilnExamResult *result)
{
  g_auto (GStrv) lines = g_strsplit (result->reason != NULL ? result->reason : "", "\n", -1);

  kiln_print (stdout, "  %s · ", result->name);
  if (result->reason == NULL)
    kiln_print_styled (stdout, KILN_STYLE_GOOD, "%s\n", C_ ("test", "passed"));
  else
    kiln_print_styled (stdout, KILN_STYLE_ERROR, "%s\n", C_ ("test", "failed"));

  for (char **line = lines; *line != NULL; line++)
    if (**line != '\0')
      kiln_print (stdout, "    %s\n", *line);
}

void
kiln_exam_results_print (JsonBuilder *json, const char *name, GPtrArray *results)
{
  if (json == NULL)
    {
      for (guint i = 0; i < results->len; i++)
        print_result (results->pdata[i]);
      return;
    }

  kiln_json_begin_array (json, name);
  for (guint i = 0; i < results->len; i++)
    add_result (json, results->pdata[i]);
  json_builder_end_array (json);
}

static void
print_names (JsonBuilder *json, const char *member, const char *title, GPtrArray *names)
{
  g_autofree char *text = g_strjoinv ("\n", (GStrv) names->pdata);

  if (json == NULL)
    kiln_print_block (stdout, title, text);
  else
    kiln_json_add_strings (json, member, names);
}

void
kiln_handout_print (JsonBuilder *json, const KilnHandout *handout, const char *folder)
{
  g_autofree char *title = g_strdup_printf (_ ("Written to %s:"), folder);

  print_names (json, "written", title, handout->written);
  print_names (json, "left_behind", _ ("Left behind:"), handout->left_behind);
}
