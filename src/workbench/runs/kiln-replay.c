#include "config.h"

#include "workbench/runs/kiln-replay-private.h"

#include <glib/gi18n.h>

#include "core/project/kiln-capture-keys.h"

static void
free_launch (gpointer data)
{
  KilnReplayedLaunch *launch = data;

  g_free (launch->setup);
  g_free (launch->kernel);
  g_free (launch->message);
  g_free (launch);
}

KilnReplay *
kiln_replay_new (KilnDevice *device)
{
  KilnReplay *self = g_atomic_rc_box_new0 (KilnReplay);

  self->device = g_object_ref (device);
  self->launches = g_ptr_array_new_with_free_func (free_launch);
  return self;
}

KilnReplay *
kiln_replay_ref (KilnReplay *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  KilnReplay *self = data;

  g_object_unref (self->device);
  g_ptr_array_unref (self->launches);
  g_clear_pointer (&self->first_run, kiln_run_unref);
}

void
kiln_replay_unref (KilnReplay *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

const KilnReplayedLaunch *
kiln_replay_add (KilnReplay *self,
                 const KilnSetup *setup,
                 KilnReplayOutcome outcome,
                 char *message,
                 KilnRun *run)
{
  KilnReplayedLaunch *launch = g_new (KilnReplayedLaunch, 1);

  *launch = (KilnReplayedLaunch){
    .setup = g_strdup (setup->name),
    .kernel = g_strdup (setup->kernel),
    .number = kiln_setup_get_recording (setup).number,
    .outcome = outcome,
    .message = message,
    .seconds = run != NULL ? run->timing.median : 0,
  };
  g_ptr_array_add (self->launches, launch);
  self->counts[outcome]++;
  if (outcome == KILN_REPLAY_DIFFERS && self->first_difference == NULL)
    {
      self->first_difference = launch;
      self->first_run = kiln_run_ref (run);
    }
  return launch;
}

gboolean
kiln_replay_has_passed (const KilnReplay *self)
{
  return self->launches->len > 0 && self->counts[KILN_REPLAY_SAME] == self->launches->len;
}

static guint
count_unjudged_before (const KilnReplay *self, const KilnReplayedLaunch *end)
{
  guint count = 0;

  for (guint i = 0; i < self->launches->len && self->launches->pdata[i] != end; i++)
    count += ((const KilnReplayedLaunch *) self->launches->pdata[i])->outcome != KILN_REPLAY_SAME;
  return count;
}

char *
kiln_replay_describe (const KilnReplay *self)
{
  const KilnReplayedLaunch *first = self->first_difference;
  const char *device = kiln_device_get_id (self->device);
  guint n_open = count_unjudged_before (self, first);

  if (first != NULL && n_open == 0)
    /* Translators: a device, and the name of a launch such as “12-blur” */
    return g_strdup_printf (_ ("The first launch that differs on %s is %s."), device, first->setup);
  if (first != NULL)
    return g_strdup_printf (
        ngettext ("The first launch that differs on %s is %s, but %u earlier launch could not be "
                  "judged.",
                  "The first launch that differs on %s is %s, but %u earlier launches could not be "
                  "judged.",
                  n_open),
        device, first->setup, n_open);
  if (kiln_replay_has_passed (self))
    return g_strdup_printf (_ ("Every launch gives the recorded result on %s."), device);
  if (self->counts[KILN_REPLAY_SAME] == 0)
    return g_strdup_printf (_ ("No launch could be judged on %s."), device);
  return g_strdup_printf (
      ngettext ("No launch was found to differ on %s, but %u launch could not be judged.",
                "No launch was found to differ on %s, but %u launches could not be judged.",
                n_open),
      device, n_open);
}

char *
kiln_replay_describe_counts (const KilnReplay *self)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, ngettext ("%u launch", "%u launches", self->launches->len),
                   self->launches->len);
  for (KilnReplayOutcome outcome = 0; outcome < KILN_N_REPLAY_OUTCOMES; outcome++)
    if (self->counts[outcome] > 0)
      {
        g_autofree char *part = kiln_replay_outcome_describe_count (outcome, self->counts[outcome]);

        g_string_append_printf (text, " · %s", part);
      }
  return g_string_free (text, FALSE);
}
