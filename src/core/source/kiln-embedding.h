#pragma once

#include "core/source/kiln-host-string.h"

G_BEGIN_DECLS

/* Returns the code of a file that is wrapped in a C++ raw string, or NULL for any other file. @text
 * is normalized. */
KilnExcerpt *kiln_embedding_unwrap (const char *text, KilnFlaw *flaw);

/* Returns the normalized @text of the file at @path with spaces in the place of all that is not
 * OpenCL, so that positions stay as they are. For a wrapped file that is exactly its code. If the
 * file @is_host, it may be several programs, and lacks their escapes. A NUL follows the result
 * if one follows @text. */
GBytes *kiln_embedding_blank (const char *path, GBytes *text, gboolean *is_host);

G_END_DECLS
