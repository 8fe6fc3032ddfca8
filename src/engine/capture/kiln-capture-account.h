#pragma once

#include "engine/capture/kiln-capture-summary.h"
#include "engine/capture/kiln-unit-copy.h"

G_BEGIN_DECLS

/* A KilnCaptureAccount tells people what a conversion has made. */
typedef struct
{
  const KilnRecording *recording;
  const KilnJournal *journal;
  const KilnUnitCopier *copier;
  const KilnCapture *capture;
  KilnCaptureSummary *summary;
} KilnCaptureAccount;

/* Fills in the summary's counts and its ending, and what was left out. */
void kiln_capture_account_sum_up (const KilnCaptureAccount *self);

/* Returns the summary as Markdown, for the capture's folder. */
GBytes *kiln_capture_account_make_readme (const KilnCaptureAccount *self);

G_END_DECLS
