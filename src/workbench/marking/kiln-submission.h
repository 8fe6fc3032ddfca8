#pragma once

#include "engine/run/kiln-run.h"

G_BEGIN_DECLS

/* A KilnMarkGrade is what became of one set-up for one submission. */
typedef struct
{
  char *setup;
  KilnRunStatus status;
  gboolean is_unchecked; /* The result is right, but there was no Oclgrind to check it. */

  /* These tell the run that failed. The @device is NULL if none did, or if none was tried. */
  KilnDevice *device;
  gboolean is_check;

  char *reason;    /* @reason is one line. It is NULL if the set-up has passed. */
  char *hint;      /* @hint may be NULL. */
  KilnPlace place; /* @place owns its path, which may be NULL. */
} KilnMarkGrade;

void kiln_grade_free (KilnMarkGrade *self);

/* These return "ok", "unchecked", "wrong" and so on, as documents spell it and in translation. */
const char *kiln_grade_to_string (const KilnMarkGrade *self);
const char *kiln_grade_describe (const KilnMarkGrade *self);

typedef enum
{
  KILN_SUBMISSION_WAITING,
  KILN_SUBMISSION_RUNNING,
  KILN_SUBMISSION_MARKED,
  KILN_SUBMISSION_STOPPED,
} KilnSubmissionState;

/* A KilnSubmission is one student's file. Only its @state and @grades change, on the main loop.
 *
 * :state (KilnSubmissionState) */
#define KILN_TYPE_SUBMISSION (kiln_submission_get_type ())
G_DECLARE_FINAL_TYPE (KilnSubmission, kiln_submission, KILN, SUBMISSION, GObject)

struct _KilnSubmission
{
  GObject parent_instance;

  char *name;     /* @name is the path by way of what the user gave, in UTF-8. */
  char *path;     /* @path is normalized. */
  char *obstacle; /* @obstacle says why there is no file to mark, and is NULL if there is one. */

  KilnSubmissionState state;
  GPtrArray *grades; /* Once it is marked, this has a KilnMarkGrade for each set-up. */
};

KilnSubmission *kiln_submission_new (const char *name, const char *path);
void kiln_submission_set_state (KilnSubmission *self, KilnSubmissionState state);

/* Takes the @grades. */
void kiln_submission_set_grades (KilnSubmission *self, GPtrArray *grades);

guint kiln_submission_count_passed (KilnSubmission *self);

/* Returns the first failure, or else the first grade that is unchecked, or else the first of all.
 * It returns NULL until the submission is marked. */
const KilnMarkGrade *kiln_submission_get_decisive (KilnSubmission *self);

/* Returns the decisive grade's set-up and reason, or NULL if that has no reason. */
char *kiln_submission_dup_reason (KilnSubmission *self);

G_END_DECLS
