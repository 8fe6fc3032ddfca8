#pragma once

#include "ui/documents/kiln-opener.h"
#include "ui/documents/kiln-outside-changes.h"
#include "ui/documents/kiln-saver.h"
#include "workbench/problems/kiln-problem-list.h"

G_BEGIN_DECLS

/* Makes and holds the models of one window. It is for ui/app, which hands each part the models that
 * the part needs. */
#define KILN_TYPE_WORKSPACE (kiln_workspace_get_type ())
G_DECLARE_FINAL_TYPE (KilnWorkspace, kiln_workspace, KILN, WORKSPACE, GObject)

KilnWorkspace *kiln_workspace_new (KilnEngine *engine);

KilnEngine *kiln_workspace_get_engine (KilnWorkspace *self);
KilnDocumentList *kiln_workspace_get_documents (KilnWorkspace *self);
KilnDeviceSelection *kiln_workspace_get_devices (KilnWorkspace *self);
KilnScheduler *kiln_workspace_get_scheduler (KilnWorkspace *self);
KilnOutsideChanges *kiln_workspace_get_outside_changes (KilnWorkspace *self);
KilnProblemList *kiln_workspace_get_problems (KilnWorkspace *self);
KilnFileMemory *kiln_workspace_get_file_memory (KilnWorkspace *self);
KilnProgramList *kiln_workspace_get_programs (KilnWorkspace *self);
KilnOpener *kiln_workspace_get_opener (KilnWorkspace *self);
KilnSaver *kiln_workspace_get_saver (KilnWorkspace *self);

/* The KilnDocuments and KilnPrograms with unsaved changes. */
GPtrArray *kiln_workspace_dup_unsaved (KilnWorkspace *self);

/* These go, along with ::program-changed, once every part takes the KilnProgramList. */
#define kiln_workspace_add_program(self, ...)                                                      \
  kiln_program_list_add (kiln_workspace_get_programs (self), __VA_ARGS__)
#define kiln_workspace_replace_program(self, ...)                                                  \
  kiln_program_list_replace (kiln_workspace_get_programs (self), __VA_ARGS__)
#define kiln_workspace_remember_programs(self)                                                     \
  kiln_program_list_remember (kiln_workspace_get_programs (self))
#define kiln_workspace_get_program(self)                                                           \
  kiln_program_list_get_active (kiln_workspace_get_programs (self))
#define kiln_workspace_activate(self, ...)                                                         \
  kiln_program_list_activate (kiln_workspace_get_programs (self), __VA_ARGS__)
#define kiln_workspace_set_default_options(self, ...)                                              \
  kiln_program_list_set_default_options (kiln_workspace_get_programs (self), __VA_ARGS__)
#define kiln_workspace_give_options(self, ...)                                                     \
  kiln_program_list_give_options (kiln_workspace_get_programs (self), __VA_ARGS__)
#define kiln_workspace_find_program(self, ...)                                                     \
  kiln_program_list_find (kiln_workspace_get_programs (self), __VA_ARGS__)
#define kiln_workspace_ensure_program(self, ...)                                                   \
  kiln_program_list_ensure (kiln_workspace_get_programs (self), __VA_ARGS__)
#define kiln_workspace_ensure_lone_program(self, ...)                                              \
  kiln_program_list_ensure_lone (kiln_workspace_get_programs (self), __VA_ARGS__)
#define kiln_workspace_start_trial(self, ...)                                                      \
  kiln_program_list_start_trial (kiln_workspace_get_programs (self), __VA_ARGS__)
#define kiln_workspace_give_up_trial(self)                                                         \
  kiln_program_list_give_up_trial (kiln_workspace_get_programs (self))
#define kiln_workspace_find_tried_project(self, ...)                                               \
  kiln_program_list_find_tried_project (kiln_workspace_get_programs (self), __VA_ARGS__)
#define kiln_workspace_find_project(self, ...)                                                     \
  kiln_program_list_find_project (kiln_workspace_get_programs (self), __VA_ARGS__)
#define kiln_workspace_program_has(self, ...)                                                      \
  kiln_program_list_active_has (kiln_workspace_get_programs (self), __VA_ARGS__)
#define kiln_workspace_dup_program_paths(self)                                                     \
  kiln_program_list_dup_active_paths (kiln_workspace_get_programs (self))

G_END_DECLS
