#pragma once

#include "ui/arrays/kiln-data-view.h"

G_BEGIN_DECLS

/* A KilnTableView shows the elements as text: in their rows, or wrapped to the width if they have
 * none. */
#define KILN_TYPE_TABLE_VIEW (kiln_table_view_get_type ())
G_DECLARE_FINAL_TYPE (KilnTableView, kiln_table_view, KILN, TABLE_VIEW, KilnDataView)

/* Gives each value room for at least @n_digits characters, so that tables can line up. */
void kiln_table_view_set_least_digits (KilnTableView *self, gsize n_digits);

/* Returns the width that shows one whole element beside its index, or 0 without an array. */
double kiln_table_view_measure_element (KilnTableView *self);

G_END_DECLS
