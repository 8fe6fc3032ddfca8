#pragma once

#include "core/run/kiln-setup.h"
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
  guint64 image_width; /* @image_width is 0 if the device has no images. */
  guint64 image_height;
  gboolean needs_local_size; /* Left to itself, the driver makes work-groups of one. */
} KilnLimits;

/* A KilnPlan is a launch that is known to suit its kernel and device, with its inputs in memory. */
typedef struct
{
  KilnSignature *signature;
  KilnSetup *setup; /* @setup has its defaults filled in. */

  guint n_dimensions;
  guint64 global[3];
  guint64 local[3]; /* @local is all zeros if the driver is to choose. */

  /* These arrays have one element for each parameter. */
  KilnValue *values;
  KilnValue *expected; /* A value has no array where nothing is expected. */
} KilnPlan;

/* Plans a launch, and blocks while it reads files. The error explains a launch that cannot work. */
KilnPlan *kiln_plan_new (const KilnSetup *setup,
                         KilnSignature *signature,
                         const KilnOptions *options,
                         const KilnLimits *limits,
                         GError **error);
void kiln_plan_free (KilnPlan *self);

/* Drivers launch larger work-groups than they report, so this only explains a refusal. It returns
 * FALSE if the plan is beyond the reported limits. */
gboolean kiln_plan_check_group (const KilnPlan *self, const KilnLimits *limits, GError **error);

/* These are the parts of kiln_plan_new() that hold the plan against the kernel and the device. */
gboolean kiln_plan_check_sizes (const KilnPlan *self, GError **error);
gboolean kiln_plan_check_images (const KilnPlan *self, const KilnLimits *limits, GError **error);
gboolean kiln_plan_check_memory (const KilnPlan *self, const KilnLimits *limits, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnPlan, kiln_plan_free)

G_END_DECLS
