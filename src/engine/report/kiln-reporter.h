#pragma once

#include "engine/kiln-engine.h"
#include "engine/report/kiln-report.h"

G_BEGIN_DECLS

/* Makes a report of @builds, the KilnBuilds of one cooked source under @options. It writes nothing,
 * but asks the drivers for kernels, and builds again if the home folder's path had to be replaced.
 *
 * Unless the user has agreed to @allow_private, a source that holds private files is built again
 * without them, since a log can quote them too.
 *
 * The report is about @device; NULL is the one with the gravest result. It fails with
 * KILN_ERROR_NO_DEVICE if the device gave no verdict, and otherwise if the source or the options
 * never reached a driver. */
void kiln_report_prepare_async (KilnEngine *engine,
                                GPtrArray *builds,
                                const KilnOptions *options,
                                gboolean allow_private,
                                KilnDevice *device,
                                GCancellable *cancellable,
                                GAsyncReadyCallback callback,
                                gpointer user_data);
KilnReport *kiln_report_prepare_finish (GAsyncResult *result, GError **error);

G_END_DECLS
