#pragma once

#include "core/run/kiln-setup.h"

G_BEGIN_DECLS

typedef struct
{
  guint n_dimensions;
  guint64 global[3];
  guint64 offset[3];
  guint64 unit[3]; /* The global size must stay a multiple of @unit. */
} KilnLaunchSizes;

/* An oracle says whether a smaller launch still serves. */
typedef gboolean (*KilnLaunchOracle) (const KilnSetup *launch, gpointer user_data);

/* Halves the global size of a single @launch, which has these @sizes, for as long as one of the
 * halves serves. Returns whether it has changed the launch. */
gboolean kiln_launch_cut (KilnSetup *launch,
                          KilnLaunchSizes sizes,
                          KilnLaunchOracle oracle,
                          gpointer user_data);

G_END_DECLS
