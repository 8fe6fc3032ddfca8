#include "config.h"

#include "ui/app/kiln-tabs.h"

#include <glib/gi18n.h>

#include "ui/app/kiln-tab-keeper.h"
#include "ui/base/kiln-widgets.h"
#include "ui/documents/kiln-saver.h"
#include "ui/editor/kiln-cooked-page.h"
#include "ui/editor/kiln-cursor.h"
#include "ui/editor/kiln-editor-page.h"
#include "ui/features/lessons/kiln-welcome-page.h"

#define MAX_WAITING 100
#define DOCUMENT_KEY "kiln-document"
#define NAMESAKE_KEY "kiln-has-namesake"

struct _KilnTabs
{
  AdwBin parent_instance;

  GtkStack *stack;
  AdwBin *welcome;
  AdwTabBar *bar;
  KilnFindBar *find_bar;
  KilnLineBar *line_bar;
  AdwTabView *view;

  KilnWorkspace *workspace;
  KilnOpener *opener;
  KilnFrontEditor *front;
  GPtrArray *waiting; /* the KilnDocuments that have no tab yet, or NULL */
  KilnRecents *recents;
  gboolean expecting;
  guint welcome_source;
};

G_DEFINE_FINAL_TYPE (KilnTabs, kiln_tabs, ADW_TYPE_BIN)

static guint reordered_signal;

static KilnDocument *
get_page_document (AdwTabPage *page)
{
  return page != NULL ? g_object_get_data (G_OBJECT (adw_tab_page_get_child (page)), DOCUMENT_KEY)
                      : NULL;
}

/* A document's editor is made when its tab is first shown, since GTK spends time on every hidden
 * editor whenever another comes or goes. */
static GtkWidget *
ensure_content (KilnTabs *self, AdwTabPage *page)
{
  GtkWidget *child = adw_tab_page_get_child (page);
  KilnDocument *document = get_page_document (page);

  if (document == NULL)
    return child;

  if (adw_bin_get_child (ADW_BIN (child)) == NULL && self->workspace != NULL)
    adw_bin_set_child (ADW_BIN (child),
                       kiln_editor_page_new (kiln_workspace_get_programs (self->workspace),
                                             kiln_workspace_get_scheduler (self->workspace),
                                             kiln_workspace_get_problems (self->workspace),
                                             kiln_workspace_get_file_memory (self->workspace),
                                             document));
  return adw_bin_get_child (ADW_BIN (child));
}

static AdwTabPage *
find_page_of_type (KilnTabs *self, GType type)
{
  for (int i = 0; i < adw_tab_view_get_n_pages (self->view); i++)
    {
      AdwTabPage *page = adw_tab_view_get_nth_page (self->view, i);

      if (G_OBJECT_TYPE (adw_tab_page_get_child (page)) == type)
        return page;
    }
  return NULL;
}

static AdwTabPage *
find_page (KilnTabs *self, KilnDocument *document)
{
  for (int i = 0; i < adw_tab_view_get_n_pages (self->view); i++)
    if (get_page_document (adw_tab_view_get_nth_page (self->view, i)) == document)
      return adw_tab_view_get_nth_page (self->view, i);
  return NULL;
}

static void
name_close_buttons (KilnTabs *self)
{
  kiln_name_inner_buttons (self->bar, _ ("Close Tab"));
}

static AdwTabPage *
add_page (KilnTabs *self, GtkWidget *child)
{
  AdwTabPage *page = adw_tab_view_append (self->view, child);

  name_close_buttons (self);
  return page;
}

static void
select_page (KilnTabs *self, AdwTabPage *page)
{
  adw_tab_view_set_selected_page (self->view, page);
  gtk_widget_grab_focus (ensure_content (self, page));
}

static char *
dup_title (AdwTabPage *page, const char *path)
{
  KilnDocument *document = get_page_document (page);
  const char *mark = kiln_document_is_modified (document) ? "• " : "";
  g_autofree char *parent = g_path_get_dirname (path);
  g_autofree char *folder = g_path_get_basename (parent);

  return g_object_get_data (G_OBJECT (page), NAMESAKE_KEY) != NULL
             ? g_strconcat (mark, folder, "/", kiln_document_get_title (document), NULL)
             : g_strconcat (mark, kiln_document_get_title (document), NULL);
}

static void
update_title (AdwTabPage *page)
{
  KilnDocument *document = get_page_document (page);
  g_autofree char *path = g_filename_display_name (kiln_document_get_path (document));
  g_autofree char *title = dup_title (page, path);
  g_autofree char *tooltip = g_markup_escape_text (
      kiln_document_is_untitled (document) ? kiln_document_get_title (document) : path, -1);

  adw_tab_page_set_title (page, title);
  adw_tab_page_set_tooltip (page, tooltip);
}

/* Files of one name, such as the sources of a capture, are told apart by their folders. */
static void
mark_namesakes (KilnTabs *self)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) repeated = g_hash_table_new (g_str_hash, g_str_equal);
  int n_pages = adw_tab_view_get_n_pages (self->view);

  for (int i = 0; i < n_pages; i++)
    {
      KilnDocument *document = get_page_document (adw_tab_view_get_nth_page (self->view, i));
      gpointer title = document != NULL ? (gpointer) kiln_document_get_title (document) : NULL;

      if (title != NULL && !g_hash_table_add (seen, title))
        g_hash_table_add (repeated, title);
    }
  for (int i = 0; i < n_pages; i++)
    {
      AdwTabPage *page = adw_tab_view_get_nth_page (self->view, i);
      KilnDocument *document = get_page_document (page);
      gpointer mark = GINT_TO_POINTER (
          document != NULL && g_hash_table_contains (repeated, kiln_document_get_title (document)));

      if (mark == g_object_get_data (G_OBJECT (page), NAMESAKE_KEY))
        continue;
      g_object_set_data (G_OBJECT (page), NAMESAKE_KEY, mark);
      update_title (page);
    }
}

static void
add_editor (KilnTabs *self, KilnDocument *document)
{
  GtkWidget *holder = adw_bin_new ();
  AdwTabPage *page;

  g_object_set_data_full (G_OBJECT (holder), DOCUMENT_KEY, g_object_ref (document), g_object_unref);
  page = adw_tab_view_append (self->view, holder);
  g_signal_connect_object (document, "modified-changed", G_CALLBACK (update_title), page,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "notify::path", G_CALLBACK (update_title), page,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "notify::path", G_CALLBACK (mark_namesakes), self,
                           G_CONNECT_SWAPPED);
  update_title (page);
}

static void
add_waiting (KilnTabs *self)
{
  g_autoptr (GPtrArray) documents = NULL;

  if (self->waiting == NULL)
    return;

  documents = g_steal_pointer (&self->waiting);
  for (guint i = 0; i < documents->len; i++)
    add_editor (self, g_ptr_array_index (documents, i));
  mark_namesakes (self);
  name_close_buttons (self);
}

/* The bar lays out all of its tabs for each frame in which one is new, so files that are opened
 * together get their tabs in groups. */
static void
on_documents_changed (KilnTabs *self,
                      guint position,
                      guint removed,
                      guint added,
                      GListModel *documents)
{
  if (added == 0 || self->opener == NULL)
    return;

  if (self->waiting == NULL)
    self->waiting = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = position; i < position + added; i++)
    g_ptr_array_add (self->waiting, g_list_model_get_item (documents, i));

  if (!kiln_opener_is_busy (self->opener) || adw_tab_view_get_n_pages (self->view) == 0 ||
      self->waiting->len >= MAX_WAITING)
    add_waiting (self);
}

static void
on_reveal (KilnTabs *self, KilnDocument *document, const KilnPosition *position)
{
  AdwTabPage *welcome = find_page_of_type (self, KILN_TYPE_WELCOME_PAGE);
  AdwTabPage *page;

  add_waiting (self);
  page = find_page (self, document);

  /* The bar scrolls to each tab that is opened, and back only if the selection changes. */
  if (position->line == 0 && adw_tab_page_get_selected (page) &&
      adw_tab_bar_get_is_overflowing (self->bar))
    adw_tab_view_select_next_page (self->view);

  select_page (self, page);
  if (welcome != NULL)
    adw_tab_view_close_page (self->view, welcome);
  if (position->line > 0)
    kiln_cursor_go_to (kiln_tabs_get_view (self), *position);
}

static void
on_page_reordered (KilnTabs *self)
{
  g_signal_emit (self, reordered_signal, 0);
}

static void
make_welcome (gpointer user_data)
{
  KilnTabs *self = user_data;

  self->welcome_source = 0;
  if (adw_bin_get_child (self->welcome) != NULL || adw_tab_view_get_n_pages (self->view) > 0 ||
      self->expecting || kiln_opener_is_busy (self->opener))
    return;

  adw_bin_set_child (self->welcome, kiln_welcome_page_new (self->recents, FALSE));
  gtk_widget_grab_focus (adw_bin_get_child (self->welcome));
}

/* It is made only once no tab is coming, so that a start with a file does not pay for it. */
static void
queue_welcome (KilnTabs *self)
{
  if (self->welcome_source == 0 && self->workspace != NULL)
    self->welcome_source = g_idle_add_once (make_welcome, self);
}

static void
on_selected_page_changed (KilnTabs *self)
{
  gboolean had_focus = gtk_widget_get_focus_child (GTK_WIDGET (self->view)) != NULL;

  if (self->workspace == NULL)
    return;

  /* An editor may ask for a new size during its first layout. If the view were then only passing
   * the layout on, while its parent was being laid out, GTK would leave it blank. */
  gtk_widget_queue_resize (GTK_WIDGET (self->view));
  if (had_focus)
    kiln_tabs_focus_editor (self);

  /* GTK 4.8 may never free a widget that is hidden with the focus in it. */
  if (had_focus && adw_tab_view_get_selected_page (self->view) == NULL)
    gtk_root_set_focus (gtk_widget_get_root (GTK_WIDGET (self)), NULL);
  gtk_stack_set_visible_child_name (
      self->stack, adw_tab_view_get_selected_page (self->view) != NULL ? "tabs" : "welcome");
  kiln_find_bar_set_view (self->find_bar, kiln_tabs_get_view (self));
  kiln_front_editor_set_view (self->front, kiln_tabs_get_view (self));
  queue_welcome (self);
}

static void
finish_closing (KilnTabs *self, AdwTabPage *page, gboolean confirmed)
{
  g_autoptr (KilnDocument) document = NULL;

  g_set_object (&document, get_page_document (page));
  adw_tab_view_close_page_finish (self->view, page, confirmed);
  mark_namesakes (self);
  if (confirmed && document != NULL)
    kiln_document_list_remove (kiln_workspace_get_documents (self->workspace), document);
  if (adw_tab_view_get_selected_page (self->view) != NULL)
    select_page (self, adw_tab_view_get_selected_page (self->view));

  /* A lone file goes with its tab, and the project that comes back has not followed the tabs. */
  if (confirmed && document != NULL && kiln_tabs_get_document (self) != NULL)
    kiln_program_list_follow (kiln_workspace_get_programs (self->workspace),
                              kiln_document_get_path (kiln_tabs_get_document (self)));
}

static void
on_close_confirmed (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (AdwTabPage) page = user_data;

  finish_closing (KILN_TABS (source), page, kiln_saver_confirm_loss_finish (result));
}

static gboolean
on_close_page (KilnTabs *self, AdwTabPage *page)
{
  KilnDocument *document = get_page_document (page);
  g_autoptr (GPtrArray) unsaved = g_ptr_array_new_with_free_func (g_object_unref);

  if (document == NULL || !kiln_document_is_modified (document))
    finish_closing (self, page, TRUE);
  else
    {
      g_ptr_array_add (unsaved, g_object_ref (document));
      kiln_saver_confirm_loss_async (kiln_workspace_get_saver (self->workspace), GTK_WIDGET (self),
                                     unsaved, on_close_confirmed, g_object_ref (page));
    }
  return GDK_EVENT_STOP;
}

static void
kiln_tabs_dispose (GObject *object)
{
  KilnTabs *self = KILN_TABS (object);

  g_clear_handle_id (&self->welcome_source, g_source_remove);
  g_clear_pointer (&self->waiting, g_ptr_array_unref);
  g_clear_object (&self->recents);

  /* Features keep the front editor, which must not report the views' end to a half-freed window. */
  if (self->front != NULL)
    g_object_run_dispose (G_OBJECT (self->front));
  g_clear_object (&self->front);
  g_clear_object (&self->opener);
  g_clear_object (&self->workspace);

  G_OBJECT_CLASS (kiln_tabs_parent_class)->dispose (object);
}

static void
kiln_tabs_class_init (KilnTabsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_tabs_dispose;

  reordered_signal = g_signal_new ("reordered", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                                   NULL, NULL, NULL, G_TYPE_NONE, 0);

  g_type_ensure (KILN_TYPE_FIND_BAR);
  g_type_ensure (KILN_TYPE_LINE_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, "/clkiln/app/kiln-tabs.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnTabs, stack);
  gtk_widget_class_bind_template_child (widget_class, KilnTabs, welcome);
  gtk_widget_class_bind_template_child (widget_class, KilnTabs, bar);
  gtk_widget_class_bind_template_child (widget_class, KilnTabs, find_bar);
  gtk_widget_class_bind_template_child (widget_class, KilnTabs, line_bar);
  gtk_widget_class_bind_template_child (widget_class, KilnTabs, view);
  gtk_widget_class_bind_template_callback (widget_class, on_page_reordered);
  gtk_widget_class_bind_template_callback (widget_class, on_close_page);
  gtk_widget_class_bind_template_callback (widget_class, on_selected_page_changed);
}

static void
kiln_tabs_init (KilnTabs *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  kiln_tab_keeper_install (self->bar);

  /* These belong to the text, which Ctrl+Tab leaves. */
  adw_tab_view_remove_shortcuts (
      self->view, ADW_TAB_VIEW_SHORTCUT_CONTROL_TAB | ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_TAB |
                      ADW_TAB_VIEW_SHORTCUT_CONTROL_HOME | ADW_TAB_VIEW_SHORTCUT_CONTROL_END |
                      ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_HOME |
                      ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_END);

  self->front = kiln_front_editor_new ();
}

void
kiln_tabs_bind (KilnTabs *self, KilnWorkspace *workspace, KilnOpener *opener)
{
  GListModel *documents = G_LIST_MODEL (kiln_workspace_get_documents (workspace));

  self->workspace = g_object_ref (workspace);
  self->opener = g_object_ref (opener);
  g_signal_connect_object (documents, "items-changed", G_CALLBACK (on_documents_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (kiln_workspace_get_documents (workspace), "reveal",
                           G_CALLBACK (on_reveal), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (opener, "batch-ended", G_CALLBACK (add_waiting), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (opener, "failed", G_CALLBACK (queue_welcome), self, G_CONNECT_SWAPPED);
  on_documents_changed (self, 0, 0, g_list_model_get_n_items (documents), documents);
  queue_welcome (self);
}

void
kiln_tabs_set_recents (KilnTabs *self, KilnRecents *recents)
{
  g_set_object (&self->recents, recents);
}

void
kiln_tabs_set_expecting (KilnTabs *self, gboolean expecting)
{
  self->expecting = expecting;
  queue_welcome (self);
}

void
kiln_tabs_show_welcome (KilnTabs *self)
{
  AdwTabPage *page = find_page_of_type (self, KILN_TYPE_WELCOME_PAGE);

  if (adw_tab_view_get_n_pages (self->view) == 0)
    return;

  if (page == NULL)
    {
      page = add_page (self, kiln_welcome_page_new (self->recents, TRUE));
      adw_tab_page_set_title (page, _ ("Welcome"));
    }
  select_page (self, page);
}

KilnDocument *
kiln_tabs_get_document (KilnTabs *self)
{
  return get_page_document (adw_tab_view_get_selected_page (self->view));
}

GtkTextView *
kiln_tabs_get_view (KilnTabs *self)
{
  AdwTabPage *page = adw_tab_view_get_selected_page (self->view);
  GtkWidget *child = page != NULL ? ensure_content (self, page) : NULL;

  if (KILN_IS_COOKED_PAGE (child))
    return kiln_cooked_page_get_view (KILN_COOKED_PAGE (child));
  return KILN_IS_EDITOR_PAGE (child) ? kiln_editor_page_get_view (KILN_EDITOR_PAGE (child)) : NULL;
}

void
kiln_tabs_focus_editor (KilnTabs *self)
{
  GtkTextView *view = kiln_tabs_get_view (self);

  if (view != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (view));
}

GPtrArray *
kiln_tabs_dup_documents (KilnTabs *self)
{
  GPtrArray *documents = g_ptr_array_new_with_free_func (g_object_unref);

  for (int i = 0; i < adw_tab_view_get_n_pages (self->view); i++)
    {
      KilnDocument *document = get_page_document (adw_tab_view_get_nth_page (self->view, i));

      if (document != NULL)
        g_ptr_array_add (documents, g_object_ref (document));
    }
  for (guint i = 0; self->waiting != NULL && i < self->waiting->len; i++)
    g_ptr_array_add (documents, g_object_ref (g_ptr_array_index (self->waiting, i)));
  return documents;
}

KilnFrontEditor *
kiln_tabs_get_front (KilnTabs *self)
{
  return self->front;
}

KilnFindBar *
kiln_tabs_get_find_bar (KilnTabs *self)
{
  return self->find_bar;
}

KilnLineBar *
kiln_tabs_get_line_bar (KilnTabs *self)
{
  return self->line_bar;
}

void
kiln_tabs_close_selected (KilnTabs *self)
{
  AdwTabPage *page = adw_tab_view_get_selected_page (self->view);

  if (page != NULL)
    adw_tab_view_close_page (self->view, page);
}

void
kiln_tabs_toggle_cooked (KilnTabs *self)
{
  KilnDocument *document = kiln_tabs_get_document (self);
  AdwTabPage *page = find_page_of_type (self, KILN_TYPE_COOKED_PAGE);
  GtkTextView *view = kiln_tabs_get_view (self);

  if (page != NULL && adw_tab_page_get_selected (page))
    {
      kiln_cooked_page_go_to_source (KILN_COOKED_PAGE (adw_tab_page_get_child (page)));
      return;
    }

  if (page == NULL)
    {
      page = add_page (self, kiln_cooked_page_new (kiln_workspace_get_documents (self->workspace),
                                                   kiln_workspace_get_scheduler (self->workspace),
                                                   self->opener));
      adw_tab_page_set_title (page, _ ("Cooked"));
    }
  select_page (self, page);
  if (document != NULL)
    kiln_cooked_page_go_to (KILN_COOKED_PAGE (adw_tab_page_get_child (page)),
                            kiln_document_get_path (document),
                            kiln_cursor_get_position (view).line);
}
