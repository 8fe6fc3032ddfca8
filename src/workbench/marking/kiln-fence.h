#pragma once

#include "workbench/marking/kiln-assignment.h"
#include "workbench/marking/kiln-submission.h"

G_BEGIN_DECLS

/* A KilnFence knows whose each file is, and so what a submission may read. It tells files by their
 * identity on the disk, which no path or link disguises. Its calls block. Once all submissions are
 * added, any thread may use it. */
typedef struct _KilnFence KilnFence;

/* It borrows the prepared @assignment. */
KilnFence *kiln_fence_new (const KilnAssignment *assignment);
void kiln_fence_free (KilnFence *self);

/* Returns whether @path is the very place of one of the teacher's files, and no link to it. */
gboolean kiln_fence_is_teachers (const KilnFence *self, const char *path);

void kiln_fence_add_submission (KilnFence *self, KilnSubmission *submission);

/* Fails if the submission's own file is a link to something that it must not read. */
gboolean kiln_fence_admit (const KilnFence *self, KilnSubmission *submission, GError **error);

/* Fails unless a cook for @submission may read @path. The error quotes nothing of the file. */
gboolean kiln_fence_pass (const KilnFence *self,
                          KilnSubmission *submission,
                          const char *path,
                          GError **error);

G_END_DECLS
