#pragma once

#include "core/data/kiln-scalar.h"
#include "core/options/kiln-options.h"

G_BEGIN_DECLS

/* Returns @text with the -D macros of @options expanded, as the preprocessor would expand them. */
char *kiln_arithmetic_expand (const char *text, const KilnOptions *options);

/* Evaluates numbers and the -D macros of @options, with C's operators for arithmetic, bits,
 * comparison and logic, and with roundup(), min() and max(). The result must be whole. To name a
 * source's macros too, pass what kiln_source_macros_dup_scope() returns. */
gboolean kiln_arithmetic_evaluate (const char *text,
                                   const KilnOptions *options,
                                   gint64 *value,
                                   GError **error);

/* Stores in @value the @scalar that @text spells, as a literal or as arithmetic. For a float, 1/2
 * is 0.5, but inside a macro whole numbers still divide as they do in the kernel. */
gboolean kiln_arithmetic_read_scalar (const char *text,
                                      const KilnOptions *options,
                                      KilnScalar scalar,
                                      gpointer value,
                                      GError **error);

/* Splits @text at its commas, except for those between the arguments of a function. */
GStrv kiln_arithmetic_split (const char *text);

/* Reads "X[,Y[,Z]]", each at least 1, and returns how many there are, or 0 on an error. The other
 * @sizes are 1, and their product does not overflow. */
guint kiln_arithmetic_read_sizes (const char *text,
                                  const KilnOptions *options,
                                  guint64 sizes[3],
                                  GError **error);

/* Reads "X[,Y[,Z]]" likewise, but each may be 0, and the other @offsets are 0. */
guint kiln_arithmetic_read_offsets (const char *text,
                                    const KilnOptions *options,
                                    guint64 offsets[3],
                                    GError **error);

/* Spells the first @n_sizes with @separator between them. */
char *kiln_sizes_to_string (const guint64 *sizes, guint n_sizes, const char *separator);

static inline guint64
kiln_sizes_multiply (const guint64 sizes[3])
{
  return sizes[0] * sizes[1] * sizes[2];
}

G_END_DECLS
