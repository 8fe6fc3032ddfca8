#include "config.h"

#include "core/data/kiln-scalar.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#define HALF_SIGN 0x8000
#define HALF_INFINITY 0x7c00
#define HALF_NAN 0x7e00
#define HALF_ONE_UNIT 0x400

#define MAX_QUOTED_CHARACTERS 40

G_DEFINE_QUARK (kiln_data_error_quark, kiln_data_error)

typedef union
{
  gint8 i8;
  guint8 u8;
  gint16 i16;
  guint16 u16;
  gint32 i32;
  guint32 u32;
  gint64 i64;
  guint64 u64;
  float f32;
  double f64;
} Bits;

/* An Integer holds every value of every integer type. */
typedef struct
{
  gboolean negative;
  guint64 magnitude;
} Integer;

static const struct
{
  const char *name;
  gsize size;
  guint64 lowest; /* @lowest is stored negated. */
  guint64 highest;
  int digits; /* For a float, @digits is the fewest digits that are worth trying. */
} scalars[] = {
  [KILN_SCALAR_CHAR] = { "char", 1, 1U << 7, G_MAXINT8 },
  [KILN_SCALAR_UCHAR] = { "uchar", 1, 0, G_MAXUINT8 },
  [KILN_SCALAR_SHORT] = { "short", 2, 1U << 15, G_MAXINT16 },
  [KILN_SCALAR_USHORT] = { "ushort", 2, 0, G_MAXUINT16 },
  [KILN_SCALAR_INT] = { "int", 4, 1U << 31, G_MAXINT32 },
  [KILN_SCALAR_UINT] = { "uint", 4, 0, G_MAXUINT32 },
  [KILN_SCALAR_LONG] = { "long", 8, (guint64) 1 << 63, G_MAXINT64 },
  [KILN_SCALAR_ULONG] = { "ulong", 8, 0, G_MAXUINT64 },
  [KILN_SCALAR_HALF] = { "half", 2, .digits = 3 },
  [KILN_SCALAR_FLOAT] = { "float", 4, .digits = 6 },
  [KILN_SCALAR_DOUBLE] = { "double", 8, .digits = 15 },
};

const char *
kiln_scalar_get_name (KilnScalar self)
{
  return scalars[self].name;
}

gsize
kiln_scalar_get_size (KilnScalar self)
{
  return scalars[self].size;
}

gboolean
kiln_scalar_is_float (KilnScalar self)
{
  return scalars[self].digits > 0;
}

gboolean
kiln_scalar_is_signed (KilnScalar self)
{
  return scalars[self].lowest > 0 || kiln_scalar_is_float (self);
}

static double
half_to_double (guint16 half)
{
  int exponent = (half & HALF_INFINITY) / HALF_ONE_UNIT;
  int fraction = half % HALF_ONE_UNIT;
  double magnitude;

  if ((half & HALF_INFINITY) == HALF_INFINITY)
    magnitude = fraction != 0 ? (double) NAN : HUGE_VAL;
  else if (exponent == 0)
    magnitude = ldexp (fraction, -24);
  else
    magnitude = ldexp (fraction + HALF_ONE_UNIT, exponent - 25);
  return half & HALF_SIGN ? -magnitude : magnitude;
}

static guint16
half_from_double (double number)
{
  guint16 sign = signbit (number) ? HALF_SIGN : 0;
  int exponent;

  if (isnan (number))
    return sign | HALF_NAN;
  if (fabs (number) >= 65520)
    return sign | HALF_INFINITY;

  /* A fraction that rounds up to the next power of two carries into the exponent. */
  exponent = MAX (number != 0 ? ilogb (number) : -14, -14);
  return sign | ((exponent + 14) * HALF_ONE_UNIT + lrint (ldexp (fabs (number), 10 - exponent)));
}

/* A copy of constant size is a single instruction, which counts over millions of values. */
static inline void
copy_value (gpointer to, gconstpointer from, gsize size)
{
  if (size == 4)
    memcpy (to, from, 4);
  else if (size == 8)
    memcpy (to, from, 8);
  else if (size == 2)
    memcpy (to, from, 2);
  else
    memcpy (to, from, 1);
}

static Integer
load_integer (KilnScalar self, gconstpointer value)
{
  gsize size = scalars[self].size;
  Bits bits = { .u64 = 0 };
  guint64 number;

  copy_value (&bits, value, size);
  number = size == 1 ? bits.u8 : size == 2 ? bits.u16 : size == 4 ? bits.u32 : bits.u64;
  if (number > scalars[self].highest)
    return (Integer){ TRUE, scalars[self].lowest - (number - scalars[self].lowest) };
  return (Integer){ FALSE, number };
}

static void
store_integer (KilnScalar self, Integer integer, gpointer value)
{
  guint64 number = integer.negative ? 0 - integer.magnitude : integer.magnitude;
  gsize size = scalars[self].size;
  Bits bits = { .u64 = number };

  if (size == 1)
    bits.u8 = number;
  else if (size == 2)
    bits.u16 = number;
  else if (size == 4)
    bits.u32 = number;
  copy_value (value, &bits, size);
}

static guint64
get_limit (KilnScalar self, gboolean negative)
{
  return negative ? scalars[self].lowest : scalars[self].highest;
}

double
kiln_scalar_to_double (KilnScalar self, gconstpointer value)
{
  Bits bits = { .u64 = 0 };

  if (!kiln_scalar_is_float (self))
    {
      Integer integer = load_integer (self, value);

      return integer.negative ? -(double) integer.magnitude : (double) integer.magnitude;
    }

  copy_value (&bits, value, scalars[self].size);
  if (self == KILN_SCALAR_HALF)
    return half_to_double (bits.u16);
  return self == KILN_SCALAR_FLOAT ? (double) bits.f32 : bits.f64;
}

#define LOAD_EACH(member)                                                                          \
  for (gsize i = 0; i < count; i++)                                                                \
    {                                                                                              \
      memcpy (&bits.member, values + i * stride, sizeof bits.member);                              \
      numbers[i * step] = (double) bits.member;                                                    \
    }

void
kiln_scalar_to_doubles (KilnScalar self,
                        const guint8 *values,
                        gsize stride,
                        gsize count,
                        double *numbers,
                        gsize step)
{
  Bits bits;

  switch ((int) self)
    {
    case KILN_SCALAR_UCHAR:
      LOAD_EACH (u8);
      break;
    case KILN_SCALAR_INT:
      LOAD_EACH (i32);
      break;
    case KILN_SCALAR_UINT:
      LOAD_EACH (u32);
      break;
    case KILN_SCALAR_LONG:
      LOAD_EACH (i64);
      break;
    case KILN_SCALAR_FLOAT:
      LOAD_EACH (f32);
      break;
    case KILN_SCALAR_DOUBLE:
      LOAD_EACH (f64);
      break;
    default:
      for (gsize i = 0; i < count; i++)
        numbers[i * step] = kiln_scalar_to_double (self, values + i * stride);
    }
}

void
kiln_scalar_from_double (KilnScalar self, double number, gpointer value)
{
  Bits bits = { .f64 = number };

  if (!kiln_scalar_is_float (self))
    {
      double magnitude = isnan (number) ? 0 : fabs (rint (number));
      guint64 limit = get_limit (self, number < 0);

      store_integer (
          self, (Integer){ number < 0, magnitude >= (double) limit ? limit : (guint64) magnitude },
          value);
      return;
    }

  if (self == KILN_SCALAR_HALF)
    bits.u16 = half_from_double (number);
  else if (self == KILN_SCALAR_FLOAT)
    bits.f32 = (float) number;
  copy_value (value, &bits, scalars[self].size);
}

static gboolean
store_integer_if_it_fits (KilnScalar self, Integer integer, gpointer value)
{
  if (integer.magnitude > get_limit (self, integer.negative))
    return FALSE;
  store_integer (self, integer, value);
  return TRUE;
}

static gboolean
store_double_if_it_fits (KilnScalar self, double number, gpointer value)
{
  Bits rounded;

  if (!kiln_scalar_is_float (self))
    return number == trunc (number) && fabs (number) < 0x1p64 &&
           store_integer_if_it_fits (self, (Integer){ number < 0, (guint64) fabs (number) }, value);

  kiln_scalar_from_double (self, number, &rounded);
  if (isfinite (number) && !isfinite (kiln_scalar_to_double (self, &rounded)))
    return FALSE;
  copy_value (value, &rounded, scalars[self].size);
  return TRUE;
}

static gboolean
refuse_range (KilnScalar self, const char *number, GError **error)
{
  g_autofree char *lowest = NULL;
  g_autofree char *highest = NULL;

  if (kiln_scalar_is_float (self))
    {
      /* Translators: a number, and a type such as half */
      g_set_error (error, KILN_DATA_ERROR, KILN_DATA_ERROR_RANGE, _ ("%s is too large for %s"),
                   number, scalars[self].name);
      return FALSE;
    }

  lowest = g_strdup_printf ("%s%" G_GUINT64_FORMAT, scalars[self].lowest > 0 ? "-" : "",
                            scalars[self].lowest);
  highest = g_strdup_printf ("%" G_GUINT64_FORMAT, scalars[self].highest);
  g_set_error (error, KILN_DATA_ERROR, KILN_DATA_ERROR_RANGE,
               /* Translators: a number, a type such as uchar, and the ends of its range */
               _ ("%s does not fit %s, which holds whole numbers from %s to %s"), number,
               scalars[self].name, lowest, highest);
  return FALSE;
}

gboolean
kiln_scalar_convert (KilnScalar self,
                     KilnScalar from,
                     gconstpointer other,
                     gpointer value,
                     GError **error)
{
  char text[KILN_SCALAR_TEXT_SIZE];
  gboolean fits = TRUE;

  if (self == from)
    copy_value (value, other, scalars[self].size);
  else if (kiln_scalar_is_float (self) || kiln_scalar_is_float (from))
    fits = store_double_if_it_fits (self, kiln_scalar_to_double (from, other), value);
  else
    fits = store_integer_if_it_fits (self, load_integer (from, other), value);
  return fits || refuse_range (self, kiln_scalar_format (from, other, text), error);
}

static gboolean
is_suffix (const char *rest, const char *letters, gsize most)
{
  gsize length = strspn (rest, letters);

  return length <= most && rest[length + strspn (rest + length, " \t\r\n")] == '\0';
}

static gboolean
refuse_syntax (const char *text, GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  if (g_utf8_strlen (valid, -1) > MAX_QUOTED_CHARACTERS)
    *g_utf8_offset_to_pointer (valid, MAX_QUOTED_CHARACTERS) = '\0';
  g_set_error (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SYNTAX, _ ("“%s” is not a number"), valid);
  return FALSE;
}

gboolean
kiln_scalar_parse (KilnScalar self, const char *text, gpointer value, GError **error)
{
  const char *digits;
  double number;
  char *end;

  text += strspn (text, " \t\r\n");
  digits = text + (*text == '-' || *text == '+');

  /* Whole numbers stay clear of doubles, which would round the large ones. */
  if (!kiln_scalar_is_float (self) && g_ascii_isdigit (*digits))
    {
      guint base = g_ascii_strncasecmp (digits, "0x", 2) == 0 ? 16 : 10;
      Integer integer = { *text == '-' };

      errno = 0;
      integer.magnitude = g_ascii_strtoull (digits, &end, base);
      if (is_suffix (end, "uUlL", 2))
        return (errno == 0 && store_integer_if_it_fits (self, integer, value)) ||
               refuse_range (self, text, error);
    }

  number = g_ascii_strtod (text, &end);
  if (end == text || !is_suffix (end, "fFhH", 1))
    return refuse_syntax (text, error);
  if (isinf (number) && errno == ERANGE)
    return refuse_range (self, text, error);
  return store_double_if_it_fits (self, number, value) || refuse_range (self, text, error);
}

static void
format_float (KilnScalar self, double number, char *text)
{
  int digits = scalars[self].digits;
  Bits read_back;

  if (!isfinite (number))
    {
      g_strlcpy (text, isnan (number) ? "nan" : number < 0 ? "-inf" : "inf", KILN_SCALAR_TEXT_SIZE);
      return;
    }
  if (number == trunc (number) && fabs (number) < 1e9)
    {
      g_ascii_formatd (text, KILN_SCALAR_TEXT_SIZE, "%.0f", number);
      return;
    }

  do
    {
      char format[16];

      g_snprintf (format, sizeof format, "%%.%dg", digits++);
      g_ascii_formatd (text, KILN_SCALAR_TEXT_SIZE, format, number);
      kiln_scalar_from_double (self, g_ascii_strtod (text, NULL), &read_back);
    }
  while (kiln_scalar_to_double (self, &read_back) != number);
}

const char *
kiln_scalar_format (KilnScalar self, gconstpointer value, char text[KILN_SCALAR_TEXT_SIZE])
{
  if (kiln_scalar_is_float (self))
    {
      format_float (self, kiln_scalar_to_double (self, value), text);
    }
  else
    {
      Integer integer = load_integer (self, value);

      g_snprintf (text, KILN_SCALAR_TEXT_SIZE, "%s%" G_GUINT64_FORMAT, integer.negative ? "-" : "",
                  integer.magnitude);
    }
  return text;
}
