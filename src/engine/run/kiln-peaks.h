#pragma once

#include "core/cost/kiln-rates.h"
#include "engine/run/kiln-run-costs.h"

G_BEGIN_DECLS

/* Takes the peaks of the job's device from the cache. It measures them if they are not there, or
 * are wanted @afresh, which blocks for some seconds. */
gboolean
kiln_peaks_find (const KilnCostJob *job, gboolean afresh, KilnPeaks *peaks, GError **error);

/* Returns how many bytes the device's largest cache may hold. */
guint64 kiln_device_guess_cache_size (KilnDevice *device);

G_END_DECLS
