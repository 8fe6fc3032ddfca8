#pragma once

#include "helpers/assist/kiln-builtins.h"
#include "helpers/assist/kiln-texts.h"

G_BEGIN_DECLS

/* A KilnFreshness says what the syntax tree must be up to date with. */
typedef enum
{
  KILN_FRESHNESS_ANY, /* Any tree will do, since completion parses for itself. */
  KILN_FRESHNESS_TEXT,
  KILN_FRESHNESS_DISK,
  KILN_FRESHNESS_ONCE, /* The tree is made afresh, and serves no later question. */
} KilnFreshness;

/* A KilnUnit is the program that was asked about last, kept parsed. */
typedef struct
{
  CXIndex index;
  CXTranslationUnit tree;
  KilnTexts *texts;
  KilnBuiltins *builtins;

  char *entry;
  GStrv language;  /* @language holds clang's arguments for the device. */
  GStrv arguments; /* @arguments holds those for the program. */
  GBytes *parsed;  /* @parsed is the KILN_WIRE_PROGRAM that @tree was made from. */
  gboolean is_for_once;
} KilnUnit;

KilnUnit *kiln_unit_new (void);
void kiln_unit_free (KilnUnit *self);

gboolean
kiln_unit_update (KilnUnit *self, GVariant *program, KilnFreshness freshness, GError **error);

/* Completes at @spot. If its text is not the file's own, it stands for the file this once. */
CXCodeCompleteResults *
kiln_unit_complete (KilnUnit *self, const KilnClangSpot *spot, unsigned flags);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnUnit, kiln_unit_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (CXCodeCompleteResults, clang_disposeCodeCompleteResults)

G_END_DECLS
