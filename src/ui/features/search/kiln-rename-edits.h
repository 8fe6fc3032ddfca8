#pragma once

#include "ui/documents/kiln-program-list.h"
#include "workbench/symbols/kiln-renaming.h"

G_BEGIN_DECLS

/* These functions do the part of a renaming that is in memory: the open documents, and the set-ups
 * of the @lone file, which may be NULL. */

/* Fails unless all of them are as @renaming expects. It returns the set of the paths whose files
 * are not to be written, because the text in memory is not the file's. */
GHashTable *kiln_rename_edits_check (const KilnRenaming *renaming,
                                     KilnDocumentList *documents,
                                     KilnProgramList *programs,
                                     KilnProgram *lone,
                                     GError **error);

/* With @use_history, a document takes a step in its undo history if that has the same effect. */
void kiln_rename_edits_apply (const KilnRenaming *renaming,
                              KilnDocumentList *documents,
                              KilnProgram *lone,
                              gboolean use_history);

/* Tells the documents that their files have been written, except for the @skipped ones. */
void kiln_rename_edits_mark_saved (const KilnRenaming *renaming,
                                   KilnDocumentList *documents,
                                   GHashTable *skipped);

/* Says whether the document's next Undo, or else its next Redo, does what @renaming would do to it.
 */
gboolean
kiln_rename_edits_is_next (const KilnRenaming *renaming, KilnDocument *document, gboolean is_undo);

G_END_DECLS
