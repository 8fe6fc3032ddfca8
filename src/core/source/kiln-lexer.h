#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* These functions give the preprocessor's view of NUL-terminated text with LF line ends. They see
 * through continued lines, and through trigraphs, which OpenCL C has. */

/* Returns the character at *@cursor and moves past it. It stays on the final NUL. */
char kiln_lexer_next (const char **cursor);

/* These take the position of what they skip, and return the one after it. */
const char *kiln_lexer_skip_literal (const char *position);

/* Returns @position if no comment starts there, and NULL if it never ends. A line comment leaves
 * its line end. */
const char *kiln_lexer_skip_comment (const char *position);

/* Skips spaces and comments, up to a line end. It stops at a comment that never ends. */
const char *kiln_lexer_skip_blanks (const char *position);

/* Skips spaces and comments, and line ends too. */
const char *kiln_lexer_skip_space (const char *position);

/* Skips a word, a literal or one character, which is enough to follow brackets without making
 * tokens. */
const char *kiln_lexer_skip_piece (const char *position);

/* Returns @position if no "(" stands there, and the text's end if it is never closed. */
const char *kiln_lexer_skip_parentheses (const char *position);

/* Skips space, and each __attribute__ ((...)) in it. */
const char *kiln_lexer_skip_attributes (const char *position);

static inline gboolean
kiln_lexer_is_word_char (char c)
{
  return g_ascii_isalnum (c) || c == '_' || c == '$' || (guchar) c >= 0x80;
}

typedef enum
{
  KILN_TOKEN_END,
  KILN_TOKEN_NAME,
  KILN_TOKEN_NUMBER,
  KILN_TOKEN_STRING,
  KILN_TOKEN_CHARACTER,
  KILN_TOKEN_ANGLED, /* This is a name such as <header.h>. */
  KILN_TOKEN_SIGN,
} KilnTokenKind;

typedef struct
{
  const char *text;
  KilnTokenKind kind;
  guint spaced : 1;

  /* Macro expansion leaves these marks. */
  guint final : 1;       /* The token must not be expanded again. */
  guint unknown : 1;     /* The token may be a macro whose value is not known. */
  guint changing : 1;    /* That value may also differ from one place to the next. */
  guint from_option : 1; /* The token came out of a -D value. */
} KilnToken;

/* Returns the tokens up to the end of the line and a KILN_TOKEN_END, in one block for g_free().
 * @header_first reads a leading <...> as one token. */
KilnToken *kiln_tokenize (const char *line, gboolean header_first);

/* Returns the text of the tokens up to KILN_TOKEN_END, with one space wherever they had any. */
char *kiln_tokens_spell (const KilnToken *tokens);

static inline gboolean
kiln_token_is (const KilnToken *token, const char *text)
{
  return token->text[0] == text[0] && g_str_equal (token->text, text);
}

gboolean kiln_token_is_has_include (const KilnToken *token);

/* Returns the header that @tokens name, with its quotes or angle brackets, or NULL if they name
 * none. */
char *kiln_tokens_dup_header (const KilnToken *tokens);

/* Reads the operand of a #line. @name stays NULL if it has none. */
gboolean kiln_tokens_read_position (const KilnToken *tokens, guint *number, char **name);

/* Returns the value of a character constant, or -1 unless it is one ASCII character. */
int kiln_token_get_character (const KilnToken *token);

G_END_DECLS
