#pragma once

#include "core/source/kiln-diagnostic.h"

G_BEGIN_DECLS

/* Looks for the files that the KilnDiagnostics of somebody else's log name, from @folder (which may
 * be NULL) and among the keys of @known, which maps paths to their text or to NULL.
 *
 * A file counts only if it has the diagnostic's source line at that very line, and no other does
 * under a name that fits as well. It becomes the diagnostic's place, or its original if it has a
 * place in a dump. */
void kiln_originals_find (GPtrArray *diagnostics, const char *folder, GHashTable *known);

G_END_DECLS
