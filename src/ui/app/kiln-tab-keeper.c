#include "ui/app/kiln-tab-keeper.h"

/* The bar fades out towards each end at which it has more tabs. */
#define FADE_WIDTH 24

typedef struct
{
  GtkWidget *scroller;
  double room;
  double length;
  guint tick;
} TabKeeper;

static GtkWidget *
find_front_tab (GtkWidget *widget)
{
  GtkWidget *found = NULL;

  if (gtk_widget_get_state_flags (widget) & GTK_STATE_FLAG_SELECTED)
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_front_tab (child);
  return found;
}

static gboolean
reveal (GtkWidget *scroller, GdkFrameClock *clock, gpointer user_data)
{
  TabKeeper *self = user_data;
  GtkAdjustment *range = gtk_scrolled_window_get_hadjustment (GTK_SCROLLED_WINDOW (scroller));
  GtkWidget *tab = find_front_tab (scroller);
  graphene_rect_t bounds;

  self->tick = 0;
  if (tab != NULL && gtk_widget_compute_bounds (tab, scroller, &bounds))
    {
      double start = gtk_adjustment_get_value (range) + (double) bounds.origin.x;
      double end = start + (double) bounds.size.width;

      gtk_adjustment_clamp_page (range, start - FADE_WIDTH, end + FADE_WIDTH);
    }
  return G_SOURCE_REMOVE;
}

/* The tabs have their places only after the layout that changes the range. The bar stays where it
 * is when they get fewer, since the user may be closing one after another. */
static void
on_range_changed (GtkAdjustment *range, TabKeeper *self)
{
  double room = gtk_adjustment_get_page_size (range);
  double length = gtk_adjustment_get_upper (range);

  if (self->tick == 0 && length > room && (room != self->room || length > self->length))
    self->tick = gtk_widget_add_tick_callback (self->scroller, reveal, self, NULL);
  self->room = room;
  self->length = length;
}

static void
free_keeper (gpointer self, GClosure *closure)
{
  g_free (self);
}

static void
watch_scrollers (GtkWidget *widget)
{
  if (GTK_IS_SCROLLED_WINDOW (widget))
    {
      TabKeeper *self = g_new0 (TabKeeper, 1);

      self->scroller = widget;
      g_signal_connect_data (gtk_scrolled_window_get_hadjustment (GTK_SCROLLED_WINDOW (widget)),
                             "changed", G_CALLBACK (on_range_changed), self, free_keeper, 0);
    }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    watch_scrollers (child);
}

void
kiln_tab_keeper_install (AdwTabBar *bar)
{
  watch_scrollers (GTK_WIDGET (bar));
}
