#include "ui/base/kiln-focus.h"

typedef struct
{
  GtkWindow *window;
  GWeakRef before;  /* This widget had the focus last, outside any popover. */
  GWeakRef popover; /* This one has the focus, if any has. */
  guint idle;
} Guard;

gboolean
kiln_focus_children (GtkWidget *widget, GtkDirectionType direction)
{
  gboolean is_back =
      direction == GTK_DIR_TAB_BACKWARD || direction == GTK_DIR_LEFT || direction == GTK_DIR_UP;
  GtkWidget *child = gtk_widget_get_focus_child (widget);

  if (child == NULL)
    child = is_back ? gtk_widget_get_last_child (widget) : gtk_widget_get_first_child (widget);
  while (child != NULL && !gtk_widget_child_focus (child, direction))
    child = is_back ? gtk_widget_get_prev_sibling (child) : gtk_widget_get_next_sibling (child);
  return child != NULL;
}

static gboolean (*toolkit_focus_check_button) (GtkWidget *widget, GtkDirectionType direction);

static gboolean
focus_check_button (GtkWidget *widget, GtkDirectionType direction)
{
  const char *indicator = gtk_widget_get_css_name (gtk_widget_get_first_child (widget));

  if (gtk_widget_is_focus (widget) && g_str_equal (indicator, "check"))
    return FALSE;
  return toolkit_focus_check_button (widget, direction);
}

void
kiln_focus_guard_check_buttons (void)
{
  GtkWidgetClass *klass = g_type_class_ref (GTK_TYPE_CHECK_BUTTON);

  g_return_if_fail (toolkit_focus_check_button == NULL);

  toolkit_focus_check_button = klass->focus;
  klass->focus = focus_check_button;
}

static void
end_visit (GtkWidget *before, GtkPopover *popover)
{
  g_signal_handlers_disconnect_by_func (popover, end_visit, before);
  if (gtk_widget_get_mapped (before) && gtk_widget_is_sensitive (before))
    gtk_root_set_focus (gtk_widget_get_root (before), before);
}

void
kiln_focus_visit_menu (GtkMenuButton *button)
{
  GtkWidget *before = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (button)));

  if (before != NULL && gtk_widget_get_ancestor (before, GTK_TYPE_POPOVER) == NULL)
    g_signal_connect_object (gtk_menu_button_get_popover (button), "closed", G_CALLBACK (end_visit),
                             before, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gtk_menu_button_popup (button);
}

static GtkWidget *
find_focused_popover (const Guard *self)
{
  GtkWidget *focus = gtk_window_get_focus (self->window);

  return focus != NULL ? gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER) : NULL;
}

static void
rescue (gpointer data)
{
  Guard *self = data;
  GtkWidget *popover = find_focused_popover (self);
  g_autoptr (GtkWidget) before = g_weak_ref_get (&self->before);

  self->idle = 0;
  if (popover == NULL || gtk_widget_get_visible (popover))
    return;

  if (before == NULL || !gtk_widget_get_mapped (before) || !gtk_widget_grab_focus (before))
    gtk_window_set_focus (self->window, NULL);
}

static gboolean
holds (GtkWidget *widget, GtkWidget *focus)
{
  return focus != NULL && (focus == widget || gtk_widget_is_ancestor (focus, widget));
}

/* If a menu's item is destroyed while it has the focus, its ancestors go on pointing towards it,
 * and the menu never takes the focus again. */
static void
clear_focus_children (GtkWidget *popover, GtkWidget *focus)
{
  for (GtkWidget *widget = popover, *child; (child = gtk_widget_get_focus_child (widget)) != NULL;
       widget = child)
    gtk_widget_set_focus_child (widget, NULL);
  for (GtkWidget *widget = popover; widget != NULL && !holds (widget, focus);
       widget = gtk_widget_get_parent (widget))
    gtk_widget_set_focus_child (widget, NULL);
}

static void
on_focus_moved (Guard *self)
{
  GtkWidget *focus = gtk_window_get_focus (self->window);
  g_autoptr (GtkWidget) popover = g_weak_ref_get (&self->popover);

  if (popover != NULL && !holds (popover, focus))
    clear_focus_children (popover, focus);
  g_weak_ref_set (&self->popover, find_focused_popover (self));

  if (find_focused_popover (self) == NULL && focus != NULL)
    g_weak_ref_set (&self->before, focus);
  else if (focus != NULL && self->idle == 0)
    self->idle = g_idle_add_once (rescue, self);
}

static void
guard_free (gpointer data, GClosure *closure)
{
  Guard *self = data;

  g_clear_handle_id (&self->idle, g_source_remove);
  g_weak_ref_clear (&self->before);
  g_weak_ref_clear (&self->popover);
  g_free (self);
}

void
kiln_focus_guard_install (GtkWindow *window)
{
  Guard *self = g_new0 (Guard, 1);

  self->window = window;
  g_signal_connect_data (window, "notify::focus-widget", G_CALLBACK (on_focus_moved), self,
                         guard_free, G_CONNECT_SWAPPED);
}
