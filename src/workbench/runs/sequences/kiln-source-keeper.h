#pragma once

#include "workbench/builds/kiln-scheduler.h"
#include "workbench/runs/kiln-run-sources.h"
#include "workbench/runs/kiln-setup-form.h"

G_BEGIN_DECLS

/* A KilnSourceKeeper looks after what the chosen set-up needs besides the active program, which is
 * the programs of its other steps and its reference. The scheduler does not follow those.
 *
 * ::edited when one of them has changed, in the editor or on the disk */
#define KILN_TYPE_SOURCE_KEEPER (kiln_source_keeper_get_type ())
G_DECLARE_FINAL_TYPE (KilnSourceKeeper, kiln_source_keeper, KILN, SOURCE_KEEPER, GObject)

KilnSourceKeeper *kiln_source_keeper_new (KilnScheduler *scheduler, KilnSetupForm *form);

/* Cooks all that the form's set-up needs, and gives the form the signatures that @device reads from
 * the other programs. From then on it watches their files. */
void kiln_source_keeper_prepare_async (KilnSourceKeeper *self,
                                       KilnDevice *device,
                                       GCancellable *cancellable,
                                       GAsyncReadyCallback callback,
                                       gpointer user_data);
KilnRunSources *kiln_source_keeper_prepare_finish (GAsyncResult *result, GError **error);

void kiln_source_keeper_forget (KilnSourceKeeper *self);

/* Looks for changes that the system has not announced. */
void kiln_source_keeper_look (KilnSourceKeeper *self);

G_END_DECLS
