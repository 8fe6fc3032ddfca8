#include "config.h"

#include "ui/features/capture/kiln-capture-page.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-focus.h"
#include "ui/base/kiln-name-list.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/capture/kiln-capture-row.h"

#define PROGRESS_INTERVAL_MS 150

struct _KilnCapturePage
{
  AdwBin parent_instance;

  GtkEditable *search;
  GtkDropDown *device;
  GtkButton *replay_button;
  GtkWidget *about_button;
  GtkLabel *about;
  GtkProgressBar *progress;
  GtkLabel *headline;
  GtkLabel *counts;
  GtkButton *culprit_button;
  GtkWidget *log_button;
  GtkWidget *nothing;
  GtkListView *list;
  GtkSingleSelection *selection;
  GtkFilterListModel *matches;

  KilnCaptureBrowser *browser;
  KilnOpenCapture *capture;
  GPtrArray *devices; /* These are the KilnDevices of the drop-down. */
  GStrv words;
  guint update_id;
};

G_DEFINE_FINAL_TYPE (KilnCapturePage, kiln_capture_page, ADW_TYPE_BIN)

static gboolean
is_match (gpointer item, gpointer self)
{
  return kiln_capture_item_matches (item, (const char *const *) KILN_CAPTURE_PAGE (self)->words);
}

static void
show_status (KilnCapturePage *self)
{
  KilnCaptureItem *culprit = kiln_open_capture_get_culprit (self->capture);
  gboolean is_stale = kiln_open_capture_is_stale (self->capture);
  g_autofree char *headline = kiln_open_capture_dup_headline (self->capture);
  g_autofree char *counts = kiln_open_capture_dup_counts (self->capture);
  const char *offer =
      culprit != NULL && kiln_capture_item_differs (culprit) ? _ ("Show Where") : _ ("Show");

  kiln_label_show_text (self->headline, headline);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->headline), headline);
  gtk_label_set_text (self->counts,
                      is_stale ? _ ("Out of date: a source, an option, a set-up or the device has "
                                    "changed since this replay.")
                               : counts);
  kiln_widget_set_style (self->headline, "dim-label", is_stale);
  kiln_widget_set_style (self->list, "stale", is_stale);
  gtk_widget_set_visible (GTK_WIDGET (self->culprit_button), culprit != NULL);
  gtk_button_set_label (self->culprit_button, offer);
  kiln_set_accessible_name (self->culprit_button, offer);
}

static void
update (KilnCapturePage *self)
{
  KilnCaptureItem *item = gtk_single_selection_get_selected_item (self->selection);
  const KilnRecordedBuild *build = item != NULL ? kiln_capture_item_get_build (item) : NULL;
  gboolean is_replaying;
  const char *action;

  if (self->capture == NULL)
    return;

  is_replaying = kiln_open_capture_is_replaying (self->capture);
  action = is_replaying ? _ ("Stop") : _ ("Replay");
  gtk_button_set_label (self->replay_button, action);
  kiln_set_accessible_name (self->replay_button, action);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self->replay_button), !is_replaying);
  gtk_widget_set_sensitive (
      GTK_WIDGET (self->replay_button),
      is_replaying || (self->devices->len > 0 && kiln_open_capture_has_launches (self->capture)));
  gtk_widget_set_visible (GTK_WIDGET (self->progress), is_replaying);
  gtk_progress_bar_set_fraction (self->progress, kiln_open_capture_get_progress (self->capture));
  gtk_widget_set_visible (self->log_button, build != NULL && build->log != NULL);
  gtk_widget_set_visible (self->nothing, item == NULL && self->words != NULL);
  show_status (self);
}

/* The outcomes of a replay can be searched for, so they change what matches. */
static void
catch_up (gpointer user_data)
{
  KilnCapturePage *self = user_data;

  g_clear_handle_id (&self->update_id, g_source_remove);
  if (self->words != NULL)
    gtk_filter_changed (gtk_filter_list_model_get_filter (self->matches),
                        GTK_FILTER_CHANGE_DIFFERENT);
  update (self);
}

static void
on_capture_changed (KilnCapturePage *self)
{
  if (!kiln_open_capture_is_replaying (self->capture))
    catch_up (self);
  else if (self->update_id == 0)
    self->update_id = g_timeout_add_once (PROGRESS_INTERVAL_MS, catch_up, self);
}

static void
on_search_changed (KilnCapturePage *self)
{
  const char *text = gtk_editable_get_text (self->search);
  g_autoptr (GtkCustomFilter) filter =
      *text != '\0' ? gtk_custom_filter_new (is_match, self, NULL) : NULL;

  g_strfreev (self->words);
  self->words = *text != '\0' ? g_strsplit (text, " ", -1) : NULL;
  gtk_filter_list_model_set_filter (self->matches, GTK_FILTER (filter));
  update (self);
}

static void
clear_search (KilnCapturePage *self)
{
  gtk_editable_set_text (self->search, "");
  on_search_changed (self);
}

static void
open_selected (KilnCapturePage *self)
{
  KilnCaptureItem *item = gtk_single_selection_get_selected_item (self->selection);

  if (item != NULL)
    kiln_capture_browser_open (self->browser, item);
}

/* The entry tells of a change only after a pause, which Enter may come before. */
static void
open_match (KilnCapturePage *self)
{
  on_search_changed (self);
  open_selected (self);
}

static void
open_position (KilnCapturePage *self, guint position)
{
  gtk_single_selection_set_selected (self->selection, position);
  open_selected (self);
}

static void
open_culprit (KilnCapturePage *self)
{
  KilnCaptureItem *culprit = kiln_open_capture_get_culprit (self->capture);
  GListStore *items = G_LIST_STORE (kiln_open_capture_get_items (self->capture));
  guint position;

  if (culprit == NULL || !g_list_store_find (items, culprit, &position))
    return;

  clear_search (self);
  gtk_widget_activate_action (GTK_WIDGET (self->list), "list.scroll-to-item", "u", position);
  open_position (self, position);
}

static void
explain_log (KilnCapturePage *self)
{
  kiln_capture_browser_open_log (self->browser,
                                 gtk_single_selection_get_selected_item (self->selection));
}

static void
replay_or_stop (KilnCapturePage *self)
{
  if (kiln_open_capture_is_replaying (self->capture))
    kiln_open_capture_stop (self->capture);
  else
    kiln_open_capture_replay (self->capture,
                              self->devices->pdata[gtk_drop_down_get_selected (self->device)]);
  catch_up (self);
}

static void
describe (KilnCapturePage *self)
{
  g_autofree char *text = kiln_open_capture_describe (self->capture);

  gtk_label_set_text (self->about, text);
}

/* With several devices ticked, the user chooses the one to replay on. A device that has just been
 * ticked is the likeliest. */
static void
list_devices (KilnCapturePage *self)
{
  GPtrArray *chosen =
      kiln_device_selection_get_runners (kiln_capture_browser_get_devices (self->browser));
  g_autoptr (GPtrArray) old = self->devices;
  g_autoptr (GPtrArray) labels = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  guint selected = 0;

  self->devices = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < chosen->len; i++)
    {
      g_ptr_array_add (self->devices, g_object_ref (chosen->pdata[i]));
      g_ptr_array_add (labels, (gpointer) kiln_device_get_label (chosen->pdata[i]));
    }
  if (old->len > 0)
    g_ptr_array_find (chosen, old->pdata[gtk_drop_down_get_selected (self->device)], &selected);
  for (guint i = 0; chosen->len == old->len + 1 && i < chosen->len; i++)
    if (!g_ptr_array_find (old, chosen->pdata[i], NULL))
      selected = i;
  kiln_drop_down_list_names (self->device, (const char *const *) labels->pdata);
  gtk_drop_down_set_selected (self->device, selected);
  gtk_widget_set_visible (GTK_WIDGET (self->device), chosen->len > 1);
  update (self);
}

static void
on_switched (KilnCapturePage *self)
{
  if (self->capture != NULL)
    g_signal_handlers_disconnect_by_data (self->capture, self);
  g_set_object (&self->capture, kiln_capture_browser_get_current (self->browser));
  gtk_filter_list_model_set_model (
      self->matches, self->capture != NULL ? kiln_open_capture_get_items (self->capture) : NULL);
  if (self->capture == NULL)
    return;

  g_signal_connect_object (self->capture, "changed", G_CALLBACK (on_capture_changed), self,
                           G_CONNECT_SWAPPED);
  clear_search (self);
}

static gboolean
enter_list (GtkWidget *search, GVariant *arguments, gpointer self)
{
  return gtk_widget_child_focus (GTK_WIDGET (KILN_CAPTURE_PAGE (self)->list), GTK_DIR_TAB_FORWARD);
}

static gboolean
kiln_capture_page_grab_focus (GtkWidget *widget)
{
  GtkEditable *search = KILN_CAPTURE_PAGE (widget)->search;

  if (!gtk_widget_grab_focus (GTK_WIDGET (search)))
    return FALSE;
  gtk_editable_select_region (search, 0, -1);
  return TRUE;
}

static void
kiln_capture_page_dispose (GObject *object)
{
  KilnCapturePage *self = KILN_CAPTURE_PAGE (object);

  g_clear_handle_id (&self->update_id, g_source_remove);
  g_clear_object (&self->capture);

  G_OBJECT_CLASS (kiln_capture_page_parent_class)->dispose (object);
}

static void
kiln_capture_page_finalize (GObject *object)
{
  KilnCapturePage *self = KILN_CAPTURE_PAGE (object);

  g_object_unref (self->browser);
  g_ptr_array_unref (self->devices);
  g_strfreev (self->words);

  G_OBJECT_CLASS (kiln_capture_page_parent_class)->finalize (object);
}

static void
kiln_capture_page_class_init (KilnCapturePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_capture_page_dispose;
  G_OBJECT_CLASS (klass)->finalize = kiln_capture_page_finalize;
  widget_class->grab_focus = kiln_capture_page_grab_focus;
  widget_class->focus = kiln_focus_children;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/capture/kiln-capture-page.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnCapturePage, search);
  gtk_widget_class_bind_template_child (widget_class, KilnCapturePage, device);
  gtk_widget_class_bind_template_child (widget_class, KilnCapturePage, replay_button);
  gtk_widget_class_bind_template_child (widget_class, KilnCapturePage, about_button);
  gtk_widget_class_bind_template_child (widget_class, KilnCapturePage, about);
  gtk_widget_class_bind_template_child (widget_class, KilnCapturePage, progress);
  gtk_widget_class_bind_template_child (widget_class, KilnCapturePage, headline);
  gtk_widget_class_bind_template_child (widget_class, KilnCapturePage, counts);
  gtk_widget_class_bind_template_child (widget_class, KilnCapturePage, culprit_button);
  gtk_widget_class_bind_template_child (widget_class, KilnCapturePage, log_button);
  gtk_widget_class_bind_template_child (widget_class, KilnCapturePage, nothing);
  gtk_widget_class_bind_template_child (widget_class, KilnCapturePage, list);
  gtk_widget_class_bind_template_child (widget_class, KilnCapturePage, selection);
  gtk_widget_class_bind_template_child (widget_class, KilnCapturePage, matches);
  gtk_widget_class_bind_template_callback (widget_class, describe);
  gtk_widget_class_bind_template_callback (widget_class, explain_log);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, open_culprit);
  gtk_widget_class_bind_template_callback (widget_class, open_position);
  gtk_widget_class_bind_template_callback (widget_class, open_match);
  gtk_widget_class_bind_template_callback (widget_class, replay_or_stop);
  gtk_widget_class_bind_template_callback (widget_class, update);
}

static void
kiln_capture_page_init (KilnCapturePage *self)
{
  g_autoptr (GtkListItemFactory) factory = kiln_capture_row_factory_new ();
  GtkEventController *keys = gtk_shortcut_controller_new ();

  self->devices = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_list_view_set_factory (self->list, factory);
  kiln_list_leave_on_tab (self->list);
  kiln_name_inner_buttons (self->device, _ ("Device to Replay On"));
  kiln_name_inner_buttons (self->about_button, _ ("About This Capture"));

  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Down, 0),
                        gtk_callback_action_new (enter_list, self, NULL)));
  gtk_widget_add_controller (GTK_WIDGET (self->search), keys);
}

GtkWidget *
kiln_capture_page_new (KilnCaptureBrowser *browser)
{
  KilnCapturePage *self = g_object_new (KILN_TYPE_CAPTURE_PAGE, NULL);

  self->browser = g_object_ref (browser);
  g_signal_connect_object (browser, "switched", G_CALLBACK (on_switched), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (kiln_capture_browser_get_devices (browser), "changed",
                           G_CALLBACK (list_devices), self, G_CONNECT_SWAPPED);
  list_devices (self);
  on_switched (self);
  return GTK_WIDGET (self);
}
