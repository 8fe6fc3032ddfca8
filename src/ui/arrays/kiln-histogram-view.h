#pragma once

#include "ui/arrays/kiln-data-view.h"

G_BEGIN_DECLS

/* The items of a KilnHistogramView are the bins, and then the NaNs and the infinities if there are
 * any. */
#define KILN_TYPE_HISTOGRAM_VIEW (kiln_histogram_view_get_type ())
G_DECLARE_FINAL_TYPE (KilnHistogramView, kiln_histogram_view, KILN, HISTOGRAM_VIEW, KilnDataView)

G_END_DECLS
