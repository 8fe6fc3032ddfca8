#include "config.h"

#include "core/run/kiln-record-value.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/data/kiln-record-part.h"
#include "core/data/kiln-record-text.h"
#include "core/run/kiln-arithmetic.h"
#include "core/run/kiln-setup.h"
#include "core/source/kiln-lexer.h"

#define OPENERS "([{"
#define CLOSERS ")]}"
#define SPACES " \t\r\n"
#define MAX_NESTING 256

/* A Reader fills in one struct. */
typedef struct
{
  const KilnRecord *record;
  const KilnOptions *options;
  guint8 *data;
  guint8 *is_given; /* This has a flag for each value. */
} Reader;

/* Brackets */

static gboolean
is_among (char c, const char *characters)
{
  return c != '\0' && strchr (characters, c) != NULL;
}

/* Returns the place after the bracket that closes the one at @p, or NULL if none does. */
static const char *
skip_brackets (const char *p)
{
  char closers[MAX_NESTING];
  guint depth = 0;

  do
    if (*p == '\0' || depth == MAX_NESTING ||
        (is_among (*p, CLOSERS) && (depth == 0 || *p != closers[--depth])))
      return NULL;
    else if (is_among (*p, OPENERS))
      closers[depth++] = CLOSERS[strchr (OPENERS, *p) - OPENERS];
  while (p++, depth > 0);
  return p;
}

/* Splits @text at the commas outside brackets. As in C, a comma may follow the last item. Returns
 * NULL if the brackets do not match. */
static GStrv
split_items (const char *text)
{
  g_autoptr (GStrvBuilder) items = g_strv_builder_new ();

  while (*(text += strspn (text, SPACES)) != '\0')
    {
      const char *end = text;
      g_autofree char *item = NULL;

      while (end != NULL && *(end += strcspn (end, "," OPENERS CLOSERS)) != '\0' && *end != ',')
        end = is_among (*end, OPENERS) ? skip_brackets (end) : NULL;
      if (end == NULL)
        return NULL;

      item = g_strndup (text, end - text);
      g_strv_builder_add (items, g_strchomp (item));
      text = end + (*end == ',');
    }
  return g_strv_builder_end (items);
}

/* Skips a cast before a list, as in "(float2)(1, 2)" and "(struct body){1, 2}". */
static const char *
skip_cast (const char *text)
{
  const char *p = text + 1;

  if (*text != '(' || g_ascii_isdigit (*p))
    return text;
  while (kiln_lexer_is_word_char (*p) || *p == ' ')
    p++;
  if (*p != ')')
    return text;
  p += 1 + strspn (p + 1, SPACES);
  return is_among (*p, OPENERS) ? p : text;
}

/* Returns the items of @text if it is one list in brackets, and otherwise NULL. */
static GStrv
open_list (const char *text)
{
  const char *start = skip_cast (text);
  const char *end = is_among (*start, OPENERS) ? skip_brackets (start) : NULL;
  g_autofree char *inside =
      end != NULL && *end == '\0' ? g_strndup (start + 1, end - start - 2) : NULL;

  return inside != NULL ? split_items (inside) : NULL;
}

/* Splits an item such as "pos.x=1". Returns the name, or NULL if there is none. */
static char *
split_name (const char *item, const char **value)
{
  const char *p = item;

  while (kiln_lexer_is_word_char (*p) || is_among (*p, ".[] "))
    p++;
  *value = item;
  if (p == item || *p != '=' || p[1] == '=')
    return NULL;

  *value = p + 1 + strspn (p + 1, SPACES);
  return g_strchomp (g_strndup (item, p - item));
}

/* Fields */

/* Returns the name of a part within the one that is called @path. */
static char *
join_path (const char *path, const char *name)
{
  name += *name == '.';
  return g_strconcat (path, *path != '\0' && *name != '[' ? "." : "", name, NULL);
}

static char *
name_child (const KilnPart *part, const char *path, gsize index)
{
  if (part->n_axes > 0)
    return g_strdup_printf ("%s[%zu]", path, index);
  return join_path (path, part->record != NULL
                              ? part->record->fields[index].name
                              : kiln_element_type_get_component_name (part->type, index));
}

static gboolean
read_scalar (const Reader *self, guint index, const char *text, GError **error)
{
  KilnSlot slot = self->record->slots[index];
  g_autofree char *name = NULL;

  if (self->is_given[index])
    g_set_error_literal (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP, _ ("it is given twice"));
  else if (kiln_arithmetic_read_scalar (text, self->options, slot.scalar, self->data + slot.offset,
                                        error))
    {
      self->is_given[index] = TRUE;
      return TRUE;
    }

  name = kiln_record_dup_value_name (self->record, index);
  /* Translators: a field of a struct, before what is wrong with its value */
  g_prefix_error (error, _ ("field %s: "), name);
  return FALSE;
}

static gboolean
refuse_count (const KilnPart *part, const char *path, guint count, GError **error)
{
  g_autofree char *fields =
      kiln_part_is_struct (part) ? kiln_record_list_fields (part->record) : NULL;
  guint wanted = MAX (kiln_part_count_children (part), 1);

  if (fields != NULL)
    g_set_error (
        error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
        /* Translators: a struct, a count, the names of its fields, and another count */
        ngettext (
            "%s has %u field (%s), but the list has %u; name the fields to leave some at zero",
            "%s has %u fields (%s), but the list has %u; name the fields to leave some at zero",
            wanted),
        *path != '\0' ? path : part->record->name, wanted, fields, count);
  else
    g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                 /* Translators: a field that is an array or a vector, and two counts */
                 ngettext ("%s takes %u value, but the list has %u",
                           "%s takes %u values, but the list has %u", wanted),
                 path, wanted, count);
  return FALSE;
}

static gboolean
refuse_name (const KilnPart *part, const char *path, const char *name, GError **error)
{
  g_autofree char *fields =
      kiln_part_is_struct (part) ? kiln_record_list_fields (part->record) : NULL;

  if (fields != NULL)
    g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                 _ ("%s has no field “%s”; it has: %s"), *path != '\0' ? path : part->record->name,
                 name, fields);
  else
    g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP, _ ("%s has no part “%s”"), path,
                 name);
  return FALSE;
}

/* Returns whether the children of @part from @start on may be left out of a list without names. */
static gboolean
may_end_at (const KilnPart *part, gsize start)
{
  if (!kiln_part_is_struct (part))
    return part->n_axes > 0 || start == part->type.width;
  while (start < part->record->n_fields &&
         kiln_field_name_means_padding (part->record->fields[start].name))
    start++;
  return start == part->record->n_fields;
}

/* Returns whether @items are a number for each value of @part, without the inner brackets. */
static gboolean
is_flat (const KilnPart *part, GStrv items)
{
  const char *value;

  if (g_strv_length (items) != part->n_values)
    return FALSE;
  for (char **item = items; *item != NULL; item++)
    {
      g_autofree char *name = split_name (*item, &value);
      g_auto (GStrv) inner = open_list (*item);

      if (name != NULL || (inner != NULL && (**item != '(' || g_strv_length (inner) != 1)))
        return FALSE;
    }
  return TRUE;
}

static gboolean read_part (const Reader *self,
                           const KilnPart *part,
                           const char *path,
                           const char *text,
                           GError **error);

/* As in C, an item without a name follows the one before it. */
static gboolean
read_items (const Reader *self, const KilnPart *part, const char *path, GStrv items, GError **error)
{
  gsize n_children = kiln_part_count_children (part), next = 0;
  gboolean has_names = FALSE;

  for (char **item = items; *item != NULL; item++)
    {
      const char *value;
      g_autofree char *name = split_name (*item, &value);
      g_autofree char *inner_path = NULL;
      KilnPart inner;

      if (name != NULL && (!kiln_part_find (part, name, &inner) || inner.n_values == 0))
        return refuse_name (part, path, name, error);
      if (name == NULL && next == n_children)
        return refuse_count (part, path, MAX (g_strv_length (items), n_children + 1), error);
      if (name == NULL)
        inner = kiln_part_get_child (part, next);

      inner_path = name != NULL ? join_path (path, name) : name_child (part, path, next);
      if (!read_part (self, &inner, inner_path, value, error))
        return FALSE;
      next = kiln_part_find_child (part, inner.first_value) + 1;
      has_names |= name != NULL;
    }
  return has_names || may_end_at (part, next) || refuse_count (part, path, next, error);
}

static gboolean
read_list (const Reader *self, const KilnPart *part, const char *path, GStrv items, GError **error)
{
  if (items[0] == NULL || (items[1] == NULL && g_str_equal (items[0], "0")))
    return TRUE;

  if (is_flat (part, items))
    {
      for (guint i = 0; i < part->n_values; i++)
        if (!read_scalar (self, part->first_value + i, items[i], error))
          return FALSE;
      return TRUE;
    }

  if (kiln_part_count_children (part) == 0)
    return refuse_count (part, path, g_strv_length (items), error);
  return read_items (self, part, path, items, error);
}

static gboolean
read_part (const Reader *self,
           const KilnPart *part,
           const char *path,
           const char *text,
           GError **error)
{
  g_auto (GStrv) items = open_list (text);
  gboolean is_numbers = part->n_axes == 0 && part->record == NULL;

  /* Round brackets around one number only group. */
  if (items != NULL && !(is_numbers && *text == '(' && g_strv_length (items) == 1))
    return read_list (self, part, path, items, error);

  if (!is_numbers)
    {
      g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                   /* Translators: a struct or one of its fields, and what it was given */
                   _ ("%s takes a list in braces, not “%s”"),
                   *path != '\0' ? path : part->record->name, text);
      return FALSE;
    }

  /* One number stands for each component of a vector. */
  for (guint i = 0; i < part->n_values; i++)
    if (!read_scalar (self, part->first_value + i, skip_cast (text), error))
      return FALSE;
  return TRUE;
}

/* Structs */

static KilnArray *
read_structs (KilnRecord *record, GStrv texts, const KilnOptions *options, GError **error)
{
  g_autofree guint8 *is_given = g_malloc (record->n_values);
  Reader reader = { record, options, NULL, is_given };
  KilnPart whole = kiln_record_get_whole (record);
  g_autoptr (KilnArray) array = kiln_array_new_zeroed_records (
      record, KILN_SHAPE (g_strv_length (texts), 1, 1), (gpointer *) &reader.data, error);

  for (gsize i = 0; array != NULL && i < array->length; i++, reader.data += record->size)
    {
      memset (is_given, 0, record->n_values);
      if (read_part (&reader, &whole, "", texts[i], error))
        continue;

      if (array->length > 1)
        /* Translators: followed by a reason such as “0.5 does not fit int” */
        g_prefix_error (error, _ ("at index %zu, "), i);
      return NULL;
    }
  return g_steal_pointer (&array);
}

static gboolean
are_lists (GStrv items)
{
  for (char **item = items; *item != NULL; item++)
    {
      g_auto (GStrv) inner = open_list (*item);

      if (inner == NULL || (**item == '(' && g_strv_length (inner) == 1))
        return FALSE;
    }
  return items[0] != NULL;
}

KilnArray *
kiln_record_value_read (KilnRecord *record,
                        const char *text,
                        const KilnOptions *options,
                        GError **error)
{
  g_autofree char *braced = g_strconcat ("{", text, "}", NULL);
  g_auto (GStrv) items = split_items (text);
  g_auto (GStrv) inner = NULL;
  g_autoptr (GError) cause = NULL;
  gboolean is_likely_several;
  KilnArray *array;

  if (items == NULL || items[0] == NULL)
    {
      g_set_error_literal (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                           items == NULL ? _ ("its brackets do not match")
                                         : _ ("a number is missing"));
      return NULL;
    }

  /* The fields of one struct may go without their braces. */
  if (!are_lists (items))
    return read_structs (record, (char *[]){ braced, NULL }, options, error);

  inner = items[1] == NULL ? open_list (items[0]) : NULL;
  if (inner == NULL || !are_lists (inner))
    return read_structs (record, items, options, error);

  /* A list of lists may be one struct, or several in brackets. The likelier comes first, and gives
   * the error. */
  is_likely_several =
      *items[0] == '[' || record->fields[0].n_items * record->fields[0].item_width == 1;
  array = read_structs (record, is_likely_several ? inner : items, options, &cause);
  if (array == NULL)
    array = read_structs (record, is_likely_several ? items : inner, options, NULL);
  if (array == NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  return array;
}
