#pragma once

#include "workbench/runs/kiln-remedy.h"
#include "workbench/runs/kiln-setup-form.h"

G_BEGIN_DECLS

/* The kernels of a program, and the options that it was built with. */
typedef struct
{
  GPtrArray *signatures; /* NULL until it has been built */
  KilnOptions *options;
} ProgramKernels;

struct _KilnSetupForm
{
  GObject parent_instance;

  KilnProgram *program;
  GSignalGroup *program_signals;
  ProgramKernels own;
  GHashTable *others; /* maps the names of the programs of other steps to their ProgramKernels */
  char *nearby_function;

  GPtrArray *choices;
  GPtrArray *kernels; /* for each choice, one of the own signatures or NULL */
  guint n_stored;     /* of the choices */

  KilnCapture *capture;
  GHashTable *launches; /* maps the names of its set-ups to their KilnRecordedLaunches */

  KilnSetup *setup;
  KilnSignature *signature; /* that of a set-up without steps */
  GPtrArray *noted_globals; /* for each step of the last run, until the set-up is edited */
  GError *error;
  KilnRemedy *remedy;
  GPtrArray *suiting; /* the last signatures among which the set-up had its kernel */
};

/* Returns the kernels of the program that @step launches, or NULL while they are unknown. */
const ProgramKernels *kiln_setup_form_find_kernels (KilnSetupForm *self, guint step);

/* Whether a step of the set-up launches that kernel of the active program. */
gboolean kiln_setup_form_launches (KilnSetupForm *self, const KilnSignature *kernel);

G_END_DECLS
