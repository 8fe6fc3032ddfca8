#include "config.h"

#include "engine/capture/kiln-capture-account.h"

#include <glib/gi18n.h>
#include <stdlib.h>

#include "core/source/kiln-text.h"
#include "engine/processes/kiln-cl-error.h"

static void
count (const KilnCaptureAccount *self)
{
  KilnCaptureSummary *summary = self->summary;
  GHashTableIter iter;
  gpointer size;

  summary->processes = self->journal->n_processes;
  summary->builds = self->capture->builds->len;
  summary->launches = self->capture->launches->len;

  for (guint i = 0; i < summary->builds; i++)
    {
      const KilnRecordedBuild *build = self->capture->builds->pdata[i];

      summary->failed_builds += build->call.status == KILN_RECORDED_FAILED;
      if (build->call.status == KILN_RECORDED_UNFINISHED && summary->unfinished_build == NULL)
        summary->unfinished_build = g_strdup (build->program);
    }

  for (guint i = 0; i < summary->launches; i++)
    {
      const KilnRecordedLaunch *launch = self->capture->launches->pdata[i];

      summary->failed_launches += launch->call.status == KILN_RECORDED_FAILED;
      summary->launches_with_data += launch->missing_inputs == KILN_GAP_NONE;
      if (launch->call.status == KILN_RECORDED_UNFINISHED && summary->unfinished_launch == NULL)
        summary->unfinished_launch = g_strdup (launch->setup);
    }

  g_hash_table_iter_init (&iter, self->recording->data_sizes);
  while (g_hash_table_iter_next (&iter, NULL, &size))
    summary->data_size += GPOINTER_TO_SIZE (size);
}

static void
describe_unfinished_launches (const KilnCaptureAccount *self, GString *text)
{
  const KilnJournalLaunch *first = NULL;
  guint n_later = 0;

  for (guint i = 0; i < self->journal->launches->len; i++)
    {
      const KilnJournalLaunch *launch = self->journal->launches->pdata[i];

      if (launch->call.status == KILN_RECORDED_UNFINISHED && first == NULL)
        first = launch;
      else if (launch->call.status == KILN_RECORDED_UNFINISHED)
        n_later++;
    }
  if (first == NULL)
    return;

  g_string_append_c (text, ' ');
  if (n_later == 0)
    g_string_append_printf (text, _ ("Launch %u, of the kernel %s, was under way."), first->number,
                            first->kernel);
  else
    g_string_append_printf (
        text,
        ngettext ("Launch %u, of the kernel %s, and %u later launch were under way.",
                  "Launch %u, of the kernel %s, and %u later launches were under way.", n_later),
        first->number, first->kernel, n_later);
}

static void
describe_first_failures (const KilnCapture *capture, GString *text)
{
  for (guint i = 0; i < capture->builds->len; i++)
    {
      const KilnRecordedBuild *build = capture->builds->pdata[i];
      g_autofree char *error = kiln_cl_error_to_string (build->call.error);

      if (build->call.status != KILN_RECORDED_FAILED)
        continue;
      g_string_append_c (text, ' ');
      /* Translators: a program, and an error such as CL_BUILD_PROGRAM_FAILURE */
      g_string_append_printf (text, _ ("The build of %s failed with %s."), build->program, error);
      break;
    }

  for (guint i = 0; i < capture->launches->len; i++)
    {
      const KilnRecordedLaunch *launch = capture->launches->pdata[i];
      g_autofree char *error = kiln_cl_error_to_string (launch->call.error);

      if (launch->call.status != KILN_RECORDED_FAILED)
        continue;
      g_string_append_c (text, ' ');
      /* Translators: a set-up, and an error such as CL_OUT_OF_RESOURCES */
      g_string_append_printf (text, _ ("The launch %s failed with %s."), launch->setup, error);
      break;
    }
}

static void
describe_ending (const KilnCaptureAccount *self)
{
  KilnCaptureSummary *summary = self->summary;
  GString *text = g_string_new (NULL);

  summary->exit_status = self->recording->exit_status;
  summary->signal = self->recording->signal;
  if (summary->signal != 0)
    /* Translators: %s is such as “Segmentation fault” */
    g_string_printf (text, _ ("The command was ended by signal %d (%s)."), summary->signal,
                     g_strsignal (summary->signal));
  else if (summary->exit_status >= 0)
    g_string_printf (text, _ ("The command exited with status %d."), summary->exit_status);
  else
    g_string_assign (text, _ ("The end of the command was not seen."));

  describe_first_failures (self->capture, text);
  if (summary->unfinished_build != NULL)
    {
      g_string_append_c (text, ' ');
      g_string_append_printf (text, _ ("The build of %s was under way."),
                              summary->unfinished_build);
    }
  describe_unfinished_launches (self, text);
  summary->ending = g_string_free (text, FALSE);
}

static char *
join_set (GHashTable *set, const char *separator)
{
  g_autofree char **items = (char **) g_hash_table_get_keys_as_array (set, NULL);

  qsort (items, g_hash_table_size (set), sizeof *items, kiln_compare_strings);
  return g_strjoinv (separator, items);
}

static void
list_left_out (const KilnCaptureAccount *self)
{
  KilnJournalTally tally = kiln_recording_read_tally (self->recording);
  GPtrArray *notes = self->summary->left_out;
  g_auto (GStrv) gaps = kiln_capture_describe_gaps (self->capture);
  g_autofree char *headers = join_set (self->copier->private_headers, ", ");
  g_autofree char *options = join_set (self->copier->unusable_options, ", ");

  for (char **gap = gaps; *gap != NULL; gap++)
    kiln_capture_notes_add (notes, "gap", "%s", *gap);
  if (*headers != '\0')
    kiln_capture_notes_add (
        notes, "private-headers",
        _ ("These included files are left out, since they may be private, and so is any log that names them: %s"),
        headers);
  if (*options != '\0')
    kiln_capture_notes_add (
        notes, "bad-options",
        _ ("These build options are malformed, so the programs are kept without them: %s"),
        options);
  if (tally.error != 0)
    kiln_capture_notes_add (notes, "write-error",
                            _ ("A part of the record could not be written: %s"),
                            g_strerror ((int) tally.error));
}

void
kiln_capture_account_sum_up (const KilnCaptureAccount *self)
{
  count (self);
  describe_ending (self);
  list_left_out (self);
}

GBytes *
kiln_capture_account_make_readme (const KilnCaptureAccount *self)
{
  const KilnCaptureSummary *summary = self->summary;
  g_autoptr (GString) command = g_string_new (self->capture->command);
  g_autofree char *contents = kiln_capture_summary_dup_contents (summary);
  g_autofree char *replay =
      kiln_capture_summary_dup_replay_command (summary, KILN_CAPTURE_PROJECT_NAME);
  g_autofree char *headers = join_set (self->copier->copied_headers, "\n    ");
  GString *text = g_string_new (NULL);

  g_string_replace (command, "\n", "\n    ", 0);
  g_string_printf (
      text, "# %s\n\n    %s\n\n%s\n\n%s\n%s\n", _ ("A capture of an OpenCL application"),
      command->str, summary->ending, contents,
      _ ("The path of the home folder is written as /HOME, except in buffers and images."));
  for (guint i = 0; i < summary->left_out->len; i++)
    g_string_append_printf (text, "%s- %s\n", i == 0 ? "\n" : "",
                            ((KilnCaptureNote *) summary->left_out->pdata[i])->text);
  g_string_append_printf (text, "\n%s\n\n    clkiln %s\n    %s\n",
                          _ ("Open it in Kiln’s window, or try it on your own device:"),
                          KILN_CAPTURE_PROJECT_NAME, replay);
  if (*headers != '\0')
    g_string_append_printf (text, "\n%s\n\n    %s\n", _ ("These headers were copied:"), headers);
  return g_string_free_to_bytes (text);
}
