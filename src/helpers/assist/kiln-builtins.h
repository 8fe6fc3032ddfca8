#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A KilnBuiltins holds the built-in functions of one language version and device, from clang's
 * opencl-c.h. A program is parsed without that header, which would add thousands of overloads to
 * every completion. */
typedef struct _KilnBuiltins KilnBuiltins;

/* Starts reading the built-ins in a thread. @language is clang's arguments. */
KilnBuiltins *kiln_builtins_new (const char *const *language);
void kiln_builtins_free (KilnBuiltins *self);

/* Returns a table that maps each name to its KilnFacts. It waits for the thread. */
GHashTable *kiln_builtins_get (KilnBuiltins *self);

G_END_DECLS
