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

/* For what has been written to @path by other means: says so if only the sandbox can see it. */
void kiln_output_file_warn_if_hidden (const char *path);

gboolean kiln_output_file_is_standard (const char *path);

/* Whether both are names of one existing file. */
gboolean kiln_output_file_would_replace (const char *path, const char *other_or_null);

G_END_DECLS
