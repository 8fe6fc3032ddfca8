#pragma once

#include "core/options/kiln-options.h"
#include "engine/reduce/kiln-disagreement.h"
#include "engine/reduce/kiln-failure.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_REDUCTION_COMPLETE,    /* Nothing more could go, and a fresh worker shows the failure. */
  KILN_REDUCTION_STOPPED,     /* The result is the best so far. */
  KILN_REDUCTION_UNCONFIRMED, /* The run was stopped before the failure was confirmed. */
  KILN_REDUCTION_UNSTEADY,    /* The result failed during the search, but not in the last check. */
  KILN_REDUCTION_DEVICE_LOST, /* The result is the best so far. */
} KilnReductionEnd;

/* A KilnReduction is what a KilnReducer has found. */
typedef struct
{
  KilnReductionEnd end;
  KilnDevice *device;

  /* One of these is set, unless the reduction is unconfirmed. */
  KilnFailure *failure;
  KilnDisagreement *disagreement;

  GPtrArray *referees; /* These name the compilers that accept @text with no new warning. */
  GPtrArray *notices;  /* These are those of the runs, as in a KilnRun. */

  char *text; /* A comment at the top of @text names any options. */
  KilnOptions *options;

  guint n_original_lines;
  guint n_lines;
  guint n_trials;
  double seconds;
} KilnReduction;

KilnReduction *kiln_reduction_new (KilnDevice *device);
void kiln_reduction_free (KilnReduction *self);

/* Adds those of @notices that it lacks. */
void kiln_reduction_add_notices (KilnReduction *self, GPtrArray *notices);

/* Returns the options with which a single build or run shows what was reduced. */
KilnOptions *kiln_reduction_dup_options (const KilnReduction *self);

/* Returns translated lines on the failure, the size, the guards and the options. */
char *kiln_reduction_describe (const KilnReduction *self);

/* Returns "complete", "stopped" and so on, untranslated. */
const char *kiln_reduction_end_to_string (KilnReductionEnd end);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnReduction, kiln_reduction_free)

G_END_DECLS
