#include "core/source/kiln-host-lexer.h"

#include <string.h>

#include "core/source/kiln-lexer.h"

#define MAX_PREFIX_LENGTH 3
#define MAX_DELIMITER_LENGTH 16

void
kiln_host_lexer_init (KilnHostLexer *self, const KilnHostLanguage *language, const char *text)
{
  *self = (KilnHostLexer){ language, text, { text, 1, 1 } };
}

gboolean
kiln_host_token_is (const KilnHostToken *self, const char *list)
{
  return (self->kind == KILN_HOST_WORD || self->kind == KILN_HOST_SIGN) &&
         kiln_word_is_among (self->start, self->end - self->start, list);
}

static gboolean
has (KilnHostLexer *self, KilnHostTraits trait)
{
  return kiln_host_language_has (self->language, trait);
}

static const char *
skip_word (const char *p)
{
  while (kiln_lexer_is_word_char (*p))
    p++;
  return p;
}

static const char *
find_line_end (KilnHostLexer *self, const char *p)
{
  const char *end = strchrnul (p, '\n');

  while (has (self, KILN_HOST_PREPROCESSED) && *end != '\0' && end[-1] == '\\')
    end = strchrnul (end + 1, '\n');
  return end;
}

static const char *
skip_block_comment (KilnHostLexer *self, const char *p)
{
  guint depth = 1;

  for (p += 2; *p != '\0' && depth > 0; p++)
    if (p[0] == '*' && p[1] == '/')
      depth--, p++;
    else if (p[0] == '/' && p[1] == '*' && has (self, KILN_HOST_NESTED_COMMENTS))
      depth++, p++;
  return p;
}

/* Stops at a line end that means something. */
static const char *
skip_space (KilnHostLexer *self, const char *p)
{
  gboolean lines_count =
      self->in_define || (has (self, KILN_HOST_LINE_STATEMENTS) && self->depth == 0);
  const char *comment = self->language->line_comment;

  while (TRUE)
    if (g_ascii_isspace (*p) && (*p != '\n' || !lines_count))
      p++;
    else if (p[0] == '\\' && p[1] == '\n')
      p += 2;
    else if (*p == *comment && strncmp (p, comment, strlen (comment)) == 0)
      p = find_line_end (self, p);
    else if (p[0] == '/' && p[1] == '*' && has (self, KILN_HOST_BLOCK_COMMENTS))
      p = skip_block_comment (self, p);
    else
      return p;
}

/* Ends the string at @closer, which no backslash hides if the string @has_escapes. */
static void
close_string (KilnHostToken *token, const char *closer, gboolean has_escapes, gboolean is_long)
{
  gsize length = strlen (closer);
  const char *p = token->body;

  while (*p != '\0' && (is_long || *p != '\n') &&
         (*p != *closer || strncmp (p, closer, length) != 0))
    p += has_escapes && p[0] == '\\' && p[1] != '\0' ? 2 : 1;

  token->kind = KILN_HOST_STRING;
  token->is_unclosed = *p != *closer;
  token->body_end = p;
  token->end = token->is_unclosed ? p : p + length;
}

static gboolean
read_delimited (KilnHostToken *token, const char *quote)
{
  gsize length = 0;
  g_autofree char *closer = NULL;

  while (length < MAX_DELIMITER_LENGTH && strchr ("() \t\n\\\"", quote[1 + length]) == NULL)
    length++;
  if (quote[0] != '"' || quote[1 + length] != '(')
    return FALSE;

  closer = g_strdup_printf (")%.*s\"", (int) length, quote + 1);
  token->body = quote + length + 2;
  close_string (token, closer, FALSE, TRUE);
  return TRUE;
}

static gboolean
read_hashed (KilnHostToken *token, const char *hashes)
{
  gsize length = strspn (hashes, "#");
  g_autofree char *closer = NULL;

  if (hashes[length] != '"')
    return FALSE;

  closer = g_strdup_printf ("\"%.*s", (int) length, hashes);
  token->body = hashes + length + 1;
  close_string (token, closer, FALSE, TRUE);
  return TRUE;
}

/* Any other apostrophe starts a lifetime, parts the digits of a number, or is prose. */
static gboolean
is_character (const char *quote)
{
  return quote[1] == '\\' ||
         (quote[1] != '\0' && quote[1] != '\n' && *g_utf8_find_next_char (quote + 1, NULL) == '\'');
}

static gboolean
read_quoted (KilnHostLexer *self, KilnHostToken *token, const char *quote)
{
  char closer[] = { *quote, *quote, *quote, '\0' };
  gboolean is_triple;

  if (*quote != '"' &&
      (*quote != '\'' || !(has (self, KILN_HOST_SINGLE_QUOTES) || is_character (quote))))
    return FALSE;

  is_triple = has (self, KILN_HOST_TRIPLE_QUOTES) && strncmp (quote, closer, 3) == 0;
  if (!is_triple)
    closer[1] = '\0';
  token->is_text_block = is_triple && has (self, KILN_HOST_TEXT_BLOCKS);
  token->body = quote + strlen (closer);
  close_string (token, closer, TRUE, is_triple || has (self, KILN_HOST_LONG_STRINGS));
  return TRUE;
}

/* The token starts with a prefix, which may be empty, and which ends at @quote. */
static gboolean
read_string (KilnHostLexer *self, KilnHostToken *token, const char *quote)
{
  KilnRawStyle style = self->language->raw_style;
  char prefix[MAX_PREFIX_LENGTH + 1] = "";
  gsize length = quote - token->start;
  gboolean is_string;

  if (length > MAX_PREFIX_LENGTH || (*quote != '"' && *quote != '\'' && *quote != '#'))
    return FALSE;
  for (gsize i = 0; i < length; i++)
    prefix[i] = g_ascii_tolower (token->start[i]);
  if (length > 0 && !kiln_word_is_among (prefix, length, self->language->prefixes))
    return FALSE;

  token->is_raw = strchr (prefix, 'r') != NULL;
  token->is_bytes = strchr (prefix, 'b') != NULL;
  token->has_fields = strpbrk (prefix, "ft") != NULL;
  is_string = token->is_raw && style == KILN_RAW_DELIMITED ? read_delimited (token, quote)
              : token->is_raw && style == KILN_RAW_HASHED  ? read_hashed (token, quote)
                                                           : read_quoted (self, token, quote);

  /* C++ has suffixes that give a string another type. */
  if (is_string && has (self, KILN_HOST_PREPROCESSED) &&
      kiln_word_is_among (token->end, skip_word (token->end) - token->end, "s sv"))
    token->end = skip_word (token->end);
  return is_string;
}

static gboolean
read_included_kernel (KilnHostToken *token, const char *operand)
{
  const char *end = *operand == '"' ? operand + 1 + strcspn (operand + 1, "\"\n") : operand;
  const char *dot = memrchr (operand, '.', end - operand);

  if (dot == NULL || *end != '"' ||
      !kiln_word_is_among (dot + 1, end - dot - 1, "opencl cl ocl clh"))
    return FALSE;
  token->kind = KILN_HOST_INCLUDE;
  token->end = end + 1;
  return TRUE;
}

/* A #define may hold a kernel, so the rest of it is read as code. */
static void
read_directive (KilnHostLexer *self, KilnHostToken *token)
{
  const char *word = kiln_lexer_skip_blanks (token->start + 1);
  const char *p = skip_word (word);

  if (kiln_word_is_among (word, p - word, "include") &&
      read_included_kernel (token, kiln_lexer_skip_blanks (p)))
    return;

  self->in_define = kiln_word_is_among (word, p - word, "define");
  while (!self->in_define && *(p = kiln_lexer_skip_blanks (p)) != '\0' && *p != '\n')
    p = kiln_lexer_skip_piece (p);
  token->kind = KILN_HOST_DIRECTIVE;
  token->end = p;
}

static void
read_sign (KilnHostLexer *self, KilnHostToken *token)
{
  const char *p = token->start;

  token->kind = KILN_HOST_SIGN;
  token->end =
      p + (p[1] != '\0' && kiln_word_is_among (p, 2, "+= %= == != <= >= << :: ++") ? 2 : 1);
  if (strchr ("([{", *p) != NULL)
    self->depth++;
  else if (strchr (")]}", *p) != NULL && self->depth > 0)
    self->depth--;
}

static void
read_token (KilnHostLexer *self, KilnHostToken *token)
{
  const char *word_end = skip_word (token->start);

  if (*token->start == '\n')
    {
      token->kind = KILN_HOST_BREAK;
      token->end++;
      self->in_define = FALSE;
    }
  else if (*token->start == '#' && has (self, KILN_HOST_PREPROCESSED) && !self->in_define)
    {
      read_directive (self, token);
    }
  else if (!read_string (self, token, word_end))
    {
      token->kind = KILN_HOST_WORD;
      token->end = word_end;
      if (word_end == token->start)
        read_sign (self, token);
    }
}

KilnHostToken
kiln_host_lexer_next (KilnHostLexer *self)
{
  const char *start = skip_space (self, self->position);
  KilnHostToken token = { KILN_HOST_END, .start = start, .end = start };

  kiln_spot_advance (&self->origin, start);
  token.origin = self->origin;
  if (*start != '\0')
    read_token (self, &token);
  self->position = token.end;
  return token;
}
