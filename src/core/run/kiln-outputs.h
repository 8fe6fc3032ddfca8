#pragma once

#include "core/run/kiln-plan.h"

G_BEGIN_DECLS

/* A KilnOutput is a buffer, an image or a sub-buffer that can be looked at, or be expected to hold
 * something. */
typedef struct
{
  char *name;
  guint memory; /* This memory has the name once the swaps are done. */
  guint origin; /* This memory had the name at the start. */
  guint writer; /* This is the index of the last step that may write it, or else 0. */
  guint64 start;
  guint64 size;

  gboolean is_part;   /* A sub-buffer is shown only to those who ask for it. */
  KilnValue expected; /* @expected has no array if the set-up expects nothing. */
  const char *tolerance;
} KilnOutput;

/* A KilnOutputs is all that a plan has to show at one point of its run. */
typedef struct
{
  GPtrArray *list; /* @list holds KilnOutputs, the named buffers first. */

  /* This maps to an output each name that it goes by: its own, and "PARAMETER" and
   * "STEP.PARAMETER", by name and by index, for the last launch that was given it. */
  GHashTable *by_name;
} KilnOutputs;

/* Lists the outputs as they are when @n_beats have gone by. */
KilnOutputs *kiln_outputs_new (const KilnPlan *plan, guint64 n_beats);
void kiln_outputs_free (KilnOutputs *self);

/* Returns the output that goes by @name. The error says why there is none. */
KilnOutput *
kiln_outputs_find (const KilnOutputs *self, const KilnPlan *plan, const char *name, GError **error);

/* Reads the set-up's expectations and tolerances, and blocks while it reads files. */
gboolean kiln_outputs_read_expectations (KilnOutputs *self,
                                         const KilnPlan *plan,
                                         const KilnLimits *limits,
                                         GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnOutputs, kiln_outputs_free)

G_END_DECLS
