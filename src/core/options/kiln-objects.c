#include "core/options/kiln-objects.h"

#include <string.h>

/* These stand for parts beside the objects, which count from 0. */
#define ALL (-1)
#define LINK (-2)

typedef struct
{
  int part;
  int n_objects;
} Position;

static void
enter_part (Position *self, const char *name)
{
  self->part = g_str_has_prefix (name, KILN_PART_ALL)    ? ALL
               : g_str_has_prefix (name, KILN_PART_LINK) ? LINK
                                                         : self->n_objects++;
}

guint
kiln_options_count_objects (const KilnOptions *self)
{
  Position position = { ALL };

  for (guint i = 0; i < kiln_options_get_length (self); i++)
    if (kiln_options_get (self, i)->kind == KILN_OPTION_PART)
      enter_part (&position, kiln_options_get (self, i)->value);
  return position.n_objects;
}

static KilnOptions *
dup_part (const KilnOptions *self, int part)
{
  KilnOptions *options = kiln_options_new ();
  Position position = { ALL };

  for (guint i = 0; i < kiln_options_get_length (self); i++)
    {
      const KilnOption *option = kiln_options_get (self, i);

      if (option->kind == KILN_OPTION_PART)
        enter_part (&position, option->value);
      else if (position.part == part || (position.part == ALL && part != LINK))
        kiln_options_add (options, option->kind, option->value, NULL);
    }
  return options;
}

KilnOptions *
kiln_options_dup_for_object (const KilnOptions *self, guint index)
{
  KilnOptions *options = dup_part (self, (int) index);
  g_autofree char *macro = g_strdup_printf (KILN_OBJECT_MACRO "=%u", index + 1);

  kiln_options_add (options, KILN_OPTION_DEFINE, macro, NULL);
  return options;
}

KilnOptions *
kiln_options_dup_for_link (const KilnOptions *self)
{
  return dup_part (self, LINK);
}

GStrv
kiln_options_dup_object_sources (const KilnOptions *self, const char *const *sources, guint index)
{
  g_autoptr (GStrvBuilder) own = g_strv_builder_new ();
  guint n_objects = 0;

  for (guint i = 0; i < kiln_options_get_length (self); i++)
    {
      const KilnOption *option = kiln_options_get (self, i);
      guint64 count;

      if (option->kind != KILN_OPTION_PART ||
          !g_ascii_string_to_unsigned (option->value, 10, 1, G_MAXUINT, &count, NULL))
        continue;
      for (; count > 0; count--, sources++)
        if (*sources == NULL)
          return NULL;
        else if (n_objects == index)
          g_strv_builder_add (own, *sources);
      n_objects++;
    }
  return *sources == NULL && n_objects > MAX (index, 1) ? g_strv_builder_end (own) : NULL;
}

GStrv
kiln_spelt_options_split (const char *spelt)
{
  g_auto (GStrv) parts = g_strsplit (spelt, KILN_PART_FLAG, -1);
  g_autoptr (GPtrArray) objects = g_ptr_array_new ();
  g_autoptr (GString) common = g_string_new (NULL);
  Position position = { ALL };
  const char *link = "";

  if (!g_str_has_prefix (spelt, KILN_PART_FLAG))
    return NULL;

  for (char **part = parts + 1; *part != NULL; part++)
    {
      char *words = g_strchomp (*part + strcspn (*part, " "));

      enter_part (&position, *part);
      if (position.part == ALL)
        g_string_append (common, words);
      else if (position.part == LINK)
        link = words;
      else
        g_ptr_array_add (objects, words);
    }

  for (guint i = 0; i < objects->len; i++)
    objects->pdata[i] = g_strchug (g_strconcat (objects->pdata[i], common->str, NULL));
  g_ptr_array_add (objects, g_strchug (g_strdup (link)));
  g_ptr_array_add (objects, NULL);
  return (GStrv) g_ptr_array_free (g_steal_pointer (&objects), FALSE);
}

char *
kiln_spelt_options_describe (const char *spelt)
{
  g_auto (GStrv) parts = kiln_spelt_options_split (spelt);
  GString *text = g_string_new (parts == NULL ? spelt : NULL);

  for (char **part = parts; part != NULL && *part != NULL; part++)
    g_string_append_printf (text, "%s: %s\n",
                            part[1] != NULL ? "clCompileProgram" : "clLinkProgram", *part);
  return g_string_free (text, FALSE);
}

char *
kiln_object_dup_guard (guint index)
{
  return g_strdup_printf ("#if " KILN_OBJECT_MACRO " == %u\n", index + 1);
}
