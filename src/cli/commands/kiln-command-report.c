#include "config.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-await.h"
#include "cli/base/kiln-console.h"
#include "cli/commands/kiln-batch.h"
#include "cli/commands/kiln-outside-files.h"
#include "cli/commands/kiln-round.h"
#include "cli/output/kiln-json.h"
#include "cli/output/kiln-output-file.h"
#include "core/kiln-error.h"
#include "engine/report/kiln-report-folder.h"
#include "engine/report/kiln-reporter.h"

static KilnReport *
prepare (KilnBatch *self, const KilnInput *input)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnCooked) cooked = kiln_input_cook (input, &error);
  g_autoptr (KilnDeviceChoice) choice = NULL;
  g_autoptr (GPtrArray) results = NULL;
  g_autoptr (GPtrArray) builds = NULL;
  g_autoptr (GAsyncResult) result = NULL;
  KilnReport *report;

  if (cooked == NULL)
    {
      kiln_batch_complain (self, KILN_EXIT_USAGE, error->message);
      return NULL;
    }

  choice = kiln_batch_choose_devices (self, input);
  if (choice->missing->len > 0)
    return NULL;

  self->flags |= KILN_BUILD_FLAGS_NO_CACHE;
  results = kiln_round_await (self, input, kiln_outside_files_choose (cooked, self->arguments),
                              choice->devices, KILN_ROUND_BUILDS_ONLY);
  builds = kiln_results_list_builds (results);
  kiln_report_prepare_async (self->engine, builds, input->options, self->arguments->allow_outside,
                             NULL, NULL, kiln_await_store, &result);
  report = kiln_report_prepare_finish (kiln_await (&result), &error);
  kiln_console_clear_progress ();
  if (report != NULL)
    return report;

  kiln_outside_files_print (stderr, kiln_outside_files_choose (cooked, self->arguments));
  kiln_batch_complain (self,
                       g_error_matches (error, KILN_ERROR, KILN_ERROR_NO_DEVICE) ? KILN_EXIT_DRIVER
                                                                                 : KILN_EXIT_SOURCE,
                       error->message);
  return NULL;
}

static void
print_contents (const KilnReport *report)
{
  kiln_print_styled (stdout, KILN_STYLE_BOLD, "%s", report->headline);
  kiln_print (stdout, "\n\n");
  for (guint i = 0; i < report->files->len; i++)
    {
      const KilnReportFile *file = &g_array_index (report->files, KilnReportFile, i);
      g_autofree char *size = g_format_size (g_bytes_get_size (file->contents));

      kiln_print (stdout, "  %-18s %*s%s  %s\n", file->name,
                  (int) MAX (10 - g_utf8_strlen (size, -1), 0), "", size, file->purpose);
    }
  kiln_print (stdout, "\n");
  kiln_outside_files_print (stdout, report->cooked);
  if (report->survival_note == NULL)
    return;

  kiln_print_styled (
      stdout, report->survival > KILN_SURVIVAL_SURVIVED ? KILN_STYLE_WARNING : KILN_STYLE_PLAIN,
      "%s", report->survival_note);
  kiln_print (stdout, "\n");
}

static void
add_paths (JsonBuilder *json, const char *name, const char *const *paths)
{
  kiln_json_begin_array (json, name);
  for (; *paths != NULL; paths++)
    {
      g_autofree char *valid = g_utf8_make_valid (*paths, -1);

      json_builder_add_string_value (json, valid);
    }
  json_builder_end_array (json);
}

static void
print_json (const KilnReport *report, const KilnCliArguments *arguments)
{
  g_autoptr (JsonBuilder) json = kiln_json_begin ();

  kiln_json_add_string (json, "folder", arguments->output);
  kiln_json_add_boolean (json, "written", !arguments->dry_run);
  kiln_json_add_device (json, report->device);
  kiln_json_add_string (json, "status", kiln_build_status_to_string (report->status));
  kiln_json_add_string (json, "stage", report->at_kernels ? "kernels" : "build");
  kiln_json_add_string (json, "summary", report->headline);
  kiln_json_add_string (json, "redaction", kiln_survival_to_string (report->survival));

  kiln_json_begin_array (json, "files");
  for (guint i = 0; i < report->files->len; i++)
    {
      const KilnReportFile *file = &g_array_index (report->files, KilnReportFile, i);

      json_builder_begin_object (json);
      kiln_json_add_string (json, "name", file->name);
      kiln_json_add_int (json, "size", g_bytes_get_size (file->contents));
      json_builder_end_object (json);
    }
  json_builder_end_array (json);

  add_paths (json, "outside_files", kiln_cooked_get_outside_paths (report->cooked));
  add_paths (json, "withheld_files", kiln_cooked_get_withheld_paths (report->cooked));
  kiln_json_print (json);
}

static KilnExit
deliver (const KilnReport *report, const KilnCliArguments *arguments)
{
  g_autoptr (GError) error = NULL;

  if (arguments->format == KILN_FORMAT_JSON)
    kiln_outside_files_print (stderr, report->cooked);
  else
    print_contents (report);
  if (!kiln_console_flush ())
    return KILN_EXIT_USAGE;

  if (!arguments->dry_run && !kiln_report_write (report, arguments->output, &error))
    {
      kiln_complain ("%s", error->message);
      return KILN_EXIT_USAGE;
    }

  if (arguments->format == KILN_FORMAT_JSON)
    print_json (report, arguments);
  else if (arguments->dry_run)
    kiln_print (stdout, "%s\n", _ ("Nothing was written."));
  else
    kiln_print (stdout, _ ("Wrote the report to “%s”.\n"), arguments->output);

  if (!arguments->dry_run)
    kiln_output_file_warn_if_hidden (arguments->output);
  return KILN_EXIT_OK;
}

static char *
describe_misuse (const KilnCliArguments *arguments)
{
  const char *folder = arguments->output;
  g_autoptr (GError) error = NULL;

  if (folder != NULL ? *folder == '\0' || g_str_equal (folder, "-") : !arguments->dry_run)
    return g_strdup (_ ("A report needs a folder to go into. Name one with -o."));
  if (folder != NULL && !kiln_report_check_folder (folder, &error))
    return g_strdup (error->message);
  return NULL;
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  g_autoptr (KilnBatch) self = kiln_batch_new (arguments);
  g_autoptr (GPtrArray) inputs = kiln_batch_load_inputs (self);
  g_autoptr (KilnReport) report = NULL;

  if (inputs->len == 0)
    return self->status;

  kiln_batch_discover (self, inputs);
  report = prepare (self, inputs->pdata[0]);
  return report != NULL ? deliver (report, arguments) : self->status;
}

const KilnCommand kiln_command_report = {
  .name = "report",
  .operands = N_ ("[OPTION…] FILE -o FOLDER"),
  .summary = N_ ("Write a folder that shows a failure to somebody else."),
  .details =
      N_ ("It holds the cooked source, the options, the log, the device’s details, a report.md,\n"
          "a project and repro.c. Of several devices, it is about the one with the worst result.\n"
          "Example: clkiln report blur.cl -d clover -o blur-report"),
  .flags = KILN_FLAGS_PROGRAM | KILN_FLAGS_PROGRAM_NAMES | KILN_FLAGS_KERNEL | KILN_FLAGS_BUILD |
           KILN_FLAGS_TIMEOUT | KILN_FLAGS_HOST | KILN_FLAGS_OUTPUT | KILN_FLAGS_REPORT |
           KILN_FLAGS_FORMAT,
  .min_operands = 1,
  .max_operands = 1,
  .describe_misuse = describe_misuse,
  .run = run,
};
