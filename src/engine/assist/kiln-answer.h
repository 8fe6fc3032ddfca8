#pragma once

#include "core/source/kiln-diagnostic.h"
#include "protocol/kiln-question.h"

G_BEGIN_DECLS

typedef struct
{
  KilnSymbolKind kind;
  guint rank; /* among completions, the lower the likelier */
  const char *name;
  const char **signatures; /* a built-in has one for each family of overloads */
  const char *value;       /* of a constant expression, or empty */
  const char *documentation;
  KilnPlace location; /* of its definition; a completion may lack it */
} KilnSymbol;

typedef struct
{
  KilnPlace start;
  KilnPlace end;
  const char *text;
} KilnChange;

/* What clang would change to get rid of a diagnostic. All of it lies in the diagnostic's file. */
typedef struct
{
  const KilnDiagnostic *diagnostic;
  GArray *changes; /* KilnChange, at least one */
} KilnFix;

typedef struct
{
  guint first;
  guint last;
} KilnLines;

/* The answer to a KilnQuestion. Reference counted and read-only. It owns all of its strings. */
typedef struct
{
  GArray *symbols;        /* KilnSymbol */
  GPtrArray *diagnostics; /* KilnDiagnostic, each note after what it belongs to */
  GArray *fixes;          /* KilnFix */
  GArray *inactive;       /* KilnLines */

  GVariant *wire;
} KilnAnswer;

/* @wire is a KILN_WIRE_ANSWER. */
KilnAnswer *kiln_answer_new (GVariant *wire);
KilnAnswer *kiln_answer_ref (KilnAnswer *self);
void kiln_answer_unref (KilnAnswer *self);

/* NULL past the last. */
const KilnSymbol *kiln_answer_get_symbol (const KilnAnswer *self, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnAnswer, kiln_answer_unref)

G_END_DECLS
