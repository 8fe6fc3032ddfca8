#pragma once

#include "engine/capture/kiln-capture-request.h"
#include "engine/capture/kiln-recording.h"

G_BEGIN_DECLS

/* Starts the command of @request under the layer, which writes to @recording. For a detached one,
 * @output becomes a pipe with all that it prints. That does not block, and the caller closes it. */
GSubprocess *kiln_capture_spawn (const KilnCaptureRequest *request,
                                 const KilnRecording *recording,
                                 int *output,
                                 GError **error);

/* Returns whether there is a process that would write to @recording if it called OpenCL. */
gboolean kiln_capture_has_offspring (const KilnRecording *recording);

G_END_DECLS
