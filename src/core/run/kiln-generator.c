#include "core/run/kiln-generator.h"

#include <string.h>

/* This is the number at @index of SplitMix64. Expected results rest on these numbers, so they must
 * never change. */
static inline guint64
get_random (guint64 seed, guint64 index)
{
  guint64 bits = seed + (index + 1) * 0x9e3779b97f4a7c15U;

  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31);
}

static void
repeat_pattern (GBytes *pattern, guint64 offset, guint8 *data, gsize size)
{
  gsize period;
  const guint8 *bytes = g_bytes_get_data (pattern, &period);

  for (gsize i = 0; i < MIN (period, size); i++)
    data[i] = bytes[(offset + i) % period];
  for (gsize done = period; done < size; done *= 2)
    memcpy (data + done, data, MIN (done, size - done));
}

/* Each type has loops of its own, since converting each value by its type is far slower. */
#define STORE(Type, convert)                                                                       \
  if (is_random)                                                                                   \
    for (gsize i = 0; i < count; i++)                                                              \
      ((Type *) data)[i] = convert ((gint64) (get_random (self->seed, first + i) >> shift));       \
  else                                                                                             \
    for (gsize i = 0; i < count; i++)                                                              \
    ((Type *) data)[i] = convert ((gint64) ((first + i) & mask))

#define AS_FLOAT(number) ((float) (number) * (float) scale)
#define AS_DOUBLE(number) ((double) (number) *scale)
#define AS_HALF(number) make_half (AS_DOUBLE (number))

static guint16
make_half (double number)
{
  guint16 bits;

  kiln_scalar_from_double (KILN_SCALAR_HALF, number, &bits);
  return bits;
}

guint
kiln_generator_count_random_bits (KilnScalar scalar)
{
  if (kiln_scalar_is_float (scalar))
    return scalar == KILN_SCALAR_HALF ? 11 : 24;
  return scalar == KILN_SCALAR_CHAR ? 7 : 8;
}

/* Writes the values from the one at @first on, with no padding between them. */
static void
make_values (const KilnGenerator *self, guint64 first, gpointer data, gsize count)
{
  KilnScalar scalar = self->type.scalar;
  gsize size = kiln_scalar_get_size (scalar);
  gboolean is_float = kiln_scalar_is_float (scalar);
  gboolean is_random = self->kind == KILN_GENERATOR_RANDOM;
  guint n_bits = kiln_generator_count_random_bits (scalar);
  guint shift = 64 - n_bits;
  guint64 mask = G_MAXUINT64 >> (is_float ? 1 : 64 - 8 * size + kiln_scalar_is_signed (scalar));
  double scale = is_random ? 1.0 / (1 << n_bits) : 1;

  switch (size + (is_float ? 16 : 0))
    {
    case 1:
      STORE (guint8, (guint8));
      break;
    case 2:
      STORE (guint16, (guint16));
      break;
    case 4:
      STORE (guint32, (guint32));
      break;
    case 8:
      STORE (guint64, (guint64));
      break;
    case 16 + 2:
      STORE (guint16, AS_HALF);
      break;
    case 16 + 4:
      STORE (float, AS_FLOAT);
      break;
    default:
      STORE (double, AS_DOUBLE);
    }
}

static void
make_elements (const KilnGenerator *self, guint64 offset, guint8 *data, gsize size)
{
  gsize each = kiln_element_type_get_size (self->type);
  gsize used = kiln_scalar_get_size (self->type.scalar) * self->type.width;

  make_values (self, offset / each * self->type.width, data, size / each * self->type.width);

  /* Vectors of three move apart, from the last one down, to make room for their padding. */
  for (gsize i = size / each; used < each && i-- > 0;)
    {
      memmove (data + i * each, data + i * used, used);
      memset (data + i * each + used, 0, each - used);
    }
}

void
kiln_generator_make (const KilnGenerator *self, guint64 offset, gpointer data, gsize size)
{
  if (self->kind == KILN_GENERATOR_FILL)
    repeat_pattern (self->pattern, offset, data, size);
  else if (self->kind == KILN_GENERATOR_IOTA || self->kind == KILN_GENERATOR_RANDOM)
    make_elements (self, offset, data, size);
  else
    memset (data, 0, size);
}
