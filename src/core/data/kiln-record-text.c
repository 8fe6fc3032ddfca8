#include "config.h"

#include "core/data/kiln-record-text.h"

#include <glib/gi18n-lib.h>

#include "core/data/kiln-record-part.h"

/* A longer array is cut short where a struct is shown. */
#define MAX_SHOWN_ITEMS 16

char *
kiln_record_dup_value_name (const KilnRecord *self, guint index)
{
  KilnPart part = kiln_record_get_whole (self);
  GString *name = g_string_new (NULL);

  while (kiln_part_count_children (&part) > 0)
    {
      gsize child = kiln_part_find_child (&part, index);

      if (part.n_axes > 0)
        g_string_append_printf (name, "[%zu]", child);
      else
        g_string_append_printf (name, "%s%s", name->len > 0 ? "." : "",
                                part.record != NULL
                                    ? part.record->fields[child].name
                                    : kiln_element_type_get_component_name (part.type, child));
      part = kiln_part_get_child (&part, child);
    }
  return g_string_free (name, FALSE);
}

char *
kiln_record_list_fields (const KilnRecord *self)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->n_fields; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", self->fields[i].name);
  return g_string_free (text, FALSE);
}

static void
append_part (GString *text, const KilnRecord *record, const KilnPart *part, const guint8 *data)
{
  gsize n_children = kiln_part_count_children (part);
  const char *brackets = part->n_axes == 0 && part->record == NULL ? "()" : "{}";

  if (n_children == 0)
    {
      KilnSlot slot = record->slots[part->first_value];
      char value[KILN_SCALAR_TEXT_SIZE];

      g_string_append (text, kiln_scalar_format (slot.scalar, data + slot.offset, value));
      return;
    }

  g_string_append_c (text, brackets[0]);
  for (gsize i = 0; i < n_children; i++)
    {
      KilnPart child = kiln_part_get_child (part, i);

      g_string_append (text, i > 0 ? ", " : "");
      if (part->n_axes == 0 && part->record != NULL)
        g_string_append_printf (text, "%s=", part->record->fields[i].name);
      else if (i == MAX_SHOWN_ITEMS)
        {
          g_string_append (text, "…");
          break;
        }
      append_part (text, record, &child, data);
    }
  g_string_append_c (text, brackets[1]);
}

char *
kiln_record_format (const KilnRecord *self, gconstpointer data)
{
  KilnPart whole = kiln_record_get_whole (self);
  GString *text = g_string_new (NULL);

  append_part (text, self, &whole, data);
  return g_string_free (text, FALSE);
}

char *
kiln_record_dup_zero (const KilnRecord *self)
{
  GString *text = g_string_new ("{");

  for (const KilnField *field = self->fields; field < self->fields + self->n_fields; field++)
    {
      g_autofree char *zero = field->n_axes > 0       ? g_strdup ("{0}")
                              : field->record != NULL ? kiln_record_dup_zero (field->record)
                                                      : g_strdup ("0");

      g_string_append_printf (text, "%s%s=%s", field > self->fields ? ", " : "", field->name, zero);
    }
  return g_string_free (g_string_append_c (text, '}'), FALSE);
}

char *
kiln_field_dup_type_name (const KilnField *self)
{
  return self->record != NULL ? g_strdup (self->record->name)
                              : kiln_element_type_to_string (self->type);
}

static void
append_field (GString *text, const KilnField *field)
{
  g_autofree char *type = kiln_field_dup_type_name (field);
  g_autoptr (GString) declaration = g_string_new (type);

  g_string_append_printf (declaration, " %s", field->name);
  for (guint i = 0; i < field->n_axes; i++)
    g_string_append_printf (declaration, "[%zu]", field->axes[i]);

  /* Translators: a field of a struct, such as “float mass”, and its offset in bytes */
  g_string_append_printf (text, _ ("%s at %zu"), declaration->str, field->offset);
}

char *
kiln_record_describe (const KilnRecord *self, gboolean in_lines)
{
  const char *separator = in_lines ? "\n" : ", ";
  g_autoptr (GString) fields = g_string_new (in_lines ? "\n" : " ");

  for (guint i = 0; i < self->n_fields; i++)
    {
      gsize gap = kiln_record_get_gap_after (self, i);

      append_field (g_string_append (fields, i > 0 ? separator : ""), &self->fields[i]);
      if (gap > 0)
        g_string_append_printf (g_string_append (fields, separator),
                                ngettext ("%zu byte of padding", "%zu bytes of padding", gap), gap);
    }

  /* Translators: a struct, its size, and a list of its fields that starts with a space */
  return g_strdup_printf (ngettext ("%s has %zu byte:%s", "%s has %zu bytes:%s", self->size),
                          self->name, self->size, fields->str);
}
