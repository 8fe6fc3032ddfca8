#pragma once

#include "core/source/kiln-source.h"

G_BEGIN_DECLS

/* Lists the directives of @source's text, and blanks each _Pragma ("once") in it. Returns whether
 * there is code after the last directive. */
gboolean kiln_scan_directives (KilnSource *source);

G_END_DECLS
