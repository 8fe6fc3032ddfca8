#pragma once

#include "core/run/kiln-outputs.h"

G_BEGIN_DECLS

/* A KilnOutputCell is an element of an output, or one value of that. */
typedef struct
{
  guint memory;
  guint64 offset;
  guint64 size;
} KilnOutputCell;

/* Reads text such as "out[12]", "out[3].y", "bodies[2].pos.x" or "picture[4,7]". */
gboolean kiln_cell_parse (KilnOutputCell *self,
                          const char *text,
                          const KilnPlan *plan,
                          const KilnOutputs *outputs,
                          GError **error);

/* Finds the @argument through which the launch of @beat may write the cell, and the cell's @offset
 * from where that points. Returns FALSE if there is none. */
gboolean kiln_cell_find_argument (const KilnOutputCell *self,
                                  const KilnPlan *plan,
                                  KilnBeat beat,
                                  guint *argument,
                                  guint64 *offset);

G_END_DECLS
