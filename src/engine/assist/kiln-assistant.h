#pragma once

#include <gio/gio.h>

#include "core/options/kiln-options.h"
#include "engine/assist/kiln-answer.h"
#include "engine/devices/kiln-device.h"

G_BEGIN_DECLS

/* The program that a question is about. */
typedef struct
{
  const char *entry;
  const KilnOptions *options;
  KilnDevice *device;  /* may be NULL */
  GHashTable *unsaved; /* path → GBytes; may be NULL */
} KilnSubject;

/* Puts questions to clkiln-assist, one at a time, and starts it again when it has died. It belongs
 * to the thread of the default main context, and never makes that wait. */
#define KILN_TYPE_ASSISTANT (kiln_assistant_get_type ())
G_DECLARE_FINAL_TYPE (KilnAssistant, kiln_assistant, KILN, ASSISTANT, GObject)

/* NULL if Kiln was built or installed without the helper. Dropping the last reference ends the
 * helper and cancels the questions. */
KilnAssistant *kiln_assistant_new (void);

/* The seconds that later questions may take. */
void kiln_assistant_set_timeout (KilnAssistant *self, double timeout);

/* Of each kind of question only the newest waits: the one that it displaces is cancelled. A crash
 * or a time-out is a KILN_WORKER_ERROR of that question alone. The callback's source is NULL. */
void kiln_assistant_ask_async (KilnAssistant *self,
                               KilnQuestion question,
                               const KilnSubject *subject,
                               KilnLocation location,
                               GCancellable *cancellable,
                               GAsyncReadyCallback callback,
                               gpointer user_data);
KilnAnswer *kiln_assistant_ask_finish (GAsyncResult *result, GError **error);

/* The milliseconds that questions are held back after the failures so far. */
guint kiln_assistant_get_restart_delay (KilnAssistant *self);

G_END_DECLS
