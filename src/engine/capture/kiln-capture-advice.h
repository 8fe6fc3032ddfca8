#pragma once

#include "engine/capture/kiln-capture-summary.h"
#include "engine/capture/kiln-recording.h"

G_BEGIN_DECLS

/* Adds to @summary why little or nothing of the application was seen, and what to do about it. */
void kiln_capture_advise (KilnCaptureSummary *summary,
                          const KilnRecording *recording,
                          const KilnJournal *journal,
                          const KilnCapture *capture);

G_END_DECLS
