#pragma once

#include "ui/documents/kiln-workspace.h"

G_BEGIN_DECLS

/* Builds the entry of @program with @options on trial, and the include paths that it had. */
void kiln_try_options (KilnWorkspace *workspace, KilnProgram *program, const KilnOptions *options);

/* If the active program is the lone file at @dump_path, offers it those of the @dumped options that
 * are harmless, and after them those that the command line gave it. */
void kiln_try_dumped_options (KilnWorkspace *workspace, const char *dump_path, const char *dumped);

G_END_DECLS
