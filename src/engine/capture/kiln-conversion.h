#pragma once

#include "engine/capture/kiln-capture-summary.h"
#include "engine/capture/kiln-recording.h"

G_BEGIN_DECLS

/* Turns the raw record into a project, if it has a source, and then deletes the record. After an
 * error the record stays, and can be converted again. It blocks. */
KilnCaptureSummary *
kiln_recording_convert (KilnRecording *recording, GCancellable *cancellable, GError **error);

G_END_DECLS
