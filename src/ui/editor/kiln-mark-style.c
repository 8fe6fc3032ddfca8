#include "config.h"

#include "ui/editor/kiln-mark-style.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "ui/base/kiln-shorten.h"

#define MAX_CAPTION_LENGTH 300
#define MAX_DETAILED_MARKS 5

GdkRGBA
kiln_mark_get_color (const KilnMark *mark)
{
  /* For the light style and the dark one. */
  static const char *const colors[][2] = {
    [KILN_SEVERITY_NOTE] = { "#1c71d8", "#78aeed" },
    [KILN_SEVERITY_WARNING] = { "#905400", "#f8e45c" },
    [KILN_SEVERITY_ERROR] = { "#c01c28", "#ff7b63" },
  };
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  GdkRGBA color;

  gdk_rgba_parse (&color, colors[kiln_problem_get_severity (mark->problem)][dark ? 1 : 0]);
  return color;
}

static gboolean
is_word_character (gunichar c)
{
  return g_unichar_isalnum (c) || c == '_';
}

static gboolean
is_operator_character (gunichar c)
{
  return c != 0 && c < 128 && strchr ("=<>!&|+-*/%^", (int) c) != NULL;
}

static gboolean
continues_token (gunichar first, gunichar c)
{
  if (is_operator_character (first))
    return c == '=' || c == first || (first == '-' && c == '>');
  return is_word_character (first) &&
         (is_word_character (c) || (g_unichar_isdigit (first) && c == '.'));
}

static void
forward_over_token (GtkTextIter *iter)
{
  gunichar first = gtk_text_iter_get_char (iter);

  if (gtk_text_iter_ends_line (iter))
    return;

  while (gtk_text_iter_forward_char (iter) && !gtk_text_iter_ends_line (iter))
    {
      gunichar c = gtk_text_iter_get_char (iter);

      if (first == '"' && c == '"')
        {
          gtk_text_iter_forward_char (iter);
          return;
        }
      if (first != '"' && !continues_token (first, c))
        return;
    }
}

void
kiln_mark_get_range (const KilnMark *mark,
                     GtkTextBuffer *buffer,
                     GtkTextIter *start,
                     GtkTextIter *end)
{
  kiln_position_to_iter (mark->position, buffer, start);
  *end = *start;
  if (mark->position.character > 0)
    {
      forward_over_token (end);
      return;
    }

  while (!gtk_text_iter_ends_line (start) && g_unichar_isspace (gtk_text_iter_get_char (start)))
    gtk_text_iter_forward_char (start);
  if (!gtk_text_iter_ends_line (end))
    gtk_text_iter_forward_to_line_end (end);
}

guint
kiln_marks_count_on_line (const KilnMark *marks, guint n_marks)
{
  guint count = 0;

  while (count < n_marks && marks[count].position.line == marks[0].position.line)
    count++;
  return count;
}

const KilnMark *
kiln_marks_get_worst (const KilnMark *marks, guint n_marks)
{
  const KilnMark *worst = marks;

  for (guint i = 1; i < n_marks; i++)
    if (kiln_problem_get_severity (marks[i].problem) > kiln_problem_get_severity (worst->problem))
      worst = &marks[i];
  return worst;
}

static void
append_message (GString *text, const KilnMark *mark)
{
  g_autofree char *location = mark->on_include ? kiln_problem_dup_location (mark->problem) : NULL;
  const char *message = kiln_problem_get_diagnostic (mark->problem)->message;

  if (location == NULL)
    g_string_append (text, message);
  else
    /* Translators: a place in an included file, and the compiler's message. */
    g_string_append_printf (text, _ ("In %s: %s"), location, message);
}

char *
kiln_marks_dup_caption (const KilnMark *marks, guint n_marks)
{
  const KilnMark *worst = kiln_marks_get_worst (marks, n_marks);
  g_autofree char *first_line = NULL;
  GString *text = g_string_new (NULL);

  append_message (text, worst);
  first_line = kiln_dup_shortened (text->str, strcspn (text->str, "\n"), MAX_CAPTION_LENGTH);
  g_string_assign (text, first_line);

  if (kiln_problem_has_rival_devices (worst->problem))
    {
      g_autofree char *devices = kiln_problem_dup_device_names (worst->problem);

      g_string_append_printf (text, " · %s", devices);
    }
  if (n_marks > 1)
    {
      g_string_append (text, " · ");
      /* Translators: how many more problems the line has. */
      g_string_append_printf (text, ngettext ("%u more", "%u more", n_marks - 1), n_marks - 1);
    }
  return g_string_free (text, FALSE);
}

char *
kiln_marks_dup_details (const KilnMark *marks, guint n_marks)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (n_marks, MAX_DETAILED_MARKS); i++)
    {
      g_autofree char *notes = kiln_problem_dup_notes_text (marks[i].problem);
      g_autofree char *devices = kiln_problem_dup_device_names (marks[i].problem);

      if (i > 0)
        g_string_append (text, "\n\n");
      append_message (text, &marks[i]);
      if (*notes != '\0')
        g_string_append_printf (text, "\n%s", notes);
      if (*devices != '\0')
        {
          g_string_append_c (text, '\n');
          /* Translators: device names, “both devices” or “all 3 devices”, which also stand alone.
           */
          g_string_append_printf (text, _ ("Reported by %s"), devices);
        }
    }
  if (n_marks > MAX_DETAILED_MARKS)
    g_string_append_printf (text, "\n\n%s", _ ("The rest are in the Problems list."));
  return g_string_free (text, FALSE);
}
