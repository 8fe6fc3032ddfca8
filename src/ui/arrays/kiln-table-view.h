#pragma once

#include "ui/arrays/kiln-data-view.h"

G_BEGIN_DECLS

/* The elements as text: in their rows, or wrapped to the width if they have none. */
#define KILN_TYPE_TABLE_VIEW (kiln_table_view_get_type ())
G_DECLARE_FINAL_TYPE (KilnTableView, kiln_table_view, KILN, TABLE_VIEW, KilnDataView)

G_END_DECLS
