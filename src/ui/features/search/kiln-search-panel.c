#include "ui/features/search/kiln-search-panel.h"

#include "ui/base/kiln-widgets.h"
#include "ui/features/search/kiln-program-search.h"
#include "ui/features/search/kiln-search-entry.h"

struct _KilnSearchPanel
{
  AdwBin parent_instance;

  KilnSearchEntry *entry;
  GtkLabel *summary;
  GtkLabel *error;
  GtkListView *list;
  GtkSingleSelection *selection;

  KilnProgramSearch *search;
  KilnOpener *opener;
};

G_DEFINE_FINAL_TYPE (KilnSearchPanel, kiln_search_panel, ADW_TYPE_BIN)

static void
search (KilnSearchPanel *self)
{
  g_autoptr (GError) error = NULL;

  kiln_program_search_start (self->search, kiln_search_entry_get_query (self->entry), &error);
  kiln_search_entry_show_error (self->entry, self->error, error != NULL ? error->message : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->summary), error == NULL);
}

static void
show_match (KilnSearchPanel *self, guint position)
{
  g_autoptr (KilnMatch) match = g_list_model_get_item (G_LIST_MODEL (self->selection), position);

  if (match != NULL)
    kiln_match_show (match, self->opener, GTK_WIDGET (self));
}

static void
show_selected (KilnSearchPanel *self)
{
  if (!kiln_program_search_is_busy (self->search))
    show_match (self, gtk_single_selection_get_selected (self->selection));
}

/* The arrows choose a line while the focus stays in the entry. */
static gboolean
on_entry_key (KilnSearchPanel *self, guint keyval)
{
  guint position = gtk_single_selection_get_selected (self->selection);

  if (keyval != GDK_KEY_Down && keyval != GDK_KEY_Up)
    return GDK_EVENT_PROPAGATE;

  position = keyval == GDK_KEY_Down ? position + 1 : position - 1;
  if (position < g_list_model_get_n_items (G_LIST_MODEL (self->selection)))
    {
      gtk_single_selection_set_selected (self->selection, position);
      gtk_widget_activate_action (GTK_WIDGET (self->list), "list.scroll-to-item", "u", position);
    }
  return GDK_EVENT_STOP;
}

static void
kiln_search_panel_dispose (GObject *object)
{
  KilnSearchPanel *self = KILN_SEARCH_PANEL (object);

  g_clear_object (&self->search);
  g_clear_object (&self->opener);

  G_OBJECT_CLASS (kiln_search_panel_parent_class)->dispose (object);
}

static void
kiln_search_panel_class_init (KilnSearchPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_search_panel_dispose;

  g_type_ensure (KILN_TYPE_MATCH);
  g_type_ensure (KILN_TYPE_SEARCH_ENTRY);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/search/kiln-search-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnSearchPanel, entry);
  gtk_widget_class_bind_template_child (widget_class, KilnSearchPanel, summary);
  gtk_widget_class_bind_template_child (widget_class, KilnSearchPanel, error);
  gtk_widget_class_bind_template_child (widget_class, KilnSearchPanel, list);
  gtk_widget_class_bind_template_child (widget_class, KilnSearchPanel, selection);
  gtk_widget_class_bind_template_callback (widget_class, on_entry_key);
  gtk_widget_class_bind_template_callback (widget_class, search);
  gtk_widget_class_bind_template_callback (widget_class, show_match);
  gtk_widget_class_bind_template_callback (widget_class, show_selected);
}

static void
kiln_search_panel_init (KilnSearchPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  kiln_list_leave_on_tab (self->list);
}

void
kiln_search_panel_bind (KilnSearchPanel *self,
                        KilnDocumentList *documents,
                        KilnProgramList *programs,
                        KilnOpener *opener)
{
  self->search = kiln_program_search_new (documents, programs);
  self->opener = g_object_ref (opener);
  gtk_single_selection_set_model (self->selection, kiln_program_search_get_matches (self->search));
  g_object_bind_property (self->search, "summary", self->summary, "label", G_BINDING_SYNC_CREATE);
}

void
kiln_search_panel_start (KilnSearchPanel *self, GtkTextView *view)
{
  kiln_search_entry_start (self->entry, view);
  search (self);
}
