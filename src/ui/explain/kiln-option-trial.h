#pragma once

#include "kiln-workspace.h"

G_BEGIN_DECLS

/* Builds the entry of @program with @options, and the include paths that it had. */
void kiln_try_options (KilnWorkspace *workspace, KilnProgram *program, const KilnOptions *options);

/* If the active program is the lone file at @dump_path, gives it those of the @dumped options that
 * are harmless, and after them its own if @keeps_own. */
void kiln_try_dumped_options (KilnWorkspace *workspace,
                              const char *dump_path,
                              const char *dumped,
                              gboolean keeps_own);

G_END_DECLS
