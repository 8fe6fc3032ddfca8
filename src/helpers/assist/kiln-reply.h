#pragma once

#include "protocol/kiln-question.h"

G_BEGIN_DECLS

/* A KilnReply holds the parts of KILN_WIRE_ANSWER. */
typedef struct
{
  GArray *symbols;
  GString *strings;
  GVariantBuilder diagnostics;
  GVariantBuilder inactive;
  GVariantBuilder uses;
} KilnReply;

/* A KilnFacts describes a symbol on its way out. All but the name may be NULL. */
typedef struct
{
  KilnSymbolKind kind;
  guint rank;
  const char *name;
  const char *const *signatures;
  const char *value;
  const char *documentation;
  GVariant *place; /* @place is consumed if it is floating. */
} KilnFacts;

void kiln_reply_init (KilnReply *self);
void kiln_reply_add_symbol (KilnReply *self, const KilnFacts *facts);
GVariant *kiln_reply_end (KilnReply *self);

/* These return floating references. A text need not be UTF-8. */
GVariant *kiln_variant_new_place (const char *path, guint line, guint character);
GVariant *kiln_variant_new_text (const char *text);

G_END_DECLS
