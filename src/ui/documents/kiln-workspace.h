#pragma once

#include "ui/documents/kiln-file-memory.h"
#include "ui/documents/kiln-outside-changes.h"
#include "ui/documents/kiln-problem-list.h"
#include "ui/documents/kiln-scheduler.h"

G_BEGIN_DECLS

/* The models of one window, and the rules on which of its programs is the active one.
 *
 * ::program-changed when another program becomes active, or the active one changes
 * ::reveal (KilnDocument *document, const KilnPosition *position) to show a document; a position
 *   on line 0 leaves its cursor alone */
#define KILN_TYPE_WORKSPACE (kiln_workspace_get_type ())
G_DECLARE_FINAL_TYPE (KilnWorkspace, kiln_workspace, KILN, WORKSPACE, GObject)

KilnWorkspace *kiln_workspace_new (KilnEngine *engine);

KilnEngine *kiln_workspace_get_engine (KilnWorkspace *self);
KilnDocumentList *kiln_workspace_get_documents (KilnWorkspace *self);
KilnDeviceSelection *kiln_workspace_get_devices (KilnWorkspace *self);
KilnScheduler *kiln_workspace_get_scheduler (KilnWorkspace *self);
KilnOutsideChanges *kiln_workspace_get_outside_changes (KilnWorkspace *self);
KilnFileMemory *kiln_workspace_get_file_memory (KilnWorkspace *self);
KilnProblemList *kiln_workspace_get_problems (KilnWorkspace *self);

/* The KilnPrograms that can be made active. */
GListModel *kiln_workspace_get_programs (KilnWorkspace *self);
void kiln_workspace_add_program (KilnWorkspace *self, KilnProgram *program);

/* @program takes the place of @old, as the active one too. */
void kiln_workspace_replace_program (KilnWorkspace *self, KilnProgram *old, KilnProgram *program);

/* Stores every lone program in the file memory, which otherwise follows their changes. */
void kiln_workspace_remember_programs (KilnWorkspace *self);

/* NULL if there is none. */
KilnProgram *kiln_workspace_get_program (KilnWorkspace *self);
void kiln_workspace_activate (KilnWorkspace *self, KilnProgram *program);

/* The options that a lone source file starts with, unless it takes over those of another. */
void kiln_workspace_set_default_options (KilnWorkspace *self, const KilnOptions *options);

/* Gives the command line's @options to the active lone source file, or else to the next one. */
void kiln_workspace_give_options (KilnWorkspace *self, const KilnOptions *options);

/* The latest program with that entry file, or NULL. */
KilnProgram *kiln_workspace_find_program (KilnWorkspace *self, const char *entry);

/* These make a lone program if need be, as the file memory has recalled it. The second never
 * returns a project. */
KilnProgram *kiln_workspace_ensure_program (KilnWorkspace *self, const char *entry);
KilnProgram *kiln_workspace_ensure_lone_program (KilnWorkspace *self, const char *entry);

/* Builds @entry as a lone source file, with @options on trial. A project stays as it is beside the
 * trial, and is the active program again when that is given up. */
void
kiln_workspace_start_trial (KilnWorkspace *self, const char *entry, const KilnOptions *options);
void kiln_workspace_give_up_trial (KilnWorkspace *self);

/* The project that @program only stands in for during a trial, or NULL. */
KilnProgram *kiln_workspace_find_tried_project (KilnWorkspace *self, KilnProgram *program);

/* The open project of that file, or NULL. */
KilnProgram *kiln_workspace_find_project (KilnWorkspace *self, const char *path);

/* Whether the file is known to be a part of the active program. */
gboolean kiln_workspace_program_has (KilnWorkspace *self, const char *path);

/* Those that are known to be, the entry file first. */
GStrv kiln_workspace_dup_program_paths (KilnWorkspace *self);

void kiln_workspace_reveal (KilnWorkspace *self, KilnDocument *document, KilnPosition position);

/* The KilnDocuments and KilnPrograms with unsaved changes. */
GPtrArray *kiln_workspace_dup_unsaved (KilnWorkspace *self);

G_END_DECLS
