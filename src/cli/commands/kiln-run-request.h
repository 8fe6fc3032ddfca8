#pragma once

#include "cli/commands/kiln-input.h"
#include "core/run/kiln-setup.h"

G_BEGIN_DECLS

/* Returns the KilnSetups that the command line asks for, under its flags: all of the project's,
 * unless --setup or -k chooses. Adds the number of the others to @n_left_out. */
GPtrArray *kiln_run_request_list_setups (const KilnCliArguments *arguments,
                                         const KilnInput *input,
                                         guint *n_left_out,
                                         GError **error);

G_END_DECLS
