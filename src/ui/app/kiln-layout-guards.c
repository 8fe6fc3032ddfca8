#include "ui/app/kiln-layout-guards.h"

#include "ui/arrays/kiln-data-view.h"

#define GUARDED "kiln-guarded"

static gboolean is_drawing;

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

/* GTK leaves a widget blank that has asked for a layout too late for this frame. This gives it the
 * layout at once, and does nothing for a widget that has not asked. */
static void
lay_out_again (GtkWidget *widget)
{
  GtkAllocation place;

  if (!is_drawing || !gtk_widget_get_mapped (widget) || gtk_widget_get_width (widget) == 0)
    return;

  /* Nothing newer gives the size with the margins. */
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  gtk_widget_get_allocation (widget, &place);
  G_GNUC_END_IGNORE_DEPRECATIONS
  gtk_widget_measure (widget, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
  gtk_widget_size_allocate (widget, &place, -1);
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

  /* A text view may measure its text or scroll while it is drawn, and its bars are drawn next. */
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

/* A closed expander hands the focus to its child, which is then in no window. */
static void
guard_expander (GtkExpander *expander)
{
  if (gtk_expander_get_child (expander) != NULL)
    g_object_bind_property (expander, "expanded", gtk_expander_get_child (expander), "can-focus",
                            G_BINDING_SYNC_CREATE);
}

static gboolean
on_realize (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer user_data)
{
  GObject *widget = g_value_get_object (values);

  if ((!GTK_IS_PANED (widget) && !GTK_IS_SCROLLED_WINDOW (widget) && !GTK_IS_EXPANDER (widget)) ||
      g_object_get_data (widget, GUARDED) != NULL)
    return TRUE;

  g_object_set_data (widget, GUARDED, widget);
  if (GTK_IS_PANED (widget))
    guard_paned (GTK_PANED (widget));
  else if (GTK_IS_EXPANDER (widget))
    guard_expander (GTK_EXPANDER (widget));
  else
    guard_scroller (GTK_SCROLLED_WINDOW (widget));
  return TRUE;
}

/* The list of completions can ask for a layout of its text view just before that is drawn. */
static gboolean
on_render (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer user_data)
{
  GtkNative *native = gtk_native_get_for_surface (g_value_get_object (values));
  GtkWidget *focus = GTK_IS_ROOT (native) ? gtk_root_get_focus (GTK_ROOT (native)) : NULL;

  is_drawing = TRUE;
  if (GTK_IS_TEXT_VIEW (focus))
    lay_out_again (focus);
  return TRUE;
}

static gboolean
on_painted (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer user_data)
{
  is_drawing = FALSE;
  return TRUE;
}

static void
hook (GType type, const char *signal, GSignalEmissionHook function)
{
  /* Only an initialized class has signals. */
  g_type_class_ref (type);
  g_signal_add_emission_hook (g_signal_lookup (signal, type), 0, function, NULL, NULL);
}

void
kiln_layout_guards_install (void)
{
  hook (GTK_TYPE_WIDGET, "realize", on_realize);
  hook (GDK_TYPE_SURFACE, "render", on_render);
  hook (GDK_TYPE_FRAME_CLOCK, "after-paint", on_painted);
}
