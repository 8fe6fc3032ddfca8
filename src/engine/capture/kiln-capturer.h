#pragma once

#include <gio/gio.h>

#include "engine/capture/kiln-capture-request.h"
#include "engine/capture/kiln-capture-summary.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_CAPTURER_RUNNING,
  KILN_CAPTURER_LINGERING, /* The command has ended, but processes that it started have not. */
  KILN_CAPTURER_CONVERTING,
} KilnCapturerPhase;

/* A KilnCapturer starts an application under the layer, waits for its end, and turns the record
 * into a project. It runs once.
 *
 * It has two signals. "progress" tells that the phase or the progress has changed. "output" has a
 * piece of what the application printed as a UTF-8 string, if the request is detached. */
#define KILN_TYPE_CAPTURER (kiln_capturer_get_type ())
G_DECLARE_FINAL_TYPE (KilnCapturer, kiln_capturer, KILN, CAPTURER, GObject)

KilnCapturer *kiln_capturer_new (const KilnCaptureRequest *request);

/* The run fails only if the folder is taken or cannot be written, or if the command cannot be
 * started. A run that saw nothing gives a summary that says
 * why. @cancellable kills the application and gives up the project, but leaves the record for
 * kiln_capturer_run_async() without a command to recover. */
void kiln_capturer_run_async (KilnCapturer *self,
                              GCancellable *cancellable,
                              GAsyncReadyCallback callback,
                              gpointer user_data);
KilnCaptureSummary *
kiln_capturer_run_finish (KilnCapturer *self, GAsyncResult *result, GError **error);

/* Asks the application to end, and kills it at a second call. If only its children are left, this
 * stops waiting for them. The run still gives a project of all that was recorded. */
void kiln_capturer_stop (KilnCapturer *self);

/* Passes a signal on to the command, and stops waiting for its children once it has ended. */
void kiln_capturer_send_signal (KilnCapturer *self, int signal);

KilnCapturerPhase kiln_capturer_get_phase (KilnCapturer *self);

/* Returns a translated line such as "3 builds · 120 launches · 4.2 MB". */
char *kiln_capturer_dup_progress (KilnCapturer *self);

G_END_DECLS
