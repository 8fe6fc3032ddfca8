#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A KilnDemand is what a kernel takes of a GPU. */
typedef struct
{
  guint registers; /* These two count what each work-item and each wave has. */
  guint scalar_registers;
  guint local_memory; /* @local_memory counts the bytes of a work-group. */
  guint group_size;   /* @group_size is 0 if the kernel takes any. */
  guint wave_size;
} KilnDemand;

typedef enum
{
  KILN_SCARCITY_NONE,
  KILN_SCARCITY_REGISTERS,
  KILN_SCARCITY_SCALAR_REGISTERS,
  KILN_SCARCITY_LOCAL_MEMORY,
  KILN_SCARCITY_GROUP_SIZE,
  KILN_N_SCARCITIES,
} KilnScarcity;

/* A KilnOccupancy says how many waves of a kernel one unit can hold, of the @most that it ever
 * holds, and what it has too little of for more. */
typedef struct
{
  guint waves;
  guint most;
  KilnScarcity limit;
} KilnOccupancy;

/* Works out the occupancy on AMD's chip @name, such as "gfx1030". Returns FALSE for a chip whose
 * limits are not known. */
gboolean kiln_occupancy_on_amd (const char *name, const KilnDemand *demand, KilnOccupancy *result);

/* Gen11 has the limits of Gen9, and Xe2 those of Xe-HPC. */
typedef enum
{
  KILN_INTEL_UNKNOWN,
  KILN_INTEL_GEN9,
  KILN_INTEL_XE_LP,
  KILN_INTEL_XE_HPG,
  KILN_INTEL_XE_HPC,
} KilnIntelDesign;

/* Does the same for the hardware threads of one of Intel's execution units. */
gboolean kiln_occupancy_on_intel (KilnIntelDesign design,
                                  const KilnDemand *demand,
                                  gboolean has_barrier,
                                  KilnOccupancy *result);

/* Does the same for the warps of one of NVIDIA's multiprocessors. @architecture is 86 for compute
 * capability 8.6. */
gboolean
kiln_occupancy_on_nvidia (guint architecture, const KilnDemand *demand, KilnOccupancy *result);

/* Returns "registers", "local_memory" and so on, untranslated, or NULL for KILN_SCARCITY_NONE. */
const char *kiln_scarcity_to_string (KilnScarcity scarcity);

/* Returns words such as "limited by registers", or NULL for KILN_SCARCITY_NONE. */
const char *kiln_scarcity_describe (KilnScarcity scarcity);

G_END_DECLS
