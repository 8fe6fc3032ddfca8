#pragma once

#include "helpers/oclgrind/kiln-code.h"

G_BEGIN_DECLS

/* Returns what can go wrong in an instruction whose other fields are filled in. */
KilnHazard kiln_instruction_find_hazard (const KilnInstruction *self);

/* @step must have KILN_HAZARD_DIVISION. */
gboolean kiln_step_divides_by_zero (const KilnStep *step, guint lane);

/* Says for what reason, other than a divisor of zero, OpenCL leaves the result of @step open, or
 * returns NULL. Shifts need no test, since OpenCL takes their counts modulo the width. */
const char *kiln_step_find_open_result (const KilnStep *step);

G_END_DECLS
