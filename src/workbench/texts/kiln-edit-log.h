#pragma once

#include "core/source/kiln-place.h"

G_BEGIN_DECLS

/* The text from @start to @old_end was replaced by one that ends at @new_end. */
typedef struct
{
  KilnPosition start;
  KilnPosition old_end;
  KilnPosition new_end;
} KilnEdit;

/* Returns where the text at @position is after the edit. */
KilnPosition kiln_edit_move (const KilnEdit *edit, KilnPosition position);

/* A KilnEditLog holds the edits made since the oldest text that a result is about. A build ends
 * after the user has typed on, and this brings its places up to date. Each edit starts a new
 * revision. */
typedef struct _KilnEditLog KilnEditLog;

KilnEditLog *kiln_edit_log_new (void);
void kiln_edit_log_free (KilnEditLog *self);

guint64 kiln_edit_log_get_revision (KilnEditLog *self);
void kiln_edit_log_add (KilnEditLog *self, const char *path, const KilnEdit *edit);
void kiln_edit_log_forget_before (KilnEditLog *self, guint64 revision);

/* Keeps the edits since @revision from being forgotten, until it is released. */
void kiln_edit_log_hold (KilnEditLog *self, guint64 revision);
void kiln_edit_log_release (KilnEditLog *self, guint64 revision);

/* Returns where the text that was at @position in @revision is now. */
KilnPosition
kiln_edit_log_follow (KilnEditLog *self, guint64 revision, const char *path, KilnPosition position);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnEditLog, kiln_edit_log_free)

G_END_DECLS
