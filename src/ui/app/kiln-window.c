#include "config.h"

#include "ui/app/kiln-window.h"

#include <glib/gi18n.h>

#include "ui/app/kiln-assembly-places.h"
#include "ui/app/kiln-build-actions.h"
#include "ui/app/kiln-capture-places.h"
#include "ui/app/kiln-close-guard.h"
#include "ui/app/kiln-cost-places.h"
#include "ui/app/kiln-debug-places.h"
#include "ui/app/kiln-edit-actions.h"
#include "ui/app/kiln-explain-actions.h"
#include "ui/app/kiln-export-actions.h"
#include "ui/app/kiln-file-actions.h"
#include "ui/app/kiln-focus-keys.h"
#include "ui/app/kiln-line-keeper.h"
#include "ui/app/kiln-marks-places.h"
#include "ui/app/kiln-open-actions.h"
#include "ui/app/kiln-program-follower.h"
#include "ui/app/kiln-run-places.h"
#include "ui/app/kiln-section.h"
#include "ui/app/kiln-tune-places.h"
#include "ui/base/kiln-focus.h"
#include "ui/base/kiln-widgets.h"
#include "ui/documents/kiln-saver.h"
#include "ui/editor/kiln-snippets.h"
#include "ui/features/assist/kiln-assistance.h"
#include "ui/features/bars/kiln-device-button.h"
#include "ui/features/bars/kiln-folder-notice.h"
#include "ui/features/bars/kiln-program-button.h"
#include "ui/features/bars/kiln-program-notices.h"
#include "ui/features/bars/kiln-status-bar.h"
#include "ui/features/lessons/kiln-classroom.h"
#include "ui/features/options/kiln-options-panel.h"
#include "ui/features/panels/kiln-files-panel.h"
#include "ui/features/panels/kiln-programs-panel.h"
#include "ui/features/reduce/kiln-reduce-actions.h"
#include "ui/features/report/kiln-report-actions.h"
#include "ui/features/run/kiln-run-panel.h"

#define DEFAULT_WIDTH 1280
#define DEFAULT_HEIGHT 800
#define MIN_HEIGHT_FOR_BOTH_SECTIONS 640

struct _KilnWindow
{
  AdwApplicationWindow parent_instance;

  KilnProgramButton *program_button;
  KilnDeviceButton *device_button;
  AdwSplitButton *open_button;
  KilnSessionNotices *session_notices;
  KilnFolderNotice *folder_notice;
  KilnProgramNotices *notices;
  KilnDock *dock;
  KilnClassroom *classroom;
  KilnFilesPanel *files_panel;
  KilnTabs *tabs;
  KilnResultsPanel *results_panel;
  KilnSection *options_section;
  KilnSection *run_section;
  KilnOptionsPanel *options_panel;
  AdwBin *run_page;
  KilnStatusBar *status_bar;
  GMenu *snippets_menu;

  KilnWorkspace *workspace;
  KilnOpener *opener;
  KilnLauncher *launcher;
  KilnAssistance *assistance; /* NULL if Kiln has none */
  gboolean asking;
  gboolean has_offered_run_section;
};

G_DEFINE_FINAL_TYPE (KilnWindow, kiln_window, ADW_TYPE_APPLICATION_WINDOW)

static void
on_program_changed (KilnWindow *self)
{
  KilnProgram *program =
      kiln_program_list_get_active (kiln_workspace_get_programs (self->workspace));
  g_autofree char *name = program != NULL ? kiln_program_dup_title (program) : NULL;
  g_autofree char *title =
      /* Translators: the window’s title, with the name of the program. */
      name != NULL ? g_strdup_printf (_ ("%s – Kiln"), name) : g_strdup (_ ("Kiln"));

  gtk_window_set_title (GTK_WINDOW (self), title);
  g_object_set (self->dock, "has-program", program != NULL, NULL);
  kiln_action_map_enable (self, "show-files", program != NULL);
  kiln_action_map_enable (self, "show-options", program != NULL);
}

static void
show_cursor (KilnWindow *self)
{
  kiln_status_bar_show_cursor (self->status_bar, kiln_tabs_get_view (self->tabs));
}

static void
select_file (KilnWindow *self)
{
  KilnDocument *document = kiln_tabs_get_document (self->tabs);

  kiln_files_panel_select (self->files_panel,
                           document != NULL ? kiln_document_get_path (document) : NULL);
}

static void
show_editor (KilnWindow *self)
{
  g_object_set (self->dock, "results-fill", FALSE, NULL);
}

/* Find and its like move the focus to the editor, which the results may be covering. */
static void
on_focus_moved (KilnWindow *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  if (focus != NULL && gtk_widget_is_ancestor (focus, GTK_WIDGET (self->tabs)))
    show_editor (self);
}

/* Below the code, a picture is too low to be seen, so a run's output comes before the files. */
static gboolean
files_may_go (KilnWindow *self)
{
  return g_str_equal (kiln_results_panel_get_page_name (self->results_panel), "output") ||
         (!kiln_files_panel_has_includes (self->files_panel) &&
          kiln_overview_get_active (kiln_workspace_get_overview (self->workspace)) == NULL);
}

static void
on_page_wanted (KilnWindow *self, gboolean is_tall)
{
  if (is_tall)
    kiln_dock_offer_height (self->dock, files_may_go (self));
  g_object_set (self->dock, "show-results", TRUE, NULL);
}

static void
on_lesson_toggled (KilnWindow *self)
{
  if (gtk_widget_get_visible (GTK_WIDGET (self->classroom)))
    kiln_window_show_run_panel (self, FALSE);
}

/* It is made when it is first wanted, which keeps it out of the time to start. */
static void
on_run_page_mapped (KilnWindow *self)
{
  if (adw_bin_get_child (self->run_page) == NULL)
    adw_bin_set_child (self->run_page, kiln_run_panel_new (self->launcher));
}

static void
on_close_confirmed (GObject *source, GAsyncResult *result, gpointer user_data)
{
  KILN_WINDOW (source)->asking = FALSE;
  if (kiln_saver_confirm_loss_finish (result))
    gtk_window_destroy (GTK_WINDOW (source));
}

static gboolean
kiln_window_close_request (GtkWindow *window)
{
  KilnWindow *self = KILN_WINDOW (window);
  g_autoptr (GPtrArray) unsaved = kiln_workspace_dup_unsaved (self->workspace);

  if (unsaved->len == 0)
    return GTK_WINDOW_CLASS (kiln_window_parent_class)->close_request (window);

  if (!self->asking)
    kiln_saver_confirm_loss_async (kiln_workspace_get_saver (self->workspace), GTK_WIDGET (self),
                                   unsaved, on_close_confirmed, NULL);
  self->asking = TRUE;
  return GDK_EVENT_STOP;
}

/* On a small screen the editor gets the room of the options. */
static void
fit_to_screen (KilnWindow *self)
{
  g_autoptr (GdkMonitor) monitor = g_list_model_get_item (
      gdk_display_get_monitors (gtk_widget_get_display (GTK_WIDGET (self))), 0);
  GdkRectangle screen = { 0, 0, DEFAULT_WIDTH, DEFAULT_HEIGHT };

  if (monitor != NULL)
    gdk_monitor_get_geometry (monitor, &screen);
  gtk_window_set_default_size (GTK_WINDOW (self), MIN (screen.width, DEFAULT_WIDTH),
                               MIN (screen.height, DEFAULT_HEIGHT));
  g_object_set (self->dock, "show-side", screen.width >= DEFAULT_WIDTH, NULL);
}

static void
focus_files (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  KilnWindow *self = user_data;

  g_object_set (self->dock, "results-fill", FALSE, "show-files", TRUE, NULL);
  gtk_widget_grab_focus (GTK_WIDGET (self->files_panel));
}

static void
show_welcome (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  KilnWindow *self = user_data;

  g_object_set (self->dock, "show-results", FALSE, NULL);
  kiln_tabs_show_welcome (self->tabs);
}

static void
kiln_window_dispose (GObject *object)
{
  KilnWindow *self = KILN_WINDOW (object);

  if (self->launcher != NULL)
    kiln_launcher_cancel (self->launcher);

  /* GTK 4.8 may keep the actions beyond the window, and tells the freed window when one of them is
   * enabled or disabled. */
  gtk_widget_insert_action_group (GTK_WIDGET (self), "win", NULL);

  G_OBJECT_CLASS (kiln_window_parent_class)->dispose (object);
}

static void
kiln_window_finalize (GObject *object)
{
  KilnWindow *self = KILN_WINDOW (object);

  g_clear_object (&self->launcher);
  g_clear_object (&self->assistance);
  g_clear_object (&self->opener);
  g_clear_object (&self->workspace);

  G_OBJECT_CLASS (kiln_window_parent_class)->finalize (object);
}

static void
kiln_window_class_init (KilnWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_window_dispose;
  G_OBJECT_CLASS (klass)->finalize = kiln_window_finalize;
  GTK_WINDOW_CLASS (klass)->close_request = kiln_window_close_request;

  g_type_ensure (KILN_TYPE_RESULTS_PANEL);
  g_type_ensure (KILN_TYPE_CLASSROOM);
  g_type_ensure (KILN_TYPE_DEVICE_BUTTON);
  g_type_ensure (KILN_TYPE_DOCK);
  g_type_ensure (KILN_TYPE_FILES_PANEL);
  g_type_ensure (KILN_TYPE_FOLDER_NOTICE);
  g_type_ensure (KILN_TYPE_OPEN_POPOVER);
  g_type_ensure (KILN_TYPE_OPTIONS_PANEL);
  g_type_ensure (KILN_TYPE_PROGRAM_BUTTON);
  g_type_ensure (KILN_TYPE_PROGRAM_NOTICES);
  g_type_ensure (KILN_TYPE_SECTION);
  g_type_ensure (KILN_TYPE_SESSION_NOTICES);
  g_type_ensure (KILN_TYPE_STATUS_BAR);
  g_type_ensure (KILN_TYPE_TABS);

  gtk_widget_class_set_template_from_resource (widget_class, "/clkiln/app/kiln-window.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, program_button);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, device_button);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, open_button);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, folder_notice);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, notices);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, session_notices);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, dock);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, classroom);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, files_panel);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, tabs);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, results_panel);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, options_section);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, run_section);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, options_panel);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, run_page);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, status_bar);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, snippets_menu);
  gtk_widget_class_bind_template_callback (widget_class, on_focus_moved);
  gtk_widget_class_bind_template_callback (widget_class, on_lesson_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_page_wanted);
  gtk_widget_class_bind_template_callback (widget_class, on_run_page_mapped);
}

static void
kiln_window_init (KilnWindow *self)
{
  static const GActionEntry entries[] = {
    { "focus-files", focus_files },
    { "show-welcome", show_welcome },
  };
  g_autoptr (GMenuModel) snippets = kiln_snippets_create_menu ();

  gtk_widget_init_template (GTK_WIDGET (self));
  g_menu_append_section (self->snippets_menu, NULL, snippets);
  fit_to_screen (self);
  kiln_focus_guard_install (GTK_WINDOW (self));

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  kiln_action_map_add_toggle (self, "show-files", self->dock, "show-files");
  kiln_action_map_add_toggle (self, "show-options", self->dock, "show-side");
  kiln_action_map_add_toggle (self, "show-results", self->dock, "show-results");
  kiln_action_map_add_toggle (self, "results-beside", self->dock, "results-beside");
  kiln_action_map_add_toggle (self, "results-fill", self->dock, "results-fill");
}

static void
add_assistance (KilnWindow *self, KilnWorkspace *workspace)
{
  g_autoptr (KilnCodeModel) model = kiln_code_model_new (
      kiln_workspace_get_documents (workspace), kiln_workspace_get_programs (workspace),
      kiln_workspace_get_devices (workspace), kiln_workspace_get_scheduler (workspace));

  if (model == NULL)
    return;

  self->assistance = kiln_assistance_new (
      model, kiln_workspace_get_scheduler (workspace), kiln_workspace_get_problems (workspace),
      kiln_workspace_get_opener (workspace), kiln_tabs_get_front (self->tabs),
      GTK_WIDGET (self->tabs), G_ACTION_MAP (self));
  kiln_files_panel_append (self->files_panel, kiln_assistance_get_outline (self->assistance));

  /* The window is unrealized before any of its widgets go. */
  g_signal_connect_object (self, "unrealize", G_CALLBACK (g_object_run_dispose), self->assistance,
                           G_CONNECT_SWAPPED);
}

KilnWindow *
kiln_window_new (GtkApplication *application, KilnWorkspace *workspace)
{
  KilnWindow *self = g_object_new (KILN_TYPE_WINDOW, "application", application, NULL);
  KilnProgramList *programs = kiln_workspace_get_programs (workspace);
  KilnDocumentList *documents = kiln_workspace_get_documents (workspace);
  KilnDeviceSelection *devices = kiln_workspace_get_devices (workspace);
  KilnScheduler *scheduler = kiln_workspace_get_scheduler (workspace);
  KilnProblemList *problems = kiln_workspace_get_problems (workspace);
  KilnOverview *overview = kiln_workspace_get_overview (workspace);

  self->workspace = g_object_ref (workspace);
  self->opener = g_object_ref (kiln_workspace_get_opener (workspace));
  self->launcher = kiln_launcher_new (kiln_workspace_get_scheduler (workspace),
                                      kiln_workspace_get_devices (workspace),
                                      kiln_workspace_get_problems (workspace));

  g_object_bind_property (self->launcher, "busy", overview, "paused", G_BINDING_DEFAULT);

  kiln_close_guard_install (GTK_WINDOW (self));
  kiln_file_actions_install (self);
  kiln_marks_places_install (self);
  kiln_open_actions_install (self, self->open_button);
  kiln_edit_actions_install (self);
  kiln_build_actions_install (self);
  kiln_run_places_install (self);
  kiln_debug_places_install (self, self->dock);
  kiln_focus_keys_install (self, self->dock, self->options_section, self->device_button,
                           self->program_button);
  kiln_export_actions_install (self);
  kiln_report_actions_install (G_ACTION_MAP (self), GTK_WIDGET (self),
                               &(KilnReportModels){ kiln_workspace_get_programs (workspace),
                                                    kiln_workspace_get_scheduler (workspace),
                                                    kiln_workspace_get_devices (workspace),
                                                    self->launcher });
  kiln_reduce_actions_install (
      G_ACTION_MAP (self), GTK_WIDGET (self),
      &(KilnReduceModels){
          kiln_workspace_get_engine (workspace), kiln_workspace_get_programs (workspace),
          kiln_workspace_get_scheduler (workspace), kiln_workspace_get_opener (workspace),
          kiln_workspace_get_devices (workspace), self->launcher });
  kiln_explain_actions_install (self);
  kiln_capture_places_install (self);
  kiln_cost_places_install (self);
  kiln_assembly_places_install (self);
  kiln_tune_places_install (self);

  kiln_program_button_bind (self->program_button, programs, overview);
  kiln_device_button_bind (self->device_button, devices);
  kiln_folder_notice_bind (self->folder_notice, programs, documents, scheduler, self->opener);
  kiln_program_notices_bind (self->notices, programs, devices, problems);
  kiln_classroom_bind (self->classroom, programs, documents, self->opener, scheduler, devices,
                       self->launcher, G_ACTION_MAP (self));
  kiln_files_panel_bind (self->files_panel, programs, scheduler, problems, self->opener);
  kiln_files_panel_prepend (self->files_panel,
                            kiln_programs_panel_new (overview, programs, self->opener));
  kiln_tabs_bind (self->tabs, workspace, self->opener);
  kiln_results_panel_bind (self->results_panel, workspace, self->opener);
  kiln_options_panel_bind (self->options_panel, programs, devices);
  kiln_status_bar_bind (self->status_bar, scheduler, overview, problems);
  add_assistance (self, workspace);

  g_signal_connect_object (programs, "active-changed", G_CALLBACK (on_program_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (documents, "reveal", G_CALLBACK (show_editor), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (documents, "renamed", G_CALLBACK (select_file), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (kiln_tabs_get_front (self->tabs), "notify::document",
                           G_CALLBACK (select_file), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (kiln_tabs_get_front (self->tabs), "cursor-moved",
                           G_CALLBACK (show_cursor), self, G_CONNECT_SWAPPED);
  kiln_program_follower_install (kiln_tabs_get_front (self->tabs), programs, scheduler);
  kiln_line_keeper_install (self->tabs, problems, G_ACTION_MAP (self));
  on_program_changed (self);
  return self;
}

KilnWorkspace *
kiln_window_get_workspace (KilnWindow *self)
{
  return self->workspace;
}

KilnOpener *
kiln_window_get_opener (KilnWindow *self)
{
  return self->opener;
}

KilnSessionNotices *
kiln_window_get_session_notices (KilnWindow *self)
{
  return self->session_notices;
}

KilnTabs *
kiln_window_get_tabs (KilnWindow *self)
{
  return self->tabs;
}

KilnResultsPanel *
kiln_window_get_results_panel (KilnWindow *self)
{
  return self->results_panel;
}

KilnLauncher *
kiln_window_get_launcher (KilnWindow *self)
{
  return self->launcher;
}

void
kiln_window_add_tool_page (KilnWindow *self, GtkWidget *page, const char *name, const char *title)
{
  kiln_results_panel_add_page (self->results_panel, page, name, title);
  kiln_dock_lend_room (self->dock);
}

void
kiln_window_remove_tool_page (KilnWindow *self, const char *name)
{
  GtkWidget *page = kiln_results_panel_get_page (self->results_panel, name);

  if (page == NULL)
    return;

  if (gtk_widget_get_focus_child (page) != NULL)
    kiln_tabs_focus_editor (self->tabs);
  kiln_results_panel_remove_page (self->results_panel, name);
  kiln_dock_take_room_back (self->dock);
}

void
kiln_window_show_run_panel (KilnWindow *self, gboolean unfold)
{
  gboolean is_cramped =
      gtk_widget_get_visible (GTK_WIDGET (self->classroom)) ||
      gtk_widget_get_height (GTK_WIDGET (self->dock)) < MIN_HEIGHT_FOR_BOTH_SECTIONS;

  /* After this once, the folds are the user's. */
  if (!self->has_offered_run_section)
    g_object_set (self->options_section, "unfolded", !is_cramped, NULL);
  if (!self->has_offered_run_section || unfold)
    g_object_set (self->run_section, "unfolded", TRUE, NULL);
  self->has_offered_run_section = TRUE;
  if (!unfold)
    return;

  g_object_set (self->dock, "results-fill", FALSE, "show-side", TRUE, NULL);
  if (adw_bin_get_child (self->run_page) != NULL)
    gtk_widget_grab_focus (adw_bin_get_child (self->run_page));
}
