#pragma once

#include <gio/gio.h>

#include "core/options/kiln-options.h"

G_BEGIN_DECLS

/* These functions say how the options of the command line join those that come with a file. */

/* Returns the @stored options followed by the @given ones. Either may be NULL. A define that is
 * given replaces those of the same macro, as a driver would warn of a redefinition. */
KilnOptions *kiln_options_override (const KilnOptions *stored, const KilnOptions *given);

/* Returns the options that the Intercept Layer has dumped beside the source at @path, or NULL if
 * there are none. Without @trust, those that Kiln does not know are left out. @warning is set to a
 * sentence if any are. The first call blocks. */
KilnOptions *kiln_dumped_options_read (const char *path, gboolean trust, char **warning);
void kiln_dumped_options_read_async (const char *path,
                                     gboolean trust,
                                     GAsyncReadyCallback callback,
                                     gpointer user_data);
KilnOptions *kiln_dumped_options_read_finish (GAsyncResult *result, char **warning);

G_END_DECLS
