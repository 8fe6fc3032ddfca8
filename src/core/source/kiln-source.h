#pragma once

#include "core/source/kiln-lexer.h"
#include "core/source/kiln-literal.h"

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

/* Returns whether the directive is "#if 0" or "#elif 0". */
gboolean kiln_directive_tests_zero (KilnDirective *self);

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
  gsize own_length; /* Kiln added what follows these bytes. */
  guint first_line;
  guint n_lines;

  /* If @text is not simply that of the file, @excerpt says where it came from. */
  KilnExcerpt *excerpt;

  /* Read these with kiln_source_get_literals(). */
  GPtrArray *literals;
  const KilnHostLanguage *language;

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

  /* These fields say why the file cannot be inlined, and where. Unless it @is_refused, it can still
   * be an entry file, which leaves the verdict to the driver. */
  const char *flaw;
  const char *flaw_position;
  gboolean is_refused;
} KilnSource;

/* Scans @raw, which holds the bytes of a file in any encoding that Kiln reads. It takes the
 * reference to @raw. */
KilnSource *kiln_source_new (GBytes *raw);

/* Does the same, but takes only the code out of a file that is wrapped in a C++ raw string. */
KilnSource *kiln_source_new_unwrapped (GBytes *raw);

/* Scans @excerpt, or if @flaw is not empty makes a source that is refused for it. */
KilnSource *kiln_source_new_for_excerpt (KilnExcerpt *excerpt, const KilnFlaw *flaw);
void kiln_source_free (KilnSource *self);

/* Returns the KilnLiterals of the file, whose @path tells its language. */
GPtrArray *kiln_source_get_literals (KilnSource *self, const char *path);

/* Returns the text without what Kiln added to it. */
KilnExcerpt *kiln_source_dup_excerpt (KilnSource *self);

/* Returns the line of a position in the text. */
guint kiln_source_find_line (const KilnSource *self, const char *position);

static inline KilnDirective *
kiln_source_get_directive (KilnSource *self, guint index)
{
  return &g_array_index (self->directives, KilnDirective, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnSource, kiln_source_free)

G_END_DECLS
