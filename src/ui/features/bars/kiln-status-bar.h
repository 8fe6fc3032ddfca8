#pragma once

#include <adwaita.h>

#include "workbench/builds/kiln-scheduler.h"
#include "workbench/problems/kiln-problem-list.h"

G_BEGIN_DECLS

/* A KilnStatusBar shows the counts of problems, each device's progress, and the cursor's place. */
#define KILN_TYPE_STATUS_BAR (kiln_status_bar_get_type ())
G_DECLARE_FINAL_TYPE (KilnStatusBar, kiln_status_bar, KILN, STATUS_BAR, AdwBin)

void kiln_status_bar_bind (KilnStatusBar *self,
                           KilnScheduler *scheduler,
                           KilnOverview *overview,
                           KilnProblemList *problems);

/* @view may be NULL. */
void kiln_status_bar_show_cursor (KilnStatusBar *self, GtkTextView *view);

G_END_DECLS
