#include "config.h"

#include "ui/features/run/kiln-step-times.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-widgets.h"
#include "ui/features/run/kiln-run-row.h"

struct _KilnStepTimes
{
  AdwBin parent_instance;

  GtkListBox *list;
  KilnPlayback *playback;
  KilnRun *run; /* that the rows are of */
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (KilnStepTimes, kiln_step_times, ADW_TYPE_BIN)

static void
on_row_selected (KilnStepTimes *self, GtkListBoxRow *row)
{
  if (!self->updating && row != NULL)
    kiln_playback_seek (self->playback,
                        kiln_itinerary_locate_step (kiln_run_get_itinerary (self->run),
                                                    gtk_list_box_row_get_index (row),
                                                    kiln_playback_get_position (self->playback)));
}

static void
show_rows (KilnStepTimes *self, guint n_steps)
{
  double longest = 0;

  for (guint i = 0; i < n_steps && n_steps > 1 && !self->run->is_check; i++)
    longest = MAX (longest, ((const KilnRunStep *) self->run->steps->pdata[i])->seconds);

  kiln_list_box_remove_from (self->list, n_steps);
  for (guint i = 0; i < n_steps; i++)
    {
      if (gtk_list_box_get_row_at_index (self->list, (int) i) == NULL)
        gtk_list_box_append (self->list, kiln_run_row_new ());
      kiln_run_row_show_step (KILN_RUN_ROW (gtk_list_box_get_row_at_index (self->list, (int) i)),
                              self->run, i, longest);
    }
}

static void
update (KilnStepTimes *self)
{
  KilnRun *run = kiln_playback_get_run (self->playback);
  guint64 position = kiln_playback_get_position (self->playback);
  guint n_steps = run != NULL && run->steps->len > 1 ? run->steps->len : 0;

  self->updating = TRUE;
  if (run != self->run)
    {
      g_clear_pointer (&self->run, kiln_run_unref);
      self->run = run != NULL ? kiln_run_ref (run) : NULL;
      show_rows (self, n_steps);
    }
  gtk_list_box_select_row (
      self->list,
      n_steps > 0 && position > 0
          ? gtk_list_box_get_row_at_index (
                self->list, (int) kiln_itinerary_get_step (kiln_run_get_itinerary (run), position))
          : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->list), n_steps > 0);
  self->updating = FALSE;
}

static void
kiln_step_times_finalize (GObject *object)
{
  KilnStepTimes *self = KILN_STEP_TIMES (object);

  g_clear_pointer (&self->run, kiln_run_unref);
  g_clear_object (&self->playback);

  G_OBJECT_CLASS (kiln_step_times_parent_class)->finalize (object);
}

static void
kiln_step_times_class_init (KilnStepTimesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_step_times_finalize;
}

static void
kiln_step_times_init (KilnStepTimes *self)
{
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "css-classes",
                             (const char *[]){ "navigation-sidebar", "steps", NULL }, NULL);
  kiln_set_accessible_name (self->list, _ ("Steps"));
  g_signal_connect_swapped (self->list, "row-selected", G_CALLBACK (on_row_selected), self);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->list));
}

void
kiln_step_times_bind (KilnStepTimes *self, KilnPlayback *playback)
{
  self->playback = g_object_ref (playback);
  g_signal_connect_object (playback, "notify::position", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  update (self);
}
