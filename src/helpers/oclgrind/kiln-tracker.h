#pragma once

#include "helpers/oclgrind/kiln-origins.h"

G_BEGIN_DECLS

/* A KilnTracker follows undefined values through one work-group: those that were never written, and
 * those that a division by zero or a read outside an image gives. To make or copy such a value does
 * no harm, so it is reported only once it reaches an output, a branch or an address. */
typedef struct _KilnTracker KilnTracker;

/* An optimizer may take it that no divisor is zero, so a tracker that @is_strict reports each. */
KilnTracker *kiln_tracker_new (gboolean is_strict, KilnReportFunc report, gconstpointer user_data);
void kiln_tracker_free (KilnTracker *self);

/* Returns the taints of the @space that @item sees, or NULL for global memory. */
KilnShadow *kiln_tracker_get_shadow (KilnTracker *self, const KilnItem *item, KilnSpace space);

void kiln_tracker_step (KilnTracker *self, const KilnStep *step);

/* Passes a value on unchanged, as to a function's parameter or from its return. */
void kiln_tracker_assign (KilnTracker *self,
                          const KilnItem *item,
                          const KilnRegister *to,
                          const KilnRegister *from);

/* These take the one read and the one write of @step for a copy, whatever its instruction is: of a
 * struct, or of a scalar or vector. */
void kiln_tracker_copy (KilnTracker *self, const KilnStep *step);
void kiln_tracker_transfer (KilnTracker *self, const KilnStep *step);

void kiln_tracker_end_item (KilnTracker *self, const KilnItem *item);

G_END_DECLS
