#include "config.h"

#include "ui/app/kiln-open-actions.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-widgets.h"

static void
open_path (GSimpleAction *action, GVariant *path, gpointer button)
{
  KilnWindow *window = KILN_WINDOW (gtk_widget_get_root (button));

  /* GTK 4.8 never frees a popover that is hidden with the focus in it, if that then moves. */
  gtk_window_set_focus (GTK_WINDOW (window), NULL);
  adw_split_button_popdown (button);
  kiln_opener_open (kiln_window_get_opener (window),
                    (const char *[]){ g_variant_get_bytestring (path), NULL });
}

static void
quick_open (GSimpleAction *action, GVariant *parameter, gpointer button)
{
  adw_split_button_popup (button);
}

static gboolean
on_drop (KilnWindow *window, const GValue *value)
{
  g_autoptr (GSList) files = gdk_file_list_get_files (g_value_get_boxed (value));
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) paths = NULL;

  for (GSList *link = files; link != NULL; link = link->next)
    if (g_file_peek_path (link->data) != NULL)
      g_strv_builder_add (builder, g_file_peek_path (link->data));
  paths = g_strv_builder_end (builder);

  if (g_strv_length (paths) < g_slist_length (files))
    kiln_show_toast (GTK_WIDGET (window), _ ("Only local files can be opened"));
  kiln_opener_open (kiln_window_get_opener (window), (const char *const *) paths);
  return paths[0] != NULL;
}

static void
accept_drops (KilnWindow *window)
{
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  /* Ahead of the editor, which would insert the files' names. */
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (target), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), window);
  gtk_widget_add_controller (GTK_WIDGET (window), GTK_EVENT_CONTROLLER (target));
}

static void
name_halves (AdwSplitButton *button)
{
  GtkWidget *arrow = gtk_widget_get_last_child (GTK_WIDGET (button));

  kiln_name_inner_buttons (button, _ ("Open"));
  kiln_name_inner_buttons (arrow, adw_split_button_get_dropdown_tooltip (button));
  kiln_set_accessible_name (arrow, adw_split_button_get_dropdown_tooltip (button));
}

void
kiln_open_actions_install (KilnWindow *window, AdwSplitButton *button)
{
  static const GActionEntry entries[] = {
    { "open-path", open_path, "ay" },
    { "quick-open", quick_open },
  };
  KilnWorkspace *workspace = kiln_window_get_workspace (window);
  g_autofree char *path = g_build_filename (g_get_user_state_dir (), "clkiln", "recent.ini", NULL);
  g_autoptr (KilnRecents) recents = kiln_recents_new (path);
  g_autoptr (GSimpleAction) clear = g_simple_action_new ("clear-recents", NULL);

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), button);
  g_signal_connect_object (clear, "activate", G_CALLBACK (kiln_recents_clear), recents,
                           G_CONNECT_SWAPPED);
  g_action_map_add_action (G_ACTION_MAP (window), G_ACTION (clear));

  kiln_recents_watch (recents, kiln_workspace_get_documents (workspace),
                      kiln_workspace_get_programs (workspace));
  kiln_open_popover_bind (KILN_OPEN_POPOVER (adw_split_button_get_popover (button)),
                          kiln_workspace_get_programs (workspace), recents);
  kiln_tabs_set_recents (kiln_window_get_tabs (window), recents);
  name_halves (button);
  accept_drops (window);
}
