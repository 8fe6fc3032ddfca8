#pragma once

#include "core/data/kiln-array.h"

G_BEGIN_DECLS

#define KILN_NPY_MAX_AXES 64

/* A KilnDtype is one of NumPy's types of number. A complex number is a vector of two. */
typedef struct
{
  KilnElementType type;
  gboolean swapped; /* The bytes are not in the host's order. */
} KilnDtype;

/* Reads a type such as "<f4". */
gboolean kiln_dtype_parse (KilnDtype *self, const char *descr, GError **error);

/* Appends NumPy's name for @scalar, in quotes. */
void kiln_dtype_append (GString *text, KilnScalar scalar);

typedef struct
{
  KilnDtype dtype;
  char *fields; /* For records, this text starts with the list of their fields, and @dtype is unset.
                 */
  gboolean fortran_order;
  gsize axes[KILN_NPY_MAX_AXES];
  guint n_axes;
  gsize length;
} KilnNpyHeader;

/* Reads the header of @file into @self, which starts as zeros. Returns the bytes after it. */
GBytes *kiln_npy_header_read (KilnNpyHeader *self, GBytes *file, GError **error);
void kiln_npy_header_clear (KilnNpyHeader *self);

KilnShape kiln_npy_header_get_shape (const KilnNpyHeader *self);

/* Returns where in the file's order the element at @index is. */
gsize kiln_npy_header_get_stored_index (const KilnNpyHeader *self, gsize index);

/* Returns the start of a file for elements of the type @descr in @shape, with room for @size bytes
 * more. A @width above 1 is one more axis. */
GString *kiln_npy_header_write (const char *descr, KilnShape shape, guint width, gsize size);

/* These set an error, and return FALSE. */
gboolean kiln_npy_refuse_damaged (GError **error);
gboolean kiln_npy_refuse_short (GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KilnNpyHeader, kiln_npy_header_clear)

G_END_DECLS
