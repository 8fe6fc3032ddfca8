#include "config.h"

#include "ui/base/kiln-dialogs.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-about.h"
#include "ui/base/kiln-widgets.h"

#if ADW_CHECK_VERSION(1, 5, 0)
typedef AdwAlertDialog Alert;
#define TYPE_ALERT ADW_TYPE_ALERT_DIALOG
#define TYPE_ABOUT ADW_TYPE_ABOUT_DIALOG
#define alert_add_response adw_alert_dialog_add_response
#define alert_set_appearance adw_alert_dialog_set_response_appearance
#else
typedef AdwMessageDialog Alert;
#define TYPE_ALERT ADW_TYPE_MESSAGE_DIALOG
#define TYPE_ABOUT ADW_TYPE_ABOUT_WINDOW
#define alert_add_response adw_message_dialog_add_response
#define alert_set_appearance adw_message_dialog_set_response_appearance
#endif

static GtkWindow *
get_window (GtkWidget *widget)
{
  return GTK_WINDOW (gtk_widget_get_root (widget));
}

#if ADW_CHECK_VERSION(1, 5, 0)

static GObject *
create_preferences (AdwPreferencesPage *page)
{
  AdwDialog *dialog = adw_preferences_dialog_new ();

  adw_preferences_dialog_add (ADW_PREFERENCES_DIALOG (dialog), page);
  return G_OBJECT (dialog);
}

/* Where the focus has no place to go back to, it stays in the dialog, which GTK then never frees.
 */
static void
on_closed (GtkWidget *dialog)
{
  GtkRoot *root = gtk_widget_get_root (dialog);
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;

  if (focus != NULL && gtk_widget_is_ancestor (focus, dialog))
    gtk_root_set_focus (root, NULL);

  /* Work that ends while the dialog fades out must not take the focus back. */
  gtk_widget_set_can_focus (dialog, FALSE);
}

static void
present (gpointer dialog, GtkWidget *parent)
{
  g_signal_connect (dialog, "closed", G_CALLBACK (on_closed), NULL);
  adw_dialog_present (ADW_DIALOG (dialog), parent);
}

void
kiln_show_dialog (GtkWidget *parent, const char *title, GtkWidget *content, int width, int height)
{
  present (g_object_new (ADW_TYPE_DIALOG, "title", title, "child", content, "content-width", width,
                         "content-height", height, NULL),
           parent);
}

void
kiln_close_dialog (GtkWidget *content)
{
  adw_dialog_close (ADW_DIALOG (gtk_widget_get_ancestor (content, ADW_TYPE_DIALOG)));
}

/* libadwaita takes a request to close a window for one to close its topmost dialog. */
void
kiln_close_window (GtkWindow *window)
{
  g_autoptr (GListModel) dialogs =
      ADW_IS_APPLICATION_WINDOW (window)
          ? adw_application_window_get_dialogs (ADW_APPLICATION_WINDOW (window))
          : NULL;

  for (guint i = dialogs != NULL ? g_list_model_get_n_items (dialogs) : 0; i-- > 0;)
    {
      g_autoptr (AdwDialog) dialog = g_list_model_get_item (dialogs, i);

      if (dialog != NULL)
        adw_dialog_close (dialog);
    }
  gtk_window_close (window);
}

#else

static GObject *
create_preferences (AdwPreferencesPage *page)
{
  GtkWidget *window = adw_preferences_window_new ();

  adw_preferences_window_add (ADW_PREFERENCES_WINDOW (window), page);
  adw_preferences_window_set_search_enabled (ADW_PREFERENCES_WINDOW (window), FALSE);
  return G_OBJECT (window);
}

static void
present (gpointer dialog, GtkWidget *parent)
{
  gtk_window_set_transient_for (dialog, get_window (parent));
  gtk_window_set_destroy_with_parent (dialog, TRUE);
  gtk_window_present (dialog);
}

void
kiln_show_dialog (GtkWidget *parent, const char *title, GtkWidget *content, int width, int height)
{
  GtkWidget *window = g_object_new (ADW_TYPE_WINDOW, "title", title, "content", content, "modal",
                                    TRUE, "default-width", width, "default-height", height, NULL);
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys), gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0),
                                                        gtk_named_action_new ("window.close")));
  gtk_widget_add_controller (window, keys);
  present (window, parent);
}

void
kiln_close_dialog (GtkWidget *content)
{
  gtk_window_close (get_window (content));
}

void
kiln_close_window (GtkWindow *window)
{
  gtk_window_close (window);
}

#endif

static Alert *
create_alert (const char *heading, const char *body)
{
  g_autofree char *valid_heading = g_utf8_make_valid (heading, -1);
  g_autofree char *valid_body = g_utf8_make_valid (body, -1);

  return g_object_new (TYPE_ALERT, "heading", valid_heading, "body", valid_body, NULL);
}

void
kiln_show_error (GtkWidget *parent, const char *heading, const char *body)
{
  Alert *alert = create_alert (heading, body);

  alert_add_response (alert, "close", _ ("_Close"));
  g_object_set (alert, "default-response", "close", NULL);
  present (alert, parent);
}

void
kiln_show_about (GtkWidget *parent)
{
  GObject *about = g_object_new (TYPE_ABOUT, NULL);

  kiln_about_fill (about, parent);
  kiln_name_inner_buttons_as_shown (about);
  kiln_name_inner (about, GTK_TYPE_TEXT_VIEW, _ ("Debugging Information"));
  present (about, parent);
}

void
kiln_show_preferences (GtkWidget *parent, AdwPreferencesPage *page)
{
  gpointer dialog = create_preferences (page);

  kiln_name_inner (dialog, GTK_TYPE_SEARCH_ENTRY, _ ("Search"));
  present (dialog, parent);
}

#if ADW_CHECK_VERSION(1, 8, 0)

void
kiln_show_shortcuts (GtkWidget *parent, const KilnShortcut *shortcuts)
{
  AdwDialog *dialog = adw_shortcuts_dialog_new ();

  for (const KilnShortcut *row = shortcuts; row->title != NULL;)
    {
      AdwShortcutsSection *section = adw_shortcuts_section_new (_ (row->title));

      for (row++; row->keys[0] != NULL; row++)
        if (kiln_shortcut_is_available (row, G_ACTION_GROUP (get_window (parent))))
          adw_shortcuts_section_add (section,
                                     adw_shortcuts_item_new (_ (row->title), row->keys[0]));
      adw_shortcuts_dialog_add (ADW_SHORTCUTS_DIALOG (dialog), section);
    }
  present (dialog, parent);
}

#else

static GtkWidget *
create_shortcut_row (const KilnShortcut *shortcut)
{
  GtkWidget *row = adw_action_row_new ();
  GtkWidget *keys;

  /* GTK 4.18 deprecates it, one release before libadwaita replaces it. */
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  keys = gtk_shortcut_label_new (shortcut->keys[0]);
  G_GNUC_END_IGNORE_DEPRECATIONS

  gtk_widget_set_valign (keys, GTK_ALIGN_CENTER);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), _ (shortcut->title));
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), keys);
  return row;
}

/* GtkShortcutsWindow cannot scroll, and shuffles its groups when they need several pages. */
void
kiln_show_shortcuts (GtkWidget *parent, const KilnShortcut *shortcuts)
{
  AdwPreferencesPage *page = ADW_PREFERENCES_PAGE (adw_preferences_page_new ());
  GObject *dialog;

  for (const KilnShortcut *row = shortcuts; row->title != NULL;)
    {
      AdwPreferencesGroup *group = ADW_PREFERENCES_GROUP (adw_preferences_group_new ());

      adw_preferences_group_set_title (group, _ (row->title));
      for (row++; row->keys[0] != NULL; row++)
        if (kiln_shortcut_is_available (row, G_ACTION_GROUP (get_window (parent))))
          adw_preferences_group_add (group, create_shortcut_row (row));
      adw_preferences_page_add (page, group);
    }
  dialog = create_preferences (page);
  g_object_set (dialog, "title", _ ("Keyboard Shortcuts"), NULL);
  present (dialog, parent);
}

#endif

#if GTK_CHECK_VERSION(4, 10, 0)

static gboolean
is_monospaced (gpointer font, gpointer user_data)
{
  return pango_font_family_is_monospace (
      PANGO_IS_FONT_FACE (font) ? pango_font_face_get_family (font) : font);
}

GtkWidget *
kiln_create_font_button (void)
{
  g_autoptr (GtkFilter) filter = GTK_FILTER (gtk_custom_filter_new (is_monospaced, NULL, NULL));
  GtkFontDialog *dialog = gtk_font_dialog_new ();

  gtk_font_dialog_set_filter (dialog, filter);
  return gtk_font_dialog_button_new (dialog);
}

#else

static gboolean
is_monospaced (const PangoFontFamily *family, const PangoFontFace *face, gpointer user_data)
{
  return pango_font_family_is_monospace ((PangoFontFamily *) family);
}

GtkWidget *
kiln_create_font_button (void)
{
  GtkWidget *button = gtk_font_button_new ();

  gtk_font_chooser_set_filter_func (GTK_FONT_CHOOSER (button), is_monospaced, NULL, NULL);
  return button;
}

#endif

void
kiln_css_provider_load (GtkCssProvider *provider, const char *css)
{
#if GTK_CHECK_VERSION(4, 12, 0)
  gtk_css_provider_load_from_string (provider, css);
#else
  gtk_css_provider_load_from_data (provider, css, -1);
#endif
}

static void
on_alert_response (Alert *alert, const char *id, gpointer user_data)
{
  g_autoptr (GTask) task = g_object_ref (user_data);

  g_signal_handlers_disconnect_by_func (alert, on_alert_response, task);
  g_task_return_pointer (task, (gpointer) g_intern_string (id), NULL);
}

static void
release_task (gpointer task, GClosure *closure)
{
  g_object_unref (task);
}

void
kiln_ask_async (GtkWidget *parent,
                const char *heading,
                const char *body,
                GtkWidget *extra,
                const KilnResponse *responses,
                GAsyncReadyCallback callback,
                gpointer user_data)
{
  Alert *alert = create_alert (heading, body);

  alert_add_response (alert, "cancel", _ ("_Cancel"));
  g_object_set (alert, "close-response", "cancel", "default-response", "cancel", NULL);
  for (const KilnResponse *response = responses; response->id != NULL; response++)
    {
      alert_add_response (alert, response->id, response->label);
      alert_set_appearance (alert, response->id, response->appearance);
      if (response->appearance == ADW_RESPONSE_SUGGESTED)
        g_object_set (alert, "default-response", response->id, NULL);
    }
  g_object_set (alert, "extra-child", extra, NULL);

  g_signal_connect_data (alert, "response", G_CALLBACK (on_alert_response),
                         g_task_new (NULL, NULL, callback, user_data), release_task, 0);
  present (alert, parent);
  if (extra != NULL)
    gtk_widget_grab_focus (extra);
}

const char *
kiln_ask_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

static GListModel *
create_source_filters (void)
{
  static const char *const suffixes[] = { "cl",  "clcpp", "ocl", "opencl", "kiln",
                                          "h",   "clh",   "inc", "c",      "cc",
                                          "cpp", "hpp",   "py",  "rs",     "java" };
  GListStore *filters = g_list_store_new (GTK_TYPE_FILE_FILTER);
  g_autoptr (GtkFileFilter) sources = gtk_file_filter_new ();
  g_autoptr (GtkFileFilter) all = gtk_file_filter_new ();

  gtk_file_filter_set_name (sources, _ ("OpenCL Sources and Projects"));
  for (gsize i = 0; i < G_N_ELEMENTS (suffixes); i++)
    gtk_file_filter_add_suffix (sources, suffixes[i]);
  gtk_file_filter_set_name (all, _ ("All Files"));
  gtk_file_filter_add_pattern (all, "*");

  g_list_store_append (filters, sources);
  g_list_store_append (filters, all);
  return G_LIST_MODEL (filters);
}

static void
return_paths (GTask *task, GListModel *files)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (guint i = 0; files != NULL && i < g_list_model_get_n_items (files); i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);

      if (g_file_peek_path (file) != NULL)
        g_strv_builder_add (paths, g_file_peek_path (file));
    }
  g_task_return_pointer (task, g_strv_builder_end (paths), (GDestroyNotify) g_strfreev);
}

#if GTK_CHECK_VERSION(4, 10, 0)

static void
on_chosen (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  KilnChoose what = GPOINTER_TO_INT (g_task_get_task_data (task));
  GtkFileDialog *dialog = GTK_FILE_DIALOG (source);
  g_autoptr (GListModel) files = NULL;
  g_autoptr (GFile) file = NULL;

  if (what == KILN_CHOOSE_SOURCES)
    files = gtk_file_dialog_open_multiple_finish (dialog, result, NULL);
  else if (what == KILN_CHOOSE_FILE)
    file = gtk_file_dialog_open_finish (dialog, result, NULL);
  else if (what == KILN_CHOOSE_FOLDER)
    file = gtk_file_dialog_select_folder_finish (dialog, result, NULL);
  else
    file = gtk_file_dialog_save_finish (dialog, result, NULL);

  if (file != NULL)
    {
      files = G_LIST_MODEL (g_list_store_new (G_TYPE_FILE));
      g_list_store_append (G_LIST_STORE (files), file);
    }
  return_paths (task, files);
}

static void
run_chooser (GtkWindow *window,
             KilnChoose what,
             const char *title,
             GFile *folder,
             const char *name,
             GTask *task)
{
  g_autoptr (GtkFileDialog) dialog = gtk_file_dialog_new ();

  g_task_set_task_data (task, GINT_TO_POINTER (what), NULL);
  gtk_file_dialog_set_title (dialog, title);
  gtk_file_dialog_set_initial_folder (dialog, folder);

  if (what == KILN_CHOOSE_SOURCES)
    {
      g_autoptr (GListModel) filters = create_source_filters ();

      gtk_file_dialog_set_filters (dialog, filters);
      gtk_file_dialog_open_multiple (dialog, window, NULL, on_chosen, task);
    }
  else if (what == KILN_CHOOSE_FILE)
    gtk_file_dialog_open (dialog, window, NULL, on_chosen, task);
  else if (what == KILN_CHOOSE_FOLDER)
    gtk_file_dialog_select_folder (dialog, window, NULL, on_chosen, task);
  else
    {
      gtk_file_dialog_set_initial_name (dialog, name);
      gtk_file_dialog_save (dialog, window, NULL, on_chosen, task);
    }
}

#else

static void
on_chosen (GtkFileChooser *chooser, int response, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  g_autoptr (GListModel) files =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_files (chooser) : NULL;

  return_paths (task, files);
  g_object_unref (chooser);
}

static void
run_chooser (GtkWindow *window,
             KilnChoose what,
             const char *title,
             GFile *folder,
             const char *name,
             GTask *task)
{
  static const GtkFileChooserAction actions[] = {
    [KILN_CHOOSE_SOURCES] = GTK_FILE_CHOOSER_ACTION_OPEN,
    [KILN_CHOOSE_FILE] = GTK_FILE_CHOOSER_ACTION_OPEN,
    [KILN_CHOOSE_FOLDER] = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
    [KILN_CHOOSE_NEW_FILE] = GTK_FILE_CHOOSER_ACTION_SAVE,
  };
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new (
      title, window, actions[what], what == KILN_CHOOSE_FOLDER ? _ ("_Select") : NULL, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (dialog);

  if (folder != NULL)
    gtk_file_chooser_set_current_folder (chooser, folder, NULL);

  if (what == KILN_CHOOSE_SOURCES)
    {
      g_autoptr (GListModel) filters = create_source_filters ();

      gtk_file_chooser_set_select_multiple (chooser, TRUE);
      for (guint i = 0; i < g_list_model_get_n_items (filters); i++)
        {
          g_autoptr (GtkFileFilter) filter = g_list_model_get_item (filters, i);

          gtk_file_chooser_add_filter (chooser, filter);
        }
    }
  else if (what == KILN_CHOOSE_NEW_FILE && name != NULL)
    gtk_file_chooser_set_current_name (chooser, name);

  g_signal_connect (dialog, "response", G_CALLBACK (on_chosen), task);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}

#endif

void
kiln_choose_async (GtkWidget *parent,
                   KilnChoose what,
                   const char *title,
                   const char *near,
                   GAsyncReadyCallback callback,
                   gpointer user_data)
{
  g_autoptr (GFile) file = near != NULL ? g_file_new_for_path (near) : NULL;
  g_autoptr (GFile) folder = file != NULL ? g_file_get_parent (file) : NULL;
  g_autofree char *name = near != NULL ? g_filename_display_basename (near) : NULL;

  run_chooser (get_window (parent), what, title, folder, name,
               g_task_new (NULL, NULL, callback, user_data));
}

GStrv
kiln_choose_finish (GAsyncResult *result)
{
  g_auto (GStrv) paths = g_task_propagate_pointer (G_TASK (result), NULL);

  return paths[0] != NULL ? g_steal_pointer (&paths) : NULL;
}
