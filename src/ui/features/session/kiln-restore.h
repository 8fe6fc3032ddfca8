#pragma once

#include "ui/documents/kiln-workspace.h"
#include "ui/features/session/kiln-session-state.h"

G_BEGIN_DECLS

/* Puts a recovered state, which it takes, into @workspace. No project gets the user's consent
 * back: its unknown options are held back anew. */
void kiln_restore_async (KilnWorkspace *workspace,
                         KilnSessionState *state,
                         GAsyncReadyCallback callback,
                         gpointer user_data);
void kiln_restore_finish (KilnWorkspace *workspace, GAsyncResult *result);

G_END_DECLS
