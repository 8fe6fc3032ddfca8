#pragma once

#include "core/cook/kiln-cooked.h"
#include "core/cook/kiln-include-failure.h"
#include "core/cook/kiln-line-map.h"

G_BEGIN_DECLS

/* How the text of each #error that Kiln writes begins. */
#define KILN_ERROR_MARK "Kiln: "

/* Takes all that it is given. The text must be followed by a NUL. @failures holds the
 * KilnIncludeFailure behind each #error that stands for a header. */
KilnCooked *kiln_cooked_new (GBytes *text,
                             KilnLineMap *map,
                             GStrv paths,
                             GPtrArray *faults,
                             GHashTable *failures);

/* Only before anyone else sees @self. */
void kiln_cooked_take_misses (KilnCooked *self, GStrv misses);
void kiln_cooked_take_outside_paths (KilnCooked *self, GStrv outside, GStrv withheld);
void kiln_cooked_take_shareable (KilnCooked *self, KilnCooked *shareable);

KilnLineMap *kiln_cooked_get_map (KilnCooked *self);

/* @literal is the #error's text, with its quotes. The second returns NULL if there is no more to
 * say. */
char *kiln_cooked_make_failure_key (const char *path, guint line, const char *literal);
char *kiln_cooked_explain_error (KilnCooked *self, guint cooked_line, const char *literal);

/* The line without its end, or NULL if there is none of that number. */
const char *kiln_cooked_get_line (KilnCooked *self, guint cooked_line, gsize *length);

G_END_DECLS
