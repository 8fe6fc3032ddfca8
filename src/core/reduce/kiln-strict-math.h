#pragma once

#include "core/options/kiln-options.h"

G_BEGIN_DECLS

/* OpenCL lets a driver fuse a product with a sum, and be as inexact as it likes in some functions
 * and under some options. These functions take those liberties away. */

char *kiln_strict_math_dup_text (const char *text);
KilnOptions *kiln_strict_math_dup_options (const KilnOptions *options);

G_END_DECLS
