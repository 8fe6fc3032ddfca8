#pragma once

#include "kiln-explanation.h"
#include "kiln-workspace.h"

G_BEGIN_DECLS

/* Explains @log in a thread, and places it in the files of @workspace as they are at this call. The
 * text that the driver got is @dump, or @cooked, or unknown if both are NULL. @options, unless
 * NULL, replace those that the log mentions. */
void kiln_log_read_async (KilnWorkspace *workspace,
                          const char *log,
                          const char *options,
                          KilnDocument *dump,
                          KilnCooked *cooked,
                          GCancellable *cancellable,
                          GAsyncReadyCallback callback,
                          gpointer user_data);

/* NULL if it was cancelled. */
KilnExplanation *kiln_log_read_finish (GAsyncResult *result);

G_END_DECLS
