#pragma once

#include <glib-object.h>

#include "core/source/kiln-diagnostic.h"
#include "core/source/kiln-literal.h"

G_BEGIN_DECLS

/* A KilnCooked is a self-contained source and its line map. It never changes, so threads may share
 * it. */
#define KILN_TYPE_COOKED (kiln_cooked_get_type ())
G_DECLARE_FINAL_TYPE (KilnCooked, kiln_cooked, KILN, COOKED, GObject)

/* Returns the bytes to build. They hold no NUL. They need not be UTF-8, so pass them through
 * kiln_text_for_display() to show them. */
GBytes *kiln_cooked_get_text (KilnCooked *self);
GBytes *kiln_cooked_dup_text_without_line_directives (KilnCooked *self);

/* Returns the KilnDiagnostics that stopped the cook. If there are any, the text must not be
 * built. */
GPtrArray *kiln_cooked_get_faults (KilnCooked *self);

/* Returns the normalized path of each file that went in, with the entry file first. */
const char *const *kiln_cooked_get_paths (KilnCooked *self);
gboolean kiln_cooked_has_path (KilnCooked *self, const char *path);

/* Returns all the KilnLiterals of the host file that was cooked. There are none for other files. */
GPtrArray *kiln_cooked_get_literals (KilnCooked *self);

/* Returns the form to hand to other people. It is @self, unless that holds a file which may be
 * private (see kiln_sharing_judge()); then it has an #error in the file's place, and may have
 * faults of its own. */
KilnCooked *kiln_cooked_get_shareable (KilnCooked *self);

/* The first returns the files from outside the project whose text is in the result, and the second
 * those that were left out. */
const char *const *kiln_cooked_get_outside_paths (KilnCooked *self);
const char *const *kiln_cooked_get_withheld_paths (KilnCooked *self);

/* Maps each included path to that of the file which includes it first. It borrows the paths. */
GHashTable *kiln_cooked_dup_includers (KilnCooked *self);

/* Returns the paths at which a header was looked for in vain. A file there would change the
 * cook. */
const char *const *kiln_cooked_get_misses (KilnCooked *self);

/* Finds the source line that a cooked line came from. Lines count from 1. @place borrows its path.
 * A line that Kiln added maps to the directive that it stands for; the comment at the top maps to
 * nothing. */
gboolean kiln_cooked_find_source_line (KilnCooked *self, guint cooked_line, KilnPlace *place);

/* Returns the first cooked line that holds this source line, or 0 if none does. */
guint kiln_cooked_find_cooked_line (KilnCooked *self, const char *path, guint line);

G_END_DECLS
