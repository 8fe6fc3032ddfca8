#pragma once

#include "engine/build/kiln-build.h"

G_BEGIN_DECLS

/* These functions word a cell of the build matrix, for the window and for the command line. */

/* Returns "ok", "timed out" and so on, translated. */
const char *kiln_summarize_status (KilnBuildStatus status);

/* Returns text such as "2 errors, 1 warning", or NULL if there are none. */
char *kiln_summarize_counts (guint n_errors, guint n_warnings);

/* Returns text such as "110 ms" or "2.5 s". */
char *kiln_summarize_time (double seconds);

/* Borrows the errors and warnings of @build that none of the @others has, which are KilnBuilds of
 * the same profile. There are none unless another compiler came to a verdict on the same text. */
GPtrArray *kiln_build_list_peculiar (const KilnBuild *build, GPtrArray *others);

/* Returns text such as "2 errors (1 only here)", or NULL. @later has the KilnDiagnostics that came
 * up after the build, and may be NULL. */
char *kiln_build_summarize_problems (const KilnBuild *build, GPtrArray *later, GPtrArray *others);

G_END_DECLS
