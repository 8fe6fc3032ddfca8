#pragma once

#include "engine/kiln-engine.h"
#include "workbench/projects/kiln-program.h"
#include "workbench/runs/kiln-run-verdict.h"
#include "workbench/runs/kiln-series.h"

G_BEGIN_DECLS

/* A KilnExam is what a lesson asks of the user's code. Its *tests* are the set-ups of the lesson's
 * original, with the options and data files that they have there. It is read-only. */
#define KILN_TYPE_EXAM (kiln_exam_get_type ())
G_DECLARE_FINAL_TYPE (KilnExam, kiln_exam, KILN, EXAM, GObject)

/* A KilnSitting says where an exam is taken, and of which texts. */
typedef struct
{
  KilnEngine *engine;
  KilnUnsavedTexts *texts;
  GPtrArray *runners;  /* These KilnDevices run each test. */
  KilnDevice *checker; /* This one then checks each test. It may be NULL. */
  double timeout;
  gboolean goes_on;     /* The tests after one that has failed are tried too. */
  gboolean is_teachers; /* The texts are the solution, whose author can loosen a tolerance. */

  /* These are the options that the user builds with. The exam's own options may hold unknown ones
   * only if they are the same. */
  KilnOptions *allowed;

  KilnLingerFunc lingers; /* This may be NULL. */
  gpointer linger_data;
} KilnSitting;

/* A KilnExamResult is what became of one test. */
typedef struct
{
  char *name;
  KilnVerdict verdict;
  char *reason; /* @reason is NULL if the test has passed. */

  /* This is the run that failed, or else the first. It is NULL if the code could not be cooked. */
  KilnRun *run;
} KilnExamResult;

KilnSitting *kiln_sitting_copy (const KilnSitting *self);
void kiln_sitting_free (KilnSitting *self);

/* @project is the original's, read as if it lay with the user's code. @data_folder has the
 * original's files. It fails unless some set-up expects a result. */
KilnExam *
kiln_exam_new (KilnProject *project, const char *data_folder, gboolean needs_check, GError **error);

/* Returns the KilnSetups of the tests. */
GPtrArray *kiln_exam_get_setups (KilnExam *self);

/* Returns whether a result is right only after a clean check. */
gboolean kiln_exam_needs_check (KilnExam *self);

/* Gives a KilnExamResult for each test that was tried. It copies @sitting, which must have a
 * device, and fails only if it is cancelled or the options are not allowed. */
void kiln_exam_take_async (KilnExam *self,
                           const KilnSitting *sitting,
                           GCancellable *cancellable,
                           GAsyncReadyCallback callback,
                           gpointer user_data);
GPtrArray *kiln_exam_take_finish (KilnExam *self, GAsyncResult *result, GError **error);

/* Returns the first of the @results that has not passed, or NULL. */
const KilnExamResult *kiln_exam_find_failure (GPtrArray *results);

G_END_DECLS
