#pragma once

#include "core/data/kiln-element-type.h"

G_BEGIN_DECLS

#define KILN_MAX_FIELD_AXES 4

typedef struct _KilnRecord KilnRecord;

/* A KilnField is a member of a struct. It holds one *item*, or an array of them, and an item is a
 * scalar, a vector or an inner struct. */
typedef struct
{
  char *name;
  gsize offset;
  KilnElementType type; /* @type is that of an item, unless @record is set. */
  KilnRecord *record;
  guint n_axes;
  gsize axes[KILN_MAX_FIELD_AXES];

  /* kiln_record_new() works these out. */
  gsize n_items;
  gsize item_size;
  guint item_width;  /* An item has this many values. */
  guint first_value; /* @first_value counts among the values of the struct. */
} KilnField;

/* A KilnSlot says where one value of a struct is. */
typedef struct
{
  guint32 offset;
  guint32 scalar : 8;
  guint32 leaf : 24; /* The values of one field of scalars or vectors have the same @leaf. */
} KilnSlot;

/* A KilnRecord is the layout of a struct on one device. Its *values* are its scalars in the order
 * of their addresses, and every other byte is padding. It is reference counted and read-only. */
struct _KilnRecord
{
  char *name;
  gsize size;
  guint n_fields;
  KilnField *fields;

  guint n_values;
  KilnSlot *slots;
  guint n_leaves;
  gboolean has_floats;
};

/* Returns an empty array of KilnFields, which owns their names and records. */
GArray *kiln_field_array_new (void);

/* Returns whether the name is one such as "pad2" or "_reserved". Such a field may be left out. */
gboolean kiln_field_name_means_padding (const char *name);

/* Takes @fields. Returns NULL unless there are some, and they follow each other from the start,
 * within @size. */
KilnRecord *kiln_record_new (const char *name, gsize size, GArray *fields);
KilnRecord *kiln_record_ref (KilnRecord *self);
void kiln_record_unref (KilnRecord *self);

/* Returns whether the same values lie in the same places. Either may be NULL. */
gboolean kiln_record_equal (const KilnRecord *self, const KilnRecord *other);

/* Returns how many bytes of padding follow the value at @index. */
gsize kiln_record_get_padding_after (const KilnRecord *self, guint index);

/* Returns how many bytes lie between the field at @index and the next one, or the end. */
gsize kiln_record_get_gap_after (const KilnRecord *self, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnRecord, kiln_record_unref)

G_END_DECLS
