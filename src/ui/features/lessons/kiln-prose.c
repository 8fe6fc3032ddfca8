#include "ui/features/lessons/kiln-prose.h"

#define PARAGRAPH_GAP "\n<span size='40%'>\n</span>"

static void
append_text (GString *markup, const char *text, gsize length)
{
  g_autofree char *escaped = g_markup_escape_text (text, (gssize) length);

  g_string_append (markup, g_strdelimit (escaped, "\n", ' '));
}

static const char *
append_space (GString *markup, const char *text)
{
  guint n_breaks = 0;

  for (; g_ascii_isspace (*text); text++)
    n_breaks += *text == '\n';
  if (markup->len > 0 && *text != '\0')
    g_string_append (markup, n_breaks > 1 ? PARAGRAPH_GAP : " ");
  return text;
}

/* A mark without its mate is plain text. */
static const char *
append_span (GString *markup, const char *text)
{
  const char *end = strchr (text + 1, *text);

  if (end == NULL)
    {
      g_string_append_c (markup, *text);
      return text + 1;
    }

  g_string_append (markup, *text == '`'
                               ? "<span face='monospace' size='92%' insert_hyphens='false'>"
                               : "<span style='italic'>");
  append_text (markup, text + 1, end - text - 1);
  g_string_append (markup, "</span>");
  return end + 1;
}

char *
kiln_prose_to_markup (const char *text)
{
  GString *markup = g_string_new (NULL);

  while (*text != '\0')
    {
      gsize length = strcspn (text, "`* \t\n");

      if (length > 0)
        {
          append_text (markup, text, length);
          text += length;
        }
      else if (g_ascii_isspace (*text))
        text = append_space (markup, text);
      else
        text = append_span (markup, text);
    }
  return g_string_free (markup, FALSE);
}
