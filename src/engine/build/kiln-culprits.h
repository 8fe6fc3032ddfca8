#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum
{
  KILN_TRIAL_PASSED,
  KILN_TRIAL_FAILED,
  KILN_TRIAL_ABORTED,
} KilnTrial;

typedef KilnTrial (*KilnTrialFunc) (const char *options, gpointer user_data);

/* Tries subsets of @options to find those that make a trial fail. Each culprit is one option, or
 * several that fail only together. There are none if it also fails with no options. */
GStrv kiln_culprits_find (const char *options, KilnTrialFunc try_options, gpointer user_data);

G_END_DECLS
