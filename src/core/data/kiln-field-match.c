#include "config.h"

#include "core/data/kiln-field-match.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/data/kiln-record-part.h"
#include "core/data/kiln-record-text.h"

KilnFieldMatch
kiln_field_match_new (const KilnRecord *record)
{
  return (KilnFieldMatch){ record, g_array_new (FALSE, FALSE, sizeof (guint)),
                           g_malloc0 (record->n_values) };
}

void
kiln_field_match_clear (KilnFieldMatch *self)
{
  g_clear_pointer (&self->targets, g_array_unref);
  g_clear_pointer (&self->is_given, g_free);
}

/* Returns whether the last field in a @path such as "inner.pad[2]" is named like padding. */
static gboolean
ends_in_padding (const char *path)
{
  const char *dot = strrchr (path, '.');
  const char *last = dot != NULL ? dot + 1 : path;
  g_autofree char *name = g_strndup (last, strcspn (last, "["));

  return kiln_field_name_means_padding (name);
}

static gboolean
refuse_name (const KilnFieldMatch *self, const char *name, GError **error)
{
  g_autofree char *fields = kiln_record_list_fields (self->record);

  g_set_error (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SHAPE,
               _ ("%s has no field “%s”; it has: %s"), self->record->name, name, fields);
  return FALSE;
}

gboolean
kiln_field_match_add (KilnFieldMatch *self, const char *name, gsize count, GError **error)
{
  KilnPart whole = kiln_record_get_whole (self->record), part = { 0 };
  gboolean is_padded;
  guint next;

  if (!kiln_part_find (&whole, name, &part) && !ends_in_padding (name))
    return refuse_name (self, name, error);

  /* A host often gives a vector of three its fourth component. */
  is_padded = part.record == NULL && part.type.width == 3 && count == part.n_values / 3 * 4;
  if (part.n_values > 0 && count != part.n_values && !is_padded)
    {
      g_set_error (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SHAPE,
                   /* Translators: a field, a count, a struct and another count */
                   ngettext ("“%s” has %zu number here, but in %s it has %u",
                             "“%s” has %zu numbers here, but in %s it has %u", count),
                   name, count, self->record->name, part.n_values);
      return FALSE;
    }

  next = part.first_value;
  for (gsize i = 0; i < count; i++)
    {
      guint target = part.n_values == 0 || (is_padded && i % 4 == 3) ? KILN_NO_VALUE : next++;

      if (target != KILN_NO_VALUE && self->is_given[target]++ > 0)
        {
          g_set_error (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SHAPE,
                       _ ("it gives the field “%s” twice"), name);
          return FALSE;
        }
      g_array_append_val (self->targets, target);
    }
  return TRUE;
}

/* Returns whether the value at @index lies in a field that is named like padding. */
static gboolean
is_padding (const KilnRecord *record, guint index)
{
  for (KilnPart part = kiln_record_get_whole (record); part.record != NULL;)
    {
      gsize child = kiln_part_find_child (&part, index);

      if (part.n_axes == 0 && kiln_field_name_means_padding (part.record->fields[child].name))
        return TRUE;
      part = kiln_part_get_child (&part, child);
    }
  return FALSE;
}

gboolean
kiln_field_match_check_complete (const KilnFieldMatch *self, GError **error)
{
  for (guint i = 0; i < self->record->n_values; i++)
    if (!self->is_given[i] && !is_padding (self->record, i))
      {
        g_autofree char *name = kiln_record_dup_value_name (self->record, i);

        g_set_error (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SHAPE,
                     /* Translators: a field and its struct */
                     _ ("it has nothing for the field “%s” of %s"), name, self->record->name);
        return FALSE;
      }
  return TRUE;
}
