/* NumPy's .npy format has a magic string, a version, a Python dictionary of the type, order and
 * shape, and then the values. */

#include "config.h"

#include "core/data/kiln-npy-header.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/kiln-memory.h"
#include "core/kiln-regex.h"

#define MAGIC "\x93NUMPY"
#define MAGIC_SIZE (sizeof MAGIC - 1)
#define ALIGNMENT 64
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

static gboolean
refuse (GError **error, const char *reason)
{
  g_set_error_literal (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SYNTAX, reason);
  return FALSE;
}

gboolean
kiln_npy_refuse_damaged (GError **error)
{
  return refuse (error, _ ("its header is damaged"));
}

gboolean
kiln_npy_refuse_short (GError **error)
{
  return refuse (error, _ ("it is cut short"));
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

gboolean
kiln_dtype_parse (KilnDtype *self, const char *descr, GError **error)
{
  const char *code = descr + strspn (descr, "<>|=");

  self->swapped = (*descr == '<' || *descr == '>') && *descr != HOST_ORDER;
  for (gsize i = 0; i < G_N_ELEMENTS (dtypes); i++)
    if (g_str_equal (code, dtypes[i].code))
      {
        self->type = (KilnElementType){ dtypes[i].scalar, dtypes[i].width };
        return TRUE;
      }

  g_set_error (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SYNTAX,
               _ ("its type “%s” is not a number that OpenCL has"), descr);
  return FALSE;
}

void
kiln_dtype_append (GString *text, KilnScalar scalar)
{
  const Dtype *dtype = dtypes;

  while (dtype->scalar != scalar)
    dtype++;
  g_string_append_printf (text, "'%c%s'", kiln_scalar_get_size (scalar) > 1 ? HOST_ORDER : '|',
                          dtype->code);
}

static gboolean
parse_axes (KilnNpyHeader *self, char *text)
{
  self->length = 1;
  while (*(text += strspn (text, " ,L")) != '\0')
    {
      guint64 axis = g_ascii_strtoull (text, &text, 10);

      if (self->n_axes == KILN_NPY_MAX_AXES || axis >= G_MAXSSIZE ||
          !g_size_checked_mul (&self->length, self->length, axis))
        return FALSE;
      self->axes[self->n_axes++] = axis;
    }
  return TRUE;
}

static gboolean
parse_dictionary (KilnNpyHeader *self, const char *dictionary, GError **error)
{
  g_autofree char *descr =
      look_up (dictionary, "descr", "['\"]?(\\[(?s:.*)|[<>|=]?[A-Za-z][0-9]*)");
  g_autofree char *order = look_up (dictionary, "fortran_order", "(True|False)");
  g_autofree char *axes = look_up (dictionary, "shape", "\\(([0-9L, ]*)\\)");

  if (descr == NULL || order == NULL || axes == NULL || !parse_axes (self, axes))
    return kiln_npy_refuse_damaged (error);
  self->fortran_order = g_str_equal (order, "True") && self->n_axes > 1;
  if (*descr != '[')
    return kiln_dtype_parse (&self->dtype, descr, error);
  self->fields = g_steal_pointer (&descr);
  return TRUE;
}

GBytes *
kiln_npy_header_read (KilnNpyHeader *self, GBytes *file, GError **error)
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
      kiln_npy_refuse_short (error);
      return NULL;
    }

  dictionary = g_strndup ((const char *) data + start, length);
  if (version < 3)
    kiln_take_string (&dictionary,
                      g_convert (dictionary, -1, "UTF-8", "ISO-8859-1", NULL, NULL, NULL));
  else
    kiln_take_string (&dictionary, g_utf8_make_valid (dictionary, -1));
  if (!parse_dictionary (self, dictionary, error))
    return NULL;
  return g_bytes_new_from_bytes (file, start + length, size - start - length);
}

void
kiln_npy_header_clear (KilnNpyHeader *self)
{
  g_clear_pointer (&self->fields, g_free);
}

KilnShape
kiln_npy_header_get_shape (const KilnNpyHeader *self)
{
  KilnShape shape = { 1, 1, 1 };
  guint n_axes = self->n_axes;

  if (n_axes > 0)
    shape.x = self->axes[--n_axes];
  if (n_axes > 0)
    shape.y = self->axes[--n_axes];
  while (n_axes > 0)
    shape.z *= self->axes[--n_axes];
  return shape;
}

/* In Fortran's order it is the first axis that varies fastest. */
gsize
kiln_npy_header_get_stored_index (const KilnNpyHeader *self, gsize index)
{
  gsize stored = 0;

  if (!self->fortran_order)
    return index;
  for (guint axis = self->n_axes; axis-- > 0; index /= self->axes[axis])
    stored = stored * self->axes[axis] + index % self->axes[axis];
  return stored;
}

static char *
write_dictionary (const char *descr, KilnShape shape, guint width)
{
  gboolean has_rows = shape.y * shape.z > 1;
  GString *text = g_string_new (NULL);

  g_string_printf (text, "{'descr': %s, 'fortran_order': False, 'shape': (", descr);
  if (shape.z > 1)
    g_string_append_printf (text, "%zu, ", shape.z);
  if (has_rows)
    g_string_append_printf (text, "%zu, ", shape.y);
  g_string_append_printf (text, "%zu", shape.x);
  if (width > 1)
    g_string_append_printf (text, ", %u", width);
  else if (!has_rows)
    g_string_append_c (text, ',');
  return g_string_free (g_string_append (text, "), }"), FALSE);
}

/* Version 2 has room for a longer dictionary, and version 3 also for names beyond ASCII. */
GString *
kiln_npy_header_write (const char *descr, KilnShape shape, guint width, gsize size)
{
  g_autofree char *dictionary = write_dictionary (descr, shape, width);
  gsize used = strlen (dictionary);
  char version = (char) (!g_str_is_ascii (dictionary) ? 3 : used > G_MAXUINT16 - ALIGNMENT ? 2 : 1);
  gsize start = MAGIC_SIZE + 2 + (version == 1 ? 2 : 4);
  gsize end = (start + used + ALIGNMENT) / ALIGNMENT * ALIGNMENT;
  GString *text = g_string_sized_new (end + size);

  g_string_append (text, MAGIC);
  g_string_append_c (text, version);
  g_string_append_c (text, 0);
  for (gsize length = end - start; text->len < start; length >>= 8)
    g_string_append_c (text, (char) (length & 0xff));
  g_string_append (text, dictionary);
  while (text->len + 1 < end)
    g_string_append_c (text, ' ');
  return g_string_append_c (text, '\n');
}
