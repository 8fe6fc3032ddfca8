#pragma once

#include "ui/arrays/kiln-digest.h"

G_BEGIN_DECLS

/* This range holds no value. */
#define KILN_EMPTY_RANGE ((KilnValueRange){ G_MAXDOUBLE, -G_MAXDOUBLE })

KilnValueRange kiln_value_range_join (KilnValueRange a, KilnValueRange b);

/* Returns whether a scale that covered @other too would leave the values of @self hardly any
 * colours. */
gboolean kiln_value_range_is_drowned_by (KilnValueRange self, KilnValueRange other);

/* Finds, in a thread, what a digest's @colors would be for all of the KilnArrays in @frames. The
 * first frame is the input, and is left out if it would drown the others. */
void kiln_film_range_find_async (GPtrArray *frames,
                                 int component,
                                 GCancellable *cancellable,
                                 GAsyncReadyCallback callback,
                                 gpointer user_data);

/* Returns FALSE if it was cancelled. */
gboolean kiln_film_range_find_finish (GAsyncResult *result, KilnValueRange *range);

G_END_DECLS
