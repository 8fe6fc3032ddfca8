#include "config.h"

#include "ui/app/kiln-window.h"

#include <glib/gi18n.h>

#include "ui/app/kiln-build-actions.h"
#include "ui/app/kiln-close-guard.h"
#include "ui/app/kiln-edit-actions.h"
#include "ui/app/kiln-explain-actions.h"
#include "ui/app/kiln-export-actions.h"
#include "ui/app/kiln-file-actions.h"
#include "ui/app/kiln-open-actions.h"
#include "ui/base/kiln-widgets.h"
#include "ui/documents/kiln-saver.h"
#include "ui/editor/kiln-snippets.h"
#include "ui/features/assist/kiln-assistance.h"
#include "ui/features/bars/kiln-device-button.h"
#include "ui/features/bars/kiln-program-button.h"
#include "ui/features/bars/kiln-program-notices.h"
#include "ui/features/bars/kiln-status-bar.h"
#include "ui/features/lessons/kiln-lesson-actions.h"
#include "ui/features/options/kiln-options-panel.h"
#include "ui/features/panels/kiln-files-panel.h"
#include "ui/features/reduce/kiln-reduce-actions.h"
#include "ui/features/report/kiln-report-actions.h"
#include "ui/features/run/kiln-run-actions.h"
#include "ui/features/run/kiln-run-panel.h"

#define DEFAULT_WIDTH 1280
#define DEFAULT_HEIGHT 800
#define MIN_WIDTH_BESIDE_LESSON 480
#define MIN_WIDTH_FOR_ALL 1200

struct _KilnWindow
{
  AdwApplicationWindow parent_instance;

  KilnProgramButton *program_button;
  KilnDeviceButton *device_button;
  AdwSplitButton *open_button;
  GtkToggleButton *files_button;
  GtkToggleButton *options_button;
  KilnSessionNotices *session_notices;
  KilnProgramNotices *notices;
  AdwBin *lesson_slot;
  KilnFilesPanel *files_panel;
  GtkWidget *middle;
  KilnTabs *tabs;
  KilnBottomPanel *bottom_panel;
  GtkWidget *side_panel;
  GtkStack *side_stack;
  KilnOptionsPanel *options_panel;
  AdwBin *run_page;
  KilnStatusBar *status_bar;
  GMenu *snippets_menu;

  KilnWorkspace *workspace;
  KilnOpener *opener;
  KilnLauncher *launcher;
  gboolean asking;
};

G_DEFINE_FINAL_TYPE (KilnWindow, kiln_window, ADW_TYPE_APPLICATION_WINDOW)

static void
update_panels (KilnWindow *self)
{
  gboolean has_program = kiln_workspace_get_program (self->workspace) != NULL;

  gtk_widget_set_sensitive (GTK_WIDGET (self->files_button), has_program);
  gtk_widget_set_sensitive (GTK_WIDGET (self->options_button), has_program);
  gtk_widget_set_visible (GTK_WIDGET (self->files_panel),
                          has_program && gtk_toggle_button_get_active (self->files_button));
  gtk_widget_set_visible (self->side_panel,
                          has_program && gtk_toggle_button_get_active (self->options_button));
}

static gboolean
has_lesson (KilnWindow *self)
{
  return gtk_widget_get_visible (GTK_WIDGET (self->lesson_slot));
}

/* A narrow window has room for one panel beside a lesson, so the two take turns. */
static void
on_panel_toggled (KilnWindow *self, GtkToggleButton *button)
{
  if (gtk_toggle_button_get_active (button) && has_lesson (self) &&
      gtk_widget_get_width (GTK_WIDGET (self)) < MIN_WIDTH_FOR_ALL)
    gtk_toggle_button_set_active (
        button == self->files_button ? self->options_button : self->files_button, FALSE);
  update_panels (self);
}

/* The lesson's text wraps, so it gives way before the code and the results do. */
static void
on_lesson_toggled (KilnWindow *self)
{
  gtk_widget_set_size_request (self->middle, has_lesson (self) ? MIN_WIDTH_BESIDE_LESSON : -1, -1);
}

static void
on_program_changed (KilnWindow *self)
{
  KilnProgram *program = kiln_workspace_get_program (self->workspace);
  g_autofree char *name = program != NULL ? kiln_program_dup_title (program) : NULL;
  g_autofree char *title =
      /* Translators: the window’s title, with the name of the program. */
      name != NULL ? g_strdup_printf (_ ("%s – Kiln"), name) : g_strdup (_ ("Kiln"));

  gtk_window_set_title (GTK_WINDOW (self), title);
  update_panels (self);
}

static void
on_tab_changed (KilnWindow *self)
{
  KilnDocument *document = kiln_tabs_get_document (self->tabs);

  kiln_status_bar_show_cursor (self->status_bar, kiln_tabs_get_view (self->tabs));
  kiln_files_panel_select (self->files_panel,
                           document != NULL ? kiln_document_get_path (document) : NULL);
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
  gtk_toggle_button_set_active (self->options_button, screen.width >= DEFAULT_WIDTH);
}

static void
focus_files (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  KilnWindow *self = user_data;

  gtk_toggle_button_set_active (self->files_button, TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->files_panel));
}

static void
kiln_window_dispose (GObject *object)
{
  KilnWindow *self = KILN_WINDOW (object);

  if (self->launcher != NULL)
    kiln_launcher_cancel (self->launcher);

  G_OBJECT_CLASS (kiln_window_parent_class)->dispose (object);
}

static void
kiln_window_finalize (GObject *object)
{
  KilnWindow *self = KILN_WINDOW (object);

  g_clear_object (&self->launcher);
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

  g_type_ensure (KILN_TYPE_BOTTOM_PANEL);
  g_type_ensure (KILN_TYPE_DEVICE_BUTTON);
  g_type_ensure (KILN_TYPE_FILES_PANEL);
  g_type_ensure (KILN_TYPE_OPEN_POPOVER);
  g_type_ensure (KILN_TYPE_OPTIONS_PANEL);
  g_type_ensure (KILN_TYPE_PROGRAM_BUTTON);
  g_type_ensure (KILN_TYPE_PROGRAM_NOTICES);
  g_type_ensure (KILN_TYPE_SESSION_NOTICES);
  g_type_ensure (KILN_TYPE_STATUS_BAR);
  g_type_ensure (KILN_TYPE_TABS);

  gtk_widget_class_set_template_from_resource (widget_class, "/clkiln/app/kiln-window.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, program_button);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, device_button);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, open_button);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, files_button);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, options_button);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, notices);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, session_notices);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, lesson_slot);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, files_panel);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, middle);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, tabs);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, bottom_panel);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, side_panel);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, side_stack);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, options_panel);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, run_page);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, status_bar);
  gtk_widget_class_bind_template_child (widget_class, KilnWindow, snippets_menu);
  gtk_widget_class_bind_template_callback (widget_class, on_lesson_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_tab_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_run_page_mapped);
}

static void
kiln_window_init (KilnWindow *self)
{
  g_autoptr (GMenuModel) snippets = kiln_snippets_create_menu ();

  gtk_widget_init_template (GTK_WIDGET (self));
  g_menu_append_section (self->snippets_menu, NULL, snippets);
  fit_to_screen (self);

  g_action_map_add_action_entries (G_ACTION_MAP (self),
                                   &(GActionEntry){ "focus-files", focus_files }, 1, self);
  kiln_action_map_add_toggle (self, "show-files", self->files_button, "active");
  kiln_action_map_add_toggle (self, "show-options", self->options_button, "active");
  kiln_action_map_add_toggle (self, "show-results", self->bottom_panel, "visible");
}

KilnWindow *
kiln_window_new (GtkApplication *application, KilnWorkspace *workspace)
{
  KilnWindow *self = g_object_new (KILN_TYPE_WINDOW, "application", application, NULL);

  self->workspace = g_object_ref (workspace);
  self->opener = g_object_ref (kiln_workspace_get_opener (workspace));
  self->launcher = kiln_launcher_new (workspace);

  kiln_close_guard_install (GTK_WINDOW (self));
  kiln_file_actions_install (self);
  kiln_open_actions_install (self, self->open_button);
  kiln_edit_actions_install (self);
  kiln_build_actions_install (self);
  kiln_run_actions_install (self);
  kiln_export_actions_install (self);
  kiln_report_actions_install (self);
  kiln_reduce_actions_install (self);
  kiln_explain_actions_install (self);
  kiln_lesson_actions_install (self, self->lesson_slot);

  kiln_program_button_bind (self->program_button, workspace);
  kiln_device_button_bind (self->device_button, kiln_workspace_get_devices (workspace));
  kiln_program_notices_bind (self->notices, workspace, self->opener);
  kiln_files_panel_bind (self->files_panel, workspace, self->opener);
  kiln_tabs_bind (self->tabs, workspace, self->opener);
  kiln_bottom_panel_bind (self->bottom_panel, workspace, self->opener);
  kiln_options_panel_bind (self->options_panel, workspace);
  kiln_status_bar_bind (self->status_bar, workspace);
  kiln_assistance_install (self, self->files_panel);

  g_signal_connect_object (workspace, "program-changed", G_CALLBACK (on_program_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->files_button, "toggled", G_CALLBACK (on_panel_toggled), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->options_button, "toggled", G_CALLBACK (on_panel_toggled), self,
                           G_CONNECT_SWAPPED);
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

KilnBottomPanel *
kiln_window_get_bottom_panel (KilnWindow *self)
{
  return self->bottom_panel;
}

KilnLauncher *
kiln_window_get_launcher (KilnWindow *self)
{
  return self->launcher;
}

void
kiln_window_show_run_panel (KilnWindow *self, gboolean unfold)
{
  gtk_stack_set_visible_child (self->side_stack, GTK_WIDGET (self->run_page));
  if (!unfold)
    return;

  gtk_toggle_button_set_active (self->options_button, TRUE);
  gtk_widget_child_focus (GTK_WIDGET (self->run_page), GTK_DIR_TAB_FORWARD);
}
