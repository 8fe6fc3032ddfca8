#include "ui/features/search/kiln-search-entry.h"

#include "ui/base/kiln-focus.h"
#include "ui/base/kiln-widgets.h"

struct _KilnSearchEntry
{
  GtkBox parent_instance;

  GtkEditable *entry;
  GtkSourceSearchSettings *query;
};

G_DEFINE_FINAL_TYPE (KilnSearchEntry, kiln_search_entry, GTK_TYPE_BOX)

enum
{
  ACTIVATE,
  CHANGED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void
on_text_changed (KilnSearchEntry *self)
{
  gtk_source_search_settings_set_search_text (self->query, gtk_editable_get_text (self->entry));
}

static void
on_query_changed (KilnSearchEntry *self)
{
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
on_activate (KilnSearchEntry *self)
{
  g_signal_emit (self, signals[ACTIVATE], 0);
}

static gboolean
toggle (GtkWidget *widget, GVariant *property, gpointer user_data)
{
  KilnSearchEntry *self = KILN_SEARCH_ENTRY (widget);
  gboolean active;

  g_object_get (self->query, g_variant_get_string (property, NULL), &active, NULL);
  g_object_set (self->query, g_variant_get_string (property, NULL), !active, NULL);
  return TRUE;
}

static gboolean
kiln_search_entry_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (KILN_SEARCH_ENTRY (widget)->entry));
}

static void
kiln_search_entry_class_init (KilnSearchEntryClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->grab_focus = kiln_search_entry_grab_focus;
  widget_class->focus = kiln_focus_children;

  signals[ACTIVATE] = g_signal_new ("activate", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                                    NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[CHANGED] = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_add_binding (widget_class, GDK_KEY_c, GDK_ALT_MASK, toggle, "s",
                                "case-sensitive");
  gtk_widget_class_add_binding (widget_class, GDK_KEY_w, GDK_ALT_MASK, toggle, "s",
                                "at-word-boundaries");
  gtk_widget_class_add_binding (widget_class, GDK_KEY_x, GDK_ALT_MASK, toggle, "s",
                                "regex-enabled");

  g_type_ensure (GTK_SOURCE_TYPE_SEARCH_SETTINGS);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/search/kiln-search-entry.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnSearchEntry, entry);
  gtk_widget_class_bind_template_child (widget_class, KilnSearchEntry, query);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_text_changed);
}

static void
kiln_search_entry_init (KilnSearchEntry *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (self->query, "notify", G_CALLBACK (on_query_changed), self,
                           G_CONNECT_SWAPPED);
}

GtkSourceSearchSettings *
kiln_search_entry_get_query (KilnSearchEntry *self)
{
  return self->query;
}

void
kiln_search_entry_start (KilnSearchEntry *self, GtkTextView *view)
{
  GtkTextIter start, end;

  if (view != NULL && gtk_widget_is_focus (GTK_WIDGET (view)) &&
      gtk_text_buffer_get_selection_bounds (gtk_text_view_get_buffer (view), &start, &end) &&
      gtk_text_iter_get_line (&start) == gtk_text_iter_get_line (&end))
    {
      g_autofree char *text = gtk_text_iter_get_slice (&start, &end);
      g_autofree char *pattern = g_regex_escape_string (text, -1);

      gtk_editable_set_text (
          self->entry, gtk_source_search_settings_get_regex_enabled (self->query) ? pattern : text);
    }
  gtk_widget_grab_focus (GTK_WIDGET (self));
  gtk_editable_select_region (self->entry, 0, -1);
}

void
kiln_search_entry_show_error (KilnSearchEntry *self, GtkLabel *label, const char *message)
{
  kiln_entry_show_error (GTK_WIDGET (self->entry), label, message);
}
