#include "core/data/kiln-record.h"

#include <string.h>

#include "core/kiln-regex.h"

static void
clear_field (gpointer data)
{
  KilnField *field = data;

  g_free (field->name);
  g_clear_pointer (&field->record, kiln_record_unref);
}

GArray *
kiln_field_array_new (void)
{
  GArray *fields = g_array_new (FALSE, FALSE, sizeof (KilnField));

  g_array_set_clear_func (fields, clear_field);
  return fields;
}

gboolean
kiln_field_name_means_padding (const char *name)
{
  return kiln_regex_matches ("^(_*(pad(ding)?|reserved|unused|dummy)_*\\d*_*|_+\\d*)$", name,
                             G_REGEX_CASELESS);
}

/* Works out each field's counts. Returns FALSE if a field has no room. */
static gboolean
measure_fields (KilnRecord *self)
{
  gsize end = 0;

  for (KilnField *field = self->fields; field < self->fields + self->n_fields; field++)
    {
      field->item_size =
          field->record != NULL ? field->record->size : kiln_element_type_get_size (field->type);
      field->item_width = field->record != NULL ? field->record->n_values : field->type.width;
      field->first_value = self->n_values;
      field->n_items = 1;
      for (guint i = 0; i < field->n_axes; i++)
        if (!g_size_checked_mul (&field->n_items, field->n_items, field->axes[i]))
          return FALSE;

      if (field->offset < end || field->offset > self->size || field->n_items == 0 ||
          field->n_items > (self->size - field->offset) / field->item_size)
        return FALSE;
      end = field->offset + field->n_items * field->item_size;
      self->n_values += field->n_items * field->item_width;
    }
  return self->n_fields > 0 && self->fields[0].offset == 0;
}

static void
add_slots (KilnRecord *self, const KilnField *field)
{
  KilnSlot *slot = self->slots + field->first_value;

  for (gsize item = 0; item < field->n_items; item++)
    for (guint i = 0; i < field->item_width; i++, slot++)
      {
        *slot = field->record != NULL ? field->record->slots[i]
                                      : (KilnSlot){ i * kiln_scalar_get_size (field->type.scalar),
                                                    field->type.scalar };
        slot->offset += field->offset + item * field->item_size;
        slot->leaf += self->n_leaves;
        self->has_floats |= kiln_scalar_is_float (slot->scalar);
      }
  self->n_leaves += field->record != NULL ? field->record->n_leaves : 1;
}

KilnRecord *
kiln_record_new (const char *name, gsize size, GArray *fields)
{
  g_autoptr (KilnRecord) self = g_atomic_rc_box_new0 (KilnRecord);

  self->name = g_strdup (name);
  self->size = size;
  self->n_fields = fields->len;
  self->fields = (KilnField *) g_array_free (fields, FALSE);
  if (size > G_MAXINT32 || !measure_fields (self))
    return NULL;

  self->slots = g_new (KilnSlot, self->n_values);
  for (guint i = 0; i < self->n_fields; i++)
    add_slots (self, &self->fields[i]);
  return g_steal_pointer (&self);
}

KilnRecord *
kiln_record_ref (KilnRecord *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_record (gpointer data)
{
  KilnRecord *self = data;

  for (guint i = 0; i < self->n_fields; i++)
    clear_field (&self->fields[i]);
  g_free (self->fields);
  g_free (self->slots);
  g_free (self->name);
}

void
kiln_record_unref (KilnRecord *self)
{
  g_atomic_rc_box_release_full (self, clear_record);
}

gboolean
kiln_record_equal (const KilnRecord *self, const KilnRecord *other)
{
  if (self == other || self == NULL || other == NULL)
    return self == other;
  return self->size == other->size && self->n_values == other->n_values &&
         memcmp (self->slots, other->slots, self->n_values * sizeof (KilnSlot)) == 0;
}

gsize
kiln_record_get_padding_after (const KilnRecord *self, guint index)
{
  gsize next = index + 1 < self->n_values ? self->slots[index + 1].offset : self->size;

  return next - self->slots[index].offset - kiln_scalar_get_size (self->slots[index].scalar);
}

gsize
kiln_record_get_gap_after (const KilnRecord *self, guint index)
{
  const KilnField *field = &self->fields[index];
  gsize next = index + 1 < self->n_fields ? field[1].offset : self->size;

  return next - field->offset - field->n_items * field->item_size;
}
