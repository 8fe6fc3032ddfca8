#include "config.h"

#include "engine/reduce/kiln-reduced-project.h"

#include <glib/gi18n.h>

#include "core/data/kiln-array-file.h"
#include "core/kiln-paths.h"
#include "core/kiln-write.h"
#include "core/project/kiln-project.h"
#include "core/source/kiln-text.h"

#define MARK "# Written by clkiln reduce, which may replace this file.\n"
#define EXPECTED_SUFFIX "-expected.npy"

char *
kiln_reduced_project_dup_path (const char *source)
{
  return kiln_path_with_suffix (source, ".kiln");
}

static gboolean
is_from_reduction (const char *path)
{
  g_autoptr (GBytes) raw = kiln_text_read (path, NULL);
  g_autofree char *text = raw != NULL ? kiln_text_decode (raw, NULL, NULL) : NULL;

  return text != NULL && g_str_has_prefix (text, MARK);
}

static gboolean
check_free (const char *path, gboolean is_own, GError **error)
{
  if (is_own || !g_file_test (path, G_FILE_TEST_EXISTS))
    return kiln_write_check (path, KILN_WRITE_FLAGS_NONE, error);

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
               _ ("The result’s launch would replace “%s”. Choose another name for the result."),
               path);
  return FALSE;
}

gboolean
kiln_reduced_project_check (const char *source, GError **error)
{
  g_autofree char *path = kiln_reduced_project_dup_path (source);
  g_autofree char *expected = kiln_path_with_suffix (source, EXPECTED_SUFFIX);
  gboolean is_own = is_from_reduction (path);

  if (!kiln_path_is_project (source))
    return check_free (path, is_own, error) && check_free (expected, is_own, error);

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
               _ ("The result is a source, so give it a name such as “small.cl”, and not “%s”. Its "
                  "project goes beside it."),
               source);
  return FALSE;
}

static char *
spell (const KilnReduction *reduction, const KilnSetup *setup, const char *source, GError **error)
{
  KilnRun *const *runs = reduction->disagreement->runs;
  const char *devices[] = {
    kiln_device_get_id (runs[0]->device),
    runs[1]->device != runs[0]->device ? kiln_device_get_id (runs[1]->device) : NULL, NULL
  };
  g_autofree char *entry = kiln_path_normalize (source, NULL);
  g_autofree char *path = kiln_reduced_project_dup_path (entry);
  g_autoptr (KilnProject) project = kiln_project_new (path, entry);
  g_autoptr (KilnOptions) options = kiln_reduction_dup_options (reduction);
  g_autofree char *data = NULL;

  kiln_project_set_devices (project, devices);
  if (!kiln_project_set_options (project, NULL, options, error) ||
      !kiln_project_set_setup (project, setup, error))
    return NULL;

  data = kiln_project_to_data (project);
  return g_strconcat (MARK, data, NULL);
}

char *
kiln_reduced_project_dup_text (const KilnReduction *reduction, const char *source, GError **error)
{
  g_autoptr (KilnSetup) setup = kiln_disagreement_dup_setup (reduction->disagreement);

  return spell (reduction, setup, source, error);
}

/* The values come from the user's data, which may be private. */
static gboolean
add_expected_file (const KilnDisagreement *disagreement,
                   KilnSetup *setup,
                   const char *source,
                   GError **error)
{
  KilnArray *expected = kiln_disagreement_get_expected (disagreement);
  g_autofree char *entry = kiln_path_normalize (source, NULL);
  g_autofree char *path = kiln_path_with_suffix (entry, EXPECTED_SUFFIX);
  g_autofree char *value = g_strconcat ("@", path, NULL);
  g_autoptr (GBytes) bytes = NULL;

  if (expected == NULL || setup->expectations->len > 0)
    return TRUE;

  kiln_bindings_set (setup->expectations, disagreement->buffer, NULL, value);
  bytes = kiln_array_encode (expected, KILN_ARRAY_FORMAT_NPY, error);
  return bytes != NULL && kiln_write_file (path, bytes, KILN_WRITE_FLAGS_PRIVATE, error);
}

gboolean
kiln_reduced_project_write (const KilnReduction *reduction, const char *source, GError **error)
{
  g_autoptr (KilnSetup) setup = kiln_disagreement_dup_setup (reduction->disagreement);
  g_autofree char *path = kiln_reduced_project_dup_path (source);
  g_autofree char *text = NULL;

  return kiln_reduced_project_check (source, error) &&
         add_expected_file (reduction->disagreement, setup, source, error) &&
         (text = spell (reduction, setup, source, error)) != NULL &&
         kiln_write_text (path, text, KILN_WRITE_FLAGS_NONE, error);
}
