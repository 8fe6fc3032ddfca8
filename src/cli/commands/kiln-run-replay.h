#pragma once

#include "cli/commands/kiln-run-suite.h"
#include "cli/output/kiln-junit.h"
#include "cli/output/kiln-setup-summary.h"

G_BEGIN_DECLS

/* A KilnRunReport is where the command run puts its results. */
typedef struct
{
  KilnBatch *batch;
  KilnSetupSummary summary;

  /* All are NULL for text. @replays is an open array, which the document gets at its end. */
  JsonBuilder *json;
  JsonBuilder *replays;
  KilnJunit *junit;
} KilnRunReport;

/* Returns whether @suite is a capture that is to be replayed, rather than run set-up by set-up. */
gboolean kiln_suite_is_replay (const KilnSuite *suite, const KilnCliArguments *arguments);

/* Replays the set-ups of @suite under the profile of @input, on each device in turn. */
void kiln_suite_replay (const KilnSuite *suite,
                        const KilnInput *input,
                        const KilnDeviceChoice *choice,
                        KilnRunReport *report);

G_END_DECLS
