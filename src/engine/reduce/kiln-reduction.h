#pragma once

#include "core/options/kiln-options.h"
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
  KilnFailure *failure; /* @failure is NULL if it is unconfirmed. */

  char *text; /* A comment at the top of @text names any options. */
  KilnOptions *options;

  guint n_original_lines;
  guint n_lines;
  guint n_trials;
  double seconds;
} KilnReduction;

void kiln_reduction_free (KilnReduction *self);

/* Returns translated lines on the failure, the size and the options. */
char *kiln_reduction_describe (const KilnReduction *self);

/* Returns "complete", "stopped" and so on, untranslated. */
const char *kiln_reduction_end_to_string (KilnReductionEnd end);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnReduction, kiln_reduction_free)

G_END_DECLS
