#pragma once

#include "core/source/kiln-excerpt.h"
#include "core/source/kiln-host-language.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_HOST_END,
  KILN_HOST_WORD,
  KILN_HOST_SIGN,
  KILN_HOST_STRING,    /* A character constant counts as a string. */
  KILN_HOST_INCLUDE,   /* This is an #include of a file that is named like OpenCL. */
  KILN_HOST_DIRECTIVE, /* This is any other directive, or the word "#define". */
  KILN_HOST_BREAK,     /* This line end ends a statement or a #define. */
} KilnHostTokenKind;

typedef struct
{
  KilnHostTokenKind kind;
  guint is_raw : 1;
  guint is_bytes : 1;
  guint has_fields : 1; /* The string is one such as Python's f"{x}". */
  guint is_text_block : 1;
  guint is_unclosed : 1;

  KilnSpot origin;
  const char *start;
  const char *end;

  /* These bound what stands between a string's quotes. */
  const char *body;
  const char *body_end;
} KilnHostToken;

/* A KilnHostLexer splits a host program into tokens. It knows just enough to find the strings and
 * what is done with them, and it accepts any text. */
typedef struct
{
  const KilnHostLanguage *language;
  const char *position;
  KilnSpot origin;
  guint depth;
  gboolean in_define;
} KilnHostLexer;

/* @text has LF line ends, and ends at its first NUL. */
void kiln_host_lexer_init (KilnHostLexer *self, const KilnHostLanguage *language, const char *text);
KilnHostToken kiln_host_lexer_next (KilnHostLexer *self);

/* Returns whether @self is a word or a sign, and one of those in @list. */
gboolean kiln_host_token_is (const KilnHostToken *self, const char *list);

G_END_DECLS
