#pragma once

#include "core/data/kiln-element-type.h"
#include "core/data/kiln-table.h"

G_BEGIN_DECLS

/* Settles what the commas, points and spaces mean in @table, which was cut from @text and has lost
 * its labels. Refuses a table in which they could mean two things for elements of @type. */
gboolean
kiln_csv_settle_marks (KilnTable *table, const char *text, KilnElementType type, GError **error);

/* Reads a cell of such a table. */
gboolean
kiln_csv_parse_cell (const KilnCell *cell, KilnScalar scalar, gpointer value, GError **error);

G_END_DECLS
