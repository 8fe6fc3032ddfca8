#pragma once

#include "ui/arrays/kiln-data-view.h"

G_BEGIN_DECLS

/* A KilnPlotView draws a line for each component, over the index. */
#define KILN_TYPE_PLOT_VIEW (kiln_plot_view_get_type ())
G_DECLARE_FINAL_TYPE (KilnPlotView, kiln_plot_view, KILN, PLOT_VIEW, KilnDataView)

G_END_DECLS
