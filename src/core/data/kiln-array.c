#include "config.h"

#include "core/data/kiln-array.h"

#include <glib/gi18n-lib.h>

static KilnArray *
new_take (KilnElementType type, KilnShape shape, GBytes *bytes)
{
  KilnArray *self = g_atomic_rc_box_new0 (KilnArray);

  self->type = type;
  self->shape = shape;
  self->length = shape.x * shape.y * shape.z;
  self->n_values = self->length * type.width;
  self->bytes = bytes;
  return self;
}

KilnArray *
kiln_array_new (KilnElementType type, GBytes *bytes)
{
  gsize size = kiln_element_type_get_size (type);
  gsize length = g_bytes_get_size (bytes) / size;

  return new_take (type, KILN_SHAPE (length, 1, 1),
                   g_bytes_new_from_bytes (bytes, 0, length * size));
}

static gboolean
multiply (gsize factor, KilnShape shape, gsize *product)
{
  return g_size_checked_mul (product, factor, shape.x) &&
         g_size_checked_mul (product, *product, shape.y) &&
         g_size_checked_mul (product, *product, shape.z);
}

KilnArray *
kiln_array_new_zeroed (KilnElementType type, KilnShape shape, gpointer *data, GError **error)
{
  gpointer zeros = NULL;
  gsize size;

  if (multiply (kiln_element_type_get_size (type), shape, &size))
    zeros = g_try_malloc0 (MAX (size, 1));
  if (zeros == NULL)
    {
      g_set_error_literal (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SIZE,
                           _ ("there is not enough memory for so many values"));
      return NULL;
    }

  if (data != NULL)
    *data = zeros;
  return new_take (type, shape, g_bytes_new_take (zeros, size));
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

  reshaped = new_take (self->type, shape, g_bytes_ref (self->bytes));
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

  if (kiln_element_type_equal (self->type, type))
    return kiln_array_ref (self);
  if (!regroup (self, type, &shape, error))
    return NULL;
  if (type.scalar == self->type.scalar && type.width != 3 && self->type.width != 3)
    return new_take (type, shape, g_bytes_ref (self->bytes));

  converted = kiln_array_new_zeroed (type, shape, (gpointer *) &data, error);
  if (converted == NULL)
    return NULL;

  for (gsize i = 0; i < self->n_values; i++)
    if (!kiln_scalar_convert (type.scalar, self->type.scalar, kiln_array_get_value (self, i),
                              data + kiln_array_get_offset (converted, i), error))
      {
        /* Translators: followed by a reason such as “0.5 does not fit int” */
        g_prefix_error (error, _ ("at index %zu, "), i);
        return NULL;
      }
  return g_steal_pointer (&converted);
}

gsize
kiln_array_get_offset (const KilnArray *self, gsize index)
{
  gsize padding = self->type.width == 3 ? index / 3 : 0;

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
  return kiln_scalar_to_double (self->type.scalar, kiln_array_get_value (self, index));
}

const char *
kiln_array_format_value (const KilnArray *self, gsize index, char text[KILN_SCALAR_TEXT_SIZE])
{
  return kiln_scalar_format (self->type.scalar, kiln_array_get_value (self, index), text);
}

char *
kiln_array_format_element (const KilnArray *self, gsize element)
{
  char value[KILN_SCALAR_TEXT_SIZE];
  guint width = self->type.width;
  GString *text;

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
  guint width = self->type.width;

  if (width == 1)
    return g_strdup_printf ("%s[%zu]", name, index);
  return g_strdup_printf ("%s[%zu].%s", name, index / width,
                          kiln_element_type_get_component_name (self->type, index % width));
}
