#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* A KilnNotice is a bar with a sentence and, as its :control, a way to act on it. It is hidden
 * while it has no text. */
#define KILN_TYPE_NOTICE (kiln_notice_get_type ())
G_DECLARE_FINAL_TYPE (KilnNotice, kiln_notice, KILN, NOTICE, AdwBin)

void kiln_notice_set_text (KilnNotice *self, const char *text);

G_END_DECLS
