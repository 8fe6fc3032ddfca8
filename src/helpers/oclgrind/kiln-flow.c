#include "helpers/oclgrind/kiln-flow.h"

#include <string.h>

typedef void (*Rule) (const KilnFlow *self, KilnTaint *taints);

static const KilnRegister *
get_operand (const KilnFlow *self, guint operand)
{
  return &self->instruction->operands[operand];
}

static gsize
get_result_size (const KilnFlow *self)
{
  return kiln_register_get_size (&self->instruction->result);
}

static KilnTaint
get_byte_taint (const KilnFlow *self, guint operand, gsize byte)
{
  return self->operands[operand] != NULL ? self->operands[operand][byte] : NULL;
}

static KilnTaint
get_whole_taint (const KilnFlow *self, guint operand)
{
  return kiln_taints_merge (self->operands[operand],
                            kiln_register_get_size (get_operand (self, operand)));
}

/* A scalar stands for each lane, here and in read_lane(). */
static KilnTaint
get_lane_taint (const KilnFlow *self, guint operand, guint lane)
{
  const KilnRegister *shape = get_operand (self, operand);

  if (self->operands[operand] == NULL)
    return NULL;
  return kiln_taints_merge (self->operands[operand] + lane % shape->n_lanes * shape->lane_size,
                            shape->lane_size);
}

static const guint8 *
read_bytes (const KilnFlow *self, guint operand)
{
  return self->item->read (self->item->key, get_operand (self, operand));
}

static guint64
read_lane (const KilnFlow *self, guint operand, guint lane)
{
  const KilnRegister *shape = get_operand (self, operand);
  guint64 value = 0;

  memcpy (&value, read_bytes (self, operand) + lane % shape->n_lanes * shape->lane_size,
          MIN (shape->lane_size, sizeof value));
  return value;
}

static void
fill (KilnTaint *taints, gsize count, KilnTaint taint)
{
  for (gsize i = 0; i < count; i++)
    taints[i] = taint;
}

static void
copy_bytes (const KilnFlow *self, guint operand, gsize start, gsize count, KilnTaint *taints)
{
  for (gsize i = 0; i < count; i++)
    taints[i] = get_byte_taint (self, operand, start + i);
}

/* Sets a @lane of the result from the lane @from of an operand, unless the choice has a taint. */
static void
take_lane (const KilnFlow *self,
           guint operand,
           guint64 from,
           KilnTaint choice,
           KilnTaint *taints,
           guint lane)
{
  gsize size = self->instruction->result.lane_size;

  if (choice != NULL || from >= get_operand (self, operand)->n_lanes)
    fill (taints + lane * size, size, choice);
  else
    copy_bytes (self, operand, from * size, size, taints + lane * size);
}

void
kiln_flow_compute_lanes (const KilnFlow *self, const KilnRegister *result, KilnTaint *taints)
{
  for (guint lane = 0; lane < result->n_lanes; lane++)
    {
      KilnTaint taint = NULL;

      for (guint i = 0; taint == NULL && i < self->instruction->n_operands; i++)
        taint = get_operand (self, i)->n_lanes == result->n_lanes ? get_lane_taint (self, i, lane)
                                                                  : get_whole_taint (self, i);
      fill (taints + lane * result->lane_size, result->lane_size, taint);
    }
}

static void
compute (const KilnFlow *self, KilnTaint *taints)
{
  kiln_flow_compute_lanes (self, &self->instruction->result, taints);
}

static void
reinterpret (const KilnFlow *self, KilnTaint *taints)
{
  if (kiln_register_get_size (get_operand (self, 0)) == get_result_size (self))
    copy_bytes (self, 0, 0, get_result_size (self), taints);
  else
    compute (self, taints);
}

static void
resize (const KilnFlow *self, KilnTaint *taints)
{
  const KilnRegister *from = get_operand (self, 0), *to = &self->instruction->result;

  for (guint lane = 0; lane < to->n_lanes; lane++)
    copy_bytes (self, 0, lane * from->lane_size, MIN (from->lane_size, to->lane_size),
                taints + lane * to->lane_size);
}

static void
combine_bits (const KilnFlow *self, KilnTaint *taints)
{
  KilnOpcode opcode = self->instruction->opcode;
  const guint8 *bytes[] = { read_bytes (self, 0), read_bytes (self, 1) };

  for (gsize i = 0; i < get_result_size (self); i++)
    for (guint side = 0; side < 2 && taints[i] == NULL; side++)
      {
        gboolean other_decides = opcode != KILN_OPCODE_XOR &&
                                 get_byte_taint (self, !side, i) == NULL &&
                                 bytes[!side][i] == (opcode == KILN_OPCODE_AND ? 0 : G_MAXUINT8);

        taints[i] = other_decides ? NULL : get_byte_taint (self, side, i);
      }
}

static void
shift (const KilnFlow *self, KilnTaint *taints)
{
  const KilnRegister *result = &self->instruction->result;
  int n_bits = (int) result->lane_size * 8;

  for (guint lane = 0; lane < result->n_lanes; lane++)
    {
      gsize start = (gsize) lane * result->lane_size;
      int distance = (int) (read_lane (self, 1, lane) % n_bits);

      fill (taints + start, result->lane_size, get_lane_taint (self, 1, lane));
      for (int bit = 0; bit < n_bits; bit++)
        {
          int from =
              self->instruction->opcode == KILN_OPCODE_SHIFT_LEFT ? bit - distance : bit + distance;

          if (from >= 0 && from < n_bits && taints[start + bit / 8] == NULL)
            taints[start + bit / 8] = get_byte_taint (self, 0, start + from / 8);
        }
    }
}

static void
select_by_condition (const KilnFlow *self, KilnTaint *taints)
{
  for (guint lane = 0; lane < self->instruction->result.n_lanes; lane++)
    take_lane (self, read_lane (self, 0, lane) != 0 ? 1 : 2, lane, get_lane_taint (self, 0, lane),
               taints, lane);
}

static void
extract_lane (const KilnFlow *self, KilnTaint *taints)
{
  take_lane (self, 0, read_lane (self, 1, 0), get_whole_taint (self, 1), taints, 0);
}

static void
insert_lane (const KilnFlow *self, KilnTaint *taints)
{
  guint64 index = read_lane (self, 2, 0);

  for (guint lane = 0; lane < self->instruction->result.n_lanes; lane++)
    take_lane (self, lane == index, lane == index ? 0 : lane, get_whole_taint (self, 2), taints,
               lane);
}

static void
shuffle (const KilnFlow *self, KilnTaint *taints)
{
  guint width = get_operand (self, 0)->n_lanes;

  for (guint lane = 0; lane < self->instruction->result.n_lanes; lane++)
    {
      int from = self->instruction->lanes[lane];

      if (from >= 0)
        take_lane (self, from / width, from % width, NULL, taints, lane);
    }
}

static void
extract_member (const KilnFlow *self, KilnTaint *taints)
{
  copy_bytes (self, 0, self->instruction->member_offset, get_result_size (self), taints);
}

static void
insert_member (const KilnFlow *self, KilnTaint *taints)
{
  copy_bytes (self, 0, 0, get_result_size (self), taints);
  copy_bytes (self, 1, 0, kiln_register_get_size (get_operand (self, 1)),
              taints + self->instruction->member_offset);
}

/* Built-in functions */

/* For a vector, the highest bit of each lane chooses. */
static void
call_select (const KilnFlow *self, KilnTaint *taints)
{
  const KilnRegister *result = &self->instruction->result;
  guint low_bits = result->n_lanes > 1 ? get_operand (self, 2)->lane_size * 8 - 1 : 0;

  for (guint lane = 0; lane < result->n_lanes; lane++)
    take_lane (self, read_lane (self, 2, lane) >> low_bits != 0, lane,
               get_lane_taint (self, 2, lane), taints, lane);
}

static void
call_bitselect (const KilnFlow *self, KilnTaint *taints)
{
  const guint8 *choice = read_bytes (self, 2);

  for (gsize i = 0; i < get_result_size (self); i++)
    {
      const KilnTaint sources[] = { get_byte_taint (self, 2, i),
                                    choice[i] != G_MAXUINT8 ? get_byte_taint (self, 0, i) : NULL,
                                    choice[i] != 0 ? get_byte_taint (self, 1, i) : NULL };

      taints[i] = kiln_taints_merge (sources, G_N_ELEMENTS (sources));
    }
}

static void
call_shuffle (const KilnFlow *self, KilnTaint *taints)
{
  guint n_vectors = self->instruction->n_operands - 1;
  guint width = get_operand (self, 0)->n_lanes;

  for (guint lane = 0; lane < self->instruction->result.n_lanes; lane++)
    {
      guint64 from = read_lane (self, n_vectors, lane);

      take_lane (self, from / width % n_vectors, from % width,
                 get_lane_taint (self, n_vectors, lane), taints, lane);
    }
}

/* The fourth lanes play no part. */
static void
call_cross (const KilnFlow *self, KilnTaint *taints)
{
  gsize size = 3 * (gsize) self->instruction->result.lane_size;
  KilnTaint taint = kiln_taints_merge (self->operands[0], size);

  fill (taints, size, taint != NULL ? taint : kiln_taints_merge (self->operands[1], size));
}

static void
call_normalize (const KilnFlow *self, KilnTaint *taints)
{
  fill (taints, get_result_size (self), get_whole_taint (self, 0));
}

static void
call (const KilnFlow *self, KilnTaint *taints)
{
  static const struct
  {
    const char *name;
    guint n_operands;
    Rule rule;
  } builtins[] = {
    { "bitselect", 3, call_bitselect },
    { "cross", 2, call_cross },
    { "fast_normalize", 1, call_normalize },
    { "normalize", 1, call_normalize },
    { "select", 3, call_select },
    { "shuffle", 2, call_shuffle },
    { "shuffle2", 3, call_shuffle },
  };
  Rule rule = compute;

  for (gsize i = 0; i < G_N_ELEMENTS (builtins); i++)
    if (g_str_equal (builtins[i].name, self->instruction->builtin) &&
        builtins[i].n_operands == self->instruction->n_operands)
      rule = builtins[i].rule;
  rule (self, taints);
}

void
kiln_flow_compute (const KilnFlow *self, KilnTaint *taints)
{
  static const Rule rules[KILN_N_OPCODES] = {
    [KILN_OPCODE_BUILTIN] = call,
    [KILN_OPCODE_REINTERPRET] = reinterpret,
    [KILN_OPCODE_RESIZE] = resize,
    [KILN_OPCODE_AND] = combine_bits,
    [KILN_OPCODE_OR] = combine_bits,
    [KILN_OPCODE_XOR] = combine_bits,
    [KILN_OPCODE_SHIFT_LEFT] = shift,
    [KILN_OPCODE_SHIFT_RIGHT] = shift,
    [KILN_OPCODE_SELECT] = select_by_condition,
    [KILN_OPCODE_EXTRACT_LANE] = extract_lane,
    [KILN_OPCODE_INSERT_LANE] = insert_lane,
    [KILN_OPCODE_SHUFFLE] = shuffle,
    [KILN_OPCODE_EXTRACT_MEMBER] = extract_member,
    [KILN_OPCODE_INSERT_MEMBER] = insert_member,
  };
  Rule rule = rules[self->instruction->opcode];

  (rule != NULL ? rule : compute) (self, taints);
}
