#pragma once

#include <adwaita.h>

#include "ui/documents/kiln-opener.h"
#include "ui/documents/kiln-program-list.h"

G_BEGIN_DECLS

/* A KilnFolderNotice says when Flatpak hides a file that is needed, and offers to open its
 * folder. */
#define KILN_TYPE_FOLDER_NOTICE (kiln_folder_notice_get_type ())
G_DECLARE_FINAL_TYPE (KilnFolderNotice, kiln_folder_notice, KILN, FOLDER_NOTICE, AdwBin)

void kiln_folder_notice_bind (KilnFolderNotice *self,
                              KilnProgramList *programs,
                              KilnDocumentList *documents,
                              KilnScheduler *scheduler,
                              KilnOpener *opener);

/* Does what follows the user's choice of a folder. If @folder holds the program, that is read from
 * there from now on. Any other becomes an include path. */
void kiln_folder_notice_use_folder (KilnFolderNotice *self, const char *folder);

G_END_DECLS
