#pragma once

#include "core/options/kiln-options.h"
#include "core/run/kiln-setup.h"
#include "core/run/kiln-signature.h"

G_BEGIN_DECLS

/* Returns a copy of @setup with the kernel, the global size and an argument for each parameter
 * filled in, as a run would fill them. The defaults follow what @setup does say: buffers grow with
 * its global size, for one. @local stays NULL where the driver is to choose. It reads no file and
 * cannot fail, so a form can call it at each key and show the result as its placeholders.
 *
 * Only a run lets a missing global size follow the first input, since that may be a file. */
KilnSetup *kiln_setup_complete (const KilnSetup *setup,
                                const KilnSignature *signature,
                                const KilnOptions *options);

/* Chooses a small work-group that divides @global, and has no more than @most work-items. */
void kiln_choose_local_size (const guint64 global[3],
                             guint n_dimensions,
                             guint64 most,
                             guint64 local[3]);

G_END_DECLS
