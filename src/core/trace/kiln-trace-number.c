#include "core/trace/kiln-trace-number.h"

#include <errno.h>
#include <string.h>

KilnTraceNumber
kiln_trace_number_new (KilnScalar type, guint64 bits)
{
  if (type == KILN_SCALAR_INT)
    bits = (guint64) (gint32) bits;
  else if (type == KILN_SCALAR_UINT)
    bits = (guint32) bits;
  return (KilnTraceNumber){ type, KILN_CONTENT_KNOWN, bits,
                            kiln_scalar_is_signed (type) ? (double) (gint64) bits : (double) bits };
}

static KilnTraceNumber
new_real (KilnScalar type, double real)
{
  return (KilnTraceNumber){ type,
                            .real = type == KILN_SCALAR_FLOAT ? (double) (float) real : real };
}

gboolean
kiln_trace_number_parse (KilnTraceNumber *self, const char **text)
{
  char *real_end, *end;
  double real = g_ascii_strtod (*text, &real_end);
  gboolean is_unsigned = FALSE, is_long;
  guint64 bits;

  errno = 0;
  bits = g_ascii_strtoull (*text, &end, 0);
  if (!g_ascii_isdigit ((*text)[**text == '.']) || (errno != 0 && real_end <= end))
    return FALSE;

  if (real_end > end)
    {
      gboolean is_float = g_ascii_tolower (*real_end) == 'f';

      *self = new_real (is_float ? KILN_SCALAR_FLOAT : KILN_SCALAR_DOUBLE, real);
      self->is_literal = !is_float;
      *text = real_end + is_float;
      return TRUE;
    }

  for (is_long = bits > G_MAXUINT32; *end != '\0' && strchr ("uUlL", *end) != NULL; end++)
    *(g_ascii_tolower (*end) == 'u' ? &is_unsigned : &is_long) = TRUE;
  if (is_long || (bits > G_MAXINT32 && !is_unsigned && **text != '0'))
    *self = kiln_trace_number_new (
        is_unsigned || bits > G_MAXINT64 ? KILN_SCALAR_ULONG : KILN_SCALAR_LONG, bits);
  else
    *self = kiln_trace_number_new (
        is_unsigned || bits > G_MAXINT32 ? KILN_SCALAR_UINT : KILN_SCALAR_INT, bits);
  *text = end;
  return TRUE;
}

gboolean
kiln_trace_number_load (KilnTraceNumber *self, const KilnTrace *trace, const KilnTraceValue *value)
{
  KilnContent content;
  KilnScalar scalar;
  guint64 bits;

  if (!kiln_trace_type_get_scalar (value->type, &scalar))
    return FALSE;

  content = kiln_trace_value_read (trace, value, (guint8 *) &bits);
  if (kiln_scalar_is_float (scalar))
    *self = new_real (MAX (scalar, KILN_SCALAR_FLOAT), kiln_scalar_to_double (scalar, &bits));
  else if (scalar < KILN_SCALAR_INT)
    *self = kiln_trace_number_new (KILN_SCALAR_INT, (gint64) kiln_scalar_to_double (scalar, &bits));
  else
    *self = kiln_trace_number_new (scalar, bits);
  self->content = content;
  return TRUE;
}

KilnTraceValue
kiln_trace_number_to_value (KilnTraceNumber self)
{
  static const KilnTraceType types[KILN_N_SCALARS] = {
    [KILN_SCALAR_INT] = { KILN_FORM_SIGNED, "int", 4 },
    [KILN_SCALAR_UINT] = { KILN_FORM_UNSIGNED, "uint", 4 },
    [KILN_SCALAR_LONG] = { KILN_FORM_SIGNED, "long", 8 },
    [KILN_SCALAR_ULONG] = { KILN_FORM_UNSIGNED, "ulong", 8 },
    [KILN_SCALAR_FLOAT] = { KILN_FORM_FLOAT, "float", 4 },
    [KILN_SCALAR_DOUBLE] = { KILN_FORM_FLOAT, "double", 8 },
  };
  KilnTraceValue value = { &types[self.type], .is_detached = TRUE, self.content };

  if (kiln_scalar_is_float (self.type))
    kiln_scalar_from_double (self.type, self.real, value.bytes);
  else
    memcpy (value.bytes, &self.bits, value.type->size);
  return value;
}

gboolean
kiln_trace_number_is_true (KilnTraceNumber self)
{
  return self.content == KILN_CONTENT_KNOWN && self.real != 0;
}

static KilnTraceNumber
convert (KilnTraceNumber self, KilnScalar type)
{
  return kiln_scalar_is_float (type) ? new_real (type, self.real)
                                     : kiln_trace_number_new (type, self.bits);
}

static gboolean
compare (const char *symbol, KilnTraceNumber a, KilnTraceNumber b)
{
  gboolean is_real = kiln_scalar_is_float (a.type);
  guint64 flip = kiln_scalar_is_signed (a.type) ? G_GUINT64_CONSTANT (1) << 63 : 0;
  gboolean is_equal = is_real ? a.real == b.real : a.bits == b.bits;
  gboolean is_less = is_real ? a.real < b.real : (a.bits ^ flip) < (b.bits ^ flip);
  gboolean is_more = is_real ? a.real > b.real : !is_less && !is_equal;

  if (*symbol == '!')
    return !is_equal;
  return (symbol[1] == '=' && is_equal) || (*symbol == '<' && is_less) ||
         (*symbol == '>' && is_more);
}

static double
combine_reals (char symbol, double a, double b)
{
  return symbol == '+' ? a + b : symbol == '-' ? a - b : symbol == '*' ? a * b : a / b;
}

static guint64
divide (char symbol, KilnTraceNumber a, KilnTraceNumber b)
{
  guint64 quotient = !kiln_scalar_is_signed (a.type) ? a.bits / b.bits
                     : b.bits == G_MAXUINT64         ? -a.bits
                                             : (guint64) ((gint64) a.bits / (gint64) b.bits);

  return symbol == '/' ? quotient : a.bits - quotient * b.bits;
}

static guint64
combine_integers (char symbol, KilnTraceNumber a, KilnTraceNumber b)
{
  guint count = b.bits % (kiln_scalar_get_size (a.type) * 8);

  switch (symbol)
    {
    case '+':
      return a.bits + b.bits;
    case '-':
      return a.bits - b.bits;
    case '*':
      return a.bits * b.bits;
    case '&':
      return a.bits & b.bits;
    case '|':
      return a.bits | b.bits;
    case '^':
      return a.bits ^ b.bits;
    case '<':
      return a.bits << count;
    case '>':
      return kiln_scalar_is_signed (a.type) ? (guint64) ((gint64) a.bits >> count)
                                            : a.bits >> count;
    default:
      return b.bits != 0 ? divide (symbol, a, b) : 0;
    }
}

/* One side decides the result even if the other is not known. */
static KilnTraceNumber
combine_truths (gboolean is_or, KilnTraceNumber a, KilnTraceNumber b)
{
  gboolean is_decided = (a.content == KILN_CONTENT_KNOWN && (a.real != 0) == is_or) ||
                        (b.content == KILN_CONTENT_KNOWN && (b.real != 0) == is_or);
  KilnTraceNumber result = kiln_trace_number_new (KILN_SCALAR_INT, is_decided == is_or);

  result.content = is_decided ? KILN_CONTENT_KNOWN : MAX (a.content, b.content);
  return result;
}

gboolean
kiln_trace_number_combine (KilnTraceNumber *self, const char *symbol, KilnTraceNumber other)
{
  gboolean is_doubled = symbol[0] == symbol[1];
  gboolean is_shift = is_doubled && strchr ("<>", *symbol) != NULL;
  KilnContent content = MAX (self->content, other.content);
  KilnScalar type = MAX (self->type, other.type);
  KilnTraceNumber a, b;

  if (is_doubled && strchr ("&|", *symbol) != NULL)
    {
      *self = combine_truths (*symbol == '|', *self, other);
      return TRUE;
    }
  if (kiln_scalar_is_float (type) && (is_shift || strchr ("%&|^", *symbol) != NULL))
    return FALSE;

  if ((self->is_literal || other.is_literal) && MIN (self->type, other.type) == KILN_SCALAR_FLOAT)
    type = KILN_SCALAR_FLOAT;
  a = convert (*self, is_shift ? self->type : type);
  b = convert (other, type);
  if (!is_shift && strchr ("<>=!", *symbol) != NULL)
    *self = kiln_trace_number_new (KILN_SCALAR_INT, compare (symbol, a, b));
  else if (kiln_scalar_is_float (type))
    *self = new_real (type, combine_reals (*symbol, a.real, b.real));
  else
    *self = kiln_trace_number_new (a.type, combine_integers (*symbol, a, b));

  self->is_literal = other.is_literal && self->type == KILN_SCALAR_DOUBLE;
  self->content = !kiln_scalar_is_float (type) && strchr ("/%", *symbol) != NULL && b.bits == 0
                      ? MAX (content, KILN_CONTENT_UNKNOWN)
                      : content;
  return TRUE;
}
