#pragma once

#include "cli/commands/kiln-batch.h"
#include "cli/output/kiln-junit.h"
#include "cli/output/kiln-run-outcome.h"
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

gboolean kiln_run_report_is_text (const KilnRunReport *self);

/* Adds the case to the document, or else prints it. */
void kiln_run_report_add (KilnRunReport *self, const KilnRunCase *ran);

G_END_DECLS
