#pragma once

#include "engine/run/kiln-run.h"

G_BEGIN_DECLS

#define KILN_UNOPTIMIZED "-cl-opt-disable"

/* A KilnDisagreement says how the runs of a kernel on two sides differ. If both have one device,
 * the second is without optimization. */
typedef struct
{
  KilnRun *runs[2];
  gboolean is_confirmed[2]; /* Oclgrind has the same result as this side. */

  KilnSetup *launch; /* @launch has its defaults filled in, and expects nothing. */
  gboolean launch_was_cut;

  char *buffer;  /* @buffer is the first that differs. It is NULL if one side crashes. */
  char *message; /* @message is a translated sentence on the difference. */
} KilnDisagreement;

/* The @runs must not agree. */
KilnDisagreement *kiln_disagreement_new (KilnRun *runs[2], const KilnSetup *launch);
void kiln_disagreement_free (KilnDisagreement *self);

/* Returns translated lines on the difference, and on what Oclgrind makes of it. */
char *kiln_disagreement_describe (const KilnDisagreement *self);

/* Returns whether only the unoptimized side is wrong, so that showing the fault takes that option.
 */
gboolean kiln_disagreement_blames_unoptimized (const KilnDisagreement *self);

/* One device needs an expectation to show the difference: the second side's result, unless it
 * blames that side. Returns NULL for two devices, since nothing proves which of them is right. */
KilnArray *kiln_disagreement_get_expected (const KilnDisagreement *self);

/* Returns the launch, which expects that result if it is short enough to spell out. */
KilnSetup *kiln_disagreement_dup_setup (const KilnDisagreement *self);

/* Returns a translated name, such as "PoCL" or "PoCL without optimization". */
char *kiln_side_dup_label (KilnDevice *device, gboolean is_unoptimized);

/* Returns the first buffer in which two runs that have ended differ, or NULL. */
char *kiln_runs_dup_odd_buffer (KilnRun *runs[2]);

/* Returns a translated sentence on the first value that is not the very same in two runs that
 * agree, or NULL. */
char *kiln_runs_describe_rounding (KilnRun *runs[2]);

G_END_DECLS
