#pragma once

#include "engine/processes/kiln-worker.h"

G_BEGIN_DECLS

#define KILN_LISTING_ERROR (kiln_listing_error_quark ())

/* Oclgrind builds a call of any function, and finds out that the function is missing only when it
 * creates the kernels. */
typedef enum
{
  KILN_LISTING_ERROR_UNDEFINED, /* The program calls a function that has no body. */
  KILN_LISTING_ERROR_INTRINSIC, /* The compiler has made a call that Oclgrind cannot simulate. */
} KilnListingError;

GQuark kiln_listing_error_quark (void);

/* Has the worker create the kernels of the program that it built last, and returns their
 * properties as "aa{sv}". The error is one of the above, or the worker's. */
GVariant *kiln_worker_list_kernels (KilnWorker *worker,
                                    double timeout,
                                    GCancellable *cancellable,
                                    GError **error);

G_END_DECLS
