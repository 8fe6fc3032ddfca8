#pragma once

#include "engine/report/kiln-report.h"
#include "ui/documents/kiln-program-list.h"

G_BEGIN_DECLS

/* The report on the active program, before it is written. It is of the builds that the
 * window shows, once those are up to date.
 *
 * ::changed when it has a report or an error, or no longer has one */
#define KILN_TYPE_REPORT_DRAFT (kiln_report_draft_get_type ())
G_DECLARE_FINAL_TYPE (KilnReportDraft, kiln_report_draft, KILN, REPORT_DRAFT, GObject)

KilnReportDraft *
kiln_report_draft_new (KilnEngine *engine, KilnProgramList *programs, KilnScheduler *scheduler);

/* Both are NULL while it is being prepared. */
KilnReport *kiln_report_draft_get_report (KilnReportDraft *self);
const char *kiln_report_draft_get_error (KilnReportDraft *self);

/* The KilnDevices that it can be about. Choosing one prepares the report anew. */
GListModel *kiln_report_draft_get_devices (KilnReportDraft *self);
void kiln_report_draft_choose_device (KilnReportDraft *self, KilnDevice *device);

/* The files that it leaves out because they may be private, or NULL. Allowing them prepares the
 * report anew. */
const char *const *kiln_report_draft_get_withheld_paths (KilnReportDraft *self);
void kiln_report_draft_allow_private (KilnReportDraft *self);

/* The path of a folder beside the program, once there is a report. */
const char *kiln_report_draft_get_proposal (KilnReportDraft *self);

G_END_DECLS
