#pragma once

#include "core/source/kiln-diagnostic.h"
#include "protocol/kiln-question.h"

G_BEGIN_DECLS

typedef struct
{
  KilnSymbolKind kind;
  guint rank; /* Among completions, a lower @rank is likelier. */
  const char *name;
  const char **signatures; /* A built-in has one for each family of overloads. */
  const char *value;       /* @value is that of a constant expression, or is empty. */
  const char *documentation;
  KilnPlace location; /* @location is that of the definition. A completion may lack it. */
} KilnSymbol;

typedef struct
{
  KilnPlace start;
  KilnPlace end;
  const char *text;
} KilnChange;

/* A KilnFix is what clang would change to get rid of a diagnostic. All of it lies in the
 * diagnostic's file. */
typedef struct
{
  const KilnDiagnostic *diagnostic;
  GArray *changes; /* @changes holds at least one KilnChange. */
} KilnFix;

typedef struct
{
  guint first;
  guint last;
} KilnLineRange;

/* A KilnUse is what a name does at one place. A name in the text of a macro has a use for each
 * symbol that the expansions mean by it. */
typedef struct
{
  KilnSymbolRole role;
  KilnSymbolKind kind; /* A label counts as a keyword, and a parameter as its function. */
  KilnPlace place;
  KilnPlace declaration; /* @declaration is the same for all uses of a symbol. */

  /* These describe the function that the symbol is local to, with the comment above it. */
  const char *function;
  KilnPlace scope_start;
  guint scope_last_line;
} KilnUse;

/* A KilnAnswer answers a KilnQuestion. It is reference counted and read-only, and owns all of its
 * strings. */
typedef struct
{
  GArray *symbols; /* @symbols holds KilnSymbols. */

  /* @diagnostics holds KilnDiagnostics, with each note after what it belongs to. */
  GPtrArray *diagnostics;

  GArray *fixes;    /* @fixes holds KilnFixes. */
  GArray *inactive; /* @inactive holds KilnLineRange. */
  GArray *uses;     /* @uses holds KilnUses. */

  GVariant *wire;
} KilnAnswer;

/* @wire is a KILN_WIRE_ANSWER. */
KilnAnswer *kiln_answer_new (GVariant *wire);
KilnAnswer *kiln_answer_ref (KilnAnswer *self);
void kiln_answer_unref (KilnAnswer *self);

/* Returns the symbol at @index, or NULL past the last one. */
const KilnSymbol *kiln_answer_get_symbol (const KilnAnswer *self, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnAnswer, kiln_answer_unref)

G_END_DECLS
