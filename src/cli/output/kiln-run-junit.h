#pragma once

#include "cli/output/kiln-junit.h"
#include "cli/output/kiln-run-outcome.h"

G_BEGIN_DECLS

/* Adds a test case for each device, to the suite of the file. */
void kiln_run_junit_add (KilnJunit *junit, const KilnRunCase *ran);

/* Adds a test case that stands for all that could not be run of @file. */
void
kiln_run_junit_add_error (KilnJunit *junit, const char *file, const char *name, const char *reason);

G_END_DECLS
