#include "core/options/kiln-compiler-commands.h"

#include <gio/gio.h>

#include "core/options/kiln-objects.h"
#include "core/options/kiln-option-words.h"

static GStrv
fill (const char *const *command, const char *options, const char *const *words)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (; *command != NULL; command++)
    if (g_str_equal (*command, KILN_COMMANDS_OPTIONS))
      g_strv_builder_addv (builder, (const char **) words);
    else if (g_str_equal (*command, KILN_COMMANDS_LEVEL))
      g_strv_builder_add (builder, g_strv_contains (words, "-cl-opt-disable") ? "-O0" : "-O3");
    else
      {
        g_autoptr (GString) word = g_string_new (*command);

        g_string_replace (word, KILN_COMMANDS_OPTION_STRING, options, 1);
        g_strv_builder_add (builder, word->str);
      }
  return g_strv_builder_end (builder);
}

GPtrArray *
kiln_compiler_commands_fill (GVariant *commands, const char *options, GError **error)
{
  g_auto (GStrv) parts = kiln_spelt_options_split (options);
  g_auto (GStrv) words = NULL;
  GPtrArray *filled;

  /* The last part is for the link. */
  if (parts != NULL && g_strv_length (parts) > 2)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                           "an offline compiler does not link several objects");
      return NULL;
    }
  if (parts != NULL)
    options = parts[0];
  if ((words = kiln_option_words_split (options, error)) == NULL)
    return NULL;

  filled = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  for (gsize i = 0; i < g_variant_n_children (commands); i++)
    {
      g_autofree const char **command = NULL;

      g_variant_get_child (commands, i, "^a&s", &command);
      g_ptr_array_add (filled, fill (command, options, (const char *const *) words));
    }
  return filled;
}
