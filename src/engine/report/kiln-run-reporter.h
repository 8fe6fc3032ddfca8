#pragma once

#include "engine/report/kiln-report.h"
#include "engine/report/kiln-shared-run.h"

G_BEGIN_DECLS

/* Makes a report of @runs, the KilnRuns that @run has given on its devices. It writes nothing. It
 * runs again if private files must be left out, since a result can give them away too, and if the
 * home folder's path had to be replaced.
 *
 * The report is about @device; NULL is the one with the gravest result. If no kernel was launched
 * there, it fails as kiln_export_prepare_async() does. */
void kiln_run_report_prepare_async (KilnEngine *engine,
                                    KilnSharedRun *run,
                                    GPtrArray *runs,
                                    KilnDevice *device,
                                    GCancellable *cancellable,
                                    GAsyncReadyCallback callback,
                                    gpointer user_data);
KilnReport *kiln_run_report_prepare_finish (GAsyncResult *result, GError **error);

/* Returns whether @run came as far as its launch, and went wrong there. */
gboolean kiln_run_is_worth_a_report (const KilnRun *run);

G_END_DECLS
