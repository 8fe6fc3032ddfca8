#pragma once

#include <gtk/gtk.h>

#include "workbench/marking/kiln-submission.h"

G_BEGIN_DECLS

/* A KilnSubmissionRow shows a submission's score, name and first reason, and follows it as it is
 * marked. */
#define KILN_TYPE_SUBMISSION_ROW (kiln_submission_row_get_type ())
G_DECLARE_FINAL_TYPE (KilnSubmissionRow, kiln_submission_row, KILN, SUBMISSION_ROW, GtkBox)

void kiln_submission_row_show (KilnSubmissionRow *self, KilnSubmission *submission);

G_END_DECLS
