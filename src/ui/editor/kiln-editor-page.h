#pragma once

#include <adwaita.h>

#include "ui/documents/kiln-program-list.h"
#include "workbench/problems/kiln-problem-list.h"

G_BEGIN_DECLS

/* A KilnEditorPage is the tab of one document. */
#define KILN_TYPE_EDITOR_PAGE (kiln_editor_page_get_type ())
G_DECLARE_FINAL_TYPE (KilnEditorPage, kiln_editor_page, KILN, EDITOR_PAGE, AdwBin)

GtkWidget *kiln_editor_page_new (KilnProgramList *programs,
                                 KilnScheduler *scheduler,
                                 KilnProblemList *problems,
                                 KilnFileMemory *file_memory,
                                 KilnDocument *document);

GtkTextView *kiln_editor_page_get_view (KilnEditorPage *self);

G_END_DECLS
