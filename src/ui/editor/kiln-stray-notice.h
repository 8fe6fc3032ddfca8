#pragma once

#include <adwaita.h>

#include "ui/documents/kiln-program-list.h"

G_BEGIN_DECLS

/* A KilnStrayNotice says that a document is no part of the active program, and offers to build it
 * or, for a header, a file nearby that includes it. */
#define KILN_TYPE_STRAY_NOTICE (kiln_stray_notice_get_type ())
G_DECLARE_FINAL_TYPE (KilnStrayNotice, kiln_stray_notice, KILN, STRAY_NOTICE, AdwBin)

void kiln_stray_notice_bind (KilnStrayNotice *self,
                             KilnProgramList *programs,
                             KilnScheduler *scheduler,
                             KilnFileMemory *file_memory,
                             KilnDocument *document);

G_END_DECLS
