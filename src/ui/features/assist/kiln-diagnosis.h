#pragma once

#include "ui/features/assist/kiln-code-model.h"
#include "workbench/problems/kiln-problem-list.h"

G_BEGIN_DECLS

/* A KilnDiagnosis holds what clang finds wrong with the active program. It stands in the
 * workspace's problems while every device is slow to answer. Its fixes hold until the next edit,
 * whoever's problems are on show.
 *
 * ::answered when clang has answered, or has failed to */
#define KILN_TYPE_DIAGNOSIS (kiln_diagnosis_get_type ())
G_DECLARE_FINAL_TYPE (KilnDiagnosis, kiln_diagnosis, KILN, DIAGNOSIS, GObject)

KilnDiagnosis *
kiln_diagnosis_new (KilnCodeModel *model, KilnScheduler *scheduler, KilnProblemList *problems);

/* Returns whether clang has yet to speak on the last edit. */
gboolean kiln_diagnosis_is_behind (KilnDiagnosis *self);

/* Returns the fix on that line that is nearest to @position, or NULL. It lasts until ::answered. */
const KilnFix *
kiln_diagnosis_find_fix (KilnDiagnosis *self, KilnDocument *document, KilnPosition position);

G_END_DECLS
