#include "config.h"

#include "cli/commands/kiln-run-save.h"

#include <glib/gi18n.h>
#include <string.h>

#include "cli/base/kiln-console.h"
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

static char *
dup_name (const char *flag)
{
  return g_strndup (flag, strcspn (flag, ":="));
}

static char *
dup_path (const char *flag)
{
  return kiln_path_expand_home (strchr (flag, '=') + 1);
}

GStrv
kiln_run_save_dup_names (GPtrArray *flags)
{
  GStrv names = g_new0 (char *, flags->len + 1);

  for (guint i = 0; i < flags->len; i++)
    names[i] = dup_name (flags->pdata[i]);
  return names;
}

static char *
dup_file (const KilnSetup *setup, const KilnBinding *binding)
{
  const char *path = kiln_binding_get_path (binding);

  return path != NULL ? kiln_path_resolve (path, setup->folder) : NULL;
}

/* The file at @path need not exist. */
static gboolean
names_file (const KilnSetup *setup, const KilnBinding *binding, const char *path)
{
  g_autofree char *file = dup_file (setup, binding);
  g_autofree char *normalized = kiln_path_normalize (path, NULL);

  return file != NULL && (g_str_equal (file, normalized) || kiln_path_is_same_file (path, file));
}

static gboolean
is_missing (const KilnSetup *setup, const KilnBinding *binding)
{
  g_autofree char *file = dup_file (setup, binding);

  return file != NULL && !g_file_test (file, G_FILE_TEST_EXISTS);
}

KilnSetup *
kiln_saving_dup_setup (const KilnSaving *self)
{
  KilnSetup *setup = kiln_setup_copy (self->asked);

  for (guint i = 0; i < self->flags->len; i++)
    {
      g_autofree char *path = dup_path (self->flags->pdata[i]);

      for (guint j = setup->expectations->len; j-- > 0;)
        if (names_file (setup, setup->expectations->pdata[j], path) &&
            is_missing (setup, setup->expectations->pdata[j]))
          g_ptr_array_remove_index (setup->expectations, j);
    }
  return setup;
}

static char *
spell_flags (const KilnSetup *setup, const KilnBinding *binding)
{
  g_autofree char *value = g_strconcat (binding->name, "=", kiln_binding_get_path (binding), NULL);
  g_autofree char *save = g_shell_quote (value);
  g_autofree char *name = setup->name != NULL ? g_shell_quote (setup->name) : NULL;

  return name != NULL ? g_strdup_printf ("--setup %s --save %s", name, save)
                      : g_strdup_printf ("--save %s", save);
}

char *
kiln_run_save_dup_advice (const KilnSetup *setup)
{
  for (guint i = 0; i < setup->expectations->len; i++)
    if (is_missing (setup, setup->expectations->pdata[i]))
      {
        g_autofree char *flags = spell_flags (setup, setup->expectations->pdata[i]);

        return g_strdup_printf (_ ("To create the expected file from the result, run with %s"),
                                flags);
      }
  return NULL;
}

static gboolean
is_used (const KilnSetup *setup, const char *path)
{
  g_autoptr (GPtrArray) lists = kiln_setup_list_bindings (setup);

  for (guint i = 0; i < lists->len; i++)
    for (guint j = 0; j < ((GPtrArray *) lists->pdata[i])->len; j++)
      if (names_file (setup, ((GPtrArray *) lists->pdata[i])->pdata[j], path))
        return TRUE;
  return FALSE;
}

static gboolean
is_expected_of_another (const KilnSetup *setup,
                        const KilnRun *run,
                        const KilnRunBuffer *buffer,
                        const char *path)
{
  for (guint i = 0; i < setup->expectations->len; i++)
    {
      const KilnBinding *binding = setup->expectations->pdata[i];

      if (names_file (setup, binding, path) && kiln_run_find_buffer (run, binding->name) != buffer)
        return TRUE;
    }
  return FALSE;
}

/* A reference that only a flag names is unknown to the project. */
static KilnFileRole
find_role_in_sources (const KilnRunSources *sources, const char *path)
{
  g_auto (GStrv) files = kiln_run_sources_dup_files (sources);

  for (char **file = files; *file != NULL; file++)
    if (kiln_path_is_same_file (path, *file))
      return KILN_FILE_ROLE_SOURCE;
  return KILN_FILE_ROLE_NONE;
}

static gboolean
check_loses_nothing (const KilnSaving *self,
                     const KilnRun *run,
                     const KilnRunBuffer *buffer,
                     const char *path,
                     gboolean went_well,
                     GError **error)
{
  if (is_expected_of_another (self->asked, run, buffer, path))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                 _ ("Will not write %s: it is the expected result of another parameter."), path);
  else if (!went_well && is_used (self->asked, path))
    g_set_error (
        error, G_IO_ERROR, G_IO_ERROR_CANCELLED,
        g_file_test (path, G_FILE_TEST_EXISTS)
            ? _ ("Will not write %s: the run read it, and went wrong. Save to another file.")
            : _ ("Will not create %s: a run that went wrong is not a result to expect."),
        path);
  else
    return kiln_file_role_check (find_role_in_sources (self->sources, path), KILN_FILE_ROLE_NONE,
                                 path, error);
  return FALSE;
}

static const KilnRunBuffer *
find_buffer (const KilnRun *run, const char *name, GError **error)
{
  const KilnRunBuffer *buffer = kiln_run_find_buffer (run, name);
  g_autoptr (GString) names = g_string_new (NULL);

  if (buffer != NULL)
    return buffer;

  for (guint i = 0; i < run->buffers->len; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                            ((const KilnRunBuffer *) run->buffers->pdata[i])->name);
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
               _ ("%s is not a buffer or an image; the run has: %s"), name, names->str);
  return NULL;
}

static gboolean
save (const KilnSaving *self,
      const KilnRun *run,
      const char *flag,
      gboolean went_well,
      GError **error)
{
  g_autofree char *name = dup_name (flag);
  g_autofree char *path = dup_path (flag);
  const KilnRunBuffer *buffer = find_buffer (run, name, error);
  KilnArrayFormat format = kiln_array_format_for_path (path);
  g_autoptr (KilnArray) array = NULL;
  g_autoptr (GBytes) bytes = NULL;
  KilnFileRole replaceable =
      is_used (self->asked, path) ? KILN_FILE_ROLE_DATA : KILN_FILE_ROLE_NONE;
  gboolean is_new = !g_file_test (path, G_FILE_TEST_EXISTS);

  if (buffer == NULL || !check_loses_nothing (self, run, buffer, path, went_well, error) ||
      !kiln_output_file_check (path, self->input, replaceable, error))
    return FALSE;

  /* The series was asked for all of each buffer that is saved. */
  g_assert (!buffer->is_partial);
  array = kiln_array_shape_for_format (buffer->array, format, buffer->picture);
  bytes = kiln_array_encode (array, format, error);
  if (bytes == NULL || !kiln_output_file_write (path, bytes, self->input, replaceable, error))
    return FALSE;

  if (is_new && replaceable == KILN_FILE_ROLE_DATA)
    kiln_complain (
        _ ("Created %s from this result, which nothing has checked. Later runs are compared with it."),
        path);
  return TRUE;
}

gboolean
kiln_saving_carry_out (const KilnSaving *self, KilnBatch *batch, const KilnRun *run)
{
  gboolean went_well = batch->status == KILN_EXIT_OK, is_saved = TRUE;

  for (guint i = 0; run != NULL && i < self->flags->len; i++)
    {
      const char *flag = self->flags->pdata[i];
      g_autoptr (GError) error = NULL;
      gboolean is_withheld;

      if (save (self, run, flag, went_well, &error))
        continue;

      /* Then the exit status stays that of what went wrong. */
      is_withheld = g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
      g_prefix_error (&error, "--save %s: ", flag);
      kiln_batch_complain (batch, is_withheld ? KILN_EXIT_OK : KILN_EXIT_USAGE, error->message);
      is_saved &= is_withheld;
    }
  return is_saved;
}
