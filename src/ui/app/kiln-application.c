#include "config.h"

#include "ui/app/kiln-application.h"

#include "engine/processes/kiln-task.h"
#include "kiln-resources.h"
#include "ui/app/kiln-help.h"
#include "ui/app/kiln-layout-guards.h"
#include "ui/app/kiln-window-size.h"
#include "ui/base/kiln-appearance.h"
#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-focus.h"
#include "ui/base/kiln-settings.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/hosts/kiln-hosts-group.h"
#include "ui/features/preferences/kiln-preferences.h"

struct _KilnApplication
{
  AdwApplication parent_instance;

  KilnSettings *settings;
  gboolean quitting;
};

G_DEFINE_FINAL_TYPE (KilnApplication, kiln_application, ADW_TYPE_APPLICATION)

/* Those of the main window that was used last. */
static KilnDeviceSelection *
find_devices (GtkApplication *application)
{
  for (GList *link = gtk_application_get_windows (application); link != NULL; link = link->next)
    if (KILN_IS_WINDOW (link->data))
      return kiln_workspace_get_devices (kiln_window_get_workspace (link->data));
  return NULL;
}

/* Gives the group of hosts, if there is a window to reach them from. */
static GtkWidget *
present_preferences (KilnApplication *self)
{
  AdwPreferencesPage *page = kiln_preferences_new (self->settings);
  KilnDeviceSelection *devices = find_devices (GTK_APPLICATION (self));
  GtkWidget *hosts = devices != NULL ? kiln_hosts_group_new (self->settings, devices) : NULL;

  if (hosts != NULL)
    adw_preferences_page_add (page, ADW_PREFERENCES_GROUP (hosts));
  kiln_show_preferences (GTK_WIDGET (gtk_application_get_active_window (GTK_APPLICATION (self))),
                         page);
  return hosts;
}

static void
show_preferences (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  present_preferences (self);
}

static void
show_hosts (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GtkWidget *hosts = present_preferences (self);

  if (hosts != NULL)
    kiln_hosts_group_ask_for_name (KILN_HOSTS_GROUP (hosts));
}

static void
show_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  kiln_show_shortcuts (GTK_WIDGET (gtk_application_get_active_window (self)),
                       kiln_shortcuts_get ());
}

static void
show_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  kiln_show_about (GTK_WIDGET (gtk_application_get_active_window (self)));
}

static void
quit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (self));

  KILN_APPLICATION (self)->quitting = TRUE;
  for (GList *link = windows; link != NULL; link = link->next)
    kiln_close_window (link->data);
}

static void
kiln_application_startup (GApplication *application)
{
  static const GActionEntry entries[] = {
    { "about", show_about }, { "add-host", show_hosts },      { "preferences", show_preferences },
    { "quit", quit },        { "shortcuts", show_shortcuts },
  };
  KilnApplication *self = KILN_APPLICATION (application);
  g_autoptr (GPropertyAction) typing_action = NULL;

  G_APPLICATION_CLASS (kiln_application_parent_class)->startup (application);
  gtk_source_init ();
  kiln_name_passing_controls ();
  kiln_layout_guards_install ();
  kiln_focus_guard_check_buttons ();

  /* A stack hands the focus to a label of the page that it turns to, which would select its text.
   */
  g_object_set (gtk_settings_get_default (), "gtk-label-select-on-focus", FALSE, NULL);

  kiln_task_make_background ();
  gtk_window_set_default_icon_name (KILN_APP_ID);

  self->settings = g_object_ref (kiln_settings_get_default ());
  kiln_appearance_install (self->settings);
  typing_action =
      g_property_action_new ("build-while-typing", self->settings, "build-while-typing");
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (typing_action));
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  kiln_help_add_actions (GTK_APPLICATION (self));
  kiln_shortcuts_install (GTK_APPLICATION (self));
}

static void
kiln_application_shutdown (GApplication *application)
{
  kiln_settings_flush (KILN_APPLICATION (application)->settings);

  G_APPLICATION_CLASS (kiln_application_parent_class)->shutdown (application);
}

static void
kiln_application_finalize (GObject *object)
{
  g_clear_object (&KILN_APPLICATION (object)->settings);

  G_OBJECT_CLASS (kiln_application_parent_class)->finalize (object);
}

static void
kiln_application_class_init (KilnApplicationClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_application_finalize;
  G_APPLICATION_CLASS (klass)->startup = kiln_application_startup;
  G_APPLICATION_CLASS (klass)->shutdown = kiln_application_shutdown;

  kiln_register_resource ();
}

static void
kiln_application_init (KilnApplication *self)
{
}

KilnApplication *
kiln_application_new (void)
{
  /* Each run is a process of its own: its environment decides which drivers it sees. */
  KilnApplication *self = g_object_new (KILN_TYPE_APPLICATION, "application-id", KILN_APP_ID,
                                        "flags", G_APPLICATION_NON_UNIQUE, NULL);

  g_application_set_resource_base_path (G_APPLICATION (self), "/clkiln");
  return self;
}

gboolean
kiln_application_is_quitting (KilnApplication *self)
{
  return self->quitting;
}

static void
apply_settings (KilnScheduler *scheduler, GParamSpec *pspec, KilnSettings *settings)
{
  kiln_scheduler_set_build_while_typing (scheduler,
                                         kiln_settings_get_build_while_typing (settings));
  kiln_scheduler_set_default_timeout (scheduler, kiln_settings_get_time_limit (settings));
}

static void
apply_hosts (KilnDeviceSelection *devices, GParamSpec *pspec, KilnSettings *settings)
{
  g_auto (GStrv) hosts = kiln_settings_dup_hosts (settings);

  kiln_device_selection_set_hosts (devices, (const char *const *) hosts);
}

KilnWindow *
kiln_application_add_workspace (KilnApplication *self,
                                KilnWorkspace *workspace,
                                KilnArguments *arguments)
{
  KilnScheduler *scheduler = kiln_workspace_get_scheduler (workspace);
  KilnDeviceSelection *devices = kiln_workspace_get_devices (workspace);
  KilnWindow *window;

  g_signal_connect_object (self->settings, "notify", G_CALLBACK (apply_settings), scheduler,
                           G_CONNECT_SWAPPED);
  apply_settings (scheduler, NULL, self->settings);

  g_signal_connect_object (self->settings, "notify::hosts", G_CALLBACK (apply_hosts), devices,
                           G_CONNECT_SWAPPED);
  apply_hosts (devices, NULL, self->settings);

  self->quitting = FALSE;
  window = kiln_window_new (GTK_APPLICATION (self), workspace);
  kiln_window_size_remember (GTK_WINDOW (window), self->settings);
  if (arguments != NULL)
    kiln_opener_open_arguments (kiln_window_get_opener (window), arguments);
  gtk_window_present (GTK_WINDOW (window));
  return window;
}

KilnWindow *
kiln_application_open_window (KilnApplication *self, KilnArguments *arguments)
{
  g_autoptr (KilnEngine) engine = kiln_engine_new ();
  g_autoptr (KilnWorkspace) workspace = kiln_workspace_new (engine);

  kiln_device_selection_search (kiln_workspace_get_devices (workspace));
  return kiln_application_add_workspace (self, workspace, arguments);
}
