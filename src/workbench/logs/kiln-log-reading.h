#pragma once

#include "core/dump/kiln-intercept.h"
#include "core/log/kiln-explanation.h"
#include "workbench/symbols/kiln-scope.h"

G_BEGIN_DECLS

/* Reads the Intercept Layer dump that @path is a file of, or else takes that file as a log alone.
 * The first call blocks. The @path that the last gives back belongs to @result. */
KilnIntercept *kiln_log_load (const char *path, GError **error);
void kiln_log_load_async (const char *path,
                          GCancellable *cancellable,
                          GAsyncReadyCallback callback,
                          gpointer user_data);
KilnIntercept *kiln_log_load_finish (GAsyncResult *result, const char **path, GError **error);

/* A KilnLogCase is somebody else's log, and what is known of its build. All but @log may be
 * NULL. */
typedef struct
{
  GBytes *log;
  const char *options;     /* These replace the options that the log mentions. */
  GBytes *source;          /* This is the text that the driver got. */
  const char *source_path; /* This is NULL if the source is no file. */

  /* The log is of the program @cooked, or else of some program of @scope, which is not loaded. */
  KilnCooked *cooked;
  KilnScope *scope;
} KilnLogCase;

/* Returns the scope of a log about the project of @program, or NULL if that is the only program. */
KilnScope *kiln_log_scope_new (KilnProgram *program, KilnUnsavedTexts *texts);

/* Explains the log, and places its diagnostics in the program. Any that remain are looked for near
 * the source and among @texts. It blocks. */
KilnExplanation *kiln_log_read (const KilnLogCase *log_case, KilnUnsavedTexts *texts);

/* Does the same in a thread, with the texts as they are at this call. The result is NULL if it was
 * cancelled. */
void kiln_log_read_async (const KilnLogCase *log_case,
                          KilnUnsavedTexts *texts,
                          GCancellable *cancellable,
                          GAsyncReadyCallback callback,
                          gpointer user_data);
KilnExplanation *kiln_log_read_finish (GAsyncResult *result);

G_END_DECLS
