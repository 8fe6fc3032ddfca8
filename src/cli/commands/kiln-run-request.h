#pragma once

#include "core/options/kiln-cli-arguments.h"
#include "core/run/kiln-setup.h"

G_BEGIN_DECLS

/* Changes @setup as the flags ask. Its paths then start from the working folder. It fails only on a
 * flag that no set-up could take. */
gboolean
kiln_run_request_apply (const KilnCliArguments *arguments, KilnSetup *setup, GError **error);

G_END_DECLS
