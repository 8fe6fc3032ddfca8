#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Answers requests for the driver @library until @input ends. Returns FALSE if the stream broke
 * instead. */
gboolean kiln_server_run (const char *library, const char *scratch, int input, int output);

G_END_DECLS
