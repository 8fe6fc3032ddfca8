#pragma once

#include <adwaita.h>

#include "ui/documents/kiln-opener.h"
#include "workbench/costs/kiln-costing.h"

G_BEGIN_DECLS

/* A KilnCostPage shows the selected line's costs, the lines that cost most, and the rates. */
#define KILN_TYPE_COST_PAGE (kiln_cost_page_get_type ())
G_DECLARE_FINAL_TYPE (KilnCostPage, kiln_cost_page, KILN, COST_PAGE, AdwBin)

GtkWidget *kiln_cost_page_new (KilnCosting *costing, KilnOpener *opener);

G_END_DECLS
