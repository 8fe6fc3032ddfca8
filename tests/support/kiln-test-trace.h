#pragma once

#include "engine/run/kiln-tracing.h"
#include "kiln-test-launch.h"

G_BEGIN_DECLS

/* Records a work-group of @source, with a set-up as kiln_test_setup_new() takes it. */
KilnRun *kiln_test_rig_trace (KilnTestRig *self,
                              const char *source,
                              const char *words,
                              KilnTraceRequest request);

G_END_DECLS
