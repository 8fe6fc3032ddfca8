#pragma once

#include "workbench/symbols/kiln-occurrence.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_SEARCH_PLAIN = 0,
  KILN_SEARCH_REGEX = 1 << 0,
  KILN_SEARCH_WORDS = 1 << 1,
  KILN_SEARCH_IGNORE_CASE = 1 << 2,
} KilnSearchFlags;

GRegex *kiln_search_compile (const char *text, KilnSearchFlags flags, GError **error);

/* Loads @scope, and returns a KilnOccurrence for each of the first @limit lines that match. It
 * blocks. */
GArray *kiln_search_scope (KilnScope *scope,
                           GRegex *regex,
                           guint limit,
                           GCancellable *cancellable,
                           GError **error);

G_END_DECLS
