#include "ui/arrays/kiln-data-view.h"

#include <math.h>

#define ROWS_PER_PAGE 10
#define SCROLL_STEP 24

typedef struct
{
  KilnDigest *digest;
  GtkAdjustment *adjustments[2]; /* by GtkOrientation */
  gsize cursor;
  gsize row_length;     /* at the last layout */
  gboolean must_reveal; /* the cursor, once there is a size */
  gboolean is_allocating;
  guint pointed_source;

  gboolean has_pointer;
  gboolean keys_came_last;
  double pointer_x;
  double pointer_y;
} KilnDataViewPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_CODE (KilnDataView,
                                  kiln_data_view,
                                  GTK_TYPE_WIDGET,
                                  G_ADD_PRIVATE (KilnDataView)
                                      G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

enum
{
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

static guint pointed_signal;

static gsize
count_items (KilnDataView *self)
{
  return kiln_data_view_get_digest (self) != NULL ? KILN_DATA_VIEW_GET_CLASS (self)->count (self)
                                                  : 0;
}

static gsize
pick_item (KilnDataView *self, double x, double y)
{
  gsize n_items = count_items (self);
  gsize item = n_items > 0 ? KILN_DATA_VIEW_GET_CLASS (self)->pick (self, x, y) : KILN_NO_ITEM;

  return item < n_items ? item : KILN_NO_ITEM;
}

static void
emit_pointed_late (gpointer self)
{
  KilnDataViewPrivate *priv = kiln_data_view_get_instance_private (self);

  priv->pointed_source = 0;
  g_signal_emit (self, pointed_signal, 0);
}

/* The handlers change other widgets, which GTK would leave undrawn in the midst of a layout. */
static void
emit_pointed (KilnDataView *self)
{
  KilnDataViewPrivate *priv = kiln_data_view_get_instance_private (self);

  if (!priv->is_allocating)
    g_signal_emit (self, pointed_signal, 0);
  else if (priv->pointed_source == 0)
    priv->pointed_source = g_idle_add_once (emit_pointed_late, self);
}

static void
on_scrolled (KilnDataView *self)
{
  gtk_widget_queue_draw (GTK_WIDGET (self));
  emit_pointed (self);
}

static void
configure (GtkAdjustment *adjustment, double value, double size, double page)
{
  size = MAX (size, page);
  if (adjustment != NULL)
    gtk_adjustment_configure (adjustment, CLAMP (value, 0, size - page), 0, size, SCROLL_STEP,
                              page * 0.9, page);
}

void
kiln_data_view_scroll_to (KilnDataView *self, double x, double y)
{
  KilnDataViewPrivate *priv = kiln_data_view_get_instance_private (self);
  KilnDataViewClass *klass = KILN_DATA_VIEW_GET_CLASS (self);
  KilnArea sight = kiln_data_view_get_sight (self);
  double width = sight.width, height = sight.height;

  if (width <= 0 || height <= 0)
    return;
  if (klass->lay_out != NULL && count_items (self) > 0)
    klass->lay_out (self, &width, &height);
  configure (priv->adjustments[GTK_ORIENTATION_HORIZONTAL], x, width, sight.width);
  configure (priv->adjustments[GTK_ORIENTATION_VERTICAL], y, height, sight.height);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* How far to scroll to see a stretch: no further than needed, but a distant one to the middle. */
static double
get_distance (double start, double length, double page)
{
  if (start < -page || start > 2 * page)
    return start - (page - length) / 2;
  return MIN (start, MAX (start + length - page, 0));
}

static void
update_layout (KilnDataView *self)
{
  KilnDataViewPrivate *priv = kiln_data_view_get_instance_private (self);
  KilnDataViewClass *klass = KILN_DATA_VIEW_GET_CLASS (self);
  KilnArea sight = kiln_data_view_get_sight (self);

  kiln_data_view_scroll_to (self, sight.x, sight.y);

  /* Once the rows wrap anew, the old scrolling shows other items. */
  if (count_items (self) > 0 && priv->row_length != klass->get_row_length (self))
    {
      priv->row_length = klass->get_row_length (self);
      priv->must_reveal = TRUE;
    }

  if (priv->must_reveal && sight.height > 0 && klass->locate != NULL &&
      priv->cursor < count_items (self))
    {
      KilnArea area = klass->locate (self, priv->cursor);

      priv->must_reveal = FALSE;
      sight = kiln_data_view_get_sight (self);
      kiln_data_view_scroll_to (self, sight.x + get_distance (area.x, area.width, sight.width),
                                sight.y + get_distance (area.y, area.height, sight.height));
    }
}

static void
describe_cursor (KilnDataView *self)
{
  KilnDataViewPrivate *priv = kiln_data_view_get_instance_private (self);
  g_autofree char *text = priv->cursor != KILN_NO_ITEM
                              ? KILN_DATA_VIEW_GET_CLASS (self)->describe (self, priv->cursor)
                              : g_strdup ("");

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                  -1);
  emit_pointed (self);
}

static void
on_motion (KilnDataView *self, double x, double y)
{
  KilnDataViewPrivate *priv = kiln_data_view_get_instance_private (self);

  /* The toolkit repeats the last motion after a layout. */
  if (priv->has_pointer && x == priv->pointer_x && y == priv->pointer_y)
    return;

  priv->has_pointer = TRUE;
  priv->keys_came_last = FALSE;
  priv->pointer_x = x;
  priv->pointer_y = y;
  emit_pointed (self);
}

static void
on_leave (KilnDataView *self)
{
  KilnDataViewPrivate *priv = kiln_data_view_get_instance_private (self);

  priv->has_pointer = FALSE;
  emit_pointed (self);
}

static void
on_released (KilnDataView *self, int n_presses, double x, double y)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  kiln_data_view_set_cursor (self, pick_item (self, x, y));
  if (n_presses == 2)
    gtk_widget_activate_action (GTK_WIDGET (self), "viewer.activate", NULL);
}

static gboolean
on_key_pressed (KilnDataView *self, guint key, guint code, GdkModifierType modifiers)
{
  gint64 cursor = (gint64) kiln_data_view_get_cursor (self);
  gint64 last = (gint64) count_items (self) - 1;
  gint64 row = last >= 0 ? (gint64) KILN_DATA_VIEW_GET_CLASS (self)->get_row_length (self) : 0;
  const struct
  {
    guint keys[2];
    gint64 step;
  } moves[] = {
    { { GDK_KEY_Left, GDK_KEY_KP_Left }, -1 },
    { { GDK_KEY_Right, GDK_KEY_KP_Right }, 1 },
    { { GDK_KEY_Up, GDK_KEY_KP_Up }, cursor >= row ? -row : 0 },
    { { GDK_KEY_Down, GDK_KEY_KP_Down }, cursor + row <= last ? row : 0 },
    { { GDK_KEY_Page_Up, GDK_KEY_KP_Page_Up }, -row * ROWS_PER_PAGE },
    { { GDK_KEY_Page_Down, GDK_KEY_KP_Page_Down }, row * ROWS_PER_PAGE },
    { { GDK_KEY_Home, GDK_KEY_KP_Home }, -last },
    { { GDK_KEY_End, GDK_KEY_KP_End }, last + 1 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (moves) && last >= 0; i++)
    if ((key == moves[i].keys[0] || key == moves[i].keys[1]) && !(modifiers & GDK_ALT_MASK))
      {
        gboolean is_first_step = cursor < 0 && moves[i].step <= last;

        kiln_data_view_set_cursor (self,
                                   is_first_step ? 0 : CLAMP (cursor + moves[i].step, 0, last));
        return GDK_EVENT_STOP;
      }
  return GDK_EVENT_PROPAGATE;
}

static gsize
kiln_data_view_real_count (KilnDataView *self)
{
  return kiln_data_view_get_digest (self)->subject.array->length;
}

static char *
kiln_data_view_real_describe (KilnDataView *self, gsize item)
{
  return kiln_digest_describe_element (kiln_data_view_get_digest (self), item);
}

static void
kiln_data_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  KilnDataView *self = KILN_DATA_VIEW (widget);
  KilnDataViewPrivate *priv = kiln_data_view_get_instance_private (self);

  priv->is_allocating = TRUE;
  update_layout (self);
  priv->is_allocating = FALSE;
}

static void
kiln_data_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  KilnDataView *self = KILN_DATA_VIEW (widget);

  if (count_items (self) > 0 && gtk_widget_get_width (widget) > 0 &&
      gtk_widget_get_height (widget) > 0)
    KILN_DATA_VIEW_GET_CLASS (self)->draw (self, snapshot);
}

static void
set_adjustment (KilnDataView *self, GtkOrientation orientation, GtkAdjustment *adjustment)
{
  KilnDataViewPrivate *priv = kiln_data_view_get_instance_private (self);

  if (priv->adjustments[orientation] != NULL)
    g_signal_handlers_disconnect_by_func (priv->adjustments[orientation], on_scrolled, self);
  g_clear_object (&priv->adjustments[orientation]);
  if (adjustment == NULL)
    return;

  priv->adjustments[orientation] = g_object_ref_sink (adjustment);
  g_signal_connect_swapped (adjustment, "value-changed", G_CALLBACK (on_scrolled), self);
}

static void
kiln_data_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KilnDataViewPrivate *priv = kiln_data_view_get_instance_private (KILN_DATA_VIEW (object));

  if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
    g_value_set_object (value, priv->adjustments[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
kiln_data_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
    set_adjustment (KILN_DATA_VIEW (object), id - PROP_HADJUSTMENT, g_value_get_object (value));
}

static void
kiln_data_view_dispose (GObject *object)
{
  KilnDataView *self = KILN_DATA_VIEW (object);
  KilnDataViewPrivate *priv = kiln_data_view_get_instance_private (self);

  set_adjustment (self, GTK_ORIENTATION_HORIZONTAL, NULL);
  set_adjustment (self, GTK_ORIENTATION_VERTICAL, NULL);
  g_clear_pointer (&priv->digest, kiln_digest_unref);
  g_clear_handle_id (&priv->pointed_source, g_source_remove);

  G_OBJECT_CLASS (kiln_data_view_parent_class)->dispose (object);
}

static void
kiln_data_view_class_init (KilnDataViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = kiln_data_view_get_property;
  object_class->set_property = kiln_data_view_set_property;
  object_class->dispose = kiln_data_view_dispose;
  widget_class->size_allocate = kiln_data_view_size_allocate;
  widget_class->snapshot = kiln_data_view_snapshot;
  klass->count = kiln_data_view_real_count;
  klass->describe = kiln_data_view_real_describe;

  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
  pointed_signal = g_signal_new ("pointed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Return, 0, "viewer.activate", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_KP_Enter, 0, "viewer.activate", NULL);
  gtk_widget_class_set_css_name (widget_class, "dataview");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
kiln_data_view_init (KilnDataView *self)
{
  KilnDataViewPrivate *priv = kiln_data_view_get_instance_private (self);
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkGesture *click = gtk_gesture_click_new ();
  GtkWidget *widget = GTK_WIDGET (self);

  priv->cursor = KILN_NO_ITEM;
  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);

  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  gtk_widget_add_controller (widget, motion);
  gtk_widget_add_controller (widget, keys);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (click));
}

void
kiln_data_view_set_digest (KilnDataView *self, KilnDigest *digest)
{
  KilnDataViewPrivate *priv = kiln_data_view_get_instance_private (self);
  g_autoptr (KilnDigest) old = priv->digest;

  priv->digest = digest != NULL ? kiln_digest_ref (digest) : NULL;
  if (priv->cursor >= count_items (self))
    priv->cursor = KILN_NO_ITEM;
  update_layout (self);
  describe_cursor (self);
}

KilnDigest *
kiln_data_view_get_digest (KilnDataView *self)
{
  KilnDataViewPrivate *priv = kiln_data_view_get_instance_private (self);

  return priv->digest;
}

gsize
kiln_data_view_get_cursor (KilnDataView *self)
{
  KilnDataViewPrivate *priv = kiln_data_view_get_instance_private (self);

  return priv->cursor;
}

void
kiln_data_view_set_cursor (KilnDataView *self, gsize item)
{
  KilnDataViewPrivate *priv = kiln_data_view_get_instance_private (self);

  priv->cursor = item < count_items (self) ? item : KILN_NO_ITEM;
  priv->must_reveal = TRUE;
  priv->keys_came_last = priv->cursor != KILN_NO_ITEM;
  update_layout (self);
  describe_cursor (self);
}

char *
kiln_data_view_dup_readout (KilnDataView *self)
{
  KilnDataViewPrivate *priv = kiln_data_view_get_instance_private (self);
  gsize item = KILN_NO_ITEM;

  if (priv->has_pointer && !priv->keys_came_last)
    item = pick_item (self, priv->pointer_x, priv->pointer_y);
  if (item == KILN_NO_ITEM)
    item = priv->cursor;
  return item < count_items (self) ? KILN_DATA_VIEW_GET_CLASS (self)->describe (self, item) : NULL;
}

static double
get_offset (GtkAdjustment *adjustment)
{
  return adjustment != NULL ? round (gtk_adjustment_get_value (adjustment)) : 0;
}

KilnArea
kiln_data_view_get_sight (KilnDataView *self)
{
  KilnDataViewPrivate *priv = kiln_data_view_get_instance_private (self);

  return (KilnArea){ get_offset (priv->adjustments[GTK_ORIENTATION_HORIZONTAL]),
                     get_offset (priv->adjustments[GTK_ORIENTATION_VERTICAL]),
                     gtk_widget_get_width (GTK_WIDGET (self)),
                     gtk_widget_get_height (GTK_WIDGET (self)) };
}

gboolean
kiln_data_view_get_pointer (KilnDataView *self, double *x, double *y)
{
  KilnDataViewPrivate *priv = kiln_data_view_get_instance_private (self);

  *x = priv->pointer_x;
  *y = priv->pointer_y;
  return priv->has_pointer;
}
