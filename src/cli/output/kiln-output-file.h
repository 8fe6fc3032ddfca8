#pragma once

#include "cli/base/kiln-input.h"
#include "core/project/kiln-program-files.h"

G_BEGIN_DECLS

/* Writes all of @bytes to @path or leaves it as it was. It refuses a file of @input's program whose
 * role comes after @replaceable. "-" is standard output. */
gboolean kiln_output_file_write (const char *path,
                                 GBytes *bytes,
                                 const KilnInput *input,
                                 KilnFileRole replaceable,
                                 GError **error);

/* Tells ahead of long work whether kiln_output_file_write() would refuse @path. */
gboolean kiln_output_file_check (const char *path,
                                 const KilnInput *input,
                                 KilnFileRole replaceable,
                                 GError **error);

/* Warns if only the sandbox can see @path, which has been written by other means. */
void kiln_output_file_warn_if_hidden (const char *path);

gboolean kiln_output_file_is_standard (const char *path);

G_END_DECLS
