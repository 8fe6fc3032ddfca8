#pragma once

#include "kiln-options.h"
#include "kiln-setup.h"
#include "kiln-signature.h"

G_BEGIN_DECLS

/* A copy of @setup with the kernel, the global size and an argument for each parameter filled in,
 * as a run would fill them. The defaults follow what @setup does say: buffers grow with its global
 * size, for one. @local stays NULL where the driver is to choose. It reads no file and cannot
 * fail, so a form can call it at each key and show the result as its placeholders. */
KilnSetup *kiln_setup_complete (const KilnSetup *setup,
                                const KilnSignature *signature,
                                const KilnOptions *options);

G_END_DECLS
