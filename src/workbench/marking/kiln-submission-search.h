#pragma once

#include "workbench/marking/kiln-fence.h"

G_BEGIN_DECLS

/* Returns a KilnSubmission for each file among @places, and for each student in a folder among
 * them, as docs/reference/marking.md says. The names of other files there go to @passed_over. Names
 * start from @base, which may be NULL. It fails if a place does not exist, or if there is no
 * submission. It blocks. */
GPtrArray *kiln_submissions_search (const char *const *places,
                                    const char *base,
                                    const KilnAssignment *assignment,
                                    const KilnFence *fence,
                                    GPtrArray *passed_over,
                                    GError **error);

G_END_DECLS
