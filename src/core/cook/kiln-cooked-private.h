#pragma once

#include "core/cook/kiln-cooked.h"
#include "core/cook/kiln-include-failure.h"
#include "core/cook/kiln-line-map.h"

G_BEGIN_DECLS

/* The text of each #error that Kiln writes begins with this mark. */
#define KILN_ERROR_MARK "Kiln: "

/* Creates a result, which takes ownership of all the arguments. The text must be followed by a NUL.
 * @failures holds the KilnIncludeFailure behind each #error that stands for a header. */
KilnCooked *kiln_cooked_new (GBytes *text,
                             KilnLineMap *map,
                             GStrv paths,
                             GPtrArray *faults,
                             GHashTable *failures);

/* Creates the text of a linked program from its KilnCooked @objects, which nobody else has seen. */
KilnCooked *kiln_cooked_new_linked (GPtrArray *objects);

/* Stores @misses in @self. Call this only before anyone else sees @self. */
void kiln_cooked_take_misses (KilnCooked *self, GStrv misses);
void kiln_cooked_take_outside_paths (KilnCooked *self, GStrv outside, GStrv withheld);
void kiln_cooked_take_shareable (KilnCooked *self, KilnCooked *shareable);
void kiln_cooked_take_failures (KilnCooked *self, KilnCooked *other);
void kiln_cooked_set_literals (KilnCooked *self, GPtrArray *literals);

KilnLineMap *kiln_cooked_get_map (KilnCooked *self);

/* The first function makes a key for the table of failures. @literal is the #error's text, with its
 * quotes. The second explains that failure, or returns NULL if there is no more to say. */
char *kiln_cooked_make_failure_key (const char *path, guint line, const char *literal);
char *kiln_cooked_explain_error (KilnCooked *self,
                                 guint cooked_line,
                                 const char *literal,
                                 char **header_folder);

/* Returns the cooked line without its line end, or NULL if there is no line of that number. */
const char *kiln_cooked_get_line (KilnCooked *self, guint cooked_line, gsize *length);

G_END_DECLS
