#pragma once

#include "ui/documents/kiln-program-list.h"
#include "ui/features/report/kiln-draft.h"

G_BEGIN_DECLS

/* A KilnReportDraft is the report on the builds that the window shows of the active program, once
 * those are up to date. */
#define KILN_TYPE_REPORT_DRAFT (kiln_report_draft_get_type ())
G_DECLARE_FINAL_TYPE (KilnReportDraft, kiln_report_draft, KILN, REPORT_DRAFT, KilnDraft)

KilnDraft *kiln_report_draft_new (KilnProgramList *programs, KilnScheduler *scheduler);

G_END_DECLS
