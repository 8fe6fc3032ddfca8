#include "core/options/kiln-compiler-commands.h"

#include <string.h>

#include "core/options/kiln-objects.h"
#include "core/options/kiln-option-words.h"

typedef struct
{
  guint n_objects; /* @n_objects is 0 unless the program is linked. */
  GPtrArray *filled;
} Filling;

static void
add_words (GStrvBuilder *builder, const char *words, guint object)
{
  g_autofree char *name = g_strdup_printf ("object-%u", object + 1);
  g_autoptr (GString) named = g_string_new (words);
  g_auto (GStrv) list = NULL;

  g_string_replace (named, KILN_COMMANDS_OBJECT, name, 0);
  list = g_strsplit (named->str, " ", -1);
  g_strv_builder_addv (builder, (const char **) list);
}

static gboolean
add_command (Filling *self,
             const char *const *command,
             guint object,
             const char *options,
             GError **error)
{
  g_auto (GStrv) words = kiln_option_words_split (options, error);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  if (words == NULL)
    return FALSE;

  for (; *command != NULL; command++)
    if (g_str_equal (*command, KILN_COMMANDS_OPTIONS))
      g_strv_builder_addv (builder, (const char **) words);
    else if (g_str_equal (*command, KILN_COMMANDS_LEVEL))
      g_strv_builder_add (builder, g_strv_contains ((const char *const *) words, "-cl-opt-disable")
                                       ? "-O0"
                                       : "-O3");
    else if (g_str_equal (*command, KILN_COMMANDS_OBJECT))
      add_words (builder, *command, object);
    else if (g_str_has_prefix (*command, KILN_COMMANDS_OBJECTS))
      for (guint i = 0; i < self->n_objects; i++)
        add_words (builder, *command + strlen (KILN_COMMANDS_OBJECTS), i);
    else if (g_str_has_prefix (*command, KILN_COMMANDS_SOURCE))
      add_words (builder,
                 self->n_objects > 0 ? *command + strlen (KILN_COMMANDS_SOURCE)
                                     : KILN_COMMANDS_INPUT,
                 object);
    else
      {
        g_autoptr (GString) word = g_string_new (*command);

        g_string_replace (word, KILN_COMMANDS_OPTION_STRING, options, 1);
        g_strv_builder_add (builder, word->str);
      }
  g_ptr_array_add (self->filled, g_strv_builder_end (builder));
  return TRUE;
}

GPtrArray *
kiln_compiler_commands_fill (GVariant *commands, const char *options, GError **error)
{
  g_autoptr (GPtrArray) filled = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  g_auto (GStrv) parts = kiln_spelt_options_split (options);
  Filling self = { parts != NULL ? g_strv_length (parts) - 1 : 0, filled };
  g_autofree char *last =
      self.n_objects > 0 ? g_strjoinv (" ", parts + self.n_objects - 1) : g_strdup (options);
  gboolean is_sound = TRUE;

  for (gsize i = 0; is_sound && i < g_variant_n_children (commands); i++)
    {
      g_autofree const char **command = NULL;

      g_variant_get_child (commands, i, "^a&s", &command);
      if (g_strcmp0 (*command, KILN_COMMANDS_PER_OBJECT) == 0)
        for (guint object = 0; is_sound && object < self.n_objects; object++)
          is_sound = add_command (&self, command + 1, object, parts[object], error);
      else if (g_strcmp0 (*command, KILN_COMMANDS_IF_LINKED) != 0)
        is_sound = add_command (&self, command, 0, last, error);
      else if (self.n_objects > 0)
        is_sound = add_command (&self, command + 1, 0, last, error);
    }
  return is_sound ? g_steal_pointer (&filled) : NULL;
}
