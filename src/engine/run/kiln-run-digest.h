#pragma once

#include "engine/run/kiln-runner.h"

G_BEGIN_DECLS

/* These functions give digests of what a run's result depends on, to know it again later. */

/* The digest is of the cooked texts with their options. */
char *kiln_run_target_digest_sources (const KilnRunTarget *target);

/* The digest is of the device, its driver and the driver's environment. */
char *kiln_device_digest (KilnDevice *device);

/* The digest changes whenever one of the set-up's data files is written. It blocks. */
char *kiln_setup_digest_files (const KilnSetup *setup);

/* The digest is of @texts, up to the first that is NULL. */
char *kiln_digest_texts (const char *const *texts);

G_END_DECLS
