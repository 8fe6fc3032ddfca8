#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The preprocessor's view of NUL-terminated text with LF line ends. Continued lines and trigraphs,
 * which OpenCL C has, are seen through. */

/* Returns the character at *@cursor and moves past it. It stays on the final NUL. */
char kiln_lexer_next (const char **cursor);

/* These take the position of what they skip, and return the one after it. */
const char *kiln_lexer_skip_literal (const char *position);

/* Returns @position if no comment starts there, and NULL if it never ends. A line comment leaves
 * its line end. */
const char *kiln_lexer_skip_comment (const char *position);

/* Spaces and comments, up to a line end. It stops at a comment that never ends. */
const char *kiln_lexer_skip_blanks (const char *position);

/* The same, over line ends too. */
const char *kiln_lexer_skip_space (const char *position);

/* A word, a literal or one character: enough to follow brackets without making tokens. */
const char *kiln_lexer_skip_piece (const char *position);

/* Returns @position if no "(" stands there, and the text's end if it is never closed. */
const char *kiln_lexer_skip_parentheses (const char *position);

/* Space, and each __attribute__ ((...)) in it. */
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
  KILN_TOKEN_ANGLED, /* <header.h> */
  KILN_TOKEN_SIGN,
} KilnTokenKind;

typedef struct
{
  const char *text;
  KilnTokenKind kind;
  guint spaced : 1;

  /* Marks that macro expansion leaves. */
  guint final : 1;       /* must not be expanded again */
  guint unknown : 1;     /* may be a macro whose value is not known */
  guint changing : 1;    /* and that value may differ from one place to the next */
  guint from_option : 1; /* came out of a -D value */
} KilnToken;

/* The tokens up to the end of the line and a KILN_TOKEN_END, in one block for g_free().
 * @header_first reads a leading <...> as one token. */
KilnToken *kiln_tokenize (const char *line, gboolean header_first);

/* The tokens up to KILN_TOKEN_END, with one space where they had any. */
char *kiln_tokens_spell (const KilnToken *tokens);

static inline gboolean
kiln_token_is (const KilnToken *token, const char *text)
{
  return token->text[0] == text[0] && g_str_equal (token->text, text);
}

gboolean kiln_token_is_has_include (const KilnToken *token);

/* The header that @tokens name, with its quotes or angle brackets; NULL if they name none. */
char *kiln_tokens_dup_header (const KilnToken *tokens);

/* Reads the operand of a #line. @name stays NULL if it has none. */
gboolean kiln_tokens_read_position (const KilnToken *tokens, guint *number, char **name);

/* The value of a character constant, or -1 unless it is one ASCII character. */
int kiln_token_get_character (const KilnToken *token);

G_END_DECLS
