#include "ui/features/debug/kiln-breakpoint-gutter.h"

#include "ui/documents/kiln-document.h"
#include "ui/features/debug/kiln-condition-popover.h"

/* The signs are drawn in a square of this size, which is then scaled to the line. */
#define UNIT 16.0

struct _KilnBreakpointGutter
{
  GtkSourceGutterRenderer parent_instance;

  GtkTextView *view; /* This is weak, since a gutter can outlast its view. */
  KilnDebugger *debugger;
  KilnBreakpoints *breakpoints;
};

G_DEFINE_FINAL_TYPE (KilnBreakpointGutter, kiln_breakpoint_gutter, GTK_SOURCE_TYPE_GUTTER_RENDERER)

static const char *
get_path (KilnBreakpointGutter *self)
{
  GtkTextBuffer *buffer = self->view != NULL ? gtk_text_view_get_buffer (self->view) : NULL;

  return KILN_IS_DOCUMENT (buffer) ? kiln_document_get_path (KILN_DOCUMENT (buffer)) : NULL;
}

/* A problem's sign is round, so this one is a tag. It has a notch if it has a condition, and is
 * hollow if the group never comes to it. */
static void
draw_breakpoint (cairo_t *cr, gboolean has_condition, gboolean is_reached)
{
  cairo_move_to (cr, 1.5, 3.5);
  cairo_line_to (cr, 10.5, 3.5);
  cairo_line_to (cr, 15, 8);
  cairo_line_to (cr, 10.5, 12.5);
  cairo_line_to (cr, 1.5, 12.5);
  if (has_condition)
    cairo_line_to (cr, 6, 8);
  cairo_close_path (cr);
  cairo_set_source_rgb (cr, 0.88, 0.11, 0.14);
  if (is_reached)
    cairo_fill_preserve (cr);
  cairo_stroke (cr);
}

static void
draw_arrow (cairo_t *cr)
{
  cairo_move_to (cr, 5, 2.5);
  cairo_line_to (cr, 13, 8);
  cairo_line_to (cr, 5, 13.5);
  cairo_close_path (cr);
  cairo_set_source_rgb (cr, 0.96, 0.76, 0.07);
  cairo_fill_preserve (cr);
  cairo_set_source_rgb (cr, 0.55, 0.38, 0);
  cairo_stroke (cr);
}

static gboolean
is_present_line (KilnBreakpointGutter *self, guint line)
{
  const KilnTraceStep *frame = kiln_debugger_get_frame (self->debugger);
  KilnPlace place = frame != NULL ? kiln_debugger_locate (self->debugger, frame) : (KilnPlace){ 0 };

  return place.line == line && g_strcmp0 (place.path, get_path (self)) == 0;
}

static void
kiln_breakpoint_gutter_snapshot_line (GtkSourceGutterRenderer *renderer,
                                      GtkSnapshot *snapshot,
                                      GtkSourceGutterLines *lines,
                                      guint index)
{
  KilnBreakpointGutter *self = KILN_BREAKPOINT_GUTTER (renderer);
  const KilnUserBreakpoint *breakpoint =
      kiln_breakpoints_find (self->breakpoints, get_path (self), index + 1);
  gboolean is_present = is_present_line (self, index + 1);
  int size = gtk_widget_get_width (GTK_WIDGET (self)), y;
  GdkRectangle text, visible;
  GtkTextIter iter;
  cairo_t *cr;

  if (breakpoint == NULL && !is_present)
    return;

  gtk_source_gutter_lines_get_iter_at_line (lines, &iter, index);
  gtk_text_view_get_iter_location (self->view, &iter, &text);
  gtk_text_view_get_visible_rect (self->view, &visible);
  y = text.y - visible.y + (text.height - size) / 2;

  cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, y, size, size));
  cairo_translate (cr, 0, y);
  cairo_scale (cr, size / UNIT, size / UNIT);
  cairo_set_line_width (cr, 1.2);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  if (breakpoint != NULL)
    draw_breakpoint (cr, breakpoint->condition != NULL,
                     kiln_debugger_get_trace (self->debugger) == NULL ||
                         kiln_debugger_reaches (self->debugger, breakpoint->path, index + 1));
  if (is_present)
    draw_arrow (cr);
  cairo_destroy (cr);
}

static void
kiln_breakpoint_gutter_measure (GtkWidget *widget,
                                GtkOrientation orientation,
                                int for_size,
                                int *minimum,
                                int *natural,
                                int *minimum_baseline,
                                int *natural_baseline)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, "00");

  *minimum = 0;
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    pango_layout_get_pixel_size (layout, minimum, NULL);
  *natural = *minimum;
}

static void
update (KilnBreakpointGutter *self)
{
  gboolean is_wanted = kiln_debugger_is_open (self->debugger);

  for (guint i = 0; i < kiln_breakpoints_get_length (self->breakpoints); i++)
    is_wanted |=
        g_strcmp0 (kiln_breakpoints_get (self->breakpoints, i)->path, get_path (self)) == 0;
  gtk_widget_set_visible (GTK_WIDGET (self), is_wanted);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_pressed (KilnBreakpointGutter *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  GtkTextView *view = self->view;
  GdkRectangle visible;
  GtkTextIter iter;
  guint line;

  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return;

  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_text_view_get_visible_rect (view, &visible);
  gtk_text_view_get_line_at_y (view, &iter, visible.y + (int) y, NULL);
  line = gtk_text_iter_get_line (&iter) + 1;
  if (gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture)) == GDK_BUTTON_SECONDARY)
    kiln_condition_popover_open (self->breakpoints, view, line);
  else
    kiln_toggle_breakpoint (self->breakpoints, gtk_text_view_get_buffer (view), line);
}

static void
kiln_breakpoint_gutter_finalize (GObject *object)
{
  g_clear_weak_pointer (&KILN_BREAKPOINT_GUTTER (object)->view);
  g_object_unref (KILN_BREAKPOINT_GUTTER (object)->debugger);

  G_OBJECT_CLASS (kiln_breakpoint_gutter_parent_class)->finalize (object);
}

static void
kiln_breakpoint_gutter_class_init (KilnBreakpointGutterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_breakpoint_gutter_finalize;
  GTK_WIDGET_CLASS (klass)->measure = kiln_breakpoint_gutter_measure;
  GTK_SOURCE_GUTTER_RENDERER_CLASS (klass)->snapshot_line = kiln_breakpoint_gutter_snapshot_line;
}

static void
kiln_breakpoint_gutter_init (KilnBreakpointGutter *self)
{
}

void
kiln_breakpoint_gutter_install (GtkSourceView *view, KilnDebugger *debugger)
{
  KilnBreakpointGutter *self = g_object_new (KILN_TYPE_BREAKPOINT_GUTTER, NULL);
  GtkSourceGutter *gutter = gtk_source_view_get_gutter (view, GTK_TEXT_WINDOW_LEFT);
  GtkEventController *click = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", 0,
                                            "propagation-phase", GTK_PHASE_CAPTURE, NULL);

  g_set_weak_pointer (&self->view, GTK_TEXT_VIEW (view));
  self->debugger = g_object_ref (debugger);
  self->breakpoints = kiln_debugger_get_breakpoints (debugger);
  gtk_source_gutter_insert (gutter, GTK_SOURCE_GUTTER_RENDERER (self), 0);
  gtk_widget_add_controller (GTK_WIDGET (gutter), click);

  g_signal_connect_object (click, "pressed", G_CALLBACK (on_pressed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (debugger, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (debugger, "moved", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->breakpoints, "changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  update (self);
}
