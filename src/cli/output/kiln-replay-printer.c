#include "config.h"

#include "cli/output/kiln-replay-printer.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-console.h"
#include "cli/output/kiln-run-json.h"

#define MAX_LINES_PER_OUTCOME 8

typedef struct
{
  const KilnReplayedLaunch *first;
  guint count;
} Group;

static void
print_failed_builds (const KilnCapture *capture, const char *file)
{
  guint count = 0;

  for (guint i = 0; i < capture->builds->len; i++)
    count +=
        ((const KilnRecordedBuild *) capture->builds->pdata[i])->call.status != KILN_RECORDED_OK;
  if (count > 0)
    kiln_print (
        stdout,
        ngettext ("  %u build failed or never ended. To try it here, run: clkiln build %s\n",
                  "  %u builds failed or never ended. To try them here, run: clkiln build %s\n",
                  count),
        count, file);
}

void
kiln_recorded_device_print (FILE *stream, const KilnRecordedDevice *device)
{
  if (device->name != NULL)
    /* Translators: a device, and the version of its driver */
    kiln_print (stream, _ ("  It was recorded on %s, with the driver %s.\n"), device->name,
                device->driver != NULL ? device->driver : "?");
}

void
kiln_capture_print (const KilnCapture *capture, const char *file)
{
  g_autofree char *ending = kiln_capture_describe_ending (capture);
  g_auto (GStrv) gaps = kiln_capture_describe_gaps (capture);

  /* Translators: a command, and text such as “exited with status 1” */
  kiln_print (stdout, _ ("This is a capture of “%s”, which %s.\n"), capture->command, ending);
  for (guint i = 0; i < capture->devices->len; i++)
    kiln_recorded_device_print (stdout, capture->devices->pdata[i]);
  print_failed_builds (capture, file);
  for (char **gap = gaps; *gap != NULL; gap++)
    kiln_print (stdout, "  %s\n", *gap);
}

/* A message that quotes values is seldom the same twice, so such launches go by their kernel. */
static const char *
get_likeness (const KilnReplayedLaunch *launch)
{
  gboolean quotes_values = launch->outcome == KILN_REPLAY_DIFFERS ||
                           launch->outcome == KILN_REPLAY_VARIES ||
                           launch->outcome == KILN_REPLAY_FAULTY;

  return quotes_values && launch->kernel != NULL ? launch->kernel : launch->message;
}

static GPtrArray *
list_groups (const KilnReplay *replay, KilnReplayOutcome outcome)
{
  g_autoptr (GHashTable) by_likeness = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *groups = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < replay->launches->len; i++)
    {
      const KilnReplayedLaunch *launch = replay->launches->pdata[i];
      Group *group;

      if (launch->outcome != outcome)
        continue;
      if ((group = g_hash_table_lookup (by_likeness, get_likeness (launch))) == NULL)
        {
          g_ptr_array_add (groups, group = g_memdup2 (&(Group){ launch }, sizeof (Group)));
          g_hash_table_insert (by_likeness, (gpointer) get_likeness (launch), group);
        }
      group->count++;
    }
  return groups;
}

static void
print_outcome (const KilnReplay *replay, KilnReplayOutcome outcome)
{
  g_autoptr (GPtrArray) groups = list_groups (replay, outcome);
  guint n_left = replay->counts[outcome];
  g_autofree char *title = kiln_replay_outcome_describe_count (outcome, n_left);

  kiln_print_styled (stdout, KILN_STYLE_WARNING, "%s:", title);
  kiln_print (stdout, "\n");
  for (guint i = 0; i < MIN (groups->len, MAX_LINES_PER_OUTCOME); i++)
    {
      const Group *group = groups->pdata[i];

      if (group->count > 1)
        /* Translators: the name of a launch, a number of launches, and what is wrong */
        kiln_print (stdout, _ ("  %s and %u more: %s\n"), group->first->setup, group->count - 1,
                    group->first->message);
      else
        kiln_print (stdout, "  %s: %s\n", group->first->setup, group->first->message);
      n_left -= group->count;
    }
  if (n_left > 0)
    kiln_print (stdout,
                ngettext ("  … and %u other launch, which --format json lists\n",
                          "  … and %u other launches, which --format json lists\n", n_left),
                n_left);
}

void
kiln_replay_print_launches (const KilnReplay *replay)
{
  /* The differences come last, next to the verdict. */
  for (KilnReplayOutcome outcome = KILN_N_REPLAY_OUTCOMES; --outcome > KILN_REPLAY_SAME;)
    if (replay->counts[outcome] > (outcome == KILN_REPLAY_DIFFERS ? 1U : 0U))
      print_outcome (replay, outcome);
}

void
kiln_replay_print_verdict (const KilnReplay *replay)
{
  g_autofree char *verdict = kiln_replay_describe (replay);
  g_autofree char *counts = kiln_replay_describe_counts (replay);

  if (replay->first_difference != NULL)
    kiln_print (stdout,
                _ ("  To run only this launch, add --setup %s. With --check as well, Kiln looks "
                   "for races and unwritten memory in it.\n"),
                replay->first_difference->setup);
  kiln_print (stdout, "%s\n", counts);
  kiln_print_styled (stdout, kiln_replay_has_passed (replay) ? KILN_STYLE_GOOD : KILN_STYLE_ERROR,
                     "%s", verdict);
  kiln_print (stdout, "\n");
}

static void
add_first_difference (const KilnReplay *replay, JsonBuilder *json)
{
  const KilnReplayedLaunch *launch = replay->first_difference;

  kiln_json_begin_object (json, "first_difference");
  kiln_json_add_string (json, "setup", launch->setup);
  kiln_json_add_int (json, "launch", launch->number);
  kiln_json_add_string (json, "kernel", launch->kernel);
  kiln_json_add_string (json, "message", launch->message);
  kiln_json_add_diagnostics (json, replay->first_run->diagnostics);
  kiln_run_json_add_buffers (json, replay->first_run);
  json_builder_end_object (json);
}

void
kiln_replay_add_to_json (const KilnReplay *replay, const KilnInput *input, JsonBuilder *json)
{
  json_builder_begin_object (json);
  kiln_json_add_string (json, "file", input->name);
  kiln_json_add_string (json, "profile", input->profile);
  kiln_json_add_device (json, replay->device);
  kiln_json_add_boolean (json, "passed", kiln_replay_has_passed (replay));

  kiln_json_begin_object (json, "counts");
  for (KilnReplayOutcome outcome = 0; outcome < KILN_N_REPLAY_OUTCOMES; outcome++)
    kiln_json_add_int (json, kiln_replay_outcome_to_string (outcome), replay->counts[outcome]);
  json_builder_end_object (json);

  if (replay->first_difference != NULL)
    add_first_difference (replay, json);
  else
    kiln_json_add_string (json, "first_difference", NULL);
  json_builder_end_object (json);
}
