#pragma once

#include "workbench/builds/kiln-overview.h"
#include "workbench/problems/kiln-mark-table.h"

G_BEGIN_DECLS

/* This stands for no position in the list. GTK uses the same number for that. */
#define KILN_NO_PROBLEM G_MAXUINT

/* A KilnProblemList holds the KilnProblems of all devices, merged, as a GListModel: errors first,
 * then in source order. The errors of the project's other programs are among them, in the project's
 * order. Their places follow the text as it is edited.
 *
 * ::changed when the problems have been replaced */
#define KILN_TYPE_PROBLEM_LIST (kiln_problem_list_get_type ())
G_DECLARE_FINAL_TYPE (KilnProblemList, kiln_problem_list, KILN, PROBLEM_LIST, GObject)

KilnProblemList *kiln_problem_list_new (KilnScheduler *scheduler, KilnOverview *overview);

/* Shows clang's KilnDiagnostics, about that revision of the edit log, in place of the devices'.
 * NULL brings those back. */
void kiln_problem_list_set_early (KilnProblemList *self, GPtrArray *diagnostics, guint64 revision);

/* Shows KilnDiagnostics that come from no build, about that revision, beside the others and as
 * found by @label. They replace those that were last set for @key; NULL only removes those. Work
 * that takes long should kiln_edit_log_hold() its revision meanwhile. */
void kiln_problem_list_set_findings (KilnProblemList *self,
                                     const char *key,
                                     const char *label,
                                     GPtrArray *diagnostics,
                                     guint64 revision);

/* Counts in the file at @path, or everywhere if that is NULL. */
guint kiln_problem_list_count (KilnProblemList *self, const char *path, KilnSeverity severity);

/* Returns text such as "2 errors, 1 warning", or NULL if there are none. */
char *kiln_problem_list_dup_counts (KilnProblemList *self, const char *path);

/* Returns the marks of a file from @first_line to @last_line, by line. They last until
 * ::changed. */
const KilnMark *kiln_problem_list_get_marks (KilnProblemList *self,
                                             const char *path,
                                             guint first_line,
                                             guint last_line,
                                             guint *n_marks);

/* Returns the position of the problem that the user visited last, or KILN_NO_PROBLEM. */
guint kiln_problem_list_get_current (KilnProblemList *self);
void kiln_problem_list_set_current (KilnProblemList *self, guint position);

/* Returns the position of the active program's first error, or else 0. */
guint kiln_problem_list_find_start (KilnProblemList *self);

/* Returns the position after or before the current one, going round. */
guint kiln_problem_list_get_neighbour (KilnProblemList *self, gboolean forward);

G_END_DECLS
