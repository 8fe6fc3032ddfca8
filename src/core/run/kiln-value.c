#include "config.h"

#include "core/run/kiln-value.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/data/kiln-array-file.h"
#include "core/kiln-paths.h"
#include "core/kiln-regex.h"
#include "core/run/kiln-arithmetic.h"
#include "core/run/kiln-record-value.h"
#include "core/run/kiln-setup.h"

#define OPENERS "([{"
#define CLOSERS ")]}"

typedef struct
{
  const KilnParameter *parameter;
  const KilnValueContext *context;
  KilnElementType type;
  gsize element_size;
  KilnValue *value;
} Reader;

/* @operands are what follows the word, split at the colons. */
typedef KilnArray *(*Maker) (const Reader *self, char **operands, GError **error);

static gboolean
refuse_form (const Reader *self, GError **error)
{
  g_autofree char *type = kiln_parameter_describe_type (self->parameter);
  g_autofree char *forms = kiln_parameter_describe_values (self->parameter);

  /* Translators: a type such as “float4”, and the forms of its values */
  g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP, _ ("a parameter of type %s takes %s"),
               type, forms);
  return FALSE;
}

static gboolean
check_size (const Reader *self, guint64 count, gsize each, GError **error)
{
  GFormatSizeFlags flags = G_FORMAT_SIZE_IEC_UNITS | G_FORMAT_SIZE_LONG_FORMAT;
  g_autofree char *needed = NULL;
  g_autofree char *allowed = NULL;
  guint64 size;

  if (!g_uint64_checked_mul (&size, count, each))
    size = G_MAXUINT64;
  if (size <= self->context->max_size)
    return TRUE;

  needed = g_format_size_full (size, flags);
  allowed = g_format_size_full (self->context->max_size, flags);
  g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
               self->parameter->kind == KILN_PARAMETER_LOCAL
                   ? _ ("too much local memory: it needs %s, but the device allows %s")
                   : _ ("too large: it needs %s, but the device allows %s"),
               needed, allowed);
  return FALSE;
}

/* Returns whether nothing is known of the type but perhaps its size. */
static gboolean
is_opaque (const Reader *self)
{
  return self->parameter->is_raw && self->parameter->record == NULL;
}

static KilnArray *
wrap (const Reader *self, GBytes *bytes)
{
  KilnRecord *record = self->parameter->record;

  return record != NULL ? kiln_array_new_records (record, bytes)
                        : kiln_array_new (self->type, bytes);
}

/* Numbers */

/* A bracket that is not closed within an item of a list only groups. */
static void
blank_grouping (char *part)
{
  int depth = 0;

  for (const char *p = part; *p != '\0'; p++)
    depth += (strchr (OPENERS, *p) != NULL) - (strchr (CLOSERS, *p) != NULL);
  for (char *p = part; depth > 0 && *p != '\0' && strchr (OPENERS " ", *p) != NULL; p++)
    {
      depth -= *p != ' ';
      *p = ' ';
    }
  for (gsize i = strlen (part); depth < 0 && i-- > 0 && strchr (CLOSERS " ", part[i]) != NULL;)
    {
      depth += part[i] != ' ';
      part[i] = ' ';
    }
}

/* Splits a list, which may also be written as OpenCL C, Python or Kiln itself writes it. */
static GStrv
split_list (const Reader *self, const char *text)
{
  g_autofree char *type = kiln_element_type_to_string (self->type);
  g_autofree char *cast = g_strconcat ("(", type, ")", NULL);
  GStrv parts = kiln_arithmetic_split (text + (g_str_has_prefix (text, cast) ? strlen (cast) : 0));

  for (char **part = parts; *part != NULL && parts[1] != NULL; part++)
    blank_grouping (*part);
  return parts;
}

/* A single number stands for each component of one element. */
static KilnArray *
read_list (const Reader *self, const char *text, GError **error)
{
  g_auto (GStrv) parts = split_list (self, text);
  guint count = g_strv_length (parts);
  g_autoptr (KilnArray) array = NULL;
  guint8 *data;

  if (self->parameter->record != NULL)
    return kiln_record_value_read (self->parameter->record, text, self->context->options, error);
  if (count == 0 || (count > 1 && count % self->type.width != 0))
    {
      g_autofree char *type = kiln_element_type_to_string (self->type);

      g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                   ngettext ("%u number does not make whole elements of type %s",
                             "%u numbers do not make whole elements of type %s", count),
                   count, type);
      return NULL;
    }

  array = kiln_array_new_zeroed (self->type, KILN_SHAPE (MAX (count / self->type.width, 1), 1, 1),
                                 (gpointer *) &data, error);
  for (gsize i = 0; array != NULL && i < array->n_values; i++)
    if (!kiln_arithmetic_read_scalar (parts[i % count], self->context->options, self->type.scalar,
                                      data + kiln_array_get_offset (array, i), error))
      return NULL;
  return g_steal_pointer (&array);
}

/* Generators */

static GBytes *
make_part (const KilnGenerator *generator, guint64 start, guint64 size, GError **error)
{
  gpointer data = size <= G_MAXSIZE ? g_try_malloc (size) : NULL;

  if (data == NULL)
    {
      g_set_error_literal (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SIZE,
                           _ ("there is not enough memory for so many values"));
      return NULL;
    }
  kiln_generator_make (generator, start, data, size);
  return g_bytes_new_take (data, size);
}

/* A worker knows no layouts, so such structs are made here, and have no generator. */
static KilnArray *
count_through_fields (const Reader *self, GError **error)
{
  KilnGenerator generator = self->value->generator;
  guint8 *data;
  KilnArray *array = kiln_array_new_zeroed_records (self->parameter->record, self->value->shape,
                                                    (gpointer *) &data, error);

  self->value->generator.kind = KILN_GENERATOR_NONE;
  for (gsize i = 0; array != NULL && i < array->n_values; i++)
    {
      KilnScalar scalar = kiln_array_get_scalar (array, i);
      gsize size = kiln_scalar_get_size (scalar);
      guint64 number;

      generator.type = (KilnElementType){ scalar, 1 };
      kiln_generator_make (&generator, i * size, &number, size);
      memcpy (data + kiln_array_get_offset (array, i), &number, size);
    }
  return array;
}

gboolean
kiln_parse_byte_count (const char *text, guint64 *bytes)
{
  g_autofree char *digits =
      g_str_has_suffix (text, "B") ? g_strndup (text, strlen (text) - 1) : NULL;

  return digits != NULL && g_ascii_string_to_unsigned (digits, 10, 0, G_MAXINT64, bytes, NULL);
}

/* Reads a count or a shape. A count of bytes is rounded up to whole elements. */
static gboolean
read_count (const Reader *self, const char *text, guint64 sizes[3], GError **error)
{
  guint64 bytes;

  if (kiln_parse_byte_count (text, &bytes) && bytes > 0)
    {
      sizes[0] = (bytes - 1) / self->element_size + 1;
      sizes[1] = sizes[2] = 1;
    }
  else if (kiln_arithmetic_read_sizes (text, self->context->options, sizes, error) == 0)
    return FALSE;
  return check_size (self, kiln_sizes_multiply (sizes), self->element_size, error);
}

/* Completes the value's generator, and returns its head. */
static KilnArray *
generate (const Reader *self, KilnGeneratorKind kind, const char *count, GError **error)
{
  KilnValue *value = self->value;
  g_autoptr (GBytes) head = NULL;
  guint64 sizes[3];

  if (!read_count (self, count, sizes, error))
    return NULL;

  value->generator.kind = kind;
  value->generator.type = self->type;
  value->size = kiln_sizes_multiply (sizes) * self->element_size;
  if (is_opaque (self))
    sizes[0] *= self->element_size;
  value->shape = KILN_SHAPE (sizes[0], sizes[1], sizes[2]);

  if (self->parameter->record != NULL &&
      (kind == KILN_GENERATOR_IOTA || kind == KILN_GENERATOR_RANDOM))
    return count_through_fields (self, error);

  head = make_part (&value->generator, 0, kiln_value_measure_head (value, value->size), error);
  return head != NULL ? wrap (self, head) : NULL;
}

static KilnArray *
generate_zeros (const Reader *self, char **operands, GError **error)
{
  return generate (self, KILN_GENERATOR_ZEROS, operands[0], error);
}

static KilnArray *
generate_fill (const Reader *self, char **operands, GError **error)
{
  g_autoptr (KilnArray) pattern = read_list (self, operands[1], error);

  if (pattern == NULL)
    return NULL;
  self->value->generator.pattern = g_bytes_ref (pattern->bytes);
  return generate (self, KILN_GENERATOR_FILL, operands[0], error);
}

static KilnArray *
generate_iota (const Reader *self, char **operands, GError **error)
{
  return generate (self, KILN_GENERATOR_IOTA, operands[0], error);
}

static KilnArray *
generate_random (const Reader *self, char **operands, GError **error)
{
  gint64 seed = self->context->seed;

  if (operands[1] != NULL &&
      !kiln_arithmetic_evaluate (operands[1], self->context->options, &seed, error))
    return NULL;
  self->value->generator.seed = seed;
  return generate (self, KILN_GENERATOR_RANDOM, operands[0], error);
}

static KilnArray *
take_bytes (const Reader *self, GBytes *bytes, GError **error)
{
  gsize size = g_bytes_get_size (bytes);

  if (size > 0 && size % self->element_size == 0)
    return wrap (self, bytes);

  g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
               ngettext ("%zu byte does not make whole elements, which have %zu each",
                         "%zu bytes do not make whole elements, which have %zu each", size),
               size, self->element_size);
  return NULL;
}

static KilnArray *
generate_bytes (const Reader *self, char **operands, GError **error)
{
  g_autoptr (GByteArray) array = g_byte_array_new ();
  g_autoptr (GBytes) bytes = NULL;

  for (const char *p = operands[0]; *(p += strspn (p, " ")) != '\0'; p += 2)
    {
      guint8 byte;

      if (!g_ascii_isxdigit (p[0]) || !g_ascii_isxdigit (p[1]))
        {
          g_set_error_literal (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                               _ ("bytes are pairs of hexadecimal digits, as in bytes:0000803f"));
          return NULL;
        }
      byte = g_ascii_xdigit_value (p[0]) * 16 + g_ascii_xdigit_value (p[1]);
      g_byte_array_append (array, &byte, 1);
    }

  bytes = g_byte_array_free_to_bytes (g_steal_pointer (&array));
  return take_bytes (self, bytes, error);
}

static const struct
{
  const char *word;
  guint min_operands;
  guint max_operands;
  gboolean suits_raw;
  Maker generate;
} forms[] = {
  { "zeros", 1, 1, TRUE, generate_zeros }, { "fill", 2, 2, FALSE, generate_fill },
  { "iota", 1, 1, FALSE, generate_iota },  { "random", 1, 2, FALSE, generate_random },
  { "bytes", 1, 1, TRUE, generate_bytes },
};

/* An array with as many axes as its image has one channel. With one more axis it may have two. A
 * last axis of four is always the usual four. */
static KilnArray *
load_image (const Reader *self, const char *path, guint64 most, GError **error)
{
  guint n_dimensions = kiln_image_kind_count_dimensions (self->parameter->image_kind);
  KilnElementType type = { self->type.scalar, 1 };
  g_autoptr (KilnArray) scalars = kiln_array_load (path, type, most, error);
  guint n_axes;

  if (scalars == NULL)
    return NULL;

  n_axes = scalars->shape.z > 1 ? 3 : scalars->shape.y > 1 ? 2 : 1;
  if (n_axes == n_dimensions + 1 && scalars->shape.x == 2)
    type.width = 2;
  else if (n_axes != n_dimensions || scalars->shape.x == self->type.width)
    return kiln_array_load (path, self->type, most, error);
  return kiln_array_convert (scalars, type, error);
}

/* An application may make a buffer of any size, so the last element is filled up with zeros. */
static KilnArray *
load_recorded (const Reader *self, const char *path, guint64 most, GError **error)
{
  g_autoptr (KilnArray) raw = kiln_array_load (path, KILN_ELEMENT_TYPE (UCHAR, 1), most, error);
  g_autoptr (GBytes) padded = NULL;
  gsize size;

  if (raw == NULL || !check_size (self, raw->length, 1, error))
    return NULL;
  if (raw->length % self->element_size == 0)
    return wrap (self, raw->bytes);

  self->value->padding = self->element_size - raw->length % self->element_size;
  size = raw->length + self->value->padding;
  padded = g_bytes_new_take (
      memcpy (g_malloc0 (size), g_bytes_get_data (raw->bytes, NULL), raw->length), size);
  return wrap (self, padded);
}

static KilnArray *
load (const Reader *self, const char *path, guint64 most, GError **error)
{
  KilnRecord *record = self->parameter->record;
  gboolean has_open_channels = self->parameter->kind == KILN_PARAMETER_IMAGE &&
                               !self->context->has_type && !self->context->is_expectation &&
                               kiln_array_format_for_path (path) == KILN_ARRAY_FORMAT_NPY;
  g_autoptr (KilnArray) array = record != NULL ? kiln_array_load_records (path, record, most, error)
                                : has_open_channels
                                    ? load_image (self, path, most, error)
                                    : kiln_array_load (path, self->type, most, error);

  if (array == NULL || !check_size (self, g_bytes_get_size (array->bytes), 1, error))
    return NULL;
  return is_opaque (self) ? take_bytes (self, array->bytes, error) : g_steal_pointer (&array);
}

static KilnArray *
read_file (const Reader *self, const char *name, GError **error)
{
  g_autofree char *path = kiln_path_resolve (name, self->context->folder);
  guint64 most = MIN (self->context->max_size, self->context->max_file_size);

  if (self->context->is_recorded && self->parameter->kind == KILN_PARAMETER_BUFFER &&
      kiln_array_format_for_path (path) == KILN_ARRAY_FORMAT_RAW)
    return load_recorded (self, path, most, error);
  return load (self, path, most, error);
}

/* @text is "W,H:@PATH". */
static KilnArray *
read_shaped_file (const Reader *self, const char *text, GError **error)
{
  const char *file = strstr (text, ":@");
  g_autofree char *count = g_strndup (text, file - text);
  g_autoptr (KilnArray) array = NULL;
  guint64 sizes[3];

  if (!read_count (self, count, sizes, error) ||
      (array = read_file (self, file + 2, error)) == NULL)
    return NULL;
  if (kiln_sizes_multiply (sizes) == array->length)
    return kiln_array_reshape (array, KILN_SHAPE (sizes[0], sizes[1], sizes[2]));

  g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
               ngettext ("the file has %zu element, which does not make the shape %s",
                         "the file has %zu elements, which do not make the shape %s",
                         array->length),
               array->length, count);
  return NULL;
}

static KilnArray *
read_array (const Reader *self, const char *text, GError **error)
{
  g_auto (GStrv) words = g_strsplit (text, ":", -1);
  g_auto (GStrv) items = kiln_arithmetic_split (text);
  guint n_operands = g_strv_length (words) - 1;
  gboolean is_value = self->parameter->kind == KILN_PARAMETER_VALUE;

  if (*text == '@')
    return read_file (self, text + 1, error);
  if (g_str_has_prefix (text, KILN_SHAPE_PREFIX) && strstr (text, ":@") != NULL)
    return read_shaped_file (self, text + strlen (KILN_SHAPE_PREFIX), error);

  if (self->parameter->record != NULL && strchr ("{[(", *text) != NULL)
    return read_list (self, text, error);

  /* One number as an input may be meant as its length or its content. */
  if (n_operands == 0 && !is_opaque (self) &&
      (is_value || self->context->is_expectation || g_strv_length (items) > 1))
    return read_list (self, text, error);

  for (gsize i = 0; i < G_N_ELEMENTS (forms); i++)
    if (g_str_equal (words[0], forms[i].word) && n_operands >= forms[i].min_operands &&
        n_operands <= forms[i].max_operands &&
        (self->parameter->is_raw && (is_value || is_opaque (self))
             ? forms[i].suits_raw
             : !is_value || forms[i].generate == generate_bytes))
      return forms[i].generate (self, words + 1, error);

  refuse_form (self, error);
  return NULL;
}

static gboolean
read_local (const Reader *self, const char *text, KilnValue *value, GError **error)
{
  guint64 sizes[3];

  if (!g_str_has_prefix (text, "local:"))
    return refuse_form (self, error);
  if (!read_count (self, strchr (text, ':') + 1, sizes, error))
    return FALSE;

  value->size = kiln_sizes_multiply (sizes) * self->element_size;
  return TRUE;
}

static gboolean
read_sampler (const Reader *self, const char *text, KilnValue *value, GError **error)
{
  static const char *const addressings[] = { "edge", "clamp", "repeat", "mirror", "none", NULL };
  g_auto (GStrv) words = g_strsplit_set (text, ", ", -1);

  value->addressing = addressings[0];
  for (char **word = words; *word != NULL; word++)
    if (g_str_equal (*word, "linear") || g_str_equal (*word, "nearest"))
      value->is_linear = g_str_equal (*word, "linear");
    else if (g_str_equal (*word, "normalized") || g_str_equal (*word, "pixels"))
      value->is_normalized = g_str_equal (*word, "normalized");
    else if (g_strv_contains (addressings, *word))
      value->addressing = g_intern_string (*word);
    else if (**word != '\0')
      return refuse_form (self, error);

  if (value->is_normalized ||
      !g_strv_contains ((const char *[]){ "repeat", "mirror", NULL }, value->addressing))
    return TRUE;
  g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
               _ ("“%s” works only together with “normalized”"), value->addressing);
  return FALSE;
}

gboolean
kiln_value_read (KilnValue *self,
                 const char *text,
                 const KilnParameter *parameter,
                 const KilnValueContext *context,
                 GError **error)
{
  const Reader reader = { parameter, context, parameter->type, MAX (parameter->size, 1), self };

  g_return_val_if_fail (*text != '\0', FALSE);

  self->element_size = reader.element_size;
  if (parameter->kind == KILN_PARAMETER_LOCAL)
    return read_local (&reader, text, self, error);
  if (parameter->kind == KILN_PARAMETER_SAMPLER)
    return read_sampler (&reader, text, self, error);

  self->array = read_array (&reader, text, error);
  if (self->array == NULL)
    return FALSE;

  if (self->generator.kind == KILN_GENERATOR_NONE)
    {
      self->size = g_bytes_get_size (self->array->bytes);
      self->shape = self->array->shape;
    }
  else
    kiln_value_reshape (self, self->shape);
  return TRUE;
}

char *
kiln_value_respell_bytes (const char *text, const KilnParameter *parameter)
{
  g_autoptr (KilnOptions) no_macros = kiln_options_new ();
  const KilnValueContext context = { no_macros, .max_size = G_MAXUINT64 };
  g_auto (KilnValue) given = { 0 };
  g_auto (KilnValue) again = { 0 };
  g_autofree char *typed = NULL;

  if (parameter->kind == KILN_PARAMETER_BUFFER &&
      kiln_regex_matches ("^(bytes:(0{8}){1,2}|local:[48]B)$", text, 0))
    return g_strdup ("null");
  if (parameter->kind != KILN_PARAMETER_VALUE || !g_str_has_prefix (text, "bytes:") ||
      !kiln_value_read (&given, text, parameter, &context, NULL))
    return NULL;

  /* The payload of a NaN, or the padding of a struct, may hold what no number says. */
  typed = kiln_array_format_element (given.array, 0);
  return kiln_value_read (&again, typed, parameter, &context, NULL) &&
                 g_bytes_equal (again.array->bytes, given.array->bytes)
             ? g_steal_pointer (&typed)
             : NULL;
}

KilnValue
kiln_value_copy (const KilnValue *self)
{
  if (self->array != NULL)
    kiln_array_ref (self->array);
  if (self->generator.pattern != NULL)
    g_bytes_ref (self->generator.pattern);
  return *self;
}

void
kiln_value_reshape (KilnValue *self, KilnShape shape)
{
  g_autoptr (KilnArray) before = self->array;

  if (shape.x * shape.y * shape.z == self->shape.x * self->shape.y * self->shape.z)
    self->shape = shape;
  self->array = kiln_array_reshape (before, self->shape);
}

KilnArray *
kiln_value_wrap (const KilnValue *self, GBytes *bytes)
{
  g_autoptr (KilnArray) row = kiln_array_new_like (self->array, bytes);

  return kiln_array_reshape (row, self->shape);
}

KilnArray *
kiln_value_dup_part (const KilnValue *self, guint64 start, guint64 size, GError **error)
{
  gsize held = g_bytes_get_size (self->array->bytes);
  g_autoptr (GBytes) bytes = NULL;

  if (start == 0 && size == held)
    return kiln_array_ref (self->array);

  bytes = start + size <= held ? g_bytes_new_from_bytes (self->array->bytes, start, size)
                               : make_part (&self->generator, start, size, error);
  return bytes != NULL ? kiln_value_wrap (self, bytes) : NULL;
}

guint64
kiln_value_measure_head (const KilnValue *self, guint64 size)
{
  return MIN (size, MAX (KILN_HEAD_SIZE / self->element_size, 1) * self->element_size);
}

void
kiln_value_clear (KilnValue *self)
{
  g_clear_pointer (&self->array, kiln_array_unref);
  g_clear_pointer (&self->generator.pattern, g_bytes_unref);
}
