#pragma once

#include "workbench/marking/kiln-fence.h"

G_BEGIN_DECLS

/* Tries each set-up on one submission, and returns a KilnMarkGrade for each. It adds to @notices
 * what limits the trust in the runs. It blocks. */
GPtrArray *kiln_marker_mark (const KilnAssignment *assignment,
                             const KilnFence *fence,
                             KilnSubmission *submission,
                             GPtrArray *notices,
                             GCancellable *cancellable);

G_END_DECLS
