#include "config.h"

#include "kiln-arguments.h"

#include <glib/gi18n.h>
#include <math.h>

#include "kiln-project.h"

typedef gboolean (*ValueFunc) (KilnArguments *self, const char *value, GError **error);

static gboolean
take_options (KilnArguments *self, const char *value, GError **error)
{
  return kiln_options_parse (self->options, value, NULL, error);
}

static gboolean
take_verbatim (KilnArguments *self, const char *value, GError **error)
{
  return kiln_options_add (self->options, KILN_OPTION_VERBATIM, value, error);
}

static gboolean
take_profile (KilnArguments *self, const char *value, GError **error)
{
  g_free (self->profile);
  self->profile = g_strdup (value);
  return TRUE;
}

static gboolean
take_device (KilnArguments *self, const char *value, GError **error)
{
  g_ptr_array_add (self->devices, g_utf8_make_valid (value, -1));
  return TRUE;
}

static gboolean
take_timeout (KilnArguments *self, const char *value, GError **error)
{
  char *end;

  self->timeout = g_ascii_strtod (value, &end);
  if (*end == '\0' && isfinite (self->timeout) && self->timeout > 0)
    return TRUE;

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _ ("--timeout needs a number of seconds above 0, not “%s”"), value);
  return FALSE;
}

static const struct
{
  const char *name;
  ValueFunc take;
} valued_options[] = {
  { "--options", take_options }, { "--verbatim", take_verbatim }, { "--profile", take_profile },
  { "--device", take_device },   { "-d", take_device },           { "--timeout", take_timeout },
};

/* Returns how many words it took, or 0 on an error. */
static guint
take_option (KilnArguments *self, const char *const *words, GError **error)
{
  gsize length = strcspn (words[0], "=");

  for (gsize i = 0; i < G_N_ELEMENTS (valued_options); i++)
    {
      const char *name = valued_options[i].name;

      if (strlen (name) != length || strncmp (name, words[0], length) != 0)
        continue;
      if (words[0][length] == '=')
        return valued_options[i].take (self, words[0] + length + 1, error) ? 1 : 0;
      if (words[1] != NULL)
        return valued_options[i].take (self, words[1], error) ? 2 : 0;

      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _ ("%s needs a value"), name);
      return 0;
    }

  if (g_str_equal (words[0], "--no-cache"))
    self->flags |= KILN_BUILD_FLAGS_NO_CACHE;
  else if (g_str_equal (words[0], "--trust"))
    self->trust = TRUE;
  else if (!g_str_has_prefix (words[0], "--"))
    return kiln_options_add_words (self->options, words, NULL, error);
  else
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_UNKNOWN_OPTION, _ ("Unknown option %s"),
                   words[0]);
      return 0;
    }
  return 1;
}

static gboolean
has_project (KilnArguments *self)
{
  for (guint i = 0; i < self->files->len; i++)
    if (kiln_path_is_project (g_ptr_array_index (self->files, i)))
      return TRUE;
  return FALSE;
}

KilnArguments *
kiln_arguments_parse (const char *const *words, GError **error)
{
  g_autoptr (KilnArguments) self = g_new0 (KilnArguments, 1);
  gboolean only_files = FALSE;

  self->files = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->options = kiln_options_new ();
  self->devices = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->timeout = KILN_DEFAULT_TIMEOUT;

  for (guint n_taken; *words != NULL; words += n_taken)
    {
      n_taken = 1;
      if (only_files || words[0][0] != '-' || words[0][1] == '\0')
        g_ptr_array_add (self->files, g_strdup (words[0]));
      else if (g_str_equal (words[0], "--"))
        only_files = TRUE;
      else if ((n_taken = take_option (self, words, error)) == 0)
        return NULL;
    }

  if (self->profile != NULL && !has_project (self))
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                           _ ("--profile needs a .kiln project"));
      return NULL;
    }
  return g_steal_pointer (&self);
}

void
kiln_arguments_free (KilnArguments *self)
{
  g_ptr_array_unref (self->files);
  kiln_options_free (self->options);
  g_ptr_array_unref (self->devices);
  g_free (self->profile);
  g_free (self);
}
