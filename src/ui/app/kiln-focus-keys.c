#include "ui/app/kiln-focus-keys.h"

static gboolean
has_focus (gpointer part)
{
  return gtk_widget_get_focus_child (part) != NULL;
}

static void
focus_results (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  KilnResultsPanel *panel = kiln_window_get_results_panel (window);
  GtkWidget *page = kiln_results_panel_get_page (panel, kiln_results_panel_get_page_name (panel));

  if (g_action_group_get_action_enabled (window, "show-debugger"))
    g_action_group_activate_action (window, "show-debugger", NULL);
  else if (has_focus (panel))
    kiln_tabs_focus_editor (kiln_window_get_tabs (window));
  else
    {
      g_action_group_change_action_state (window, "show-results", g_variant_new_boolean (TRUE));
      if (!gtk_widget_child_focus (page, GTK_DIR_TAB_FORWARD))
        gtk_widget_child_focus (GTK_WIDGET (panel), GTK_DIR_TAB_FORWARD);
    }
}

static void
focus_options (GSimpleAction *action, GVariant *parameter, gpointer section)
{
  g_autoptr (GtkWidget) options = NULL;

  g_object_set (gtk_widget_get_ancestor (section, KILN_TYPE_DOCK), "results-fill", FALSE,
                "show-side", TRUE, NULL);
  g_object_set (section, "unfolded", TRUE, NULL);
  g_object_get (section, "child", &options, NULL);
  if (!has_focus (options))
    gtk_widget_child_focus (options, GTK_DIR_TAB_FORWARD);
}

static void
choose_devices (GSimpleAction *action, GVariant *parameter, gpointer button)
{
  kiln_device_button_popup (button);
}

static void
choose_program (GSimpleAction *action, GVariant *parameter, gpointer button)
{
  kiln_program_button_popup (button);
}

/* In the editor, Escape is left to the bar that finds. */
static gboolean
return_to_code (GtkWidget *widget, GVariant *arguments, gpointer tabs)
{
  if (has_focus (tabs) || kiln_tabs_get_view (tabs) == NULL)
    return FALSE;

  kiln_tabs_focus_editor (tabs);
  return TRUE;
}

void
kiln_focus_keys_install (KilnWindow *window,
                         KilnDock *dock,
                         KilnSection *options,
                         KilnDeviceButton *devices,
                         KilnProgramButton *programs)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();
  GActionMap *map = G_ACTION_MAP (window);

  g_action_map_add_action_entries (map, &(GActionEntry){ "focus-results", focus_results }, 1,
                                   window);
  g_action_map_add_action_entries (map, &(GActionEntry){ "focus-options", focus_options }, 1,
                                   options);
  g_action_map_add_action_entries (map, &(GActionEntry){ "choose-devices", choose_devices }, 1,
                                   devices);
  g_action_map_add_action_entries (map, &(GActionEntry){ "choose-program", choose_program }, 1,
                                   programs);
  g_object_bind_property (dock, "has-program", g_action_map_lookup_action (map, "choose-program"),
                          "enabled", G_BINDING_SYNC_CREATE);
  g_object_bind_property (dock, "has-program", g_action_map_lookup_action (map, "focus-options"),
                          "enabled", G_BINDING_SYNC_CREATE);

  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (
          gtk_keyval_trigger_new (GDK_KEY_Escape, 0),
          gtk_callback_action_new (return_to_code, kiln_window_get_tabs (window), NULL)));
  /* The parent holds the header bar too, where a menu leaves the focus, but no dialog. */
  gtk_widget_add_controller (gtk_widget_get_parent (GTK_WIDGET (dock)), keys);
}
