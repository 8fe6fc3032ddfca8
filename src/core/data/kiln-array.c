#include "config.h"

#include "core/data/kiln-array.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "core/data/kiln-record-text.h"

#define BLOCK_VALUES 2048

static gsize
get_element_size (KilnElementType type, const KilnRecord *record)
{
  return record != NULL ? record->size : kiln_element_type_get_size (type);
}

static KilnArray *
new_take (KilnElementType type, KilnRecord *record, KilnShape shape, GBytes *bytes)
{
  KilnArray *self = g_atomic_rc_box_new0 (KilnArray);

  self->type = type;
  self->record = record != NULL ? kiln_record_ref (record) : NULL;
  self->shape = shape;
  self->length = shape.x * shape.y * shape.z;
  self->n_values = self->length * kiln_array_get_width (self);
  self->bytes = bytes;
  return self;
}

static KilnArray *
new_row (KilnElementType type, KilnRecord *record, GBytes *bytes)
{
  gsize size = get_element_size (type, record);
  gsize length = g_bytes_get_size (bytes) / size;

  return new_take (type, record, KILN_SHAPE (length, 1, 1),
                   g_bytes_new_from_bytes (bytes, 0, length * size));
}

KilnArray *
kiln_array_new (KilnElementType type, GBytes *bytes)
{
  return new_row (type, NULL, bytes);
}

KilnArray *
kiln_array_new_records (KilnRecord *record, GBytes *bytes)
{
  return new_row (KILN_ELEMENT_TYPE (UCHAR, 1), record, bytes);
}

KilnArray *
kiln_array_new_like (const KilnArray *model, GBytes *bytes)
{
  g_autoptr (KilnArray) row = new_row (model->type, model->record, bytes);

  return kiln_array_reshape (row, model->shape);
}

static gboolean
multiply (gsize factor, KilnShape shape, gsize *product)
{
  return g_size_checked_mul (product, factor, shape.x) &&
         g_size_checked_mul (product, *product, shape.y) &&
         g_size_checked_mul (product, *product, shape.z);
}

static KilnArray *
new_zeroed (KilnElementType type,
            KilnRecord *record,
            KilnShape shape,
            gpointer *data,
            GError **error)
{
  gpointer zeros = NULL;
  gsize size;

  if (multiply (get_element_size (type, record), shape, &size))
    zeros = g_try_malloc0 (MAX (size, 1));
  if (zeros == NULL)
    {
      g_set_error_literal (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SIZE,
                           _ ("there is not enough memory for so many values"));
      return NULL;
    }

  if (data != NULL)
    *data = zeros;
  return new_take (type, record, shape, g_bytes_new_take (zeros, size));
}

KilnArray *
kiln_array_new_zeroed (KilnElementType type, KilnShape shape, gpointer *data, GError **error)
{
  return new_zeroed (type, NULL, shape, data, error);
}

KilnArray *
kiln_array_new_zeroed_records (KilnRecord *record, KilnShape shape, gpointer *data, GError **error)
{
  return new_zeroed (KILN_ELEMENT_TYPE (UCHAR, 1), record, shape, data, error);
}

KilnArray *
kiln_array_ref (KilnArray *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  KilnArray *self = data;

  g_bytes_unref (self->bytes);
  g_clear_pointer (&self->record, kiln_record_unref);
  g_free (self->leaf_magnitudes);
}

void
kiln_array_unref (KilnArray *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

KilnArray *
kiln_array_reshape (KilnArray *self, KilnShape shape)
{
  KilnArray *reshaped;
  gsize length;

  if (!multiply (1, shape, &length) || length != self->length)
    return kiln_array_ref (self);

  reshaped = new_take (self->type, self->record, shape, g_bytes_ref (self->bytes));
  reshaped->levels = self->levels;
  return reshaped;
}

static gboolean
regroup (const KilnArray *self, KilnElementType type, KilnShape *shape, GError **error)
{
  gsize row = self->shape.x * self->type.width;
  gboolean has_rows = self->length > self->shape.x;
  g_autofree char *name = NULL;

  if (row == type.width && self->type.width != type.width)
    *shape = KILN_SHAPE (self->shape.y, self->shape.z, 1);
  else if (row % type.width == 0)
    *shape = KILN_SHAPE (row / type.width, self->shape.y, self->shape.z);
  else if (type.width % row == 0 && self->n_values % type.width == 0)
    *shape = KILN_SHAPE (self->n_values / type.width, 1, 1);
  else
    name = kiln_element_type_to_string (type);

  if (name == NULL)
    return TRUE;

  if (has_rows && type.width % row != 0)
    g_set_error (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SHAPE,
                 /* Translators: %s is a type such as float4 */
                 _ ("rows of length %zu do not make whole elements of %s"), row, name);
  else
    g_set_error (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SHAPE,
                 ngettext ("%zu value does not make whole elements of %s",
                           "%zu values do not make whole elements of %s", self->n_values),
                 self->n_values, name);
  return FALSE;
}

KilnArray *
kiln_array_convert (KilnArray *self, KilnElementType type, GError **error)
{
  g_autoptr (KilnArray) converted = NULL;
  KilnShape shape;
  guint8 *data;

  g_return_val_if_fail (self->record == NULL, NULL);

  if (kiln_element_type_equal (self->type, type))
    return kiln_array_ref (self);
  if (!regroup (self, type, &shape, error))
    return NULL;
  if (type.scalar == self->type.scalar && type.width != 3 && self->type.width != 3)
    return new_take (type, NULL, shape, g_bytes_ref (self->bytes));

  converted = kiln_array_new_zeroed (type, shape, (gpointer *) &data, error);
  return converted != NULL && kiln_array_convert_into (self, converted, data, error)
             ? g_steal_pointer (&converted)
             : NULL;
}

/* NumPy's doubles and longs mostly become floats and ints. Returns FALSE for any other case. */
static inline gboolean
store_quickly (KilnScalar scalar, double number, gpointer value)
{
  if (scalar == KILN_SCALAR_FLOAT && fabs (number) <= (double) G_MAXFLOAT)
    memcpy (value, &(float){ (float) number }, sizeof (float));
  else if (scalar == KILN_SCALAR_INT && fabs (number) <= G_MAXINT32 && (gint32) number == number)
    memcpy (value, &(gint32){ (gint32) number }, sizeof (gint32));
  else
    return FALSE;
  return TRUE;
}

gboolean
kiln_array_convert_into (const KilnArray *self,
                         const KilnArray *other,
                         guint8 *data,
                         GError **error)
{
  gsize block = kiln_array_choose_block (self->type.width);
  g_autofree double *numbers = g_new0 (double, block);

  for (gsize start = 0; start < self->n_values; start += block)
    {
      gsize end = MIN (start + block, self->n_values);

      kiln_array_get_doubles (self, start, end - start, numbers);
      for (gsize i = start; i < end; i++)
        {
          KilnScalar scalar = kiln_array_get_scalar (other, i);
          guint8 *value = data + kiln_array_get_offset (other, i);

          if (store_quickly (scalar, numbers[i - start], value) ||
              kiln_scalar_convert (scalar, self->type.scalar, kiln_array_get_value (self, i), value,
                                   error))
            continue;

          /* Translators: followed by a reason such as “0.5 does not fit int” */
          g_prefix_error (error, _ ("at index %zu, "), i);
          return FALSE;
        }
    }
  return TRUE;
}

gsize
kiln_array_get_element_size (const KilnArray *self)
{
  return get_element_size (self->type, self->record);
}

gboolean
kiln_array_has_floats (const KilnArray *self)
{
  return self->record != NULL ? self->record->has_floats : kiln_scalar_is_float (self->type.scalar);
}

char *
kiln_array_dup_type_name (const KilnArray *self)
{
  return self->record != NULL ? g_strdup (self->record->name)
                              : kiln_element_type_to_string (self->type);
}

char *
kiln_array_dup_component_name (const KilnArray *self, guint component)
{
  if (self->record != NULL)
    return kiln_record_dup_value_name (self->record, component);
  return g_strdup (kiln_element_type_get_component_name (self->type, component));
}

gsize
kiln_array_get_offset (const KilnArray *self, gsize index)
{
  gsize padding = self->type.width == 3 ? index / 3 : 0;
  const KilnRecord *record = self->record;

  if (record != NULL)
    return index / record->n_values * record->size + record->slots[index % record->n_values].offset;
  return (index + padding) * kiln_scalar_get_size (self->type.scalar);
}

gconstpointer
kiln_array_get_value (const KilnArray *self, gsize index)
{
  g_assert (index < self->n_values);

  return (const guint8 *) g_bytes_get_data (self->bytes, NULL) +
         kiln_array_get_offset (self, index);
}

double
kiln_array_get_double (const KilnArray *self, gsize index)
{
  return kiln_scalar_to_double (kiln_array_get_scalar (self, index),
                                kiln_array_get_value (self, index));
}

gsize
kiln_array_choose_block (gsize width)
{
  return MAX (BLOCK_VALUES / width, 1) * width;
}

void
kiln_array_get_doubles (const KilnArray *self, gsize start, gsize count, double *numbers)
{
  guint width = kiln_array_get_width (self);

  g_assert (start % width == 0 && count % width == 0 && start + count <= self->n_values);

  for (guint i = 0; i < width && count > 0; i++)
    kiln_scalar_to_doubles (kiln_array_get_scalar (self, i), kiln_array_get_value (self, start + i),
                            kiln_array_get_element_size (self), count / width, numbers + i, width);
}

const char *
kiln_array_format_value (const KilnArray *self, gsize index, char text[KILN_SCALAR_TEXT_SIZE])
{
  return kiln_scalar_format (kiln_array_get_scalar (self, index),
                             kiln_array_get_value (self, index), text);
}

char *
kiln_array_format_element (const KilnArray *self, gsize element)
{
  char value[KILN_SCALAR_TEXT_SIZE];
  guint width = self->type.width;
  GString *text;

  if (self->record != NULL)
    return kiln_record_format (self->record, (const guint8 *) g_bytes_get_data (self->bytes, NULL) +
                                                 element * self->record->size);
  if (width == 1)
    return g_strdup (kiln_array_format_value (self, element, value));

  text = g_string_new ("(");
  for (guint i = 0; i < width; i++)
    g_string_append_printf (text, "%s%s",
                            kiln_array_format_value (self, element * width + i, value),
                            i + 1 < width ? ", " : ")");
  return g_string_free (text, FALSE);
}

char *
kiln_array_format_place (const KilnArray *self, const char *name, gsize index)
{
  guint width = kiln_array_get_width (self);
  g_autofree char *component = kiln_array_dup_component_name (self, index % width);

  if (component == NULL)
    return g_strdup_printf ("%s[%zu]", name, index);
  return g_strdup_printf ("%s[%zu].%s", name, index / width, component);
}
