#pragma once

#include "engine/run/kiln-runner.h"

G_BEGIN_DECLS

/* A KilnStation is a device on which each set-up is run or checked. */
typedef struct
{
  KilnDevice *device;
  gboolean is_check;
  double timeout;
} KilnStation;

/* A KilnDesk runs kernels in workers that serve nobody else, so that one author's code can neither
 * damage nor read what another's has left behind. It belongs to the thread that made it, and its
 * calls block. */
typedef struct _KilnDesk KilnDesk;

KilnDesk *kiln_desk_new (GCancellable *cancellable);

/* Waits until its workers are gone. */
void kiln_desk_free (KilnDesk *self);

KilnRun *kiln_desk_run (KilnDesk *self,
                        const KilnRunTarget *target,
                        const KilnSetup *setup,
                        gboolean is_check);

/* Returns the first error of a run that has failed, or NULL if it tells none. */
const KilnDiagnostic *kiln_run_find_first_error (const KilnRun *run);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnDesk, kiln_desk_free)

G_END_DECLS
