#pragma once

#include "workbench/marking/kiln-marking.h"

G_BEGIN_DECLS

/* Returns the table in UTF-8, with a row for each submission and a column for each set-up. No cell
 * is a formula to a spreadsheet. */
char *kiln_marking_to_csv (KilnMarking *self);

G_END_DECLS
