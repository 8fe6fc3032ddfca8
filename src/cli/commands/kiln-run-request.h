#pragma once

#include "cli/base/kiln-input.h"
#include "core/run/kiln-setup.h"

G_BEGIN_DECLS

/* Returns the KilnSetups that the command line asks for, under its flags: all of the project's,
 * unless --setup or -k chooses. Sets @n_left_out to the number of the others. */
GPtrArray *kiln_run_request_list_setups (const KilnCliArguments *arguments,
                                         const KilnInput *input,
                                         guint *n_left_out,
                                         GError **error);

G_END_DECLS
