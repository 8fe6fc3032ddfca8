#pragma once

#include "core/options/kiln-options.h"
#include "engine/reduce/kiln-failure.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_REDUCTION_COMPLETE,    /* nothing more could go, and a fresh worker shows the failure */
  KILN_REDUCTION_STOPPED,     /* the best so far */
  KILN_REDUCTION_UNCONFIRMED, /* stopped before the failure was confirmed */
  KILN_REDUCTION_UNSTEADY,    /* it failed during the search, but not in the last check */
  KILN_REDUCTION_DEVICE_LOST, /* the best so far */
} KilnReductionEnd;

/* What a KilnReducer has found. */
typedef struct
{
  KilnReductionEnd end;
  KilnDevice *device;
  KilnFailure *failure; /* NULL if it is unconfirmed */

  char *text; /* a comment at its top names any options */
  KilnOptions *options;

  guint n_original_lines;
  guint n_lines;
  guint n_trials;
  double seconds;
} KilnReduction;

void kiln_reduction_free (KilnReduction *self);

/* Translated lines on the failure, the size and the options. */
char *kiln_reduction_describe (const KilnReduction *self);

/* "complete", "stopped" and so on, untranslated. */
const char *kiln_reduction_end_to_string (KilnReductionEnd end);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnReduction, kiln_reduction_free)

G_END_DECLS
