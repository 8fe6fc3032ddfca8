/* This file reads and writes NumPy's structured arrays. Their type is a Python list of fields, such
 * as [('pos', '<f4', (3,)), ('', '|V4'), ('id', '<i4')], in which each field follows the last. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/data/kiln-array-formats-private.h"
#include "core/data/kiln-field-match.h"
#include "core/data/kiln-npy-header.h"
#include "core/data/kiln-record-text.h"

#define MAX_NESTING 64

/* A header can describe a record of any size. This bounds the work that it may cause. */
#define MAX_NUMBERS ((gsize) 1 << 23)

/* The list of fields */

/* A Literal is a Python string, number, list or tuple. */
typedef struct
{
  char *text;
  GPtrArray *items; /* @items is NULL unless it is a list or a tuple. */
} Literal;

static void
literal_free (Literal *self)
{
  g_free (self->text);
  g_clear_pointer (&self->items, g_ptr_array_unref);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Literal, literal_free)

static char *
read_word (const char **cursor)
{
  const char *start = *cursor + (**cursor == 'u');
  const char *end = start + 1;

  if (g_ascii_isdigit (*start))
    {
      *cursor = start + strspn (start, G_CSET_DIGITS "L");
      return g_strndup (start, strspn (start, G_CSET_DIGITS));
    }
  if (*start != '\'' && *start != '"')
    return NULL;

  for (; *end != *start; end += *end == '\\' && end[1] != '\0' ? 2 : 1)
    if (*end == '\0')
      return NULL;
  *cursor = end + 1;
  return g_strndup (start + 1, end - start - 1);
}

static Literal *
read_literal (const char **cursor, guint nesting)
{
  g_autoptr (Literal) self = g_new0 (Literal, 1);
  char closer = **cursor == '[' ? ']' : ')';

  if (**cursor != '[' && **cursor != '(')
    return (self->text = read_word (cursor)) != NULL ? g_steal_pointer (&self) : NULL;

  self->items = g_ptr_array_new_with_free_func ((GDestroyNotify) literal_free);
  for (++*cursor; *(*cursor += strspn (*cursor, ", \n")) != closer;)
    {
      Literal *item = nesting < MAX_NESTING ? read_literal (cursor, nesting + 1) : NULL;

      if (item == NULL)
        return NULL;
      g_ptr_array_add (self->items, item);
    }
  ++*cursor;
  return g_steal_pointer (&self);
}

/* Returns NULL if @self has no such item. */
static const Literal *
get_item (const Literal *self, guint index)
{
  return self != NULL && self->items != NULL && index < self->items->len ? self->items->pdata[index]
                                                                         : NULL;
}

/* Matching */

/* A Source is one number in the file's record. */
typedef struct
{
  gsize offset;
  KilnScalar scalar;
  gboolean swapped;
} Source;

typedef struct
{
  KilnFieldMatch match;
  GArray *sources; /* There is one for each of the match's targets. */
  gsize size;
  gsize n_visits;
} Layout;

static void
layout_clear (Layout *self)
{
  kiln_field_match_clear (&self->match);
  g_clear_pointer (&self->sources, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Layout, layout_clear)

/* Returns 0 if @text is no count that Kiln can take. */
static gsize
read_count (const char *text)
{
  guint64 count = 0;

  return text != NULL && g_ascii_string_to_unsigned (text, 10, 0, MAX_NUMBERS, &count, NULL) ? count
                                                                                             : 0;
}

static gboolean
add_numbers (Layout *self, const char *name, const char *descr, gsize count, GError **error)
{
  const char *code = descr + strspn (descr, "<>|=");
  gboolean is_void = *code == 'V';
  KilnDtype dtype = { KILN_ELEMENT_TYPE (UCHAR, 1) };

  if (!is_void && !kiln_dtype_parse (&dtype, descr, error))
    {
      /* Translators: a field of a struct, before what is wrong with its value */
      g_prefix_error (error, _ ("field %s: "), name);
      return FALSE;
    }

  count *= is_void ? read_count (code + 1) : dtype.type.width;
  if (count == 0 || (self->n_visits += count) > MAX_NUMBERS)
    return kiln_npy_refuse_damaged (error);

  /* NumPy writes the gaps between fields as fields without a name. */
  if (is_void && (*name == '\0' || g_str_has_suffix (name, ".")))
    {
      self->size += count;
      return TRUE;
    }

  for (gsize i = 0; i < count; i++, self->size += kiln_scalar_get_size (dtype.type.scalar))
    g_array_append_vals (self->sources, &(Source){ self->size, dtype.type.scalar, dtype.swapped },
                         1);
  return kiln_field_match_add (&self->match, name, count, error);
}

static gboolean
add_fields (Layout *self, const char *prefix, const Literal *fields, GError **error);

/* Adds inner records with the axes of @shape from @axis on, one by one. */
static gboolean
add_records (Layout *self,
             const char *name,
             const Literal *fields,
             const Literal *shape,
             guint axis,
             GError **error)
{
  g_autofree char *prefix = g_strconcat (name, ".", NULL);

  if (get_item (shape, axis) == NULL)
    return add_fields (self, prefix, fields, error);

  for (gsize i = 0; i < read_count (get_item (shape, axis)->text); i++)
    {
      g_autofree char *item = g_strdup_printf ("%s[%zu]", name, i);

      if (!add_records (self, item, fields, shape, axis + 1, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
add_field (Layout *self,
           const char *name,
           const Literal *type,
           const Literal *shape,
           GError **error)
{
  gsize count = 1;

  for (guint axis = 0; get_item (shape, axis) != NULL; axis++)
    {
      count *= read_count (get_item (shape, axis)->text);
      if (count == 0 || count > MAX_NUMBERS || axis == KILN_NPY_MAX_AXES)
        return kiln_npy_refuse_damaged (error);
    }
  return type->text != NULL ? add_numbers (self, name, type->text, count, error)
                            : add_records (self, name, type, shape, 0, error);
}

static gboolean
add_fields (Layout *self, const char *prefix, const Literal *fields, GError **error)
{
  if (fields == NULL || fields->items == NULL || ++self->n_visits > MAX_NUMBERS)
    return kiln_npy_refuse_damaged (error);

  for (guint i = 0; i < fields->items->len; i++)
    {
      const Literal *field = get_item (fields, i);
      const Literal *name = get_item (field, 0);
      g_autofree char *path = NULL;

      /* A name may come after a title. */
      if (get_item (name, 1) != NULL)
        name = get_item (name, 1);
      if (get_item (field, 1) == NULL || name->text == NULL)
        return kiln_npy_refuse_damaged (error);

      path = g_strconcat (prefix, name->text, NULL);
      if (!add_field (self, path, get_item (field, 1), get_item (field, 2), error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_layout (Layout *self, const KilnNpyHeader *header, const KilnRecord *record, GError **error)
{
  const char *cursor = header->fields;
  g_autoptr (Literal) fields = read_literal (&cursor, 0);

  self->match = kiln_field_match_new (record);
  self->sources = g_array_new (FALSE, FALSE, sizeof (Source));
  return add_fields (self, "", fields, error) &&
         kiln_field_match_check_complete (&self->match, error) &&
         (self->size > 0 || kiln_npy_refuse_damaged (error));
}

/* Reading */

gboolean
kiln_npy_measure_records (GBytes *head,
                          const KilnRecord *record,
                          KilnExtent *extent,
                          GError **error)
{
  g_auto (KilnNpyHeader) header = { 0 };
  g_autoptr (GBytes) values = kiln_npy_header_read (&header, head, error);
  g_auto (Layout) layout = { 0 };

  if (values != NULL && header.fields == NULL)
    return kiln_npy_measure (head, KILN_ELEMENT_TYPE (UCHAR, 1), extent, error);
  if (values == NULL || !read_layout (&layout, &header, record, error))
    return FALSE;

  return (g_uint64_checked_mul (&extent->n_values, header.length, record->size) &&
          g_uint64_checked_mul (&extent->n_bytes, header.length, layout.size) &&
          g_uint64_checked_add (&extent->n_bytes, extent->n_bytes,
                                g_bytes_get_size (head) - g_bytes_get_size (values))) ||
         kiln_npy_refuse_damaged (error);
}

/* Returns whether the file's records are the device's already. */
static gboolean
is_native (const Layout *self)
{
  const KilnRecord *record = self->match.record;

  for (guint i = 0; i < self->sources->len; i++)
    {
      const Source *source = &g_array_index (self->sources, Source, i);
      guint target = g_array_index (self->match.targets, guint, i);

      if (target != KILN_NO_VALUE &&
          (source->swapped || source->scalar != record->slots[target].scalar ||
           source->offset != record->slots[target].offset))
        return FALSE;
    }
  return self->size == record->size &&
         memchr (self->match.is_given, FALSE, record->n_values) == NULL;
}

static gboolean
convert_record (const Layout *self, const guint8 *stored, guint8 *data, GError **error)
{
  const KilnRecord *record = self->match.record;

  for (guint i = 0; i < self->sources->len; i++)
    {
      const Source *source = &g_array_index (self->sources, Source, i);
      guint target = g_array_index (self->match.targets, guint, i);
      gsize size = source->swapped ? kiln_scalar_get_size (source->scalar) : 0;
      g_autofree char *name = NULL;
      guint8 reversed[sizeof (double)];

      for (gsize byte = 0; byte < size; byte++)
        reversed[byte] = stored[source->offset + size - 1 - byte];
      if (target == KILN_NO_VALUE ||
          kiln_scalar_convert (record->slots[target].scalar, source->scalar,
                               source->swapped ? reversed : stored + source->offset,
                               data + record->slots[target].offset, error))
        continue;

      name = kiln_record_dup_value_name (record, target);
      g_prefix_error (error, _ ("field %s: "), name);
      return FALSE;
    }
  return TRUE;
}

static KilnArray *
convert_records (const Layout *layout,
                 const KilnNpyHeader *header,
                 KilnRecord *record,
                 const guint8 *stored,
                 GError **error)
{
  guint8 *data;
  g_autoptr (KilnArray) array = kiln_array_new_zeroed_records (
      record, kiln_npy_header_get_shape (header), (gpointer *) &data, error);

  for (gsize i = 0; array != NULL && i < array->length; i++)
    if (!convert_record (layout,
                         stored + kiln_npy_header_get_stored_index (header, i) * layout->size,
                         data + i * record->size, error))
      {
        g_prefix_error (error, _ ("at index %zu, "), i);
        return NULL;
      }
  return g_steal_pointer (&array);
}

KilnArray *
kiln_npy_decode_records (GBytes *file, KilnRecord *record, GError **error)
{
  g_auto (KilnNpyHeader) header = { 0 };
  g_autoptr (GBytes) values = kiln_npy_header_read (&header, file, error);
  g_auto (Layout) layout = { 0 };
  g_autoptr (KilnArray) row = NULL;
  g_autoptr (GBytes) used = NULL;

  if (values != NULL && header.fields == NULL)
    return kiln_npy_decode (file, KILN_ELEMENT_TYPE (UCHAR, 1), error);
  if (values == NULL || !read_layout (&layout, &header, record, error))
    return NULL;
  if (header.length > g_bytes_get_size (values) / MAX (layout.size, 1))
    {
      kiln_npy_refuse_short (error);
      return NULL;
    }

  if (header.fortran_order || !is_native (&layout))
    return convert_records (&layout, &header, record, g_bytes_get_data (values, NULL), error);

  used = g_bytes_new_from_bytes (values, 0, header.length * record->size);
  row = kiln_array_new_records (record, used);
  return kiln_array_reshape (row, kiln_npy_header_get_shape (&header));
}

/* Writing */

/* The vectors of three in an array keep their fourth components, since an axis can have no gaps. */
static guint
count_components (const KilnField *field)
{
  if (field->record != NULL)
    return 1;
  return field->type.width == 3 && field->n_axes > 0 ? 4 : field->type.width;
}

static void
append_shape (GString *text, const KilnField *field)
{
  guint n_components = count_components (field);

  if (field->n_axes == 0 && n_components == 1)
    return;

  g_string_append (text, ", (");
  for (guint i = 0; i < field->n_axes; i++)
    g_string_append_printf (text, "%zu,", field->axes[i]);
  if (n_components > 1)
    g_string_append_printf (text, "%u,", n_components);
  g_string_append_c (text, ')');
}

static void
append_fields (GString *text, const KilnRecord *record)
{
  g_string_append_c (text, '[');
  for (guint i = 0; i < record->n_fields; i++)
    {
      const KilnField *field = &record->fields[i];
      gsize gap = kiln_record_get_gap_after (record, i);

      g_string_append_printf (text, "%s('%s', ", i > 0 ? ", " : "", field->name);
      if (field->record != NULL)
        append_fields (text, field->record);
      else
        kiln_dtype_append (text, field->type.scalar);
      append_shape (text, field);
      g_string_append_c (text, ')');

      if (count_components (field) == 3)
        gap += kiln_scalar_get_size (field->type.scalar);
      if (gap > 0)
        g_string_append_printf (text, ", ('', '|V%zu')", gap);
    }
  g_string_append_c (text, ']');
}

/* A kernel may leave anything in the padding. Without that, equal results make equal files. */
static void
clear_padding (const KilnRecord *record, char *data, gsize length)
{
  g_autofree char *mask = g_malloc0 (record->size);

  for (guint i = 0; i < record->n_values; i++)
    memset (mask + record->slots[i].offset, 0xff, kiln_scalar_get_size (record->slots[i].scalar));
  if (memchr (mask, 0, record->size) == NULL)
    return;

  for (gsize i = 0; i < length; i++, data += record->size)
    for (gsize byte = 0; byte < record->size; byte++)
      data[byte] = (char) (data[byte] & mask[byte]);
}

GBytes *
kiln_npy_encode_records (KilnArray *array, GError **error)
{
  g_autoptr (GString) descr = g_string_new (NULL);
  gsize size;
  const char *data = g_bytes_get_data (array->bytes, &size);
  GString *file;

  append_fields (descr, array->record);
  file = kiln_npy_header_write (descr->str, array->shape, 1, size);
  g_string_append_len (file, data, (gssize) size);
  clear_padding (array->record, file->str + file->len - size, array->length);
  return g_string_free_to_bytes (file);
}
