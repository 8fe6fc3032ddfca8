#include "core/reduce/kiln-layout.h"

#define INDENT 2
#define MAX_COLUMNS 88
#define MAX_LEXEMES_IN_SHORT_BLOCK 24

/* A short block stays on the line of its heading. */
static gboolean
is_short_block (const KilnListing *listing, guint open)
{
  const KilnLexeme *at = listing->at;

  if (at[open].partner - open > MAX_LEXEMES_IN_SHORT_BLOCK)
    return FALSE;
  for (guint i = open + 1; i < at[open].partner; i++)
    if (at[i].part != open + 1 || at[i].is_block || at[i].in_directive)
      return FALSE;
  return TRUE;
}

static gboolean
starts_line (const KilnLexeme *lexeme, guint index, gsize column)
{
  const KilnLexeme *before = lexeme - 1;

  if (before->kind == KILN_TOKEN_END || lexeme->in_directive)
    return before->kind == KILN_TOKEN_END || !before->in_directive;

  /* A stray # would become a directive. */
  if (kiln_lexeme_is (lexeme, "# %:"))
    return FALSE;
  return lexeme->part == index || (lexeme->is_block && lexeme->partner < index) ||
         (kiln_lexeme_is (lexeme, "else") && !before->is_block) ||
         (column > MAX_COLUMNS && kiln_lexeme_is (before, ","));
}

static gboolean
wants_space (const KilnLexeme *lexeme)
{
  const KilnLexeme *before = lexeme - 1;

  /* In a directive, a space can change the meaning. */
  if (lexeme->in_directive)
    return lexeme->spaced;
  if (kiln_lexeme_is (lexeme, ", ; ) ]") || kiln_lexeme_is (before, "( [") ||
      (before->is_block && lexeme->is_block && kiln_lexeme_is (before, "{")))
    return FALSE;
  if (kiln_lexeme_is (lexeme, "( [") && before->kind == KILN_TOKEN_NAME)
    return kiln_lexeme_is (before, KILN_CONTROL_WORDS);
  return lexeme->spaced || lexeme->is_block || before->is_block || kiln_lexeme_is (before, ", ;");
}

char *
kiln_layout_spell (const KilnListing *listing)
{
  GString *text = g_string_new (NULL);
  gsize line_start = 0;
  guint depth = 0, short_until = 0;

  for (guint i = 1; i <= listing->length; i++)
    {
      const KilnLexeme *lexeme = &listing->at[i];
      gboolean opens_block = lexeme->is_block && lexeme->partner > i;

      if (lexeme->kind == KILN_TOKEN_END)
        continue;

      depth -= lexeme->is_block && !opens_block;
      if (i > 1 && i > short_until && starts_line (lexeme, i, text->len - line_start))
        {
          line_start = g_string_append_c (text, '\n')->len;
          if (!lexeme->in_directive)
            g_string_append_printf (text, "%*s", (int) depth * INDENT, "");
        }
      else if (i > 1 && wants_space (lexeme))
        {
          g_string_append_c (text, ' ');
        }
      g_string_append (text, lexeme->text);

      depth += opens_block;
      if (opens_block && is_short_block (listing, i))
        short_until = lexeme->partner;
    }

  if (!g_str_has_suffix (text->str, "\n"))
    g_string_append_c (text, '\n');
  return g_string_free (text, FALSE);
}
