#pragma once

#include "core/data/kiln-record.h"

G_BEGIN_DECLS

/* A KilnShape says how elements are laid out, with x varying fastest. Unused dimensions are 1. */
typedef struct
{
  gsize x, y, z;
} KilnShape;

#define KILN_SHAPE(x, y, z) ((KilnShape){ (x), (y), (z) })

/* A KilnArray is the content of a buffer or an image, laid out as on a device. It never changes, so
 * threads may share it.
 *
 * An *element* is one of @type, and a *value* is one scalar: a float3 has three values, and the
 * padding after them has no index. If @record is set, an element is one such struct instead, and
 * @type is uchar. The functions below serve both kinds. */
typedef struct
{
  KilnElementType type;
  KilnShape shape;
  gsize length;   /* @length counts elements, and is x * y * z. */
  gsize n_values; /* @n_values is @length times the width. */
  GBytes *bytes;
  /* For floats that were read from a picture, this is the picture's number of steps from 0 to 1,
   * such as 255. Otherwise it is 0. */
  guint levels;

  KilnRecord *record;
  double *leaf_magnitudes; /* Only comparison uses these, and finds them when it first does. */
} KilnArray;

/* Creates a row of the whole elements in @bytes, which it shares. */
KilnArray *kiln_array_new (KilnElementType type, GBytes *bytes);

/* Creates an array of zeros, for the caller to fill through @data before anyone else sees the
 * array. @data may be NULL. Too large a shape is KILN_DATA_ERROR_SIZE. */
KilnArray *
kiln_array_new_zeroed (KilnElementType type, KilnShape shape, gpointer *data, GError **error);

/* These two do the same for structs. */
KilnArray *kiln_array_new_records (KilnRecord *record, GBytes *bytes);
KilnArray *
kiln_array_new_zeroed_records (KilnRecord *record, KilnShape shape, gpointer *data, GError **error);

/* Creates an array of the whole elements in @bytes, which are of the same kind as those of @model.
 * It has @model's shape if they are as many. */
KilnArray *kiln_array_new_like (const KilnArray *model, GBytes *bytes);

KilnArray *kiln_array_ref (KilnArray *self);
void kiln_array_unref (KilnArray *self);

/* Returns the same elements in @shape. If @shape holds another number of elements, they keep their
 * own shape. */
KilnArray *kiln_array_reshape (KilnArray *self, KilnShape shape);

/* Returns the same values in the same order, as elements of @type; see kiln_scalar_convert(). The
 * shape is kept where it can be: scalars of 4 × 640 × 480 become float4 of 640 × 480. @self
 * holds no structs. */
KilnArray *kiln_array_convert (KilnArray *self, KilnElementType type, GError **error);

/* Fills the @data of @other, which is new and has as many values, with the values of @self. */
gboolean kiln_array_convert_into (const KilnArray *self,
                                  const KilnArray *other,
                                  guint8 *data,
                                  GError **error);

gsize kiln_array_get_element_size (const KilnArray *self);

/* Returns how many values an element has. */
static inline guint
kiln_array_get_width (const KilnArray *self)
{
  return self->record != NULL ? self->record->n_values : self->type.width;
}

/* Returns the type of the value at @index. */
static inline KilnScalar
kiln_array_get_scalar (const KilnArray *self, gsize index)
{
  return self->record != NULL
             ? (KilnScalar) self->record->slots[index % self->record->n_values].scalar
             : self->type.scalar;
}

gboolean kiln_array_has_floats (const KilnArray *self);

/* Returns the type of the elements, such as "float4" or "Body". */
char *kiln_array_dup_type_name (const KilnArray *self);

/* Returns what follows the dot for one of an element's values, such as "x" or "pos.x". Returns NULL
 * for a scalar. */
char *kiln_array_dup_component_name (const KilnArray *self, guint component);

/* Returns where the value at @index starts in the bytes. */
gsize kiln_array_get_offset (const KilnArray *self, gsize index);

gconstpointer kiln_array_get_value (const KilnArray *self, gsize index);
double kiln_array_get_double (const KilnArray *self, gsize index);

/* Whatever reads all values does so in blocks, which is several times faster than one by one. The
 * first returns a good number of values for a block of elements with @width values each. The second
 * stores @count values from the one at @start on; both make whole elements. */
gsize kiln_array_choose_block (gsize width);
void kiln_array_get_doubles (const KilnArray *self, gsize start, gsize count, double *numbers);

/* Writes the value at @index into @text, and returns @text. */
const char *
kiln_array_format_value (const KilnArray *self, gsize index, char text[KILN_SCALAR_TEXT_SIZE]);

/* Returns an element as text, such as "1.5", "(1, 0, 0.5, 1)" or "{id=3, mass=2}". */
char *kiln_array_format_element (const KilnArray *self, gsize element);

/* Names the value at @index as a kernel would: "out[12]", "out[3].y" or "bodies[3].mass". */
char *kiln_array_format_place (const KilnArray *self, const char *name, gsize index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnArray, kiln_array_unref)

G_END_DECLS
