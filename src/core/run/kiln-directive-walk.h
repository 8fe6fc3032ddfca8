#pragma once

#include "core/cook/kiln-cooked.h"
#include "core/cook/kiln-macros.h"

G_BEGIN_DECLS

/* A KilnDirectiveWalk follows the directives of a cooked source, as one build would. */
typedef struct _KilnDirectiveWalk KilnDirectiveWalk;

/* Where only the device can decide whether a branch is taken, @taken may tell. It is the set of the
 * lines of such branches' directives, or NULL. */
KilnDirectiveWalk *
kiln_directive_walk_new (KilnCooked *cooked, const KilnOptions *options, GHashTable *taken);
void kiln_directive_walk_free (KilnDirectiveWalk *self);

/* Follows the next directive and returns it. Returns NULL at the end. */
KilnDirective *kiln_directive_walk_next (KilnDirectiveWalk *self);

/* Returns what is known at the place that the walk has reached. */
KilnMacros *kiln_directive_walk_get_macros (KilnDirectiveWalk *self);

/* Walks to the end, and returns all the code that is reached, with its macros expanded. The result
 * ends with a KILN_TOKEN_END, and is in one block for g_free(). */
KilnToken *kiln_directive_walk_read_code (KilnDirectiveWalk *self);

/* Returns @text with the macros that the walk has met expanded. */
char *kiln_directive_walk_expand (KilnDirectiveWalk *self, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnDirectiveWalk, kiln_directive_walk_free)

G_END_DECLS
