#pragma once

#include <adwaita.h>

#include "ui/documents/kiln-program-list.h"
#include "workbench/runs/kiln-launcher.h"

G_BEGIN_DECLS

/* A KilnOutputPage shows the summary of the runs, beside a buffer or the printed text of the
 * selected one. */
#define KILN_TYPE_OUTPUT_PAGE (kiln_output_page_get_type ())
G_DECLARE_FINAL_TYPE (KilnOutputPage, kiln_output_page, KILN, OUTPUT_PAGE, AdwBin)

/* A buffer is never saved over a file of the active program, which @documents and @programs know.
 */
GtkWidget *kiln_output_page_new (KilnLauncher *launcher,
                                 KilnDocumentList *documents,
                                 KilnProgramList *programs);

/* Goes to the first difference once the run that is under way has ended. */
void kiln_output_page_show_difference (KilnOutputPage *self);

G_END_DECLS
