#include "config.h"

#include "core/tune/kiln-macro-use.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/run/kiln-directive-walk.h"
#include "core/run/kiln-setup.h"

gboolean
kiln_code_names_macro (const char *text, const char *name)
{
  gsize length = strlen (name);

  for (const char *end; text != NULL && *(text = kiln_lexer_skip_space (text)) != '\0'; text = end)
    if ((gsize) ((end = kiln_lexer_skip_piece (text)) - text) == length &&
        memcmp (text, name, length) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
defines (const KilnOptions *values, const char *name)
{
  for (guint i = 0; i < kiln_options_get_length (values); i++)
    {
      g_autofree char *defined = kiln_option_dup_macro_name (kiln_options_get (values, i));

      if (g_strcmp0 (defined, name) == 0)
        return TRUE;
    }
  return FALSE;
}

static gboolean
has_same_body (KilnDirective *one, KilnDirective *other)
{
  g_autofree char *body = kiln_tokens_spell (kiln_directive_get_tokens (one));
  g_autofree char *other_body = kiln_tokens_spell (kiln_directive_get_tokens (other));

  return g_str_equal (body, other_body);
}

static gboolean
refuse (KilnCooked *cooked, const KilnDirective *directive, GError **error)
{
  KilnPlace place = { .path = *kiln_cooked_get_paths (cooked) };
  g_autofree char *file = NULL;

  kiln_cooked_find_source_line (cooked, directive->line, &place);
  file = g_filename_display_basename (place.path);
  g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
               /* Translators: a file, a line, and twice a macro */
               _ ("%s:%u defines %s anew, so this value would not count. Put that line under "
                  "#ifndef %s."),
               file, place.line, directive->name, directive->name);
  return FALSE;
}

gboolean
kiln_cooked_keeps_macros (KilnCooked *cooked,
                          const KilnOptions *options,
                          const KilnOptions *values,
                          GError **error)
{
  g_autoptr (KilnDirectiveWalk) walk = kiln_directive_walk_new (cooked, options, NULL);
  KilnMacros *macros = kiln_directive_walk_get_macros (walk);

  for (KilnDirective *directive; (directive = kiln_directive_walk_next (walk)) != NULL;)
    if (directive->kind == KILN_DIRECTIVE_DEFINE && directive->name != NULL &&
        kiln_macros_get_reach (macros) == KILN_ALWAYS && defines (values, directive->name))
      {
        KilnDirective *option = kiln_macros_get_option (macros, directive->name);

        if (option != NULL && !has_same_body (directive, option))
          return refuse (cooked, directive, error);
      }
  return TRUE;
}
