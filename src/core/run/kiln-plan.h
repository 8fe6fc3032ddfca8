#pragma once

#include "core/run/kiln-channel-order.h"
#include "core/run/kiln-schedule.h"
#include "core/run/kiln-value.h"

G_BEGIN_DECLS

/* A KilnLimits says what a device allows. A limit that the device does not tell is G_MAXUINT64. */
typedef struct
{
  guint64 group_size;
  guint64 group_sizes[3];
  guint64 local_memory;
  guint64 global_memory;
  guint64 buffer_size;
  guint64 constant_size;
  guint64 file_size; /* A data file is held on this machine, which has room for so many bytes. */
  guint64 alignment; /* A sub-buffer starts at a multiple of so many bytes. */

  gboolean has_images;
  guint64 image_sizes[KILN_IMAGE_3D + 1]
                     [3]; /* These are the largest sizes for each KilnImageKind. */

  gboolean has_svm;
  gboolean has_uneven_groups;
  gboolean needs_local_size; /* Left to itself, the driver makes work-groups of one. */
  gboolean wants_long_rows;  /* Kiln then fills dimension 0 first, as the driver of a GPU does. */
} KilnLimits;

/* A KilnMemory is a buffer or an image that a run puts on the device. */
typedef struct
{
  char *name; /* @name is that of the named buffer, or else that of its parameter. */
  KilnValue value;
  const KilnParameter *parameter; /* This is the first parameter that gets the memory. */
  const KilnOptions *scope;       /* These are the macros of that parameter's program. */
  const KilnChannelOrder *order;  /* An image with the usual order of channels has none. */
  guint seed;                     /* A "random" that names no seed has this one. */
  gboolean is_named;              /* Any other memory is made afresh for each launch. */
  gboolean is_svm;
  gboolean is_normalized; /* The kernel reads floats from this image, although it holds integers. */

  /* This is "zeros", "iota" or "random" until a launch has given such a value its size. */
  const char *unsized;
} KilnMemory;

/* A KilnPlannedArgument is what one parameter gets in one launch. */
typedef struct
{
  /* This is the index of a KilnMemory as long as nothing has been swapped, or KILN_NO_MEMORY. */
  guint memory;

  /* A sub-buffer has @size bytes from @start on, or all the rest if @size is 0. */
  gboolean is_part;
  guint64 start;
  guint64 size;

  KilnValue value; /* @value is for scalars, local memory and samplers. */
} KilnPlannedArgument;

#define KILN_NO_MEMORY G_MAXUINT

/* A KilnPlannedLaunch is a step's sizes and arguments, in one round or in all. */
typedef struct
{
  KilnSignature *signature;
  guint n_dimensions;
  guint64 global[3];
  guint64 local[3]; /* @local is all zeros if the driver is to choose. */
  guint64 offset[3];
  KilnPlannedArgument *arguments; /* There is one for each parameter. */
} KilnPlannedLaunch;

/* A KilnPlanKernel is the kernel of a step, with the options and the macros of its program. */
typedef struct
{
  KilnSignature *signature;
  const KilnOptions *scope;
} KilnPlanKernel;

typedef struct
{
  KilnPlanKernel kernel;
  KilnSetup *setup; /* @setup is a single launch, with its defaults filled in. */

  /* A step that uses ROUND has a launch for each round, and any other has one. */
  guint first_launch;
  guint n_launches;
} KilnPlanStep;

/* A KilnPlan is a run that is known to suit its kernels and its device, with its files in memory.
 * It borrows the signatures and scopes of its kernels. */
typedef struct
{
  KilnSetup *setup; /* @setup has its defaults filled in. */
  KilnSchedule schedule;
  KilnPlanStep *steps;
  GPtrArray *launches; /* @launches holds KilnPlannedLaunches. */
  GPtrArray *memories; /* These KilnMemories start with the named ones. */
} KilnPlan;

/* Plans a run with one of the @kernels for each step, and blocks while it reads files. The error
 * explains a run that cannot work. */
KilnPlan *kiln_plan_new (const KilnSetup *setup,
                         const KilnPlanKernel *kernels,
                         const KilnLimits *limits,
                         GError **error);

/* Plans the same run, on the very same inputs, with the @kernels of a reference. */
KilnPlan *kiln_plan_new_reference (const KilnPlan *self,
                                   const KilnPlanKernel *kernels,
                                   const KilnLimits *limits,
                                   GError **error);

void kiln_plan_free (KilnPlan *self);

static inline KilnMemory *
kiln_plan_get_memory (const KilnPlan *self, guint index)
{
  return self->memories->pdata[index];
}

/* Returns the index of the launch that @beat stands for. */
guint kiln_plan_get_launch_index (const KilnPlan *self, KilnBeat beat);

static inline const KilnPlannedLaunch *
kiln_plan_get_launch (const KilnPlan *self, KilnBeat beat)
{
  return self->launches->pdata[kiln_plan_get_launch_index (self, beat)];
}

/* Returns how many bytes @argument has if it lies in @memory. */
static inline guint64
kiln_planned_argument_measure (const KilnPlannedArgument *argument, const KilnMemory *memory)
{
  return argument->size > 0 ? argument->size : memory->value.size - argument->start;
}

typedef enum
{
  KILN_MEMORY_IS_WRITTEN = 1 << 0,
  KILN_MEMORY_IS_CONSTANT = 1 << 1,
} KilnMemoryUse;

/* Returns the KilnMemoryUse flags of each memory, which come from all parameters that get it. */
guint8 *kiln_plan_list_uses (const KilnPlan *self);

/* Returns translated text such as "step 2 (blur), round 5", for the beats from @first to @last.
 * Returns NULL if the run is a single launch. */
char *kiln_plan_describe_beats (const KilnPlan *self, KilnBeat first, KilnBeat last);

/* Drivers launch larger work-groups than they report, so this only explains a refusal. It returns
 * FALSE if the launch is beyond the reported limits. */
gboolean kiln_planned_launch_check_group (const KilnPlannedLaunch *self,
                                          const KilnLimits *limits,
                                          GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnPlan, kiln_plan_free)

G_END_DECLS
