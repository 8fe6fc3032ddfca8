/* NumPy's .npy format has a magic string, a version, a Python dictionary of the type, order and
 * shape, and then the values. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/data/kiln-array-formats-private.h"
#include "core/kiln-regex.h"

#define MAGIC "\x93NUMPY"
#define MAGIC_SIZE (sizeof MAGIC - 1)
#define ALIGNMENT 64
#define MAX_AXES 64
#define HOST_ORDER (G_BYTE_ORDER == G_LITTLE_ENDIAN ? '<' : '>')

typedef struct
{
  const char *code;
  KilnScalar scalar;
  guint width;
} Dtype;

/* Kiln writes the first type that is listed for each scalar. */
static const Dtype dtypes[] = {
  { "i1", KILN_SCALAR_CHAR, 1 },   { "u1", KILN_SCALAR_UCHAR, 1 },   { "i2", KILN_SCALAR_SHORT, 1 },
  { "u2", KILN_SCALAR_USHORT, 1 }, { "i4", KILN_SCALAR_INT, 1 },     { "u4", KILN_SCALAR_UINT, 1 },
  { "i8", KILN_SCALAR_LONG, 1 },   { "u8", KILN_SCALAR_ULONG, 1 },   { "f2", KILN_SCALAR_HALF, 1 },
  { "f4", KILN_SCALAR_FLOAT, 1 },  { "f8", KILN_SCALAR_DOUBLE, 1 },  { "b1", KILN_SCALAR_UCHAR, 1 },
  { "c8", KILN_SCALAR_FLOAT, 2 },  { "c16", KILN_SCALAR_DOUBLE, 2 },
};

typedef struct
{
  KilnElementType type;
  gboolean swapped;
  gboolean fortran_order;
  gsize axes[MAX_AXES];
  guint n_axes;
  gsize length;
} Header;

static gboolean
refuse (GError **error, const char *reason)
{
  g_set_error_literal (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SYNTAX, reason);
  return FALSE;
}

/* Returns what the one group in @value_pattern matches. */
static char *
look_up (const char *dictionary, const char *key, const char *value_pattern)
{
  g_autofree char *pattern = g_strdup_printf ("['\"]%s['\"]\\s*:\\s*%s", key, value_pattern);
  g_autoptr (GRegex) regex = kiln_regex_new (pattern, 0);
  g_autoptr (GMatchInfo) match = NULL;

  return g_regex_match (regex, dictionary, 0, &match) ? g_match_info_fetch (match, 1) : NULL;
}

static gboolean
parse_dtype (Header *header, const char *descr, GError **error)
{
  const char *code = descr + strspn (descr, "<>|=");

  header->swapped = (*descr == '<' || *descr == '>') && *descr != HOST_ORDER;
  for (gsize i = 0; i < G_N_ELEMENTS (dtypes); i++)
    if (g_str_equal (code, dtypes[i].code))
      {
        header->type = (KilnElementType){ dtypes[i].scalar, dtypes[i].width };
        return TRUE;
      }

  if (*descr == '[')
    return refuse (error, _ ("it holds records; save an array of plain numbers, or save the "
                             "records as raw bytes with tofile()"));
  g_set_error (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SYNTAX,
               _ ("its type “%s” is not a number that OpenCL has"), descr);
  return FALSE;
}

static gboolean
parse_axes (Header *header, char *text)
{
  header->length = 1;
  while (*(text += strspn (text, " ,L")) != '\0')
    {
      guint64 axis = g_ascii_strtoull (text, &text, 10);

      if (header->n_axes == MAX_AXES || axis >= G_MAXSSIZE ||
          !g_size_checked_mul (&header->length, header->length, axis))
        return FALSE;
      header->axes[header->n_axes++] = axis;
    }
  return TRUE;
}

static gboolean
parse_dictionary (Header *header, const char *dictionary, GError **error)
{
  g_autofree char *descr = look_up (dictionary, "descr", "['\"]?(\\[|[<>|=]?[A-Za-z][0-9]*)");
  g_autofree char *order = look_up (dictionary, "fortran_order", "(True|False)");
  g_autofree char *axes = look_up (dictionary, "shape", "\\(([0-9L, ]*)\\)");

  if (descr == NULL || order == NULL || axes == NULL || !parse_axes (header, axes))
    return refuse (error, _ ("its header is damaged"));
  header->fortran_order = g_str_equal (order, "True") && header->n_axes > 1;
  return parse_dtype (header, descr, error);
}

/* Reads the header, and returns the bytes after it. */
static GBytes *
read_header (Header *header, GBytes *file, GError **error)
{
  g_autofree char *dictionary = NULL;
  gsize size, start, length = 0;
  const guint8 *data = g_bytes_get_data (file, &size);
  guint version = size > MAGIC_SIZE ? data[MAGIC_SIZE] : 0;

  if (version == 0 || memcmp (data, MAGIC, MAGIC_SIZE) != 0)
    {
      refuse (error, _ ("it is not a NumPy file"));
      return NULL;
    }
  if (version > 3)
    {
      g_set_error (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SYNTAX,
                   _ ("it is in version %u of NumPy’s format, and Kiln reads 1 to 3"), version);
      return NULL;
    }

  start = MAGIC_SIZE + 2 + (version == 1 ? 2 : 4);
  for (gsize i = start - 1; start <= size && i >= MAGIC_SIZE + 2; i--)
    length = length << 8 | data[i];
  if (start > size || length > size - start)
    {
      refuse (error, _ ("it is cut short"));
      return NULL;
    }

  dictionary = g_strndup ((const char *) data + start, length);
  if (!parse_dictionary (header, dictionary, error))
    return NULL;
  return g_bytes_new_from_bytes (file, start + length, size - start - length);
}

static KilnShape
get_shape (const Header *header)
{
  KilnShape shape = { 1, 1, 1 };
  guint n_axes = header->n_axes;

  if (n_axes > 0)
    shape.x = header->axes[--n_axes];
  if (n_axes > 0)
    shape.y = header->axes[--n_axes];
  while (n_axes > 0)
    shape.z *= header->axes[--n_axes];
  return shape;
}

/* In Fortran's order it is the first axis that varies fastest. */
static gsize
get_stored_index (const Header *header, gsize index)
{
  gsize stored = 0;

  if (!header->fortran_order)
    return index;
  for (guint axis = header->n_axes; axis-- > 0; index /= header->axes[axis])
    stored = stored * header->axes[axis] + index % header->axes[axis];
  return stored;
}

gboolean
kiln_npy_measure (GBytes *head, KilnElementType type, KilnExtent *extent, GError **error)
{
  Header header = { 0 };
  g_autoptr (GBytes) values = read_header (&header, head, error);

  if (values == NULL)
    return FALSE;
  if (!g_uint64_checked_mul (&extent->n_bytes, header.length,
                             kiln_element_type_get_size (header.type)) ||
      !g_uint64_checked_add (&extent->n_bytes, extent->n_bytes,
                             g_bytes_get_size (head) - g_bytes_get_size (values)))
    return refuse (error, _ ("its header is damaged"));

  extent->n_values = (guint64) header.length * header.type.width;
  return TRUE;
}

KilnArray *
kiln_npy_decode (GBytes *file, KilnElementType type, GError **error)
{
  Header header = { 0 };
  g_autoptr (GBytes) values = read_header (&header, file, error);
  gsize size, flip;
  const guint8 *stored;
  KilnArray *array;
  guint8 *data;

  if (values == NULL)
    return NULL;

  size = kiln_element_type_get_size (header.type);
  if (header.length > g_bytes_get_size (values) / size)
    {
      refuse (error, _ ("it is cut short"));
      return NULL;
    }

  array = kiln_array_new_zeroed (header.type, get_shape (&header), (gpointer *) &data, error);
  if (array == NULL || array->length == 0)
    return array;

  stored = g_bytes_get_data (values, NULL);
  if (!header.swapped && !header.fortran_order)
    {
      memcpy (data, stored, array->length * size);
      return array;
    }

  flip = header.swapped ? kiln_scalar_get_size (header.type.scalar) - 1 : 0;
  for (gsize i = 0; i < array->length; i++)
    {
      const guint8 *element = stored + get_stored_index (&header, i) * size;

      for (gsize byte = 0; byte < size; byte++)
        *data++ = element[byte ^ flip];
    }
  return array;
}

static GString *
write_header (const KilnArray *array)
{
  GString *text = g_string_new_len (MAGIC "\1\0\0\0", MAGIC_SIZE + 4);
  gboolean has_order = kiln_scalar_get_size (array->type.scalar) > 1;
  const Dtype *dtype = dtypes;
  gsize length;

  while (dtype->scalar != array->type.scalar)
    dtype++;

  g_string_append_printf (text, "{'descr': '%c%s', 'fortran_order': False, 'shape': (",
                          has_order ? HOST_ORDER : '|', dtype->code);
  if (array->shape.z > 1)
    g_string_append_printf (text, "%zu, ", array->shape.z);
  if (array->length > array->shape.x)
    g_string_append_printf (text, "%zu, ", array->shape.y);
  g_string_append_printf (text, "%zu", array->shape.x);
  if (array->type.width > 1)
    g_string_append_printf (text, ", %u", array->type.width);
  else if (array->length == array->shape.x)
    g_string_append_c (text, ',');
  g_string_append (text, "), }");

  while ((text->len + 1) % ALIGNMENT != 0)
    g_string_append_c (text, ' ');
  g_string_append_c (text, '\n');

  length = text->len - MAGIC_SIZE - 4;
  text->str[MAGIC_SIZE + 2] = (char) (length & 0xff);
  text->str[MAGIC_SIZE + 3] = (char) (length >> 8);
  return text;
}

GBytes *
kiln_npy_encode (KilnArray *array, GError **error)
{
  g_autoptr (KilnArray) unpadded =
      kiln_array_convert (array, (KilnElementType){ array->type.scalar, 1 }, error);
  GString *file;

  if (unpadded == NULL)
    return NULL;

  file = write_header (array);
  g_string_append_len (file, g_bytes_get_data (unpadded->bytes, NULL),
                       g_bytes_get_size (unpadded->bytes));
  return g_string_free_to_bytes (file);
}
