#pragma once

#include "workbench/runs/kiln-remedy.h"
#include "workbench/runs/kiln-setup-form.h"

G_BEGIN_DECLS

/* A ProgramKernels holds the kernels of a program, and the options that it was built with. */
typedef struct
{
  GPtrArray *signatures; /* @signatures is NULL until the program has been built. */
  KilnOptions *options;
} ProgramKernels;

struct _KilnSetupForm
{
  GObject parent_instance;

  KilnProgram *program;
  GSignalGroup *program_signals;
  ProgramKernels own;

  /* This maps the names of the programs of other steps to their ProgramKernels. */
  GHashTable *others;

  char *nearby_function;

  GPtrArray *choices;
  GPtrArray *kernels; /* For each choice, this has one of the own signatures or NULL. */
  guint n_stored;     /* So many of the choices are stored set-ups. */

  KilnCapture *capture;

  /* This maps the names of the capture's set-ups to their KilnRecordedLaunches. */
  GHashTable *launches;

  KilnSetup *setup;
  KilnSignature *signature; /* This is the signature of a set-up without steps. */

  /* This has the global size of each step of the last run, until the set-up is edited. */
  GPtrArray *noted_globals;

  GError *error;
  KilnRemedy *remedy;
  GPtrArray *suiting; /* These are the last signatures among which the set-up had its kernel. */
};

/* Returns the kernels of the program that @step launches, or NULL while they are unknown. */
const ProgramKernels *kiln_setup_form_find_kernels (KilnSetupForm *self, guint step);

/* Returns whether a step of the set-up launches that kernel of the active program. */
gboolean kiln_setup_form_launches (KilnSetupForm *self, const KilnSignature *kernel);

G_END_DECLS
