#pragma once

#include "ui/documents/kiln-program-list.h"
#include "ui/features/session/kiln-session-state.h"

G_BEGIN_DECLS

/* Puts a recovered state, which it takes, into the models. No project gets the user's consent
 * back: its unknown options are held back anew. */
void kiln_restore_async (KilnDocumentList *documents,
                         KilnProgramList *programs,
                         KilnDeviceSelection *devices,
                         KilnSessionState *state,
                         GAsyncReadyCallback callback,
                         gpointer user_data);
void kiln_restore_finish (GAsyncResult *result);

G_END_DECLS
