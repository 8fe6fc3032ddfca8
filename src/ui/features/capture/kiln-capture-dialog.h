#pragma once

#include <adwaita.h>

#include "workbench/captures/kiln-capture-job.h"

G_BEGIN_DECLS

/* A KilnCaptureDialog shows the form of a KilnCaptureJob, its run, or how that ended. Closing it
 * stops nothing. */
#define KILN_TYPE_CAPTURE_DIALOG (kiln_capture_dialog_get_type ())
G_DECLARE_FINAL_TYPE (KilnCaptureDialog, kiln_capture_dialog, KILN, CAPTURE_DIALOG, AdwBin)

GtkWidget *kiln_capture_dialog_show (GtkWidget *parent, KilnCaptureJob *job);

G_END_DECLS
