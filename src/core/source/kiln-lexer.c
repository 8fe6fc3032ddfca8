#include "core/source/kiln-lexer.h"

#include <string.h>

char
kiln_lexer_next (const char **cursor)
{
  static const char trigraphs[] = "=/'()!<>-";
  static const char meanings[] = "#\\^[]|{}~";

  for (;;)
    {
      const char *p = *cursor;
      const char *trigraph;
      char c = *p;

      if (c == '\0')
        return c;
      if (c == '?' && p[1] == '?' && p[2] != '\0' && (trigraph = strchr (trigraphs, p[2])))
        {
          c = meanings[trigraph - trigraphs];
          p += 2;
        }
      *cursor = ++p;
      if (c != '\\')
        return c;

      /* Compilers allow spaces between the backslash and the line end. */
      while (*p == ' ' || *p == '\t' || *p == '\f' || *p == '\v')
        p++;
      if (*p != '\n')
        return c;
      *cursor = p + 1;
    }
}

static char
peek (const char *position)
{
  return kiln_lexer_next (&position);
}

const char *
kiln_lexer_skip_literal (const char *position)
{
  char quote = kiln_lexer_next (&position);
  gboolean escaped = FALSE;

  for (;;)
    {
      const char *before = position;
      char c = kiln_lexer_next (&position);

      if (c == '\0' || c == '\n')
        return before;
      if (c == quote && !escaped)
        return position;
      escaped = c == '\\' && !escaped;
    }
}

static const char *
skip_line_comment (const char *p)
{
  for (;;)
    {
      char c;

      p += strcspn (p, "\n\\?");
      c = kiln_lexer_next (&p);
      if (c == '\0' || c == '\n')
        return p - (c == '\n');
    }
}

static const char *
skip_block_comment (const char *p)
{
  while ((p = strchr (p, '*')) != NULL)
    {
      const char *after = ++p;

      if (kiln_lexer_next (&after) == '/')
        return after;
    }
  return NULL;
}

const char *
kiln_lexer_skip_comment (const char *position)
{
  const char *p = position;

  if (kiln_lexer_next (&p) != '/')
    return position;
  switch (kiln_lexer_next (&p))
    {
    case '/':
      return skip_line_comment (p);
    case '*':
      return skip_block_comment (p);
    default:
      return position;
    }
}

const char *
kiln_lexer_skip_blanks (const char *position)
{
  for (;;)
    {
      const char *after;
      char c;

      while (*position == ' ' || *position == '\t')
        position++;
      if (g_ascii_isalnum (*position) || *position == '\n')
        return position;

      after = position;
      c = kiln_lexer_next (&after);
      if (c == '/')
        after = kiln_lexer_skip_comment (position);
      else if (c != ' ' && c != '\t' && c != '\f' && c != '\v')
        return position;
      if (after == NULL || after == position)
        return position;
      position = after;
    }
}

const char *
kiln_lexer_skip_space (const char *position)
{
  while (*(position = kiln_lexer_skip_blanks (position)) == '\n')
    position++;
  return position;
}

const char *
kiln_lexer_skip_piece (const char *position)
{
  const char *start = position;

  if (*position == '"' || *position == '\'')
    return kiln_lexer_skip_literal (position);
  while (kiln_lexer_is_word_char (*position))
    position++;
  return position + (position == start && *position != '\0');
}

const char *
kiln_lexer_skip_parentheses (const char *position)
{
  int depth = 0;

  if (*position != '(')
    return position;

  do
    {
      position = kiln_lexer_skip_space (position);
      depth += (*position == '(') - (*position == ')');
      position = kiln_lexer_skip_piece (position);
    }
  while (depth > 0 && *position != '\0');
  return position;
}

const char *
kiln_lexer_skip_attributes (const char *position)
{
  static const char keyword[] = "__attribute__";

  for (;;)
    {
      position = kiln_lexer_skip_space (position);
      if (strncmp (position, keyword, strlen (keyword)) != 0 ||
          kiln_lexer_is_word_char (position[strlen (keyword)]))
        return position;
      position = kiln_lexer_skip_parentheses (kiln_lexer_skip_space (position + strlen (keyword)));
    }
}

static const char *
skip_word (const char *p, gboolean is_number)
{
  for (char last = '\0';;)
    {
      const char *after = p;
      char c = kiln_lexer_next (&after);
      gboolean signs_exponent = (c == '+' || c == '-') && last != '\0' && strchr ("eEpP", last);

      if (!kiln_lexer_is_word_char (c) && !(is_number && (c == '.' || signs_exponent)))
        return p;
      last = c;
      p = after;
    }
}

static const char *
skip_sign (const char *position)
{
  static const char *const signs[] = {
    "%:%:", "...", "<<=", ">>=", "##", "%:", "<<", ">>", "<=", ">=", "==", "!=", "&&",
    "||",   "++",  "--",  "->",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=",
  };
  const char *after = position;
  char first = kiln_lexer_next (&after);

  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++)
    if (signs[i][0] == first)
      {
        const char *rest = signs[i] + 1;
        const char *p = after;

        while (*rest != '\0' && kiln_lexer_next (&p) == *rest)
          rest++;
        if (*rest == '\0')
          return p;
      }
  return after;
}

static const char *
skip_angled (const char *p)
{
  for (char c; (c = kiln_lexer_next (&p)) != '>';)
    if (c == '\0' || c == '\n')
      return NULL;
  return p;
}

static const char *
skip_token (const char *position, gboolean header, KilnTokenKind *kind)
{
  const char *after = position;
  char c = kiln_lexer_next (&after);

  if (c == '\0' || c == '\n' || kiln_lexer_skip_comment (position) == NULL)
    {
      *kind = KILN_TOKEN_END;
      return position;
    }
  if (c == '"' || c == '\'')
    {
      *kind = c == '"' ? KILN_TOKEN_STRING : KILN_TOKEN_CHARACTER;
      return kiln_lexer_skip_literal (position);
    }
  if (g_ascii_isdigit (c) || (c == '.' && g_ascii_isdigit (peek (after))))
    {
      *kind = KILN_TOKEN_NUMBER;
      return skip_word (position, TRUE);
    }
  if (kiln_lexer_is_word_char (c))
    {
      *kind = KILN_TOKEN_NAME;
      return skip_word (position, FALSE);
    }
  if (c == '<' && header && (after = skip_angled (after)) != NULL)
    {
      *kind = KILN_TOKEN_ANGLED;
      return after;
    }
  *kind = KILN_TOKEN_SIGN;
  return skip_sign (position);
}

/* Moves the tokens and their texts, which follow each other in @texts, into one block. */
static KilnToken *
pack (const GArray *tokens, const GString *texts)
{
  gsize size = tokens->len * sizeof (KilnToken);
  KilnToken *packed = g_malloc (size + texts->len);
  const char *text = memcpy ((char *) packed + size, texts->str, texts->len);

  for (guint i = 0; i < tokens->len; i++)
    {
      packed[i] = g_array_index (tokens, KilnToken, i);
      packed[i].text = text;
      text += strlen (text) + 1;
    }
  return packed;
}

KilnToken *
kiln_tokenize (const char *line, gboolean header_first)
{
  g_autoptr (GArray) tokens = g_array_sized_new (FALSE, FALSE, sizeof (KilnToken), 8);
  g_autoptr (GString) texts = g_string_new (NULL);
  gboolean header = header_first;
  gboolean after_has_include = FALSE;
  KilnToken token;

  do
    {
      const char *start = kiln_lexer_skip_blanks (line);
      gsize offset = texts->len;

      token = (KilnToken){ .spaced = start != line };
      line = skip_token (start, header, &token.kind);
      while (start < line)
        g_string_append_c (texts, kiln_lexer_next (&start));
      g_string_append_c (texts, '\0');

      token.text = texts->str + offset;
      header = after_has_include && kiln_token_is (&token, "(");
      after_has_include = kiln_token_is_has_include (&token);
      g_array_append_val (tokens, token);
    }
  while (token.kind != KILN_TOKEN_END);

  return pack (tokens, texts);
}

char *
kiln_tokens_spell (const KilnToken *tokens)
{
  GString *text = g_string_new (NULL);

  for (const KilnToken *token = tokens; token->kind != KILN_TOKEN_END; token++)
    {
      if (token->spaced && token != tokens)
        g_string_append_c (text, ' ');
      g_string_append (text, token->text);
    }
  return g_string_free (text, FALSE);
}

gboolean
kiln_token_is_has_include (const KilnToken *token)
{
  return kiln_token_is (token, "__has_include") || kiln_token_is (token, "__has_include_next");
}

int
kiln_token_get_character (const KilnToken *token)
{
  static const char escapes[] = "abfnrtv\\'\"?";
  static const char meanings[] = "\a\b\f\n\r\t\v\\'\"?";
  const char *p = token->text + 1;
  guint64 value = (guchar) *p;
  const char *escape;

  if (*p == '\0' || *p == '\'')
    return -1;

  if (*p != '\\')
    p++;
  else if (p[1] != '\0' && (escape = strchr (escapes, p[1])) != NULL)
    {
      value = (guchar) meanings[escape - escapes];
      p += 2;
    }
  else if (g_ascii_isdigit (p[1]) || (p[1] == 'x' && g_ascii_isxdigit (p[2])))
    value = g_ascii_strtoull (p + 1 + (p[1] == 'x'), (char **) &p, p[1] == 'x' ? 16 : 8);

  return g_str_equal (p, "'") && value < 0x80 ? (int) value : -1;
}

static char *
unquote (const char *literal)
{
  g_autoptr (GString) inside = g_string_new_len (literal + 1, strlen (literal) - 2);

  /* g_strcompress() warns about a backslash at the end. */
  g_autofree char *padded = g_strcompress (g_string_append_c (inside, ' ')->str);

  return g_strndup (padded, strlen (padded) - g_str_has_suffix (padded, " "));
}

gboolean
kiln_tokens_read_position (const KilnToken *tokens, guint *number, char **name)
{
  guint64 value;

  if (tokens[0].kind != KILN_TOKEN_NUMBER ||
      !g_ascii_string_to_unsigned (tokens[0].text, 10, 0, G_MAXINT32, &value, NULL))
    return FALSE;

  *number = value;
  if (tokens[1].kind == KILN_TOKEN_STRING && g_str_has_suffix (tokens[1].text + 1, "\""))
    *name = unquote (tokens[1].text);
  return *name != NULL || tokens[1].kind == KILN_TOKEN_END;
}

/* A macro gives <header.h> as separate tokens. */
static char *
join_angled (const KilnToken *tokens)
{
  g_autoptr (GString) name = g_string_new ("<");

  for (const KilnToken *token = tokens + 1; token->kind != KILN_TOKEN_END; token++)
    {
      g_string_append_printf (name, "%s%s", token->spaced ? " " : "", token->text);
      if (kiln_token_is (token, ">"))
        return g_string_free (g_steal_pointer (&name), FALSE);
    }
  return NULL;
}

char *
kiln_tokens_dup_header (const KilnToken *tokens)
{
  g_autofree char *header = NULL;

  if (tokens == NULL)
    return NULL;
  if (tokens->kind == KILN_TOKEN_ANGLED ||
      (tokens->kind == KILN_TOKEN_STRING && g_str_has_suffix (tokens->text, "\"")))
    header = g_strdup (tokens->text);
  else if (kiln_token_is (tokens, "<"))
    header = join_angled (tokens);
  return header != NULL && strlen (header) > 2 ? g_steal_pointer (&header) : NULL;
}
