#include "ui/features/assist/kiln-syntax.h"

#include "ui/base/kiln-highlighting.h"

#define MAX_CALL_LENGTH 4000

static gunichar
get_previous (const GtkTextIter *iter)
{
  GtkTextIter previous = *iter;

  return gtk_text_iter_backward_char (&previous) ? gtk_text_iter_get_char (&previous) : 0;
}

static gboolean
is_word_character (gunichar c)
{
  return g_unichar_isalnum (c) || c == '_';
}

static gboolean
is_prose (const GtkTextIter *iter)
{
  return kiln_highlighting_is_prose (iter) || kiln_highlighting_is_host_code (iter);
}

void
kiln_syntax_get_word (const GtkTextIter *iter, GtkTextIter *start, GtkTextIter *end)
{
  GtkTextIter from = *iter, to = *iter;

  while (is_word_character (get_previous (&from)))
    gtk_text_iter_backward_char (&from);
  while (is_word_character (gtk_text_iter_get_char (&to)))
    gtk_text_iter_forward_char (&to);
  *start = from;
  *end = to;
}

gboolean
kiln_syntax_is_in_header_name (const GtkTextIter *iter)
{
  GtkTextIter start = *iter;
  g_autofree char *line = NULL;

  gtk_text_iter_set_line_offset (&start, 0);
  line = gtk_text_iter_get_slice (&start, iter);
  return strchr (line, '#') != NULL &&
         g_regex_match_simple ("^\\s*#\\s*include(_next)?\\s*[\"<][^\">]*$", line, 0, 0);
}

static gboolean
is_in_number (GtkTextIter word_start)
{
  GtkTextIter end;

  if (get_previous (&word_start) == '.' && gtk_text_iter_backward_char (&word_start))
    kiln_syntax_get_word (&word_start, &word_start, &end);
  return g_unichar_isdigit (gtk_text_iter_get_char (&word_start));
}

gboolean
kiln_syntax_find_completion_start (const GtkTextIter *iter, GtkTextIter *start)
{
  GtkTextIter last = *iter, end;

  *start = *iter;
  if (kiln_syntax_is_in_header_name (iter))
    {
      while (g_utf8_strchr ("\"</", -1, get_previous (start)) == NULL)
        gtk_text_iter_backward_char (start);
      return TRUE;
    }

  kiln_syntax_get_word (iter, start, &end);
  if (!gtk_text_iter_starts_line (&last))
    gtk_text_iter_backward_char (&last);
  if (kiln_highlighting_is_near (&last))
    gtk_source_buffer_ensure_highlight (GTK_SOURCE_BUFFER (gtk_text_iter_get_buffer (iter)), &last,
                                        iter);
  return !is_prose (&last) && !is_in_number (*start);
}

static gboolean
find_name_before (GtkTextIter parenthesis, GtkTextIter *name_end)
{
  *name_end = parenthesis;
  while (g_unichar_isspace (get_previous (name_end)))
    gtk_text_iter_backward_char (name_end);
  return is_word_character (get_previous (name_end));
}

gboolean
kiln_syntax_find_call (const GtkTextIter *iter, GtkTextIter *name_end, guint *argument)
{
  GtkTextIter at = *iter;
  guint depth = 0;

  *argument = 0;
  for (guint i = 0; i < MAX_CALL_LENGTH && gtk_text_iter_backward_char (&at); i++)
    {
      gunichar c = gtk_text_iter_get_char (&at);

      if (g_utf8_strchr ("()[],;{}", -1, c) == NULL || is_prose (&at))
        continue;

      if (c == ';' || c == '{' || c == '}')
        return FALSE;
      if (c == ',')
        *argument += depth == 0;
      else if (c == ')' || c == ']')
        depth++;
      else if (depth > 0)
        depth--;
      else if (c == '(' && find_name_before (at, name_end))
        return TRUE;
      else
        *argument = 0; /* those commas were a vector literal's */
    }
  return FALSE;
}
