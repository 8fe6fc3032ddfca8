#include "core/source/kiln-function-at.h"

#include "core/source/kiln-lexer.h"

static const char *
skip_directive (const char *p)
{
  while (*(p = kiln_lexer_skip_blanks (p)) != '\0' && *p != '\n')
    p = kiln_lexer_skip_piece (p);
  return p;
}

/* Returns the next piece of code, after any space, comments and directives. */
static const char *
skip_to_code (const char *p)
{
  while (*(p = kiln_lexer_skip_space (p)) == '#')
    p = skip_directive (p);
  return p;
}

static const char *
skip_braces (const char *p)
{
  int depth = 0;

  do
    {
      p = skip_to_code (p);
      depth += (*p == '{') - (*p == '}');
      p = kiln_lexer_skip_piece (p);
    }
  while (depth > 0 && *p != '\0');
  return p;
}

/* Returns the end of the declaration at @p, and sets @name if that defines a function. The name is
 * the last word before a parenthesis, since macros with arguments may come before it. */
static const char *
read_declaration (const char *p, char **name)
{
  const char *word = NULL, *word_end = NULL;

  while (*(p = kiln_lexer_skip_attributes (skip_to_code (p))) != '\0' && *p != ';' && *p != '{')
    {
      const char *end = kiln_lexer_skip_piece (p);
      const char *next = kiln_lexer_skip_space (end);

      if (kiln_lexer_is_word_char (*p) && *next == '(')
        {
          word = p;
          word_end = end;
          end = kiln_lexer_skip_parentheses (next);
        }
      p = end;
    }

  if (*p != '{')
    return kiln_lexer_skip_piece (p);
  if (word != NULL)
    *name = g_strndup (word, word_end - word);
  return skip_braces (p);
}

char *
kiln_text_dup_function_at (const char *text, gsize offset)
{
  for (const char *p = skip_to_code (text); *p != '\0' && p <= text + offset; p = skip_to_code (p))
    {
      g_autofree char *name = NULL;

      p = read_declaration (p, &name);
      if (name != NULL && p >= text + offset)
        return g_steal_pointer (&name);
    }
  return NULL;
}
