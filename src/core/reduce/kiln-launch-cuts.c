#include "core/reduce/kiln-launch-cuts.h"

#include "core/kiln-memory.h"
#include "core/run/kiln-arithmetic.h"

/* With a single work-item or group, a kernel could lose its use of their IDs, and no longer suit a
 * larger launch. */
#define FEWEST_UNITS 2

static void
resize (KilnSetup *launch, const KilnLaunchSizes *sizes)
{
  kiln_take_string (&launch->global,
                    kiln_sizes_to_string (sizes->global, sizes->n_dimensions, ","));
  if ((sizes->offset[0] | sizes->offset[1] | sizes->offset[2]) != 0)
    kiln_take_string (&launch->offset,
                      kiln_sizes_to_string (sizes->offset, sizes->n_dimensions, ","));
}

/* The upper half goes by an offset, so that its work-items keep their IDs. */
static gboolean
halve (KilnSetup *launch,
       KilnLaunchSizes *sizes,
       guint axis,
       KilnLaunchOracle oracle,
       gpointer data)
{
  guint64 middle = sizes->global[axis] / sizes->unit[axis] / 2 * sizes->unit[axis];
  KilnLaunchSizes halves[2] = { *sizes, *sizes };

  halves[0].global[axis] = middle;
  halves[1].global[axis] -= middle;
  halves[1].offset[axis] += middle;
  for (guint i = 0; middle >= FEWEST_UNITS * sizes->unit[axis] && i < 2; i++)
    {
      g_autoptr (KilnSetup) candidate = kiln_setup_copy (launch);

      resize (candidate, &halves[i]);
      if (oracle (candidate, data))
        {
          *sizes = halves[i];
          resize (launch, sizes);
          return TRUE;
        }
    }
  return FALSE;
}

gboolean
kiln_launch_cut (KilnSetup *launch,
                 KilnLaunchSizes sizes,
                 KilnLaunchOracle oracle,
                 gpointer user_data)
{
  gboolean is_cut = FALSE;

  /* Rows go first, since kernels often take the length of a row from the global size. */
  for (guint axis = sizes.n_dimensions; axis-- > 0;)
    while (halve (launch, &sizes, axis, oracle, user_data))
      is_cut = TRUE;
  return is_cut;
}
