#pragma once

#include "engine/run/kiln-run-program.h"

G_BEGIN_DECLS

/* Adds to @run what its user must know in order to trust it, going by the device and the worker. */
void kiln_run_add_notices (KilnRun *run, const KilnRunSession *session);

G_END_DECLS
