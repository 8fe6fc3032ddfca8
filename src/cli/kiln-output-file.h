#pragma once

#include "kiln-input.h"

G_BEGIN_DECLS

/* Writes all of @bytes to @path or leaves it as it was, and refuses any file that @cooked was made
 * from. "-" is standard output. */
gboolean kiln_output_file_write (const char *path,
                                 GBytes *bytes,
                                 const KilnInput *input,
                                 KilnCooked *cooked,
                                 GError **error);

/* Tells ahead of long work whether kiln_output_file_write() would refuse @path. */
gboolean kiln_output_file_check (const char *path,
                                 const KilnInput *input,
                                 KilnCooked *cooked,
                                 GError **error);

gboolean kiln_output_file_is_standard (const char *path);

G_END_DECLS
