#pragma once

#include "ui/features/session/kiln-session-state.h"

G_BEGIN_DECLS

/* A KilnSessionFolder is the folder with one window's state file and drafts. Its process holds a
 * lock on it, which the system lifts however that process ends: a folder without one waits for the
 * next start.
 *
 * All but the first four functions wait for the disk, and are for one thread at a time. */
typedef struct _KilnSessionFolder KilnSessionFolder;

/* It is made in @root by the first write. */
KilnSessionFolder *kiln_session_folder_new (const char *root);
void kiln_session_folder_free (KilnSessionFolder *self);
const char *kiln_session_folder_get_path (KilnSessionFolder *self);
const char *kiln_session_folder_get_state_path (KilnSessionFolder *self);

/* Locks the abandoned folders in @root, and gives them newest first. The array frees nothing. */
GPtrArray *kiln_session_folder_claim_abandoned (const char *root);

KilnSessionState *kiln_session_folder_read (KilnSessionFolder *self, GError **error);

/* Returns NULL if the draft is missing or damaged. */
char *kiln_session_folder_read_draft (KilnSessionFolder *self, const char *name);

/* Renames the drafts that @state does not name, and with @and_state_file copies that, so that no
 * write or removal touches them. Returns whether there was anything to keep. */
gboolean kiln_session_folder_keep_damaged (KilnSessionFolder *self,
                                           const KilnSessionState *state,
                                           gboolean and_state_file);

/* A tab or log with a draft but no text keeps the draft of an earlier write. */
gboolean
kiln_session_folder_write (KilnSessionFolder *self, const KilnSessionState *state, GError **error);

void kiln_session_folder_remove (KilnSessionFolder *self);

/* Returns the name for the draft of the document at @path. */
char *kiln_session_name_draft (const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnSessionFolder, kiln_session_folder_free)

G_END_DECLS
