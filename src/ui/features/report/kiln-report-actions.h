#pragma once

#include "ui/documents/kiln-program-list.h"
#include "workbench/runs/kiln-launcher.h"

G_BEGIN_DECLS

typedef struct
{
  KilnProgramList *programs;
  KilnScheduler *scheduler;
  KilnDeviceSelection *selection;
  KilnLauncher *launcher;
} KilnReportModels;

/* Adds "report" and "export-run", whose dialogs open over @parent. The models must outlive that. */
void kiln_report_actions_install (GActionMap *actions,
                                  GtkWidget *parent,
                                  const KilnReportModels *models);

G_END_DECLS
