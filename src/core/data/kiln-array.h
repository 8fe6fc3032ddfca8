#pragma once

#include "core/data/kiln-element-type.h"

G_BEGIN_DECLS

/* How the elements are laid out: x varies fastest. Unused dimensions are 1. */
typedef struct
{
  gsize x, y, z;
} KilnShape;

#define KILN_SHAPE(x, y, z) ((KilnShape){ (x), (y), (z) })

/* The content of a buffer or an image, laid out as on a device. It never changes, so threads may
 * share it.
 *
 * An *element* is one of @type, and a *value* is one scalar: a float3 has three values, and the
 * padding after them has no index. */
typedef struct
{
  KilnElementType type;
  KilnShape shape;
  gsize length;   /* in elements: x * y * z */
  gsize n_values; /* length * type.width */
  GBytes *bytes;
  /* For floats read from a picture: how many steps it has from 0 to 1, such as 255. Else 0. */
  guint levels;
} KilnArray;

/* A row of the whole elements in @bytes, which it shares. */
KilnArray *kiln_array_new (KilnElementType type, GBytes *bytes);

/* Zeros, for the caller to fill through @data before anyone else sees the array. @data may be
 * NULL. Too large a shape is KILN_DATA_ERROR_SIZE. */
KilnArray *
kiln_array_new_zeroed (KilnElementType type, KilnShape shape, gpointer *data, GError **error);

KilnArray *kiln_array_ref (KilnArray *self);
void kiln_array_unref (KilnArray *self);

/* The same elements in @shape. If that holds another number of them, they keep their shape. */
KilnArray *kiln_array_reshape (KilnArray *self, KilnShape shape);

/* The same values in the same order, as elements of @type; see kiln_scalar_convert(). The shape is
 * kept where it can be: scalars of 4 × 640 × 480 become float4 of 640 × 480. */
KilnArray *kiln_array_convert (KilnArray *self, KilnElementType type, GError **error);

/* Where the value at @index starts in the bytes. */
gsize kiln_array_get_offset (const KilnArray *self, gsize index);

gconstpointer kiln_array_get_value (const KilnArray *self, gsize index);
double kiln_array_get_double (const KilnArray *self, gsize index);

/* Returns @text. */
const char *
kiln_array_format_value (const KilnArray *self, gsize index, char text[KILN_SCALAR_TEXT_SIZE]);

/* "1.5", or "(1, 0, 0.5, 1)" for a vector. */
char *kiln_array_format_element (const KilnArray *self, gsize element);

/* Names the value at @index as a kernel would: "out[12]" or "out[3].y". */
char *kiln_array_format_place (const KilnArray *self, const char *name, gsize index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnArray, kiln_array_unref)

G_END_DECLS
