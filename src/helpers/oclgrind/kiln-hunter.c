#include "helpers/oclgrind/kiln-hunter.h"

/* The groups run in their order for so many instructions, which take about a second. */
#define PATIENCE 4000000

#define MAX_FOOTPRINT (1U << 20)
#define NOWHERE G_MININT64

struct _KilnHunter
{
  KilnMemoryRange cell;
  guint64 n_groups[3];
  guint64 total;
  gboolean may_skip;

  guint8 *has_run;
  guint64 n_run;
  guint64 n_instructions;
  guint64 index; /* This group is running. */
  guint64 id[3];
  guint64 next_in_order;
  guint64 next_guess;

  /* Most kernels write the same pattern in each group, moved by a stride along each dimension. The
   * @footprint holds the bytes that the first group writes in the cell's block. @starts has where
   * it writes first, and where its neighbour in each dimension does. */
  GHashTable *footprint;
  gint64 starts[4];

  guint64 n_writers;
  guint64 writer;
  guint64 item[3];
  char *file;
  guint line;
  guint column;
};

KilnHunter *
kiln_hunter_new (const KilnMemoryRange *cell, const guint64 n_groups[3], gboolean may_skip)
{
  KilnHunter *self = g_new (KilnHunter, 1);
  guint64 total = n_groups[0] * n_groups[1] * n_groups[2];

  *self = (KilnHunter){ *cell,
                        { n_groups[0], n_groups[1], n_groups[2] },
                        total,
                        may_skip,
                        g_malloc0 (total),
                        .footprint = g_hash_table_new (NULL, NULL),
                        .starts = { NOWHERE, NOWHERE, NOWHERE, NOWHERE },
                        .file = g_strdup ("") };
  return self;
}

GBytes *
kiln_hunter_finish (KilnHunter *self)
{
  g_autoptr (GVariant) found = g_variant_ref_sink (
      g_variant_new ("(t(ttt)^ayuub)", self->n_writers, self->item[0], self->item[1], self->item[2],
                     self->file, self->line, self->column, self->n_run == self->total));

  g_hash_table_unref (self->footprint);
  g_free (self->has_run);
  g_free (self->file);
  g_free (self);
  return g_variant_get_data_as_bytes (found);
}

/* Returns the index of the first group, or of its neighbour in the dimension @which - 1. */
static guint64
get_probe (const KilnHunter *self, guint which)
{
  const guint64 probes[] = { 0, 1, self->n_groups[0], self->n_groups[0] * self->n_groups[1] };

  return which > 0 && self->n_groups[which - 1] > 1 ? probes[which] : 0;
}

static void
find_id (const KilnHunter *self, guint64 index, guint64 id[3])
{
  for (guint i = 0; i < 3; index /= self->n_groups[i++])
    id[i] = index % self->n_groups[i];
}

static gboolean
is_likely (const KilnHunter *self, guint64 index)
{
  gint64 offset = (gint64) self->cell.offset;
  guint64 id[3];

  find_id (self, index, id);
  for (guint i = 0; i < 3; i++)
    if (self->starts[0] != NOWHERE && self->starts[i + 1] != NOWHERE)
      offset -= (gint64) id[i] * (self->starts[i + 1] - self->starts[0]);
  for (gsize i = 0; i < self->cell.size; i++)
    if (g_hash_table_contains (self->footprint, GSIZE_TO_POINTER (offset + i)))
      return TRUE;
  return FALSE;
}

/* Returns the number of groups if none is likely. */
static guint64
guess (KilnHunter *self)
{
  for (guint i = 1; i < G_N_ELEMENTS (self->starts); i++)
    if (!self->has_run[get_probe (self, i)])
      return get_probe (self, i);
  while (self->next_guess < self->total &&
         (self->has_run[self->next_guess] || !is_likely (self, self->next_guess)))
    self->next_guess++;
  return self->next_guess;
}

const guint64 *
kiln_hunter_choose_group (KilnHunter *self, guint64 n_instructions)
{
  gboolean is_hurried;

  self->n_instructions += n_instructions;
  is_hurried = self->may_skip && self->n_instructions > PATIENCE;
  if (self->n_run == self->total || (is_hurried && self->n_writers > 0))
    return NULL;

  while (self->has_run[self->next_in_order])
    self->next_in_order++;
  if (!is_hurried || (self->index = guess (self)) == self->total)
    self->index = self->next_in_order;

  self->has_run[self->index] = TRUE;
  self->n_run++;
  find_id (self, self->index, self->id);
  return self->id;
}

static void
note_pattern (KilnHunter *self, const KilnMemoryRange *range)
{
  for (guint i = 0; i < G_N_ELEMENTS (self->starts); i++)
    if (self->starts[i] == NOWHERE && self->index == get_probe (self, i))
      self->starts[i] = (gint64) range->offset;
  if (self->index == 0 && g_hash_table_size (self->footprint) < MAX_FOOTPRINT)
    for (gsize i = 0; i < range->size; i++)
      g_hash_table_add (self->footprint, GSIZE_TO_POINTER (range->offset + i));
}

gboolean
kiln_hunter_touch (KilnHunter *self, const KilnTouch *touch)
{
  const KilnMemoryRange *range = &touch->range;

  if (range->space != KILN_SPACE_GLOBAL || touch->block == NULL)
    return FALSE;

  /* What a group does after an atomic depends on the groups before it. */
  if ((touch->flags & KILN_EVENT_IS_ATOMIC) != 0)
    self->may_skip = FALSE;
  if (touch->kind != KILN_EVENT_STORE || range->block != self->cell.block)
    return FALSE;

  if (self->may_skip)
    note_pattern (self, range);
  return range->offset < self->cell.offset + self->cell.size &&
         self->cell.offset < range->offset + range->size;
}

void
kiln_hunter_catch (KilnHunter *self,
                   const guint64 item[3],
                   const char *file,
                   guint line,
                   guint column)
{
  if (self->n_writers == 0 || self->writer != self->index)
    self->n_writers++;
  self->writer = self->index;
  for (guint i = 0; i < 3; i++)
    self->item[i] = item[i];
  g_free (self->file);
  self->file = g_strdup (file);
  self->line = line;
  self->column = column;
}
