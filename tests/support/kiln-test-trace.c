#include "kiln-test-trace.h"

KilnRun *
kiln_test_rig_trace (KilnTestRig *self,
                     const char *source,
                     const char *words,
                     KilnTraceRequest request)
{
  g_autoptr (KilnCooked) cooked = kiln_test_rig_cook (self, source);
  const KilnRunTarget target = { self->device, cooked, self->options, self->timeout };
  g_autoptr (KilnSetup) setup = kiln_test_setup_new (words);
  g_autoptr (GAsyncResult) result = NULL;

  kiln_engine_trace_async (self->engine, &target, setup, &request, NULL, NULL,
                           kiln_test_store_result, &result);
  return kiln_engine_run_finish (self->engine, kiln_test_await_result (&result));
}
