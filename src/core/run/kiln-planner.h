#pragma once

#include "core/run/kiln-plan.h"

G_BEGIN_DECLS

/* A KilnPlanner is a plan in the making. This header joins the files that make one. */
typedef struct
{
  KilnPlan *plan;
  const KilnLimits *limits;
  guint64 global_memory; /* The memories so far have this many bytes. */
} KilnPlanner;

/* Sets a KILN_RUN_ERROR_SETUP, and returns FALSE. */
gboolean kiln_plan_refuse (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Puts the step at @index before the message, if the run has steps. */
void kiln_plan_blame_step (const KilnPlan *self, guint index, GError **error);

/* Creates a plan that has only its steps, and shares the @memories unless those are NULL. */
KilnPlan *
kiln_plan_new_empty (const KilnSetup *setup, const KilnPlanKernel *kernels, GPtrArray *memories);

KilnPlannedLaunch *kiln_plan_add_launch (KilnPlan *self, KilnSignature *signature);

/* These are in kiln-plan-memories.c. */

/* Reads the value of @binding for @parameter. The error quotes the binding. */
gboolean kiln_plan_read_value (const KilnBinding *binding,
                               const KilnParameter *parameter,
                               const KilnValueContext *context,
                               KilnValue *value,
                               GError **error);

/* Returns a parameter that takes values like the memory's own. It borrows @name. */
KilnParameter kiln_memory_make_parameter (const KilnMemory *self, char *name);

/* Gives a @memory that lacks its size an element for each work-item. */
gboolean kiln_planner_size_memory (KilnPlanner *self,
                                   KilnMemory *memory,
                                   const guint64 global[3],
                                   GError **error);

/* Adds the set-up's named buffers, each of the type of the first parameter that gets it. */
gboolean kiln_planner_add_named (KilnPlanner *self, GError **error);

/* Reads @binding into @argument, for the parameter at @index of @kernel. */
gboolean kiln_planner_read_argument (KilnPlanner *self,
                                     const KilnPlanKernel *kernel,
                                     guint index,
                                     const KilnBinding *binding,
                                     KilnPlannedArgument *argument,
                                     GError **error);

/* This is in kiln-plan-steps.c. It adds the launches of the step at @index. */
gboolean kiln_planner_add_step (KilnPlanner *self, guint index, GError **error);

/* These are in kiln-plan-limits.c, and hold the plan against its kernels and its device. */
gboolean kiln_planned_launch_check (const KilnPlannedLaunch *self,
                                    const KilnOptions *scope,
                                    const KilnLimits *limits,
                                    GError **error);
gboolean kiln_memory_check_image (const KilnMemory *self, const KilnLimits *limits, GError **error);
gboolean kiln_planner_count_memory (KilnPlanner *self, guint64 size, GError **error);

G_END_DECLS
