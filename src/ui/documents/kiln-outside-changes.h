#pragma once

#include "ui/documents/kiln-document-list.h"
#include "workbench/builds/kiln-scheduler.h"

G_BEGIN_DECLS

/* A KilnOutsideChanges passes on what other programs do to files: to the document of an open one,
 * and to the scheduler for the other files of its program, and for the headers that it lacks. */
#define KILN_TYPE_OUTSIDE_CHANGES (kiln_outside_changes_get_type ())
G_DECLARE_FINAL_TYPE (KilnOutsideChanges, kiln_outside_changes, KILN, OUTSIDE_CHANGES, GObject)

KilnOutsideChanges *kiln_outside_changes_new (KilnDocumentList *documents,
                                              KilnScheduler *scheduler);

/* Looks for changes that the system has not announced. */
void kiln_outside_changes_look (KilnOutsideChanges *self);

G_END_DECLS
