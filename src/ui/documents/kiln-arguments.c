#include "config.h"

#include "ui/documents/kiln-arguments.h"

#include <glib/gi18n.h>

#include "core/options/kiln-cli-arguments.h"
#include "core/project/kiln-project.h"

static gboolean
has_project (KilnArguments *self)
{
  for (guint i = 0; i < self->files->len; i++)
    if (kiln_path_is_project (g_ptr_array_index (self->files, i)) ||
        g_file_test (g_ptr_array_index (self->files, i), G_FILE_TEST_IS_DIR))
      return TRUE;
  return FALSE;
}

KilnArguments *
kiln_arguments_parse (const char *const *words, GError **error)
{
  g_autoptr (KilnCliArguments) given =
      kiln_cli_arguments_parse ((char **) words, KILN_FLAGS_WINDOW, error);
  g_autoptr (KilnArguments) self = NULL;

  if (given == NULL || !kiln_host_check_names ((const char *const *) given->hosts->pdata, error))
    return NULL;

  self = g_new0 (KilnArguments, 1);
  self->files = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->devices = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  for (guint i = 0; i < given->operands->len; i++)
    g_ptr_array_add (self->files, g_strdup (given->operands->pdata[i]));
  for (guint i = 0; i < given->devices->len; i++)
    g_ptr_array_add (self->devices, g_utf8_make_valid (given->devices->pdata[i], -1));

  self->hosts = g_strdupv ((GStrv) given->hosts->pdata);
  self->options = kiln_options_copy (given->options);
  self->profile = g_strdup (given->profiles->pdata[0]);
  self->program = g_strdup (given->programs->pdata[0]);
  self->timeout = given->timeout;
  self->flags = given->no_cache ? KILN_BUILD_FLAGS_NO_CACHE : KILN_BUILD_FLAGS_NONE;
  self->trust = given->trust;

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
  g_strfreev (self->hosts);
  g_free (self->profile);
  g_free (self->program);
  g_free (self);
}
