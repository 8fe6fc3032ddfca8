#pragma once

#include "ui/documents/kiln-opener.h"
#include "ui/documents/kiln-outside-changes.h"
#include "ui/documents/kiln-saver.h"
#include "workbench/problems/kiln-problem-list.h"

G_BEGIN_DECLS

/* A KilnWorkspace makes and holds the models of one window. It is for ui/app, which hands each part
 * the models that the part needs. */
#define KILN_TYPE_WORKSPACE (kiln_workspace_get_type ())
G_DECLARE_FINAL_TYPE (KilnWorkspace, kiln_workspace, KILN, WORKSPACE, GObject)

KilnWorkspace *kiln_workspace_new (KilnEngine *engine);

KilnEngine *kiln_workspace_get_engine (KilnWorkspace *self);
KilnDocumentList *kiln_workspace_get_documents (KilnWorkspace *self);
KilnDeviceSelection *kiln_workspace_get_devices (KilnWorkspace *self);
KilnScheduler *kiln_workspace_get_scheduler (KilnWorkspace *self);
KilnOutsideChanges *kiln_workspace_get_outside_changes (KilnWorkspace *self);
KilnOverview *kiln_workspace_get_overview (KilnWorkspace *self);
KilnProblemList *kiln_workspace_get_problems (KilnWorkspace *self);
KilnFileMemory *kiln_workspace_get_file_memory (KilnWorkspace *self);
KilnProgramList *kiln_workspace_get_programs (KilnWorkspace *self);
KilnOpener *kiln_workspace_get_opener (KilnWorkspace *self);
KilnSaver *kiln_workspace_get_saver (KilnWorkspace *self);

/* Returns the KilnDocuments and KilnPrograms with unsaved changes. */
GPtrArray *kiln_workspace_dup_unsaved (KilnWorkspace *self);

G_END_DECLS
