#pragma once

#include "kiln-build.h"

G_BEGIN_DECLS

/* A successful build with nothing to say, to be filled in before it is handed out. */
KilnBuild *kiln_build_new (KilnCooked *cooked, KilnDevice *device);

void kiln_build_add_error (KilnBuild *self, const char *message);

/* The body of a KILN_MESSAGE_BUILD, and the OpenCL error code in its answer. */
GVariant *kiln_build_request_new (KilnDevice *device, GBytes *text, const char *options);
int kiln_verdict_get_code (GVariant *verdict);

G_END_DECLS
