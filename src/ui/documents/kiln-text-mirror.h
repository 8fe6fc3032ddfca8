#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A KilnTextMirror is a plain copy of a text buffer that follows its edits. GTK takes a step for
 * each highlighted word to give out its text, which in a long file would stall the typing. Offsets
 * count characters. */
typedef struct _KilnTextMirror KilnTextMirror;

KilnTextMirror *kiln_text_mirror_new (void);
void kiln_text_mirror_free (KilnTextMirror *self);

void kiln_text_mirror_insert (KilnTextMirror *self, glong offset, const char *text, gsize length);
void kiln_text_mirror_delete (KilnTextMirror *self, glong start, glong end);

char *kiln_text_mirror_dup_text (KilnTextMirror *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnTextMirror, kiln_text_mirror_free)

G_END_DECLS
