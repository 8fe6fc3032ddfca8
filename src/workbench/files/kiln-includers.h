#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Lists the source files near @header that include it, directly or through other headers, sorted.
 * It goes by file name, as it cannot know their include paths. */
void kiln_includers_find_async (const char *header,
                                GCancellable *cancellable,
                                GAsyncReadyCallback callback,
                                gpointer user_data);
GStrv kiln_includers_find_finish (GAsyncResult *result, GError **error);

G_END_DECLS
