#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Returns the name of each kernel that @text seems to define, or NULL if there is none. The text is
 * not preprocessed. It may be prose, which has no kernels, or a template or a faulty program, which
 * have. */
GStrv kiln_text_dup_kernel_names (const char *text);

G_END_DECLS
