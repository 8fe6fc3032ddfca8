#include "config.h"

#include "cli/commands/kiln-bundle-delivery.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-console.h"
#include "cli/commands/kiln-outside-files.h"
#include "cli/output/kiln-output-file.h"
#include "core/export/kiln-bundle-folder.h"
#include "core/kiln-error.h"

char *
kiln_bundle_describe_misuse (const KilnCliArguments *arguments, const char *missing)
{
  const char *folder = arguments->output;
  g_autoptr (GError) error = NULL;

  if (folder != NULL ? *folder == '\0' || g_str_equal (folder, "-") : !arguments->dry_run)
    return g_strdup (missing);
  if (folder != NULL && !kiln_bundle_check_folder (folder, &error))
    return g_strdup (error->message);
  return NULL;
}

KilnSharedRun *
kiln_one_launch_share (const KilnOneLaunch *self, const KilnBatch *batch)
{
  const KilnRunTarget target =
      kiln_run_sources_get_target (self->sources, NULL, NULL, batch->timeout);

  return kiln_shared_run_new (&target, self->setup, kiln_program_get_root (self->input->program),
                              batch->arguments->allow_outside);
}

void
kiln_shared_run_complain (const KilnSharedRun *run, KilnBatch *batch, const GError *error)
{
  g_autofree char *data = g_strjoinv ("\n", (GStrv) run->private_data->pdata);

  kiln_outside_paths_print (stderr, (const char *[]){ NULL },
                            (const char *const *) run->withheld->pdata);
  kiln_batch_fail (batch, error);
  kiln_print_block (stderr, _ ("To include it, add --allow-outside:"), data);
}

static void
print_outside_files (FILE *stream, const KilnBundle *bundle)
{
  kiln_outside_paths_print (stream, (const char *const *) bundle->outside->pdata,
                            (const char *const *) bundle->withheld->pdata);
}

static void
print_contents (const KilnBundle *bundle)
{
  kiln_print_styled (stdout, KILN_STYLE_BOLD, "%s", bundle->headline);
  kiln_print (stdout, "\n\n");
  for (guint i = 0; i < bundle->files->len; i++)
    {
      const KilnBundleFile *file = &g_array_index (bundle->files, KilnBundleFile, i);
      g_autofree char *size = g_format_size (g_bytes_get_size (file->contents));

      kiln_print (stdout, "  %-18s %*s%s  %s\n", file->name,
                  (int) MAX (10 - g_utf8_strlen (size, -1), 0), "", size, file->purpose);
    }
  kiln_print (stdout, "\n");
  print_outside_files (stdout, bundle);
  if (bundle->note == NULL)
    return;

  kiln_print_styled (stdout, bundle->note_is_warning ? KILN_STYLE_WARNING : KILN_STYLE_PLAIN, "%s",
                     bundle->note);
  kiln_print (stdout, "\n");
}

static void
print_json (const KilnBundle *bundle, const KilnCliArguments *arguments, JsonBuilder *json)
{
  kiln_json_add_string (json, "folder", arguments->output);
  kiln_json_add_boolean (json, "written", !arguments->dry_run);
  kiln_json_add_string (json, "summary", bundle->headline);
  kiln_json_add_string (json, "note", bundle->note);

  kiln_json_begin_array (json, "files");
  for (guint i = 0; i < bundle->files->len; i++)
    {
      const KilnBundleFile *file = &g_array_index (bundle->files, KilnBundleFile, i);

      json_builder_begin_object (json);
      kiln_json_add_string (json, "name", file->name);
      kiln_json_add_int (json, "size", g_bytes_get_size (file->contents));
      json_builder_end_object (json);
    }
  json_builder_end_array (json);

  kiln_json_add_strings (json, "outside_files", bundle->outside);
  kiln_json_add_strings (json, "withheld_files", bundle->withheld);
  kiln_json_print (json);
}

KilnExit
kiln_bundle_deliver (const KilnBundle *bundle, const KilnCliArguments *arguments, JsonBuilder *json)
{
  g_autoptr (GError) error = NULL;

  if (json != NULL)
    print_outside_files (stderr, bundle);
  else
    print_contents (bundle);
  if (!kiln_console_flush ())
    return KILN_EXIT_USAGE;

  if (!arguments->dry_run && !kiln_bundle_write (bundle, arguments->output, &error))
    return kiln_fail (error);

  if (json != NULL)
    print_json (bundle, arguments, json);
  else if (arguments->dry_run)
    kiln_print (stdout, "%s\n", _ ("Nothing was written."));
  if (!arguments->dry_run)
    kiln_output_file_warn_if_hidden (arguments->output);
  return KILN_EXIT_OK;
}
