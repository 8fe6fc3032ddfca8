#pragma once

#include "ui/documents/kiln-program-list.h"
#include "workbench/symbols/kiln-renaming.h"

G_BEGIN_DECLS

/* A KilnRenamer carries out renames in the open documents and on the disk, and takes them back. A
 * document that had no unsaved changes is saved, so that the files on the disk fit together. Undo
 * and Redo in any document that a rename has changed act on the whole rename.
 *
 * :can-undo (gboolean)
 * ::done (const char *message, gboolean can_undo)
 * ::failed (const char *message) */
#define KILN_TYPE_RENAMER (kiln_renamer_get_type ())
G_DECLARE_FINAL_TYPE (KilnRenamer, kiln_renamer, KILN, RENAMER, GObject)

KilnRenamer *kiln_renamer_new (KilnDocumentList *documents, KilnProgramList *programs);

/* @renaming was made for the project of @program. */
void kiln_renamer_apply (KilnRenamer *self, KilnRenaming *renaming, KilnProgram *program);

/* Takes back the latest rename that is in effect. */
void kiln_renamer_undo (KilnRenamer *self);

G_END_DECLS
