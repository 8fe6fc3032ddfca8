#pragma once

#include "ui/documents/kiln-program-list.h"
#include "ui/documents/kiln-recents.h"

G_BEGIN_DECLS

/* A KilnOpenPopover opens a recent or nearby file by some letters of its name. */
#define KILN_TYPE_OPEN_POPOVER (kiln_open_popover_get_type ())
G_DECLARE_FINAL_TYPE (KilnOpenPopover, kiln_open_popover, KILN, OPEN_POPOVER, GtkPopover)

void
kiln_open_popover_bind (KilnOpenPopover *self, KilnProgramList *programs, KilnRecents *recents);

G_END_DECLS
