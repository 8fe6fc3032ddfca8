#pragma once

#include "engine/assist/kiln-subject.h"

G_BEGIN_DECLS

/* A KilnAssistant puts questions to clkiln-assist, one at a time, and starts it again when it has
 * died. It belongs to the thread of the default main context, and never makes that wait. */
#define KILN_TYPE_ASSISTANT (kiln_assistant_get_type ())
G_DECLARE_FINAL_TYPE (KilnAssistant, kiln_assistant, KILN, ASSISTANT, GObject)

/* Returns NULL if Kiln was built or installed without the helper. Dropping the last reference ends
 * the helper and cancels the questions. */
KilnAssistant *kiln_assistant_new (void);

/* Sets the seconds that later questions may take. */
void kiln_assistant_set_timeout (KilnAssistant *self, double timeout);

/* Of each kind of question only the newest waits: the one that it displaces is cancelled. A crash
 * or a time-out is a KILN_WORKER_ERROR of that question alone. The callback's source is NULL. */
void kiln_assistant_ask_async (KilnAssistant *self,
                               KilnQuestion question,
                               const KilnSubject *subject,
                               KilnPlace location,
                               GCancellable *cancellable,
                               GAsyncReadyCallback callback,
                               gpointer user_data);
KilnAnswer *kiln_assistant_ask_finish (GAsyncResult *result, GError **error);

/* Returns the milliseconds that questions are held back after the failures so far. */
guint kiln_assistant_get_restart_delay (KilnAssistant *self);

G_END_DECLS
