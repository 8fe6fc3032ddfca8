#pragma once

#include <adwaita.h>

#include "workbench/runs/kiln-run-list.h"

G_BEGIN_DECLS

/* A KilnRunRow shows one device's outcome and time, or one step's time. */
#define KILN_TYPE_RUN_ROW (kiln_run_row_get_type ())
G_DECLARE_FINAL_TYPE (KilnRunRow, kiln_run_row, KILN, RUN_ROW, GtkListBoxRow)

GtkWidget *kiln_run_row_new (void);

/* Its bar shows the time as a part of @longest, unless that is 0. */
void kiln_run_row_show (KilnRunRow *self, const KilnRunEntry *entry, double longest);
void kiln_run_row_show_step (KilnRunRow *self, const KilnRun *run, guint index, double longest);

void kiln_image_show_verdict (GtkImage *image, KilnVerdict verdict);

G_END_DECLS
