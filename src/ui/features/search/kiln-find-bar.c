#include "config.h"

#include "ui/features/search/kiln-find-bar.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-widgets.h"
#include "ui/editor/kiln-cursor.h"
#include "ui/features/search/kiln-search-entry.h"
#include "workbench/files/kiln-cancellable.h"

struct _KilnFindBar
{
  AdwBin parent_instance;

  KilnSearchEntry *entry;
  GtkLabel *count;
  GtkToggleButton *replace_button;
  GtkEditable *replacement;
  GtkWidget *replace_buttons;
  GtkLabel *error;

  GtkTextView *view;               /* weak */
  GtkSourceSearchContext *context; /* only while the bar is open */
  GCancellable *seeking;
};

G_DEFINE_FINAL_TYPE (KilnFindBar, kiln_find_bar, ADW_TYPE_BIN)

static GtkTextBuffer *
get_buffer (KilnFindBar *self)
{
  return GTK_TEXT_BUFFER (gtk_source_search_context_get_buffer (self->context));
}

static gboolean
has_text (KilnFindBar *self)
{
  return gtk_source_search_settings_get_search_text (kiln_search_entry_get_query (self->entry)) !=
         NULL;
}

static void
update_status (KilnFindBar *self)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;
  GtkTextIter start, end;
  int count, position;

  if (self->context == NULL)
    return;

  gtk_text_buffer_get_selection_bounds (get_buffer (self), &start, &end);
  error = gtk_source_search_context_get_regex_error (self->context);
  count = gtk_source_search_context_get_occurrences_count (self->context);
  position = gtk_source_search_context_get_occurrence_position (self->context, &start, &end);

  if (!has_text (self) || error != NULL || count < 0)
    text = g_strdup ("");
  else if (count == 0)
    text = g_strdup (_ ("No matches"));
  else if (position > 0)
    /* Translators: which match is selected, and how many there are. */
    text = g_strdup_printf (_ ("%d of %d"), position, count);
  else
    text = g_strdup_printf (ngettext ("%d match", "%d matches", count), count);

  gtk_label_set_text (self->count, text);
  kiln_search_entry_show_error (self->entry, self->error, error != NULL ? error->message : NULL);
}

static void
update_replacing (KilnFindBar *self)
{
  gboolean editable = self->view != NULL && gtk_text_view_get_editable (self->view);
  gboolean replacing = editable && gtk_toggle_button_get_active (self->replace_button);

  gtk_widget_set_sensitive (GTK_WIDGET (self->replace_button), editable);
  gtk_widget_set_visible (GTK_WIDGET (self->replacement), replacing);
  gtk_widget_set_visible (self->replace_buttons, replacing);
}

static void
update_context (KilnFindBar *self)
{
  GtkTextBuffer *buffer = self->view != NULL && gtk_widget_get_visible (GTK_WIDGET (self))
                              ? gtk_text_view_get_buffer (self->view)
                              : NULL;

  if (self->context != NULL)
    {
      kiln_cancellable_clear (&self->seeking);

      /* The Cooked tab frees its buffer when it gets a new one. */
      if (get_buffer (self) != NULL)
        g_signal_handlers_disconnect_by_data (get_buffer (self), self);
      g_signal_handlers_disconnect_by_data (self->context, self);
      gtk_source_search_context_set_highlight (self->context, FALSE);
      g_clear_object (&self->context);
    }
  if (buffer == NULL)
    return;

  self->context = gtk_source_search_context_new (GTK_SOURCE_BUFFER (buffer),
                                                 kiln_search_entry_get_query (self->entry));
  g_signal_connect_object (self->context, "notify", G_CALLBACK (update_status), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (buffer, "cursor-moved", G_CALLBACK (update_status), self,
                           G_CONNECT_SWAPPED);
  update_status (self);
}

static void
select_match (KilnFindBar *self, const GtkTextIter *start, const GtkTextIter *end)
{
  gtk_text_buffer_select_range (get_buffer (self), start, end);
  kiln_cursor_reveal (self->view);
  update_status (self);
}

/* Whatever ends the bar or its context cancels, so a match means that both are still there. */
static void
on_next_found (GObject *source, GAsyncResult *result, gpointer user_data)
{
  GtkTextIter start, end;

  if (gtk_source_search_context_forward_finish (GTK_SOURCE_SEARCH_CONTEXT (source), result, &start,
                                                &end, NULL, NULL))
    select_match (user_data, &start, &end);
}

static void
on_previous_found (GObject *source, GAsyncResult *result, gpointer user_data)
{
  GtkTextIter start, end;

  if (gtk_source_search_context_backward_finish (GTK_SOURCE_SEARCH_CONTEXT (source), result, &start,
                                                 &end, NULL, NULL))
    select_match (user_data, &start, &end);
}

static void
seek (KilnFindBar *self, const GtkTextIter *from, gboolean forward)
{
  kiln_cancellable_renew (&self->seeking);
  if (forward)
    gtk_source_search_context_forward_async (self->context, from, self->seeking, on_next_found,
                                             self);
  else
    gtk_source_search_context_backward_async (self->context, from, self->seeking, on_previous_found,
                                              self);
}

static gboolean
seek_from_selection (gpointer user_data)
{
  KilnFindBar *self = user_data;
  GtkTextIter start;

  if (self->context != NULL && has_text (self))
    {
      gtk_text_buffer_get_selection_bounds (get_buffer (self), &start, NULL);
      seek (self, &start, TRUE);
    }
  update_status (self);
  return G_SOURCE_REMOVE;
}

/* The context hears of the change after the bar does. */
static void
on_query_changed (KilnFindBar *self)
{
  kiln_cancellable_clear (&self->seeking);
  g_idle_add_full (G_PRIORITY_HIGH, seek_from_selection, g_object_ref (self), g_object_unref);
}

static void
find_next (KilnFindBar *self)
{
  kiln_find_bar_step (self, TRUE);
}

static void
find_previous (KilnFindBar *self)
{
  kiln_find_bar_step (self, FALSE);
}

/* With no match selected, it only goes to the next one, so that the user sees what will change. */
static void
replace_one (KilnFindBar *self)
{
  g_autoptr (GError) error = NULL;
  GtkTextIter start, end;

  if (self->context == NULL)
    return;

  if (gtk_text_buffer_get_selection_bounds (get_buffer (self), &start, &end) &&
      gtk_source_search_context_replace (self->context, &start, &end,
                                         gtk_editable_get_text (self->replacement), -1, &error))
    gtk_text_buffer_place_cursor (get_buffer (self), &end);

  if (error != NULL)
    kiln_label_show_text (self->error, error->message);
  else
    find_next (self);
}

static void
replace_all (KilnFindBar *self)
{
  g_autoptr (GError) error = NULL;
  guint count;

  if (self->context == NULL)
    return;

  count = gtk_source_search_context_replace_all (
      self->context, gtk_editable_get_text (self->replacement), -1, &error);
  if (error != NULL)
    kiln_label_show_text (self->error, error->message);
  else
    kiln_show_toast (GTK_WIDGET (self),
                     ngettext ("Replaced %u match", "Replaced %u matches", count), count);
}

static void
close_bar (KilnFindBar *self)
{
  if (self->view != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self->view));
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  update_context (self);
}

static gboolean
on_escape (GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
  close_bar (KILN_FIND_BAR (widget));
  return TRUE;
}

static gboolean
on_shift_return (GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
  find_previous (KILN_FIND_BAR (widget));
  return TRUE;
}

static void
kiln_find_bar_dispose (GObject *object)
{
  KilnFindBar *self = KILN_FIND_BAR (object);

  g_clear_weak_pointer (&self->view);
  update_context (self);

  G_OBJECT_CLASS (kiln_find_bar_parent_class)->dispose (object);
}

static void
kiln_find_bar_class_init (KilnFindBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_find_bar_dispose;

  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, on_escape, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Return, GDK_SHIFT_MASK, on_shift_return,
                                NULL);

  g_type_ensure (KILN_TYPE_SEARCH_ENTRY);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/search/kiln-find-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnFindBar, entry);
  gtk_widget_class_bind_template_child (widget_class, KilnFindBar, count);
  gtk_widget_class_bind_template_child (widget_class, KilnFindBar, replace_button);
  gtk_widget_class_bind_template_child (widget_class, KilnFindBar, replacement);
  gtk_widget_class_bind_template_child (widget_class, KilnFindBar, replace_buttons);
  gtk_widget_class_bind_template_child (widget_class, KilnFindBar, error);
  gtk_widget_class_bind_template_callback (widget_class, close_bar);
  gtk_widget_class_bind_template_callback (widget_class, find_next);
  gtk_widget_class_bind_template_callback (widget_class, find_previous);
  gtk_widget_class_bind_template_callback (widget_class, on_query_changed);
  gtk_widget_class_bind_template_callback (widget_class, replace_all);
  gtk_widget_class_bind_template_callback (widget_class, replace_one);
  gtk_widget_class_bind_template_callback (widget_class, update_replacing);
  gtk_widget_class_bind_template_callback (widget_class, update_status);
}

static void
kiln_find_bar_init (KilnFindBar *self)
{
  /* Escape closes the bar from the text too, once nothing there wants it. */
  GtkEventController *shortcuts = gtk_shortcut_controller_new ();

  gtk_shortcut_controller_set_scope (GTK_SHORTCUT_CONTROLLER (shortcuts),
                                     GTK_SHORTCUT_SCOPE_MANAGED);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (shortcuts),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0),
                        gtk_callback_action_new (on_escape, NULL, NULL)));
  gtk_widget_add_controller (GTK_WIDGET (self), shortcuts);
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
follow_buffer (KilnFindBar *self)
{
  update_replacing (self);
  update_context (self);
}

void
kiln_find_bar_set_view (KilnFindBar *self, GtkTextView *view)
{
  if (self->view != NULL)
    g_signal_handlers_disconnect_by_func (self->view, follow_buffer, self);
  g_set_weak_pointer (&self->view, view);

  /* The cooked page gets a new buffer with each cook. */
  if (view != NULL)
    g_signal_connect_object (view, "notify::buffer", G_CALLBACK (follow_buffer), self,
                             G_CONNECT_SWAPPED);
  else
    gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
  follow_buffer (self);
}

static void
show_bar (KilnFindBar *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  if (self->context == NULL)
    update_context (self);
}

void
kiln_find_bar_open (KilnFindBar *self, gboolean replace)
{
  g_return_if_fail (self->view != NULL);

  gtk_toggle_button_set_active (self->replace_button, replace);
  show_bar (self);
  kiln_search_entry_start (self->entry, self->view);
}

void
kiln_find_bar_step (KilnFindBar *self, gboolean forward)
{
  GtkTextIter start, end;

  g_return_if_fail (self->view != NULL);

  show_bar (self);
  gtk_text_buffer_get_selection_bounds (get_buffer (self), &start, &end);
  if (has_text (self))
    seek (self, forward ? &end : &start, forward);
  else
    kiln_search_entry_start (self->entry, self->view);
}
