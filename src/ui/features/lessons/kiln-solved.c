#include "ui/features/lessons/kiln-solved.h"

#include "ui/base/kiln-settings.h"

static GStrv
dup_solved (void)
{
  GStrv names;

  g_object_get (kiln_settings_get_default (), "solved-lessons", &names, NULL);
  return names;
}

gboolean
kiln_lesson_is_solved (KilnLesson *lesson)
{
  g_auto (GStrv) names = dup_solved ();

  return lesson->number > 0 && g_strv_contains ((const char *const *) names, lesson->name);
}

void
kiln_lesson_set_solved (KilnLesson *lesson, gboolean solved)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) old = dup_solved ();
  g_auto (GStrv) names = NULL;

  if (lesson->number == 0)
    return;

  for (char **name = old; *name != NULL; name++)
    if (!g_str_equal (*name, lesson->name))
      g_strv_builder_add (builder, *name);
  if (solved)
    g_strv_builder_add (builder, lesson->name);

  names = g_strv_builder_end (builder);
  g_object_set (kiln_settings_get_default (), "solved-lessons", names, NULL);
}
