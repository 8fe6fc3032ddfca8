/* This file reads and writes NumPy's arrays of plain numbers. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/data/kiln-array-formats-private.h"
#include "core/data/kiln-npy-header.h"

static GBytes *
read_plain_header (KilnNpyHeader *header, GBytes *file, GError **error)
{
  g_autoptr (GBytes) values = kiln_npy_header_read (header, file, error);

  if (values == NULL || header->fields == NULL)
    return g_steal_pointer (&values);
  g_set_error_literal (
      error, KILN_DATA_ERROR, KILN_DATA_ERROR_SYNTAX,
      _ ("it holds records, which suit only a struct whose fields Kiln knows; save an array "
         "of plain numbers, or save the records as raw bytes with tofile()"));
  return NULL;
}

gboolean
kiln_npy_measure (GBytes *head, KilnElementType type, KilnExtent *extent, GError **error)
{
  g_auto (KilnNpyHeader) header = { 0 };
  g_autoptr (GBytes) values = read_plain_header (&header, head, error);

  if (values == NULL)
    return FALSE;
  if (!g_uint64_checked_mul (&extent->n_bytes, header.length,
                             kiln_element_type_get_size (header.dtype.type)) ||
      !g_uint64_checked_add (&extent->n_bytes, extent->n_bytes,
                             g_bytes_get_size (head) - g_bytes_get_size (values)))
    return kiln_npy_refuse_damaged (error);

  extent->n_values = (guint64) header.length * header.dtype.type.width;
  return TRUE;
}

static KilnArray *
decode_scalars (KilnNpyHeader *header, GBytes *file, GError **error)
{
  g_autoptr (GBytes) values = read_plain_header (header, file, error);
  gsize size, flip;
  const guint8 *stored;
  KilnArray *array;
  guint8 *data;

  if (values == NULL)
    return NULL;

  size = kiln_element_type_get_size (header->dtype.type);
  if (header->length > g_bytes_get_size (values) / size)
    {
      kiln_npy_refuse_short (error);
      return NULL;
    }

  if (!header->dtype.swapped && !header->fortran_order)
    {
      g_autoptr (GBytes) used = g_bytes_new_from_bytes (values, 0, header->length * size);
      g_autoptr (KilnArray) row = kiln_array_new (header->dtype.type, used);

      return kiln_array_reshape (row, kiln_npy_header_get_shape (header));
    }

  array = kiln_array_new_zeroed (header->dtype.type, kiln_npy_header_get_shape (header),
                                 (gpointer *) &data, error);
  if (array == NULL || array->length == 0)
    return array;

  stored = g_bytes_get_data (values, NULL);
  flip = header->dtype.swapped ? kiln_scalar_get_size (header->dtype.type.scalar) - 1 : 0;
  for (gsize i = 0; i < array->length; i++)
    {
      const guint8 *element = stored + kiln_npy_header_get_stored_index (header, i) * size;

      for (gsize byte = 0; byte < size; byte++)
        *data++ = element[byte ^ flip];
    }
  return array;
}

KilnArray *
kiln_npy_decode (GBytes *file, KilnElementType type, GError **error)
{
  g_auto (KilnNpyHeader) header = { 0 };
  g_autoptr (KilnArray) scalars = decode_scalars (&header, file, error);
  g_autoptr (KilnArray) vectors = NULL;

  if (scalars == NULL || header.n_axes < 4 || type.width == 1 || scalars->shape.x != type.width)
    return g_steal_pointer (&scalars);

  /* A shape has no room for a volume's three axes and its vectors' one. */
  vectors = kiln_array_convert (scalars, type, error);
  header.n_axes--;
  return vectors != NULL ? kiln_array_reshape (vectors, kiln_npy_header_get_shape (&header)) : NULL;
}

GBytes *
kiln_npy_encode (KilnArray *array, GError **error)
{
  gsize used = kiln_scalar_get_size (array->type.scalar) * array->type.width;
  gsize each = kiln_array_get_element_size (array);
  const char *data = g_bytes_get_data (array->bytes, NULL);
  g_autoptr (GString) descr = g_string_new (NULL);
  GString *file;

  kiln_dtype_append (descr, array->type.scalar);
  file = kiln_npy_header_write (descr->str, array->shape, array->type.width, array->length * used);
  if (used == each)
    g_string_append_len (file, data, (gssize) (array->length * each));
  for (gsize i = 0; used < each && i < array->length; i++)
    g_string_append_len (file, data + i * each, (gssize) used);
  return g_string_free_to_bytes (file);
}
