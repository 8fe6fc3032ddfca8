#pragma once

#include "helpers/oclgrind/kiln-code.h"

G_BEGIN_DECLS

/* A KilnHunter finds the work-item that writes a cell last. It has the groups run in their order.
 * If that takes long and it may skip some, it tries the likely ones first, and ends with the first
 * that writes the cell. */
typedef struct _KilnHunter KilnHunter;

KilnHunter *
kiln_hunter_new (const KilnMemoryRange *cell, const guint64 n_groups[3], gboolean may_skip);

/* Frees @self, and returns a KILN_WIRE_CATCH. */
GBytes *kiln_hunter_finish (KilnHunter *self);

/* Returns the ID of the next group to run, or NULL. The last one took @n_instructions. */
const guint64 *kiln_hunter_choose_group (KilnHunter *self, guint64 n_instructions);

/* Returns whether @touch writes the cell, and then kiln_hunter_catch() must say who does. */
gboolean kiln_hunter_touch (KilnHunter *self, const KilnTouch *touch);
void kiln_hunter_catch (KilnHunter *self,
                        const guint64 item[3],
                        const char *file,
                        guint line,
                        guint column);

G_END_DECLS
