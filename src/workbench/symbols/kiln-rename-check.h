#pragma once

#include "workbench/symbols/kiln-references.h"
#include "workbench/symbols/kiln-renaming.h"

G_BEGIN_DECLS

/* These functions fail with KILN_SYMBOL_ERROR_REFUSED, and name the cause. Their @references were
 * found with KILN_REACH_TIED. */

/* Refuses a symbol that cannot be renamed, whatever the new name. */
gboolean kiln_rename_check_symbol (const KilnReferences *references, GError **error);

/* Returns a gboolean for each occurrence, which is true for the sure ones. */
GArray *kiln_rename_new_ticks (const KilnReferences *references);

/* Makes the renaming of all sure places, and of the doubtful ones whose gboolean in @ticks is
 * true.
 *
 * clang reads each program as it would be afterwards. Every renamed place must
 * still mean the symbol, no other place may come to mean it, and there must be no new error. */
void kiln_rename_check_async (KilnReferences *references,
                              const char *new_name,
                              GArray *ticks,
                              GCancellable *cancellable,
                              GAsyncReadyCallback callback,
                              gpointer user_data);
KilnRenaming *kiln_rename_check_finish (GAsyncResult *result, GError **error);

G_END_DECLS
