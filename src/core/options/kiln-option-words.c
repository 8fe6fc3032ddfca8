#include "config.h"

#include "core/options/kiln-option-words.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/kiln-error.h"

/* Returns the length of the constant at @p, such as 'a' or '\n', or 0. */
static gsize
measure_character_constant (const char *p)
{
  gsize length = 2;

  if (p[1] == '\0' || p[1] == '\'' || (p[1] == '\\' && p[2] == '\0'))
    return 0;
  if (p[1] == '\\')
    for (length = 3; g_ascii_isxdigit (p[length]);)
      length++;
  return p[length] == '\'' ? length + 1 : 0;
}

/* Returns where the word ends, or NULL if a quote stays open. */
static const char *
read_word (const char *p, GString *word)
{
  char quote = '\0';

  while (*p != '\0' && (quote != '\0' || !g_ascii_isspace (*p)))
    {
      const char *escapable = quote == '"' ? "\"\\" : quote == '\0' ? "\"' " : "";
      gsize constant = *p == '\'' && !quote && word->len > 0 ? measure_character_constant (p) : 0;

      if (constant > 0)
        {
          g_string_append_len (word, p, constant);
          p += constant - 1;
        }
      else if (*p == '\\' && p[1] != '\0' && strchr (escapable, p[1]) != NULL)
        g_string_append_c (word, *++p);
      else if (*p == quote)
        quote = '\0';
      else if (quote == '\0' && (*p == '"' || *p == '\''))
        quote = *p;
      else
        g_string_append_c (word, *p);
      p++;
    }
  return quote == '\0' ? p : NULL;
}

GStrv
kiln_option_words_split (const char *string, GError **error)
{
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  g_autoptr (GString) word = g_string_new (NULL);

  for (const char *p = string; *p != '\0';)
    {
      const char *start = p;

      if (g_ascii_isspace (*p))
        {
          p++;
          continue;
        }

      p = read_word (start, g_string_truncate (word, 0));
      if (p == NULL)
        {
          g_autofree char *shown = g_utf8_make_valid (start, -1);

          g_set_error (error, KILN_ERROR, KILN_ERROR_OPTION, _ ("A quote is not closed in “%s”"),
                       shown);
          return NULL;
        }
      g_strv_builder_add (words, word->str);
    }
  return g_strv_builder_end (words);
}

void
kiln_option_words_quote (const char *word, GString *string)
{
  if (*word != '\0' && strpbrk (word, " \t\n\r\f\v\"'\\") == NULL)
    {
      g_string_append (string, word);
      return;
    }

  g_string_append_c (string, '"');
  for (const char *p = word; *p != '\0'; p++)
    {
      if (*p == '"' || *p == '\\')
        g_string_append_c (string, '\\');
      g_string_append_c (string, *p);
    }
  g_string_append_c (string, '"');
}
