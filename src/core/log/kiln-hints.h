#pragma once

#include "kiln-diagnostic.h"

G_BEGIN_DECLS

/* A sentence on the cause or on what to try. */
typedef struct
{
  const char *id;
  char *text;
} KilnHint;

/* An empty array that owns its KilnHints. */
GPtrArray *kiln_hint_array_new (void);

/* Does nothing if the same hint is there already. */
void kiln_hint_array_add (GPtrArray *hints, const char *id, const char *text);

/* Adds a hint for each known kind of failure that shows in the errors among @diagnostics, in @rest,
 * which is what else the driver said, or in the @options. The last two may be NULL. */
void
kiln_hints_find (GPtrArray *hints, GPtrArray *diagnostics, const char *rest, const char *options);

G_END_DECLS
