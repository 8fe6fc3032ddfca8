#include "ui/app/kiln-layout-guards.h"

#include "ui/arrays/kiln-data-view.h"

#define GUARDED "kiln-guarded"

/* A paned with one child hides its handle, but still starts a drag where that last was. */
static void
follow_handle (GtkWidget *handle)
{
  g_autoptr (GListModel) controllers =
      gtk_widget_observe_controllers (gtk_widget_get_parent (handle));

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_GESTURE_DRAG (controller))
        gtk_event_controller_set_propagation_phase (
            controller, gtk_widget_get_mapped (handle) ? GTK_PHASE_CAPTURE : GTK_PHASE_NONE);
    }
}

static void
guard_paned (GtkPaned *paned)
{
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (paned)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (child != gtk_paned_get_start_child (paned) && child != gtk_paned_get_end_child (paned))
      {
        g_signal_connect_after (child, "map", G_CALLBACK (follow_handle), NULL);
        g_signal_connect_after (child, "unmap", G_CALLBACK (follow_handle), NULL);
        follow_handle (child);
      }
}

static GtkPolicyType
choose_policy (GtkAdjustment *adjustment)
{
  return gtk_adjustment_get_upper (adjustment) - gtk_adjustment_get_lower (adjustment) >
                 gtk_adjustment_get_page_size (adjustment)
             ? GTK_POLICY_ALWAYS
             : GTK_POLICY_EXTERNAL;
}

static void
update_scrollbars (GtkScrolledWindow *scroller)
{
  GtkPolicyType horizontal, vertical;

  gtk_scrolled_window_get_policy (scroller, &horizontal, &vertical);
  if (horizontal != GTK_POLICY_NEVER)
    horizontal = choose_policy (gtk_scrolled_window_get_hadjustment (scroller));
  if (vertical != GTK_POLICY_NEVER)
    vertical = choose_policy (gtk_scrolled_window_get_vadjustment (scroller));
  gtk_scrolled_window_set_policy (scroller, horizontal, vertical);
}

static gboolean
on_frame (GtkWidget *scroller, GdkFrameClock *clock, gpointer user_data)
{
  update_scrollbars (GTK_SCROLLED_WINDOW (scroller));
  return G_SOURCE_REMOVE;
}

static void
queue_scrollbars (GtkWidget *scroller)
{
  gtk_widget_add_tick_callback (scroller, on_frame, NULL, NULL);
}

/* A text view may measure its text or scroll while it is being drawn. Its scrollbars are drawn
 * next, and would be left out for want of a layout, so they get one at once. */
static void
lay_out_again (GtkWidget *scrollbar)
{
  GtkAllocation place;

  if (!gtk_widget_get_mapped (scrollbar) || gtk_widget_get_width (scrollbar) == 0)
    return;

  /* Nothing newer gives the size with the margins. */
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  gtk_widget_get_allocation (scrollbar, &place);
  G_GNUC_END_IGNORE_DEPRECATIONS
  gtk_widget_measure (scrollbar, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
  gtk_widget_size_allocate (scrollbar, &place, -1);
}

/* A scrolled window that is hidden jumps to the end of its animation. If the text view then
 * corrects the value, the animation is ended twice, so it is stopped before. */
static void
stop_animation (GtkAdjustment *adjustment)
{
  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment));
}

static void
guard_scrollbar (GtkScrolledWindow *scroller, GtkWidget *scrollbar)
{
  GtkAdjustment *adjustment = gtk_scrollbar_get_adjustment (GTK_SCROLLBAR (scrollbar));
  const GConnectFlags last = G_CONNECT_SWAPPED | G_CONNECT_AFTER;

  g_signal_connect_object (adjustment, "changed", G_CALLBACK (queue_scrollbars), scroller,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_scrolled_window_get_child (scroller), "unmap",
                           G_CALLBACK (stop_animation), adjustment, G_CONNECT_SWAPPED);
  g_signal_connect_object (adjustment, "changed", G_CALLBACK (lay_out_again), scrollbar, last);
  g_signal_connect_object (adjustment, "value-changed", G_CALLBACK (lay_out_again), scrollbar,
                           last);
}

/* With automatic scrollbars, a scrolled window learns only while it is being laid out that a text
 * overflows, and then asks for a new layout. Ancestors that are halfway through theirs forget the
 * request, and what lies between is never drawn again. So the bars change between layouts. */
static void
guard_scroller (GtkScrolledWindow *scroller)
{
  GtkWidget *child = gtk_scrolled_window_get_child (scroller);

  if (!GTK_IS_TEXT_VIEW (child) && !KILN_IS_DATA_VIEW (child))
    return;

  guard_scrollbar (scroller, gtk_scrolled_window_get_hscrollbar (scroller));
  guard_scrollbar (scroller, gtk_scrolled_window_get_vscrollbar (scroller));
  update_scrollbars (scroller);
}

static gboolean
on_realize (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer user_data)
{
  GObject *widget = g_value_get_object (values);

  if ((!GTK_IS_PANED (widget) && !GTK_IS_SCROLLED_WINDOW (widget)) ||
      g_object_get_data (widget, GUARDED) != NULL)
    return TRUE;

  g_object_set_data (widget, GUARDED, widget);
  if (GTK_IS_PANED (widget))
    guard_paned (GTK_PANED (widget));
  else
    guard_scroller (GTK_SCROLLED_WINDOW (widget));
  return TRUE;
}

void
kiln_layout_guards_install (void)
{
  /* Only an initialized class has signals. */
  g_type_class_ref (GTK_TYPE_WIDGET);
  g_signal_add_emission_hook (g_signal_lookup ("realize", GTK_TYPE_WIDGET), 0, on_realize, NULL,
                              NULL);
}
