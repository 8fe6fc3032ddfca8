#pragma once

#include "core/log/kiln-explanation.h"
#include "ui/documents/kiln-opener.h"
#include "workbench/builds/kiln-scheduler.h"
#include "workbench/problems/kiln-problem-list.h"

G_BEGIN_DECLS

/* A KilnForeignLog holds somebody else's log, the source that it is of, and what Kiln makes of the
 * two. Its diagnostics join the list of problems. It takes up each Intercept Layer dump that the
 * opener opens.
 *
 * :busy (gboolean) while a log is being loaded or explained
 * :explanation (const KilnExplanation *)
 * :source-name (char *)
 * ::loaded when a file has given it a log
 * ::failed (const char *path, const GError *error) */
#define KILN_TYPE_FOREIGN_LOG (kiln_foreign_log_get_type ())
G_DECLARE_FINAL_TYPE (KilnForeignLog, kiln_foreign_log, KILN, FOREIGN_LOG, GObject)

KilnForeignLog *kiln_foreign_log_new (KilnDocumentList *documents,
                                      KilnProgramList *programs,
                                      KilnScheduler *scheduler,
                                      KilnProblemList *problems,
                                      KilnOpener *opener);

/* Returns the log, for the user to paste into. */
GtkTextBuffer *kiln_foreign_log_get_buffer (KilnForeignLog *self);
void kiln_foreign_log_load (KilnForeignLog *self, const char *path);

/* These are what a session keeps beside the log's text, and each may be NULL. The dump's own text
 * is kept with its tab. */
const char *kiln_foreign_log_get_dump_path (KilnForeignLog *self);
const char *kiln_foreign_log_get_dumped_options (KilnForeignLog *self);
void kiln_foreign_log_restore (KilnForeignLog *self,
                               const char *text,
                               const char *dump_path,
                               const char *dumped_options);

/* Forgets the source too. */
void kiln_foreign_log_clear (KilnForeignLog *self);

/* The first opens the file at @path as the source, or with NULL leaves the source unknown. The
 * second takes the active program as it is cooked now. */
void kiln_foreign_log_use_dump (KilnForeignLog *self, const char *path);
void kiln_foreign_log_use_cooked (KilnForeignLog *self);

/* Returns NULL while the source is unknown. */
char *kiln_foreign_log_dup_source_name (KilnForeignLog *self);

/* Returns NULL while there is no log. */
const KilnExplanation *kiln_foreign_log_get_explanation (KilnForeignLog *self);
gboolean kiln_foreign_log_is_busy (KilnForeignLog *self);

/* Shows where one of its diagnostics is now: in its original file, if that is at hand. */
void kiln_foreign_log_reveal (KilnForeignLog *self, const KilnDiagnostic *diagnostic);

/* Returns whether there is a dump or a program to try the log's options on. */
gboolean kiln_foreign_log_can_try (KilnForeignLog *self);

/* Builds that on the chosen devices with @options, and the include paths that it had. It fails for
 * a linked program. */
gboolean kiln_foreign_log_try (KilnForeignLog *self, const KilnOptions *options, GError **error);

G_END_DECLS
