#pragma once

#include "core/cook/kiln-cooked.h"

G_BEGIN_DECLS

/* These look outside comments and literals for a character that is invisible, or only looks like
 * ASCII. They return a hint's text, with its code point and place, or NULL. */

/* This one looks in the source line that comes with @error. */
char *kiln_odd_character_find_in_quote (const KilnDiagnostic *error);

/* This one looks wherever such a character could explain one of the errors among @diagnostics. */
char *kiln_odd_character_find_in_source (KilnCooked *cooked, GPtrArray *diagnostics);

G_END_DECLS
