#pragma once

#include "ui/documents/kiln-program-list.h"
#include "ui/editor/kiln-front-editor.h"
#include "ui/features/explain/kiln-foreign-log.h"
#include "ui/features/session/kiln-session-folder.h"

G_BEGIN_DECLS

/* A KilnSessionKeeper writes a window's state, unsaved text and pasted log to a session folder,
 * soon after each change.
 *
 * :error (char *) says why the last write failed, or is NULL. The keeper goes on trying. */
#define KILN_TYPE_SESSION_KEEPER (kiln_session_keeper_get_type ())
G_DECLARE_FINAL_TYPE (KilnSessionKeeper, kiln_session_keeper, KILN, SESSION_KEEPER, GObject)

/* It takes @folder. */
KilnSessionKeeper *kiln_session_keeper_new (KilnDocumentList *documents,
                                            KilnProgramList *programs,
                                            KilnDeviceSelection *devices,
                                            KilnFrontEditor *front,
                                            KilnForeignLog *log,
                                            KilnSessionFolder *folder);

/* Tells it the order of the KilnDocuments. Those that open later follow them. */
void kiln_session_keeper_set_order (KilnSessionKeeper *self, GPtrArray *documents);

typedef enum
{
  KILN_SESSION_QUIT,      /* The window comes back at the next start. */
  KILN_SESSION_DISMISSED, /* It comes back unless another one ends later. */
  KILN_SESSION_FORGOTTEN,
} KilnSessionEnd;

/* Stops, and leaves no drafts: for when the user has saved or given up every change. */
void kiln_session_keeper_end_async (KilnSessionKeeper *self,
                                    KilnSessionEnd end,
                                    GAsyncReadyCallback callback,
                                    gpointer user_data);
void kiln_session_keeper_end_finish (KilnSessionKeeper *self, GAsyncResult *result);

G_END_DECLS
