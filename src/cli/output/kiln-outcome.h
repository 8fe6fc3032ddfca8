#pragma once

#include "cli/base/kiln-console.h"
#include "cli/base/kiln-exit.h"
#include "cli/base/kiln-input.h"
#include "cli/output/kiln-json.h"
#include "workbench/builds/kiln-result.h"
#include "workbench/devices/kiln-device-choice.h"

G_BEGIN_DECLS

/* A KilnOutcome is what the command line has to tell of one program on one device. */
typedef struct
{
  const KilnInput *input;

  KilnResult *result; /* @result is NULL if the device is absent. */
  char *requested;    /* This pattern was to name an absent device. NULL is the default. */

  /* These are borrowed from @result, and NULL where it has none. */
  KilnBuild *build;
  KilnRepetition *repetition; /* With --repeat, @build is the worst of this. */
  GPtrArray *kernels;

  GPtrArray *diagnostics;
  GPtrArray *hints; /* @hints is NULL if they are not known. */
  char *problems;   /* This is text such as "2 errors (1 only here)", or NULL. */
  char *summary;    /* This is text such as "failed · 2 errors · 9 ms". */
} KilnOutcome;

/* @result has ended, and so have the other KilnResults of its @column. */
KilnOutcome *kiln_outcome_new (const KilnInput *input, KilnResult *result, GPtrArray *column);
KilnOutcome *kiln_outcome_new_absent (const KilnInput *input, const KilnAbsence *absence);
void kiln_outcome_free (KilnOutcome *self);

KilnExit kiln_outcome_get_exit_status (const KilnOutcome *self);
KilnStyle kiln_outcome_get_style (const KilnOutcome *self);

/* Returns the device's ID, or what was asked for in vain. */
const char *kiln_outcome_get_device_name (const KilnOutcome *self);

/* Prints the KilnOutcomes of one program: their diagnostics, then a verdict for each. */
void kiln_outcome_print_all (GPtrArray *outcomes, gboolean verbose);

/* Adds an element to the open array. */
void kiln_outcome_add_to_json (const KilnOutcome *self, JsonBuilder *json);

G_END_DECLS
