#include "ui/base/kiln-split.h"

/* In a column that is narrower than this, two widgets are better read one above the other. */
#define NARROW_WIDTH 560
#define AMPLE_WIDTH 10000

struct _KilnSplit
{
  GtkWidget parent_instance;

  GtkPaned *paned;
  double shares[2]; /* by GtkOrientation */
  gboolean turns;
  gboolean allocating;
};

enum
{
  PROP_0,
  PROP_START_CHILD,
  PROP_END_CHILD,
  PROP_ORIENTATION,
  PROP_WIDTH_SHARE,
  PROP_HEIGHT_SHARE,
  PROP_TURNS,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

G_DEFINE_FINAL_TYPE (KilnSplit, kiln_split, GTK_TYPE_WIDGET)

static GtkOrientation
get_orientation (KilnSplit *self)
{
  return gtk_orientable_get_orientation (GTK_ORIENTABLE (self->paned));
}

/* The height is that in ample width, as a toolbar that could wrap usually has room not to. */
static int
measure_minimum (gpointer widget, GtkOrientation orientation)
{
  int minimum = 0;

  if (widget != NULL)
    gtk_widget_measure (widget, orientation,
                        orientation == GTK_ORIENTATION_VERTICAL ? AMPLE_WIDTH : -1, &minimum, NULL,
                        NULL, NULL);
  return minimum;
}

static void
kiln_split_measure (GtkWidget *widget,
                    GtkOrientation orientation,
                    int for_size,
                    int *minimum,
                    int *natural,
                    int *minimum_baseline,
                    int *natural_baseline)
{
  KilnSplit *self = KILN_SPLIT (widget);
  int start = measure_minimum (gtk_paned_get_start_child (self->paned), orientation);
  int end = measure_minimum (gtk_paned_get_end_child (self->paned), orientation);
  int together = measure_minimum (self->paned, orientation);

  *minimum = *natural = self->turns ? MAX (start, end) : together;
}

static GtkOrientation
choose_orientation (KilnSplit *self, int width, int height)
{
  int side_by_side =
      measure_minimum (gtk_paned_get_start_child (self->paned), GTK_ORIENTATION_HORIZONTAL) +
      measure_minimum (gtk_paned_get_end_child (self->paned), GTK_ORIENTATION_HORIZONTAL);

  return width <= side_by_side || (width < NARROW_WIDTH && height > width / 2)
             ? GTK_ORIENTATION_VERTICAL
             : GTK_ORIENTATION_HORIZONTAL;
}

static void
place_divider (KilnSplit *self, int length)
{
  GtkOrientation orientation = get_orientation (self);
  int end = measure_minimum (gtk_paned_get_end_child (self->paned), orientation);
  int wanted = (int) (self->shares[orientation] * length + 0.5);

  gtk_paned_set_position (self->paned, MAX (MIN (wanted, length - end - 1), 0));
}

static void
kiln_split_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  KilnSplit *self = KILN_SPLIT (widget);
  int min_height;

  self->allocating = TRUE;
  if (self->turns)
    gtk_orientable_set_orientation (GTK_ORIENTABLE (self->paned),
                                    choose_orientation (self, width, height));
  place_divider (self, get_orientation (self) == GTK_ORIENTATION_HORIZONTAL ? width : height);

  width = MAX (width, measure_minimum (self->paned, GTK_ORIENTATION_HORIZONTAL));
  gtk_widget_measure (GTK_WIDGET (self->paned), GTK_ORIENTATION_VERTICAL, width, &min_height, NULL,
                      NULL, NULL);
  gtk_widget_allocate (GTK_WIDGET (self->paned), width, MAX (height, min_height), baseline, NULL);
  self->allocating = FALSE;
}

static void
on_divider_moved (KilnSplit *self)
{
  GtkOrientation orientation = get_orientation (self);
  int length = gtk_widget_get_size (GTK_WIDGET (self), orientation);

  if (self->allocating || length == 0)
    return;

  self->shares[orientation] = MIN ((double) gtk_paned_get_position (self->paned) / length, 1);
  g_object_notify_by_pspec (
      G_OBJECT (self),
      properties[orientation == GTK_ORIENTATION_HORIZONTAL ? PROP_WIDTH_SHARE : PROP_HEIGHT_SHARE]);
}

static void
kiln_split_compute_expand (GtkWidget *widget, gboolean *horizontal, gboolean *vertical)
{
  GtkWidget *paned = GTK_WIDGET (KILN_SPLIT (widget)->paned);

  *horizontal = gtk_widget_compute_expand (paned, GTK_ORIENTATION_HORIZONTAL);
  *vertical = gtk_widget_compute_expand (paned, GTK_ORIENTATION_VERTICAL);
}

static void
kiln_split_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KilnSplit *self = KILN_SPLIT (object);

  if (id == PROP_WIDTH_SHARE)
    g_value_set_double (value, self->shares[GTK_ORIENTATION_HORIZONTAL]);
  else if (id == PROP_HEIGHT_SHARE)
    g_value_set_double (value, self->shares[GTK_ORIENTATION_VERTICAL]);
  else if (id == PROP_TURNS)
    g_value_set_boolean (value, self->turns);
  else
    g_object_get_property (G_OBJECT (self->paned), pspec->name, value);
}

static void
kiln_split_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  KilnSplit *self = KILN_SPLIT (object);

  if (id == PROP_WIDTH_SHARE)
    self->shares[GTK_ORIENTATION_HORIZONTAL] = g_value_get_double (value);
  else if (id == PROP_HEIGHT_SHARE)
    self->shares[GTK_ORIENTATION_VERTICAL] = g_value_get_double (value);
  else if (id == PROP_TURNS)
    self->turns = g_value_get_boolean (value);
  else
    g_object_set_property (G_OBJECT (self->paned), pspec->name, value);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

static void
kiln_split_dispose (GObject *object)
{
  KilnSplit *self = KILN_SPLIT (object);

  if (self->paned != NULL)
    gtk_widget_unparent (GTK_WIDGET (g_steal_pointer (&self->paned)));

  G_OBJECT_CLASS (kiln_split_parent_class)->dispose (object);
}

static void
kiln_split_class_init (KilnSplitClass *klass)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = kiln_split_get_property;
  object_class->set_property = kiln_split_set_property;
  object_class->dispose = kiln_split_dispose;
  widget_class->measure = kiln_split_measure;
  widget_class->size_allocate = kiln_split_size_allocate;
  widget_class->compute_expand = kiln_split_compute_expand;

  properties[PROP_START_CHILD] =
      g_param_spec_object ("start-child", NULL, NULL, GTK_TYPE_WIDGET, flags);
  properties[PROP_END_CHILD] =
      g_param_spec_object ("end-child", NULL, NULL, GTK_TYPE_WIDGET, flags);
  properties[PROP_ORIENTATION] = g_param_spec_enum ("orientation", NULL, NULL, GTK_TYPE_ORIENTATION,
                                                    GTK_ORIENTATION_HORIZONTAL, flags);
  properties[PROP_WIDTH_SHARE] = g_param_spec_double ("width-share", NULL, NULL, 0, 1, 0.5, flags);
  properties[PROP_HEIGHT_SHARE] =
      g_param_spec_double ("height-share", NULL, NULL, 0, 1, 0.5, flags);
  properties[PROP_TURNS] = g_param_spec_boolean ("turns", NULL, NULL, FALSE, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
kiln_split_init (KilnSplit *self)
{
  self->shares[GTK_ORIENTATION_HORIZONTAL] = self->shares[GTK_ORIENTATION_VERTICAL] = 0.5;
  self->paned = g_object_new (GTK_TYPE_PANED, "shrink-start-child", FALSE, "shrink-end-child",
                              FALSE, "resize-start-child", FALSE, NULL);
  gtk_widget_set_parent (GTK_WIDGET (self->paned), GTK_WIDGET (self));
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  g_signal_connect_object (self->paned, "notify::position", G_CALLBACK (on_divider_moved), self,
                           G_CONNECT_SWAPPED);
}
