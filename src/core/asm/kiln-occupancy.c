/* These are the rules of LLVM's AMDGPUSubtarget, and a test holds them against a recent clang. The
 * compiler's own figure would not do: it names no cause, and up to LLVM 15 it counts the waves that
 * local memory allows in a whole compute unit as those of one SIMD unit. */

#include "config.h"

#include "core/asm/kiln-occupancy.h"

#include <glib/gi18n-lib.h>

#define SIMDS_PER_UNIT 4

typedef struct
{
  const char *pattern;
  guint most_waves;
  guint registers; /* This and the next are for waves of 64, and double for waves of 32. */
  guint granule;
  gboolean is_rdna; /* Two compute units work as one, and scalar registers are never scarce. */
} Chip;

/* The first row that matches wins. */
static const Chip chips[] = {
  { "gfx8??", 10, 256, 4 },         { "gfx90a", 8, 512, 8 },
  { "gfx90?", 10, 256, 4 },         { "gfx94?", 8, 512, 8 },
  { "gfx101?", 20, 512, 4, TRUE },  { "gfx103?", 16, 512, 8, TRUE },
  { "gfx1100", 16, 768, 12, TRUE }, { "gfx1101", 16, 768, 12, TRUE },
  { "gfx1151", 16, 768, 12, TRUE }, { "gfx110?", 16, 512, 8, TRUE },
  { "gfx115?", 16, 512, 8, TRUE },  { "gfx120?", 16, 768, 12, TRUE },
};

static const struct
{
  const char *name;
  const char *words;
} scarcities[KILN_N_SCARCITIES] = {
  [KILN_SCARCITY_REGISTERS] = { "registers", N_ ("limited by registers") },
  [KILN_SCARCITY_SCALAR_REGISTERS] = { "scalar_registers", N_ ("limited by scalar registers") },
  [KILN_SCARCITY_LOCAL_MEMORY] = { "local_memory", N_ ("limited by local memory") },
  [KILN_SCARCITY_GROUP_SIZE] = { "work_group_size", N_ ("limited by the work-group’s size") },
};

static guint
divide_up (guint dividend, guint divisor)
{
  return (dividend + divisor - 1) / divisor;
}

static void
restrict_to (KilnOccupancy *self, guint waves, KilnScarcity cause)
{
  if (waves >= self->waves)
    return;
  self->waves = MAX (waves, 1);
  self->limit = cause;
}

static void
restrict_by_groups (KilnOccupancy *self, const Chip *chip, const KilnDemand *demand)
{
  guint n_units = chip->is_rdna ? 2 : 1;
  guint group_waves = divide_up (MAX (demand->group_size, 1), demand->wave_size);
  guint n_groups = chip->most_waves * SIMDS_PER_UNIT / group_waves;

  /* A group of several waves takes one of the unit's barriers. */
  if (group_waves > 1)
    n_groups = MIN (n_groups, 16 * n_units);
  restrict_to (self, divide_up (n_groups * group_waves, SIMDS_PER_UNIT), KILN_SCARCITY_GROUP_SIZE);

  if (demand->local_memory > 0)
    n_groups = 65536 * n_units / (divide_up (demand->local_memory, 512) * 512);
  restrict_to (self, divide_up (n_groups * group_waves, SIMDS_PER_UNIT),
               KILN_SCARCITY_LOCAL_MEMORY);
}

gboolean
kiln_occupancy_on_amd (const char *name, const KilnDemand *demand, KilnOccupancy *result)
{
  const Chip *chip = chips;
  guint scalars = demand->scalar_registers;
  guint granule;

  while (!g_pattern_match_simple (chip->pattern, name))
    if (++chip == chips + G_N_ELEMENTS (chips))
      return FALSE;
  if (demand->wave_size != 32 && demand->wave_size != 64)
    return FALSE;

  *result = (KilnOccupancy){ chip->most_waves, chip->most_waves };
  granule = chip->granule * 64 / demand->wave_size;
  restrict_to (result,
               chip->registers / chip->granule / divide_up (MAX (demand->registers, 1), granule),
               KILN_SCARCITY_REGISTERS);
  if (!chip->is_rdna)
    restrict_to (result, 10 - (scalars > 80) - (scalars > 88) - (scalars > 100),
                 KILN_SCARCITY_SCALAR_REGISTERS);
  restrict_by_groups (result, chip, demand);
  return TRUE;
}

const char *
kiln_scarcity_to_string (KilnScarcity scarcity)
{
  g_return_val_if_fail (scarcity < KILN_N_SCARCITIES, NULL);

  return scarcities[scarcity].name;
}

const char *
kiln_scarcity_describe (KilnScarcity scarcity)
{
  g_return_val_if_fail (scarcity < KILN_N_SCARCITIES, NULL);

  return scarcity != KILN_SCARCITY_NONE ? _ (scarcities[scarcity].words) : NULL;
}
