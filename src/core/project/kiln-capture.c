#include "config.h"

#include "core/project/kiln-capture.h"

#include <glib/gi18n-lib.h>

/* Translators: each of these follows a colon, as in “3 launches are left out: …” */
static const char *const reasons[KILN_N_GAPS] = {
  [KILN_GAP_NO_DATA] = N_ ("the capture was made without data"),
  [KILN_GAP_BUDGET] = N_ ("the budget for data was used up"),
  [KILN_GAP_FILTER] = N_ ("other kernels or launches were asked for"),
  [KILN_GAP_LIMIT] = N_ ("a project cannot hold so many"),
  [KILN_GAP_BINARY] = N_ ("the application loaded a binary, which has no source"),
  [KILN_GAP_UNREADABLE] = N_ ("the data could not be read without disturbing the application"),
  [KILN_GAP_UNSUPPORTED] = N_ ("an argument is of a kind that a set-up cannot hold"),
  [KILN_GAP_ENDED] = N_ ("the application ended first"),
};

static void
free_device (gpointer data)
{
  KilnRecordedDevice *device = data;

  g_free (device->name);
  g_free (device->platform);
  g_free (device->driver);
  g_free (device);
}

static void
free_build (gpointer data)
{
  KilnRecordedBuild *build = data;

  g_free (build->program);
  g_free (build->options);
  g_free (build->log);
  g_free (build);
}

static void
free_launch (gpointer data)
{
  KilnRecordedLaunch *launch = data;

  g_free (launch->setup);
  g_free (launch->program);
  g_free (launch->kernel);
  g_free (launch->global);
  g_free (launch->local);
  g_free (launch);
}

KilnCapture *
kiln_capture_new (void)
{
  KilnCapture *self = g_atomic_rc_box_new0 (KilnCapture);

  self->devices = g_ptr_array_new_with_free_func (free_device);
  self->builds = g_ptr_array_new_with_free_func (free_build);
  self->launches = g_ptr_array_new_with_free_func (free_launch);
  return self;
}

KilnCapture *
kiln_capture_ref (KilnCapture *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  KilnCapture *self = data;

  g_free (self->command);
  g_free (self->date);
  g_ptr_array_unref (self->devices);
  g_ptr_array_unref (self->builds);
  g_ptr_array_unref (self->launches);
}

void
kiln_capture_unref (KilnCapture *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

static gpointer
append (GPtrArray *items, gpointer item)
{
  g_ptr_array_add (items, item);
  return item;
}

KilnRecordedDevice *
kiln_capture_add_device (KilnCapture *self)
{
  return append (self->devices, g_new0 (KilnRecordedDevice, 1));
}

KilnRecordedBuild *
kiln_capture_add_build (KilnCapture *self)
{
  return append (self->builds, g_new0 (KilnRecordedBuild, 1));
}

KilnRecordedLaunch *
kiln_capture_add_launch (KilnCapture *self)
{
  return append (self->launches, g_new0 (KilnRecordedLaunch, 1));
}

static gboolean
has_built (gconstpointer item)
{
  return (*(KilnRecordedBuild *const *) item)->call.status == KILN_RECORDED_OK;
}

static int
compare_builds (gconstpointer a, gconstpointer b)
{
  return has_built (a) - has_built (b);
}

GPtrArray *
kiln_capture_list_builds (const KilnCapture *self)
{
  GPtrArray *builds = g_ptr_array_new ();

  g_ptr_array_extend (builds, self->builds, NULL, NULL);
  g_ptr_array_sort (builds, compare_builds);
  return builds;
}

char *
kiln_capture_describe_ending (const KilnCapture *self)
{
  if (self->signal != 0)
    /* Translators: this follows a command. %s is such as “Segmentation fault” */
    return g_strdup_printf (_ ("was ended by signal %d (%s)"), self->signal,
                            g_strsignal (self->signal));
  if (self->exit_status < 0)
    /* Translators: this follows a command */
    return g_strdup (_ ("was not seen to end"));
  /* Translators: this follows a command */
  return g_strdup_printf (_ ("exited with status %d"), self->exit_status);
}

static void
add_left_out (GPtrArray *sentences, guint builds, guint launches, const char *reason)
{
  if (builds > 0)
    g_ptr_array_add (sentences, g_strdup_printf (ngettext ("%u build is left out: %s.",
                                                           "%u builds are left out: %s.", builds),
                                                 builds, reason));
  if (launches > 0)
    g_ptr_array_add (sentences,
                     g_strdup_printf (ngettext ("%u launch is left out: %s.",
                                                "%u launches are left out: %s.", launches),
                                      launches, reason));
}

static void
add_lacking (GPtrArray *sentences, guint inputs, guint outputs, const char *reason)
{
  if (inputs > 0)
    g_ptr_array_add (sentences,
                     g_strdup_printf (ngettext ("%u launch lacks its data: %s.",
                                                "%u launches lack their data: %s.", inputs),
                                      inputs, reason));
  if (outputs > 0)
    g_ptr_array_add (sentences,
                     g_strdup_printf (ngettext ("%u launch lacks its results: %s.",
                                                "%u launches lack their results: %s.", outputs),
                                      outputs, reason));
}

GStrv
kiln_capture_describe_gaps (const KilnCapture *self)
{
  GPtrArray *sentences = g_ptr_array_new ();
  guint inputs[KILN_N_GAPS] = { 0 }, outputs[KILN_N_GAPS] = { 0 };

  for (guint i = 0; i < self->launches->len; i++)
    {
      const KilnRecordedLaunch *launch = self->launches->pdata[i];

      inputs[launch->missing_inputs]++;
      outputs[launch->missing_outputs] += launch->missing_inputs == KILN_GAP_NONE;
    }

  for (KilnGap gap = KILN_GAP_NONE + 1; gap < KILN_N_GAPS; gap++)
    {
      add_left_out (sentences, self->builds_left_out[gap], self->launches_left_out[gap],
                    _ (reasons[gap]));
      add_lacking (sentences, inputs[gap], outputs[gap], _ (reasons[gap]));
    }
  g_ptr_array_add (sentences, NULL);
  return (GStrv) g_ptr_array_free (sentences, FALSE);
}

const char *
kiln_recorded_status_describe (KilnRecordedStatus status)
{
  static const char *const words[] = {
    [KILN_RECORDED_OK] = N_ ("ok"),
    [KILN_RECORDED_FAILED] = N_ ("failed"),
    [KILN_RECORDED_UNFINISHED] = N_ ("never ended"),
  };

  return _ (words[status]);
}

char *
kiln_recorded_launch_describe_gap (const KilnRecordedLaunch *self)
{
  if (self->missing_inputs != KILN_GAP_NONE)
    return g_strdup_printf (_ ("The launch’s data was not recorded: %s."),
                            _ (reasons[self->missing_inputs]));
  if (self->call.status == KILN_RECORDED_FAILED)
    return g_strdup_printf (_ ("The launch has no recorded results: it failed with error %d."),
                            self->call.error);
  if (self->missing_outputs != KILN_GAP_NONE)
    return g_strdup_printf (_ ("The launch’s results were not recorded: %s."),
                            _ (reasons[self->missing_outputs]));
  return NULL;
}
