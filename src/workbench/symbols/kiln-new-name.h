#pragma once

#include "engine/assist/kiln-clang-pool.h"

G_BEGIN_DECLS

/* Sets KILN_SYMBOL_ERROR_REFUSED, and returns FALSE. */
gboolean kiln_refuse_rename (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* These fail with KILN_SYMBOL_ERROR_REFUSED if no symbol may have @name, whatever the program. */

/* Refuses what is no identifier, or is a keyword. */
gboolean kiln_new_name_check_spelling (const char *name, GError **error);

/* Refuses a built-in function, type or macro of any version of OpenCL C. It blocks. */
gboolean kiln_new_name_check_builtins (const char *name,
                                       KilnClangPool *pool,
                                       GCancellable *cancellable,
                                       GError **error);

G_END_DECLS
