#pragma once

#include "core/export/kiln-host-program.h"
#include "ui/features/report/kiln-draft.h"
#include "workbench/runs/kiln-launcher.h"

G_BEGIN_DECLS

/* A KilnRunDraft is what is made of the chosen set-up: its export as a host program, or the report
 * on its runs. */
#define KILN_TYPE_RUN_DRAFT (kiln_run_draft_get_type ())
G_DECLARE_FINAL_TYPE (KilnRunDraft, kiln_run_draft, KILN, RUN_DRAFT, KilnDraft)

/* It runs no kernel, and is for one of the @devices. */
KilnDraft *
kiln_run_draft_new_export (KilnScheduler *scheduler, KilnLauncher *launcher, GPtrArray *devices);

/* Returns NULL unless the launcher's runs are up to date, and one of them has gone wrong. */
KilnDraft *kiln_run_draft_new_report (KilnScheduler *scheduler, KilnLauncher *launcher);

/* A report has no language to choose. Choosing another prepares the export anew. */
const KilnScriptLanguage *kiln_run_draft_get_language (KilnRunDraft *self);
void kiln_run_draft_choose_language (KilnRunDraft *self, const KilnScriptLanguage *language);

G_END_DECLS
