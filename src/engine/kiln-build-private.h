#pragma once

#include "kiln-build.h"

G_BEGIN_DECLS

/* A successful build with nothing to say, to be filled in before it is handed out. */
KilnBuild *kiln_build_new (KilnCooked *cooked, KilnDevice *device);

void kiln_build_add_error (KilnBuild *self, const char *message);

G_END_DECLS
