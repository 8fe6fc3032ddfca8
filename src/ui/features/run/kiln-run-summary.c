#include "config.h"

#include "ui/features/run/kiln-run-summary.h"

#include <glib/gi18n.h>

#include "core/project/kiln-capture-keys.h"
#include "engine/run/kiln-run-history.h"
#include "ui/base/kiln-widgets.h"
#include "ui/base/kiln-wrap-layout.h"
#include "ui/features/run/kiln-controls.h"
#include "ui/features/run/kiln-run-offers.h"
#include "ui/features/run/kiln-run-row.h"
#include "ui/features/run/kiln-step-times.h"

/* Progress that showed at every key would flicker. */
#define PATIENCE_MS 600
#define PULSE_MS 150

#define OUTDATED_OPACITY 0.5

struct _KilnRunSummary
{
  AdwBin parent_instance;

  GtkWidget *headline;
  GtkImage *icon;
  GtkLabel *verdict;
  GtkLabel *note;
  KilnRunOffers *offers;
  GtkWidget *results;
  GtkListBox *list;
  GtkLabel *details;
  GtkWidget *difference_button;
  GtkWidget *problem_button;
  KilnStepTimes *steps;
  GtkLabel *notices;
  GtkLabel *timing;
  GtkWidget *history_expander;
  GtkLabel *trend;
  GtkLabel *history;
  GtkWidget *activity;
  GtkLabel *activity_label;
  GtkProgressBar *progress;

  KilnLauncher *launcher;
  KilnRunList *runs;
  guint pulse_source;
  guint n_pulses;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (KilnRunSummary, kiln_run_summary, ADW_TYPE_BIN)

static const char *
describe_verdict (KilnVerdict verdict)
{
  static const char *const titles[] = {
    [KILN_VERDICT_NONE] = N_ ("No Result"),
    [KILN_VERDICT_RAN] = N_ ("Finished"),
    [KILN_VERDICT_UNCHECKED] = N_ ("Not Checked Yet"),
    [KILN_VERDICT_RIGHT] = N_ ("Right Result"),
    [KILN_VERDICT_UNEARNED] = N_ ("Not Solved Yet"),
    [KILN_VERDICT_SLOW] = N_ ("Too Slow"),
    [KILN_VERDICT_DISAGREE] = N_ ("Devices Disagree"),
    [KILN_VERDICT_WRONG] = N_ ("Wrong Result"),
    [KILN_VERDICT_FAILED] = N_ ("Run Failed"),
    [KILN_VERDICT_FAULTY] = N_ ("Bugs Found"),
    [KILN_VERDICT_NOT_BUILT] = N_ ("Cannot Run"),
    [KILN_VERDICT_NO_CHECKER] = N_ ("Cannot Check"),
  };

  return _ (titles[verdict]);
}

static gboolean
has_variation (KilnRunList *runs)
{
  for (guint i = 0; i < kiln_run_list_get_length (runs); i++)
    if (kiln_run_list_get (runs, i)->run->variation != NULL)
      return TRUE;
  return FALSE;
}

/* The recorded result may well be the wrong one. */
static const char *
describe_recorded_verdict (KilnRunSummary *self, KilnVerdict verdict)
{
  if (verdict == KILN_VERDICT_RIGHT)
    return _ ("As Recorded");
  if (verdict == KILN_VERDICT_WRONG)
    return has_variation (self->runs) ? _ ("Differs from Itself") : _ ("Not as Recorded");
  return verdict == KILN_VERDICT_RAN ? _ ("Not Compared") : describe_verdict (verdict);
}

static gboolean
is_slow (KilnRunSummary *self)
{
  return self->n_pulses * PULSE_MS >= PATIENCE_MS;
}

static char *
dup_note (KilnRunSummary *self)
{
  KilnVerdict verdict = kiln_launcher_get_verdict (self->launcher);
  const char *reason = kiln_launcher_get_reason (self->launcher);
  const KilnSetup *setup = kiln_setup_form_get_setup (kiln_launcher_get_form (self->launcher));
  char *hint;

  g_object_get (self->launcher, "hint", &hint, NULL);
  if (hint != NULL)
    return hint;
  if (kiln_launcher_is_outdated (self->launcher) && !kiln_launcher_is_renewing (self->launcher))
    return g_strdup (_ ("This is out of date. Run again for a new result."));
  if (kiln_launcher_is_outdated (self->launcher) && is_slow (self))
    return g_strdup (_ ("This is out of date. A new result is on its way."));
  if (verdict == KILN_VERDICT_UNCHECKED)
    return g_strdup (_ ("The values match, but that may be luck."));
  if (reason == NULL && verdict != KILN_VERDICT_NONE && setup != NULL)
    {
      KilnRecordedLaunch recording = kiln_setup_get_recording (setup);

      return kiln_recorded_launch_describe_gap (&recording);
    }
  return g_strdup (reason);
}

static void
update_note (KilnRunSummary *self)
{
  g_autofree char *note = dup_note (self);

  kiln_label_show_text (self->note, note);
  gtk_widget_set_visible (
      self->activity,
      kiln_launcher_is_busy (self->launcher) &&
          (is_slow (self) || kiln_launcher_get_verdict (self->launcher) == KILN_VERDICT_NONE));
}

static void
update_progress (KilnRunSummary *self)
{
  double fraction;

  g_object_get (self->launcher, "progress", &fraction, NULL);
  if (fraction >= 0)
    gtk_progress_bar_set_fraction (self->progress, fraction);
  else if (gtk_widget_get_visible (self->activity))
    gtk_progress_bar_pulse (self->progress);
}

static gboolean
on_pulse (gpointer user_data)
{
  KilnRunSummary *self = user_data;

  self->n_pulses++;
  update_note (self);
  update_progress (self);
  return G_SOURCE_CONTINUE;
}

static void
on_busy_changed (KilnRunSummary *self)
{
  g_clear_handle_id (&self->pulse_source, g_source_remove);
  self->n_pulses = 0;
  if (kiln_launcher_is_busy (self->launcher))
    self->pulse_source = g_timeout_add (PULSE_MS, on_pulse, self);
  update_note (self);
}

static void
update_verdict (KilnRunSummary *self)
{
  KilnVerdict verdict = kiln_launcher_get_verdict (self->launcher);

  gtk_widget_set_visible (self->headline, verdict != KILN_VERDICT_NONE);
  kiln_image_show_verdict (self->icon, verdict);
  gtk_label_set_text (self->verdict,
                      kiln_setup_form_is_recorded (kiln_launcher_get_form (self->launcher))
                          ? describe_recorded_verdict (self, verdict)
                          : describe_verdict (verdict));
  update_note (self);
}

static gboolean
dim_if_true (GBinding *binding, const GValue *is_old, GValue *opacity, gpointer user_data)
{
  g_value_set_double (opacity, g_value_get_boolean (is_old) ? OUTDATED_OPACITY : 1);
  return TRUE;
}

/* 0 unless there are times to compare. */
static double
find_longest_time (KilnRunList *runs)
{
  double longest = 0;
  guint n_timed = 0;

  for (guint i = 0; i < kiln_run_list_get_length (runs); i++)
    {
      const KilnRun *run = kiln_run_list_get (runs, i)->run;

      if (run->timing.n_launches > 0 && !run->is_check)
        {
          n_timed++;
          longest = MAX (longest, run->timing.median);
        }
    }
  return n_timed > 1 ? longest : 0;
}

static void
update_rows (KilnRunSummary *self)
{
  guint length = kiln_run_list_get_length (self->runs);
  double longest = find_longest_time (self->runs);

  self->updating = TRUE;
  kiln_list_box_remove_from (self->list, length);
  for (guint i = 0; i < length; i++)
    {
      const KilnRunEntry *entry = kiln_run_list_get (self->runs, i);
      GtkListBoxRow *row;

      if (gtk_list_box_get_row_at_index (self->list, (int) i) == NULL)
        gtk_list_box_append (self->list, kiln_run_row_new ());
      row = gtk_list_box_get_row_at_index (self->list, (int) i);
      kiln_run_row_show (KILN_RUN_ROW (row), entry, longest);
      if (entry == kiln_run_list_get_selected (self->runs))
        gtk_list_box_select_row (self->list, row);
    }
  self->updating = FALSE;
}

static void
update_history (KilnRunSummary *self, const KilnRun *run)
{
  g_autofree char *trend = run != NULL ? kiln_run_describe_trend (run) : NULL;
  g_autofree char *history = trend != NULL ? kiln_run_describe_history (run) : NULL;

  gtk_widget_set_visible (self->history_expander, trend != NULL);
  kiln_label_show_text (self->trend, trend);
  kiln_label_show_text (self->history, history);
}

static void
update_runs (KilnRunSummary *self)
{
  const KilnRunEntry *entry = kiln_run_list_get_selected (self->runs);
  g_autofree char *details = entry != NULL ? kiln_run_entry_dup_details (entry) : NULL;
  g_autofree char *timing =
      entry != NULL && !entry->run->is_check ? kiln_timing_describe (&entry->run->timing) : NULL;
  g_autofree char *notices = kiln_run_list_dup_notices (self->runs);

  update_rows (self);
  kiln_label_show_text (self->notices, notices);
  kiln_label_show_text (self->details, details);
  kiln_label_show_text (self->timing, timing);
  update_history (self, entry != NULL ? entry->run : NULL);
  gtk_widget_set_visible (self->difference_button, entry != NULL && entry->odd_one != NULL);
  gtk_widget_set_visible (self->problem_button,
                          entry != NULL && kiln_run_has_findings (entry->run));
}

static void
on_row_selected (KilnRunSummary *self, GtkListBoxRow *row)
{
  if (!self->updating && row != NULL)
    kiln_run_list_select (self->runs, gtk_list_box_row_get_index (row));
}

static void
kiln_run_summary_dispose (GObject *object)
{
  KilnRunSummary *self = KILN_RUN_SUMMARY (object);

  g_clear_handle_id (&self->pulse_source, g_source_remove);
  g_clear_object (&self->launcher);

  G_OBJECT_CLASS (kiln_run_summary_parent_class)->dispose (object);
}

static void
kiln_run_summary_class_init (KilnRunSummaryClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_run_summary_dispose;

  g_type_ensure (KILN_TYPE_RUN_OFFERS);
  g_type_ensure (KILN_TYPE_STEP_TIMES);
  g_type_ensure (KILN_TYPE_WRAP_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/run/kiln-run-summary.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnRunSummary, headline);
  gtk_widget_class_bind_template_child (widget_class, KilnRunSummary, icon);
  gtk_widget_class_bind_template_child (widget_class, KilnRunSummary, verdict);
  gtk_widget_class_bind_template_child (widget_class, KilnRunSummary, note);
  gtk_widget_class_bind_template_child (widget_class, KilnRunSummary, results);
  gtk_widget_class_bind_template_child (widget_class, KilnRunSummary, list);
  gtk_widget_class_bind_template_child (widget_class, KilnRunSummary, details);
  gtk_widget_class_bind_template_child (widget_class, KilnRunSummary, difference_button);
  gtk_widget_class_bind_template_child (widget_class, KilnRunSummary, problem_button);
  gtk_widget_class_bind_template_child (widget_class, KilnRunSummary, steps);
  gtk_widget_class_bind_template_child (widget_class, KilnRunSummary, offers);
  gtk_widget_class_bind_template_child (widget_class, KilnRunSummary, notices);
  gtk_widget_class_bind_template_child (widget_class, KilnRunSummary, timing);
  gtk_widget_class_bind_template_child (widget_class, KilnRunSummary, history_expander);
  gtk_widget_class_bind_template_child (widget_class, KilnRunSummary, trend);
  gtk_widget_class_bind_template_child (widget_class, KilnRunSummary, history);
  gtk_widget_class_bind_template_child (widget_class, KilnRunSummary, activity);
  gtk_widget_class_bind_template_child (widget_class, KilnRunSummary, activity_label);
  gtk_widget_class_bind_template_child (widget_class, KilnRunSummary, progress);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
}

static void
kiln_run_summary_init (KilnRunSummary *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
kiln_run_summary_bind (KilnRunSummary *self, KilnLauncher *launcher, KilnPlayback *playback)
{
  const GBindingFlags unless = G_BINDING_SYNC_CREATE | G_BINDING_INVERT_BOOLEAN;

  self->launcher = g_object_ref (launcher);
  self->runs = kiln_launcher_get_runs (launcher);

  g_object_bind_property (launcher, "activity", self->activity_label, "label",
                          G_BINDING_SYNC_CREATE);
  g_object_bind_property (launcher, "outdated", self->headline, "sensitive", unless);
  g_object_bind_property_full (launcher, "has-old-runs", self->results, "opacity",
                               G_BINDING_SYNC_CREATE, dim_if_true, NULL, NULL, NULL);

  kiln_widget_follow (self, launcher, "notify::verdict", G_CALLBACK (update_verdict));
  kiln_widget_follow (self, launcher, "notify::busy", G_CALLBACK (on_busy_changed));
  kiln_widget_follow (self, launcher, "notify::progress", G_CALLBACK (update_progress));
  kiln_widget_follow (self, launcher, "notify::hint", G_CALLBACK (update_note));
  kiln_widget_follow (self, launcher, "notify::reason", G_CALLBACK (update_note));
  kiln_widget_follow (self, launcher, "notify::outdated", G_CALLBACK (update_note));
  kiln_widget_follow (self, launcher, "notify::renewing", G_CALLBACK (update_note));
  kiln_widget_follow (self, self->runs, "changed", G_CALLBACK (update_runs));
  kiln_run_offers_bind (self->offers, launcher, GTK_WIDGET (self->list));
  kiln_step_times_bind (self->steps, playback);
}
