#pragma once

#include "core/export/kiln-bundle.h"

G_BEGIN_DECLS

/* Fails with G_IO_ERROR_EXISTS unless @folder is new or empty. */
gboolean kiln_bundle_check_folder (const char *folder, GError **error);

/* Writes all the files into such a @folder, or leaves nothing behind. */
gboolean kiln_bundle_write (const KilnBundle *self, const char *folder, GError **error);

/* Writes the bundle in a thread, into the first of @folder, @folder-2 and so on that is free. The
 * result is that folder's path. */
void kiln_bundle_write_async (KilnBundle *self,
                              const char *folder,
                              GAsyncReadyCallback callback,
                              gpointer user_data);
char *kiln_bundle_write_finish (GAsyncResult *result, GError **error);

G_END_DECLS
