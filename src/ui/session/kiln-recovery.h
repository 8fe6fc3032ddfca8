#pragma once

#include "kiln-arguments.h"
#include "kiln-session-folder.h"

G_BEGIN_DECLS

/* An abandoned session, with the text of every tab and every project read. */
typedef struct
{
  KilnSessionFolder *folder;
  KilnSessionState *state;
} KilnRecovered;

typedef struct
{
  GPtrArray
      *sessions; /* KilnRecovered, newest first; the first shares a window with the arguments */
  GString *complaints; /* a line for each thing that cannot be brought back */
} KilnRecovery;

void kiln_recovered_free (KilnRecovered *self);
void kiln_recovery_free (KilnRecovery *self);

/* Claims the sessions in @root that a start with @arguments brings back: all that have unsaved
 * changes or, if none has and no file is named, the newest. It removes the other readable ones.
 * @arguments must last until the callback. */
void kiln_recover_async (const char *root,
                         const KilnArguments *arguments,
                         GAsyncReadyCallback callback,
                         gpointer user_data);
KilnRecovery *kiln_recover_finish (GAsyncResult *result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnRecovered, kiln_recovered_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnRecovery, kiln_recovery_free)

G_END_DECLS
