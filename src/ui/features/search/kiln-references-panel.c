#include "config.h"

#include "ui/features/search/kiln-references-panel.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/search/kiln-match.h"
#include "ui/features/search/kiln-progress-label.h"
#include "workbench/files/kiln-cancellable.h"
#include "workbench/symbols/kiln-references.h"

struct _KilnReferencesPanel
{
  AdwBin parent_instance;

  GtkLabel *summary;
  GtkListView *list;
  GtkSingleSelection *selection;

  GListStore *matches;
  KilnOpener *opener;
  GCancellable *finding;

  char *path; /* @path and @position are the place that was asked about, and follow the edits. */
  KilnPosition position;
};

G_DEFINE_FINAL_TYPE (KilnReferencesPanel, kiln_references_panel, ADW_TYPE_BIN)

static char *
summarize (const KilnReferences *references)
{
  g_autofree char *extent = kiln_references_summarize (references);
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%s (%s): %s", references->name, references->description, extent);
  for (guint i = 0; i < references->warnings->len; i++)
    g_string_append_printf (text, "\n%s", (const char *) references->warnings->pdata[i]);
  return g_string_free (text, FALSE);
}

static void
on_found (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnReferences) references = kiln_references_find_finish (result, &error);
  KilnReferencesPanel *self = user_data;
  g_autofree char *summary = NULL;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  summary = references != NULL ? summarize (references) : g_strdup (error->message);
  kiln_label_follow_progress (self->summary, NULL);
  gtk_label_set_text (self->summary, summary);
  if (references != NULL)
    kiln_matches_replace (self->matches, references->occurrences);

  /* The user may have gone back to typing in the meantime. */
  if (references != NULL && gtk_widget_is_focus (GTK_WIDGET (self->summary)))
    gtk_widget_grab_focus (GTK_WIDGET (self->list));
}

static void
show_match (KilnReferencesPanel *self, guint position)
{
  g_autoptr (KilnMatch) match = g_list_model_get_item (G_LIST_MODEL (self->matches), position);

  kiln_match_show (match, self->opener, GTK_WIDGET (self));
}

static void
on_edited (KilnReferencesPanel *self, KilnDocument *document, const KilnEdit *edit)
{
  if (g_strcmp0 (self->path, kiln_document_get_path (document)) == 0)
    self->position = kiln_edit_move (edit, self->position);
}

static void
kiln_references_panel_dispose (GObject *object)
{
  KilnReferencesPanel *self = KILN_REFERENCES_PANEL (object);

  kiln_cancellable_clear (&self->finding);
  g_clear_object (&self->matches);
  g_clear_object (&self->opener);
  g_clear_pointer (&self->path, g_free);

  G_OBJECT_CLASS (kiln_references_panel_parent_class)->dispose (object);
}

static void
kiln_references_panel_class_init (KilnReferencesPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_references_panel_dispose;

  g_type_ensure (KILN_TYPE_MATCH);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/search/kiln-references-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnReferencesPanel, summary);
  gtk_widget_class_bind_template_child (widget_class, KilnReferencesPanel, list);
  gtk_widget_class_bind_template_child (widget_class, KilnReferencesPanel, selection);
  gtk_widget_class_bind_template_callback (widget_class, show_match);
}

static void
kiln_references_panel_init (KilnReferencesPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  kiln_list_leave_on_tab (self->list);
}

KilnReferencesPanel *
kiln_references_panel_new (KilnDocumentList *documents, KilnOpener *opener)
{
  KilnReferencesPanel *self = g_object_new (KILN_TYPE_REFERENCES_PANEL, NULL);

  self->matches = kiln_matches_new (documents);
  self->opener = g_object_ref (opener);
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (self->matches));
  g_signal_connect_object (documents, "edited", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  return self;
}

/* In GTK 4.8, a label that grabs the focus warns if no widget had it. */
static void
focus_summary (KilnReferencesPanel *self)
{
  gtk_root_set_focus (gtk_widget_get_root (GTK_WIDGET (self)), GTK_WIDGET (self->summary));
}

void
kiln_references_panel_start (KilnReferencesPanel *self, KilnScope *scope, KilnPlace place)
{
  kiln_take_string (&self->path, g_strdup (place.path));
  self->position = (KilnPosition){ place.line, place.character };
  focus_summary (self);
  kiln_references_panel_repeat (self, scope);
}

const char *
kiln_references_panel_get_path (KilnReferencesPanel *self)
{
  return self->path;
}

void
kiln_references_panel_repeat (KilnReferencesPanel *self, KilnScope *scope)
{
  KilnSymbolQuery query = { { self->path, self->position.line, self->position.character } };

  /* The focus would go with its row. */
  if (gtk_widget_get_focus_child (GTK_WIDGET (self->list)) != NULL)
    focus_summary (self);
  g_list_store_remove_all (self->matches);
  gtk_label_set_text (self->summary, _ ("Searching…"));
  kiln_label_follow_progress (self->summary, scope);
  kiln_references_find_async (scope, &query, KILN_REACH_SYMBOL,
                              kiln_cancellable_renew (&self->finding), on_found, self);
}
