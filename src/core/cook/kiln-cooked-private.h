#pragma once

#include "kiln-cooked.h"
#include "kiln-line-map.h"

G_BEGIN_DECLS

/* How the text of each #error that Kiln writes begins. */
#define KILN_ERROR_MARK "Kiln: "

/* Takes all that it is given. The text must be followed by a NUL. @deferred maps the text of an
 * #error to the fuller message that the user gets if a driver reaches it. */
KilnCooked *kiln_cooked_new (GBytes *text,
                             KilnLineMap *map,
                             GStrv paths,
                             GPtrArray *faults,
                             GHashTable *deferred);

KilnLineMap *kiln_cooked_get_map (KilnCooked *self);
const char *kiln_cooked_explain_error (KilnCooked *self, const char *text);

/* The line without its end, or NULL if there is none of that number. */
const char *kiln_cooked_get_line (KilnCooked *self, guint cooked_line, gsize *length);

G_END_DECLS
