#include "config.h"

#include "core/run/kiln-setup-keys.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/kiln-error.h"
#include "core/kiln-keys.h"

#define REPEAT_KEY "Repeat"
#define MAX_REPEAT 1000000

typedef struct
{
  const char *key;
  glong offset;
} Field;

static const Field texts[] = {
  { "Kernel", G_STRUCT_OFFSET (KilnSetup, kernel) },
  { "Global", G_STRUCT_OFFSET (KilnSetup, global) },
  { "Local", G_STRUCT_OFFSET (KilnSetup, local) },
  { "Tolerance", G_STRUCT_OFFSET (KilnSetup, tolerance) },
};

/* The keys of these fields go on with "NAME" or "NAME:TYPE". */
static const Field lists[] = {
  { "Arg.", G_STRUCT_OFFSET (KilnSetup, arguments) },
  { "Expect.", G_STRUCT_OFFSET (KilnSetup, expectations) },
};

static const Field *
find_list (const char *key)
{
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    if (g_str_has_prefix (key, lists[i].key))
      return &lists[i];
  return NULL;
}

static const Field *
find_text (const char *key)
{
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    if (g_str_equal (key, texts[i].key))
      return &texts[i];
  return NULL;
}

static gboolean
is_known (const char *key)
{
  return find_list (key) != NULL || find_text (key) != NULL || g_str_equal (key, REPEAT_KEY);
}

static gboolean
read_key (KilnSetup *self, const char *key, char *value, GError **error)
{
  const Field *list = find_list (key), *text = find_text (key);
  g_autofree char *binding = NULL;
  guint64 repeat = 0;

  if (list != NULL)
    {
      binding = g_strconcat (key + strlen (list->key), "=", value, NULL);
      return kiln_bindings_parse (G_STRUCT_MEMBER (GPtrArray *, self, list->offset), binding,
                                  error);
    }

  if (text != NULL)
    kiln_setup_set_text (G_STRUCT_MEMBER_P (self, text->offset), value);
  else if (g_ascii_string_to_unsigned (g_strstrip (value), 10, 0, MAX_REPEAT, &repeat, NULL))
    self->repeat = repeat;
  else
    {
      g_set_error (error, KILN_ERROR, KILN_ERROR_PROJECT, _ ("%s needs a number up to %d"), key,
                   MAX_REPEAT);
      return FALSE;
    }
  return TRUE;
}

KilnSetup *
kiln_setup_read_keys (GKeyFile *keys, const char *group, GError **error)
{
  g_autoptr (KilnSetup) self = kiln_setup_new ();
  g_auto (GStrv) names = g_key_file_get_keys (keys, group, NULL, NULL);

  for (char **key = names; *key != NULL; key++)
    {
      g_autofree char *value = NULL;

      if (!is_known (*key))
        continue;
      value = kiln_keys_dup_string (keys, group, *key, error);
      if (value == NULL || !read_key (self, *key, value, error))
        return NULL;
    }
  return g_steal_pointer (&self);
}

static void
add (GPtrArray *pairs, char *key, char *value)
{
  g_ptr_array_add (pairs, key);
  g_ptr_array_add (pairs, value);
}

/* Returns keys and values in turn. */
static GPtrArray *
list_pairs (const KilnSetup *self)
{
  GPtrArray *pairs = g_ptr_array_new_with_free_func (g_free);

  /* The group must be there even if all is left to the defaults. */
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      const char *text = G_STRUCT_MEMBER (const char *, self, texts[i].offset);

      if (text != NULL || i == 0)
        add (pairs, g_strdup (texts[i].key), g_strdup (text != NULL ? text : ""));
    }
  if (self->repeat > 0)
    add (pairs, g_strdup (REPEAT_KEY), g_strdup_printf ("%u", MIN (self->repeat, MAX_REPEAT)));

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    {
      const GPtrArray *bindings = G_STRUCT_MEMBER (GPtrArray *, self, lists[i].offset);

      for (guint j = 0; j < bindings->len; j++)
        {
          const KilnBinding *binding = bindings->pdata[j];

          add (pairs,
               g_strconcat (lists[i].key, binding->name, binding->type != NULL ? ":" : NULL,
                            binding->type, NULL),
               g_strdup (binding->value));
        }
    }
  return pairs;
}

gboolean
kiln_setup_write_keys (const KilnSetup *self, GKeyFile *keys, const char *group, GError **error)
{
  g_autoptr (GPtrArray) pairs = list_pairs (self);
  g_auto (GStrv) old = g_key_file_get_keys (keys, group, NULL, NULL);

  for (guint i = 0; i < pairs->len; i += 2)
    if (strpbrk (pairs->pdata[i], "=[]\r\n") != NULL ||
        !g_utf8_validate (pairs->pdata[i], -1, NULL) ||
        !g_utf8_validate (pairs->pdata[i + 1], -1, NULL))
      {
        g_set_error (error, KILN_ERROR, KILN_ERROR_PROJECT, _ ("A project file cannot hold “%s”"),
                     (const char *) pairs->pdata[i]);
        return FALSE;
      }

  for (guint i = 0; i < pairs->len; i += 2)
    g_key_file_set_string (keys, group, pairs->pdata[i], pairs->pdata[i + 1]);
  for (char **key = old; key != NULL && *key != NULL; key++)
    {
      guint i = 0;

      while (i < pairs->len && !g_str_equal (pairs->pdata[i], *key))
        i += 2;
      if (i == pairs->len && is_known (*key))
        g_key_file_remove_key (keys, group, *key, NULL);
    }
  return TRUE;
}
