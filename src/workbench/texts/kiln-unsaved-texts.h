#pragma once

#include "core/cook/kiln-cooker.h"
#include "workbench/texts/kiln-edit-log.h"

G_BEGIN_DECLS

/* A KilnTextFunc returns the bytes that stand for a file, or NULL while the disk has the same. */
typedef GBytes *(*KilnTextFunc) (gpointer owner);

/* A KilnUnsavedTexts holds the texts that stand in for files: the window's documents, and standard
 * input. Each is known by a normalized path, which need not exist. A text is read only when it is
 * needed, so an edit is cheap.
 *
 * ::edited (const char *path, const KilnEdit *edit)
 * ::dropped (const char *path) when a text that differed from the disk has been removed
 * ::moved when a text has got another path */
#define KILN_TYPE_UNSAVED_TEXTS (kiln_unsaved_texts_get_type ())
G_DECLARE_FINAL_TYPE (KilnUnsavedTexts, kiln_unsaved_texts, KILN, UNSAVED_TEXTS, GObject)

KilnUnsavedTexts *kiln_unsaved_texts_new (void);

/* Takes @owner, unless @free_owner is NULL. */
void kiln_unsaved_texts_add (KilnUnsavedTexts *self,
                             const char *path,
                             KilnTextFunc func,
                             gpointer owner,
                             GDestroyNotify free_owner);
void kiln_unsaved_texts_move (KilnUnsavedTexts *self, const char *old_path, const char *path);
void kiln_unsaved_texts_remove (KilnUnsavedTexts *self, const char *path);

/* The owner calls the first for each edit, and the second when its function may give another
 * answer for any other reason, such as a save. */
void kiln_unsaved_texts_note_edit (KilnUnsavedTexts *self, const char *path, const KilnEdit *edit);
void kiln_unsaved_texts_invalidate (KilnUnsavedTexts *self, const char *path);

KilnEditLog *kiln_unsaved_texts_get_edit_log (KilnUnsavedTexts *self);

/* Returns a cooker that sees the texts as they are at this call. */
KilnCooker *kiln_unsaved_texts_prepare_cooker (KilnUnsavedTexts *self);

/* Maps each path to its GBytes as they are at this call, or to NULL if the disk has the same. */
GHashTable *kiln_unsaved_texts_dup_snapshot (KilnUnsavedTexts *self);

G_END_DECLS
