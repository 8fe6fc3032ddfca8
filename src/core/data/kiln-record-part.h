#pragma once

#include "core/data/kiln-record.h"

G_BEGIN_DECLS

/* A KilnPart is a struct, a field, a row or an item of a field, or a component of a vector. */
typedef struct
{
  guint first_value;
  guint n_values;
  KilnElementType type; /* @type and @record are those of the part's items. */
  const KilnRecord *record;
  guint n_axes;
  const gsize *axes;
} KilnPart;

KilnPart kiln_record_get_whole (const KilnRecord *self);

static inline gboolean
kiln_part_is_struct (const KilnPart *self)
{
  return self->n_axes == 0 && self->record != NULL;
}

/* Returns how many rows, items, fields or components @self has. A scalar has none. */
gsize kiln_part_count_children (const KilnPart *self);
KilnPart kiln_part_get_child (const KilnPart *self, gsize index);

/* Returns the index of the child that holds the struct's value at @index. */
gsize kiln_part_find_child (const KilnPart *self, guint index);

/* Finds what @path names within @self. Besides "corners[2].x", it takes what tables use in its
 * place, such as "corners_2_x" and "Corners.2.s0". The unused fourth component of a vector of three
 * is a part without values. */
gboolean kiln_part_find (const KilnPart *self, const char *path, KilnPart *found);

G_END_DECLS
