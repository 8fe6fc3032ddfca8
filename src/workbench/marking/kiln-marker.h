#pragma once

#include "workbench/marking/kiln-fence.h"

G_BEGIN_DECLS

/* Tries the set-ups from @first to before @end on one submission, but none after a time-out.
 * Returns a KilnMarkGrade for each that it has tried, and adds to @notices what limits the trust in
 * the runs. It blocks. */
GPtrArray *kiln_marker_mark (const KilnAssignment *assignment,
                             const KilnFence *fence,
                             KilnSubmission *submission,
                             guint first,
                             guint end,
                             GPtrArray *notices,
                             GCancellable *cancellable);

G_END_DECLS
