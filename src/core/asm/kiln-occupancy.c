#include "config.h"

#include "core/asm/kiln-occupancy.h"

#include <glib/gi18n-lib.h>

#define KIB 1024
#define USUAL_GROUP_SIZE 256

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

static guint
round_up (guint number, guint step)
{
  return divide_up (number, step) * step;
}

static guint
count_group_waves (const KilnDemand *demand)
{
  return divide_up (demand->group_size > 0 ? demand->group_size : USUAL_GROUP_SIZE,
                    demand->wave_size);
}

static void
restrict_to (KilnOccupancy *self, guint waves, KilnScarcity cause)
{
  if (waves >= self->waves)
    return;
  self->waves = MAX (waves, 1);
  self->limit = cause;
}

/* AMD. These are the rules of LLVM's AMDGPUSubtarget, and a test holds them against a recent clang.
 * The compiler's own figure would not do: it names no cause, and up to LLVM 15 it counts the waves
 * that local memory allows in a whole compute unit as those of one SIMD unit. */

#define SIMDS_PER_UNIT 4

typedef struct
{
  const char *pattern;
  guint most_waves;
  guint registers; /* This and the next are for waves of 64, and double for waves of 32. */
  guint granule;
  gboolean is_rdna; /* Two compute units work as one, and scalar registers are never scarce. */
} AmdChip;

/* The first row that matches wins. */
static const AmdChip amd_chips[] = {
  { "gfx8??", 10, 256, 4 },         { "gfx90a", 8, 512, 8 },
  { "gfx90?", 10, 256, 4 },         { "gfx94?", 8, 512, 8 },
  { "gfx101?", 20, 512, 4, TRUE },  { "gfx103?", 16, 512, 8, TRUE },
  { "gfx1100", 16, 768, 12, TRUE }, { "gfx1101", 16, 768, 12, TRUE },
  { "gfx1151", 16, 768, 12, TRUE }, { "gfx110?", 16, 512, 8, TRUE },
  { "gfx115?", 16, 512, 8, TRUE },  { "gfx120?", 16, 768, 12, TRUE },
};

static void
restrict_by_groups (KilnOccupancy *self, const AmdChip *chip, const KilnDemand *demand)
{
  guint n_units = chip->is_rdna ? 2 : 1;
  guint group_waves = count_group_waves (demand);
  guint n_groups = chip->most_waves * SIMDS_PER_UNIT / group_waves;

  /* A group of several waves takes one of the unit's barriers. */
  if (group_waves > 1)
    n_groups = MIN (n_groups, 16 * n_units);
  restrict_to (self, divide_up (n_groups * group_waves, SIMDS_PER_UNIT), KILN_SCARCITY_GROUP_SIZE);

  if (demand->local_memory > 0)
    n_groups = 64 * KIB * n_units / round_up (demand->local_memory, 512);
  restrict_to (self, divide_up (n_groups * group_waves, SIMDS_PER_UNIT),
               KILN_SCARCITY_LOCAL_MEMORY);
}

gboolean
kiln_occupancy_on_amd (const char *name, const KilnDemand *demand, KilnOccupancy *result)
{
  const AmdChip *chip = amd_chips;
  guint scalars = demand->scalar_registers;
  guint granule;

  while (!g_pattern_match_simple (chip->pattern, name))
    if (++chip == amd_chips + G_N_ELEMENTS (amd_chips))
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

/* Intel. These are the rules of Intel's GPU Occupancy Calculator, without its limit on barriers,
 * which only the smallest work-groups reach. */

#define INTEL_USUAL_REGISTERS 128

typedef struct
{
  guint n_threads; /* An execution unit holds so many with the usual registers. */
  guint n_units;   /* So many execution units share the local memory. */
  guint local_memory;
  gboolean has_half_steps; /* A group can get 24, 48 or 96 KiB, and not only powers of two. */
} IntelCore;

static const IntelCore intel_cores[] = {
  [KILN_INTEL_GEN9] = { 7, 8, 64 * KIB },
  [KILN_INTEL_XE_LP] = { 7, 16, 64 * KIB },
  [KILN_INTEL_XE_HPG] = { 8, 16, 128 * KIB },
  [KILN_INTEL_XE_HPC] = { 8, 8, 128 * KIB, TRUE },
};

static guint
round_up_on_intel (const IntelCore *core, guint size)
{
  guint power = 1U << g_bit_storage (CLAMP (size, KIB, 2 * core->local_memory) - 1);

  return core->has_half_steps && power > 16 * KIB && size <= power / 4 * 3 ? power / 4 * 3 : power;
}

gboolean
kiln_occupancy_on_intel (KilnIntelDesign design,
                         const KilnDemand *demand,
                         gboolean has_barrier,
                         KilnOccupancy *result)
{
  const IntelCore *core = &intel_cores[design];
  guint group_waves, n_groups;

  if (design == KILN_INTEL_UNKNOWN || demand->wave_size == 0)
    return FALSE;

  *result = (KilnOccupancy){ core->n_threads, core->n_threads };
  restrict_to (result, core->n_threads * INTEL_USUAL_REGISTERS / MAX (demand->registers, 1),
               KILN_SCARCITY_REGISTERS);

  /* Only a group that shares something needs room for all its threads at once. */
  if (!has_barrier && demand->local_memory == 0)
    return TRUE;

  group_waves = count_group_waves (demand);
  n_groups = MAX (result->waves * core->n_units / group_waves, 1);
  restrict_to (result, divide_up (n_groups * group_waves, core->n_units), KILN_SCARCITY_GROUP_SIZE);

  if (demand->local_memory > 0)
    n_groups = core->local_memory / round_up_on_intel (core, demand->local_memory);
  restrict_to (result, divide_up (n_groups * group_waves, core->n_units),
               KILN_SCARCITY_LOCAL_MEMORY);
  return TRUE;
}

/* NVIDIA. These are the rules of the CUDA toolkit's cuda_occupancy.h. */

#define NVIDIA_REGISTERS (64 * KIB)

typedef struct
{
  guint architecture;
  guint most_warps;
  guint most_groups;
  guint local_memory;
} NvidiaChip;

static const NvidiaChip nvidia_chips[] = {
  { 60, 64, 32, 64 * KIB },   { 61, 64, 32, 96 * KIB },   { 62, 64, 32, 64 * KIB },
  { 70, 64, 32, 96 * KIB },   { 75, 32, 16, 64 * KIB },   { 80, 64, 32, 164 * KIB },
  { 86, 48, 16, 100 * KIB },  { 87, 48, 16, 164 * KIB },  { 88, 48, 16, 100 * KIB },
  { 89, 48, 24, 100 * KIB },  { 90, 64, 32, 228 * KIB },  { 100, 64, 32, 228 * KIB },
  { 103, 64, 32, 228 * KIB }, { 110, 48, 24, 228 * KIB }, { 120, 48, 24, 100 * KIB },
  { 121, 48, 24, 100 * KIB },
};

gboolean
kiln_occupancy_on_nvidia (guint architecture, const KilnDemand *demand, KilnOccupancy *result)
{
  const NvidiaChip *chip = nvidia_chips;
  guint group_warps = count_group_waves (demand);
  guint n_partitions = architecture == 60 ? 2 : 4;
  guint warp_registers = round_up (CLAMP (demand->registers, 1, 256) * demand->wave_size, 256);
  guint n_warps = NVIDIA_REGISTERS / n_partitions / warp_registers * n_partitions;

  /* From Ampere on, the driver takes a KiB for each group. */
  guint local_memory = architecture >= 80 ? round_up (demand->local_memory + KIB, 128)
                                          : round_up (demand->local_memory, 256);

  while (chip->architecture != architecture)
    if (++chip == nvidia_chips + G_N_ELEMENTS (nvidia_chips))
      return FALSE;

  *result = (KilnOccupancy){ chip->most_warps, chip->most_warps };
  restrict_to (result, MIN (chip->most_warps / group_warps, chip->most_groups) * group_warps,
               KILN_SCARCITY_GROUP_SIZE);
  restrict_to (result, n_warps / group_warps * group_warps, KILN_SCARCITY_REGISTERS);
  if (local_memory > 0)
    restrict_to (result, chip->local_memory / local_memory * group_warps,
                 KILN_SCARCITY_LOCAL_MEMORY);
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
