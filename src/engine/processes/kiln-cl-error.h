#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Returns a name such as "CL_INVALID_BUILD_OPTIONS" for -43. A code without a name gives
 * "CL_UNKNOWN_ERROR (-9999)". */
char *kiln_cl_error_to_string (int code);

G_END_DECLS
