#include "helpers/offline/kiln-metadata.h"

#include <stdlib.h>
#include <string.h>

typedef struct
{
  KilnMetadata *node;
  gssize indent;
} Level;

static KilnMetadata *
new_node (const char *key, const char *value)
{
  KilnMetadata *self = g_new (KilnMetadata, 1);

  *self = (KilnMetadata){ g_strdup (key), g_utf8_make_valid (value, -1),
                          g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_metadata_free) };
  return self;
}

void
kiln_metadata_free (KilnMetadata *self)
{
  g_free (self->key);
  g_free (self->value);
  g_ptr_array_unref (self->children);
  g_free (self);
}

static void
add_node (GArray *levels, gssize indent, KilnMetadata *node)
{
  while (g_array_index (levels, Level, levels->len - 1).indent >= indent)
    g_array_set_size (levels, levels->len - 1);
  g_ptr_array_add (g_array_index (levels, Level, levels->len - 1).node->children, node);
  g_array_append_vals (levels, &(Level){ node, indent }, 1);
}

/* A name such as "n" gets a tag, lest it be read as “no”. */
static const char *
unwrap (char *value)
{
  gsize length;

  if (g_str_has_prefix (g_strstrip (value), "!str "))
    value += strlen ("!str ");
  length = strlen (value);
  if (length < 2 || strchr ("'\"", *value) == NULL || value[length - 1] != *value)
    return value;
  value[length - 1] = '\0';
  return value + 1;
}

KilnMetadata *
kiln_metadata_read (const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autoptr (GArray) levels = g_array_new (FALSE, FALSE, sizeof (Level));
  KilnMetadata *root = new_node (NULL, "");

  g_array_append_vals (levels, &(Level){ root, -1 }, 1);
  for (char **line = lines; *line != NULL; line++)
    {
      char *p = *line + strspn (*line, " ");
      char *colon;

      if (g_str_has_prefix (p, "- "))
        {
          add_node (levels, p - *line, new_node (NULL, ""));
          p += strlen ("- ");
        }
      if ((colon = strchr (p, ':')) != NULL)
        {
          *colon = '\0';
          add_node (levels, p - *line, new_node (p, unwrap (colon + 1)));
        }
    }
  return root;
}

const KilnMetadata *
kiln_metadata_find (const KilnMetadata *self, const char *key)
{
  static const KilnMetadata absent;

  for (guint i = 0; i < kiln_metadata_count (self); i++)
    if (g_strcmp0 (((KilnMetadata *) self->children->pdata[i])->key, key) == 0)
      return self->children->pdata[i];
  return &absent;
}

guint
kiln_metadata_count (const KilnMetadata *self)
{
  return self->children != NULL ? self->children->len : 0;
}

const char *
kiln_metadata_get_text (const KilnMetadata *self, const char *key)
{
  const char *value = kiln_metadata_find (self, key)->value;

  return value != NULL ? value : "";
}

guint
kiln_metadata_get_number (const KilnMetadata *self, const char *key)
{
  return strtoul (kiln_metadata_get_text (self, key), NULL, 10);
}
