#pragma once

#include "cli/base/kiln-console.h"
#include "cli/base/kiln-exit.h"
#include "cli/base/kiln-input.h"
#include "cli/output/kiln-json.h"
#include "workbench/builds/kiln-result.h"
#include "workbench/devices/kiln-device-choice.h"

G_BEGIN_DECLS

/* What the command line has to tell of one program on one device. */
typedef struct
{
  const KilnInput *input;

  KilnResult *result; /* NULL if the device is absent */
  char *requested;    /* then the pattern that was to name it, or NULL for the default */

  /* These are borrowed from @result, and NULL where it has none. */
  KilnBuild *build;
  KilnRepetition *repetition; /* with --repeat, and then @build is its worst */
  GPtrArray *kernels;

  GPtrArray *diagnostics;
  GPtrArray *hints; /* NULL if they are not known */
  char *problems;   /* "2 errors (1 only here)", or NULL */
  char *summary;    /* "failed · 2 errors · 9 ms" */
} KilnOutcome;

/* @result has ended, and so have the other KilnResults of its @column. */
KilnOutcome *kiln_outcome_new (const KilnInput *input, KilnResult *result, GPtrArray *column);
KilnOutcome *kiln_outcome_new_absent (const KilnInput *input, const KilnAbsence *absence);
void kiln_outcome_free (KilnOutcome *self);

KilnExit kiln_outcome_get_exit_status (const KilnOutcome *self);
KilnStyle kiln_outcome_get_style (const KilnOutcome *self);

/* The device's ID, or what was asked for in vain. */
const char *kiln_outcome_get_device_name (const KilnOutcome *self);

/* The text for the KilnOutcomes of one program: their diagnostics, then a verdict for each. */
void kiln_outcome_print_all (GPtrArray *outcomes, gboolean verbose);

/* Adds an element to the open array. */
void kiln_outcome_add_to_json (const KilnOutcome *self, JsonBuilder *json);

G_END_DECLS
