#pragma once

#include <adwaita.h>

#include "ui/features/report/kiln-draft.h"

G_BEGIN_DECLS

/* A KilnReportDialog shows what a report or an export holds, file by file, and writes it where the
 * user says. */
#define KILN_TYPE_REPORT_DIALOG (kiln_report_dialog_get_type ())
G_DECLARE_FINAL_TYPE (KilnReportDialog, kiln_report_dialog, KILN, REPORT_DIALOG, AdwBin)

void kiln_report_dialog_show (GtkWidget *window, const char *title, KilnDraft *draft);

/* Writes the files into a new folder inside @parent, and closes if that succeeds. */
void kiln_report_dialog_write (KilnReportDialog *self, const char *parent);

G_END_DECLS
