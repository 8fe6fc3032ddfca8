#pragma once

#include <adwaita.h>

#include "core/tune/kiln-ranking.h"

G_BEGIN_DECLS

/* A KilnVariantTable has a row for each variant of a ranking, and sorts them by any column.
 *
 * ::selected when the selection may have changed */
#define KILN_TYPE_VARIANT_TABLE (kiln_variant_table_get_type ())
G_DECLARE_FINAL_TYPE (KilnVariantTable, kiln_variant_table, KILN, VARIANT_TABLE, AdwBin)

/* @ranking may be NULL. */
void kiln_variant_table_show (KilnVariantTable *self, KilnRanking *ranking);

/* These go by the index of a variant in the ranking. It is -1 if none is selected. */
int kiln_variant_table_get_selected (KilnVariantTable *self);
void kiln_variant_table_select (KilnVariantTable *self, guint index);

G_END_DECLS
