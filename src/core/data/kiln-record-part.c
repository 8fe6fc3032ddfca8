#include "core/data/kiln-record-part.h"

#include <string.h>

#define SEPARATORS "[]._ "

KilnPart
kiln_record_get_whole (const KilnRecord *self)
{
  return (KilnPart){ .n_values = self->n_values, .record = self };
}

gsize
kiln_part_count_children (const KilnPart *self)
{
  if (self->n_axes > 0)
    return self->axes[0];
  if (self->record != NULL)
    return self->record->n_fields;
  return self->type.width > 1 ? self->type.width : 0;
}

KilnPart
kiln_part_get_child (const KilnPart *self, gsize index)
{
  KilnPart child = *self;

  if (kiln_part_is_struct (self))
    {
      const KilnField *field = &self->record->fields[index];

      return (KilnPart){ self->first_value + field->first_value,
                         field->n_items * field->item_width,
                         field->type,
                         field->record,
                         field->n_axes,
                         field->axes };
    }

  child.n_values /= self->n_axes > 0 ? self->axes[0] : self->type.width;
  child.first_value += index * child.n_values;
  if (self->n_axes == 0)
    child.type.width = 1;
  else
    {
      child.n_axes--;
      child.axes++;
    }
  return child;
}

gsize
kiln_part_find_child (const KilnPart *self, guint index)
{
  gsize child = kiln_part_count_children (self) - 1;

  index -= self->first_value;
  if (!kiln_part_is_struct (self))
    return index / kiln_part_get_child (self, 0).n_values;
  while (self->record->fields[child].first_value > index)
    child--;
  return child;
}

static gboolean
find (const KilnPart *self, const char *path, gboolean ignores_case, KilnPart *found);

/* The longest name is right, since "pos_x" may be a field beside "pos". */
static gboolean
find_field (const KilnPart *self, const char *path, gboolean ignores_case, KilnPart *found)
{
  gsize longest = 0;

  for (guint i = 0; i < self->record->n_fields; i++)
    {
      const char *name = self->record->fields[i].name;
      gsize length = strlen (name);
      KilnPart field = kiln_part_get_child (self, i);

      if (length > longest &&
          (ignores_case ? g_ascii_strncasecmp : strncmp) (path, name, length) == 0 &&
          !g_ascii_isalpha (path[length]) && find (&field, path + length, ignores_case, found))
        longest = length;
    }
  return longest > 0;
}

/* Reads a component's name, as in "x", "r" or "s0", and returns its length or 0. */
static gsize
read_component (const char *path, guint64 *index)
{
  static const char letters[] = "xyzwrgba";
  const char *letter = strchr (letters, g_ascii_tolower (*path));

  if (g_ascii_tolower (*path) == 's' && g_ascii_isxdigit (path[1]))
    {
      *index = g_ascii_xdigit_value (path[1]);
      return 2;
    }

  /* PyOpenCL has this name for the unused component of a vector of three. */
  if (g_str_equal (path, "padding0"))
    {
      *index = 3;
      return strlen (path);
    }
  if (letter == NULL)
    return 0;
  *index = (letter - letters) % 4;
  return 1;
}

static gboolean
find (const KilnPart *self, const char *path, gboolean ignores_case, KilnPart *found)
{
  const char *word = path + strspn (path, SEPARATORS);
  gboolean is_vector = self->n_axes == 0;
  char *end = (char *) word;
  guint64 index = 0;
  KilnPart child;

  if (path[strspn (path, "] ")] == '\0')
    {
      *found = *self;
      return TRUE;
    }

  /* An underscore may start a name, or stand for a dot. */
  if (kiln_part_is_struct (self))
    {
      path += strspn (path, "]. ");
      return find_field (self, path, ignores_case, found) ||
             (*path == '_' && find_field (self, path + 1, ignores_case, found));
    }

  if (g_ascii_isdigit (*word))
    index = g_ascii_strtoull (word, &end, 10);
  else if (*word != '\0')
    end += read_component (word, &index);

  if (end == word ||
      index >= kiln_part_count_children (self) + (is_vector && self->type.width == 3))
    return FALSE;

  child = kiln_part_get_child (self, index);
  if (index == kiln_part_count_children (self))
    child.n_values = 0;
  return find (&child, end, ignores_case, found);
}

gboolean
kiln_part_find (const KilnPart *self, const char *path, KilnPart *found)
{
  return path[strspn (path, "] ")] != '\0' &&
         (find (self, path, FALSE, found) || find (self, path, TRUE, found));
}
