#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A KilnDemand is what a kernel takes of a GPU. */
typedef struct
{
  guint registers; /* These two count what each work-item and each wave has. */
  guint scalar_registers;
  guint local_memory; /* @local_memory counts the bytes of a work-group. */
  guint group_size;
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

/* A KilnOccupancy says how many waves of a kernel one SIMD unit can hold, of the @most that it ever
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

/* Returns "registers", "local_memory" and so on, untranslated, or NULL for KILN_SCARCITY_NONE. */
const char *kiln_scarcity_to_string (KilnScarcity scarcity);

/* Returns words such as "limited by registers", or NULL for KILN_SCARCITY_NONE. */
const char *kiln_scarcity_describe (KilnScarcity scarcity);

G_END_DECLS
