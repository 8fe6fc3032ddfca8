#pragma once

#include "cli/output/kiln-outcome.h"

G_BEGIN_DECLS

/* A KilnProgramSummary tells which programs built. A program has built only if it did so on every
 * device and under every profile. */
typedef struct _KilnProgramSummary KilnProgramSummary;

KilnProgramSummary *kiln_program_summary_new (void);
void kiln_program_summary_free (KilnProgramSummary *self);

/* These borrow the input. The second is for one that could not even be cooked. */
void kiln_program_summary_add (KilnProgramSummary *self, const KilnOutcome *outcome);
void kiln_program_summary_add_unread (KilnProgramSummary *self, const KilnInput *input);

/* Prints a line such as "34 of 36 programs built · 2 failed: blur.cl, sort.cl". It prints nothing
 * unless a folder or a file of several programs was built. */
void kiln_program_summary_print (KilnProgramSummary *self);

/* Adds the member "summary" to the open object. */
void kiln_program_summary_add_to_json (KilnProgramSummary *self, JsonBuilder *json);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnProgramSummary, kiln_program_summary_free)

G_END_DECLS
