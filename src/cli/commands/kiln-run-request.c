#include "config.h"

#include "cli/commands/kiln-run-request.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/kiln-memory.h"
#include "core/kiln-paths.h"
#include "core/kiln-regex.h"
#include "core/run/kiln-tolerance.h"

#define SURELY_A_VALUE "^([a-z]+:|[[({&]|(inf|infinity|nan)$)"
#define HAS_EXTENSION "(\\D\\.[A-Za-z]|\\.[A-Za-z]{2})\\w*$"
#define LIKE_A_PATH "^([/~]|\\.+/|([A-Z]\\w*)?[a-z][\\w/ -]*$)"

static void
override (char **field, const char *flag)
{
  if (flag != NULL)
    kiln_setup_set_text (field, flag);
}

/* --expect takes a path without "@". A text that names no file may still be meant as one, and the
 * error should then say that the file is missing. */
static gboolean
is_bare_path (const char *text)
{
  g_autofree char *path = kiln_path_expand_home (text);

  if (*text == '@')
    return FALSE;
  if (g_file_test (path, G_FILE_TEST_EXISTS) && !g_file_test (path, G_FILE_TEST_IS_DIR))
    return TRUE;
  return !kiln_regex_matches (SURELY_A_VALUE, text, G_REGEX_CASELESS) &&
         (kiln_regex_matches (HAS_EXTENSION, text, 0) || kiln_regex_matches (LIKE_A_PATH, text, 0));
}

/* Returns the KilnBindings of the values of one @flag. */
static GPtrArray *
parse_bindings (const char *flag, GPtrArray *values, GError **error)
{
  g_autoptr (KilnSetup) holder = kiln_setup_new ();
  GPtrArray *given = holder->arguments;

  for (guint i = 0; i < values->len; i++)
    if (!kiln_bindings_parse (given, values->pdata[i], error))
      return NULL;
    else if (given->len == i)
      {
        g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                     /* Translators: a flag and its value, as in “--arg n=4” */
                     _ ("%s %s: an earlier flag is for the same parameter. Give only one."), flag,
                     (const char *) values->pdata[i]);
        return NULL;
      }
  return g_ptr_array_ref (given);
}

/* A flag goes last, so that it wins over a binding of the same parameter by its other name. */
static void
put_binding (GPtrArray *bindings, const KilnBinding *binding)
{
  kiln_bindings_set (bindings, binding->name, NULL, NULL);
  kiln_bindings_set (bindings, binding->name, binding->type, binding->value);
  ((KilnBinding *) bindings->pdata[bindings->len - 1])->is_flag = TRUE;
}

static gboolean
add_bindings (GPtrArray *bindings, const char *flag, GPtrArray *values, GError **error)
{
  g_autoptr (GPtrArray) given = parse_bindings (flag, values, error);

  for (guint i = 0; given != NULL && i < given->len; i++)
    put_binding (bindings, given->pdata[i]);
  return given != NULL;
}

static gboolean
add_expectations (KilnSetup *setup, GPtrArray *values, GError **error)
{
  if (!add_bindings (setup->expectations, "--expect", values, error))
    return FALSE;

  for (guint i = 0; i < setup->expectations->len; i++)
    {
      KilnBinding *binding = setup->expectations->pdata[i];

      if (binding->is_flag && is_bare_path (binding->value))
        kiln_take_string (&binding->value, g_strconcat ("@", binding->value, NULL));
    }
  return TRUE;
}

static gboolean
add_tolerances (KilnSetup *setup, GPtrArray *values, GError **error)
{
  g_autoptr (GPtrArray) named = g_ptr_array_new ();
  const char *general = NULL;

  for (guint i = 0; i < values->len; i++)
    {
      char *text = values->pdata[i];
      const char *sign = strchr (text, '=');

      if (!kiln_tolerance_check (sign != NULL ? sign + 1 : text, FALSE, error))
        return FALSE;
      if (sign == NULL && general != NULL)
        {
          g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                       _ ("%s is given twice, as “%s” and as “%s”. Give only one."), "--tolerance",
                       general, text);
          return FALSE;
        }

      if (sign != NULL)
        g_ptr_array_add (named, text);
      else
        general = text;
    }

  override (&setup->tolerance, general);
  return add_bindings (setup->tolerances, "--tolerance", named, error);
}

/* A flag replaces the run's value. If only steps give that value, it replaces theirs, because it
 * would otherwise change nothing. */
static void
override_in_launches (KilnSetup *setup, glong offset, const char *flag)
{
  char **field = G_STRUCT_MEMBER_P (setup, offset);

  for (guint i = 0; flag != NULL && *field == NULL && i < setup->steps->len; i++)
    kiln_setup_set_text (G_STRUCT_MEMBER_P (setup->steps->pdata[i], offset), NULL);
  override (field, flag);
}

static void
override_argument (KilnSetup *setup, const KilnBinding *binding)
{
  gboolean is_of_run = kiln_bindings_lookup (setup->arguments, binding->name) != NULL;

  for (guint i = 0; !is_of_run && i < setup->steps->len; i++)
    kiln_bindings_set (((KilnSetup *) setup->steps->pdata[i])->arguments, binding->name, NULL,
                       NULL);
  put_binding (setup->arguments, binding);
}

static gboolean
apply_launch (KilnSetup *setup, const KilnCliLaunch *launch, GError **error)
{
  g_autoptr (GPtrArray) given = parse_bindings ("--arg", launch->args, error);

  override (&setup->kernel, launch->kernel);
  override (&setup->program, launch->program);
  override_in_launches (setup, G_STRUCT_OFFSET (KilnSetup, global), launch->global);
  override_in_launches (setup, G_STRUCT_OFFSET (KilnSetup, local), launch->local);
  override_in_launches (setup, G_STRUCT_OFFSET (KilnSetup, offset), launch->offset);
  for (guint i = 0; given != NULL && i < given->len; i++)
    override_argument (setup, given->pdata[i]);
  return given != NULL;
}

static gboolean
apply_launches (KilnSetup *setup, const KilnCliArguments *arguments, GError **error)
{
  GPtrArray *steps = arguments->steps;

  if (steps->len > 0)
    g_ptr_array_set_size (setup->steps, 0);
  if (!apply_launch (setup, &arguments->launch, error))
    return FALSE;

  for (guint i = 0; i < steps->len; i++)
    if (!apply_launch (kiln_setup_add_step (setup), steps->pdata[i], error))
      return FALSE;
  return TRUE;
}

gboolean
kiln_run_request_apply (const KilnCliArguments *arguments, KilnSetup *setup, GError **error)
{
  /* In a script that spells out a launch, what is left out is a mistake. */
  setup->strict =
      setup->name == NULL && (arguments->launch.global != NULL || arguments->launch.args->len > 0 ||
                              arguments->steps->len > 0);

  if (setup->folder != NULL)
    kiln_setup_move (setup, NULL);

  override (&setup->rounds, arguments->rounds);
  override (&setup->loop, arguments->loop);
  override (&setup->swap, arguments->swap);
  override (&setup->reference, arguments->reference);
  override (&setup->time_limit, arguments->time_limit);
  if (arguments->repeat > 0)
    setup->repeat = arguments->repeat;

  return apply_launches (setup, arguments, error) &&
         add_bindings (setup->buffers, "--buffer", arguments->buffers, error) &&
         add_expectations (setup, arguments->expectations, error) &&
         add_tolerances (setup, arguments->tolerances, error);
}
