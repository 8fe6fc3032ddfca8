#pragma once

#include "core/reduce/kiln-listing.h"

G_BEGIN_DECLS

/* A KilnSlice holds some parts of a listing, with all that they rest on: the blocks and
 * conditionals around them, and the declarations of their names. So a slice of a valid program
 * tends to be valid. A function brings only its heading, since it is valid with an empty body. */
typedef struct _KilnSlice KilnSlice;

typedef enum
{
  KILN_ROOTS_KERNELS,
  KILN_ROOTS_FUNCTIONS,
} KilnRoots;

KilnSlice *kiln_slice_new (const KilnListing *listing);

/* Creates a slice of everything except the declarations that @roots do not use. Here a function
 * brings its body too. */
KilnSlice *kiln_slice_new_used (const KilnListing *listing, KilnRoots roots);

KilnSlice *kiln_slice_copy (const KilnSlice *self);
void kiln_slice_free (KilnSlice *self);

void kiln_slice_add (KilnSlice *self, guint head);
gboolean kiln_slice_has (const KilnSlice *self, guint head);

/* If it @keeps_returns, a function that has lost its last return gets one with a zero. */
char *kiln_slice_dup_text (const KilnSlice *self, gboolean keeps_returns);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnSlice, kiln_slice_free)

G_END_DECLS
