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

/* A KilnDirective is a directive that matters to cooking. A _Pragma operator is an empty one before
 * its line. */
typedef struct
{
  KilnDirectiveKind kind;
  KilnTest test; /* @test is set for an #if or an #elif. */

  const char *start;   /* @start is the start of the first line. */
  const char *operand; /* @operand is what follows the keyword. */
  const char *end;     /* @end is just after the last line. */
  guint line;
  guint n_lines;

  /* @name is that of the macro that the directive is about, or NULL if that is malformed. */
  const char *name;

  /* For an #if whose whole group has no effect on cooking, this says how far ahead its #endif
   * is. */
  guint inert_length;

  guint mentions_has_include : 1;
  guint follows_code : 1;

  KilnToken *tokens; /* Read @tokens with kiln_directive_get_tokens(). */
} KilnDirective;

/* Returns the tokens of the operand, which are made on first use. */
const KilnToken *kiln_directive_get_tokens (KilnDirective *self);

/* Returns where the operand's first token is, and sets @line to its line. */
const char *kiln_directive_find_operand (const KilnDirective *self, guint *line);

static inline gboolean
kiln_directive_is_include (const KilnDirective *self)
{
  return self->kind >= KILN_DIRECTIVE_INCLUDE && self->kind <= KILN_DIRECTIVE_IMPORT;
}

/* A KilnSource is one file's text and directives. Only one thread at a time may use it. */
typedef struct
{
  char *text; /* @text ends with a line end that nothing continues. */
  gsize length;
  guint n_lines;

  GArray *directives;
  GStringChunk *names;

  /* This is the #define of the macro in an #ifndef that surrounds the whole file, apart from any
   * "#pragma once". */
  KilnDirective *guard;
  gboolean has_once;
  gboolean needs_rewriting; /* The file has an include, or the like. */

  /* These say whether the file uses something whose meaning cooking changes. */
  gboolean uses_include_level;
  gboolean hides_once_in_macro;

  /* These fields say why the file cannot be inlined, and where. Unless the file is binary, it can
   * still be an entry file, which leaves the verdict to the driver. */
  const char *flaw;
  const char *flaw_position;
  gboolean is_binary;
} KilnSource;

/* Scans @raw, which holds the bytes of a file in any encoding that Kiln reads. It takes the
 * reference to @raw. */
KilnSource *kiln_source_new (GBytes *raw);
void kiln_source_free (KilnSource *self);

static inline KilnDirective *
kiln_source_get_directive (KilnSource *self, guint index)
{
  return &g_array_index (self->directives, KilnDirective, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnSource, kiln_source_free)

G_END_DECLS
