#pragma once

#include "engine/processes/kiln-install.h"

G_BEGIN_DECLS

/* Returns the folder that Kiln is installed under now, where drivers may be bundled with it. */
char *kiln_install_dup_prefix (void);

G_END_DECLS
