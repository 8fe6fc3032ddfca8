#pragma once

#include "core/dump/kiln-intercept.h"
#include "core/log/kiln-explanation.h"
#include "ui/documents/kiln-workspace.h"

G_BEGIN_DECLS

/* Reads the Intercept Layer dump that @path is a file of, or else takes that file as a log alone.
 * The @path that it gives back belongs to @result. */
void kiln_log_load_async (const char *path,
                          GCancellable *cancellable,
                          GAsyncReadyCallback callback,
                          gpointer user_data);
KilnIntercept *kiln_log_load_finish (GAsyncResult *result, const char **path, GError **error);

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
