#include "config.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-await.h"
#include "cli/base/kiln-console.h"
#include "cli/commands/kiln-bundle-delivery.h"
#include "engine/report/kiln-exporter.h"

static const KilnScriptLanguage *
find_language (const KilnCliArguments *arguments)
{
  return arguments->language != NULL ? kiln_script_language_find (arguments->language)
                                     : kiln_script_languages[0];
}

static KilnExit
deliver (const KilnBundle *bundle, KilnDevice *device, const KilnCliArguments *arguments)
{
  const KilnScriptLanguage *language = find_language (arguments);
  g_autoptr (JsonBuilder) json = arguments->format == KILN_FORMAT_JSON ? kiln_json_begin () : NULL;
  KilnExit status;

  if (json != NULL)
    {
      kiln_json_add_device (json, device);
      kiln_json_add_string (json, "language", language->id);
      kiln_json_add_string (json, "command", language->command);
    }

  status = kiln_bundle_deliver (bundle, arguments, json);
  if (status == KILN_EXIT_OK && json == NULL && !arguments->dry_run)
    /* Translators: a folder, and a command */
    kiln_print (stdout, _ ("Wrote the program to “%s”. Start it there with: %s\n"),
                arguments->output, language->command);
  return status;
}

static KilnExit
export_for (KilnBatch *batch, const KilnOneLaunch *launch, KilnDevice *device)
{
  g_autoptr (KilnSharedRun) shared = kiln_one_launch_share (launch, batch);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (KilnBundle) bundle = NULL;
  g_autoptr (GError) error = NULL;

  kiln_export_prepare_async (batch->engine, shared, device, find_language (batch->arguments), NULL,
                             kiln_await_store, &result);
  if ((bundle = kiln_export_prepare_finish (kiln_await (&result), &error)) != NULL)
    return deliver (bundle, device, batch->arguments);

  kiln_shared_run_complain (shared, batch, error);
  return batch->status;
}

static char *
describe_misuse (const KilnCliArguments *arguments)
{
  g_autoptr (GString) ids = g_string_new (NULL);

  if (find_language (arguments) != NULL)
    return kiln_bundle_describe_misuse (
        arguments, _ ("The program needs a folder to go into. Name one with -o."));

  for (const KilnScriptLanguage *const *language = kiln_script_languages; *language != NULL;
       language++)
    g_string_append_printf (ids, "%s%s", ids->len > 0 ? ", " : "", (*language)->id);
  return g_strdup_printf (_ ("Kiln cannot write a program in “%s”. --as takes one of these: %s"),
                          arguments->language, ids->str);
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  g_autoptr (KilnBatch) batch = kiln_batch_new (arguments);
  g_autoptr (KilnOneLaunch) launch = NULL;
  g_autoptr (KilnDeviceChoice) choice = NULL;

  kiln_engine_expect_runs (batch->engine);
  if ((launch = kiln_one_launch_load (batch)) == NULL)
    return batch->status;

  kiln_batch_discover (batch, launch->inputs);
  choice = kiln_batch_choose_runners (batch, launch->input);
  return choice->missing->len == 0 ? export_for (batch, launch, choice->devices->pdata[0])
                                   : batch->status;
}

const KilnCommand kiln_command_export = {
  .name = "export",
  .operands = N_ ("[OPTION…] FILE -o FOLDER --as c|python"),
  .summary = N_ ("Write a run as a host program that needs no Kiln."),
  .details =
      N_ ("It takes a launch as “clkiln run” does, and writes main.c or main.py beside the\n"
          "cooked source and the data. The program exits with 1 if a result is not as expected.\n"
          "Example: clkiln export blur.kiln --setup Small -o blur-host --as c"),
  .flags = KILN_FLAGS_PROGRAM | KILN_FLAGS_DEVICE | KILN_FLAGS_TIMEOUT | KILN_FLAGS_HOST |
           KILN_FLAGS_OUTPUT | KILN_FLAGS_LANGUAGE | KILN_FLAGS_REPORT | KILN_FLAGS_FORMAT |
           KILN_FLAGS_SETUP | KILN_FLAGS_LAUNCH,
  .min_operands = 1,
  .max_operands = 1,
  .describe_misuse = describe_misuse,
  .run = run,
};
