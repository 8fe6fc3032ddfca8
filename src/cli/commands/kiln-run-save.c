#include "config.h"

#include "cli/commands/kiln-run-save.h"

#include <glib/gi18n.h>
#include <string.h>

#include "cli/output/kiln-output-file.h"
#include "core/data/kiln-array-file.h"
#include "core/kiln-paths.h"

char *
kiln_run_save_describe_misuse (GPtrArray *flags)
{
  g_autoptr (GHashTable) paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < flags->len; i++)
    {
      const char *flag = flags->pdata[i], *sign = strchr (flag, '=');

      if (sign == NULL || sign == flag || sign[1] == '\0' ||
          kiln_output_file_is_standard (sign + 1))
        return g_strdup_printf (_ ("--save needs a parameter’s name, “=” and a file, not “%s”."),
                                flag);
      if (!g_hash_table_add (paths, kiln_path_resolve (sign + 1, NULL)))
        return g_strdup_printf (_ ("--save names the file “%s” twice."), sign + 1);
    }
  return NULL;
}

/* Whether one of the @bindings reads the file at @path, apart from those of @except. */
static gboolean
reads_file (const KilnRun *run, GPtrArray *bindings, const char *path, const KilnRunBuffer *except)
{
  for (guint i = 0; i < bindings->len; i++)
    {
      const KilnBinding *binding = bindings->pdata[i];
      g_autofree char *file = *binding->value == '@'
                                  ? kiln_path_resolve (binding->value + 1, run->setup->folder)
                                  : NULL;

      if (file != NULL && kiln_path_is_same_file (path, file) &&
          (except == NULL || kiln_run_find_buffer (run, binding->name) != except))
        return TRUE;
    }
  return FALSE;
}

static gboolean
was_read (const KilnRun *run, const char *path)
{
  return reads_file (run, run->setup->expectations, path, NULL) ||
         reads_file (run, run->setup->arguments, path, NULL);
}

static gboolean
check_loses_nothing (const KilnRun *run,
                     const KilnRunBuffer *buffer,
                     const char *path,
                     gboolean went_well,
                     GError **error)
{
  const KilnSetup *setup = run->setup;

  if (reads_file (run, setup->expectations, path, buffer))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                 _ ("Will not write %s: it is the expected result of another parameter."), path);
  else if (!went_well && was_read (run, path))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED,
                 _ ("Will not write %s: the run read it, and went wrong. Save to another file."),
                 path);
  else
    return TRUE;
  return FALSE;
}

static gboolean
save (const KilnRun *run,
      const KilnInput *input,
      const char *flag,
      gboolean went_well,
      GError **error)
{
  g_autofree char *name = g_strndup (flag, strcspn (flag, ":="));
  g_autofree char *path = kiln_path_expand_home (strchr (flag, '=') + 1);
  const KilnRunBuffer *buffer = kiln_run_find_buffer (run, name);
  KilnArrayFormat format = kiln_array_format_for_path (path);
  g_autoptr (KilnArray) array = NULL;
  g_autoptr (GBytes) bytes = NULL;
  KilnFileRole replaceable = was_read (run, path) ? KILN_FILE_ROLE_DATA : KILN_FILE_ROLE_NONE;
  guint index;

  if (!kiln_signature_find (run->signature, name, &index, error))
    return FALSE;
  if (buffer == NULL)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("%s is no buffer or image"),
                   name);
      return FALSE;
    }
  if (!check_loses_nothing (run, buffer, path, went_well, error) ||
      !kiln_output_file_check (path, input, replaceable, error))
    return FALSE;

  array = kiln_array_shape_for_format (buffer->array, format, buffer->picture);
  bytes = kiln_array_encode (array, format, error);
  return bytes != NULL && kiln_output_file_write (path, bytes, input, replaceable, error);
}

void
kiln_run_save_all (KilnBatch *batch, const KilnRun *run, const KilnInput *input)
{
  GPtrArray *flags = batch->arguments->saves;
  gboolean went_well = batch->status == KILN_EXIT_OK;

  for (guint i = 0; run != NULL && i < flags->len; i++)
    {
      g_autoptr (GError) error = NULL;
      gboolean is_withheld;

      if (save (run, input, flags->pdata[i], went_well, &error))
        continue;

      /* Then the exit status stays that of what went wrong. */
      is_withheld = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
      g_prefix_error (&error, "--save %s: ", (const char *) flags->pdata[i]);
      kiln_batch_complain (batch, is_withheld ? KILN_EXIT_OK : KILN_EXIT_USAGE, error->message);
    }
}
