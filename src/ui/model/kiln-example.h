#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Gives the path of the example project in the user's data folder, after copying there whichever of
 * its files are missing. The user's changes to it stay. */
void kiln_example_copy_async (GAsyncReadyCallback callback, gpointer user_data);
char *kiln_example_copy_finish (GAsyncResult *result, GError **error);

G_END_DECLS
