#pragma once

#include "cli/commands/kiln-command.h"
#include "cli/commands/kiln-input.h"
#include "cli/output/kiln-console.h"
#include "cli/output/kiln-json.h"
#include "engine/devices/kiln-device-list.h"
#include "engine/triage/kiln-repetition.h"

G_BEGIN_DECLS

/* What the command line has to tell of one program on one device. */
typedef struct
{
  const KilnInput *input;

  KilnBuild *build;           /* NULL if the device is absent */
  char *requested;            /* then the pattern that was to name it, or NULL for the default */
  KilnRepetition *repetition; /* with --repeat, and then @build is its worst */

  GPtrArray *diagnostics; /* the build's, and @warnings */
  char *problems;         /* "2 errors (1 only here)", or NULL */
  char *summary;          /* "failed · 2 errors · 9 ms" */

  /* NULL if they are not known. */
  GPtrArray *kernels;
  GPtrArray *warnings; /* about @kernels */
  GPtrArray *hints;
} KilnOutcome;

/* @repetition may be NULL. */
KilnOutcome *
kiln_outcome_new (const KilnInput *input, KilnBuild *build, KilnRepetition *repetition);
KilnOutcome *kiln_outcome_new_absent (const KilnInput *input, const KilnAbsence *absence);
void kiln_outcome_free (KilnOutcome *self);

KilnExit kiln_outcome_get_exit_status (const KilnOutcome *self);
KilnStyle kiln_outcome_get_style (const KilnOutcome *self);

/* The device's ID, or what was asked for in vain. */
const char *kiln_outcome_get_device_name (const KilnOutcome *self);

/* Sets the problems and the summary of the KilnOutcomes of one program, by comparing them. */
void kiln_outcome_summarize_all (GPtrArray *outcomes);

/* The text for the KilnOutcomes of one program: their diagnostics, then a verdict for each. */
void kiln_outcome_print_all (GPtrArray *outcomes, gboolean verbose);

/* Adds an element to the open array. */
void kiln_outcome_add_to_json (const KilnOutcome *self, JsonBuilder *json);

G_END_DECLS
