#pragma once

#include "ui/documents/kiln-buffer-position.h"

G_BEGIN_DECLS

/* A line that a search found.
 *
 * :place is "file:line"; :excerpt is the line, and :attributes mark the match in it */
#define KILN_TYPE_MATCH (kiln_match_get_type ())
G_DECLARE_FINAL_TYPE (KilnMatch, kiln_match, KILN, MATCH, GObject)

/* The match is from byte @start to @end of @text. @name is how the user knows @path. */
KilnMatch *kiln_match_new (const char *path,
                           const char *name,
                           guint line,
                           const char *text,
                           gsize start,
                           gsize end);

const char *kiln_match_get_path (KilnMatch *self);
KilnPosition kiln_match_get_position (KilnMatch *self);
void kiln_match_follow_edit (KilnMatch *self, const KilnEdit *edit);

G_END_DECLS
