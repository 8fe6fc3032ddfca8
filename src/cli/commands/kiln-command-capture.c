#include "config.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-await.h"
#include "cli/base/kiln-console.h"
#include "cli/commands/kiln-command.h"
#include "cli/commands/kiln-signal-relay.h"
#include "cli/output/kiln-json.h"
#include "core/kiln-sandbox.h"
#include "engine/capture/kiln-capturer.h"

static KilnCaptureRequest *
make_request (const KilnCliArguments *arguments, GError **error)
{
  g_autoptr (KilnCaptureRequest) request = kiln_capture_request_new ();
  const char *const *command = (const char *const *) arguments->operands->pdata;

  request->folder = g_strdup (arguments->output);
  request->kernels =
      arguments->kernels->len > 0 ? g_strdupv ((GStrv) arguments->kernels->pdata) : NULL;
  request->no_data = arguments->no_data;
  request->refuses_binaries = arguments->refuse_binaries;
  request->spares_output = arguments->format == KILN_FORMAT_JSON;
  request->is_outside = kiln_sandbox_detect () == KILN_SANDBOX_OPEN && !arguments->in_sandbox;

  if ((arguments->operands->len > 0 &&
       !kiln_capture_request_set_command (request, command, error)) ||
      (arguments->launches != NULL &&
       !kiln_capture_request_parse_launches (request, arguments->launches, error)) ||
      (arguments->budget != NULL &&
       !kiln_capture_request_parse_budget (request, arguments->budget, error)))
    return NULL;
  return g_steal_pointer (&request);
}

/* Running */

/* The terminal is the application's while it runs, so Kiln is silent until then. */
static void
on_progress (KilnCapturer *capturer, gboolean *has_told)
{
  if (kiln_capturer_get_phase (capturer) != KILN_CAPTURER_LINGERING || *has_told)
    return;

  *has_told = TRUE;
  kiln_complain ("%s", _ ("Waiting for processes that the command started. Ctrl+C stops waiting."));
}

static KilnCaptureSummary *
await_capture (const KilnCaptureRequest *request, GError **error)
{
  g_autoptr (KilnCapturer) capturer = kiln_capturer_new (request);
  g_autoptr (GAsyncResult) result = NULL;
  guint relay = kiln_signal_relay_start (capturer);
  gboolean has_told = FALSE;

  g_signal_connect (capturer, "progress", G_CALLBACK (on_progress), &has_told);
  kiln_capturer_run_async (capturer, NULL, kiln_await_store, &result);
  kiln_await (&result);
  g_source_remove (relay);
  return kiln_capturer_run_finish (capturer, result, error);
}

/* Telling */

static void
add_notes (JsonBuilder *json, const char *name, GPtrArray *notes)
{
  kiln_json_begin_array (json, name);
  for (guint i = 0; i < notes->len; i++)
    {
      const KilnCaptureNote *note = notes->pdata[i];

      json_builder_begin_object (json);
      kiln_json_add_string (json, "id", note->id);
      kiln_json_add_string (json, "message", note->text);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
}

static void
print_json (const KilnCaptureSummary *summary)
{
  g_autoptr (JsonBuilder) json = kiln_json_begin ();

  kiln_json_add_string (json, "project", summary->project);
  kiln_json_add_int_if_known (json, "exit_status", summary->exit_status, summary->exit_status >= 0);
  kiln_json_add_int_if_known (json, "signal", summary->signal, summary->signal != 0);
  kiln_json_add_string (json, "unfinished_build", summary->unfinished_build);
  kiln_json_add_string (json, "unfinished_launch", summary->unfinished_launch);
  kiln_json_add_int (json, "processes", summary->processes);
  kiln_json_add_int (json, "builds", summary->builds);
  kiln_json_add_int (json, "failed_builds", summary->failed_builds);
  kiln_json_add_int (json, "launches", summary->launches);
  kiln_json_add_int (json, "failed_launches", summary->failed_launches);
  kiln_json_add_int (json, "launches_with_data", summary->launches_with_data);
  kiln_json_add_int (json, "data_bytes", (gint64) summary->data_size);
  add_notes (json, "left_out", summary->left_out);
  add_notes (json, "advice", summary->advice);
  kiln_json_print (json);
}

static void
print_notes (GPtrArray *notes)
{
  for (guint i = 0; i < notes->len; i++)
    kiln_print (stderr, "%s\n", ((const KilnCaptureNote *) notes->pdata[i])->text);
}

/* Standard output is the application's, and may be piped into a file. */
static void
print_text (const KilnCaptureSummary *summary, const char *folder)
{
  g_autofree char *contents = kiln_capture_summary_dup_contents (summary);
  g_autofree char *name = summary->project != NULL ? g_path_get_basename (summary->project) : NULL;
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autofree char *hidden = name != NULL ? kiln_sandbox_explain_output (folder) : NULL;
  g_autofree char *replay = kiln_capture_summary_dup_replay_command (summary, path);

  kiln_complain ("%s", summary->ending);
  if (summary->project != NULL)
    /* Translators: the path of a project, and lines that start such as “3 builds · 9 launches” */
    kiln_print (stderr, _ ("Wrote %s: %s\n"), path, contents);
  else
    kiln_print_styled (stderr, KILN_STYLE_ERROR, "%s\n", _ ("Nothing was captured."));

  print_notes (summary->left_out);
  print_notes (summary->advice);
  if (hidden != NULL)
    kiln_print (stderr, "%s\n", hidden);
  if (summary->project != NULL)
    /* Translators: a command */
    kiln_print (stderr, _ ("To try it on another device, add -d DEVICE to: %s\n"), replay);
}

static char *
describe_misuse (const KilnCliArguments *arguments)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnCaptureRequest) request = make_request (arguments, &error);

  if (arguments->output == NULL || g_str_equal (arguments->output, "-"))
    return g_strdup (_ ("Name a folder for the capture with -o."));
  return request == NULL ? g_strdup (error->message) : NULL;
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnCaptureRequest) request = make_request (arguments, NULL);
  g_autoptr (KilnCaptureSummary) summary = await_capture (request, &error);

  if (summary == NULL)
    {
      kiln_complain ("%s", error->message);
      return KILN_EXIT_USAGE;
    }

  if (arguments->format == KILN_FORMAT_JSON)
    print_json (summary);
  else
    print_text (summary, arguments->output);
  return summary->project != NULL ? KILN_EXIT_OK : KILN_EXIT_DRIVER;
}

const KilnCommand kiln_command_capture = {
  .name = "capture",
  .operands = N_ ("[OPTION…] -o FOLDER -- COMMAND…"),
  .summary = N_ ("Record an application’s builds and launches as a project."),
  .details = N_ ("FOLDER must be new or empty. The exit status is 0 if something was captured,\n"
                 "however the command ended. Without a command, this finishes a capture that\n"
                 "was cut short.\n"
                 "Example: clkiln capture -o blur-capture -- python3 blur.py"),
  .flags = KILN_FLAGS_CAPTURE | KILN_FLAGS_FORMAT,
  .max_operands = G_MAXUINT,
  .follows_locale = TRUE,
  .describe_misuse = describe_misuse,
  .run = run,
};
