#include "config.h"

#include "ui/features/run/kiln-timeline.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-widgets.h"

/* A film takes about this long, unless its frames would flash by or drag. */
#define FILM_MS 8000
#define SHORTEST_FRAME_MS 33
#define LONGEST_FRAME_MS 400

#define PAGES 10

struct _KilnTimeline
{
  GtkBox parent_instance;

  GtkLabel *caption;
  GtkWidget *stop_button;
  GtkButton *play_button;
  GtkRange *scale;
  GtkEditable *round;

  KilnPlayback *playback;
  KilnArrayViewer *viewer; /* weak */
  guint play_source;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (KilnTimeline, kiln_timeline, GTK_TYPE_BOX)

static KilnItinerary
get_itinerary (KilnTimeline *self)
{
  const KilnRun *run = kiln_playback_get_run (self->playback);

  return run != NULL ? kiln_run_get_itinerary (run) : (KilnItinerary){ 0 };
}

static void
update_button (KilnTimeline *self)
{
  const char *name = self->play_source != 0 ? _ ("Pause") : _ ("Play the Rounds");

  gtk_button_set_icon_name (self->play_button, self->play_source != 0
                                                   ? "media-playback-pause-symbolic"
                                                   : "media-playback-start-symbolic");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->play_button), name);
  kiln_set_accessible_name (self->play_button, name);
}

static void
pause_film (KilnTimeline *self)
{
  g_clear_handle_id (&self->play_source, g_source_remove);
  update_button (self);
}

static gboolean
on_frame_due (gpointer user_data)
{
  KilnTimeline *self = user_data;
  gboolean is_shown = kiln_playback_get_shot (self->playback)->is_wanted &&
                      kiln_array_viewer_is_ready (self->viewer);

  if (kiln_playback_get_run (self->playback) == NULL ||
      kiln_playback_get_trouble (self->playback) != NULL ||
      (is_shown && !kiln_playback_advance (self->playback)))
    pause_film (self);
  return G_SOURCE_CONTINUE;
}

static void
on_play_clicked (KilnTimeline *self)
{
  KilnItinerary itinerary = get_itinerary (self);

  if (self->play_source != 0)
    {
      pause_film (self);
      return;
    }

  if (kiln_playback_get_position (self->playback) == kiln_itinerary_get_end (itinerary))
    kiln_playback_seek (self->playback, kiln_itinerary_locate_round (itinerary, 0));
  self->play_source = g_timeout_add (
      CLAMP (FILM_MS / MAX (itinerary.n_rounds, 1), SHORTEST_FRAME_MS, LONGEST_FRAME_MS),
      on_frame_due, self);
  update_button (self);
}

static void
on_dragged (KilnTimeline *self)
{
  if (self->updating)
    return;
  pause_film (self);
  kiln_playback_seek (self->playback, (guint64) gtk_range_get_value (self->scale));
}

static void
update_position (KilnTimeline *self)
{
  const KilnRun *run = kiln_playback_get_run (self->playback);
  KilnItinerary itinerary = get_itinerary (self);
  guint64 position = kiln_playback_get_position (self->playback),
          end = kiln_itinerary_get_end (itinerary);
  g_autofree char *caption = run != NULL ? kiln_run_describe_position (run, position) : NULL;
  g_autofree char *round =
      g_strdup_printf ("%u", kiln_itinerary_count_rounds (itinerary, position));
  g_autofree char *last_round = g_strdup_printf ("%u", itinerary.n_rounds);

  gtk_widget_set_visible (GTK_WIDGET (self), end > 1);
  gtk_widget_set_visible (GTK_WIDGET (self->play_button), itinerary.n_rounds > 1);
  gtk_widget_set_visible (GTK_WIDGET (self->round), itinerary.n_rounds > 1);
  gtk_label_set_text (self->caption, caption);
  gtk_editable_set_text (self->round, round);
  gtk_editable_set_width_chars (self->round, (int) strlen (last_round));
  gtk_editable_set_max_width_chars (self->round, (int) strlen (last_round));

  self->updating = TRUE;
  gtk_range_set_range (self->scale, 0, (double) end);
  gtk_range_set_increments (
      self->scale, 1, MAX (itinerary.n_rounds / PAGES, 1) * (double) MAX (itinerary.n_looped, 1));
  gtk_range_set_value (self->scale, (double) position);
  self->updating = FALSE;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->scale), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT,
                                  caption != NULL ? caption : "", -1);
}

static void
on_round_entered (KilnTimeline *self)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (self->round)));
  guint64 rounds;

  pause_film (self);
  if (g_ascii_string_to_unsigned (text, 10, 0, G_MAXUINT, &rounds, NULL))
    kiln_playback_seek (self->playback, kiln_itinerary_locate_round (get_itinerary (self), rounds));
  update_position (self);
  gtk_editable_select_region (self->round, 0, -1);
}

static void
kiln_timeline_dispose (GObject *object)
{
  KilnTimeline *self = KILN_TIMELINE (object);

  g_clear_handle_id (&self->play_source, g_source_remove);
  g_clear_weak_pointer (&self->viewer);
  g_clear_object (&self->playback);

  G_OBJECT_CLASS (kiln_timeline_parent_class)->dispose (object);
}

static void
kiln_timeline_class_init (KilnTimelineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_timeline_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/run/kiln-timeline.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnTimeline, caption);
  gtk_widget_class_bind_template_child (widget_class, KilnTimeline, stop_button);
  gtk_widget_class_bind_template_child (widget_class, KilnTimeline, play_button);
  gtk_widget_class_bind_template_child (widget_class, KilnTimeline, scale);
  gtk_widget_class_bind_template_child (widget_class, KilnTimeline, round);
  gtk_widget_class_bind_template_callback (widget_class, on_play_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_dragged);
  gtk_widget_class_bind_template_callback (widget_class, on_round_entered);
  gtk_widget_class_bind_template_callback (widget_class, pause_film);
}

static void
kiln_timeline_init (KilnTimeline *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  update_button (self);
}

void
kiln_timeline_bind (KilnTimeline *self, KilnPlayback *playback, KilnArrayViewer *viewer)
{
  self->playback = g_object_ref (playback);
  g_set_weak_pointer (&self->viewer, viewer);
  g_object_bind_property (playback, "fetching", self->stop_button, "visible",
                          G_BINDING_SYNC_CREATE);
  g_signal_connect_object (playback, "notify::position", G_CALLBACK (update_position), self,
                           G_CONNECT_SWAPPED);
  update_position (self);
}
