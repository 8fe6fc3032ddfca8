#include "core/log/kiln-line-fit.h"

#include <string.h>

#include "core/kiln-regex.h"
#include "core/log/kiln-quote.h"

/* PoCL and Apple rename the built-in functions. */
#define SUBJECT                                                                                    \
  "(?:undeclared (?:identifier|function)|unknown type name|implicit declaration of function"       \
  "|call to|unused (?:variable|parameter|function)|no member named|redefinition of"                \
  "|conflicting types for|^(?:identifier|variable|function)(?= \")) ['\"](?:__?cl_)?(\\w+)['\"]"

char *
kiln_message_dup_subject (const char *message)
{
  static GRegex *regex;
  g_autoptr (GMatchInfo) match = NULL;

  if (g_once_init_enter (&regex))
    g_once_init_leave (&regex, kiln_regex_new (SUBJECT, 0));
  return g_regex_match (regex, message, 0, &match) ? g_match_info_fetch (match, 1) : NULL;
}

static gboolean
has_word_at (const KilnCodeLine *line, gsize offset, const char *word)
{
  gsize end = offset + strlen (word);

  return end <= line->length && memcmp (line->code + offset, word, end - offset) == 0 &&
         (offset == 0 || !kiln_lexer_is_word_char (line->code[offset - 1])) &&
         (end == line->length || !kiln_lexer_is_word_char (line->code[end]));
}

/* Returns the column of the first @word in @line, or 0. */
static guint
find_word (const KilnCodeLine *line, const char *word)
{
  for (guint i = 0; i < line->length; i++)
    if (line->code[i] == *word && has_word_at (line, i, word))
      return i + 1;
  return 0;
}

/* A compiler points at the start of a token, or just behind one. It points into numbers too. */
static gboolean
can_point_at (const KilnCodeLine *line, guint column)
{
  guint at = column - 1, start = at;

  if (at > line->length)
    return FALSE;
  if (at == line->length || g_ascii_isspace (line->code[at]))
    return at > 0 && !g_ascii_isspace (line->code[at - 1]);

  while (start > 0 && (g_ascii_isalnum (line->code[start - 1]) || line->code[start - 1] == '_'))
    start--;
  return start == at || g_ascii_isdigit (line->code[start]) ||
         !(g_ascii_isalnum (line->code[at]) || line->code[at] == '_') ||
         memchr (line->code, '"', at) != NULL;
}

/* The log may have lost the note that says so. */
static gboolean
may_be_macro (const KilnCodeLine *line, guint column)
{
  guint i = column - 1;

  while (i < line->length && kiln_lexer_is_word_char (line->code[i]))
    if (g_ascii_islower (line->code[i++]))
      return FALSE;
  return i >= column && !g_ascii_isdigit (line->code[column - 1]);
}

static gboolean
is_about_spelling (const char *message)
{
  static const char *const topics[] = { "comment", "trigraph",  "backslash", "newline",
                                        "#line",   "character", "UTF-8" };

  for (gsize i = 0; i < G_N_ELEMENTS (topics); i++)
    if (strstr (message, topics[i]) != NULL)
      return TRUE;
  return FALSE;
}

/* What is missing at the end of a text is reported on its last line, whatever that holds. */
static gboolean
is_last (const KilnCodeLine *line)
{
  return kiln_code_text_get_line (line->owner, line->number + 1) == NULL;
}

static KilnFit
judge_without_quote (const KilnCodeLine *line, const KilnLogEntry *entry)
{
  g_autofree char *subject = kiln_message_dup_subject (entry->message);
  guint column = entry->position.column;

  if (column > line->length + 1)
    return KILN_FIT_IMPOSSIBLE;
  if (subject != NULL && column > 0 && has_word_at (line, column - 1, subject))
    return KILN_FIT_CONFIRMED;
  if (subject == NULL && (is_about_spelling (entry->message) ||
                          (is_last (line) && g_str_has_prefix (entry->message, "expected "))))
    return KILN_FIT_POSSIBLE;
  if (kiln_code_line_is_blank (line) || g_str_has_prefix (line->text, "#line ") ||
      (column > 0 && !can_point_at (line, column)))
    return KILN_FIT_IMPOSSIBLE;

  return subject == NULL || entry->is_from_macro || find_word (line, subject) > 0 ||
                 (column > 0 && may_be_macro (line, column))
             ? KILN_FIT_POSSIBLE
             : KILN_FIT_IMPOSSIBLE;
}

static gboolean
is_quoted (const KilnCodeLine *line, const char *quote)
{
  return kiln_quote_shows (quote, line->text, line->length) ||
         (!kiln_code_line_is_blank (line) && kiln_quote_shows (quote, line->code, line->length));
}

KilnFit
kiln_line_judge_fit (const KilnCodeLine *line, const KilnLogEntry *entry)
{
  if (line == NULL)
    return KILN_FIT_IMPOSSIBLE;
  if (entry->quote != NULL)
    return is_quoted (line, entry->quote) ? KILN_FIT_CONFIRMED : KILN_FIT_IMPOSSIBLE;
  return judge_without_quote (line, entry);
}

/* Returns the column of @line that has as many visible characters before it as @offset of @quote.
 */
static guint
follow_quote (const KilnCodeLine *line, const char *quote, gsize offset)
{
  gsize n_before = 0;
  guint i = 0;

  for (gsize j = 0; j < offset; j++)
    n_before += g_ascii_isgraph (quote[j]);
  for (; i < line->length && n_before > 0; i++)
    n_before -= g_ascii_isgraph (line->text[i]);
  while (i < line->length && g_ascii_isgraph (quote[offset]) && !g_ascii_isgraph (line->text[i]))
    i++;
  return i + 1;
}

guint
kiln_line_find_column (const KilnCodeLine *line, const KilnLogEntry *entry)
{
  g_autofree char *subject = kiln_message_dup_subject (entry->message);
  guint column = entry->position.column;

  if (column == 0)
    return 0;

  /* A caret under the log's own column shows that the quote is spaced as the driver saw it. */
  if (entry->quote != NULL && entry->caret == column && column <= strlen (entry->quote) + 1 &&
      !g_str_has_prefix (entry->quote, "..."))
    column = follow_quote (line, entry->quote, column - 1);

  if (subject != NULL && !entry->is_from_macro && !has_word_at (line, column - 1, subject) &&
      find_word (line, subject) > 0)
    return find_word (line, subject);
  return can_point_at (line, column) ? column : 0;
}
