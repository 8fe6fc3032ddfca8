#pragma once

#include <adwaita.h>

#include "ui/documents/kiln-opener.h"
#include "ui/documents/kiln-program-list.h"
#include "workbench/problems/kiln-problem-list.h"

G_BEGIN_DECLS

/* A KilnFilesPanel shows the include tree of the active program. */
#define KILN_TYPE_FILES_PANEL (kiln_files_panel_get_type ())
G_DECLARE_FINAL_TYPE (KilnFilesPanel, kiln_files_panel, KILN, FILES_PANEL, AdwBin)

void kiln_files_panel_bind (KilnFilesPanel *self,
                            KilnProgramList *programs,
                            KilnScheduler *scheduler,
                            KilnProblemList *problems,
                            KilnOpener *opener);

/* Highlights the file of the selected tab. @path may be NULL. */
void kiln_files_panel_select (KilnFilesPanel *self, const char *path);

gboolean kiln_files_panel_has_includes (KilnFilesPanel *self);

/* Puts another section below the files. */
void kiln_files_panel_append (KilnFilesPanel *self, GtkWidget *section);
void kiln_files_panel_prepend (KilnFilesPanel *self, GtkWidget *section);

G_END_DECLS
