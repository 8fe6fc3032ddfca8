#pragma once

#include "ui/documents/kiln-arguments.h"
#include "ui/features/session/kiln-session-folder.h"

G_BEGIN_DECLS

/* A KilnRecovered is the session of a window that has ended, with every text and every project
 * read. */
typedef struct
{
  KilnSessionFolder *folder;
  KilnSessionState *state;
} KilnRecovered;

typedef struct
{
  /* These are KilnRecovereds, newest first. The first shares a window with the arguments. */
  GPtrArray *sessions;
  GString *complaints; /* This has a line for each thing that cannot be brought back. */
} KilnRecovery;

void kiln_recovered_free (KilnRecovered *self);
void kiln_recovery_free (KilnRecovery *self);

/* Claims the sessions in @root that a start with @arguments brings back, and removes the other
 * readable ones. With @drafts_only, those are the ones with unsaved changes. @arguments must last
 * until the callback. */
void kiln_recover_async (const char *root,
                         const KilnArguments *arguments,
                         gboolean drafts_only,
                         GAsyncReadyCallback callback,
                         gpointer user_data);
KilnRecovery *kiln_recover_finish (GAsyncResult *result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnRecovered, kiln_recovered_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnRecovery, kiln_recovery_free)

G_END_DECLS
