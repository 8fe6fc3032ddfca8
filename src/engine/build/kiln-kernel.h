#pragma once

#include "engine/build/kiln-build.h"

G_BEGIN_DECLS

/* A figure that the driver does not tell. */
#define KILN_UNTOLD (-1)

/* What a driver tells of a parameter. The rest is NULL. */
typedef struct
{
  char *name;
  char *type;                /* "float4*" */
  const char *address_space; /* "global", "constant", "local" or "private" */
} KilnArgument;

/* One kernel on one device. Reference counted and read-only. Memory is in bytes. */
typedef struct
{
  char *name;
  guint n_arguments;
  KilnArgument *arguments;

  gint64 work_group_size; /* the largest that it can run with */
  gint64 work_group_multiple;
  gint64 local_memory;
  gint64 private_memory;
  gint64 registers;
  gint64 spills;
} KilnKernel;

void kiln_kernel_unref (KilnKernel *self);

/* One of the figures, for showing them all in turn. @title wants gettext(). */
typedef struct
{
  const char *key; /* "local_memory" */
  const char *title;
  gboolean is_memory;
  glong offset;
} KilnFigure;

const KilnFigure *kiln_figure_list (gsize *n_figures);
gint64 kiln_kernel_get_figure (const KilnKernel *self, const KilnFigure *figure);

/* NULL if it is KILN_UNTOLD. */
char *kiln_kernel_describe_figure (const KilnKernel *self, const KilnFigure *figure);

/* KilnKernels sorted by name, from a worker's @list and the @log of the same build. */
GPtrArray *kiln_kernel_read_list (GVariant *list, const char *log);

/* "global float *out, int n", with "?" for what is not told. */
char *kiln_kernel_describe_arguments (const KilnKernel *self);

/* A warning for each of @kernels that needs more local memory than the device of @build has. Most
 * drivers build that in silence. If fetching the kernels gave an @error, the one warning is that.
 */
GPtrArray *kiln_kernel_check_list (GPtrArray *kernels, const GError *error, KilnBuild *build);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnKernel, kiln_kernel_unref)

/* PoCL renames the built-in functions by macros, which also catch a kernel or a parameter called
 * "step". This borrows from @name. */
const char *kiln_name_as_written (const char *name);

G_END_DECLS
