#pragma once

#include "workbench/builds/kiln-scheduler.h"

G_BEGIN_DECLS

/* A KilnMatrix holds the builds of the scheduler's program on the chosen devices, which are its
 * rows, under each profile, which are its columns. The active profile's are the scheduler's. The
 * others are built only while they are wanted, in workers of their own, and give way whenever the
 * active one is built.
 *
 * ::rearranged when the rows or columns have changed, and with them the KilnResults
 * ::changed when a cell may have changed */
#define KILN_TYPE_MATRIX (kiln_matrix_get_type ())
G_DECLARE_FINAL_TYPE (KilnMatrix, kiln_matrix, KILN, MATRIX, GObject)

KilnMatrix *kiln_matrix_new (KilnScheduler *scheduler);

void kiln_matrix_set_wanted (KilnMatrix *self, gboolean wanted);

/* These are about the other profiles' builds and all repetitions. */
gboolean kiln_matrix_is_busy (KilnMatrix *self);
void kiln_matrix_cancel (KilnMatrix *self);

guint kiln_matrix_get_n_rows (KilnMatrix *self);
guint kiln_matrix_get_n_columns (KilnMatrix *self);
guint kiln_matrix_get_active_column (KilnMatrix *self);
KilnResult *kiln_matrix_get_result (KilnMatrix *self, guint row, guint column);

/* Returns NULL for a lone source file. */
const char *kiln_matrix_get_profile (KilnMatrix *self, guint column);

/* Returns a sentence on options that are held back, or on why the profile cannot be built, or else
 * NULL. */
const char *kiln_matrix_get_caveat (KilnMatrix *self, guint column);

/* Returns the KilnResults of a column, by row. */
GPtrArray *kiln_matrix_get_column (KilnMatrix *self, guint column);

G_END_DECLS
