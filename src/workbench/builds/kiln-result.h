#pragma once

#include "engine/triage/kiln-repetition.h"
#include "workbench/builds/kiln-kernel-survey.h"

G_BEGIN_DECLS

/* A KilnJob is what to build. */
typedef struct
{
  KilnCooked *cooked;
  KilnOptions *options;
  KilnBuildFlags flags;
  double timeout;
  guint64 revision; /* The text was taken at this revision of the edit log. */
} KilnJob;

void kiln_job_clear (KilnJob *job);

/* A KilnResult is a cell of the matrix: the newest build on one device. It stays on show until the
 * next one has ended.
 *
 * ::changed when its state or summary changes
 * ::finished when there is a new build, or its survey has warnings */
#define KILN_TYPE_RESULT (kiln_result_get_type ())
G_DECLARE_FINAL_TYPE (KilnResult, kiln_result, KILN, RESULT, GObject)

KilnResult *kiln_result_new (KilnEngine *engine, KilnDevice *device);

/* Replaces the build that is under way, whose outcome is never seen. */
void kiln_result_start (KilnResult *self, const KilnJob *job);
void kiln_result_cancel (KilnResult *self);
void kiln_result_clear (KilnResult *self);

/* Clears it, and marks it as waiting for its turn. */
void kiln_result_queue (KilnResult *self);
gboolean kiln_result_is_queued (KilnResult *self);

/* Repeats the build that is on show. The repetition, or NULL, lasts until the next build starts. */
void kiln_result_repeat (KilnResult *self, guint n_builds);

/* Repeats a @job that has not been built before. In the end, the worst of its builds is on show. */
void kiln_result_start_repeated (KilnResult *self, const KilnJob *job, guint n_builds);
KilnRepetition *kiln_result_get_repetition (KilnResult *self);
gboolean kiln_result_is_repeating (KilnResult *self);

KilnDevice *kiln_result_get_device (KilnResult *self);
KilnKernelSurvey *kiln_result_get_survey (KilnResult *self);
gboolean kiln_result_is_building (KilnResult *self);
gboolean kiln_result_was_cancelled (KilnResult *self);

/* Returns NULL until a build has ended. */
KilnBuild *kiln_result_get_build (KilnResult *self);
guint64 kiln_result_get_revision (KilnResult *self);

/* Returns the KilnDiagnostics of the build, and then those about its kernels. */
GPtrArray *kiln_result_dup_diagnostics (KilnResult *self);

/* Returns "2 errors (1 only here)", or NULL. @column has the KilnResults of the same profile. */
char *kiln_result_summarize_problems (KilnResult *self, GPtrArray *column);

/* Borrows the KilnBuilds that the KilnResults have so far. */
GPtrArray *kiln_results_list_builds (GPtrArray *results);

/* These return text such as "110 ms", and "Failed · CL_BUILD_PROGRAM_FAILURE · 110 ms". */
char *kiln_result_dup_brief (KilnResult *self);
char *kiln_result_dup_summary (KilnResult *self);

/* Neither of these returns NULL. The log is followed by what else the driver printed. */
GStrv kiln_result_dup_hints (KilnResult *self);
char *kiln_result_dup_log (KilnResult *self);

G_END_DECLS
