#pragma once

#include "engine/run/kiln-tracing.h"
#include "kiln-test-launch.h"

G_BEGIN_DECLS

/* Skips the test and returns FALSE if there is no Oclgrind, or if this build has no plug-in for it.
 */
gboolean kiln_test_need_recorder (void);

/* Records a work-group of @source, with a set-up as kiln_test_setup_new() takes it. */
KilnRun *kiln_test_rig_trace (KilnTestRig *self,
                              const char *source,
                              const char *words,
                              KilnTraceRequest request);

G_END_DECLS
