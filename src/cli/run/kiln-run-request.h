#pragma once

#include "kiln-input.h"
#include "kiln-setup.h"

G_BEGIN_DECLS

/* What the command line asks of a run: the project's set-up, if any, under the flags. */
KilnSetup *kiln_run_request_make_setup (const KilnCliArguments *arguments,
                                        const KilnInput *input,
                                        GError **error);

G_END_DECLS
