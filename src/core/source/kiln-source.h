#pragma once

#include "core/source/kiln-lexer.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_DIRECTIVE_IF,
  KILN_DIRECTIVE_ELIF,
  KILN_DIRECTIVE_ELSE,
  KILN_DIRECTIVE_ENDIF,
  KILN_DIRECTIVE_DEFINE,
  KILN_DIRECTIVE_UNDEF,
  KILN_DIRECTIVE_INCLUDE,
  KILN_DIRECTIVE_INCLUDE_NEXT,
  KILN_DIRECTIVE_IMPORT,
  KILN_DIRECTIVE_LINE,
  KILN_DIRECTIVE_ONCE,
  KILN_DIRECTIVE_PUSH_MACRO,
  KILN_DIRECTIVE_POP_MACRO,
} KilnDirectiveKind;

typedef enum
{
  KILN_TEST_EXPRESSION,
  KILN_TEST_DEFINED,
  KILN_TEST_UNDEFINED,
} KilnTest;

/* A directive that matters to cooking. A _Pragma operator is an empty one before its line. */
typedef struct
{
  KilnDirectiveKind kind;
  KilnTest test; /* of an #if or #elif */

  const char *start;   /* of its first line */
  const char *operand; /* after the keyword */
  const char *end;     /* after its last line */
  guint line;
  guint n_lines;

  const char *name; /* of the macro that it is about; NULL if that is malformed */

  /* For an #if whose whole group has no effect on cooking: how far ahead its #endif is. */
  guint inert_length;

  guint mentions_has_include : 1;
  guint follows_code : 1;

  KilnToken *tokens; /* see kiln_directive_get_tokens() */
} KilnDirective;

/* Tokenizes the operand on first use. */
const KilnToken *kiln_directive_get_tokens (KilnDirective *self);

/* Where the operand's first token is, and on which line. */
const char *kiln_directive_find_operand (const KilnDirective *self, guint *line);

static inline gboolean
kiln_directive_is_include (const KilnDirective *self)
{
  return self->kind >= KILN_DIRECTIVE_INCLUDE && self->kind <= KILN_DIRECTIVE_IMPORT;
}

/* One file's text and directives, for one thread at a time. */
typedef struct
{
  char *text; /* ends with a line end that nothing continues */
  gsize length;
  guint n_lines;

  GArray *directives;
  GStringChunk *names;

  /* The #define of the macro in an #ifndef around the whole file, "#pragma once" aside. */
  KilnDirective *guard;
  gboolean has_once;
  gboolean needs_rewriting; /* it has an include, or the like */

  /* What cooking changes the meaning of. */
  gboolean uses_include_level;
  gboolean hides_once_in_macro;

  /* Why the file cannot be inlined, and where. Unless it is binary, it can still be an entry file,
   * which leaves the verdict to the driver. */
  const char *flaw;
  const char *flaw_position;
  gboolean is_binary;
} KilnSource;

/* Takes the reference to @raw, the bytes of a file in any encoding that Kiln reads. */
KilnSource *kiln_source_new (GBytes *raw);
void kiln_source_free (KilnSource *self);

static inline KilnDirective *
kiln_source_get_directive (KilnSource *self, guint index)
{
  return &g_array_index (self->directives, KilnDirective, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnSource, kiln_source_free)

G_END_DECLS
