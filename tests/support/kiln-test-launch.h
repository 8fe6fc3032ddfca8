#pragma once

#include "engine/run/kiln-runner.h"
#include "kiln-test-rig.h"

G_BEGIN_DECLS

/* A set-up from words with spaces between them: "kernel=", "global=", "local=", "repeat=" and
 * "tolerance=" set those, "?NAME=VALUE" is an expectation, and the rest are arguments. */
KilnSetup *kiln_test_setup_new (const char *words);

/* Writes @source as main.cl. */
KilnCooked *kiln_test_rig_cook (KilnTestRig *self, const char *source);

KilnRun *
kiln_test_rig_run (KilnTestRig *self, const char *source, const char *words, KilnRunFlags flags);

/* Asserts the verdict, and gives the run's own diagnostics as lines of "FILE:LINE: SEVERITY: TEXT".
 */
char *kiln_test_run_describe (const KilnRun *run, const char *status);

/* Asserts that an endless kernel times out, with @text in a diagnostic. The time limit grows until
 * what comes before the loop fits into it, however slow the machine is. */
void kiln_test_rig_assert_times_out (KilnTestRig *self,
                                     const char *source,
                                     const char *words,
                                     KilnRunFlags flags,
                                     const char *text);

/* Asserts the values of a buffer, given with spaces between them. */
void kiln_test_run_assert_values (const KilnRun *run, const char *name, const char *values);
void kiln_test_array_assert_values (const KilnArray *array, const char *values);

G_END_DECLS
