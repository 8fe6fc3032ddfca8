#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A KilnIncludeFailure says why an #include cannot be served. Explaining a missing header lists
 * folders, and most such includes are for another platform and never reached, so that waits until
 * somebody asks. */
typedef struct _KilnIncludeFailure KilnIncludeFailure;

KilnIncludeFailure *kiln_include_failure_new (const char *explanation);

/* Creates the failure for a @name that is in none of @searched. @homes are folders near which the
 * header may lie all the same. */
KilnIncludeFailure *kiln_include_failure_new_for_search (const char *name,
                                                         const char *const *searched,
                                                         const char *const *homes);
void kiln_include_failure_free (KilnIncludeFailure *self);

/* Returns translated sentences that explain the failure. Unless @folder is NULL, it gets a folder
 * that would serve the header as an include path, if there is one. */
char *kiln_include_failure_explain (const KilnIncludeFailure *self, char **folder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnIncludeFailure, kiln_include_failure_free)

G_END_DECLS
