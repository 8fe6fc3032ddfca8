#pragma once

#include <adwaita.h>

#include "ui/documents/kiln-program-list.h"
#include "workbench/tuning/kiln-tuning.h"

G_BEGIN_DECLS

/* A KilnTunePage edits and runs a sweep, and shows its results as a table and as a heat map. */
#define KILN_TYPE_TUNE_PAGE (kiln_tune_page_get_type ())
G_DECLARE_FINAL_TYPE (KilnTunePage, kiln_tune_page, KILN, TUNE_PAGE, AdwBin)

GtkWidget *
kiln_tune_page_new (KilnTuning *tuning, KilnDocumentList *documents, KilnProgramList *programs);

G_END_DECLS
