#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Starts @argv with the other end of @stream as its standard input and output, and that of
 * @output_pipe as its standard error. Neither blocks, and the caller closes both. */
GSubprocess *kiln_spawn_helper (GSubprocessLauncher *launcher,
                                const char *const *argv,
                                int *stream,
                                int *output_pipe,
                                GError **error);

G_END_DECLS
