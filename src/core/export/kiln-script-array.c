#include "config.h"

#include "core/export/kiln-script-array.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/export/kiln-script-writer.h"

/* More values than this go into a data file. */
#define MAX_LITERAL_VALUES 32

/* Structs */

static const KilnScriptStruct *
find_struct (const KilnScript *self, const KilnRecord *record)
{
  for (guint i = 0; i < self->structs->len; i++)
    {
      const KilnScriptStruct *layout = self->structs->pdata[i];

      if (g_str_equal (layout->record->name, record->name) &&
          kiln_record_equal (layout->record, record))
        return layout;
    }
  return NULL;
}

static const KilnScriptStruct *
declare_struct (KilnScript *self, const KilnRecord *record)
{
  const KilnScriptStruct *known = record != NULL ? find_struct (self, record) : NULL;
  g_autoptr (GHashTable) taken = NULL;
  KilnScriptSection section = self->section;
  KilnScriptStruct *layout;

  if (record == NULL || known != NULL)
    return known;

  taken = g_hash_table_new (g_str_hash, g_str_equal);
  layout = kiln_script_keep (self, g_new (KilnScriptStruct, 1));
  *layout = (KilnScriptStruct){
    kiln_script_name (self, NULL, record->name),
    record,
    kiln_script_keep (self, g_new (KilnScriptMember, 2 * (gsize) record->n_fields)),
  };
  for (guint i = 0; i < record->n_fields; i++)
    {
      const KilnField *field = &record->fields[i];
      gsize gap = kiln_record_get_gap_after (record, i);

      layout->members[layout->n_members++] =
          (KilnScriptMember){ kiln_script_name (self, taken, field->name), *field,
                              declare_struct (self, field->record) };
      if (gap > 0)
        layout->members[layout->n_members++] = (KilnScriptMember){
          kiln_script_name (self, taken, "padding"),
          { .type = KILN_ELEMENT_TYPE (UCHAR, 1), .n_axes = 1, .axes = { gap } },
        };
    }

  g_ptr_array_add (self->structs, layout);
  self->writer->define_struct (kiln_script_in (self, KILN_SECTION_TYPES), layout);
  kiln_script_in (self, section);
  return layout;
}

/* Literals */

/* A literal can spell neither padding that is not zero, nor the sign and the payload of a NaN. */
static gboolean
has_literal (const KilnArray *array)
{
  gsize size = g_bytes_get_size (array->bytes);
  g_autofree guint8 *again = NULL;

  if (array->n_values > MAX_LITERAL_VALUES)
    return FALSE;

  again = g_malloc0 (size);
  for (gsize i = 0; i < array->n_values; i++)
    {
      char text[KILN_SCALAR_TEXT_SIZE];

      kiln_array_format_value (array, i, text);
      kiln_scalar_parse (kiln_array_get_scalar (array, i),
                         strstr (text, "nan") != NULL ? "nan" : text,
                         again + kiln_array_get_offset (array, i), NULL);
    }
  return memcmp (again, g_bytes_get_data (array->bytes, NULL), size) == 0;
}

static const char *
spell_scalar (KilnScript *self, KilnScalar scalar, const guint8 *value)
{
  char text[KILN_SCALAR_TEXT_SIZE];
  gboolean looks_whole = strpbrk (kiln_scalar_format (scalar, value, text), ".en") == NULL;

  return self->writer->spell_number (
      self, scalar,
      kiln_script_format (self, "%s%s", text,
                          looks_whole && kiln_scalar_is_float (scalar) ? ".0" : ""));
}

static const char *
join (KilnScript *self, GStrvBuilder *items, const char *const brackets[2])
{
  g_auto (GStrv) all = g_strv_builder_end (items);
  g_autofree char *joined = g_strjoinv (", ", all);

  return kiln_script_format (self, "%s%s%s", brackets[0], joined, brackets[1]);
}

static const char *
spell_items (KilnScript *self, const KilnScriptMember *member, guint axis, const guint8 *data);

static const char *
spell_struct (KilnScript *self, const KilnScriptStruct *layout, const guint8 *data)
{
  g_autofree const char **values = g_new0 (const char *, layout->n_members);

  for (guint i = 0; i < layout->n_members; i++)
    if (layout->members[i].field.name != NULL)
      values[i] =
          spell_items (self, &layout->members[i], 0, data + layout->members[i].field.offset);
  return self->writer->spell_struct (self, layout, values);
}

static const char *
spell_items (KilnScript *self, const KilnScriptMember *member, guint axis, const guint8 *data)
{
  const KilnField *field = &member->field;
  g_autoptr (GStrvBuilder) items = g_strv_builder_new ();
  gsize stride = field->item_size;

  if (axis < field->n_axes)
    {
      for (guint i = axis + 1; i < field->n_axes; i++)
        stride *= field->axes[i];
      for (gsize i = 0; i < field->axes[axis]; i++)
        g_strv_builder_add (items, spell_items (self, member, axis + 1, data + i * stride));
      return join (self, items, self->writer->list_brackets);
    }

  if (member->inner != NULL)
    return spell_struct (self, member->inner, data);
  if (field->type.width == 1)
    return spell_scalar (self, field->type.scalar, data);

  for (gsize at = 0; at < field->item_size; at += kiln_scalar_get_size (field->type.scalar))
    g_strv_builder_add (items, spell_scalar (self, field->type.scalar, data + at));
  return join (self, items, self->writer->vector_brackets);
}

static const char *
spell_array (KilnScript *self, const KilnArray *array, gboolean is_single)
{
  const KilnScriptMember whole = {
    .field = { .type = array->type,
               .n_axes = is_single ? 0 : 1,
               .axes = { array->length },
               .item_size = kiln_array_get_element_size (array) },
    .inner = declare_struct (self, array->record),
  };

  return spell_items (self, &whole, 0, g_bytes_get_data (array->bytes, NULL));
}

const char *
kiln_script_spell_double (KilnScript *self, double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  return kiln_script_format (self, "%s", g_ascii_formatd (text, sizeof text, "%.12g", number));
}

/* Arrays */

static void
set_pattern (KilnScript *self, KilnScriptArray *array, const char *wish, const KilnValue *value)
{
  g_autoptr (KilnArray) pattern = kiln_array_new_like (value->array, value->generator.pattern);

  if (pattern->record == NULL && pattern->n_values == 1 && has_literal (pattern))
    array->literal = spell_array (self, pattern, TRUE);
  else
    array->pattern =
        kiln_script_declare_array (self, kiln_script_format (self, "%s_pattern", wish), pattern);
}

const KilnScriptArray *
kiln_script_declare (KilnScript *self,
                     const char *wish,
                     const KilnValue *value,
                     gboolean is_argument)
{
  KilnScriptArray *array = kiln_script_keep (self, g_new (KilnScriptArray, 1));
  const KilnArray *values = value->array;

  *array = (KilnScriptArray){
    kiln_script_name (self, NULL, wish),   values->type,
    declare_struct (self, values->record), value->size / kiln_array_get_element_size (values),
    .generator = value->generator,
  };

  if (value->generator.kind == KILN_GENERATOR_FILL)
    set_pattern (self, array, wish, value);
  else if (value->generator.kind == KILN_GENERATOR_NONE && has_literal (values))
    {
      array->is_single = is_argument && array->length == 1;
      array->literal = spell_array (self, values, array->is_single);
    }
  else if (value->generator.kind == KILN_GENERATOR_NONE)
    array->file =
        kiln_bundle_add_data (self->bundle, array->name, ".bin", _ ("Data for the host program"),
                              g_bytes_ref (values->bytes));

  self->writer->define_array (self, array);
  return array;
}

const KilnScriptArray *
kiln_script_declare_array (KilnScript *self, const char *wish, KilnArray *array)
{
  return kiln_script_declare (
      self, wish, &(KilnValue){ array, .size = g_bytes_get_size (array->bytes) }, FALSE);
}

const KilnScriptArray *
kiln_script_declare_room (KilnScript *self, const char *wish, KilnArray *model, guint64 size)
{
  return kiln_script_declare (self, wish,
                              &(KilnValue){ model, { KILN_GENERATOR_ZEROS }, .size = size }, FALSE);
}

guint64
kiln_script_array_find_wrap (const KilnScriptArray *array)
{
  KilnScalar scalar = array->type.scalar;
  gsize n_bits = 8 * kiln_scalar_get_size (scalar) - kiln_scalar_is_signed (scalar);

  if (kiln_scalar_is_float (scalar) || n_bits > 32 ||
      array->length * array->type.width <= (guint64) 1 << n_bits)
    return 0;
  return (guint64) 1 << n_bits;
}

/* Numbers that change with the round */

static const char *
spell_progression (KilnScript *self, gint64 first, gint64 step)
{
  const char *term = ABS (step) == 1 ? KILN_SCRIPT_ROUND
                                     : kiln_script_format (self, "%" G_GINT64_FORMAT " * %s",
                                                           ABS (step), KILN_SCRIPT_ROUND);

  if (first == 0 && step > 0)
    return term;
  return kiln_script_format (self, "%" G_GINT64_FORMAT " %c %s", first, step > 0 ? '+' : '-', term);
}

const char *
kiln_script_find_rule (KilnScript *self, const gint64 *values, guint n_rounds)
{
  gboolean is_constant = TRUE, is_small = TRUE, is_linear = TRUE;
  gboolean doubles = n_rounds < 32 && values[0] > 0, halves = doubles;

  for (guint i = 0; i < n_rounds; i++)
    {
      is_constant &= values[i] == values[0];
      is_small &= values[i] >= 0 && values[i] <= G_MAXINT32;
    }
  if (is_constant && values[0] >= 0)
    return kiln_script_format (self, "%" G_GINT64_FORMAT, values[0]);

  /* The rule must hold in C's int too. */
  if (!is_small)
    return NULL;
  for (guint i = 1; i < n_rounds; i++)
    {
      is_linear &= values[i] - values[i - 1] == values[1] - values[0];
      doubles &= values[i] == values[i - 1] * 2;
      halves &= values[i] == values[i - 1] / 2;
    }

  if (is_linear)
    return spell_progression (self, values[0], values[1] - values[0]);
  if (doubles || halves)
    return kiln_script_format (self, "%" G_GINT64_FORMAT " %s %s", values[0], doubles ? "<<" : ">>",
                               KILN_SCRIPT_ROUND);
  return NULL;
}

const char *
kiln_script_spell_rounds (KilnScript *self, const char *wish, const gint64 *values, guint n_rounds)
{
  const char *rule = kiln_script_find_rule (self, values, n_rounds);
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (KilnArray) array = NULL;
  const KilnScriptArray *table;

  if (rule != NULL)
    return rule;

  bytes = g_bytes_new (values, n_rounds * sizeof *values);
  array = kiln_array_new (KILN_ELEMENT_TYPE (LONG, 1), bytes);
  table = kiln_script_declare_array (kiln_script_in (self, KILN_SECTION_INPUTS),
                                     kiln_script_format (self, "%s_by_round", wish), array);
  return kiln_script_format (self, "%s[%s]", table->name, KILN_SCRIPT_ROUND);
}

/* Columns */

static void
add_columns (KilnScript *self,
             GArray *columns,
             const KilnScriptStruct *layout,
             const KilnScriptColumn *outer)
{
  for (const KilnScriptMember *member = layout->members;
       member < layout->members + layout->n_members; member++)
    {
      KilnScriptColumn column = {
        kiln_script_keep (self, g_new (const KilnScriptMember *, outer->depth + 1)),
        outer->depth + 1,
        member->field.type,
        outer->first_value + member->field.first_value,
      };

      for (guint i = 0; i < column.depth; i++)
        column.path[i] = i < outer->depth ? outer->path[i] : member;
      if (member->inner != NULL)
        add_columns (self, columns, member->inner, &column);
      else if (member->field.name != NULL)
        g_array_append_val (columns, column);
    }
}

GArray *
kiln_script_list_columns (KilnScript *self, const KilnScriptArray *array)
{
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (KilnScriptColumn));
  const KilnScriptColumn whole = { .type = array->type };

  if (array->layout != NULL)
    add_columns (self, columns, array->layout, &whole);
  else
    g_array_append_val (columns, whole);
  return columns;
}
