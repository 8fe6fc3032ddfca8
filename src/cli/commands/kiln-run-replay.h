#pragma once

#include "cli/commands/kiln-run-report.h"
#include "cli/commands/kiln-run-suite.h"

G_BEGIN_DECLS

/* Returns whether @suite is a capture that is to be replayed, rather than run set-up by set-up. */
gboolean kiln_suite_is_replay (const KilnSuite *suite, const KilnCliArguments *arguments);

/* Replays the set-ups of @suite under the profile of @input, on each device in turn. */
void kiln_suite_replay (const KilnSuite *suite,
                        const KilnInput *input,
                        const KilnDeviceChoice *choice,
                        KilnRunReport *report);

G_END_DECLS
