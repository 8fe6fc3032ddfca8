#include "config.h"

#include "workbench/tuning/kiln-winner-profile.h"

#include <glib/gi18n.h>

#include "core/kiln-error.h"
#include "workbench/projects/kiln-given-options.h"
#include "workbench/projects/kiln-open-project-private.h"

static KilnOptions *
dup_tuned_options (KilnProgram *program, const KilnOptions *values)
{
  g_autoptr (KilnOptions) own = kiln_option_form_dup_options (kiln_program_get_form (program));

  return kiln_options_override (own, values);
}

/* A program's own options go after those of any profile. */
static gboolean
check_not_overridden (KilnProgram *program, const KilnOptions *values, GError **error)
{
  GPtrArray *recipes = kiln_project_get_recipes (kiln_program_get_project (program));

  for (guint i = 0; i < recipes->len; i++)
    {
      const KilnRecipe *recipe = recipes->pdata[i];
      g_autoptr (KilnOptions) both = kiln_options_override (recipe->options, values);

      if (g_str_equal (recipe->name, kiln_program_get_name (program)) &&
          kiln_options_get_length (both) <
              kiln_options_get_length (recipe->options) + kiln_options_get_length (values))
        {
          g_set_error (error, KILN_ERROR, KILN_ERROR_PROJECT,
                       _ ("The options of the program “%s” define a tuned macro, and they go after "
                          "any profile’s. Move that -D into a profile."),
                       recipe->name);
          return FALSE;
        }
    }
  return TRUE;
}

static gboolean
has_option (const KilnOptions *options, const KilnOption *option)
{
  for (guint i = 0; i < kiln_options_get_length (options); i++)
    if (kiln_options_get (options, i)->kind == option->kind &&
        g_str_equal (kiln_options_get (options, i)->value, option->value))
      return TRUE;
  return FALSE;
}

static gboolean
check_nothing_lost (KilnProgram *program,
                    const KilnOptions *values,
                    const char *name,
                    GError **error)
{
  g_autoptr (KilnOptions) stored =
      kiln_project_dup_options (kiln_program_get_project (program), name, NULL);
  g_autoptr (KilnOptions) renewed = kiln_options_override (stored, values);
  g_autoptr (KilnOptions) tuned = dup_tuned_options (program, values);

  if (g_str_equal (name, kiln_program_get_profile (program)))
    return TRUE;

  for (guint i = 0; i < kiln_options_get_length (renewed); i++)
    if (!has_option (tuned, kiln_options_get (renewed, i)))
      {
        g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                     _ ("There is already a profile “%s” with other options."), name);
        return FALSE;
      }
  return TRUE;
}

gboolean
kiln_program_can_keep_variant (KilnProgram *program,
                               const KilnMacroSpace *space,
                               const char *name,
                               GError **error)
{
  g_autoptr (KilnOptions) values = kiln_macro_space_dup_options (space, 0);

  return kiln_program_get_project (program) == NULL ||
         (check_not_overridden (program, values, error) &&
          check_nothing_lost (program, values, name, error));
}

gboolean
kiln_program_keep_variant (KilnProgram *program,
                           const KilnMacroSpace *space,
                           guint64 point,
                           const char *name,
                           GError **error)
{
  g_autoptr (KilnOptions) values = kiln_macro_space_dup_options (space, point);
  g_autoptr (KilnOptions) tuned = dup_tuned_options (program, values);
  KilnOpenProject *owner = kiln_program_get_owner (program);

  if (kiln_program_get_project (program) != NULL)
    return kiln_program_can_keep_variant (program, space, name, error) &&
           kiln_open_project_put_profile (owner, name, tuned, error);

  kiln_open_project_replace_lone_options (owner, tuned);
  g_signal_emit_by_name (owner, "options-edited");
  return TRUE;
}
