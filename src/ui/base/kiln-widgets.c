#include "config.h"

#include "ui/base/kiln-widgets.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>

#include "core/kiln-paths.h"

#define TOAST_KEY "kiln-plain-toast"

void
kiln_set_accessible_name (gpointer widget, const char *name)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void
kiln_name_inner (gpointer widget, GType type, const char *name)
{
  if (G_TYPE_CHECK_INSTANCE_TYPE (widget, type))
    kiln_set_accessible_name (widget, name);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    kiln_name_inner (child, type, name);
}

void
kiln_name_inner_buttons (gpointer widget, const char *name)
{
  kiln_name_inner (widget, GTK_TYPE_BUTTON, name);
}

void
kiln_name_inner_buttons_as_shown (gpointer widget)
{
  GtkWidget *child = gtk_widget_get_first_child (widget);
  const char *name = GTK_IS_LABEL (child) ? gtk_label_get_text (GTK_LABEL (child))
                                          : gtk_widget_get_tooltip_text (widget);

  if (GTK_IS_BUTTON (widget) && name != NULL)
    kiln_set_accessible_name (widget, name);
  for (; child != NULL; child = gtk_widget_get_next_sibling (child))
    kiln_name_inner_buttons_as_shown (child);
}

static gboolean
on_any_mapped (GSignalInvocationHint *hint,
               guint n_values,
               const GValue *values,
               gpointer user_data)
{
  GtkAccessible *item = g_value_get_object (values);
  g_autofree char *text = NULL;

  /* The toolkits keep the types of toasts and of menus' items to themselves. */
  if (g_str_equal (G_OBJECT_TYPE_NAME (item), "AdwToastWidget"))
    {
      kiln_name_inner_buttons (item, _ ("Dismiss"));
      kiln_name_inner_buttons_as_shown (item);
    }
  if (!g_str_equal (G_OBJECT_TYPE_NAME (item), "GtkModelButton"))
    return TRUE;

  g_object_get (item, "text", &text, NULL);
  gtk_accessible_reset_relation (item, GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  kiln_set_accessible_name (item, text);
  return TRUE;
}

void
kiln_name_passing_controls (void)
{
  g_autoptr (GTypeClass) widget_class = g_type_class_ref (GTK_TYPE_WIDGET);

  g_signal_add_emission_hook (g_signal_lookup ("map", GTK_TYPE_WIDGET), 0, on_any_mapped, NULL,
                              NULL);
}

void
kiln_label_show_text (GtkLabel *label, const char *text)
{
  if (text == NULL)
    text = "";

  /* Setting it again would drop the user's selection. */
  if (!g_str_equal (gtk_label_get_text (label), text))
    gtk_label_set_text (label, text);
  gtk_widget_set_visible (GTK_WIDGET (label), *text != '\0');
}

void
kiln_entry_show_error (GtkWidget *entry, GtkLabel *label, const char *message)
{
  kiln_label_show_text (label, message);
  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  message != NULL ? message : "", -1);
  gtk_accessible_update_state (
      GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_STATE_INVALID,
      message != NULL ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE, -1);
  kiln_widget_set_style (entry, "error", message != NULL);
}

static void
forget_toast (GObject *overlay)
{
  g_object_set_data (overlay, TOAST_KEY, NULL);
}

static void
add_toast (GtkWidget *parent, AdwToast *toast, gboolean is_lasting)
{
  GtkWidget *overlay =
      adw_application_window_get_content (ADW_APPLICATION_WINDOW (gtk_widget_get_root (parent)));
  AdwToast *last = g_object_get_data (G_OBJECT (overlay), TOAST_KEY);

  adw_toast_set_timeout (toast, is_lasting ? 8 : 3);
  adw_toast_set_priority (toast, ADW_TOAST_PRIORITY_HIGH);

  /* A toast that another has pushed aside would come back, and tell of something long past. */
  if (last != NULL)
    adw_toast_dismiss (last);
  if (!is_lasting)
    {
      g_object_set_data (G_OBJECT (overlay), TOAST_KEY, toast);
      g_signal_connect_object (toast, "dismissed", G_CALLBACK (forget_toast), overlay,
                               G_CONNECT_SWAPPED);
    }
  adw_toast_overlay_add_toast (ADW_TOAST_OVERLAY (overlay), toast);
}

static AdwToast *
create_toast (const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);

  return adw_toast_new (markup);
}

void
kiln_show_lasting_toast (GtkWidget *parent,
                         const char *text,
                         const char *button,
                         const char *action)
{
  AdwToast *toast = create_toast (text);

  adw_toast_set_button_label (toast, button);
  adw_toast_set_detailed_action_name (toast, action);
  add_toast (parent, toast, TRUE);
}

void
kiln_show_toast (GtkWidget *parent, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);

  add_toast (parent, create_toast (text), FALSE);
}

void
kiln_image_show_icon (GtkImage *image, const char *icon_name, const char *style)
{
  const char *classes[] = { style, NULL };

  gtk_image_set_from_icon_name (image, icon_name);
  gtk_widget_set_css_classes (GTK_WIDGET (image), classes);
}

void
kiln_image_show_severity (GtkImage *image, KilnSeverity severity)
{
  if (severity == KILN_SEVERITY_ERROR)
    kiln_image_show_icon (image, "dialog-error-symbolic", "error");
  else if (severity == KILN_SEVERITY_WARNING)
    kiln_image_show_icon (image, "dialog-warning-symbolic", "warning");
  else
    kiln_image_show_icon (image, "dialog-information-symbolic", "accent");
}

static gboolean
has_warning (const KilnBuild *build)
{
  for (guint i = 0; i < build->diagnostics->len; i++)
    if (((KilnDiagnostic *) g_ptr_array_index (build->diagnostics, i))->severity ==
        KILN_SEVERITY_WARNING)
      return TRUE;
  return FALSE;
}

void
kiln_image_show_result (GtkImage *image, KilnResult *result)
{
  const KilnBuild *build = kiln_result_get_build (result);

  if (kiln_result_is_building (result))
    kiln_image_show_icon (image, "content-loading-symbolic", "dim-label");
  else if (build == NULL || kiln_result_was_cancelled (result))
    kiln_image_show_icon (image, "list-remove-symbolic", "dim-label");
  else if (build->status != KILN_BUILD_OK)
    kiln_image_show_severity (image, KILN_SEVERITY_ERROR);
  else if (has_warning (build))
    kiln_image_show_severity (image, KILN_SEVERITY_WARNING);
  else
    kiln_image_show_icon (image, "object-select-symbolic", "success");
}

static gboolean
leave_list (GtkWidget *list, GVariant *direction, gpointer user_data)
{
  gtk_widget_set_can_focus (list, FALSE);
  g_signal_emit_by_name (gtk_widget_get_root (list), "move-focus", g_variant_get_int32 (direction));
  gtk_widget_set_can_focus (list, TRUE);
  return TRUE;
}

void
kiln_list_leave_on_tab (gpointer list)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  for (int back = 0; back <= 1; back++)
    gtk_shortcut_controller_add_shortcut (
        GTK_SHORTCUT_CONTROLLER (keys),
        gtk_shortcut_new_with_arguments (
            gtk_keyval_trigger_new (GDK_KEY_Tab, back ? GDK_SHIFT_MASK : 0),
            gtk_callback_action_new (leave_list, NULL, NULL), "i",
            back ? GTK_DIR_TAB_BACKWARD : GTK_DIR_TAB_FORWARD));
  gtk_widget_add_controller (list, keys);
}

static void
activate_row (GtkListItem *item)
{
  gtk_widget_activate_action (gtk_list_item_get_child (item), "list.activate-item", "u",
                              gtk_list_item_get_position (item));
}

static void
claim_click (GtkGesture *click)
{
  gtk_gesture_set_state (click, GTK_EVENT_SEQUENCE_CLAIMED);
}

void
kiln_list_item_activate_on_click (GtkListItem *item)
{
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect_object (click, "released", G_CALLBACK (activate_row), item, G_CONNECT_SWAPPED);
  g_signal_connect (click, "pressed", G_CALLBACK (claim_click), NULL);
  gtk_widget_add_controller (gtk_list_item_get_child (item), GTK_EVENT_CONTROLLER (click));
}

void
kiln_widget_set_style (gpointer widget, const char *style, gboolean is_set)
{
  if (is_set)
    gtk_widget_add_css_class (widget, style);
  else
    gtk_widget_remove_css_class (widget, style);
}

void
kiln_box_remove_all (GtkBox *box)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (box))) != NULL)
    gtk_box_remove (box, child);
}

void
kiln_list_box_remove_from (GtkListBox *list, guint first)
{
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (list, (int) first)) != NULL)
    gtk_list_box_remove (list, GTK_WIDGET (row));
}

void
kiln_menu_append_text (GMenu *menu, const char *text, const char *action, GVariant *target)
{
  g_autoptr (GString) label = g_string_new (text);
  g_autoptr (GMenuItem) item = NULL;

  g_string_replace (label, "_", "__", 0);
  item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

void
kiln_action_map_enable (gpointer map, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (map, name)), enabled);
}

static gboolean
boolean_to_state (GBinding *binding, const GValue *from, GValue *to, gpointer user_data)
{
  g_value_set_variant (to, g_variant_new_boolean (g_value_get_boolean (from)));
  return TRUE;
}

static gboolean
state_to_boolean (GBinding *binding, const GValue *from, GValue *to, gpointer user_data)
{
  g_value_set_boolean (to, g_variant_get_boolean (g_value_get_variant (from)));
  return TRUE;
}

void
kiln_action_map_add_toggle (gpointer map, const char *name, gpointer object, const char *property)
{
  g_autoptr (GSimpleAction) action =
      g_simple_action_new_stateful (name, NULL, g_variant_new_boolean (FALSE));

  g_object_bind_property_full (object, property, action, "state",
                               G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE, boolean_to_state,
                               state_to_boolean, NULL, NULL);
  g_action_map_add_action (map, G_ACTION (action));
}

static void
empty_gutter (GtkSourceGutter *gutter)
{
  GtkWidget *renderer;

  while ((renderer = gtk_widget_get_first_child (GTK_WIDGET (gutter))) != NULL)
    gtk_source_gutter_remove (gutter, GTK_SOURCE_GUTTER_RENDERER (renderer));
}

void
kiln_release_source_view (gpointer view)
{
  g_autoptr (GObject) held = g_object_ref (view);

  empty_gutter (gtk_source_view_get_gutter (view, GTK_TEXT_WINDOW_LEFT));
  if (gtk_text_view_get_gutter (view, GTK_TEXT_WINDOW_RIGHT) != NULL)
    empty_gutter (gtk_source_view_get_gutter (view, GTK_TEXT_WINDOW_RIGHT));
  gtk_scrolled_window_set_child (GTK_SCROLLED_WINDOW (gtk_widget_get_parent (view)), NULL);
  g_object_run_dispose (held);
}

char *
kiln_path_for_display (const char *path, const char *folder)
{
  g_autofree char *relative = kiln_path_relative (path, folder);

  return g_filename_display_name (strlen (relative) < strlen (path) ? relative : path);
}
