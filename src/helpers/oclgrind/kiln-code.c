#include "helpers/oclgrind/kiln-code.h"

#include <string.h>

static void
copy_lane (const KilnStep *self, guint index, guint lane, gpointer to, gsize room)
{
  const KilnRegister *operand = &self->instruction->operands[index];
  const guint8 *bytes = self->item->read (self->item->key, operand);

  memcpy (to, bytes + (gsize) (lane % operand->n_lanes) * operand->lane_size,
          MIN (operand->lane_size, room));
}

gint64
kiln_step_read_integer (const KilnStep *self, guint operand, guint lane)
{
  guint spare_bits = 64 - 8 * CLAMP (self->instruction->operands[operand].lane_size, 1, 8);
  guint64 bits = 0;

  copy_lane (self, operand, lane, &bits, sizeof bits);
  return (gint64) (bits << spare_bits) >> spare_bits;
}

double
kiln_step_read_float (const KilnStep *self, guint operand, guint lane)
{
  union
  {
    float narrow;
    double wide;
  } number = { .wide = 0 };

  copy_lane (self, operand, lane, &number, sizeof number);
  return self->instruction->operands[operand].lane_size == sizeof (float) ? (double) number.narrow
                                                                          : number.wide;
}
