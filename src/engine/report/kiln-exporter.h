#pragma once

#include "core/export/kiln-host-program.h"
#include "engine/report/kiln-shared-run.h"

G_BEGIN_DECLS

/* Makes the files of a host program that repeats @run. It builds on @device, to learn the types of
 * the parameters, but runs no kernel and writes nothing.
 *
 * It fails with KILN_RUN_ERROR_KERNEL if a program does not build, and with KILN_ERROR_NO_DEVICE if
 * the driver crashes or gives no answer. */
void kiln_export_prepare_async (KilnEngine *engine,
                                KilnSharedRun *run,
                                KilnDevice *device,
                                const KilnScriptLanguage *language,
                                GCancellable *cancellable,
                                GAsyncReadyCallback callback,
                                gpointer user_data);
KilnBundle *kiln_export_prepare_finish (GAsyncResult *result, GError **error);

G_END_DECLS
