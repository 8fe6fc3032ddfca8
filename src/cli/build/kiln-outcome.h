#pragma once

#include "kiln-build.h"
#include "kiln-command.h"
#include "kiln-device-list.h"
#include "kiln-input.h"
#include "kiln-json.h"

G_BEGIN_DECLS

/* What the command line has to tell of one program on one device. */
typedef struct
{
  const KilnInput *input;

  /* One of these is set. */
  KilnBuild *build;
  const KilnAbsence *absence;

  GPtrArray *diagnostics; /* the build's, and what came up after it */
  GPtrArray *kernels;     /* NULL if they are not known */
} KilnOutcome;

/* Takes @build. */
KilnOutcome *kiln_outcome_new (const KilnInput *input, KilnBuild *build);
KilnOutcome *kiln_outcome_new_absent (const KilnInput *input, const KilnAbsence *absence);
void kiln_outcome_free (KilnOutcome *self);

KilnExit kiln_outcome_get_exit_status (const KilnOutcome *self);

/* The text for the KilnOutcomes of one program: their diagnostics, then a verdict for each. */
void kiln_outcome_print_all (GPtrArray *outcomes, gboolean verbose);

/* Adds an element to the open array. */
void kiln_outcome_add_to_json (const KilnOutcome *self, JsonBuilder *json);

G_END_DECLS
