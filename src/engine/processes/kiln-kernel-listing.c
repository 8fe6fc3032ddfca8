#include "config.h"

#include "engine/processes/kiln-kernel-listing.h"

#include <glib/gi18n.h>
#include <string.h>

#define UNDEFINED_FUNCTION "Undefined external function: "

G_DEFINE_QUARK (KilnListingError, kiln_listing_error)

GVariant *
kiln_worker_list_kernels (KilnWorker *worker,
                          double timeout,
                          GCancellable *cancellable,
                          GError **error)
{
  GVariant *kernels =
      kiln_worker_call (worker, KILN_MESSAGE_LIST_KERNELS, NULL, timeout, cancellable, error);
  g_autofree char *output = kernels == NULL ? kiln_worker_dup_output (worker) : NULL;
  char *name = output != NULL ? strstr (output, UNDEFINED_FUNCTION) : NULL;

  if (name == NULL)
    return kernels;

  name += strlen (UNDEFINED_FUNCTION);
  name[strcspn (name, "\n")] = '\0';
  g_clear_error (error);
  if (g_str_has_prefix (name, "llvm."))
    g_set_error (
        error, KILN_LISTING_ERROR, KILN_LISTING_ERROR_INTRINSIC,
        _ ("Oclgrind cannot simulate “%s”, which its own compiler has put into the program. "
           "That is no fault of the source."),
        name);
  else
    g_set_error (error, KILN_LISTING_ERROR, KILN_LISTING_ERROR_UNDEFINED,
                 _ ("the function “%s” is called, but not defined"), name);
  return NULL;
}
