#pragma once

#include "core/options/kiln-options.h"

G_BEGIN_DECLS

/* Returns @text with the -D macros of @options expanded, as the preprocessor would expand them. */
char *kiln_arithmetic_expand (const char *text, const KilnOptions *options);

/* Evaluates whole numbers and -D macros with + - * / % << >> and brackets, as in C. */
gboolean kiln_arithmetic_evaluate (const char *text,
                                   const KilnOptions *options,
                                   gint64 *value,
                                   GError **error);

/* Reads "X[,Y[,Z]]", each at least 1, and returns how many there are, or 0 on an error. The other
 * @sizes are 1, and their product does not overflow. */
guint kiln_arithmetic_read_sizes (const char *text,
                                  const KilnOptions *options,
                                  guint64 sizes[3],
                                  GError **error);

/* Spells the first @n_sizes with @separator between them. */
char *kiln_sizes_to_string (const guint64 *sizes, guint n_sizes, const char *separator);

static inline guint64
kiln_sizes_multiply (const guint64 sizes[3])
{
  return sizes[0] * sizes[1] * sizes[2];
}

G_END_DECLS
