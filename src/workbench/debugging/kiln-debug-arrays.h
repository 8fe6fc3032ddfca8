#pragma once

#include <gio/gio.h>

#include "core/trace/kiln-trace-group.h"

G_BEGIN_DECLS

/* A KilnDebugArray is memory at a moment, or one expression for each work-item of the group. */
typedef struct
{
  char *name; /* This is the region's name, or the expression. */
  KilnArray *array;

  /* This has a byte for each element: 0 if it has a value, '?' if that is unwritten or not known,
   * and '-' if its work-item does not come to the line. */
  GBytes *gaps;
} KilnDebugArray;

void kiln_debug_array_free (KilnDebugArray *self);

/* Returns whether both would look the same. @other may be NULL. */
gboolean kiln_debug_array_equal (const KilnDebugArray *self, const KilnDebugArray *other);

/* Both work in a thread. The first evaluates @expression at each peer of @frame, and fails unless
 * that gives numbers, vectors or pointers. A pointer is given as its index. For a NULL
 * @expression it takes the latest variable in which the work-items differ. */
void kiln_debug_array_survey_async (KilnTrace *trace,
                                    const KilnTraceStep *frame,
                                    const char *expression,
                                    GCancellable *cancellable,
                                    GAsyncReadyCallback callback,
                                    gpointer user_data);
void kiln_debug_array_read_async (KilnTrace *trace,
                                  const KilnTraceRegion *region,
                                  guint time,
                                  GCancellable *cancellable,
                                  GAsyncReadyCallback callback,
                                  gpointer user_data);
KilnDebugArray *kiln_debug_array_finish (GAsyncResult *result, GError **error);

/* Returns the offset in @region of the last place that @step writes there, or else reads, or -1. */
gint64 kiln_step_find_access (const KilnTrace *trace,
                              const KilnTraceStep *step,
                              const KilnTraceRegion *region);

/* A KilnCrowd is the work-items that stand alike once none of the group can go any further. */
typedef struct
{
  KilnItemStanding standing;
  guint n_items;
  const KilnTraceStep *step; /* The first of them is at this step, which may be NULL. */
  char *description;         /* This is as "32 wait at the barrier at sum.cl:9: 0–31". */
} KilnCrowd;

/* Returns the KilnCrowds at the end of the phase that @time is in. */
GArray *kiln_list_crowds (const KilnTrace *trace, guint time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnDebugArray, kiln_debug_array_free)

G_END_DECLS
