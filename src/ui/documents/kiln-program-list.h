#pragma once

#include "ui/documents/kiln-document-list.h"
#include "ui/documents/kiln-file-memory.h"
#include "workbench/builds/kiln-scheduler.h"

G_BEGIN_DECLS

/* A KilnProgramList holds the open KilnPrograms, as a GListModel, and the rules on which of them is
 * the active one. The scheduler builds that one. A project is listed once, by the program that was
 * active last.
 *
 * :active (KilnProgram)
 * :has-active (gboolean)
 * ::active-changed when another program becomes active, and also when the active one is edited */
#define KILN_TYPE_PROGRAM_LIST (kiln_program_list_get_type ())
G_DECLARE_FINAL_TYPE (KilnProgramList, kiln_program_list, KILN, PROGRAM_LIST, GObject)

KilnProgramList *kiln_program_list_new (KilnDocumentList *documents,
                                        KilnDeviceSelection *devices,
                                        KilnScheduler *scheduler,
                                        KilnFileMemory *file_memory);

void kiln_program_list_add (KilnProgramList *self, KilnProgram *program);

/* @program takes the place of @old, as the active one too. */
void kiln_program_list_replace (KilnProgramList *self, KilnProgram *old, KilnProgram *program);

/* Stores every lone program in the file memory, which otherwise follows their changes. */
void kiln_program_list_remember (KilnProgramList *self);

/* Returns NULL if no program is active. */
KilnProgram *kiln_program_list_get_active (KilnProgramList *self);
void kiln_program_list_activate (KilnProgramList *self, KilnProgram *program);

/* Sets the options that a lone source file starts with, unless it takes over those of another. */
void kiln_program_list_set_default_options (KilnProgramList *self, const KilnOptions *options);

/* Gives the command line's @options to the active lone source file, or else to the next one. */
void kiln_program_list_give_options (KilnProgramList *self, const KilnOptions *options);

/* Returns a GListModel of the programs and all their siblings, as they are at this call. */
GListModel *kiln_program_list_dup_all (KilnProgramList *self);

/* Activates the sibling whose source is at @path, unless that is a part of the active program. */
void kiln_program_list_follow (KilnProgramList *self, const char *path);

/* Returns the latest program, or sibling of one, that has the source @entry, or NULL. */
KilnProgram *kiln_program_list_find (KilnProgramList *self, const char *entry);

/* These make a lone program if need be, as the file memory has recalled it. The second never
 * returns a project. */
KilnProgram *kiln_program_list_ensure (KilnProgramList *self, const char *entry);
KilnProgram *kiln_program_list_ensure_lone (KilnProgramList *self, const char *entry);

/* Builds @entry as a lone source file, with @options on trial. A project stays as it is beside the
 * trial, and is the active program again when that is given up. */
void kiln_program_list_start_trial (KilnProgramList *self,
                                    const char *entry,
                                    const KilnOptions *options);
void kiln_program_list_give_up_trial (KilnProgramList *self);

/* Returns the project that @program only stands in for during a trial, or NULL. */
KilnProgram *kiln_program_list_find_tried_project (KilnProgramList *self, KilnProgram *program);

/* Returns the open project of that file, or NULL. */
KilnProgram *kiln_program_list_find_project (KilnProgramList *self, const char *path);

/* Returns whether the file is known to be a part of the active program. */
gboolean kiln_program_list_active_has (KilnProgramList *self, const char *path);

/* Returns the files that are known to be parts of it, with the entry file first. */
GStrv kiln_program_list_dup_active_paths (KilnProgramList *self);

G_END_DECLS
