#include "config.h"

#include "core/run/kiln-value.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/data/kiln-array-file.h"
#include "core/kiln-paths.h"
#include "core/run/kiln-arithmetic.h"
#include "core/run/kiln-setup.h"

#define OPENERS "([{"
#define CLOSERS ")]}"

typedef struct
{
  const KilnParameter *parameter;
  const KilnValueContext *context;
  KilnElementType type;
  gsize element_size;
} Reader;

/* @operands are what follows the word, split at the colons. */
typedef KilnArray *(*Generator) (const Reader *self, char **operands, GError **error);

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
                   : _ ("too large: it needs %s, but a run on this device allows %s"),
               needed, allowed);
  return FALSE;
}

/* Numbers */

static gboolean
read_number (const Reader *self, const char *text, gpointer value, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autofree char *expanded = NULL;
  gint64 whole;

  if (kiln_scalar_parse (self->type.scalar, text, value, NULL))
    return TRUE;

  expanded = kiln_arithmetic_expand (text, self->context->options);
  if (kiln_scalar_parse (self->type.scalar, expanded, value, &cause))
    return TRUE;

  /* Floats get no arithmetic, since 1/2 would be 0. */
  if (cause->code != KILN_DATA_ERROR_SYNTAX ||
      (kiln_scalar_is_float (self->type.scalar) && strpbrk (expanded, "/.") != NULL))
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return FALSE;
    }
  return kiln_arithmetic_evaluate (text, self->context->options, &whole, error) &&
         kiln_scalar_convert (self->type.scalar, KILN_SCALAR_LONG, &whole, value, error);
}

/* Arithmetic has no commas, so a bracket that is not closed between two of them only groups. */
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
  GStrv parts = g_strsplit (text + (g_str_has_prefix (text, cast) ? strlen (cast) : 0), ",", -1);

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
    if (!read_number (self, parts[i % count], data + kiln_array_get_offset (array, i), error))
      return NULL;
  return g_steal_pointer (&array);
}

/* Generators */

static KilnArray *
allocate (const Reader *self, const char *text, guint8 **data, GError **error)
{
  guint64 sizes[3];

  if (kiln_arithmetic_read_sizes (text, self->context->options, sizes, error) == 0 ||
      !check_size (self, kiln_sizes_multiply (sizes), self->element_size, error))
    return NULL;
  if (self->parameter->is_raw)
    sizes[0] *= self->element_size;
  return kiln_array_new_zeroed (self->type, KILN_SHAPE (sizes[0], sizes[1], sizes[2]),
                                (gpointer *) data, error);
}

static KilnArray *
generate_zeros (const Reader *self, char **operands, GError **error)
{
  return allocate (self, operands[0], NULL, error);
}

static KilnArray *
generate_fill (const Reader *self, char **operands, GError **error)
{
  g_autoptr (KilnArray) pattern = read_list (self, operands[1], error);
  guint8 *data;
  KilnArray *array = pattern != NULL ? allocate (self, operands[0], &data, error) : NULL;
  gsize size, period;
  const guint8 *bytes;

  if (array == NULL)
    return NULL;

  size = g_bytes_get_size (array->bytes);
  bytes = g_bytes_get_data (pattern->bytes, &period);
  for (gsize offset = 0; offset < size; offset += period)
    memcpy (data + offset, bytes, MIN (period, size - offset));
  return array;
}

static KilnArray *
generate_iota (const Reader *self, char **operands, GError **error)
{
  KilnScalar scalar = self->type.scalar;
  gsize bits = 8 * kiln_scalar_get_size (scalar) - kiln_scalar_is_signed (scalar);
  guint64 mask = kiln_scalar_is_float (scalar) ? G_MAXUINT64 : G_MAXUINT64 >> (64 - bits);
  guint8 *data;
  KilnArray *array = allocate (self, operands[0], &data, error);

  for (gsize i = 0; array != NULL && i < array->n_values; i++)
    kiln_scalar_from_double (scalar, (double) (i & mask), data + kiln_array_get_offset (array, i));
  return array;
}

/* This is SplitMix64. Expected results rest on these numbers, so they must never change. */
static guint64
next_random (guint64 *state)
{
  guint64 bits = *state += 0x9e3779b97f4a7c15U;

  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31);
}

static KilnArray *
generate_random (const Reader *self, char **operands, GError **error)
{
  KilnScalar scalar = self->type.scalar;
  guint n_bits = scalar == KILN_SCALAR_HALF      ? 11
                 : kiln_scalar_is_float (scalar) ? 24
                 : scalar == KILN_SCALAR_CHAR    ? 7
                                                 : 8;
  double scale = kiln_scalar_is_float (scalar) ? 1.0 / (1 << n_bits) : 1;
  gint64 seed = self->context->seed;
  KilnArray *array;
  guint64 state;
  guint8 *data;

  if (operands[1] != NULL &&
      !kiln_arithmetic_evaluate (operands[1], self->context->options, &seed, error))
    return NULL;

  state = seed;
  array = allocate (self, operands[0], &data, error);
  for (gsize i = 0; array != NULL && i < array->n_values; i++)
    kiln_scalar_from_double (scalar, (double) (next_random (&state) >> (64 - n_bits)) * scale,
                             data + kiln_array_get_offset (array, i));
  return array;
}

static KilnArray *
take_bytes (const Reader *self, GBytes *bytes, GError **error)
{
  gsize size = g_bytes_get_size (bytes);

  if (size > 0 && size % self->element_size == 0)
    return kiln_array_new (self->type, bytes);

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
  Generator generate;
} generators[] = {
  { "zeros", 1, 1, TRUE, generate_zeros }, { "fill", 2, 2, FALSE, generate_fill },
  { "iota", 1, 1, FALSE, generate_iota },  { "random", 1, 2, FALSE, generate_random },
  { "bytes", 1, 1, TRUE, generate_bytes },
};

static KilnArray *
read_file (const Reader *self, const char *name, GError **error)
{
  g_autofree char *path = kiln_path_resolve (name, self->context->folder);
  g_autoptr (KilnArray) array = kiln_array_load (path, self->type, self->context->max_size, error);

  if (array == NULL || !check_size (self, g_bytes_get_size (array->bytes), 1, error))
    return NULL;
  return self->parameter->is_raw ? take_bytes (self, array->bytes, error)
                                 : g_steal_pointer (&array);
}

static KilnArray *
read_array (const Reader *self, const char *text, GError **error)
{
  g_auto (GStrv) words = g_strsplit (text, ":", -1);
  guint n_operands = g_strv_length (words) - 1;
  gboolean is_value = self->parameter->kind == KILN_PARAMETER_VALUE;

  if (*text == '@')
    return read_file (self, text + 1, error);

  /* One number for a buffer may be meant as its length or its content. */
  if (n_operands == 0 && !self->parameter->is_raw && (is_value || strchr (text, ',') != NULL))
    return read_list (self, text, error);

  for (gsize i = 0; i < G_N_ELEMENTS (generators); i++)
    if (g_str_equal (words[0], generators[i].word) && n_operands >= generators[i].min_operands &&
        n_operands <= generators[i].max_operands &&
        (self->parameter->is_raw ? generators[i].suits_raw
                                 : !is_value || generators[i].generate == generate_bytes))
      return generators[i].generate (self, words + 1, error);

  refuse_form (self, error);
  return NULL;
}

static gboolean
read_local (const Reader *self, const char *text, KilnValue *value, GError **error)
{
  guint64 sizes[3];

  if (!g_str_has_prefix (text, "local:"))
    return refuse_form (self, error);
  if (kiln_arithmetic_read_sizes (strchr (text, ':') + 1, self->context->options, sizes, error) ==
          0 ||
      !check_size (self, kiln_sizes_multiply (sizes), self->element_size, error))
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
  const Reader reader = { parameter, context, parameter->type, MAX (parameter->size, 1) };

  g_return_val_if_fail (*text != '\0', FALSE);

  self->element_size = reader.element_size;
  if (parameter->kind == KILN_PARAMETER_LOCAL)
    return read_local (&reader, text, self, error);
  if (parameter->kind == KILN_PARAMETER_SAMPLER)
    return read_sampler (&reader, text, self, error);

  self->array = read_array (&reader, text, error);
  if (self->array != NULL)
    self->size = g_bytes_get_size (self->array->bytes);
  return self->array != NULL;
}

void
kiln_value_clear (KilnValue *self)
{
  g_clear_pointer (&self->array, kiln_array_unref);
}
