#pragma once

#include "ui/documents/kiln-program-list.h"

G_BEGIN_DECLS

/* Adds "report", whose dialog opens over @parent. The models must outlive that. */
void kiln_report_actions_install (GActionMap *actions,
                                  GtkWidget *parent,
                                  KilnEngine *engine,
                                  KilnProgramList *programs,
                                  KilnScheduler *scheduler);

G_END_DECLS
