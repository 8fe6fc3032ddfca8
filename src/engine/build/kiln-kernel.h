#pragma once

#include "core/asm/kiln-occupancy.h"
#include "engine/build/kiln-build.h"

G_BEGIN_DECLS

/* This stands for a figure that the driver does not tell. */
#define KILN_UNTOLD (-1)

/* A KilnArgument is what a driver tells of a parameter. What it does not tell is NULL. */
typedef struct
{
  char *name;
  char *type;                /* @type is text such as "float4*". */
  const char *address_space; /* @address_space is "global", "constant", "local" or "private". */
} KilnArgument;

/* A KilnSpillingLine is a line of the user's, with the number of its instructions that spill. */
typedef struct
{
  KilnPlace place; /* @place owns its path. */
  guint n_instructions;
} KilnSpillingLine;

/* A KilnKernel describes one kernel on one device. It is reference counted and read-only, and gives
 * memory in bytes. */
typedef struct
{
  char *name;
  guint n_arguments;
  KilnArgument *arguments;

  guint required_size; /* @required_size counts work-items, and is 0 if the kernel takes any. */

  gint64 work_group_size; /* @work_group_size is the largest that the kernel can run with. */
  gint64 work_group_multiple;
  gint64 local_memory;
  gint64 private_memory;
  gint64 registers;
  gint64 scalar_registers;
  gint64 spills;

  /* These are the fields of a KilnOccupancy. */
  gint64 occupancy;
  gint64 max_occupancy;
  KilnScarcity occupancy_limit;

  GVariant *spill_positions; /* @spill_positions is what the compiler said, or NULL. */
  GArray *spilling_lines;    /* @spilling_lines is sorted by place. */
  GVariant *earlier;         /* @earlier has the figures from before the last edit, or is NULL. */
} KilnKernel;

void kiln_kernel_unref (KilnKernel *self);

/* A KilnFigure describes one of a kernel's figures, for showing them all in turn. Pass @title
 * through gettext(). */
typedef struct
{
  const char *key; /* @key is a name such as "local_memory". */
  const char *title;
  gboolean is_memory;
  glong offset;
} KilnFigure;

const KilnFigure *kiln_figure_list (gsize *n_figures);
gint64 kiln_kernel_get_figure (const KilnKernel *self, const KilnFigure *figure);

/* Returns the figure from before the last edit, or KILN_UNTOLD. */
gint64 kiln_kernel_get_earlier_figure (const KilnKernel *self, const KilnFigure *figure);

/* Returns the figure with how the last edit has moved it, as in "28 (+4)", or NULL if untold. */
char *kiln_kernel_describe_trend (const KilnKernel *self, const KilnFigure *figure);

/* Returns the figures that bear on speed in one line, with their trends, or NULL if none is told.
 */
char *kiln_kernel_summarize (const KilnKernel *self);

/* These fill in the spilling lines, and the figures that a @log of NVIDIA's ptxas tells, before
 * anyone else sees the kernel. */
void kiln_kernel_place_spills (KilnKernel *self, KilnCooked *cooked);
void kiln_kernel_read_ptxas_report (KilnKernel *self, const char *log);

/* Returns KilnKernels sorted by name, from a worker's @list and the @log of the same build. */
GPtrArray *kiln_kernel_read_list (GVariant *list, const char *log);

/* Returns text such as "global float *out, int n", with "?" for what the driver does not tell. */
char *kiln_kernel_describe_arguments (const KilnKernel *self);

/* Returns what the user is told when creating the kernels of a program has given @error. */
char *kiln_kernel_describe_list_error (const GError *error);

/* Returns a warning for each of @kernels that needs more local memory than the device of @build
 * has, since most drivers build such a kernel in silence. If fetching the kernels gave an @error,
 * that is the only warning. */
GPtrArray *kiln_kernel_check_list (GPtrArray *kernels, const GError *error, KilnBuild *build);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnKernel, kiln_kernel_unref)

/* PoCL renames the built-in functions by macros, which also catch a kernel or a parameter called
 * "step". This returns the name that the user wrote, and borrows it from @name. */
const char *kiln_name_as_written (const char *name);

G_END_DECLS
