/* This file writes the project of a report on a run. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/data/kiln-array-file.h"
#include "core/kiln-memory.h"
#include "core/kiln-paths.h"
#include "core/options/kiln-option-keys.h"
#include "core/run/kiln-setup-keys.h"
#include "engine/report/kiln-run-report-private.h"

#define MAIN_GROUP "Kiln Project"
#define REPORT_GROUP "Kiln Report"
#define PROJECT_VERSION 2

static const char *
get_file (const KilnExport *export, guint index)
{
  return g_array_index (export->sources, KilnHostSource, index).file;
}

/* Takes @contents, and returns the name of the file. The host program's own files often serve. */
static const char *
add_data (KilnBundle *bundle, const char *stem, KilnArrayFormat format, GBytes *contents)
{
  static const char *const extensions[] = {
    [KILN_ARRAY_FORMAT_RAW] = ".bin",     [KILN_ARRAY_FORMAT_NPY] = ".npy",
    [KILN_ARRAY_FORMAT_CSV] = ".csv",     [KILN_ARRAY_FORMAT_TSV] = ".csv",
    [KILN_ARRAY_FORMAT_PNG] = ".png",     [KILN_ARRAY_FORMAT_FOREIGN] = ".dat",
    [KILN_ARRAY_FORMAT_UNNAMED] = ".dat",
  };

  return kiln_bundle_add_data (bundle, stem, extensions[format], _ ("Data for the project"),
                               contents);
}

/* A capture gives its arguments by number, which makes a poor name for a file. */
static const char *
get_stem (const KilnRunEvidence *evidence, const KilnBinding *binding)
{
  const KilnSignature *signature = evidence->subject->run->signature;
  guint index;

  return !kiln_setup_is_sequence (evidence->export->run->setup) &&
                 kiln_signature_find (signature, binding->name, &index, NULL) &&
                 signature->parameters[index].name != NULL
             ? signature->parameters[index].name
             : binding->name;
}

/* A file goes as it is, since its format decides how it is read and compared. */
static gboolean
copy_data (const KilnRunEvidence *evidence,
           KilnBinding *binding,
           const char *folder,
           GError **error)
{
  const char *spelt = kiln_binding_get_path (binding);
  g_autofree char *path = kiln_path_resolve (spelt, folder);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GBytes) contents = g_file_load_bytes (file, NULL, NULL, error);
  KilnArrayFormat format = kiln_array_format_for_path (path);
  gboolean is_text = format == KILN_ARRAY_FORMAT_CSV || format == KILN_ARRAY_FORMAT_TSV;
  const char *name;

  if (contents == NULL)
    return FALSE;

  name = add_data (evidence->report->bundle, get_stem (evidence, binding), format,
                   is_text ? kiln_redact_bytes (evidence->redactor, contents)
                           : g_bytes_ref (contents));
  kiln_take_string (&binding->value, g_strdup_printf ("%.*s%s", (int) (spelt - binding->value),
                                                      binding->value, name));
  return TRUE;
}

static gboolean
copy_all_data (const KilnRunEvidence *evidence, KilnSetup *setup, GError **error)
{
  g_autoptr (GPtrArray) lists = kiln_setup_list_bindings (setup);
  GPtrArray *borrowed = evidence->export->borrowed;

  for (guint i = 0; i < lists->len; i++)
    for (guint j = 0; j < ((GPtrArray *) lists->pdata[i])->len; j++)
      {
        KilnBinding *binding = ((GPtrArray *) lists->pdata[i])->pdata[j];

        if (kiln_binding_get_path (binding) != NULL &&
            !copy_data (evidence, binding, setup->folder, error))
          return FALSE;
      }

  for (guint i = 0; i < borrowed->len; i++)
    {
      const KilnRunBuffer *buffer = borrowed->pdata[i];
      g_autofree char *stem = g_strconcat (buffer->name, "_expected", NULL);
      g_autofree char *value =
          g_strconcat ("@",
                       add_data (evidence->report->bundle, stem, KILN_ARRAY_FORMAT_RAW,
                                 g_bytes_ref (buffer->array->bytes)),
                       NULL);

      kiln_bindings_set (setup->expectations, buffer->name, NULL, value);
    }
  return TRUE;
}

static gboolean
write_setup (const KilnRunEvidence *evidence, GKeyFile *keys, GError **error)
{
  const KilnExport *export = evidence->export;
  g_autoptr (KilnSetup) setup = kiln_setup_copy (export->run->setup);
  g_autofree char *group = g_strconcat ("Run ", setup->name != NULL ? setup->name : "Report", NULL);

  kiln_setup_set_text (&setup->program, get_file (export, 0));
  for (guint i = 0; i < setup->steps->len; i++)
    kiln_setup_set_text (&((KilnSetup *) setup->steps->pdata[i])->program,
                         get_file (export, kiln_shared_run_find_source (export->run, i)));
  if (export->run->reference != NULL)
    kiln_setup_set_text (&setup->reference, get_file (export, export->sources->len - 1));
  return copy_all_data (evidence, setup, error) &&
         kiln_setup_write_keys (setup, keys, group, error);
}

/* Only a profile can hold verbatim options, so all programs have the same ones. */
static void
write_program (GKeyFile *keys, const char *file, const KilnOptions *options)
{
  g_autofree char *group = g_strconcat ("Program ", file, NULL);
  g_autoptr (KilnOptions) own = kiln_options_new ();
  g_autoptr (KilnOptions) verbatim = kiln_options_new ();
  g_autofree char *text = NULL;

  for (guint i = 0; i < kiln_options_get_length (options); i++)
    {
      const KilnOption *option = kiln_options_get (options, i);

      kiln_options_add (option->kind == KILN_OPTION_VERBATIM ? verbatim : own, option->kind,
                        option->value, NULL);
    }
  if (kiln_options_get_length (verbatim) > 0)
    kiln_option_keys_write (&(KilnOptionKeys){ keys, MAIN_GROUP, "Profile Default", "/" },
                            verbatim);

  g_key_file_set_string_list (keys, group, "Sources", &file, 1);
  text = kiln_options_to_string (own, NULL);
  if (*text != '\0')
    g_key_file_set_string (keys, group, "Options", text);
}

static void
write_devices (const KilnRunEvidence *evidence, GKeyFile *keys)
{
  g_autoptr (GPtrArray) ids = g_ptr_array_new_with_free_func (g_free);

  kiln_report_list_device (ids, evidence->report->device);
  for (guint i = 0; i < evidence->consensus->runs->len; i++)
    {
      const KilnRun *run = evidence->consensus->runs->pdata[i];

      if (run->status != KILN_RUN_UNAVAILABLE)
        kiln_report_list_device (ids, run->device);
    }
  g_key_file_set_string_list (keys, MAIN_GROUP, "Devices", (const char *const *) ids->pdata,
                              ids->len);
}

gboolean
kiln_run_report_add_project (const KilnRunEvidence *evidence, GError **error)
{
  const KilnReport *report = evidence->report;
  const KilnSharedRun *run = evidence->export->redacted;
  g_autoptr (GKeyFile) keys = g_key_file_new ();

  g_key_file_set_integer (keys, MAIN_GROUP, "Version", PROJECT_VERSION);
  write_devices (evidence, keys);
  for (guint i = 0; i < run->sources->len; i++)
    write_program (keys, get_file (evidence->export, i),
                   kiln_shared_run_get_source (run, i)->options);
  if (!write_setup (evidence, keys, error))
    return FALSE;

  g_key_file_set_integer (keys, REPORT_GROUP, "Version", KILN_RUN_REPORT_VERSION);
  g_key_file_set_string (keys, REPORT_GROUP, "Status",
                         kiln_build_status_to_string (report->status));
  g_key_file_set_string (keys, REPORT_GROUP, "Verdict",
                         kiln_run_status_to_string (report->verdict));
  g_key_file_set_string (keys, REPORT_GROUP, "Redaction",
                         kiln_survival_to_string (report->survival));
  kiln_report_add_text (report->bundle, evidence->redactor, KILN_REPORT_PROJECT,
                        _ ("Repeats the run in Kiln"), g_key_file_to_data (keys, NULL, NULL));
  return TRUE;
}
